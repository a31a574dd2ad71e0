package program

import (
	"context"

	"grader/grader/cc"
	"grader/grader/result"
)

// Memory is what one run did wrong with memory.
type Memory struct {
	// Misuse is its first use out of bounds, after free or of a bad pointer, or nil.
	Misuse *result.Message
	// Leaks are what the exam's `leaks:` counts, and Leftovers are what else was not freed.
	Leaks, Leftovers []cc.Leak
	// MisuseUnknown and LeaksUnknown are true if the run could not be followed to its end.
	MisuseUnknown, LeaksUnknown bool
}

// finders are the further builds that watch a program's memory, each made when first needed.
type finders struct {
	misuse *cc.MisuseFinder
	leaks  *cc.LeakFinder
}

// CheckMemory repeats the runs under watch, and fills in their Memory. It looks for
// memory errors only where they cost marks. Like RunAll, it is not for concurrent use.
func (p *Program) CheckMemory(ctx context.Context, runs []Run) error {
	if p.Terms.Deductions.MemoryError.Points > 0 {
		err := p.findMisuses(ctx, runs)
		if err != nil {
			return err
		}
	}
	return p.findLeaks(ctx, runs)
}

// SamePlace reports whether two messages are about one line.
func SamePlace(a, b result.Message) bool { return a.File == b.File && a.Line == b.Line }
