package mark

import (
	"context"
	"fmt"
	"slices"

	"grader/grader/result"
	"grader/grader/sandbox"
	"grader/internal/program"
)

// raiseDoubts looks for reasons not to trust a mark that has been worked out.
func (e *Evaluation) raiseDoubts(ctx context.Context) error {
	if e.Earned > 0 && printsSkeleton(e.Terms, e.Runs) {
		e.doubt("It prints just what the skeleton that was handed out prints.")
	}
	if e.Terms.ConstantOutputCap == nil && e.Earned > 0 && program.IgnoresInput(e.Runs) {
		e.doubtPrivately("It prints the same whatever the input; `constant_output_cap:` or `compare: partial` would limit its mark.")
	}
	if e.Any(func(r program.Run) bool { return r.Judged.RightButForStatus }) {
		e.doubt("On some cases its output is right, but it earns nothing there because it exits with a failing status.")
	}
	if at := slices.IndexFunc(e.Runs, func(r program.Run) bool { return r.Judged.MayBeRight != "" }); at >= 0 {
		e.doubtPrivately("Some of its answers may be right: " + e.Runs[at].Judged.MayBeRight + ".")
	}
	if e.restsOnShortLimit() {
		e.doubtPrivately("It kept timing out, so some cases were stopped early. If it may only be slow, set `limits: {shorten: false}` and run again.")
	}
	if e.Terms.Judge.Guesses && e.mayBeMisread() {
		e.Doubts = append(e.Doubts, Doubt{
			Text: "Its answers look wrong, but its layout may not be the paper's; check that they were read rightly.", Private: true, OfLayout: true,
		})
	}
	return e.checkStability(ctx)
}

// restsOnShortLimit reports whether the full limit could have given another mark:
// more credit, or no deduction for being stopped.
func (e *Evaluation) restsOnShortLimit() bool {
	runs := weighing(e.Terms, e.Runs)
	stoppedAnyway := slices.ContainsFunc(runs, func(r program.Run) bool { return r.Verdict.Stopped() && !r.CutShort })
	return slices.ContainsFunc(runs, func(r program.Run) bool { return r.CutShort && (!r.Judged.Right() || !stoppedAnyway) })
}

// mayBeMisread reports whether a program lost credit although no output of its
// has shown that the judge understands how it is laid out.
func (e *Evaluation) mayBeMisread() bool {
	printed := func(verdict result.Verdict) bool {
		return e.Any(func(r program.Run) bool { return r.Verdict == verdict && r.Outcome.Stdout != "" })
	}
	keepsToLayout := !printed(result.Misformat) && (printed(result.Pass) || printed(result.Whitespace))
	return printed(result.Wrong) && !keepsToLayout
}

// mostReruns is how many imperfect runs are repeated to see whether they vary.
const mostReruns = 4

// checkStability flags a program whose mark might not repeat. One that passes
// every case has shown as much already.
func (e *Evaluation) checkStability(ctx context.Context) error {
	imperfect := slices.DeleteFunc(program.ShortestFirst(e.Runs), func(r program.Run) bool {
		return r.Verdict == result.Pass || r.Outcome.Ending != sandbox.Finished
	})
	for _, first := range imperfect[:min(len(imperfect), mostReruns)] {
		second, err := e.Do(ctx, e.Runners.Rerun, e.Job(first.Case))
		if err != nil {
			return err
		}
		if !first.Printed(second.Stdout) || second.Signal != first.Outcome.Signal {
			e.doubt(fmt.Sprintf("The program is unstable: its output varies when case %s is run again.", first.Name))
			return nil
		}
	}
	if e.Clock() != "" && len(imperfect) > 0 {
		e.doubt(fmt.Sprintf("The program may be unstable: it calls %s, so its output can vary from run to run.", e.Clock()))
	}
	return nil
}
