package mark

import (
	"context"
	"fmt"
	"slices"

	"grader/grader/result"
	"grader/grader/sandbox"
	"grader/internal/program"
)

// mostReruns is how many imperfect runs are repeated to see whether they vary.
const mostReruns = 4

// checkStability flags a program whose mark might not repeat. One that passes
// every case has shown as much already.
func checkStability(ctx context.Context, p *program.Program, runs []program.Run, r *result.Result) error {
	imperfect := slices.DeleteFunc(program.ShortestFirst(runs), func(r program.Run) bool {
		return r.Verdict == result.Pass || r.Outcome.Ending != sandbox.Finished
	})
	for _, first := range imperfect[:min(len(imperfect), mostReruns)] {
		second, err := p.Runners.Rerun(ctx, p.Job(first.Case))
		if err != nil {
			return err
		}
		if second.Stdout != first.Outcome.Stdout || second.Signal != first.Outcome.Signal {
			addDoubts(r, fmt.Sprintf("The program is unstable: its output varies when case %s is run again.", first.Name))
			return nil
		}
	}
	if clock := p.Clock(); clock != "" && len(imperfect) > 0 {
		addDoubts(r, fmt.Sprintf("The program may be unstable: it calls %s, so its output can vary from run to run.", clock))
	}
	return nil
}
