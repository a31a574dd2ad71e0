package program

import (
	"context"
	"slices"
	"strings"

	"grader/grader/cc"
	"grader/grader/result"
	"grader/grader/sandbox"
)

// findLeaks leaves out the runs that were stopped, which had no chance to free anything.
func (p *Program) findLeaks(ctx context.Context, runs []Run) error {
	// Where a leak could only be a remark, a run that cannot be followed is no loss.
	mayCount := p.Terms.UnfreedLeaks || p.Allocates()
	mayRemark := p.mayLeaveMemory()
	if p.Terms.Call != nil {
		mayCount, mayRemark = p.Allocates() || p.Terms.Call.Frees(), false
	}
	if !mayCount && !mayRemark {
		return nil
	}
	gaveUp := p.Forks()
	for i := range runs {
		r := &runs[i]
		if r.Verdict.Stopped() {
			continue
		}
		left := Memory{LeaksUnknown: true}
		if !gaveUp {
			var err error
			left, gaveUp, err = p.watchLeaks(ctx, p.Job(r.Case))
			if err != nil {
				return err
			}
		}
		r.Memory.Leaks, r.Memory.Leftovers, r.Memory.LeaksUnknown = left.Leaks, left.Leftovers, left.LeaksUnknown && mayCount
	}
	return nil
}

// mayLeaveMemory spares a second build to programs that plainly allocate nothing. It
// decides only whether there can be a remark, never a mark.
func (p *Program) mayLeaveMemory() bool {
	return slices.ContainsFunc(p.Imports, func(name string) bool {
		return strings.Contains(name, "alloc") || slices.Contains(strings.Fields("strdup strndup wcsdup getline getdelim asprintf vasprintf realpath"), name)
	})
}

// Leaks repeats a job, and returns what it leaves behind.
func (p *Program) Leaks(ctx context.Context, job sandbox.Job) (Memory, error) {
	left, _, err := p.watchLeaks(ctx, job)
	return left, err
}

// watchLeaks is Leaks, and reports whether it is of no use to watch further jobs.
func (p *Program) watchLeaks(ctx context.Context, job sandbox.Job) (left Memory, isHopeless bool, err error) {
	if p.finders.leaks == nil {
		p.finders.leaks, err = p.Runners.Compiler.FindLeaks(ctx, p.Unit)
		if p.finders.leaks == nil || err != nil {
			return Memory{LeaksUnknown: true}, true, err
		}
	}
	run := func(ctx context.Context, job sandbox.Job) (sandbox.Outcome, error) {
		outcome, err := p.Runners.Run(ctx, job)
		isHopeless = outcome.TimedOut()
		return outcome, err
	}
	all, followed, err := p.finders.leaks.All(ctx, run, job)
	left.LeaksUnknown = !followed
	for _, leak := range all {
		switch {
		case p.Terms.Call != nil:
			left.Leaks = append(left.Leaks, leakOfCall(p.Terms.Call, leak)...)
		case leak.Lost || p.Terms.UnfreedLeaks:
			left.Leaks = append(left.Leaks, leak)
		case !leak.IsFile:
			left.Leftovers = append(left.Leftovers, leak)
		}
	}
	return left, isHopeless, err
}

// WithAmount returns a leak's message with how much was left, which tells of the input.
func WithAmount(leak cc.Leak) result.Message {
	m := leak.At
	m.Message = result.Text(strings.TrimSpace(string(m.Message) + " " + leak.Amount))
	return m
}
