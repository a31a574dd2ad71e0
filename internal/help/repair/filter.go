package repair

import (
	"cmp"
	"context"
	"slices"

	"grader/internal/run/trial"
)

// stepsPerByte is what it costs to read or compare a byte of a case, counted in steps.
const stepsPerByte = 4

// A triedEdit is an edit and how it did in its last stage.
type triedEdit struct {
	edit
	fitness
	// passed are the tests that it need not be run on again, once it is built in the ordinary way.
	passed []test
}

// A stage is one run of some edits on some tests.
type stage struct {
	// tests are indexes into the baseline's.
	tests []int
	// It tries no more than mostEdits, and no more than can be paid for with steps.
	mostEdits, steps int
	// floor returns the closeness on a test below which an edit is dropped.
	floor func(test int) int
}

// filter returns the edits that bring the program closer to right, the best first. Each
// stage has more tests and fewer edits than the last. Some test must be failing.
func (b *baseline) filter(ctx context.Context, bench *trial.Bench, edits []edit, steps int) ([]triedEdit, error) {
	var kept []triedEdit
	for _, e := range edits {
		kept = append(kept, triedEdit{edit: e})
	}
	kept, err := b.runStage(ctx, bench, b.firstStage(len(edits), steps), kept)
	if err != nil {
		return nil, err
	}
	kept, err = b.runStage(ctx, bench, b.sampleStage(steps), kept)
	if err != nil {
		return nil, err
	}
	// If the best passes every test, no other can come ahead of it. The next few go on
	// as they are, in case marking finds fault with it.
	if hasCure(kept) {
		best, err := b.runStage(ctx, bench, b.lastStage(steps), kept[:1])
		if err != nil {
			return nil, err
		}
		if hasCure(best) {
			best[0].passed, err = b.settledBy(ctx, bench, best[0].edit)
			return append(best, kept[1:min(len(kept), mostConfirmed)]...), err
		}
	}
	return b.runStage(ctx, bench, b.lastStage(steps), kept)
}

// settledBy returns the tests if the trial in which an edit passed them all can be believed. It cannot
// if it passes without the edit too, or if the edit may change a size, which a switch cannot.
func (b *baseline) settledBy(ctx context.Context, bench *trial.Bench, cure edit) ([]test, error) {
	if cure.stmt == nil {
		return nil, nil
	}
	unedited, err := bench.Run(ctx, []trial.Pick{{}}, []trial.Case{b.trialOf(b.failing[0], 0)})
	if err != nil || fitnessOf(unedited[0]).isExact() {
		return nil, err
	}
	if len(b.spare) == 0 {
		return b.tests, nil
	}
	further, err := bench.Run(ctx, []trial.Pick{cure.pick}, withAmpleSteps(b.spare))
	if err != nil || len(further[0]) < len(b.spare) || !fitnessOf(further[0]).isExact() {
		return b.tests, err
	}
	return slices.Concat(b.tests, b.spare), nil
}

// hasCure reports whether the first of some sorted edits gave exactly what is expected.
func hasCure(edits []triedEdit) bool { return len(edits) > 0 && edits[0].isExact() }

// firstStage tries every edit on the first failing test. A second test lets through an
// edit for another fault, where that is cheap.
func (b *baseline) firstStage(edits, steps int) stage {
	// The second test may take one part in this many of the steps.
	const shares = 8
	tests := b.failing
	if len(tests) > 2 {
		shorterHalf := tests[:(len(tests)+1)/2]
		tests = spread(shorterHalf, 2)
	}
	last := tests[len(tests)-1]
	cost := b.results[last].Steps + stepsPerByte*sizeOf(b.tests[last].Case)
	if edits*cost > steps/shares {
		tests = tests[:1]
	}
	return stage{tests: tests, mostEdits: edits, steps: steps, floor: b.floorIfPassing}
}

// sampleStage tries the better edits on a few tests that pass and a few that fail.
func (b *baseline) sampleStage(steps int) stage {
	const (
		testsOfEachKind = 8
		// stepsPerEdit lets 160 edits through in a quick search.
		stepsPerEdit = 100_000
	)
	tests := slices.Concat(spread(b.passing, testsOfEachKind), spread(b.failing, testsOfEachKind))
	return stage{tests: tests, mostEdits: steps / stepsPerEdit, steps: steps, floor: b.floorIfPassing}
}

// lastStage tries the best few edits on every test, with twice the steps. The passing
// tests come first, so that an edit which breaks one is dropped early.
func (b *baseline) lastStage(steps int) stage {
	const (
		// stepsPerEdit lets 10 edits through in a quick search, and mostEdits bounds a deep one.
		stepsPerEdit = 1_500_000
		mostEdits    = 30
	)
	tests := slices.Clone(b.passing)
	for i := range b.tests {
		if !slices.Contains(b.passing, i) {
			tests = append(tests, i)
		}
	}
	return stage{tests: tests, mostEdits: min(steps/stepsPerEdit, mostEdits), steps: 2 * steps, floor: b.floorIfAlike}
}

// floorIfPassing lets no edit make a passing test worse, except in its blanks.
func (b *baseline) floorIfPassing(test int) int {
	if !slices.Contains(b.passing, test) {
		return 0
	}
	return min(b.results[test].Closeness, trial.Alike)
}

// floorIfAlike is floorIfPassing, but sets none for a test that passes in other words.
func (b *baseline) floorIfAlike(test int) int {
	if b.results[test].Closeness < trial.Alike {
		return 0
	}
	return b.floorIfPassing(test)
}

// capacity is how many edits a stage tries.
func (b *baseline) capacity(st stage) int {
	const (
		// stepsPerRun is what it costs to start a program afresh.
		stepsPerRun = 200
		// fewestEdits are tried however slow the program is.
		fewestEdits = 4
	)
	costPerEdit := 1 // It is a divisor.
	for _, i := range st.tests {
		c := b.trialOf(i, st.floor(i))
		costPerEdit += min(b.results[i].Steps, c.Steps) + stepsPerByte*sizeOf(c.Case) + stepsPerRun
	}
	return min(st.mostEdits, max(st.steps/costPerEdit, fewestEdits))
}

// runStage returns those of the first edits that do better than the baseline, the best first.
func (b *baseline) runStage(ctx context.Context, bench *trial.Bench, st stage, edits []triedEdit) ([]triedEdit, error) {
	var cases []trial.Case
	var unedited []trial.Result
	for _, i := range st.tests {
		cases = append(cases, b.trialOf(i, st.floor(i)))
		unedited = append(unedited, b.results[i])
	}
	picks := make([]trial.Pick, min(len(edits), b.capacity(st)))
	for i := range picks {
		picks[i] = edits[i].pick
	}
	results, err := bench.Run(ctx, picks, cases)
	if err != nil {
		return nil, err
	}

	before := fitnessOf(unedited)
	var kept []triedEdit
	for i, r := range results {
		after := fitnessOf(r)
		helps := after.closeness > before.closeness || after.right > before.right
		if helps && reachedFloors(r, cases) {
			kept = append(kept, triedEdit{edit: edits[i].edit, fitness: after})
		}
	}
	kept = deletionsFirst(kept)
	slices.SortStableFunc(kept, bestEditFirst)
	return kept, nil
}

func bestEditFirst(a, b triedEdit) int {
	return cmp.Or(fitterFirst(a.fitness, b.fitness), a.rarity-b.rarity)
}

// deletionsFirst puts the deletion of a statement ahead of its other edits that do no better.
// Those only keep it from doing harm, as by having it clear some other element.
func deletionsFirst(edits []triedEdit) []triedEdit {
	for i, deletion := range edits {
		if !deletion.deletes {
			continue
		}
		for _, other := range edits {
			if other.stmt == deletion.stmt && !other.deletes && other.fitness == deletion.fitness && other.rarity >= common {
				edits[i].rarity = min(edits[i].rarity, other.rarity-1)
			}
		}
	}
	return edits
}

// trialOf returns a test with the steps that an edit may take on it. They are few,
// because many edits make a loop endless.
func (b *baseline) trialOf(test, floor int) trial.Case {
	const (
		// An edit may make the program this many times slower, and add some work besides.
		slowdown, extraPerByte, extra = 3, 10, 600
		// Where the program never ends or crashes, only the size of the case says what it needs.
		guessPerByte, leastGuess = 20, 3_000
	)
	c, unedited := b.tests[test].Case, b.results[test]
	steps := slowdown*unedited.Steps + extraPerByte*sizeOf(c) + extra
	if unedited.Endless {
		steps = guessPerByte*sizeOf(c) + leastGuess
	} else if unedited.Crashed {
		steps += guessPerByte*sizeOf(c) + leastGuess
	}
	return trial.Case{Case: c, Steps: steps, Floor: floor}
}

// spread returns up to n of the indexes, evenly from the first.
func spread(indexes []int, n int) (some []int) {
	n = min(n, len(indexes))
	for i := range n {
		some = append(some, indexes[i*len(indexes)/n])
	}
	return some
}

// reachedFloors reports whether no result is below its case's floor. A trial ends at
// the first that is, so only the last needs a look.
func reachedFloors(results []trial.Result, cases []trial.Case) bool {
	if len(results) != len(cases) {
		return false
	}
	last := len(cases) - 1
	return last < 0 || results[last].Closeness >= cases[last].Floor
}
