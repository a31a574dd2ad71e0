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

// plainCharacters undoes the typesetting of code.
var plainCharacters = strings.NewReplacer(
	"“", `"`, "”", `"`, "„", `"`, "″", `"`, "‘", "'", "’", "'", "´", "'", "′", "'", "`", "'", "–", "-", "—", "-", "−", "-", "‐", "-", "×", "*", "∗", "*", "÷", "/",
	"≤", "<=", "≥", ">=", "≠", "!=", "…", "...", "\u037e", ";", "\u200b", "", "\u200c", "", "\u200d", "", "\u2060", "", "\ufeff", "", "\u00ad", "",
)

// withoutPastedCharacters puts plain characters in place of those that a word
// processor or a PDF has, outside comments and whole strings.
func withoutPastedCharacters(f *syntax.File) string {
	var out strings.Builder
	for _, t := range csource.Tokens(f.Source) {
		isWholeString := t.Kind == csource.Literal && syntax.IsClosed(t.Text)
		if t.Kind != csource.Comment && !isWholeString {
			t.Text = norm.NFKC.String(plainCharacters.Replace(text.AsUTF8(t.Text)))
		}
		out.WriteString(t.Text)
	}
	return out.String()
}

// withoutForeignHabits takes out what exists only on Windows or in Turbo C.
func withoutForeignHabits(f *syntax.File) string {
	ed := &editor{File: f}
	calls := slices.Concat(ed.screenCalls(), ed.checkedCalls())
	return f.Changed(slices.Concat(ed.foreignHeaders(), calls, ed.foreignNames(calls))...)
}

// declares reports whether a name is the program's own. A _tmain is not, since it must become main.
func (ed *editor) declares(name string) bool {
	isFunction := slices.ContainsFunc(ed.Functions, func(f *syntax.Function) bool { return f.Name.Text == name })
	isVariable := slices.ContainsFunc(ed.Variables, func(v *syntax.Variable) bool { return v.Name == name })
	return isVariable || isFunction && name != "_tmain"
}

// foreignHeaders deletes `#include <conio.h>` and its like.
func (ed *editor) foreignHeaders() (changes []syntax.Change) {
	for _, inc := range ed.includes() {
		if syntax.IsForeignHeader(ed.Text(inc.name)) {
			changes = append(changes, remove(inc.line))
		}
	}
	return changes
}

// screenCalls deletes `clrscr();` and its like.
func (ed *editor) screenCalls() (changes []syntax.Change) {
	ed.Walk(func(s *syntax.Stmt) {
		name := s.Expr.Callee()
		if s.Kind != syntax.Simple || !syntax.IsScreenCall(name) || ed.declares(name) {
			return
		}
		if s.Parent.Kind == syntax.Block {
			changes = append(changes, remove(s.Span))
		} else {
			// An if or a loop still needs a body.
			changes = append(changes, replace(s.Span, ";"))
		}
	})
	return changes
}

// checkedCalls makes `scanf("%s", s)` of `scanf_s("%s", s, 10)`, and its like.
func (ed *editor) checkedCalls() (changes []syntax.Change) {
	ed.eachExpr(func(e *syntax.Expr) {
		name := e.Callee()
		isChecked := strings.HasSuffix(name, "_s") && syntax.StandardName(name) != ""
		if isChecked && !ed.declares(name) {
			changes = append(changes, replace(e.Span, ed.standardCall(e)))
		}
	})
	return changes
}

// foreignNames makes `strcasecmp` of `stricmp`, and its like, outside the changes already made.
func (ed *editor) foreignNames(made []syntax.Change) (changes []syntax.Change) {
	// Without the whole tree, a name may be the program's own.
	if ed.Stuck >= 0 {
		return nil
	}
	for _, t := range ed.Tokens {
		standard := syntax.StandardName(t.Text)
		if standard == "" || ed.declares(t.Text) {
			continue
		}
		if !slices.ContainsFunc(made, func(c syntax.Change) bool { return c.Holds(t.Span) }) {
			changes = append(changes, replace(t.Span, standard))
		}
	}
	return changes
}

// standardCall returns the call for one such as scanf_s, less the sizes that it takes.
func (ed *editor) standardCall(call *syntax.Expr) string {
	name := syntax.StandardName(call.Callee())
	var args []string
	for _, arg := range argumentsOf(call) {
		args = append(args, ed.code(arg))
	}
	format := slices.IndexFunc(argumentsOf(call), func(e *syntax.Expr) bool { return e.Kind == syntax.String })
	// As in `strcpy_s(to, size, from)` and `sprintf_s(to, size, "%d", n)`.
	sizeIsSecond := strings.HasPrefix(name, "str") && len(args) == 3 || name == "sprintf" && format == 2
	switch {
	case name == "fopen" && len(args) == 3:
		return ed.standardFopen(call, args)
	case name == "gets" && len(args) > 0:
		return `scanf(" %[^\n]", ` + args[0] + ")"
	case sizeIsSecond:
		args = slices.Delete(args, 1, 2)
	case strings.HasSuffix(name, "scanf") && format >= 0:
		fields := ed.fields(call, argumentsOf(call)[format])
		args = slices.Concat(args[:format+1], withoutSizes(args[format+1:], fields))
	}
	return name + "(" + strings.Join(args, ", ") + ")"
}

// standardFopen returns `f = fopen(name, mode)` for `fopen_s(&f, name, mode)`. Where the
// result is used, it is true on failure, as fopen_s's is.
func (ed *editor) standardFopen(call *syntax.Expr, args []string) string {
	assignment := fmt.Sprintf("%s = fopen(%s, %s)", strings.TrimPrefix(args[0], "&"), args[1], args[2])
	isStatement := call.Parent == nil && strings.HasPrefix(strings.TrimSpace(ed.Source[call.End:]), ";")
	if isStatement {
		return assignment
	}
	return "((" + assignment + ") == NULL)"
}

// withoutSizes takes the arguments after scanf_s's format, and drops the size that
// follows each for %s, %c or %[.
func withoutSizes(args []string, fields []field) []string {
	for i, f := range fields {
		takesSize := strings.ContainsAny(f.letters()[:1], "sc[")
		if takesSize && len(args) > len(fields) {
			args = slices.Delete(args, i+1, i+2)
		}
	}
	return args
}

var (
	brokenInclude  = regexp.MustCompile(`(?m)^[ \t]*(?:#[ \t]*)?(?:[A-Za-z]{0,9}[ \t]*[<("'][ \t]*|include[ \t]+)([a-z]+)[.,]h[ \t]*[>)"']?[ \t]*;?[ \t]*$`)
	brokenDefine   = regexp.MustCompile(`(?m)^[ \t]*#?[ \t]*(?i:define)[ \t]+(\w+)(?:[ \t]*=[ \t]*|[ \t]+)(-?[\w.]+|'.+')[ \t]*;?[ \t]*$`)
	soundDirective = regexp.MustCompile(`^[ \t]*#[ \t]*(include[ \t]*(<\w+\.h>|"\w+\.h")|define[ \t]+\w+[ \t]+[^=;]+?)[ \t]*$`)
)

// withPlainDirectives mends a line such as `include <stdio.h>;` or `#define N = 5;`.
func withPlainDirectives(f *syntax.File) string {
	source := mendDirectives(f.Source, brokenInclude, "#include <$1.h>")
	return mendDirectives(source, brokenDefine, "#define $1 $2")
}

// mendDirectives rewrites the lines that match broken. It matches some sound ones too,
// which stay as they are.
func mendDirectives(source string, broken *regexp.Regexp, template string) string {
	return broken.ReplaceAllStringFunc(source, func(line string) string {
		if soundDirective.MatchString(line) {
			return line
		}
		return broken.ReplaceAllString(line, template)
	})
}
