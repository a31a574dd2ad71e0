package repair

import (
	"context"
	"slices"

	"grader/grader/cc"
	"grader/grader/result"
	"grader/grader/sandbox"
	"grader/grader/suite"
	"grader/internal/program"
)

// A search is the state of one Find.
type search struct {
	Task
	budget budget
	// seen keeps the same work from being done twice.
	seen map[visit]bool
	// best is the best repair so far, or nil.
	best *Found

	// bestRarity is that of all the edits in best. Only mendBuild uses it.
	bestRarity int

	// The rest are for mendAnswers.

	// toBeat is the mark that a repair must improve on.
	toBeat result.Points
	// bestCandidate is what best was made from.
	bestCandidate candidate
	// checksBounds is true if an index beyond its array fails a trial, harmless or not.
	checksBounds bool
	// Edits are tried on tests, and one that passes them all is tried on spare too.
	tests, spare []test
	wording      Wording
}

// A visit is one use of one program.
type visit struct {
	purpose purpose
	source  string
}

type purpose int

const (
	toCompile purpose = iota
	toKeep
	toMark
)

// run takes the path that suits the program, and leaves any repair in s.best.
func (s *search) run(ctx context.Context) error {
	if s.Terms.Call != nil {
		err := s.mendSignature(ctx)
		if err != nil || s.best != nil {
			return err
		}
	}
	if s.Failure != "" {
		if err := s.mendBuild(ctx); err != nil {
			return err
		}
		return s.mendUnseenFault(ctx)
	}
	trialsCannotFollow := s.Forks() || slices.ContainsFunc(s.Runs, sleeps)
	failsACase := slices.ContainsFunc(s.Runs, func(r program.Run) bool { return r.Verdict != result.Pass })
	if trialsCannotFollow || !failsACase {
		return nil
	}
	return s.mendAnswers(ctx)
}

// mendUnseenFault goes on from a repair that earns full marks, but is wrong beyond the cases.
func (s *search) mendUnseenFault(ctx context.Context) error {
	// The mark cannot rise any further, so few more programs are worth marking.
	const markings = 3
	if s.best == nil || !s.best.FailsFresh || !s.best.hasFullMarks() {
		return nil
	}
	further := &search{Task: s.Task, budget: s.budget, seen: s.seen}
	further.Evaluation = s.best.Evaluation
	further.budget.markings = markings
	if err := further.mendAnswers(ctx); err != nil {
		return err
	}
	if further.best != nil && further.best.Score() == s.best.Score() {
		s.best = further.best
	}
	return nil
}

func (s *search) done() bool {
	isPerfect := s.best != nil && s.best.hasFullMarks() && !s.best.FailsFresh
	return isPerfect || s.budget.markings <= 0
}

// firstVisit records that a program is used for a purpose, and reports whether that is new.
func (s *search) firstVisit(why purpose, unit cc.Unit) bool {
	key := visit{why, unit.Text()}
	if s.seen[key] {
		return false
	}
	s.seen[key] = true
	return true
}

// evaluate marks a changed program. If its answers are right, it tries generated cases too,
// but for those that it has passed in a trial.
func (s *search) evaluate(ctx context.Context, unit cc.Unit, passed []test) (*Found, error) {
	evaluation, err := s.markChanged(ctx, unit)
	if err != nil {
		return nil, err
	}
	found := &Found{Evaluation: evaluation, addsFault: addsFault(s.Evaluation, evaluation)}
	if !found.isRight() {
		return found, nil
	}
	fresh, err := s.Fresh()
	if err != nil {
		return nil, err
	}
	isPassed := func(c suite.Case) bool {
		return slices.ContainsFunc(passed, func(t test) bool { return t.Input == c.Input })
	}
	untried, next := found.Series(slices.DeleteFunc(slices.Clone(fresh), isPassed)), 0
	for _, c := range fresh {
		found.Fresh++
		if isPassed(c) {
			continue
		}
		r, err := untried.Probe(ctx, next)
		next++
		if err != nil {
			return nil, err
		}
		if found.isFailedBy(r) {
			found.FailsFresh = true
			break
		}
	}
	return found, nil
}

// forTrials returns the student's program with other files. It is not compiled.
func (s *search) forTrials(unit cc.Unit) *program.Program {
	if s.checksBounds {
		unit.Flags = append(slices.Clone(unit.Flags), "-fsanitize=bounds", "-fsanitize-undefined-trap-on-error")
	}
	// What a search proposes is remembered, so its trials need not be.
	return &program.Program{Build: cc.Build{Unit: unit}, Terms: s.Terms, Runners: s.Runners.Afresh()}
}

// sleeps reports whether a run used up its time without working. A run that was cut
// short does not count, since that limit was only the first that it met.
func sleeps(r program.Run) bool { return r.Outcome.Ending == sandbox.OutOfWall && !r.CutShort }

func allRight(runs []program.Run) bool {
	return !slices.ContainsFunc(runs, func(r program.Run) bool { return !r.IsRight() })
}
