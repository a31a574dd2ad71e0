package repair

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"grader/grader/csource"
	"grader/grader/text"
	"grader/internal/c/syntax"
)

var typeset = strings.NewReplacer(
	"“", `"`, "”", `"`, "„", `"`, "″", `"`, "‘", "'", "’", "'", "´", "'", "′", "'", "`", "'", "–", "-", "—", "-", "−", "-", "‐", "-", "×", "*", "∗", "*", "÷", "/",
	"≤", "<=", "≥", ">=", "≠", "!=", "…", "...", "\u037e", ";", "\u200b", "", "\u200c", "", "\u200d", "", "\u2060", "", "\ufeff", "", "\u00ad", "",
)

// withoutPastedCharacters puts plain characters in place of those that a word
// processor or a PDF has, outside comments and whole strings.
func withoutPastedCharacters(f *syntax.File) string {
	var out strings.Builder
	for _, t := range csource.Tokens(f.Source) {
		if t.Kind != csource.Comment && (t.Kind != csource.Literal || !syntax.IsClosed(t.Text)) {
			t.Text = norm.NFKC.String(typeset.Replace(text.AsUTF8(t.Text)))
		}
		out.WriteString(t.Text)
	}
	return out.String()
}

var includeLine = regexp.MustCompile(`(?m)^[ \t]*#[ \t]*include[ \t]*[<"]([^>"\n]+)[>"].*`)

// withoutForeignHabits takes out what exists only on Windows or in Turbo C.
func withoutForeignHabits(f *syntax.File) string {
	d := &editor{File: f}
	var changes []syntax.Change
	for _, at := range includeLine.FindAllStringSubmatchIndex(f.Source, -1) {
		if syntax.IsForeignHeader(f.Source[at[2]:at[3]]) {
			changes = append(changes, put(syntax.Span{Start: at[0], End: at[1]}, ""))
		}
	}
	isOwn := func(name string) bool {
		return slices.ContainsFunc(f.Functions, func(own *syntax.Function) bool { return own.Name.Text == name && name != "_tmain" }) ||
			slices.ContainsFunc(f.Variables, func(v *syntax.Variable) bool { return v.Name == name })
	}
	var gone []syntax.Span
	f.Walk(func(s *syntax.Stmt) {
		if s.Kind == syntax.Simple && syntax.IsScreenCall(s.Expr.Callee()) && !isOwn(s.Expr.Callee()) {
			changes, gone = append(changes, put(s.Span, either(s.Parent.Kind == syntax.Block, "", ";"))), append(gone, s.Span)
		}
	})
	d.eachExpr(func(e *syntax.Expr) {
		if name := e.Callee(); strings.HasSuffix(name, "_s") && syntax.StandardName(name) != "" && !isOwn(name) {
			changes, gone = append(changes, put(e.Span, d.unchecked(e))), append(gone, e.Span)
		}
	})
	for _, t := range f.Tokens {
		if standard := syntax.StandardName(t.Text); standard != "" && f.Stuck < 0 && !isOwn(t.Text) && !slices.ContainsFunc(gone, func(s syntax.Span) bool { return s.Holds(t.Span) }) {
			changes = append(changes, put(t.Span, standard))
		}
	}
	return f.Changed(changes...)
}

// unchecked returns the standard call for one such as scanf_s, less the sizes that it takes.
func (d *editor) unchecked(call *syntax.Expr) string {
	name := syntax.StandardName(call.Callee())
	var args []string
	for _, arg := range call.Kids[1:] {
		args = append(args, d.code(arg))
	}
	switch format := slices.IndexFunc(call.Kids[1:], func(e *syntax.Expr) bool { return e.Kind == syntax.String }); {
	case name == "fopen" && len(args) == 3:
		opening := fmt.Sprintf("%s = fopen(%s, %s)", strings.TrimPrefix(args[0], "&"), args[1], args[2])
		if call.Parent == nil && strings.HasPrefix(strings.TrimSpace(d.Source[call.End:]), ";") {
			return opening
		}
		return "((" + opening + ") == NULL)"
	case name == "gets" && len(args) > 0:
		return `scanf(" %[^\n]", ` + args[0] + ")"
	case strings.HasPrefix(name, "str") && len(args) == 3, name == "sprintf" && format == 2:
		args = slices.Delete(args, 1, 2)
	case strings.HasSuffix(name, "scanf") && format >= 0:
		fields := d.fields(call, call.Kids[format+1])
		for i, f := range fields {
			if strings.ContainsAny(f.letters[:1], "sc[") && len(args) > format+1+len(fields) {
				args = slices.Delete(args, format+i+2, format+i+3)
			}
		}
	}
	return name + "(" + strings.Join(args, ", ") + ")"
}

var (
	brokenInclude = regexp.MustCompile(`(?m)^[ \t]*(?:#[ \t]*)?(?:[A-Za-z]{0,9}[ \t]*[<("'][ \t]*|include[ \t]+)([a-z]+)[.,]h[ \t]*[>)"']?[ \t]*;?[ \t]*$`)
	brokenDefine  = regexp.MustCompile(`(?m)^[ \t]*#?[ \t]*(?i:define)[ \t]+(\w+)(?:[ \t]*=[ \t]*|[ \t]+)(-?[\w.]+|'.+')[ \t]*;?[ \t]*$`)
	soundLine     = regexp.MustCompile(`^[ \t]*#[ \t]*(include[ \t]*(<\w+\.h>|"\w+\.h")|define[ \t]+\w+[ \t]+[^=;]+?)[ \t]*$`)
)

// withPlainDirectives mends an #include or #define that is not written as one.
func withPlainDirectives(f *syntax.File) string {
	source := f.Source
	for _, mend := range []struct {
		broken *regexp.Regexp
		sound  string
	}{{brokenInclude, "#include <$1.h>"}, {brokenDefine, "#define $1 $2"}} {
		source = mend.broken.ReplaceAllStringFunc(source, func(line string) string {
			if soundLine.MatchString(line) {
				return line
			}
			return mend.broken.ReplaceAllString(line, mend.sound)
		})
	}
	return source
}
