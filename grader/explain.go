package grader

import (
	"context"
	"errors"
	"slices"

	"grader/grader/cc"
	"grader/grader/result"
	"grader/grader/suite"
	"grader/grader/text"
)

// Budgets for shrinking are in runs, not seconds, so that reports repeat.
const (
	shrinkRuns        = 400
	shrinkRunsAtLimit = 10
)

// explain adds what helps a student to mend the program. It never changes the
// mark, so its own failures are only notes.
func (p *program) explain(ctx context.Context, runs []run, r *result.Result) {
	r.Notes = append(r.Notes, remarks(runs)...)
	visible := slices.DeleteFunc(p.shortestFirst(runs), func(r run) bool { return p.exam.IsHidden(r.Name) })
	var suspects []run
	var problems []error
	if slices.ContainsFunc(runs, func(r run) bool { return !r.compared.Right() }) {
		diagnosis, err := p.diagnose(ctx, runs, r)
		r.Diagnosis, problems = diagnosis, append(problems, err)
	}
	if worst, ok := worstFailure(visible); ok {
		smallest := p.shrink(ctx, worst)
		r.SmallestFailingInput = result.Quoted(text.Clip(smallest.Input, 5000, 64<<10))
		r.SmallestFailure = new(smallest.describe(inFull))
		r.SmallestFailure.Input, r.SmallestFailure.Credit = "", nil
		if smallest.verdict == result.Crash || smallest.verdict == result.Wrong && r.Diagnosis == nil {
			suspects = []run{smallest}
		}
	}
	if i := slices.IndexFunc(visible, func(r run) bool { return r.verdict == result.Crash }); i >= 0 {
		suspects = append(suspects, visible[i])
	}
	// A program that never got its input has nothing more to tell.
	if r.Diagnosis != nil && ignoresInput(runs) {
		suspects = nil
	}
	if p.Sanitize {
		suspects = append(suspects, visible...)
	}
	found, err := p.sanitize(ctx, suspects)
	if errors.Is(err, cc.ErrNoSanitizers) {
		p.noSanitizers.Store(true)
		err = errors.New("the sanitizers, which find the line of a crash, are not installed")
	}
	r.UndefinedBehaviour = found
	if err := errors.Join(append(problems, err)...); err != nil {
		r.Notes = append(r.Notes, result.Text("Part of the explanation is missing, though the mark is whole: "+text.Line(err.Error())+"."))
	}
}

// worstFailure returns the first run that failed in more than its format, or
// else the first that failed at all.
func worstFailure(runs []run) (run, bool) {
	i := slices.IndexFunc(runs, func(r run) bool { return !r.verdict.Passed() && r.verdict != result.Misformat })
	if i < 0 {
		i = slices.IndexFunc(runs, func(r run) bool { return !r.verdict.Passed() })
	}
	if i < 0 {
		return run{}, false
	}
	return runs[i], true
}

// shrink returns the run of the smallest input found that fails as first does.
func (p *program) shrink(ctx context.Context, first run) run {
	paper := p.exam.Paper
	if paper.Shrink == nil || paper.Solve == nil {
		return first
	}
	budget := shrinkRuns
	if first.verdict.Stopped() && first.verdict != result.Crash {
		budget = shrinkRunsAtLimit
	}
	failures := map[string]run{first.Input: first}
	left := budget
	smallest := paper.Shrink(first.Input, budget, func(input string) bool {
		if left <= 0 {
			return false
		}
		expected, err := paper.Solve(input)
		if err != nil {
			return false
		}
		c := suite.Case{Name: "smallest", Input: input, Expected: expected}
		r, err := p.run(ctx, c, p.pace.limit(c))
		// A time-out is dear, whatever first was, and dearest at the full limit.
		switch left--; {
		case r.outcome.TimedOut() && r.limit == p.exam.Limits.Wall:
			left -= budget / 3
			p.pace.note(r)
		case r.outcome.TimedOut():
			left -= budget/shrinkRunsAtLimit - 1
		}
		if err != nil || r.verdict != first.verdict || r.verdict == result.Wrong && r.compared.Kind != first.compared.Kind {
			return false
		}
		failures[input] = r
		return true
	})
	if r, ok := failures[smallest]; ok {
		return r
	}
	return first
}
