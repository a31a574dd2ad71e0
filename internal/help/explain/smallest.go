package explain

import (
	"context"
	"slices"

	"grader/grader/exam"
	"grader/grader/result"
	"grader/grader/suite"
	"grader/internal/program"
)

// Budgets for shrinking are in runs, not seconds, so that reports repeat.
const (
	shrinkRuns        = 400
	shrinkRunsAtLimit = 10
)

// smallestInput shrinks the shortest visible case that shows the worst failure.
func smallestInput(ctx context.Context, p *pass) ([]Finding, error) {
	worst, ok := worstFailure(p.visible)
	if !ok {
		return nil, nil
	}
	mayFail := p.foresight(worst)
	smallest := Shrink(ctx, p.exam, p.program, worst, func(input string) bool { return !p.hidden[inputKey(input)] && mayFail(input) })
	return []Finding{{Kind: Example, Run: &smallest}}, nil
}

// foresight returns a test of whether an input may fail as a run did. If a known fault
// explains the run, the inputs that it does not show on are not worth trying.
func (p *pass) foresight(failed program.Run) func(input string) bool {
	for _, f := range p.found {
		shows := p.exam.Foresight(f.Fault)
		if shows != nil && failed.Verdict == result.Wrong && shows(failed.Input) {
			return shows
		}
	}
	return func(string) bool { return true }
}

// worstFailure returns the first run that failed in more than its format, or
// else the first that failed at all.
func worstFailure(runs []program.Run) (program.Run, bool) {
	i := slices.IndexFunc(runs, func(r program.Run) bool { return !r.Verdict.Passed() && r.Verdict != result.Misformat })
	if i < 0 {
		i = slices.IndexFunc(runs, func(r program.Run) bool { return !r.Verdict.Passed() })
	}
	if i < 0 {
		return program.Run{}, false
	}
	return runs[i], true
}

// Shrink returns the run of the smallest allowed input found that fails as first does.
func Shrink(ctx context.Context, e *exam.Exam, p *program.Program, first program.Run, allowed func(input string) bool) program.Run {
	paper := e.Paper
	if paper.Shrink == nil || paper.Solve == nil {
		return first
	}
	budget := shrinkRuns
	if first.Verdict.Stopped() && first.Verdict != result.Crash {
		budget = shrinkRunsAtLimit
	}
	smallest := first
	left := budget
	paper.Shrink(first.Input, budget, func(input string) bool {
		if left <= 0 || !allowed(input) {
			return false
		}
		expected, err := paper.Solve(input)
		if err != nil {
			return false
		}
		r, err := p.Probe(ctx, suite.Case{Name: "smallest", Input: input, Expected: expected})
		// A time-out is dear, whatever first was, and dearest at the full limit.
		switch left--; {
		case r.Outcome.TimedOut() && !r.CutShort:
			left -= budget / 3
		case r.Outcome.TimedOut():
			left -= budget/shrinkRunsAtLimit - 1
		}
		if err != nil || r.Verdict != first.Verdict || r.Verdict == result.Wrong && r.Judged.Kind != first.Judged.Kind {
			return false
		}
		smallest = r
		return true
	})
	return smallest
}
