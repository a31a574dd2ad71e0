package repair

import (
	"strings"

	"grader/internal/c/syntax"
)

// expression offers the edits of one expression, but not of those within it.
func (ed *editor) expression(e *syntax.Expr) {
	switch e.Kind {
	case syntax.Binary:
		ed.binary(e)
	case syntax.Assign:
		ed.assignmentAsTest(e)
		ed.compoundAssignment(e)
		ed.reversedAssignment(e)
	case syntax.Prefix, syntax.Postfix:
		ed.unary(e)
	case syntax.Number:
		ed.number(e)
	case syntax.Character:
		ed.character(e)
	case syntax.Name:
		ed.name(e)
	case syntax.Call:
		ed.call(e)
	case syntax.Member: // `p.y` for `p.x`
		for _, field := range ed.FieldsLike(e.Op.Text) {
			ed.add(usual, replace(e.Op.Span, field))
		}
	case syntax.Index: // `a[j][i]` for `a[i][j]`
		if row := e.Kids[0]; row.Kind == syntax.Index {
			ed.addSwap(usual, row.Kids[1], e.Kids[1])
		}
	case syntax.Conditional: // `c ? b : a` for `c ? a : b`
		ed.addSwap(usual, e.Kids[1], e.Kids[2])
	case syntax.Cast: // `x` for `(int)x`
		if e.Type.IsNumber() {
			ed.add(unusual, replace(e.Span, ed.code(e.Kids[0])))
		}
	}
	ed.offByOne(e)
}

// addOperators offers each of the others, which are parted by blanks, in place of e's operator.
func (ed *editor) addOperators(rarity int, e *syntax.Expr, others string) {
	areIntegers := e.Kids[0].Type.IsInteger() && e.Kids[1].Type.IsInteger()
	for op := range strings.FieldsSeq(others) {
		compiles := areIntegers || !strings.HasPrefix(op, "%")
		if op != e.Op.Text && compiles {
			ed.add(rarity, replace(e.Op.Span, op))
		}
	}
}

func (ed *editor) binary(e *syntax.Expr) {
	hasPointer := e.Kids[0].Type.Depth+e.Kids[1].Type.Depth != 0
	switch op := e.Op.Text; {
	case e.IsComparison():
		ed.comparison(e)
	case op == "&&", op == "||":
		ed.logical(e)
		ed.halfComparison(e)
	case op == "&", op == "|": // `a && b` for `a & b`
		ed.add(usual, replace(e.Op.Span, op+op))
	case op == ",": // `i < n && j < m` for `i < n, j < m`
		ed.add(usual, replace(e.Op.Span, " &&"))
	case !hasPointer:
		ed.arithmetic(e)
	}
	ed.regrouping(e)
}

// logical offers `a || b`, `a`, `b` and `b && a` for `a && b`.
func (ed *editor) logical(e *syntax.Expr) {
	left, right := e.Kids[0], e.Kids[1]
	ed.addOperators(common, e, "&& ||")
	ed.add(unusual, replace(e.Span, ed.code(left)))
	ed.add(unusual, replace(e.Span, ed.code(right)))
	ed.addSwap(usual, left, right)
}

// halfComparison offers `x == 1 || x == 2` for `x == 1 || 2`.
func (ed *editor) halfComparison(e *syntax.Expr) {
	left, right := e.Kids[0], e.Kids[1]
	if left.IsComparison() && len(right.Kids) == 0 {
		ed.add(classic, insert(right.Start, ed.code(left.Kids[0])+" "+left.Op.Text+" "))
	}
}

// regrouping offers `(a + b) / 2` for `a + b / 2`.
func (ed *editor) regrouping(e *syntax.Expr) {
	if e.IsComparison() {
		return
	}
	bindsTighter := func(kid *syntax.Expr) bool {
		return kid.Kind == syntax.Binary && !kid.IsComparison() && precedenceOf(kid) > precedenceOf(e)
	}
	left, right := e.Kids[0], e.Kids[1]
	if bindsTighter(left) {
		ed.add(usual, insert(left.Kids[1].Start, "("), insert(right.End, ")"))
	}
	if bindsTighter(right) {
		ed.add(usual, insert(left.Start, "("), insert(right.Kids[0].End, ")"))
	}
}

// assignmentAsTest offers `if (x == 1)` for `if (x = 1)`, and `(c = getchar()) != EOF`
// for `c = getchar() != EOF`.
func (ed *editor) assignmentAsTest(e *syntax.Expr) {
	isOperand := e.Parent != nil && e.Parent.Op.Text != "," && e.Parent.Kind != syntax.Assign
	isTestedOrReturned := ed.stmt.Kind != syntax.Simple && e == ed.stmt.Expr
	if e.Op.Text != "=" || !isOperand && !isTestedOrReturned {
		return
	}
	ed.add(classic, replace(e.Op.Span, "=="))
	if first := e.Kids[1]; first.Kind == syntax.Binary {
		for first.Kind == syntax.Binary {
			first = first.Kids[0]
		}
		ed.add(classic, insert(e.Start, "("), insert(first.End, ")"))
	}
}

// compoundAssignment offers `sum += x` for `sum = x`, and for `sum =+ x`.
func (ed *editor) compoundAssignment(e *syntax.Expr) {
	left, right := e.Kids[0], e.Kids[1]
	isNamedConstant := right.Kind == syntax.Name && right.Variable == nil
	if !left.Type.IsNumber() || isNamedConstant {
		return
	}
	isPlain := e.Op.Text == "="
	if isPlain {
		ed.addOperators(usual, e, "+=")
	} else {
		ed.addOperators(usual, e, "= += -=")
	}
	ed.addOperators(rare, e, "-= *= /= %=")
	hasSign := right.Kind == syntax.Prefix && (right.Op.Text == "+" || right.Op.Text == "-")
	if isPlain && hasSign && right.Start == e.Op.End {
		ed.add(classic, replace(spanOf(e.Op.Start, right.Op.End), right.Op.Text+"="))
	}
}

// reversedAssignment offers `b = a` for `a = b`.
func (ed *editor) reversedAssignment(e *syntax.Expr) {
	left, right := e.Kids[0], e.Kids[1]
	if e.Op.Text == "=" && left.Type.Depth == 0 && isPlace(right) {
		ed.addSwap(usual, left, right)
	}
}

func (ed *editor) unary(e *syntax.Expr) {
	switch e.Op.Text {
	case "++", "--":
		ed.increment(e)
	case "!", "-": // `x` for `!x`
		ed.add(usual, remove(e.Op.Span))
	case "*": // `(*p)++` for `*p++`
		if step := e.Kids[0]; step.Kind == syntax.Postfix {
			ed.add(common, insert(e.Start, "("), insert(step.Op.Start, ")"))
		}
	}
}

// increment offers `i--` for `i++`. It offers `++i`, `i` and `i + 1` too where the value
// is used, and `i += 2` where it is not.
func (ed *editor) increment(e *syntax.Expr) {
	op, target := e.Op.Text, ed.code(e.Kids[0])
	sign := op[:1]
	opposite := map[string]string{"++": "--", "--": "++"}[op]
	ed.add(usual, replace(e.Op.Span, opposite))

	valueIsUsed := e.Parent != nil && e.Parent.Op.Text != ","
	if !valueIsUsed {
		if e.Kids[0].Type.IsNumber() {
			ed.add(rare, replace(e.Span, target+" "+sign+"= 2"))
		}
		return
	}
	otherSide := op + target
	if e.Kind == syntax.Prefix {
		otherSide = target + op
	}
	ed.add(ed.rarityOfOtherSide(e), replace(e.Span, otherSide))
	ed.add(usual, replace(e.Span, target))
	ed.add(usual, replace(e.Span, inPlaceOf(e, "+", target+" "+sign+" 1")))
}

// rarityOfOtherSide goes by the usual ways to keep a stack: `a[n++]` and `a[--n]` if n counts
// from 0, and `a[++top]` and `a[top--]` if it starts at -1. Changing either the push or the
// pop makes them agree, but only one of them is the mistake.
func (ed *editor) rarityOfOtherSide(step *syntax.Expr) int {
	if step.Parent.Kind != syntax.Index {
		return usual
	}
	name, startsBelow := step.Kids[0].Op.Text, false
	for i := 0; i+3 < len(ed.Tokens); i++ {
		next := ed.Tokens[i:]
		startsBelow = startsBelow || next[0].Text == name && next[1].Text+next[2].Text+next[3].Text == "=-1"
	}
	suitsCount := (step.Kind == syntax.Postfix) == (step.Op.Text == "++")
	if suitsCount != startsBelow {
		return unusual
	}
	return common - 2
}
