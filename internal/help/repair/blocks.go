package repair

import (
	"slices"
	"strings"

	"grader/internal/c/syntax"
)

// Distances count the gaps that a statement moves past.
const (
	// rarityPerGap is added for each gap, up to mostGapsCounted.
	rarityPerGap, mostGapsCounted = 3, 10
	// likelierAtEdge is taken off a move just into or out of a loop or a branch, which
	// is the usual way to be misplaced.
	likelierAtEdge = 8
	// A statement moves no further than farthestMove, or farthestMoveToEdge to such a place.
	farthestMove, farthestMoveToEdge = 7, 24
	// rarerIfCopied is added where the statement stays in its old place too.
	rarerIfCopied = 12
	// longestMoved is in bytes, and longestCopied in words. More would not be a small change.
	longestMoved, longestCopied = 299, 18
)

// block offers to delete, move and add statements.
func (ed *editor) block(block *syntax.Stmt) {
	for i, s := range block.Kids {
		if s.Kind == syntax.Declaration || s.Kind == syntax.Empty || !ed.isReached(s) {
			continue
		}
		if s.Kind == syntax.Label {
			ed.missingBreak(gap{block, i}.previous())
			continue
		}
		endsFunction := s.Kind == syntax.Return && block.Parent == nil
		if !endsFunction {
			ed.stmt = s
			ed.deletion(s)
			ed.moves(s)
		}
	}
	ed.stmt = block
	for _, g := range gapsOf(block) {
		ed.insertions(g)
	}
}

// missingBreak offers `x = 1; break; case 2:` for `x = 1; case 2:`. It takes the
// statement before the label, which may be nil.
func (ed *editor) missingBreak(s *syntax.Stmt) {
	needNone := []syntax.StmtKind{syntax.Label, syntax.Jump, syntax.Return, syntax.Declaration}
	if s == nil || slices.Contains(needNone, s.Kind) {
		return
	}
	ed.stmt = s
	ed.add(classic, replace(s.Span, ed.Text(s.Span)+"\n"+ed.Indent(s.Start)+"break;"))
}

// deletion offers to do without a statement such as a second `fclose(f);`.
func (ed *editor) deletion(s *syntax.Stmt) {
	switch {
	case s.IsLoop():
		// Only a loop such as `while (getchar() != '\n');`, which waits for Enter, may go.
		if s.Body.Kind == syntax.Empty {
			ed.add(common, remove(s.Span))
		}
	case s.Kind == syntax.Block:
		// It goes before its last statement does, which would leave an idle block.
		ed.add(usual-1, remove(s.Span))
	case s.Body != nil:
		ed.addDeletion(unusual, remove(s.Span))
	default:
		if givesFirstValue(s) {
			// It would pass only because the grader's own build starts a variable at 0.
			return
		}
		ed.addDeletion(usual, remove(s.Span))
	}
}

// givesFirstValue is true of `sum = 1;` if that is where a local variable first appears.
func givesFirstValue(s *syntax.Stmt) bool {
	if s.Kind != syntax.Simple || s.Expr.Op.Text != "=" {
		return false
	}
	v := s.Expr.Kids[0].Variable
	if v == nil || !v.Automatic || v.Init != nil {
		return false
	}
	isSetEarlier, isUsedLater := false, false
	eachExprIn(functionBodyOf(s), func(e *syntax.Expr) {
		isSetEarlier = isSetEarlier || e.Variable == v && e.IsSet() && e.End <= s.Start
		isUsedLater = isUsedLater || e.Variable == v && e.Start >= s.End
	})
	return !isSetEarlier && isUsedLater
}

// moves offers `for (...) { sum = 0; ...` for `sum = 0; for (...) { ...`, and a copy likewise.
func (ed *editor) moves(s *syntax.Stmt) {
	if s.End-s.Start > longestMoved {
		return
	}
	gaps := gapsAround(s)
	own := slices.IndexFunc(gaps, func(g gap) bool { return g.offset() == s.Start })
	if own < 0 {
		return
	}
	code, needs := ed.Text(s.Span), outerVariablesOf(s)
	jumps, mayCopy := ed.mayJump(s), ed.mayCopy(s)
	for i, g := range gaps {
		// The gaps on both sides of the statement are at no distance.
		distance := max(own-i, i-own-1)
		atEdge := isAtEdge(g, s)
		isNear := distance <= farthestMove || atEdge && distance <= farthestMoveToEdge
		leavesLoops := jumps && !inLoop(g.block)
		if distance == 0 || !isNear || leavesLoops || !canSee(g, needs) {
			continue
		}
		rarity := usual + rarityPerGap*min(distance, mostGapsCounted)
		if atEdge && distance > 1 {
			rarity -= likelierAtEdge
		}
		ed.add(rarity, remove(s.Span), ed.into(g, code))
		if atEdge && mayCopy {
			ed.add(rarity+rarerIfCopied, ed.into(g, code))
		}
	}
}

// gapsAround returns the gaps of a statement's function that are not within it, in order.
func gapsAround(s *syntax.Stmt) (gaps []gap) {
	functionBodyOf(s).Walk(func(other *syntax.Stmt) {
		if !s.Holds(other.Span) {
			gaps = append(gaps, gapsOf(other)...)
		}
	})
	slices.SortFunc(gaps, func(a, b gap) int { return a.offset() - b.offset() })
	return gaps
}

// outerVariablesOf returns those that a statement uses and does not declare.
func outerVariablesOf(s *syntax.Stmt) (variables []*syntax.Variable) {
	eachExprIn(s, func(e *syntax.Expr) {
		if e.Variable != nil && !s.Holds(e.Variable.Span) {
			variables = append(variables, e.Variable)
		}
	})
	return variables
}

func canSee(g gap, variables []*syntax.Variable) bool {
	scope := g.scope()
	return !slices.ContainsFunc(variables, func(v *syntax.Variable) bool { return !slices.Contains(scope, v) })
}

// isAtEdge reports whether a gap is at either end of another block than s's, or just
// outside a statement that s is within.
func isAtEdge(g gap, s *syntax.Stmt) bool {
	if g.block == s.Parent {
		return false
	}
	previous, next := g.previous(), g.next()
	if previous == nil || next == nil {
		return true
	}
	return g.block.Holds(s.Parent.Span) && (previous.Holds(s.Span) || next.Holds(s.Span))
}

// mayCopy is true of a short statement that does little, such as `if (run > best) best = run;`.
func (ed *editor) mayCopy(s *syntax.Stmt) bool {
	code := ed.Text(s.Span)
	callsOwnFunction := slices.ContainsFunc(ed.Functions, func(f *syntax.Function) bool { return strings.Contains(code, f.Name.Text+"(") })
	isShort := len(strings.Fields(code)) <= longestCopied && s.Else == nil
	return isShort && !callsOwnFunction && !ed.mayJump(s)
}
