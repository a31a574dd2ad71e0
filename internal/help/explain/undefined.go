package explain

import (
	"cmp"
	"context"
	"slices"

	"grader/grader/cc"
	"grader/grader/result"
	"grader/grader/sandbox"
	"grader/internal/program"
)

// mostUndefined is how many lines are reported for one program.
const mostUndefined = 10

// undefinedBehaviour looks for the line behind a crash or an unexplained answer.
func undefinedBehaviour(ctx context.Context, p *pass) ([]Finding, error) {
	messages, err := p.sanitize(ctx, p.suspects())
	var found []Finding
	for _, m := range messages {
		if !p.isMisuse(m) {
			found = append(found, findingAt(Undefined, m))
		}
	}
	return found, err
}

// suspects returns the runs that are worth repeating under the sanitizers.
func (p *pass) suspects() (runs []program.Run) {
	diagnosed := p.first(Diagnosis) != nil
	if f := p.first(Example); f != nil && (f.Run.Verdict == result.Crash || f.Run.Verdict == result.Wrong && !diagnosed) {
		runs = append(runs, *f.Run)
	}
	if i := slices.IndexFunc(p.visible, func(r program.Run) bool { return r.Verdict == result.Crash }); i >= 0 {
		runs = append(runs, p.visible[i])
	}
	runs = append(runs, p.overrun()...)
	if p.Sanitize {
		runs = append(runs, p.visible...)
	}
	return runs
}

// sanitize repeats runs under ASan and UBSan, and returns the lines at fault.
func (p *pass) sanitize(ctx context.Context, runs []program.Run) ([]result.Message, error) {
	runs = slices.DeleteFunc(runs, func(r program.Run) bool { return r.Outcome.Ending != sandbox.Finished })
	// The sanitized build may not fork, and would be blamed for that.
	if len(runs) == 0 || p.program.Forks() {
		return nil, nil
	}
	sanitized, err := p.program.Runners.Compiler.Sanitize(ctx, p.program.Unit)
	if err != nil {
		return nil, err
	}
	var found []result.Message
	uninitialised := false
	for _, plain := range runs {
		job := sanitized.Adapt(p.exam.Job(sanitized.Binary, plain.Case))
		outcome, err := p.program.Runners.Run(ctx, job)
		if err != nil {
			return nil, err
		}
		findings := sanitized.Findings(outcome.Stderr)
		if len(findings) == 0 && sanitized.FailedToStart(outcome) {
			return nil, cc.ErrNoSanitizers
		}
		for i := range findings {
			findings[i] = p.sharpened(findings[i])
		}
		if len(found) == 0 && len(findings) > 0 && !plain.Verdict.Passed() {
			if findings[0], err = p.withValues(ctx, findings[0], plain); err != nil {
				return nil, err
			}
		}
		found = append(found, findings...)
		// With nothing else amiss, the builds differ only in what unset variables hold.
		if len(findings) == 0 && plain.Outcome.Signal == 0 && !plain.Printed(p.program.Terms.Collect(job, outcome).Stdout) {
			again, err := p.program.Do(ctx, p.program.Runners.Rerun, p.program.Job(plain.Case))
			if err != nil {
				return nil, err
			}
			uninitialised = uninitialised || plain.Printed(again.Stdout) && p.program.Clock() == ""
		}
		if outcome.Ending != sandbox.Finished {
			break // the other cases would be as slow, and tell no more
		}
	}
	if uninitialised {
		lines, err := p.program.Runners.Compiler.Uninitialised(ctx, p.program.Unit)
		if err != nil {
			return nil, err
		}
		if len(lines) == 0 {
			lines = []result.Message{{Message: "The output depends on how memory is laid out. Look for an uninitialised variable or array, or an address used as a number."}}
		}
		found = append(found, lines...)
	}
	return causeFirst(found), nil
}

// causeFirst keeps the first finding first, and the others once each in order of line.
func causeFirst(found []result.Message) (kept []result.Message) {
	slices.SortStableFunc(found[min(1, len(found)):], func(a, b result.Message) int { return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line) })
	for _, m := range found {
		if len(kept) < mostUndefined && !slices.ContainsFunc(kept, func(k result.Message) bool { return k.Line == m.Line && k.File == m.File }) {
			kept = append(kept, m)
		}
	}
	return kept
}
