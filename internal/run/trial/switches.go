package trial

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"grader/grader/csource"
	"grader/internal/c/syntax"
	"grader/internal/program"
)

// A host is a piece of the program that can be copied, changed and chosen at run time.
type host struct {
	syntax.Span
	kind   hostKind
	copies []variant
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

type variant struct {
	number int
	text   string
}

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
	return all[:min(len(all), mostPlaces)]
}

// A Board gathers the edits of one file.
type Board struct {
	tree *syntax.File
	// hosts are in order of size.
	hosts    []*host
	switches map[string]int
	// Size is how much code the edits have added, in bytes.
	Size int
}

// NewBoard returns one with no edits.
func NewBoard(tree *syntax.File) *Board {
	return &Board{tree: tree, hosts: hostsOf(tree), switches: map[string]int{}}
}

// Add returns the switch for an edit, which is the same for the same changes. It
// returns 0 for one that lies outside every function, or would take more than room.
func (b *Board) Add(changes []syntax.Change, room int) int {
	key := fmt.Sprint(changes)
	if number, known := b.switches[key]; known {
		return number
	}
	var hosts []*host
	for _, c := range changes {
		i := slices.IndexFunc(b.hosts, func(h *host) bool { return h.Holds(c.Span) })
		if i < 0 {
			return 0
		}
		hosts = append(hosts, b.hosts[i])
	}
	// Each change goes into the largest of these that holds it.
	slices.SortStableFunc(hosts, func(a, b *host) int { return b.End - b.Start - a.End + a.Start })
	texts, size := map[*host]string{}, 0
	left := slices.Clone(changes)
	for _, h := range hosts {
		if inside := func(c syntax.Change) bool { return h.Holds(c.Span) }; slices.ContainsFunc(left, inside) {
			texts[h], left = onOneLine(syntax.Apply(b.tree.Source, h.Span, left)), slices.DeleteFunc(left, inside)
			size += len(texts[h]) + 20
		}
	}
	if size > room {
		return 0
	}
	number := len(b.switches) + 1
	for h, text := range texts {
		h.copies = append(h.copies, variant{number, text})
	}
	b.switches[key], b.Size = number, b.Size+size
	return number
}

func onOneLine(code string) string {
	if !strings.ContainsAny(code, "\n/") {
		return code
	}
	var out strings.Builder
	for _, t := range csource.Tokens(code) {
		if t.Kind == csource.Space || t.Kind == csource.Comment || t.Directive {
			t.Text = " "
		}
		out.WriteString(t.Text)
	}
	return out.String()
}

// Lines are numbered so that gcc's messages say which switch, or which host, is at fault.
const (
	firstSwitchLine = 1_000_000
	firstHostLine   = 2_000_000
	linesForHost    = 10_000
)

// Build compiles the edits. Those that do not compile are left out, and their
// switches do nothing. It returns nil if even that fails.
func (b *Board) Build(ctx context.Context, p *program.Program, file int) (*Bench, error) {
	for range 4 {
		built, err := compile(ctx, p, file, b.source())
		if err != nil {
			return nil, err
		} else if built.Failure == "" {
			bench := &Bench{program: p, binary: built.Binary, hosts: map[int][]int{}}
			for i, h := range b.hosts {
				for _, v := range h.copies {
					bench.hosts[v.number] = append(bench.hosts[v.number], i)
				}
			}
			return bench, nil
		}
		broken := map[int]bool{}
		for _, d := range built.Diagnostics {
			if i := (d.Line - firstHostLine) / linesForHost; d.Line >= firstHostLine && i < len(b.hosts) {
				b.hosts[i].copies = nil
			}
			broken[d.Line-firstSwitchLine] = true
		}
		for _, h := range b.hosts {
			h.copies = slices.DeleteFunc(h.copies, func(v variant) bool { return broken[v.number] })
		}
	}
	return nil, nil
}

func (b *Board) source() string {
	type piece struct {
		syntax.Change
		// order sorts those at one offset: closings, inner first; then gaps; then openings.
		order int
	}
	var pieces []piece
	for i, h := range b.hosts {
		if len(h.copies) == 0 {
			continue
		}
		before, after := h.around(i)
		if h.Start == h.End {
			pieces = append(pieces, piece{syntax.Change{Span: h.Span, Text: before + after}, len(b.hosts)})
		} else {
			pieces = append(pieces, piece{syntax.Change{Span: syntax.At(h.End), Text: after}, i}, piece{syntax.Change{Span: syntax.At(h.Start), Text: before}, 3*len(b.hosts) - i})
		}
	}
	for _, f := range b.tree.Functions {
		pieces = append(pieces, piece{syntax.Change{Span: syntax.At(f.Body.Start), Text: "{grader_step();"}, len(b.hosts) + 1},
			piece{syntax.Change{Span: syntax.At(f.Body.End), Text: "}"}, len(b.hosts)})
	}
	slices.SortStableFunc(pieces, func(a, b piece) int { return a.order - b.order })
	changes := make([]syntax.Change, len(pieces))
	for i, p := range pieces {
		changes[i] = p.Change
	}
	return b.tree.Changed(changes...)
}

// around returns the code that goes before and after the own code of the ith host.
func (h *host) around(i int) (before, after string) {
	form := map[hostKind]string{gap: "{%s}", statement: "{%s}", effect: "(void)(%s)", condition: "!!(%s)", value: "(%s)", unset: "(%s)"}[h.kind]
	test, otherwise := "grader_pick==%d?", ":"
	if h.kind == gap || h.kind == statement {
		test, otherwise = "if(grader_pick==%d)", "else"
	}
	var chain strings.Builder
	for n, v := range h.copies {
		if fmt.Fprintf(&chain, "\n#line %d\n", firstSwitchLine+v.number); h.kind == unset {
			v.text = strings.TrimLeft(v.text, " =")
		}
		if n+1 < len(h.copies) {
			fmt.Fprintf(&chain, test+form+otherwise, v.number, v.text)
		} else {
			fmt.Fprintf(&chain, form, v.text)
		}
	}
	// Code that no switch has changed pays for one test only.
	on, copies := fmt.Sprintf("grader_on[%d]", i), fmt.Sprintf("%s\n#line %d\n", &chain, firstHostLine+i*linesForHost)
	switch h.kind {
	case gap:
		return "if(" + on + "){" + copies + "}", ""
	case statement:
		return "{if(" + on + "){" + copies + "}else{", "}}"
	case unset:
		return "=(" + on + "?(" + copies + "):0", ")"
	}
	opening, _, _ := strings.Cut(form, "%")
	return "(" + on + "?(" + copies + "):" + opening, "))"
}
