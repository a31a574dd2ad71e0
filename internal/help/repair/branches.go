package repair

import (
	"cmp"
	"strings"

	"grader/internal/c/syntax"
	"grader/internal/run/trial"
)

// branch offers the edits of an if statement.
func (ed *editor) branch(s *syntax.Stmt) {
	last := lastOfChain(s)
	ed.negation(s)
	if s.Else == nil {
		ed.whileForIf(s)
		ed.needlessCondition(s)
	} else {
		ed.needlessElse(s)
		ed.needlessBranch(s)
	}
	ed.missingElse(s, last)
	if s.Else == nil && s.Parent.Else == s {
		// This is `else y++;` for `else if (x) y++;`, which was offered above too.
		ed.needlessCondition(s)
	}
	ed.nullGuards(s)
	ed.firstIsBest(s)
	ed.missingBraces(s, cmp.Or(last.Else, last.Body))
}

// lastOfChain returns the last if of `if ... else if ...`.
func lastOfChain(s *syntax.Stmt) *syntax.Stmt {
	for s.Else != nil && s.Else.Kind == syntax.If {
		s = s.Else
	}
	return s
}

// negation offers `if (!found)` for `if (found)`. A comparison has edits of its own.
func (ed *editor) negation(s *syntax.Stmt) {
	if !s.Expr.IsComparison() {
		ed.add(unusual, replace(s.Expr.Span, "!"+ed.unaryOperand(s.Expr)))
	}
}

// whileForIf offers `while (n > 9)` for `if (n > 9)`.
func (ed *editor) whileForIf(s *syntax.Stmt) {
	// It comes before the edit that takes the condition away.
	const doneOnlyOnce = unusual - 3
	ed.add(doneOnlyOnce, replace(spanOf(s.Start, s.Start+len("if")), "while"))
}

// needlessCondition offers `y++;` for `if (x) y++;`.
func (ed *editor) needlessCondition(s *syntax.Stmt) {
	ed.add(unusual, replace(s.Span, ed.Text(s.Body.Span)))
}

// needlessElse offers `if (x) a(); b();` and `if (x) a();` for `if (x) a(); else b();`.
func (ed *editor) needlessElse(s *syntax.Stmt) {
	if s.Parent.Kind == syntax.Block {
		between := spanOf(s.Body.End, s.Else.Start)
		withoutBlank := strings.Replace(ed.Text(between), "else ", "else", 1)
		ed.add(usual, replace(between, strings.Replace(withoutBlank, "else", "", 1)))
	}
	ed.add(unusual, remove(spanOf(s.Body.End, s.End)))
}

// needlessBranch offers `b();` for `if (x) a(); else b();`.
func (ed *editor) needlessBranch(s *syntax.Stmt) {
	ed.addDeletion(unusual, remove(spanOf(s.Start, s.Else.Start)))
}

// missingElse offers `if (x) a(); else if (y) b();` for `if (x) a(); if (y) b();`.
func (ed *editor) missingElse(s, last *syntax.Stmt) {
	next := after(s)
	// An inner if would take the else for itself.
	takesElse := last.Else == nil && last.Body.Kind != syntax.If
	if !takesElse || !canBeBody(next) {
		return
	}
	rarity := unusual
	if next.Kind == syntax.If {
		rarity = usual
	}
	switched := []syntax.Change{replace(s.Span, ed.Text(s.Span)+" else "+ed.Text(next.Span)), remove(next.Span)}
	ed.addSwitched(rarity, []syntax.Change{insert(next.Start, "else ")}, switched, trial.Pick{})
}

// firstIsBest offers `if (i == 0 || x < min)` for `if (x < min)` in a loop from i = 0.
func (ed *editor) firstIsBest(s *syntax.Stmt) {
	// It adds code, so it follows the usual edits that only change some.
	const firstIgnored = usual + 2
	if !s.Expr.IsComparison() || isEquality(s.Expr.Op.Text) {
		return
	}
	for outer := s.Parent; outer != nil; outer = outer.Parent {
		if test := ed.firstTurnTest(outer); test != "" {
			ed.add(firstIgnored, insert(s.Expr.Start, test+" || "))
			return
		}
	}
}

// firstTurnTest returns `i == 0` for `for (i = 0; ...)`, and "" for any other kind of statement.
func (ed *editor) firstTurnTest(s *syntax.Stmt) string {
	if s.Kind != syntax.For {
		return ""
	}
	if s.Init != nil && s.Init.Op.Text == "=" {
		return ed.code(s.Init.Kids[0]) + " == " + ed.code(s.Init.Kids[1])
	}
	if len(s.Declares) > 0 && s.Declares[0].Init != nil {
		return s.Declares[0].Name + " == " + ed.code(s.Declares[0].Init)
	}
	return ""
}
