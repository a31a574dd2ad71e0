package program

import (
	"context"
	"errors"
	"fmt"

	"grader/grader/cc"
	"grader/grader/result"
	"grader/grader/sandbox"
)

// findMisuses looks at the runs that were stopped too, since a memory error may be why.
func (p *Program) findMisuses(ctx context.Context, runs []Run) error {
	// Watching an endless loop takes long, so one that has no memory error stands for the rest.
	skipTimeOuts := false
	// After one run that cannot be followed, more would be as slow. Those that were
	// stopped are still watched, so that a crash is not paid for twice.
	gaveUp := false
	for i := range runs {
		r := &runs[i]
		isSkipped := gaveUp && !r.Verdict.Stopped() || skipTimeOuts && r.Outcome.TimedOut()
		if isSkipped || p.Forks() {
			r.Memory.MisuseUnknown = !r.Verdict.Stopped()
			continue
		}
		misuse, followed, err := p.Misuse(ctx, p.misuseJob(*r))
		// Globals that are too large for the plain build keep this one from starting too.
		isTooLarge := errors.Is(err, cc.ErrNoSanitizers) && r.Verdict == result.MemoryLimit
		if err != nil && !isTooLarge {
			return fmt.Errorf("`memory_error` cannot be checked: %w", err)
		}
		r.Memory.Misuse, r.Memory.MisuseUnknown = misuse, !followed && !r.Verdict.Stopped()
		gaveUp = gaveUp || r.Memory.MisuseUnknown
		skipTimeOuts = skipTimeOuts || r.Outcome.TimedOut() && misuse == nil
	}
	return nil
}

// misuseJob gives a run that timed out less time, since it would use up any.
func (p *Program) misuseJob(r Run) sandbox.Job {
	const shareOfTime = 5
	job := p.Job(r.Case)
	if r.Outcome.TimedOut() {
		job.Limits.CPU /= shareOfTime
		job.Limits.Wall /= shareOfTime
	}
	return job
}

// Misuse repeats a job under the sanitizers, and returns its first memory error or nil.
// It reports whether it could follow the run as far as that or the end.
func (p *Program) Misuse(ctx context.Context, job sandbox.Job) (misuse *result.Message, followed bool, err error) {
	if p.finders.misuse == nil {
		p.finders.misuse, err = p.Runners.Compiler.FindMisuse(ctx, p.Unit)
		if err != nil {
			return nil, false, err
		}
	}
	misuse, followed, err = p.finders.misuse.Run(ctx, p.Runners.Run, job)
	if errors.Is(err, cc.ErrNoSanitizers) {
		// The cache may remember a fault of the machine's that has since been mended.
		return p.finders.misuse.Run(ctx, p.Runners.Fresh, job)
	}
	return misuse, followed, err
}
