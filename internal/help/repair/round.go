package repair

import (
	"context"
	"slices"

	"grader/grader/cc"
	"grader/internal/program"
	"grader/internal/run/trial"
)

// A round tries the edits of one file of one candidate.
type round struct {
	search   *search
	from     candidate
	file     int
	editor   *editor
	baseline *baseline
	// better are the changed programs that are closer to right.
	better []candidate
}

// improveFile returns the programs, one edit of one file away, that are closer to right.
func (s *search) improveFile(ctx context.Context, from candidate, file int) ([]candidate, error) {
	r := &round{search: s, from: from, file: file, editor: s.newEditor(trial.Parse(from.unit, file))}
	first := r.fill(r.worthTrying(), likeliestCode)
	watched, results, err := r.watch(ctx, first.Board)
	if watched == nil {
		return nil, err
	}
	bench := watched.Bench
	if from.depth == 0 && hidesFault(s.tests, results) {
		// The edits have moved the variables, which can hide a write beyond one of them.
		watched, results, err = r.watch(ctx, trial.NewBoard(r.editor.File))
		if watched == nil {
			return nil, err
		}
	}
	if from.depth == 0 && !s.checksBounds {
		results = s.dropMisleadingTests(results)
	}
	r.baseline = newBaseline(s.tests, s.spare, results)
	r.editor.suspicion = r.baseline.suspicion(watched.Statements)
	r.editor.hasEnoughTests = len(s.tests) >= enoughTests

	if err := r.trySwitchable(ctx, first, bench); err != nil {
		return nil, err
	}
	if s.checksBounds {
		return r.better, nil
	}
	if err := r.tryDeclarations(ctx); err != nil {
		return nil, err
	}
	return r.better, nil
}

// watch builds a board, and runs the tests with no edit switched on. It returns nil
// if the program cannot be built so, or upsets the trial.
func (r *round) watch(ctx context.Context, board *trial.Board) (*trial.Watched, []trial.Result, error) {
	watched, err := board.Watch(ctx, r.search.forTrials(r.from.unit), r.file)
	if watched == nil {
		return nil, nil, err
	}
	results, err := watched.Count(ctx, withAmpleSteps(r.search.tests))
	if err != nil || len(results) < len(r.search.tests) {
		return nil, nil, err
	}
	return watched, results, nil
}

// keep makes a candidate of an edit, unless another edit has given the same program.
func (r *round) keep(e triedEdit) {
	unit := r.from.unit.With(r.file, r.editor.Changed(e.changes...))
	if !r.search.firstVisit(toKeep, unit) {
		return
	}
	before := fitnessOf(r.baseline.results)
	wayToGo := len(r.baseline.results)*trial.Whole - before.closeness
	r.better = append(r.better, candidate{
		unit:      unit,
		depth:     r.from.depth + 1,
		rarity:    r.from.rarity + e.rarity,
		needsTrim: r.from.depth > 0 || e.needsTrim,
		makesRoom: r.from.makesRoom || e.makesRoom,
		earlier:   append(slices.Clip(r.from.earlier), r.from.unit),
		fitness:   e.fitness,
		passed:    e.passed,
		gain:      float64(e.closeness-before.closeness) / float64(wayToGo+1),
	})
}

// try builds a board into a unit, and returns those of its edits that help, the best first.
func (r *round) try(ctx context.Context, unit cc.Unit, board *trial.Board, edits []edit) ([]triedEdit, error) {
	bench, err := board.Build(ctx, r.search.forTrials(unit), r.file)
	if bench == nil {
		return nil, err
	}
	return r.baseline.filter(ctx, bench, edits, r.search.budget.steps)
}

// isFarFetched reports whether an edit and those before it are too rare together. Such a chain
// may well give the right answers, but by a way round that teaches the student nothing.
func (r *round) isFarFetched(e edit) bool {
	const rarestChain = unusual + rare
	return r.from.depth > 0 && r.from.rarity+e.rarity > rarestChain
}

// wasStopped reports whether any of the student's runs crashed or met a limit.
func (s *search) wasStopped() bool {
	return slices.ContainsFunc(s.Runs, func(r program.Run) bool { return r.Verdict.Stopped() })
}

// tryDeclarations tries the few likeliest edits that need a compilation each.
func (r *round) tryDeclarations(ctx context.Context) error {
	limits := r.search.budget
	edits := r.editor.declarations(r.search.symptoms())
	for _, e := range edits[:min(len(edits), limits.declarations)] {
		if e.rarity > limits.rarestDeclaration || r.isFarFetched(e) || r.hasCureAsLikelyAs(e) {
			break
		}
		if err := r.tryAlone(ctx, e); err != nil {
			return err
		}
	}
	return nil
}

// hasCureAsLikelyAs reports whether an edit that is no rarer than e has passed every test.
func (r *round) hasCureAsLikelyAs(e edit) bool {
	return slices.ContainsFunc(r.better, func(c candidate) bool {
		return c.wrong == 0 && c.rarity-r.from.rarity <= e.rarity
	})
}

// tryAlone compiles one edit by itself, and keeps it if it helps.
func (r *round) tryAlone(ctx context.Context, e edit) error {
	if len(r.baseline.failing) == 0 {
		// Trials do not feel some faults of memory, so only marking can tell.
		r.keep(triedEdit{edit: e, fitness: fitnessOf(r.baseline.results)})
		return nil
	}
	unit := r.from.unit.With(r.file, r.editor.Changed(e.changes...))
	helpful, err := r.try(ctx, unit, trial.NewBoard(trial.Parse(unit, r.file)), []edit{e})
	if err != nil {
		return err
	}
	if len(helpful) > 0 {
		r.keep(helpful[0])
	}
	return nil
}
