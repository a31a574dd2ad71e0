package submission

import (
	"context"
	"fmt"
	"slices"

	"grader/grader/config"
	"grader/grader/result"
	"grader/grader/sandbox"
	"grader/internal/decide"
	"grader/internal/run/program"
)

// The grader's own devices save time or steady a result, but the mark is what the
// examiner's flags and limits give. This file looks for where the two may part.

// restsOnShortLimit reports whether the full limit could have given another mark:
// more credit, or no deduction for being stopped.
func restsOnShortLimit(settings *config.Exam, runs []program.Run) bool {
	some := func(holds func(program.Run) bool) bool {
		return slices.ContainsFunc(runs, func(r program.Run) bool { return settings.Weight(r.Name) > 0 && holds(r) })
	}
	trulyStopped := some(func(r program.Run) bool { return r.Verdict.Stopped() && !r.CutShort })
	return some(func(r program.Run) bool { return r.CutShort && (!r.Judged.Right() || !trulyStopped) })
}

// withoutZeroing gives a failing program a second chance, with its variables
// left as the examiner's flags leave them. It returns that build and its runs if
// they earn more, and otherwise nil.
func (m *Marker) withoutZeroing(ctx context.Context, p *program.Program, runs []program.Run, rec *decide.Record) (*program.Program, []program.Run, error) {
	failed := slices.DeleteFunc(program.ShortestFirst(runs), func(r program.Run) bool { return r.Judged.Right() && !r.Verdict.Stopped() })
	if len(failed) == 0 {
		return nil, nil, nil
	}
	plain, err := p.Unzeroed(ctx)
	if err != nil || plain == nil {
		return nil, nil, err
	}
	gained, err := firstGain(ctx, plain, failed)
	if err != nil || gained == nil {
		return nil, nil, err
	}
	others, err := plain.RunAll(ctx, m.exam.Cases)
	if err != nil {
		return nil, nil, err
	}
	_, was := Score(p.Terms, runs)
	_, now := Score(p.Terms, others)
	if *now <= *was {
		return nil, nil, nil
	}
	if gained.Verdict != result.Timeout {
		addDoubts(rec.Result, fmt.Sprintf("The mark depends on what an unset variable happens to hold: it is %s as the exam's flags build it, and %s if variables start at zero.", now, was))
	}
	return plain, others, nil
}

// mostSecondChances is how many failed cases are tried without zeroing.
const mostSecondChances = 8

// firstGain returns the first failed run that plain does better on, or nil.
func firstGain(ctx context.Context, plain *program.Program, failed []program.Run) (*program.Run, error) {
	// Zeroing takes time only where frames are large, and a time-out is dear to repeat.
	timeOuts := 0
	if plain.LargeFrames {
		timeOuts = 1
	}
	for i := range min(len(failed), mostSecondChances) {
		before := failed[i*len(failed)/min(len(failed), mostSecondChances)]
		if before.Outcome.TimedOut() {
			if timeOuts--; timeOuts < 0 {
				continue
			}
		}
		after, err := plain.Run(ctx, before.Case, plain.Job(before.Case))
		if err != nil || after.Judged.Beats(before.Judged) || before.Verdict.Stopped() && !after.Verdict.Stopped() {
			return &before, err
		}
		if after.Outcome.TimedOut() && !before.Outcome.TimedOut() {
			break // it needs its zeros
		}
	}
	return nil, nil
}

// mostReruns is how many imperfect runs are repeated to see whether they vary.
const mostReruns = 4

// checkStability flags a program whose mark might not repeat. One that passes
// every case has shown as much already.
func checkStability(ctx context.Context, p *program.Program, runs []program.Run, r *result.Result) error {
	imperfect := slices.DeleteFunc(program.ShortestFirst(runs), func(r program.Run) bool {
		return r.Verdict == result.Pass || r.Outcome.Ending != sandbox.Finished
	})
	for _, first := range imperfect[:min(len(imperfect), mostReruns)] {
		second, err := p.Do(ctx, p.Runners.Rerun, p.Job(first.Case))
		if err != nil {
			return err
		}
		if !first.Printed(second.Stdout) || second.Signal != first.Outcome.Signal {
			addDoubts(r, fmt.Sprintf("The program is unstable: its output varies when case %s is run again.", first.Name))
			return nil
		}
	}
	if clock := p.Clock(); clock != "" && len(imperfect) > 0 {
		addDoubts(r, fmt.Sprintf("The program may be unstable: it calls %s, so its output can vary from run to run.", clock))
	}
	return nil
}
