package explain

import (
	"context"
	"fmt"
	"slices"

	"grader/internal/c/syntax"
	"grader/internal/run/trial"
)

// unsetVariables finds the local numbers that are read before they are set. Marking
// fills them with zero, which may hide that; a trial starts each from other values,
// and sees whether the output changes.
func unsetVariables(ctx context.Context, p *pass) (found []Finding, err error) {
	var cases []trial.Case
	for _, r := range p.visible {
		if !r.Verdict.Stopped() && len(cases) < 12 && len(p.exam.OutputFiles) == 0 {
			r.Expected = r.Outcome.Stdout
			cases = append(cases, trial.Case{Case: r.Case, Steps: 200_000})
		}
	}
	for file := 0; cases != nil && !p.program.Forks() && file < len(p.program.Unit.Files()); file++ {
		tree := trial.Parse(p.program.Unit, file)
		reads := firstReads(tree, p.Sanitize)
		if len(reads) == 0 {
			continue
		}
		board, picks := trial.NewBoard(tree), []trial.Pick{{}}
		for _, e := range reads {
			number := board.Add([]syntax.Change{{Span: syntax.At(e.Variable.End), Text: "=grader_number"}}, 100)
			picks = append(picks, trial.Pick{Switch: number, Number: 1_000_003}, trial.Pick{Switch: number, Number: -1_000_003})
		}
		bench, err := board.Build(ctx, p.program, file)
		if bench == nil {
			return found, err
		}
		results, err := bench.Run(ctx, picks, cases)
		if err != nil {
			return found, err
		}
		for i, e := range reads {
			place := p.program.Unit.Place(file, e.Op.Line, fmt.Sprintf("'%s' is read uninitialised, before it has been given a value.", e.Op.Text))
			isKnown := slices.ContainsFunc(slices.Concat(p.found, found), func(f Finding) bool {
				return f.Kind == Undefined && f.File == place.File && (f.Line == place.Line || f.Message == string(place.Message))
			})
			if !isKnown && !p.isMisuse(place) && (differs(results[0], results[2*i+1]) || differs(results[0], results[2*i+2])) {
				found = append(found, findingAt(Undefined, place))
			}
		}
	}
	return found, nil
}

func differs(plain, changed []trial.Result) bool {
	for i := range min(len(plain), len(changed)) {
		if plain[i].Closeness == trial.Whole && changed[i].Closeness < trial.Whole {
			return true
		}
	}
	return false
}

// firstReads returns where each local number without a starting value is first read.
// Unless all are asked for, it leaves out those that are set further up the page.
func firstReads(tree *syntax.File, all bool) (reads []*syntax.Expr) {
	if tree.Stuck >= 0 {
		return nil
	}
	met := map[*syntax.Variable]bool{}
	var visit func(e *syntax.Expr)
	visit = func(e *syntax.Expr) {
		if v := e.Variable; v != nil && v.Automatic && v.Init == nil && v.IsNumber() && !met[v] {
			if met[v] = !e.IsSet() || !all; !e.IsSet() {
				reads = append(reads, e)
			}
		} else if e.Kind == syntax.Assign {
			visit(e.Kids[1])
			visit(e.Kids[0])
		} else if e.Kind != syntax.SizeOf {
			for _, kid := range e.Kids {
				visit(kid)
			}
		}
	}
	tree.Walk(func(s *syntax.Stmt) {
		for _, e := range s.Exprs() {
			// These come after the loop's body.
			if s.Kind != syntax.Do && e != s.Step {
				visit(e)
			}
		}
	})
	return reads[:min(len(reads), 40)]
}
