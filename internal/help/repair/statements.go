package repair

import (
	"fmt"
	"slices"
	"strings"

	"grader/internal/c/syntax"
	"grader/internal/run/trial"
)

// statement offers the edits of one statement, but not of its expressions.
func (ed *editor) statement(s *syntax.Stmt) {
	switch s.Kind {
	case syntax.Block:
		ed.block(s)
	case syntax.If:
		ed.branch(s)
	case syntax.While, syntax.For, syntax.Do:
		ed.loop(s)
	case syntax.Simple:
		ed.printedEOF(s)
	case syntax.Jump:
		ed.otherJump(s)
	case syntax.Declaration:
		ed.initialValues(s)
	}
	ed.straySemicolon(s)
	if s.Kind == syntax.Simple || s.Kind == syntax.If || s.Kind == syntax.For {
		ed.mixedNames(s)
	}
}

// otherJump offers `continue;` for `break;`, and the reverse.
func (ed *editor) otherJump(s *syntax.Stmt) {
	other, ok := map[string]string{"break;": "continue;", "continue;": "break;"}[ed.Text(s.Span)]
	if ok && inLoop(s) {
		ed.add(usual, replace(s.Span, other))
	}
}

// initialValues offers `int product = 1;` for `int product;`.
func (ed *editor) initialValues(s *syntax.Stmt) {
	for _, v := range s.Declares {
		isUnset := v.Automatic && v.Init == nil
		if !isUnset || !v.IsNumber() {
			continue
		}
		// The grader's own build already starts it at 0.
		for _, start := range []int{1, -1, huge, -huge} {
			ed.addChoice(usual, syntax.At(v.End), fmt.Sprint(" = ", start), "=grader_number", trial.Pick{Number: start})
		}
	}
}

// straySemicolon offers `if (x) y++;` for `if (x); y++;`.
func (ed *editor) straySemicolon(s *syntax.Stmt) {
	hasEmptyBody := s.Body != nil && s.Body.Kind == syntax.Empty
	if !hasEmptyBody || s.Else != nil || s.Kind == syntax.Do {
		return
	}
	// In `for (...) if (x); y++;` the next statement is the one after the loop.
	outer := s
	for outer.Parent.Kind != syntax.Block && outer.Parent.End == s.End {
		outer = outer.Parent
	}
	next := after(outer)
	if !canBeBody(next) || s.IsLoop() && next.Kind == syntax.Return {
		return
	}
	// A switch works on whole statements, so the trial moves the next one in.
	head := ed.Source[s.Start:s.Body.Start]
	switched := []syntax.Change{replace(s.Span, head+ed.Text(next.Span)), remove(next.Span)}
	ed.addSwitched(classic, []syntax.Change{remove(s.Body.Span)}, switched, trial.Pick{})
}

// missingBraces offers `if (x) { a(); b(); }` for `if (x) a(); b();`. It does so more
// readily if b is indented as if it were in the body.
func (ed *editor) missingBraces(s, body *syntax.Stmt) {
	// Students rarely leave the braces off a longer body.
	const mostTakenIn = 4
	if body.Kind == syntax.Block || body.Kind == syntax.Empty || s.Kind == syntax.Do {
		return
	}
	opening := insert(ed.placeForBrace(body), " {")
	inside := ed.Text(body.Span)
	var takenIn []syntax.Change
	for next := after(s); canBeBody(next) && len(takenIn) < mostTakenIn; next = after(next) {
		inside += ed.Text(next.Span)
		takenIn = append(takenIn, remove(next.Span))
		rarity := unusual
		if len(ed.Indent(next.Start)) > len(ed.Indent(s.Start)) {
			rarity = classic
		}
		shown := []syntax.Change{opening, insert(next.End, "\n"+ed.Indent(s.Start)+"}")}
		switched := append([]syntax.Change{replace(body.Span, "{"+inside+"}")}, takenIn...)
		ed.addSwitched(rarity, shown, switched, trial.Pick{})
	}
}

// placeForBrace returns the end of what comes before a body, unless that is in a comment.
func (ed *editor) placeForBrace(body *syntax.Stmt) int {
	end := len(strings.TrimRight(ed.Source[:body.Start], " \t\n"))
	if strings.Contains(ed.Source[ed.LineAround(end).Start:end], "//") {
		return body.Start
	}
	return end
}

// nullGuards offers `p != NULL && p->key < x` for the condition `p->key < x`.
func (ed *editor) nullGuards(s *syntax.Stmt) {
	var guarded []*syntax.Variable
	s.Expr.Walk(func(e *syntax.Expr) {
		mayFollowPointer := e.Kind == syntax.Member || e.Kind == syntax.Prefix
		if !mayFollowPointer || len(e.Kids) == 0 {
			return
		}
		v := e.Kids[0].Variable
		isPointer := v != nil && v.Depth == 1 && v.Sizes == nil
		if isPointer && !slices.Contains(guarded, v) {
			guarded = append(guarded, v)
			ed.add(usual, replace(s.Expr.Span, v.Name+" != NULL && "+ed.operand(s.Expr, "&&")))
			ed.add(usual, replace(s.Expr.Span, v.Name+" == NULL || "+ed.operand(s.Expr, "||")))
		}
	})
}
