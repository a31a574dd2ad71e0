package repair

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"grader/grader/text"
	"grader/internal/program"
	"grader/internal/run/trial"
)

// round returns the programs, one edit of one file away, that are closer to right.
// It drops the tests on which a trial does not fail or pass as the real run did.
func (s *search) round(ctx context.Context, from candidate, file int, tests *[]test) (better []candidate, err error) {
	p, tree := s.changed(from.unit), trial.Parse(from.unit, file)
	watched, err := trial.Watch(ctx, p, file, tree)
	if watched == nil {
		return nil, err
	}
	v, err := s.watch(ctx, watched, tests, from.depth == 0)
	if v == nil {
		return nil, err
	}
	was := weigh(v.base)
	keep := func(e edit, f fitness) {
		gain := float64(f.closeness-was.closeness) / float64(len(v.base)*trial.Whole-was.closeness+1)
		if unit := from.unit.With(file, tree.Changed(e.changes...)); s.isNew("sieve", unit) {
			better = append(better, candidate{unit, from.depth + 1, from.depth > 0 || e.sweeping, f, from.oddness + e.oddness, gain})
		}
	}
	d := s.newEditor(tree, v.suspicion(watched.Statements))
	if d.hasEvidence = len(*tests) >= 12; v.failing != nil {
		kept, err := s.trySwitched(ctx, p, file, d, v)
		if err != nil {
			return nil, err
		}
		for _, k := range kept {
			keep(k.edit, k.fitness)
		}
	}
	alone := d.declarations(s.symptoms())
	for _, e := range alone[:min(len(alone), s.left.alone)] {
		if e.oddness > s.left.oddest || slices.ContainsFunc(better, func(c candidate) bool { return c.wrong == 0 && c.oddness-from.oddness <= e.oddness }) {
			break
		}
		if v.failing == nil {
			// A fault of memory that trials do not feel can only be tried in earnest.
			keep(e, was)
			continue
		}
		unit := from.unit.With(file, tree.Changed(e.changes...))
		bench, err := trial.NewBoard(trial.Parse(unit, file)).Build(ctx, s.changed(unit), file)
		var kept []sifted
		if bench != nil {
			kept, err = v.sift(ctx, bench, []edit{e}, s.left.work)
		}
		if err != nil {
			return nil, err
		} else if len(kept) > 0 {
			keep(e, kept[0].fitness)
		}
	}
	return better, nil
}

func (s *search) watch(ctx context.Context, watched *trial.Watched, tests *[]test, isOwn bool) (*sieve, error) {
	cases := make([]trial.Case, len(*tests))
	for i, t := range *tests {
		cases[i] = trial.Case{Case: t.Case, Steps: ampleSteps(t.Case)}
	}
	results, err := watched.Run(ctx, []trial.Pick{{}}, cases)
	if err != nil || len(results[0]) < len(cases) {
		return nil, err
	}
	var faithful []test
	var base []trial.Result
	for i, t := range *tests {
		r := results[0][i]
		isOnlySlow := r.Endless && (t.right || t.verdict == "" && !s.isStopped())
		if failsOnlyHere := t.verdict.Passed() && r.Closeness < trial.Alike; !isOwn || !failsOnlyHere && !isOnlySlow {
			faithful, base = append(faithful, t), append(base, r)
		}
	}
	*tests = faithful
	return newSieve(faithful, base), nil
}

func (s *search) isStopped() bool {
	return slices.ContainsFunc(s.Runs, func(r program.Run) bool { return r.Verdict.Stopped() })
}

// trySwitched builds as many of the likeliest edits as fit into one program.
func (s *search) trySwitched(ctx context.Context, p *program.Program, file int, d *editor, v *sieve) ([]sifted, error) {
	board := trial.NewBoard(d.File)
	var edits []edit
	// A program that has the right data, or never gets at its input, has made one of a few mistakes.
	isPlain := !slices.ContainsFunc(s.Runs, func(r program.Run) bool { return !r.IsRight() }) || program.IgnoresInput(s.Runs) && !s.isStopped()
	for _, e := range d.switchable() {
		if first := e.changes[0]; isPlain && e.oddness > s.left.oddest-5 && !strings.HasPrefix(first.Text, `"`) && !strings.HasPrefix(first.Text, "'") {
			continue
		}
		if e.pick.Switch = board.Add(e.switched, min(s.left.code-board.Size, s.left.code/16)); e.pick.Switch > 0 {
			edits = append(edits, e)
		}
	}
	bench, err := board.Build(ctx, p, file)
	if bench == nil {
		return nil, err
	}
	return v.sift(ctx, bench, edits, s.left.work)
}

// symptoms say which kinds of declaration are worth their compilations.
type symptoms struct {
	crashes, decimals, largeNumbers bool
	// onlyLong is true if the shortest inputs all pass.
	onlyLong bool
}

var (
	decimal     = regexp.MustCompile(`\d\.\d`)
	largeNumber = regexp.MustCompile(`\d{10}`)
)

func (s *search) symptoms() (seen symptoms) {
	byInput := slices.SortedStableFunc(slices.Values(s.Runs), func(a, b program.Run) int { return len(a.Input) - len(b.Input) })
	seen.onlyLong = !slices.ContainsFunc(byInput[:(len(byInput)+2)/3], func(r program.Run) bool { return !r.IsRight() }) && program.AnyWrong(s.Runs) &&
		(s.Example == nil || len(s.Example.Input) > len(byInput[len(byInput)/4].Input))
	for _, r := range s.Runs {
		if both := text.Clip(r.Input, 40, 500) + " " + text.Clip(r.Expected, 80, 1000); !r.IsRight() {
			seen.crashes = seen.crashes || r.Verdict.Stopped()
			seen.decimals = seen.decimals || decimal.MatchString(both)
			seen.largeNumbers = seen.largeNumbers || largeNumber.MatchString(both)
		}
	}
	return seen
}
