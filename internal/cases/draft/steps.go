package draft

import (
	"slices"
	"strings"

	"grader/grader/csource"
	"grader/internal/c/syntax"
	"grader/internal/run/reads"
)

// Programs read the same input in many ways. This file brings those to one: a loop's
// turn starts with its first read, and a loop over characters is the read of a line.

// tidied returns the steps that read one part of the input.
func tidied(steps []reads.Step, part int) (kept []reads.Step) {
	for _, step := range steps {
		if step.Kind != reads.Loop {
			if step.Part == part {
				kept = append(kept, step)
			}
			continue
		}
		var turns [][]reads.Step
		for _, turn := range step.Turns {
			own := tidied(turn, part)
			if len(own) > 0 {
				turns = append(turns, own)
			}
		}
		step.Turns = turns
		if last := len(kept) - 1; last >= 0 && primes(kept[last], step) {
			step.Turns, kept = rotated(kept[last], step), kept[:last]
		}
		kept = append(kept, asLine(step))
	}
	return kept
}

// primes reports whether a read is the first for a loop that makes the others at the end
// of its turns, as in `scanf("%d", &x); while (x != 0) { ...; scanf("%d", &x); }`.
func primes(first, loop reads.Step) bool {
	if first.Kind == reads.Loop || loop.Call != nil || loop.Stmt.Kind == syntax.Do {
		return false
	}
	name := nameOf(first, 0)
	isTested := mentions(loop.Stmt.Expr, name) || mentions(loop.Stmt.Expr, "feof")
	if len(loop.Turns) == 0 {
		// Without a turn to show it, the loop must be seen to set the variable again.
		return isTested && setsAgain(loop.Stmt, name)
	}
	last := loop.Turns[0][len(loop.Turns[0])-1]
	return isTested && last.Kind == first.Kind && nameOf(last, 0) == name
}

func setsAgain(loop *syntax.Stmt, name string) (found bool) {
	eachExpr(loop.Body, func(e *syntax.Expr) {
		isFilled := e.Parent != nil && strings.HasSuffix(e.Parent.Callee(), "scanf") && e.Type.Depth > 0
		found = found || e.Kind == syntax.Name && e.Op.Text == name && (e.IsSet() || isFilled)
	})
	return found
}

// rotated moves the last read of each turn to the start of the next.
func rotated(first reads.Step, loop reads.Step) (turns [][]reads.Step) {
	place := first.Place
	for _, turn := range loop.Turns {
		last := len(turn) - 1
		if turn[last].Kind != first.Kind { // the loop was left before it read again
			return append(turns, slices.Concat([]reads.Step{first}, turn))
		}
		turns = append(turns, slices.Concat([]reads.Step{first}, turn[:last]))
		first = turn[last]
		first.Place = place
	}
	return append(turns, []reads.Step{first})
}

// asLine returns a loop that takes characters until it meets some end as one read of text.
func asLine(loop reads.Step) reads.Step {
	steps := slices.Concat(loop.Turns...)
	first := slices.IndexFunc(steps, takesAnyCharacter)
	takesMore := slices.ContainsFunc(steps, func(s reads.Step) bool { return !takesAnyCharacter(s) && s.Kind != reads.Line })
	if first < 0 || takesMore || onlyCounts(loop.Site) {
		return loop
	}
	line, site := steps[first], *steps[first].Site
	site.Kind, site.Targets = reads.Line, []*syntax.Expr{arrayFilledIn(loop.Stmt)}
	line.Site, line.Place, line.Start, line.End = &site, loop.Place, steps[0].Start, steps[len(steps)-1].End
	return line
}

func takesAnyCharacter(s reads.Step) bool {
	return s.Kind == reads.Character || s.Kind == reads.Scan && s.Format == "%c"
}

// onlyCounts reports whether a loop's end depends on no character that it reads.
func onlyCounts(loop *reads.Site) bool {
	s := loop.Stmt
	if loop.Call != nil || s.Expr == nil {
		return false
	}
	steps, looks := s.Step != nil, mentions(s.Expr, "EOF")
	s.Expr.Walk(func(e *syntax.Expr) {
		steps = steps || e.Op.Text == "--" || e.Op.Text == "++" || e.Op.Text == "<"
		looks = looks || e.Kind == syntax.Character || e.Kind == syntax.Call
	})
	for _, t := range loop.File.Tokens {
		isEnding := t.Text == "EOF" || t.Kind == csource.Literal && t.Text == `'\n'`
		looks = looks || isEnding && s.Body.Holds(t.Span) && strings.Contains(loop.File.Text(s.Body.Span), "break")
	}
	return steps && !looks
}

// arrayFilledIn returns the first element of an array of char that a loop sets, or nil.
func arrayFilledIn(loop *syntax.Stmt) (found *syntax.Expr) {
	eachExpr(loop, func(e *syntax.Expr) {
		if found == nil && e.Kind == syntax.Index && e.IsSet() && e.Type.Base == "char" {
			found = e.Kids[0]
		}
	})
	return found
}
