package explain

import (
	"context"
	"slices"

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
	return []Finding{{Kind: Example, Run: new(p.shrink(ctx, worst))}}, nil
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

// shrink returns the run of the smallest input found that fails as first does.
func (p *pass) shrink(ctx context.Context, first program.Run) program.Run {
	paper := p.exam.Paper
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
		if left <= 0 || p.hidden[inputKey(input)] {
			return false
		}
		expected, err := paper.Solve(input)
		if err != nil {
			return false
		}
		r, err := p.program.Probe(ctx, suite.Case{Name: "smallest", Input: input, Expected: expected})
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
