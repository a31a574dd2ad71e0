package repair

import (
	"slices"
	"strconv"
	"strings"

	"grader/internal/c/syntax"
)

// This file has the questions that several kinds of edit ask of the syntax tree.

func (ed *editor) code(e *syntax.Expr) string { return ed.Text(e.Span) }

// integerIn returns the value of a span that is a plain whole number.
func (ed *editor) integerIn(span syntax.Span) (int, bool) {
	n, err := strconv.Atoi(ed.Text(span))
	return n, err == nil
}

// operand returns e's code, in brackets unless it binds at least as tightly as a binary op.
func (ed *editor) operand(e *syntax.Expr, op string) string {
	isLooser := e.Kind == syntax.Binary && precedenceOf(e) < syntax.Precedence(op)
	if isLooser || e.Kind == syntax.Assign || e.Kind == syntax.Conditional {
		return "(" + ed.code(e) + ")"
	}
	return ed.code(e)
}

// unaryOperand returns e's code, in brackets if it needs them after `!` or a cast.
func (ed *editor) unaryOperand(e *syntax.Expr) string {
	if e.Kind == syntax.Binary || e.Kind == syntax.Assign || e.Kind == syntax.Conditional {
		return "(" + ed.code(e) + ")"
	}
	return ed.code(e)
}

// inPlaceOf returns code whose loosest operator is op, in brackets if e's place needs them.
func inPlaceOf(e *syntax.Expr, op, code string) string {
	if placeNeedsBrackets(e, op) {
		return "(" + code + ")"
	}
	return code
}

func placeNeedsBrackets(e *syntax.Expr, op string) bool {
	if e.Parent == nil {
		return false
	}
	switch e.Parent.Kind {
	case syntax.Prefix, syntax.Cast:
		return true
	case syntax.Binary:
		outer, inner := precedenceOf(e.Parent), syntax.Precedence(op)
		// `a - (b + 1)` needs its brackets, but `a && (b && c)` does not.
		groupingMatters := e.Parent.Kids[1] == e && inner > syntax.And
		return outer > inner || outer == inner && groupingMatters
	}
	return false
}

// precedenceOf goes by the operator's text alone, so `-x` has that of subtraction.
func precedenceOf(e *syntax.Expr) int { return syntax.Precedence(e.Op.Text) }

// isSum is true of `a + b` and `a - b`. The expression may be nil.
func isSum(e *syntax.Expr) bool {
	return e != nil && e.Kind == syntax.Binary && precedenceOf(e) == syntax.Adding
}

// isPlace is true of what can be assigned to: `x`, `a[i]` or `p.x`.
func isPlace(e *syntax.Expr) bool {
	return e.Variable != nil || e.Kind == syntax.Index || e.Kind == syntax.Member
}

func takesAddress(e *syntax.Expr) bool { return e.Kind == syntax.Prefix && e.Op.Text == "&" }

// rootVariable returns the a of `a`, `a[i]` or `&a[i]`, or nil.
func rootVariable(e *syntax.Expr) *syntax.Variable {
	for e.Kind == syntax.Index || takesAddress(e) {
		e = e.Kids[0]
	}
	return e.Variable
}

// eachOwnExpr visits every expression of a statement, but not of those within it.
func eachOwnExpr(s *syntax.Stmt, visit func(*syntax.Expr)) {
	for _, whole := range s.Exprs() {
		whole.Walk(visit)
	}
}

// eachExprIn visits every expression of a statement and of those within it.
func eachExprIn(s *syntax.Stmt, visit func(*syntax.Expr)) {
	s.Walk(func(inner *syntax.Stmt) { eachOwnExpr(inner, visit) })
}

// eachExpr visits every expression of every function.
func (ed *editor) eachExpr(visit func(*syntax.Expr)) {
	for _, f := range ed.Functions {
		eachExprIn(f.Body, visit)
	}
}

// inLoop reports whether s is a loop, or is within one.
func inLoop(s *syntax.Stmt) bool { return s != nil && (s.IsLoop() || inLoop(s.Parent)) }

func functionBodyOf(s *syntax.Stmt) *syntax.Stmt {
	for s.Parent != nil {
		s = s.Parent
	}
	return s
}

func isMain(f *syntax.Function) bool { return f.Name.Text == "main" }

// inMain reports whether the statement in hand is in main.
func (ed *editor) inMain() bool {
	return slices.ContainsFunc(ed.Functions, func(f *syntax.Function) bool { return isMain(f) && f.Body.Holds(ed.stmt.Span) })
}

// after returns the next statement of the same block, or nil.
func after(s *syntax.Stmt) *syntax.Stmt {
	if s.Parent == nil {
		return nil
	}
	if i := slices.Index(s.Parent.Kids, s); i >= 0 && i+1 < len(s.Parent.Kids) {
		return s.Parent.Kids[i+1]
	}
	return nil
}

// canBeBody reports whether a statement, which may be nil, could follow `if (x)`.
func canBeBody(s *syntax.Stmt) bool {
	return s != nil && s.Kind != syntax.Declaration && s.Kind != syntax.Label
}

func isDeclaration(s *syntax.Stmt) bool { return s.Kind == syntax.Declaration }

// mayJump reports whether the text of a statement has `break` or `continue`.
func (ed *editor) mayJump(s *syntax.Stmt) bool {
	code := ed.Text(s.Span)
	return strings.Contains(code, "break") || strings.Contains(code, "continue")
}

// startsLine reports whether only blanks come before an offset on its line.
func startsLine(f *syntax.File, offset int) bool {
	return f.LineAround(offset).Start+len(f.Indent(offset)) == offset
}
