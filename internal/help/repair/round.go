package repair

import (
	"context"
	"slices"
	"strings"

	"grader/grader/cc"
	"grader/internal/program"
	"grader/internal/run/trial"
)

// enoughTests is how many make it unlikely that an edit passes them all by luck.
const enoughTests = 12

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
	tree := trial.Parse(from.unit, file)
	watched, err := trial.Watch(ctx, s.forTrials(from.unit), file, tree)
	if watched == nil {
		return nil, err
	}
	results, err := s.runTests(ctx, watched)
	if err != nil || len(results) < len(s.tests) {
		return nil, err
	}
	if from.depth == 0 && !s.checksBounds {
		results = s.dropMisleadingTests(results)
	}
	base := newBaseline(s.tests, results)
	ed := s.newEditor(tree, base.suspicion(watched.Statements))
	ed.hasEnoughTests = len(s.tests) >= enoughTests

	r := &round{search: s, from: from, file: file, editor: ed, baseline: base}
	if err := r.trySwitchable(ctx); err != nil {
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

// keep makes a candidate of an edit, unless another edit has given the same program.
func (r *round) keep(e edit, after fitness) {
	unit := r.from.unit.With(r.file, r.editor.Changed(e.changes...))
	if !r.search.firstVisit(toKeep, unit) {
		return
	}
	before := fitnessOf(r.baseline.results)
	wayToGo := len(r.baseline.results)*trial.Whole - before.closeness
	var passed []test
	wasTried := len(r.baseline.failing) > 0
	if wasTried && after.isExact() {
		passed = r.baseline.tests
	}
	r.better = append(r.better, candidate{
		unit:      unit,
		depth:     r.from.depth + 1,
		rarity:    r.from.rarity + e.rarity,
		needsTrim: r.from.depth > 0 || e.needsTrim,
		makesRoom: r.from.makesRoom || e.makesRoom,
		earlier:   append(slices.Clip(r.from.earlier), r.from.unit),
		fitness:   after,
		passed:    passed,
		gain:      float64(after.closeness-before.closeness) / float64(wayToGo+1),
	})
}

// likeliestCode is the room for the edits that are tried first. About half of all cures are among
// them, and they compile in a quarter of the time that a quick search's whole budget takes.
const likeliestCode = 4 << 10

// trySwitchable builds many edits into one program, and keeps those that help. It goes on to the
// less likely ones only if none of the likeliest gives exactly what is expected.
func (r *round) trySwitchable(ctx context.Context) error {
	if len(r.baseline.failing) == 0 {
		return nil
	}
	var helpful []triedEdit
	edits, room := r.worthTrying(), r.search.budget.code
	for _, code := range []int{likeliestCode, room} {
		board, added, left := r.fill(edits, min(code, room), room)
		if len(added) == 0 {
			break
		}
		more, err := r.try(ctx, r.from.unit, board, added)
		if err != nil {
			return err
		}
		// A deletion is on both boards, and the later may have found it likelier.
		helpful = append(more, helpful...)
		if hasCure(more) {
			break
		}
		edits, room = left, room-board.Size
	}
	for _, h := range helpful {
		r.keep(h.edit, h.fitness)
	}
	return nil
}

// try builds a board into a unit, and returns those of its edits that help, the best first.
func (r *round) try(ctx context.Context, unit cc.Unit, board *trial.Board, edits []edit) ([]triedEdit, error) {
	bench, err := board.Build(ctx, r.search.forTrials(unit), r.file)
	if bench == nil {
		return nil, err
	}
	return r.baseline.filter(ctx, bench, edits, r.search.budget.steps)
}

// worthTrying returns the edits that can be switched, the likeliest first.
func (r *round) worthTrying() []edit {
	isPlain := r.search.hasPlainFault()
	return slices.DeleteFunc(r.editor.switchable(), func(e edit) bool {
		text := e.changes[0].Text
		writesLiteral := strings.HasPrefix(text, `"`) || strings.HasPrefix(text, "'")
		return isPlain && e.rarity > r.search.budget.rarestIfPlain && !writesLiteral || r.isFarFetched(e)
	})
}

// isFarFetched reports whether an edit and those before it are too rare together. Such a chain
// may well give the right answers, but by a way round that teaches the student nothing.
func (r *round) isFarFetched(e edit) bool {
	const rarestChain = unusual + rare
	return r.from.depth > 0 && r.from.rarity+e.rarity > rarestChain
}

// fill puts edits on a new board until they have added so many bytes of code, and returns them
// with their switches. Edits of one rarity go in together, and so does every deletion, since
// the best of those is chosen over the others, but only as far as there is room.
// The rarer edits are left for another board, deletions too.
func (r *round) fill(edits []edit, code, room int) (board *trial.Board, added, left []edit) {
	// No edit may take so much of the budget that fewer than this many would fit.
	const fewestEdits = 16
	board = trial.NewBoard(r.editor.File)
	rarest := 0
	for _, e := range edits {
		if board.Size < code {
			rarest = e.rarity
		}
		if e.rarity > rarest {
			left = append(left, e)
		}
		if e.rarity > rarest && !e.deletes {
			continue
		}
		e.pick.Switch = board.Add(e.switched, min(room-board.Size, r.search.budget.code/fewestEdits))
		if e.pick.Switch > 0 {
			added = append(added, e)
		}
	}
	return board, added, left
}

// hasPlainFault is true of a program that has the right data, or never gets at its
// input. It has made one of a few mistakes, so rare edits can be left out.
func (s *search) hasPlainFault() bool {
	return allRight(s.Runs) || program.IgnoresInput(s.Runs) && !s.wasStopped()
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
		r.keep(e, fitnessOf(r.baseline.results))
		return nil
	}
	unit := r.from.unit.With(r.file, r.editor.Changed(e.changes...))
	helpful, err := r.try(ctx, unit, trial.NewBoard(trial.Parse(unit, r.file)), []edit{e})
	if err != nil {
		return err
	}
	if len(helpful) > 0 {
		r.keep(e, helpful[0].fitness)
	}
	return nil
}
