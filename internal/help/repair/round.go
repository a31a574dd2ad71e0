package repair

import (
	"context"
	"slices"
	"strings"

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

// likeliestCode is the room for the edits that are built into the watched program. Most cures
// are among them, and they add a quarter to its compilation.
const likeliestCode = 4 << 10

// improveFile returns the programs, one edit of one file away, that are closer to right.
func (s *search) improveFile(ctx context.Context, from candidate, file int) ([]candidate, error) {
	r := &round{search: s, from: from, file: file, editor: s.newEditor(trial.Parse(from.unit, file))}
	first := r.fill(r.worthTrying(), likeliestCode)
	watched, err := first.Watch(ctx, s.forTrials(from.unit), file)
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
	r.baseline = newBaseline(s.tests, results)
	r.editor.suspicion = r.baseline.suspicion(watched.Statements)
	r.editor.hasEnoughTests = len(s.tests) >= enoughTests

	if err := r.trySwitchable(ctx, first, watched.Bench); err != nil {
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
	wasTriedOnAll := len(r.baseline.failing) > 0 && after.right == len(r.baseline.tests)
	if wasTriedOnAll && after.isExact() {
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

// trySwitchable keeps the edits that help. It tries those of the first board, which is built
// already, and builds a second only if none of them gives exactly what is expected.
func (r *round) trySwitchable(ctx context.Context, first filledBoard, bench *trial.Bench) error {
	if len(r.baseline.failing) == 0 {
		return nil
	}
	built, left := r.sortOut(first)
	helpful, err := r.baseline.filter(ctx, bench, built, r.search.budget.steps)
	if err != nil {
		return err
	}
	if !hasCure(helpful) && slices.ContainsFunc(left, func(e edit) bool { return !e.deletes }) {
		second := r.fill(left, r.search.budget.code-first.Size)
		more, err := r.try(ctx, r.from.unit, second.Board, second.edits)
		if err != nil {
			return err
		}
		// A deletion is on both boards, and the second may have found it likelier.
		helpful = append(more, helpful...)
	}
	for _, h := range helpful {
		r.keep(h.edit, h.fitness)
	}
	return nil
}

// sortOut parts the edits, now that their places are weighed, into those that a board was
// filled with and the rest. Deletions are among both.
func (r *round) sortOut(board filledBoard) (built, left []edit) {
	for _, e := range r.worthTrying() {
		wasLikely := e.rarity-r.editor.rarityOfPlace(e.stmt) <= board.rarest
		if wasLikely || e.deletes {
			e.pick.Switch = board.Add(e.switched, 0)
		}
		if e.pick.Switch > 0 {
			built = append(built, e)
		}
		if e.pick.Switch == 0 || e.deletes {
			left = append(left, e)
		}
	}
	return built, left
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

// A filledBoard is a board and the edits that were put on it, with their switches.
type filledBoard struct {
	*trial.Board
	edits []edit
	// rarest is the greatest rarity among them, deletions apart.
	rarest int
}

// fill puts edits on a new board until they have added so many bytes of code. Every deletion
// goes in besides, since the best of those is chosen over the others.
func (r *round) fill(edits []edit, code int) filledBoard {
	// No edit may take so much of the budget that fewer than this many would fit.
	const fewestEdits = 16
	board := filledBoard{Board: trial.NewBoard(r.editor.File)}
	for _, e := range edits {
		room := r.search.budget.code / fewestEdits
		if board.Size < code {
			board.rarest = e.rarity
		} else if !e.deletes {
			// The rest of its rarity go in if their code is there already.
			room = 0
		}
		if e.rarity > board.rarest && !e.deletes {
			continue
		}
		e.pick.Switch = board.Add(e.switched, room)
		if e.pick.Switch > 0 {
			board.edits = append(board.edits, e)
		}
	}
	return board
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
