package program

import (
	"cmp"
	"context"
	"slices"

	"grader/grader/result"
)

// FindLeaks repeats the runs that ended by themselves, sets Leaks on those that lose
// memory, and returns the lines that allocated it. It reports whether it could look.
//
// Deprecated: use CheckMemory.
func (p *Program) FindLeaks(ctx context.Context, runs []Run) (lines []result.Message, looked bool, err error) {
	if err := p.findLeaks(ctx, runs); err != nil {
		return nil, false, err
	}
	for i, r := range runs {
		runs[i].Leaks = len(r.Memory.Leaks) > 0
		for _, leak := range r.Memory.Leaks {
			lines = append(lines, leak.At)
		}
	}
	slices.SortFunc(lines, func(a, b result.Message) int { return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line) })
	looked = !slices.ContainsFunc(runs, func(r Run) bool { return r.Memory.LeaksUnknown })
	return slices.Compact(lines), looked, nil
}
