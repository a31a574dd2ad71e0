package repair

import (
	"context"
	"slices"
	"strings"

	"grader/grader/cc"
	"grader/grader/csource"
	"grader/grader/diff"
	"grader/internal/run/trial"
)

// trim takes back the changes that the best repair does as well without.
func (s *search) trim(ctx context.Context) error {
	if !s.bestCandidate.needsTrim {
		return nil
	}
	for file := range s.Unit.Files() {
		if err := s.trimFile(ctx, file); err != nil {
			return err
		}
	}
	return nil
}

// trimFile tries the repair without each of its edits of a file, and then without each
// change that is left, from the last to the first.
func (s *search) trimFile(ctx context.Context, file int) error {
	// Each try may cost a compilation, though it spends none of the budget.
	const mostTries = 24
	original := tokenTexts(s.Unit.Files()[file].Content)
	changesIn := func(unit cc.Unit) []diff.Change {
		return diff.Changes(original, tokenTexts(unit.Files()[file].Content))
	}
	changes := changesIn(s.best.Unit)

	// The changes of one edit may be of no use apart, as for an array and the parameter that takes it.
	var groups [][]diff.Change
	stages := append(slices.Clip(s.bestCandidate.earlier), s.bestCandidate.unit)
	for i, unit := range stages[1:] {
		group := without(changesIn(unit), changesIn(stages[i]))
		if len(group) > 1 {
			groups = append(groups, group)
		}
	}
	for _, c := range slices.Backward(changes) {
		groups = append(groups, []diff.Change{c})
	}
	for _, group := range groups[:min(len(groups), mostTries)] {
		fewer := without(changes, group)
		tokens := slices.Clone(original)
		for _, c := range slices.Backward(fewer) {
			tokens = slices.Replace(tokens, c.Start, c.Start+c.Removed, c.Added...)
		}
		unit := s.best.Unit.With(file, strings.Join(tokens, ""))
		if unit.Text() == s.Unit.Text() {
			continue
		}
		promising, err := s.mayDoAsWell(ctx, unit, file)
		if err != nil {
			return err
		}
		if !promising {
			continue
		}
		found, err := s.evaluate(ctx, unit, nil)
		if err != nil {
			return err
		}
		if found.isRight() && found.Score() >= s.best.Score() {
			s.best, changes = found, fewer
		}
	}
	return nil
}

// trimBuild takes back each line that a program which did not compile does as well without.
// A first edit may only have got past an error that a later one mends at its cause.
func (s *search) trimBuild(ctx context.Context) error {
	// Each line costs a compilation, and a longer repair is the mending of one habit.
	const mostLines = 6
	if s.best == nil {
		return nil
	}
	edits := Between(s.Unit, s.best.Unit)
	if len(edits) > mostLines {
		return nil
	}
	for i := len(edits) - 1; i >= 0 && len(edits) > 1; i-- {
		fewer := slices.Delete(slices.Clone(edits), i, i+1)
		unit, err := Apply(s.Unit, fewer)
		if err != nil {
			return err
		}
		build, err := s.Runners.Compiler.Attempt(ctx, unit)
		if err != nil {
			return err
		}
		if build.Failure != "" {
			continue
		}
		found, err := s.evaluate(ctx, unit, nil)
		if err != nil {
			return err
		}
		if found.Failure == "" && !s.best.beats(found) {
			s.best, edits = found, fewer
		}
	}
	return nil
}

func without(changes, others []diff.Change) []diff.Change {
	return slices.DeleteFunc(slices.Clone(changes), func(c diff.Change) bool {
		return slices.ContainsFunc(others, func(other diff.Change) bool {
			return other.Start == c.Start && other.Removed == c.Removed && slices.Equal(other.Added, c.Added)
		})
	})
}

func tokenTexts(source string) (texts []string) {
	for _, t := range csource.Tokens(source) {
		texts = append(texts, t.Text)
	}
	return texts
}

// mayDoAsWell is a cheap sign that a program is as good as the best, and will not
// use up its time on every case.
func (s *search) mayDoAsWell(ctx context.Context, unit cc.Unit, file int) (bool, error) {
	tree := trial.Parse(unit, file)
	onlyBlanksDiffer := slices.Equal(strings.Fields(unit.Text()), strings.Fields(s.best.Unit.Text()))
	if tree.Stuck >= 0 || onlyBlanksDiffer {
		return false, nil
	}
	bench, err := trial.NewBoard(tree).Build(ctx, s.forTrials(unit), file)
	if bench == nil {
		return false, err
	}
	var cases []trial.Case
	for _, r := range s.best.Runs {
		c := trial.Case{Case: r.Case, Steps: ampleSteps(r.Case)}
		if r.Verdict.Passed() {
			c.Floor = trial.Alike
		}
		cases = append(cases, c)
	}
	results, err := bench.Run(ctx, []trial.Pick{{}}, cases)
	if err != nil {
		return false, err
	}
	return reachedFloors(results[0], cases) && !fitnessOf(results[0]).endless, nil
}

// changesTooMuch is true of a repair too large to point at a mistake. The fewer inputs
// that it has been tried on, the likelier that a large one fits them by luck.
func (f *Found) changesTooMuch(original cc.Unit) bool {
	const (
		linesAlwaysAllowed = 4
		inputsPerExtraLine = 20
		mostLines          = 8
	)
	// A line that only loses words does not count.
	written := 0
	for _, e := range Between(original, f.Unit) {
		_, added := diff.Words(string(e.Was), string(e.Now))
		if slices.ContainsFunc(added, func(s diff.Span) bool { return s.Differs }) {
			written++
		}
	}
	inputs := len(f.Runs) + f.Fresh
	return written > min(linesAlwaysAllowed+inputs/inputsPerExtraLine, mostLines)
}
