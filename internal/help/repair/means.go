package repair

import (
	"fmt"
	"slices"
	"strings"

	"grader/internal/c/syntax"
)

// This file has the edits for a total that is to be divided by a count.

// undividedTotal offers `sum / n` for a fraction that is printed, with each count that a loop runs to.
func (ed *editor) undividedTotal(e *syntax.Expr) {
	if !e.Type.IsFloat() || !strings.HasSuffix(e.Parent.Callee(), "printf") {
		return
	}
	for _, count := range ed.visible(func(v *syntax.Variable) bool { return v.IsInteger() && ed.boundsLoop(v) }) {
		ed.add(unusual, insert(e.End, " / "+count.Name))
	}
}

// boundsLoop is true of the n in a loop's condition `i < n`.
func (ed *editor) boundsLoop(v *syntax.Variable) (found bool) {
	ed.Walk(func(s *syntax.Stmt) {
		found = found || s.IsLoop() && s.Expr != nil && s.Expr.IsComparison() && s.Expr.Kids[1].Variable == v
	})
	return found
}

// spentCounts offers to keep a copy of a count that a loop uses up, for what reads it afterwards.
func (ed *editor) spentCounts() {
	ed.Walk(func(loop *syntax.Stmt) {
		if !loop.IsLoop() || loop.Parent.Kind != syntax.Block {
			return
		}
		for _, count := range countedDownBy(loop) {
			kept := "original_" + count.Name
			changes := []syntax.Change{ed.into(gap{loop.Parent, slices.Index(loop.Parent.Kids, loop)}, fmt.Sprintf("%s %s = %s;", count.Base, kept, count.Name))}
			eachExprIn(loop.Parent, func(e *syntax.Expr) {
				if e.Variable == count && e.Start >= loop.End {
					changes = append(changes, replace(e.Span, kept))
				}
			})
			if len(changes) > 1 {
				ed.add(usual, changes...)
			}
		}
	})
}

// countedDownBy returns the integers from outside a loop that it tests, and steps down or divides.
func countedDownBy(loop *syntax.Stmt) (counts []*syntax.Variable) {
	eachExprIn(loop, func(e *syntax.Expr) {
		v := e.Variable
		if v == nil || !v.IsInteger() || !e.IsWritten() || loop.Holds(v.Span) || !mentions(loop.Expr, v) || mentions(loop.Init, v) {
			return
		}
		p := e.Parent
		falls := slices.Contains([]string{"--", "-=", "/="}, p.Op.Text) ||
			p.Op.Text == "=" && mentions(p.Kids[1], v) && slices.Contains([]string{"-", "/"}, p.Kids[1].Op.Text)
		if falls && !slices.Contains(counts, v) {
			counts = append(counts, v)
		}
	})
	return counts
}
