package fuzz

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"grader/grader/cc"
	"grader/grader/result"
	"grader/grader/sandbox"
	"grader/grader/suite"
	"grader/grader/text"
	"grader/internal/run/probe"
)

// Fit reports whether an input is fair to mark on: it is valid, and the model
// answers it without doing anything undefined or rounding a number halfway.
func (f *Fuzzer) Fit(ctx context.Context, input string) (bool, error) {
	traces, err := f.watch(ctx, input)
	if err != nil {
		return false, err
	}
	t := traces[0]
	return t != nil && !t.Abandoned && f.Model.Terms.Answered(t.Outcome) && !f.halfway(t), nil
}

// Flaw says what the model does wrong on an input, or returns "". It is slower
// than Fit, and also sees memory that is misused or read before it is set.
func (f *Fuzzer) Flaw(ctx context.Context, input string) (string, error) {
	expected, unsolved := f.Solve(input)
	if errors.Is(unsolved, sandbox.ErrMachine) || ctx.Err() != nil {
		return "", unsolved
	}
	f.mu.Lock()
	var err error
	if f.sanitized == nil && !f.noSanitizers {
		f.sanitized, err = f.Model.Runners.Compiler.Sanitize(ctx, f.Model.Unit)
		if f.noSanitizers = errors.Is(err, cc.ErrNoSanitizers); f.noSanitizers {
			err = nil
			f.Warn(cc.ErrNoSanitizers.Error() + ", so the model's use of memory is not checked")
		}
	}
	f.mu.Unlock()
	if err != nil {
		return "", err
	}
	if f.sanitized != nil && !f.Model.Forks() {
		job := f.Model.Job(suite.Case{Input: input, Expected: expected})
		job.Program = f.sanitized.Binary
		outcome, err := f.Model.Runners.Fresh(ctx, f.sanitized.Adapt(job))
		switch found := f.sanitized.Findings(outcome.Stderr); {
		case err != nil:
			return "", err
		case len(found) > 0:
			return "On " + result.Place(found[0].File, found[0].Line) + ": " + string(found[0].Message), nil
		case unsolved == nil && f.Model.Terms.Answered(outcome) && f.Model.Terms.Collect(job, outcome).Stdout != expected:
			return "It reads a variable before giving it a value.", nil
		}
	}
	if unsolved != nil {
		return text.Line(unsolved.Error()), nil
	}
	return "", nil
}

func (f *Fuzzer) noteUnfit(input string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.unfitCount++; f.unfitCount == 1 || len(input) < len(f.unfit) || len(input) == len(f.unfit) && input < f.unfit {
		f.unfit = input
	}
}

// reportUnfit tells the examiner of the inputs that were dropped, by the smallest.
func (f *Fuzzer) reportUnfit(ctx context.Context) error {
	if f.unfitCount == 0 {
		return nil
	}
	flaw, err := f.Flaw(ctx, f.unfit)
	if err != nil {
		return err
	}
	f.Warn(fmt.Sprintf("left out %s that `%s` allows but the model cannot answer; narrow it, or mend the model. %s The input is:\n%s",
		text.Count(f.unfitCount, "input"), f.Setting,
		cmp.Or(flaw, fmt.Sprintf("It overflows, divides by zero or prints over %d MB.", mostOutput>>20)), Indented(f.unfit)))
	f.unfitCount = 0
	return nil
}

func (f *Fuzzer) halfway(t *probe.Trace) bool {
	return t.RoundsHalfway() && f.Model.Terms.Tolerance.Size == 0
}
