package trial

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"grader/grader/csource"
	"grader/internal/c/syntax"
)

// A host is a piece of the program that can be copied, changed and chosen at run time.
type host struct {
	syntax.Span
	kind hostKind
	// place is its index in grader_on, which holds the number of the variant to run, or 0.
	place    int
	variants []*variant
}

type hostKind int

const (
	gap       hostKind = iota // between two statements of a block
	unset                     // where a variable could get an initial value
	effect                    // an expression whose value is not used
	condition                 // one that is only true or false
	value
	statement
)

// A variant is a changed copy of a host's code, which any number of switches may share.
type variant struct {
	host *host
	// number counts from 1 within the host, and line is the one that gcc is told it is on.
	number, line int
	text         string
	isBroken     bool
}

// hostsOf returns those of a file, the smallest first.
func hostsOf(tree *syntax.File) (all []*host) {
	add := func(span syntax.Span, kind hostKind) { all = append(all, &host{Span: span, kind: kind}) }
	tree.Walk(func(s *syntax.Stmt) {
		for _, v := range s.Declares {
			if v.Automatic && v.Init == nil && v.IsNumber() {
				add(syntax.At(v.End), unset)
			}
		}
		for _, e := range s.Exprs() {
			switch {
			case s.Kind == syntax.Simple, e == s.Init, e == s.Step:
				add(e.Span, effect)
			case e == s.Expr && s.Kind != syntax.Return && s.Kind != syntax.Switch:
				add(e.Span, condition)
			default:
				add(e.Span, value)
			}
		}
		for _, kid := range s.Kids {
			if kid.Kind != syntax.Label {
				add(syntax.At(kid.Start), gap)
			}
		}
		if s.Kind == syntax.Block {
			add(syntax.At(s.End-1), gap)
		}
		if s.Kind != syntax.Declaration && s.Kind != syntax.Label && (s.Parent == nil || s.Parent.Kind != syntax.Switch) {
			add(s.Span, statement)
		}
	})
	slices.SortStableFunc(all, func(a, b *host) int { return cmp.Or(a.End-a.Start-b.End+b.Start, int(a.kind-b.kind)) })
	all = all[:min(len(all), mostPlaces)]
	for i, h := range all {
		h.place = i
	}
	return all
}

// find returns the variant with this text, or nil.
func (h *host) find(text string) *variant {
	for _, v := range h.variants {
		if v.text == text {
			return v
		}
	}
	return nil
}

// around returns the code that goes before and after the host's own, to choose between
// that and its variants. Where none is chosen, the program pays for one test only.
func (h *host) around() (before, after string) {
	variants := slices.DeleteFunc(slices.Clone(h.variants), func(v *variant) bool { return v.isBroken })
	if len(variants) == 0 {
		return "", ""
	}
	on := fmt.Sprintf("grader_on[%d]", h.place)
	chosen := h.choice(on, variants) + lineMark(firstHostLine+h.place*linesForHost)
	switch h.kind {
	case gap:
		return "if(" + on + "){" + chosen + "}", ""
	case statement:
		return "{if(" + on + "){" + chosen + "}else{", "}}"
	case unset:
		return "=(" + on + "?(" + chosen + "):0", ")"
	case effect:
		return "(" + on + "?(" + chosen + "):(void)(", "))"
	case condition:
		return "(" + on + "?(" + chosen + "):!!(", "))"
	}
	return "(" + on + "?(" + chosen + "):(", "))"
}

// choice returns the code that runs the variant whose number is on. It is a switch
// statement where it can be, which gcc compiles faster than a chain of tests.
func (h *host) choice(on string, variants []*variant) string {
	switch h.kind {
	case gap, statement:
		// In a switch of ours, a break would no longer leave the student's loop.
		var leaving, staying []*variant
		for _, v := range variants {
			if strings.Contains(v.text, "break") {
				leaving = append(leaving, v)
			} else {
				staying = append(staying, v)
			}
		}
		return each(leaving, "if("+on+"==%d){%s}else") + " switch(" + on + "){" + each(staying, "case %d:{%s}break;") + "}"
	case effect:
		return "__extension__({switch(" + on + "){" + each(variants, "case %d:(void)(%s);break;") + "}})"
	case condition:
		return "__extension__({int grader_is=0;switch(" + on + "){" + each(variants, "case %d:grader_is=!!(%s);break;") + "}grader_is;})"
	}
	last := variants[len(variants)-1]
	return each(variants[:len(variants)-1], on+"==%d?(%s):") + lineMark(last.line) + "(" + last.text + ")"
}

// each writes out variants in a form that takes the number and the text.
func each(variants []*variant, form string) string {
	var code strings.Builder
	for _, v := range variants {
		code.WriteString(lineMark(v.line))
		fmt.Fprintf(&code, form, v.number, v.text)
	}
	return code.String()
}

// Lines are numbered so that gcc's messages say which variant, or which host, is at fault.
const (
	firstVariantLine = 1_000_000
	firstHostLine    = 2_000_000
	linesForHost     = 10_000
)

func lineMark(line int) string { return fmt.Sprintf("\n#line %d\n", line) }

// onOneLine returns code without comments or directives, and with one blank for any run of them.
func onOneLine(code string) string {
	var out strings.Builder
	isParted := false
	for _, t := range csource.Tokens(code) {
		if t.Kind == csource.Space || t.Kind == csource.Comment || t.Directive {
			isParted = out.Len() > 0
			continue
		}
		if isParted {
			out.WriteByte(' ')
		}
		out.WriteString(t.Text)
		isParted = false
	}
	return out.String()
}
