package grader

import (
	"cmp"
	"context"
	"slices"

	"grader/grader/cc"
	"grader/grader/result"
	"grader/grader/sandbox"
)

// mostUndefined is how many lines are reported for one program.
const mostUndefined = 10

// sanitize repeats runs under ASan and UBSan, and returns the lines at fault.
func (p *program) sanitize(ctx context.Context, runs []run) ([]result.Message, error) {
	runs = slices.DeleteFunc(runs, func(r run) bool { return r.outcome.Ending != sandbox.Finished })
	// The sanitized build may not fork, and would be blamed for that.
	forks := slices.Contains(p.build.Imports, "fork") || slices.Contains(p.build.Imports, "pthread_create")
	if len(runs) == 0 || forks {
		return nil, nil
	}
	if p.noSanitizers.Load() {
		return nil, cc.ErrNoSanitizers
	}
	sanitized, err := p.bench.Compiler.Sanitize(ctx, p.build.Unit)
	if err != nil {
		return nil, err
	}
	var found []result.Message
	uninitialised := false
	for _, plain := range runs {
		outcome, err := p.bench.Run(ctx, sanitized.Adapt(p.exam.Job(sanitized.Binary, plain.Case)))
		if err != nil {
			return nil, err
		}
		findings := sanitized.Findings(outcome.Stderr)
		if len(findings) == 0 && sanitized.FailedToStart(outcome) {
			return nil, cc.ErrNoSanitizers
		}
		found = append(found, findings...)
		// With nothing else amiss, the builds differ only in what unset variables hold.
		if len(findings) == 0 && plain.outcome.Signal == 0 && outcome.Stdout != plain.outcome.Stdout {
			again, err := p.bench.Rerun(ctx, p.job(plain.Case, p.exam.Limits.Wall))
			if err != nil {
				return nil, err
			}
			uninitialised = uninitialised || again.Stdout == plain.outcome.Stdout && p.build.Clock() == ""
		}
		if outcome.Ending != sandbox.Finished {
			break // the other cases would be as slow, and tell no more
		}
	}
	if uninitialised {
		lines, err := p.bench.Compiler.Uninitialised(ctx, p.build.Unit)
		if err != nil {
			return nil, err
		}
		if len(lines) == 0 {
			lines = []result.Message{{Message: "The output depends on how memory is laid out. Look for an uninitialised variable or array, or an address used as a number."}}
		}
		found = append(found, lines...)
	}
	slices.SortStableFunc(found, func(a, b result.Message) int { return cmp.Compare(a.Line, b.Line) })
	found = slices.CompactFunc(found, func(a, b result.Message) bool { return a.Line == b.Line })
	return found[:min(len(found), mostUndefined)], nil
}
