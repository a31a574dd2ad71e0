package repair

import (
	"strings"

	"grader/grader/csource"
	"grader/internal/c/syntax"
)

// misuses offers edits for a line that parses, but whose types do not fit.
func (ed *errorEditor) misuses() {
	ed.Walk(func(s *syntax.Stmt) {
		ed.stmt = s
		for _, whole := range s.Exprs() {
			if ed.onLine(whole.Span) {
				whole.Walk(ed.misusedExpression)
			}
		}
		if s.Kind == syntax.Jump && s.Line == ed.line {
			ed.jumpOutsideLoop(s)
		}
	})
	ed.stmt = nil
	for _, v := range ed.Variables {
		if v.Line == ed.line {
			ed.misdeclared(v)
		}
	}
	ed.strayOperators()
}

// jumpOutsideLoop offers `return 0;` and `;` for `break;`.
func (ed *errorEditor) jumpOutsideLoop(s *syntax.Stmt) {
	ed.add(common, replace(s.Span, "return 0;"))
	ed.add(usual, replace(s.Span, ";"))
}

// misdeclared offers `a[n]` for `a[n] = {0}`, `int x` for `void x`, and `a[1000]` for `a[]`.
func (ed *errorEditor) misdeclared(v *syntax.Variable) {
	switch {
	case v.Sizes != nil && v.Init != nil:
		ed.add(common, remove(spanOf(v.End, v.Init.End)))
	case v.TypeSpan.End > 0:
		ed.add(usual, replace(v.TypeSpan, "int"))
	}
	lacksSize := len(v.Sizes) == 1 && v.Sizes[0] == nil
	if lacksSize && v.Automatic {
		ed.add(common, insert(v.End-len("]"), guessedSize))
	}
}

// strayOperators offers `x` for `*x`, and the like for each such mark on the line.
func (ed *errorEditor) strayOperators() {
	if ed.Stuck >= 0 {
		return
	}
	for _, t := range ed.Tokens {
		// A lone + or - matches too.
		mayBeStray := t.Kind == csource.Punctuation && strings.Contains("* & ; ++ --", t.Text)
		if t.Line == ed.line && mayBeStray {
			ed.add(rare, remove(t.Span))
		}
	}
}

// misusedExpression offers the edits of the first kind that fits an expression and the message.
func (ed *errorEditor) misusedExpression(e *syntax.Expr) {
	isAssignment, isCall := e.Kind == syntax.Assign, e.Kind == syntax.Call
	assignsString := isAssignment && e.Kids[0].Type.Depth > 0 && e.Kids[1].Kind == syntax.String
	callsQuoted := e.Callee() == ed.quoted
	switch {
	case assignsString, isAssignment && ed.says("array type"):
		ed.assignedArray(e)
	case isAssignment && ed.says("lvalue"):
		ed.assignedValue(e)
	case e.Kind == syntax.Binary && ed.says("binary "+e.Op.Text+" "), e.Kind == syntax.Index && ed.says("subscript is not"):
		ed.floatOperands(e)
	case e.Kind == syntax.Member:
		ed.wrongMember(e)
	case isCall && ed.says("called object") && e.Kids[0].Type.Base != "":
		ed.calledVariable(e)
	case callsQuoted && ed.says("too many") && len(e.Kids) > 1:
		ed.extraArgument(e)
	case callsQuoted && ed.says("too few"):
		ed.missingArgument(e)
	case isCall && ed.says("incompatible type"):
		ed.wrongIndirection(e)
	case isCall && ed.says("void value"):
		ed.voidResult(e)
	}
}

// assignedArray offers `strcpy(s, "yes")` for `s = "yes"`.
func (ed *errorEditor) assignedArray(e *syntax.Expr) {
	ed.add(common, replace(e.Span, "strcpy("+ed.code(e.Kids[0])+", "+ed.code(e.Kids[1])+")"))
}

// assignedValue offers `a + b == c`, `c = a + b` and `a + (b = c)` for `a + b = c`.
func (ed *errorEditor) assignedValue(e *syntax.Expr) {
	left, right := e.Kids[0], e.Kids[1]
	ed.add(classic, replace(e.Op.Span, "=="))
	ed.addSwap(common, left, right)
	if left.Kind == syntax.Binary {
		ed.add(usual, insert(left.Kids[1].Start, "("), insert(e.End, ")"))
	}
}

// floatOperands offers `(int)x % 2` for `x % 2`, and to make x an int.
func (ed *errorEditor) floatOperands(e *syntax.Expr) {
	// A cast changes less than a type does.
	const wrongType = common + 2
	var casts []syntax.Change
	for _, kid := range e.Kids {
		if !kid.Type.IsFloat() {
			continue
		}
		casts = append(casts, replace(kid.Span, "(int)"+ed.unaryOperand(kid)))
		if kid.Variable != nil {
			ed.addRetype(wrongType, "int", kid.Variable)
		}
	}
	ed.add(common, casts...)
}

// wrongMember offers `p->x` for `p.x` and the reverse, and gcc's guess at the member.
func (ed *errorEditor) wrongMember(e *syntax.Expr) {
	operator := spanOf(e.Kids[0].End, e.Op.Start)
	other := "."
	if strings.Contains(ed.Text(operator), ".") {
		other = "->"
	}
	ed.add(common, replace(operator, other))
	if guess, ok := suggestionFor(e.Op.Text, ed.message); ok {
		ed.add(classic, replace(e.Op.Span, guess))
	}
}

// calledVariable offers `a * (i)` and `a[i]` for `a(i)`.
func (ed *errorEditor) calledVariable(call *syntax.Expr) {
	ed.add(common, insert(call.Op.Start, " * "))
	ed.add(common, replace(call.Op.Span, "["), replace(closingBracket(call), "]"))
}

func closingBracket(call *syntax.Expr) syntax.Span { return spanOf(call.End-len(")"), call.End) }

// extraArgument offers `f(a)` for `f(a, b)`.
func (ed *errorEditor) extraArgument(call *syntax.Expr) {
	// Before an only argument comes the function's name, and the bracket must stay.
	beforeLast := call.Kids[len(call.Kids)-2]
	ed.add(common, remove(spanOf(max(beforeLast.End, call.Op.End), closingBracket(call).Start)))
}

// missingArgument offers `f(a, n)` for `f(a)`, with each variable in scope.
func (ed *errorEditor) missingArgument(call *syntax.Expr) {
	for _, v := range ed.visible(func(*syntax.Variable) bool { return true }) {
		commaIfNeeded := strings.Repeat(", ", min(len(call.Kids)-1, 1))
		ed.add(usual, insert(closingBracket(call).Start, commaIfNeeded+v.Name))
	}
}

// wrongIndirection offers `f(&p)` and `f(*p)` for `f(p)`.
func (ed *errorEditor) wrongIndirection(call *syntax.Expr) {
	for _, arg := range argumentsOf(call) {
		ed.add(usual, insert(arg.Start, "&"))
		ed.add(usual, insert(arg.Start, "*"))
	}
}

// voidResult offers `int f()` for a `void f()` whose result is used.
func (ed *errorEditor) voidResult(call *syntax.Expr) {
	for _, f := range ed.Functions {
		if f.Name.Text == call.Callee() && f.Returns.Base == "void" {
			ed.add(common, replace(f.TypeSpan, "int"))
		}
	}
}
