// Package repair searches for the smallest change that mends a program. Whatever
// it finds has been built and marked as a submission would be.
//
// No edit takes code from the model, or a number from a case. Only wording is taken
// from expected output, and only from that of visible cases.
package repair

import (
	"context"
	"math"
	"slices"

	"grader/grader/cc"
	"grader/grader/result"
	"grader/grader/sandbox"
	"grader/grader/suite"
	"grader/internal/mark"
	"grader/internal/program"
)

// An Effort is how long to search.
type Effort string

const (
	Off   Effort = "off"
	Quick Effort = "quick"
	Deep  Effort = "deep"
)

// A budget counts work and never time, so that reports repeat.
type budget struct {
	// depth is how many edits may follow each other, and rounds how many programs' edits are tried.
	depth, rounds int
	// code is the bytes of edits in one round, and work the steps to try them on a first case.
	code, work int
	// alone is how many edits in a round get a compilation of their own, and oddest the least likely of them.
	alone, oddest int
	// markings is of changed programs, and compilations of those that may not compile.
	markings, compilations int
}

var budgets = map[Effort]budget{
	Quick: {depth: 2, rounds: 2, code: 40 << 10, work: 16e6, alone: 2, oddest: usual + 9, markings: 5, compilations: 24},
	Deep:  {depth: 4, rounds: 12, code: 160 << 10, work: 100e6, alone: 10, oddest: math.MaxInt, markings: 24, compilations: 120},
}

// largestSource is the most that is searched, in bytes.
const largestSource = 64 << 10

// A Task is a program to mend.
type Task struct {
	// Evaluation is the program's own, under Exam.
	*mark.Evaluation
	Exam mark.Exam
	// Example is the smallest run known to fail, or nil.
	Example *program.Run
	// Fresh returns generated cases beyond the exam's, if it can.
	Fresh func() ([]suite.Case, error)
}

// A search is the state of one Find.
type search struct {
	Task
	// left is what remains of the budget.
	left budget
	// toBeat is the mark that a repair of wrong answers must improve on.
	toBeat      result.Points
	best        *Found
	bestOddness int
	bestIsLoose bool
	seen        map[string]bool
	// wording is read once, for all the rounds of mendAnswers.
	wording wording
}

// Found is a changed program, as it would be marked if it were handed in.
type Found struct {
	*mark.Evaluation
	// Fresh counts the generated cases that it was tried on.
	Fresh int
	// FailsFresh is true if it got the last of those wrong.
	FailsFresh bool
}

// Find returns nil if it finds no repair.
func Find(ctx context.Context, task Task, effort Effort) (_ *Found, err error) {
	if task.Earned == task.Terms.MaxScore || len(cc.Unit{Source: task.Unit.Source, Own: task.Unit.Own}.Text()) > largestSource {
		return nil, nil
	}
	s := &search{Task: task, toBeat: task.Earned, left: budgets[effort], seen: map[string]bool{}}
	switch {
	case s.left.depth == 0:
	case task.Failure != "":
		if err = s.mendBuild(ctx); err == nil && s.best != nil && s.best.FailsFresh && s.best.Score() == s.Terms.MaxScore {
			err = s.mendUnseenFault(ctx)
		}
	case task.Forks(), slices.ContainsFunc(task.Runs, sleeps): // trials can follow neither
	case slices.ContainsFunc(task.Runs, func(r program.Run) bool { return r.Verdict != result.Pass }):
		err = s.mendAnswers(ctx)
	}
	if err != nil {
		return nil, err
	}
	return s.best, nil
}

// mendUnseenFault goes on from a repair that earns full marks, but is wrong beyond the cases.
func (s *search) mendUnseenFault(ctx context.Context) error {
	further := &search{Task: s.Task, left: s.left, seen: s.seen}
	further.Evaluation, further.left.markings = s.best.Evaluation, 3
	err := further.mendAnswers(ctx)
	if further.best != nil && further.best.Score() == s.best.Score() {
		s.best = further.best
	}
	return err
}

func (s *search) done() bool {
	return s.left.markings <= 0 || s.best != nil && s.best.Score() == s.Terms.MaxScore && !s.best.FailsFresh
}

// isNew reports whether a program is met for the first time, for a purpose.
func (s *search) isNew(purpose string, unit cc.Unit) bool {
	key := purpose + unit.Text()
	defer func() { s.seen[key] = true }()
	return !s.seen[key]
}

// try marks a changed program, and if its answers are right tests it further.
func (s *search) try(ctx context.Context, unit cc.Unit) (*Found, error) {
	s.left.markings--
	evaluation, err := mark.Evaluate(ctx, s.Exam, s.Runners, unit)
	f := &Found{Evaluation: evaluation}
	if err != nil || !f.isRight() {
		return f, err
	}
	fresh, err := s.Fresh()
	for _, c := range fresh {
		r, err := f.Probe(ctx, c)
		if err != nil {
			return nil, err
		}
		if f.Fresh++; !r.IsRight() || r.Verdict == result.Misformat && f.Score() == f.Terms.MaxScore && f.Terms.Deductions.Format.Points > 0 {
			f.FailsFresh = true
			break
		}
	}
	return f, err
}

// sleeps is false of a run whose short limit was only the first that it met.
func sleeps(r program.Run) bool { return r.Outcome.Ending == sandbox.OutOfWall && !r.CutShort }

func (f *Found) isRight() bool {
	return f.Runs != nil && !f.IsBanned() && !f.FailsFresh && !slices.ContainsFunc(f.Runs, func(r program.Run) bool { return !r.IsRight() })
}
