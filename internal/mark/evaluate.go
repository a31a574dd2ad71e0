// Package mark is the one way from a program's files to the mark that they earn.
// Submissions, repairs, mended copies and replays all go through Evaluate, so the
// same source always earns the same, with the same doubts.
package mark

import (
	"context"
	"errors"
	"slices"

	"grader/grader/cc"
	"grader/grader/machine"
	"grader/grader/result"
	"grader/grader/suite"
	"grader/internal/program"
)

// NoForks says what is wrong where machine.Machine.NoForks is true.
const NoForks = "something else supervises system calls on this machine, as WSL2 does with mirrored networking, and programs cannot start processes or threads"

// An Exam is all that a mark depends on, apart from the program.
type Exam struct {
	program.Terms
	Cases []suite.Case
	// NoForks is the machine's.
	NoForks bool
}

// An Evaluation is what a program earns, and how far that can be trusted.
type Evaluation struct {
	// Program is the build that the mark is of. If it has a Failure, nothing was run.
	*program.Program
	// Compiled is the first build, whose messages the student is shown. Program
	// differs from it only if it does better with its variables left unset.
	Compiled cc.Build
	// Runs are in the order of the exam's cases.
	Runs       []program.Run
	Violations []result.Violation
	// BanCost is what Violations take from Earned, where the exam has a deduction for them.
	BanCost *result.Points
	Leaks   []result.Message
	// MemoryErrors are looked for only where they cost marks.
	MemoryErrors []result.Message
	// Steps add up to Earned, which takes no account of Violations.
	Steps  []result.Step
	Earned result.Points
	// Parts and Costs are those of the Mark.
	Parts  []result.Part
	Costs  map[string]result.Points
	Doubts []Doubt
}

// A Doubt leaves the mark standing, but needs the examiner's eye.
type Doubt struct {
	Text string
	// Private is true if the student must not read it.
	Private bool
	// OfLayout is true if it is only that the judge may have misread the answers.
	// It lapses once their fault is known.
	OfLayout bool
}

func (e *Evaluation) doubt(text string) { e.Doubts = append(e.Doubts, Doubt{Text: text}) }

func (e *Evaluation) doubtPrivately(text string) {
	e.Doubts = append(e.Doubts, Doubt{Text: text, Private: true})
}

// IsBanned reports whether the program gets nothing unless a ban is waived.
func (e *Evaluation) IsBanned() bool { return len(e.Violations) > 0 && e.BanCost == nil }

// Score is what the program earns if no ban is waived.
func (e *Evaluation) Score() result.Points {
	switch {
	case e.IsBanned():
		return 0
	case e.BanCost != nil:
		return e.Earned - *e.BanCost
	}
	return e.Earned
}

// Evaluate builds a program with the exam's flags, checks it against the bans, runs
// the cases and works out the mark. An error means that the grader could not tell;
// the Evaluation then holds what was known by that point.
func Evaluate(ctx context.Context, exam Exam, runners machine.Runners, unit cc.Unit) (*Evaluation, error) {
	unit.Flags = exam.Flags
	p, err := program.Build(ctx, exam.Terms, runners, unit)
	e := &Evaluation{Program: p, Compiled: p.Build}
	if err != nil || p.Failure != "" {
		return e, err
	}
	if exam.NoForks && p.Forks() {
		return e, errors.New(NoForks + "; mark it on another")
	}
	if err := e.inspect(ctx); err != nil || len(exam.Cases) == 0 {
		return e, err
	}
	if err := e.run(ctx, exam.Cases); err != nil {
		return e, err
	}
	mark := Score(exam.Terms, e.Runs)
	e.Steps, e.Earned, e.Parts, e.Costs = mark.Steps, mark.Total, mark.Parts, mark.Costs
	if e.BanCost != nil {
		e.BanCost = new(mark.banCost(exam.Terms))
	}
	return e, e.raiseDoubts(ctx)
}

func (e *Evaluation) inspect(ctx context.Context) error {
	if e.Strict && e.Terms.OwnFlags {
		e.doubt("It does not compile with the exam's flags as they are written, only as strict standard C.")
	}
	inspection, err := e.Runners.Compiler.Inspect(ctx, e.Build, e.Terms.Bans)
	e.Violations = inspection.Violations
	if len(e.Violations) > 0 && e.Terms.Deductions.Banned != nil {
		e.BanCost = new(result.Points) // there is nothing to take until the cases have run
	}
	for _, nearMiss := range inspection.Doubts {
		e.doubt(nearMiss)
	}
	return err
}

func (e *Evaluation) run(ctx context.Context, cases []suite.Case) (err error) {
	e.Runs, err = e.RunAll(ctx, cases)
	if err != nil {
		return err
	}
	if err := e.tryWithoutZeroing(ctx); err != nil {
		return err
	}
	return e.checkMemory(ctx)
}

// Any reports whether something holds of any run.
func (e *Evaluation) Any(holds func(program.Run) bool) bool {
	return slices.ContainsFunc(e.Runs, holds)
}
