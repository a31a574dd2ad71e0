package repair

import (
	"slices"
	"strconv"
	"strings"

	"grader/grader/config"
	"grader/internal/c/syntax"
)

// confusable are families of functions that take the same arguments.
var confusable = []struct {
	header string
	names  []string
}{
	{"ctype.h", []string{"toupper", "tolower"}},
	{"ctype.h", []string{"isupper", "islower", "isalpha", "isdigit", "isalnum"}},
	{"string.h", []string{"strcpy", "strcat"}},
	{"math.h", []string{"floor", "ceil", "round"}},
	{"math.h", []string{"abs", "fabs"}},
	{"math.h", []string{"fmax", "fmin"}},
}

func (ed *editor) call(call *syntax.Expr) {
	ed.otherLibraryFunctions(call)
	ed.otherOwnFunctions(call)
	ed.swappedArguments(call)
	ed.swappedWithNextCall(call)
	ed.format(call)
	ed.libraryTraps(call)
	ed.stringArguments(call)
}

func argumentsOf(call *syntax.Expr) []*syntax.Expr { return call.Kids[1:] }

// otherLibraryFunctions offers `ceil(x)` for `floor(x)`.
func (ed *editor) otherLibraryFunctions(call *syntax.Expr) {
	name := call.Callee()
	for _, family := range confusable {
		if !slices.Contains(family.names, name) || !strings.Contains(ed.Source, family.header) {
			continue
		}
		for _, other := range family.names {
			if other != name {
				ed.add(usual, replace(call.Kids[0].Span, other))
			}
		}
	}
}

// otherOwnFunctions offers `largest(a, n)` for `smallest(a, n)`.
func (ed *editor) otherOwnFunctions(call *syntax.Expr) {
	called := slices.IndexFunc(ed.Functions, func(f *syntax.Function) bool { return f.Name.Text == call.Callee() })
	if called < 0 {
		return
	}
	for _, f := range ed.Functions {
		sameParameters := slices.EqualFunc(f.Parameters, ed.Functions[called].Parameters, func(a, b *syntax.Variable) bool { return a.Type == b.Type })
		isAnother := f.Name.Text != call.Callee() && !isMain(f)
		isDefinedAbove := f.Name.End < call.Start
		if sameParameters && f.Returns == call.Type && isAnother && isDefinedAbove {
			ed.add(unusual, replace(call.Kids[0].Span, f.Name.Text))
		}
	}
}

// swappedArguments offers `f(b, a)` for `f(a, b)`.
func (ed *editor) swappedArguments(call *syntax.Expr) {
	// One swap is likelier than the two wrong names that would do the same.
	const swapped = usual - 2
	if isScanf(call) && !ed.hasEnoughTests {
		return
	}
	args := argumentsOf(call)
	for i := 1; i < len(args); i++ {
		if args[i].Type == args[i-1].Type && args[i-1].Kind != syntax.String {
			ed.addSwap(swapped, args[i-1], args[i])
		}
	}
}

// swappedWithNextCall offers `puts(b); puts(a);` for `puts(a); puts(b);`.
func (ed *editor) swappedWithNextCall(call *syntax.Expr) {
	next := after(ed.stmt)
	if ed.stmt.Expr != call || next == nil || len(argumentsOf(call)) == 0 {
		return
	}
	if next.Expr.Callee() == call.Callee() && len(next.Expr.Kids) == len(call.Kids) {
		last := len(call.Kids) - 1
		ed.addSwap(usual, call.Kids[last], next.Expr.Kids[last])
	}
}

// libraryTraps offers the cure for the usual misuse of each of a few functions.
func (ed *editor) libraryTraps(call *syntax.Expr) {
	name, args := call.Callee(), argumentsOf(call)
	switch {
	case name == "strcmp" && isUsedAsTruth(call): // `if (strcmp(s, t) == 0)` for `if (strcmp(s, t))`
		ed.add(classic, insert(call.End, " == 0"))
	case name == "fopen" && len(args) == 2:
		ed.otherFiles(call, args[0], args[1])
	case name == "fflush" && len(args) == 1 && ed.code(args[0]) == "stdin": // It skips input only on Windows.
		ed.add(classic, replace(call.Span, `scanf(" ")`))
		ed.add(common, replace(call.Span, "getchar()"))
	case name == "puts" && len(args) == 1: // It adds a newline.
		ed.add(usual, replace(call.Span, "fputs("+ed.code(args[0])+", stdout)"))
	case name == "malloc" && len(args) == 1:
		ed.roomForOneMore(args[0])
	}
}

// roomForOneMore offers `strlen(s) + 1` for the size `strlen(s)`, and `(n + 1) * sizeof(char)` for
// `n * sizeof(char)`. Only text needs a place beyond its length; elsewhere an index goes too far.
func (ed *editor) roomForOneMore(size *syntax.Expr) {
	if !strings.Contains(ed.code(size), "sizeof") {
		ed.add(common, insert(size.End, " + 1"))
		return
	}
	if size.Kind != syntax.Binary || size.Op.Text != "*" || !strings.Contains(ed.code(size), "char") {
		return
	}
	for _, factor := range size.Kids {
		if factor.Kind != syntax.SizeOf {
			ed.add(common, replace(factor.Span, "("+ed.operand(factor, "+")+" + 1)"))
		}
	}
}

// isUsedAsTruth is true of a whole expression, and of an operand of `&&` or `||`.
func isUsedAsTruth(e *syntax.Expr) bool {
	return e.Parent == nil || e.Parent.Kind == syntax.Binary && precedenceOf(e.Parent) <= syntax.And
}

// otherFiles offers the mode "r", the exam's files and `stdin` for `fopen("data.txt", "w")`.
func (ed *editor) otherFiles(call, path, mode *syntax.Expr) {
	isOutput := slices.Contains(ed.exam.OutputFiles, strings.Trim(ed.code(path), `"`))
	if ed.code(mode) != `"r"` && !isOutput {
		ed.add(usual, replace(mode.Span, `"r"`))
	}
	for _, name := range slices.Concat(ed.exam.InputFiles(), ed.exam.OutputFiles) {
		ed.add(classic, replace(path.Span, strconv.Quote(name)))
	}
	if slices.Contains(ed.exam.Input, config.Stdin) {
		ed.add(common, replace(call.Span, "stdin"))
	}
}

// stringArguments offers `puts("Total")` for `puts("Totl")`.
func (ed *editor) stringArguments(call *syntax.Expr) {
	if call.Callee() == "fopen" {
		return
	}
	for _, arg := range argumentsOf(call) {
		if arg.Kind == syntax.String && arg != formatOf(call) {
			ed.rewordings(arg, nil)
		}
	}
}
