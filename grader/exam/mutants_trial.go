package exam

import (
	"context"
	"math"
	"slices"

	"grader/grader/config"
	"grader/grader/suite"
	"grader/internal/c/syntax"
	"grader/internal/run/trial"
)

// Almost any case exposes most mutants. One trial shows which, and spares each a compilation.

// withoutExposed returns the mutants that a trial does not see fail on any of the cases.
func (e *Exam) withoutExposed(ctx context.Context, mutants []Mutant, cases []suite.Case) ([]Mutant, error) {
	if len(mutants) == 0 || len(cases) == 0 || e.model.Forks() || !e.passesOnlyWhatIsExpected() {
		return mutants, nil
	}
	for file := range e.model.Unit.Files() {
		exposed, err := e.tryMutants(ctx, file, mutants, cases)
		if err != nil {
			return nil, err
		}
		mutants = slices.DeleteFunc(mutants, func(m Mutant) bool { return exposed[m] })
	}
	return mutants, nil
}

// passesOnlyWhatIsExpected is false of an exam whose judge may pass another output than the
// model's. A trial only compares bytes.
func (e *Exam) passesOnlyWhatIsExpected() bool {
	comparesAll := slices.Contains([]config.Comparison{config.Exact, config.Tiers, config.Partial}, e.Exam.Compare)
	return comparesAll && !e.AnyOrder && e.Tolerance.Size == 0
}

// tryMutants returns those of one file's mutants that fail in a trial.
func (e *Exam) tryMutants(ctx context.Context, file int, mutants []Mutant, cases []suite.Case) (map[Mutant]bool, error) {
	tree := trial.Parse(e.model.Unit, file)
	if tree.Stuck >= 0 {
		return nil, nil
	}
	board := trial.NewBoard(tree)
	var tried []Mutant
	var picks []trial.Pick
	for _, m := range mutants {
		if m.file != file {
			continue
		}
		number := board.Add([]syntax.Change{changeBetween(tree.Source, m.Source)}, math.MaxInt)
		if number > 0 {
			tried, picks = append(tried, m), append(picks, trial.Pick{Switch: number})
		}
	}
	if picks == nil {
		return nil, nil
	}
	bench, err := board.Build(ctx, e.model.Program, file)
	if bench == nil {
		return nil, err
	}
	trials, err := passedByModel(ctx, bench, cases)
	if trials == nil {
		return nil, err
	}
	results, err := bench.Run(ctx, picks, trials)
	exposed := map[Mutant]bool{}
	for i, ofMutant := range results {
		exposed[tried[i]] = slices.ContainsFunc(ofMutant, func(r trial.Result) bool { return r.Closeness < trial.Whole })
	}
	return exposed, err
}

// passedByModel returns the cases that the model is seen to pass in a trial, the shortest first.
func passedByModel(ctx context.Context, bench *trial.Bench, cases []suite.Case) (passed []trial.Case, err error) {
	const (
		largestCase, modelSteps = 64 << 10, 100_000
		// A mutant that takes so much longer than the model is taken to be endless.
		slowdown, extraSteps = 10, 20_000
	)
	var trials []trial.Case
	for _, i := range suite.ShortestFirst(cases) {
		if len(cases[i].Input)+len(cases[i].Expected) < largestCase {
			trials = append(trials, trial.Case{Case: cases[i], Steps: modelSteps})
		}
	}
	results, err := bench.Run(ctx, []trial.Pick{{}}, trials)
	if err != nil {
		return nil, err
	}
	for i, r := range results[0][:min(len(results[0]), len(trials))] {
		if r.Closeness == trial.Whole {
			passed = append(passed, trial.Case{Case: trials[i].Case, Steps: slowdown*r.Steps + extraSteps, Floor: trial.Whole})
		}
	}
	return passed, nil
}

// changeBetween returns the one change that makes was into now. Its text is never empty,
// so that a dropped statement is replaced as a whole, by its semicolon.
func changeBetween(was, now string) syntax.Change {
	start, kept := 0, 0
	for start < min(len(was), len(now)-1) && was[start] == now[start] {
		start++
	}
	for kept < min(len(was), len(now)-1)-start && was[len(was)-1-kept] == now[len(now)-1-kept] {
		kept++
	}
	return syntax.Change{Span: syntax.Span{Start: start, End: len(was) - kept}, Text: now[start : len(now)-kept]}
}
