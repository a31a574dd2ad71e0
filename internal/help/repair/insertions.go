package repair

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"grader/internal/c/syntax"
	"grader/internal/run/trial"
)

// insertions offers the small statements that students forget.
func (ed *editor) insertions(g gap) {
	previous := g.previous()
	neverRuns := previous != nil && (previous.Kind == syntax.Return || previous.Kind == syntax.Jump)
	if neverRuns {
		return
	}
	ed.missingBlank(g)
	ed.missingGetchar(g)
	ed.missingExit(g)
	ed.missingReset(g)
	ed.missingStep(g)
	ed.missingTerminator(g)
	ed.lastItem(g)
	ed.uncheckedCharacter(g)
	ed.keptNewline(g)
}

// missingBlank offers `printf("\n");` and `printf(" ");` around what prints a row.
func (ed *editor) missingBlank(g gap) {
	previous, next := g.previous(), g.next()
	// The letter is a rough sign of printf, puts or putchar.
	mayHavePrinted := previous != nil && strings.Contains(ed.Text(previous.Span), "p")
	mayEndRow := mayHavePrinted && (previous.Body != nil || next == nil)
	mayStartRow := next != nil && next.IsLoop()
	if !mayEndRow && !mayStartRow {
		return
	}
	for _, blank := range []string{"\n", " "} {
		shown := ed.into(g, "printf("+strconv.Quote(blank)+");")
		switched := insert(g.offset(), `printf("%s",grader_text);`)
		ed.addSwitched(usual, []syntax.Change{shown}, []syntax.Change{switched}, trial.Pick{Text: blank})
	}
}

// missingGetchar offers `getchar();` for the newline that a scanf leaves.
func (ed *editor) missingGetchar(g gap) {
	previous := g.previous()
	if previous != nil && previous.Kind == syntax.Simple && previous.Expr.Callee() == "scanf" {
		ed.add(usual, ed.into(g, "getchar();"))
	}
}

// endsBranch reports whether the gap is at the end of an if's or an else's block.
func (g gap) endsBranch() bool {
	return g.next() == nil && g.block.Parent != nil && g.block.Parent.Kind == syntax.If
}

// missingExit offers `break;`, `continue;` and `return 0;` at the end of a branch.
func (ed *editor) missingExit(g gap) {
	if !g.endsBranch() {
		return
	}
	if inLoop(g.block) {
		ed.add(usual, ed.into(g, "break;"))
		ed.add(unusual, ed.into(g, "continue;"))
	}
	if ed.inMain() {
		ed.add(usual, ed.into(g, "return 0;"))
	}
}

// missingReset offers `sum = 0;` before a loop that changes sum, and at the end of a
// branch within one.
func (ed *editor) missingReset(g gap) {
	// Such a reset, as of a run's length, is more often missing before an inner loop.
	const resetInBranch = unusual + 5
	next := g.next()
	beforeLoop := next != nil && next.IsLoop()
	switch {
	case beforeLoop && inLoop(g.block):
		ed.addResets(usual, g, next)
	case beforeLoop:
		ed.addResets(unusual, g, next)
	case g.endsBranch() && inLoop(g.block):
		ed.addResets(resetInBranch, g, g.block.Parent.Parent)
	}
}

// addResets offers to set afresh, in a gap, each number that a statement changes.
func (ed *editor) addResets(rarity int, g gap, changer *syntax.Stmt) {
	// Products are fewer than sums and counts.
	const rarerIfOne = 8
	offer := ed.inserter(g)
	eachExprIn(changer, func(e *syntax.Expr) {
		isChanged := e.IsWritten() && e.Parent.Op.Text != "&"
		if v := e.Variable; v != nil && v.IsNumber() && isChanged {
			offer(rarity, v, v.Name+" = 0;")
			offer(rarity+rarerIfOne, v, v.Name+" = 1;")
		}
	})
}

// missingStep offers `i++;` and `i--;` at the end of `while (i < n) { ... }`, and `n /= 10;`
// where that takes `n % 10`.
func (ed *editor) missingStep(g gap) {
	// Most loops count up.
	const rarerIfDown = 5
	loop := g.block.Parent
	endsLoop := g.next() == nil && loop != nil && loop.IsLoop()
	if !endsLoop || loop.Kind == syntax.For {
		return
	}
	offer := ed.inserter(g)
	eachExprIn(loop, func(e *syntax.Expr) {
		v := e.Variable
		if v == nil || !v.IsInteger() || steps(g.block, v) {
			return
		}
		rarity := unusual
		if loop.Expr.Holds(e.Span) {
			rarity = common
		}
		if p := e.Parent; p != nil && p.Op.Text == "%" && p.Kids[0] == e && p.Kids[1].Kind == syntax.Number {
			offer(common, v, v.Name+" /= "+ed.code(p.Kids[1])+";")
		}
		offer(rarity, v, v.Name+"++;")
		offer(rarity+rarerIfDown, v, v.Name+"--;")
	})
}

// steps reports whether one of a block's own statements is `v++;` or `v--;`. A second would
// only undo or double it.
func steps(block *syntax.Stmt, v *syntax.Variable) bool {
	return slices.ContainsFunc(block.Kids, func(s *syntax.Stmt) bool {
		return s.Kind == syntax.Simple && (s.Expr.Op.Text == "++" || s.Expr.Op.Text == "--") && s.Expr.Kids[0].Variable == v
	})
}

// missingTerminator offers `s[i] = '\0';` after a loop that sets `s[i]`.
func (ed *editor) missingTerminator(g gap) {
	loop := g.previous()
	if loop == nil || !loop.IsLoop() {
		return
	}
	offer := ed.inserter(g)
	eachExprIn(loop, func(e *syntax.Expr) {
		setsCharacter := e.Kind == syntax.Index && e.Type == syntax.Type{Base: "char"} && e.IsWritten()
		if !setsCharacter {
			return
		}
		e.Kids[1].Walk(func(index *syntax.Expr) {
			if index.Type.IsInteger() {
				offer(common, index.Variable, fmt.Sprintf(`%s[%s] = '\0';`, ed.code(e.Kids[0]), ed.code(index)))
			}
		})
	})
}

// inserter returns a function that offers a statement in a gap, if the variable that it
// uses is in scope there. The same statement is offered only once.
func (ed *editor) inserter(g gap) func(rarity int, uses *syntax.Variable, code string) {
	scope, offered := g.scope(), map[string]bool{}
	return func(rarity int, uses *syntax.Variable, code string) {
		if slices.Contains(scope, uses) && !offered[code] {
			offered[code] = true
			ed.add(rarity, ed.into(g, code))
		}
	}
}
