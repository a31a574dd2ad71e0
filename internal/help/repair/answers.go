package repair

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"grader/grader/cc"
	"grader/grader/csource"
	"grader/grader/diff"
	"grader/grader/result"
	"grader/internal/cases/cover"
	"grader/internal/program"
	"grader/internal/run/trial"
)

// A candidate is a changed program that the sieve has seen.
type candidate struct {
	unit  cc.Unit
	depth int
	// loose is true if it may do as well with fewer of its changes.
	loose bool
	fitness
	oddness int
	// gain is the share of the way to right that its last edit has gone.
	gain float64
}

func likelierFirst(a, b candidate) int {
	return cmp.Or(b.right-a.right, b.closeness-a.closeness, a.oddness-b.oddness)
}

// mendAnswers tries every edit, and then every edit of the programs that came closest.
func (s *search) mendAnswers(ctx context.Context) error {
	s.wording = s.readWording()
	tests, err := s.tests()
	open := []candidate{{unit: s.Unit}}
	for ; err == nil && len(open) > 0 && s.left.rounds > 0 && !s.done(); s.left.rounds-- {
		from := open[0]
		var better []candidate
		for i, file := range from.unit.Files() {
			if err == nil && (i == 0 || strings.HasSuffix(file.Name, ".c")) {
				var more []candidate
				more, err = s.round(ctx, from, i, &tests)
				better = append(better, more...)
			}
		}
		slices.SortStableFunc(better, likelierFirst)
		if err == nil {
			err = s.confirm(ctx, better)
		}
		if open = open[1:]; from.depth+1 < s.left.depth {
			// Programs that behave alike would lead to the same places.
			better = slices.CompactFunc(better, func(a, b candidate) bool { return a.fitness == b.fitness })
			for _, c := range better[:min(len(better), 3)] {
				// A short search goes on only from a clear gain.
				if s.left.depth > 2 || c.gain > 0.25 {
					open = append(open, c)
				}
			}
		}
		slices.SortStableFunc(open, likelierFirst)
	}
	if err != nil || s.best == nil {
		return err
	}
	err = s.trim(ctx)
	if s.best.isRewrite(s.Unit) {
		s.best = nil
	}
	return err
}

// isRewrite is true of a repair too large to point at a mistake. The fewer inputs that
// it has been tried on, the likelier that a large one fits them by luck.
func (f *Found) isRewrite(of cc.Unit) bool {
	written := 0
	for _, e := range Between(of, f.Unit) {
		_, added := diff.Words(string(e.Was), string(e.Now))
		written += cover.Bit(slices.ContainsFunc(added, func(s diff.Span) bool { return s.Differs }))
	}
	return written > min(4+(len(f.Runs)+f.Fresh)/20, 8)
}

// confirm marks the candidates that the sieve found no fault with, and the best of
// the rest, which the judge may find right where the sieve sees other wording.
func (s *search) confirm(ctx context.Context, candidates []candidate) error {
	for i, c := range candidates {
		if s.done() || i >= 3 || c.wrong > 0 && (i > 0 || !s.hasOwnWording()) {
			break
		} else if c.endless || !s.isNew("mark", c.unit) {
			continue
		}
		f, err := s.try(ctx, c.unit)
		if err != nil {
			return err
		}
		if f.isRight() && f.Score() > s.toBeat && (s.best == nil || f.Score() > s.best.Score()) {
			s.best, s.bestIsLoose = f, c.loose
		}
	}
	return nil
}

// hasOwnWording is false of a program that has shown it can print what is expected.
func (s *search) hasOwnWording() bool {
	has := func(holds func(result.Verdict) bool) bool {
		return slices.ContainsFunc(s.Runs, func(r program.Run) bool { return holds(r.Verdict) })
	}
	return !has(result.Verdict.Passed) || has(func(v result.Verdict) bool { return v == result.Misformat })
}

// trim takes back the changes that the repair does as well without.
func (s *search) trim(ctx context.Context) error {
	tokens := func(source string) (all []string) {
		for _, t := range csource.Tokens(source) {
			all = append(all, t.Text)
		}
		return all
	}
	for file, own := range s.Unit.Files() {
		was := tokens(own.Content)
		changes := diff.Changes(was, tokens(s.best.Unit.Files()[file].Content))
		for i := len(changes) - 1; s.bestIsLoose && i >= 0 && 1 < len(changes) && len(changes) <= s.left.markings+6; i-- {
			fewer, now := slices.Delete(slices.Clone(changes), i, i+1), slices.Clone(was)
			for _, c := range slices.Backward(fewer) {
				now = slices.Replace(now, c.Start, c.Start+c.Removed, c.Added...)
			}
			unit := s.best.Unit.With(file, strings.Join(now, ""))
			if sound, err := s.sieves(ctx, unit, file); err != nil {
				return err
			} else if !sound {
				continue
			}
			f, err := s.try(ctx, unit)
			if err != nil {
				return err
			}
			if s.left.markings++; f.isRight() && f.Score() >= s.best.Score() {
				s.best, changes = f, fewer
			}
		}
	}
	return nil
}

// sieves is a cheap sign that a program may do as well as the best, and will not
// use up its time on every case.
func (s *search) sieves(ctx context.Context, unit cc.Unit, file int) (bool, error) {
	tree := trial.Parse(unit, file)
	if tree.Stuck >= 0 || slices.Equal(strings.Fields(unit.Text()), strings.Fields(s.best.Unit.Text())) {
		return false, nil
	}
	bench, err := trial.NewBoard(tree).Build(ctx, s.changed(unit), file)
	if bench == nil {
		return false, err
	}
	var cases []trial.Case
	for _, r := range s.best.Runs {
		cases = append(cases, trial.Case{Case: r.Case, Steps: ampleSteps(r.Case), Floor: cover.Bit(r.Verdict.Passed()) * trial.Alike})
	}
	results, err := bench.Run(ctx, []trial.Pick{{}}, cases)
	return err == nil && keptFloors(results[0], cases) && !weigh(results[0]).endless, err
}

// changed returns the program with other files, for trials only.
func (s *search) changed(unit cc.Unit) *program.Program {
	return &program.Program{Build: cc.Build{Unit: unit}, Terms: s.Terms, Runners: s.Runners}
}
