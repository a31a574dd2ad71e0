package mark

import (
	"context"
	"fmt"
	"slices"

	"grader/grader/result"
	"grader/internal/program"
)

// Programs are built with their variables zeroed, so that their marks repeat. But the
// mark is what the examiner's own flags give, so zeroing must never cost anything.

// tryWithoutZeroing gives a failing program a second chance, with its variables left
// as the examiner's flags leave them. That build takes its place if it earns more.
func (e *Evaluation) tryWithoutZeroing(ctx context.Context) error {
	failed := slices.DeleteFunc(program.ShortestFirst(e.Runs), program.Run.IsRight)
	if len(failed) == 0 {
		return nil
	}
	plain, err := e.Unzeroed(ctx)
	if err != nil || plain == nil {
		return err
	}
	gained, err := firstGain(ctx, plain, failed)
	if err != nil || gained == nil {
		return err
	}
	runs, err := plain.RunAll(ctx, program.Cases(e.Runs))
	if err != nil {
		return err
	}
	zeroed, unzeroed := Score(e.Terms, e.Runs).Total, Score(e.Terms, runs).Total
	if unzeroed <= zeroed {
		return nil
	}
	// A time-out shows only that the zeroing was slow.
	if gained.Verdict != result.Timeout {
		e.doubt(fmt.Sprintf("The mark depends on what an unset variable happens to hold: it is %s as the exam's flags build it, and %s if variables start at zero.", unzeroed, zeroed))
	}
	e.Program, e.Runs = plain, runs
	return nil
}

// mostSecondChances is how many failed cases are tried without zeroing.
const mostSecondChances = 8

// firstGain returns the first failed run that plain does better on, or nil.
func firstGain(ctx context.Context, plain *program.Program, failed []program.Run) (*program.Run, error) {
	// Zeroing takes time only where frames are large, and a time-out is dear to repeat.
	mayRepeatTimeOut := plain.LargeFrames
	chances := min(len(failed), mostSecondChances)
	for i := range chances {
		before := failed[i*len(failed)/chances]
		if before.Outcome.TimedOut() {
			if !mayRepeatTimeOut {
				continue
			}
			mayRepeatTimeOut = false
		}
		after, err := plain.Run(ctx, before.Case, plain.Job(before.Case))
		nowFinishes := before.Verdict.Stopped() && !after.Verdict.Stopped()
		if err != nil || after.Judged.Beats(before.Judged) || nowFinishes {
			return &before, err
		}
		if after.Outcome.TimedOut() && !before.Outcome.TimedOut() {
			break // it needs its zeros
		}
	}
	return nil, nil
}
