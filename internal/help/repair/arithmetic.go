package repair

import (
	"slices"
	"strings"

	"grader/internal/c/syntax"
	"grader/internal/run/trial"
)

// arithmetic offers the edits of a binary operation on numbers.
func (ed *editor) arithmetic(e *syntax.Expr) {
	ed.discardedResult(e)
	ed.otherArithmetic(e)
	ed.operands(e)
	ed.conversions(e)
}

// discardedResult offers `i += 1;` for `i + 1;`.
func (ed *editor) discardedResult(e *syntax.Expr) {
	left := e.Kids[0]
	isDiscarded := e.Parent == nil && (ed.stmt.Kind == syntax.Simple || e == ed.stmt.Step)
	isAssignable := left.Variable != nil || left.Kind == syntax.Index
	if isDiscarded && isAssignable {
		ed.add(classic, insert(e.Op.End, "="))
	}
}

// otherArithmetic offers `a - b` for `a + b`.
func (ed *editor) otherArithmetic(e *syntax.Expr) {
	likely := map[string]string{"+": "-", "-": "+", "*": "/ +", "/": "% *", "%": "/", "^": "*"}
	unlikely := map[string]string{"+": "*", "-": "/ %", "*": "-", "/": "-", "%": "-"}
	ed.addOperators(usual, e, likely[e.Op.Text])
	ed.addOperators(rare, e, unlikely[e.Op.Text])
}

// operands offers `a`, `b` and `b - a` for `a - b`.
func (ed *editor) operands(e *syntax.Expr) {
	// A needless `- 1` is likelier than a needless `- k`.
	const needlessTerm = usual + 5
	left, right := e.Kids[0], e.Kids[1]
	rarity := needlessTerm
	if right.Kind == syntax.Number {
		rarity = usual
	}
	ed.add(rarity, replace(e.Span, ed.code(left)))
	ed.add(rare, replace(e.Span, ed.code(right)))
	orderMatters := e.Op.Text == "-" || e.Op.Text == "/" || e.Op.Text == "%"
	if orderMatters && len(left.Kids) == 0 {
		ed.addSwap(unusual, left, right)
	}
}

// conversions offers `(double)a / b`, `(int)(x / y)`, `(long long)a * b` and `abs(a - b)`.
func (ed *editor) conversions(e *syntax.Expr) {
	left, right := e.Kids[0], e.Kids[1]
	switch e.Op.Text {
	case "/":
		if left.Type.IsInteger() && right.Type.IsInteger() && mayBeFraction(e) {
			ed.add(common, replace(left.Span, "(double)"+ed.operand(left, "*")))
		}
		if e.Type.IsFloat() {
			ed.add(usual, replace(e.Span, "(int)("+ed.code(e)+")"))
		}
	case "*":
		if e.Type == (syntax.Type{Base: "int"}) {
			ed.add(unusual, replace(left.Span, "(long long)"+ed.operand(left, "*")))
		}
	case "-":
		if e.Type.IsInteger() {
			ed.add(unusual, replace(e.Span, "abs("+ed.code(e)+")"))
		}
	}
}

// mayBeFraction is false of what goes into an index, an address or a remainder.
func mayBeFraction(e *syntax.Expr) bool {
	integerOperators := []string{"%", "%=", "<<", ">>", "&", "|", "^"}
	for p := e.Parent; p != nil; p = p.Parent {
		if p.Kind == syntax.Index || p.Type.Depth != 0 || slices.Contains(integerOperators, p.Op.Text) {
			return false
		}
	}
	return true
}

// offByOne offers `n - 1` and `n + 1` for `n`, and `c - '0'` for `c`.
func (ed *editor) offByOne(e *syntax.Expr) {
	// Being one out is a little likelier than the other usual slips.
	const oneOut = usual - 2
	if !takesOffset(e) || !ed.isUsedAsAmount(e) || ed.isNamedState(e) || ed.offsetWouldCancel(e) {
		return
	}
	rarity := oneOut
	if isUnlikelyToBeOneOut(e) {
		if !ed.hasEnoughTests {
			return
		}
		rarity += grade
	}
	offer := func(term string, value int) {
		shown := inPlaceOf(e, "+", ed.operand(e, "+")+term)
		ed.addChoice(rarity, e.Span, shown, "(("+ed.code(e)+")+grader_number)", trial.Pick{Number: value})
	}
	offer(" - 1", -1)
	offer(" + 1", 1)
	mayHoldGetchar := e.Kind == syntax.Name && e.Type.IsInteger() && strings.Contains(ed.Source, "getchar")
	if e.Type.Base == "char" || mayHoldGetchar {
		offer(" - '0'", -'0')
	}
}

// offsetWouldCancel is true where `+ 1` could only make up for a mistake elsewhere: in a result
// as it is printed, unless that is a position, which people count from 1; and in a size in bytes.
func (ed *editor) offsetWouldCancel(e *syntax.Expr) bool {
	if strings.HasSuffix(e.Parent.Callee(), "printf") {
		return e.Type.Base != "char" && !ed.isPosition(e.Variable)
	}
	isInBytes := false
	e.Walk(func(part *syntax.Expr) { isInBytes = isInBytes || part.Kind == syntax.SizeOf })
	return isInBytes && e.Parent.Callee() != "fgets"
}

// isPosition is true of a variable that a for loop steps, that is an index, or that is set to one of those.
func (ed *editor) isPosition(v *syntax.Variable) bool {
	positions := map[*syntax.Variable]bool{}
	ed.Walk(func(s *syntax.Stmt) {
		s.Step.Walk(func(e *syntax.Expr) { positions[e.Variable] = true })
	})
	ed.eachExpr(func(e *syntax.Expr) {
		if e.Kind == syntax.Index {
			positions[e.Kids[1].Variable] = true
		}
	})
	delete(positions, nil)
	found := positions[v]
	ed.eachExpr(func(e *syntax.Expr) {
		found = found || v != nil && e.Op.Text == "=" && e.Kids[0].Variable == v && positions[e.Kids[1].Variable]
	})
	return found
}

// takesOffset is true of a number that `+ 1` could follow. It is false of `5` and
// `n + 5`, since other edits change the constant.
func takesOffset(e *syntax.Expr) bool {
	inner := e
	for inner.Kind == syntax.Brackets {
		inner = inner.Kids[0]
	}
	endsInConstant := inner.Kind == syntax.Number || inner.Kind == syntax.Character || isSum(inner) && inner.Kids[1].Kind == syntax.Number
	isLooserThanSum := e.Kind == syntax.Assign || e.Kind == syntax.Binary && precedenceOf(e) < syntax.Adding
	return e.Type.IsNumber() && !e.IsWritten() && !endsInConstant && !isLooserThanSum
}

// isUsedAsAmount is true of a result, a bound, a factor, an index or an argument.
func (ed *editor) isUsedAsAmount(e *syntax.Expr) bool {
	p := e.Parent
	if p == nil {
		isInitialValue := e != ed.stmt.Expr && e != ed.stmt.Init && e != ed.stmt.Step
		return ed.stmt.Kind == syntax.Return || isInitialValue
	}
	if p.Kind == syntax.Binary {
		return p.IsComparison() || precedenceOf(p) == syntax.Multiplying
	}
	return len(p.Kids) > 1 && p.Kids[0] != e
}

// isNamedState is true of the EMPTY in `cell = EMPTY` and `cell == EMPTY`.
func (ed *editor) isNamedState(e *syntax.Expr) bool {
	if e.Kind != syntax.Name || e.Variable != nil || e.Parent == nil {
		return false
	}
	isAssigned := e.Parent.Kind == syntax.Assign && ed.stmt.Kind != syntax.For
	return isAssigned || precedenceOf(e.Parent) == syntax.Equality
}

// isUnlikelyToBeOneOut is true of the i in `i * n` and `i < n`.
func isUnlikelyToBeOneOut(e *syntax.Expr) bool {
	p := e.Parent
	if p == nil {
		return false
	}
	isLeftOfComparison := p.IsComparison() && p.Kids[0] == e
	return isLeftOfComparison || precedenceOf(p) == syntax.Multiplying
}
