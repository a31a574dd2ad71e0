package program

import (
	"cmp"
	"context"
	"slices"

	"grader/grader/result"
)

// FindLeaks repeats the runs that ended by themselves, marks those that lose
// memory, and returns the lines that allocated it. It reports whether it could look.
func (p *Program) FindLeaks(ctx context.Context, runs []Run) (lines []result.Message, looked bool, err error) {
	if !p.Allocates() {
		return nil, true, nil
	}
	finder, err := p.Runners.Compiler.FindLeaks(ctx, p.Unit)
	if err != nil || finder == nil || p.Forks() {
		return nil, false, err
	}
	for i, r := range runs {
		if r.Verdict.Stopped() {
			continue
		}
		found, err := finder.Run(ctx, p.Runners.Run, p.Job(r.Case))
		if err != nil {
			return nil, false, err
		}
		runs[i].Leaks, lines = len(found) > 0, append(lines, found...)
	}
	slices.SortFunc(lines, func(a, b result.Message) int { return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line) })
	return slices.Compact(lines), true, nil
}
