package grader

import (
	"context"
	"fmt"
	"slices"
	"time"

	"grader/grader/compare"
	"grader/grader/result"
	"grader/grader/sandbox"
	"grader/grader/suite"
)

// A run is a program's go at one case.
type run struct {
	suite.Case
	outcome sandbox.Outcome
	limit   time.Duration
	// compared judges what was printed, even if the program was then stopped.
	compared compare.Outcome
	verdict  result.Verdict
	// stop says why the program was stopped, if it was.
	stop string
	// cutShort is true if it timed out under less than the full limit.
	cutShort bool
}

// run gives the program at most limit, within the exam's own limits.
func (p *program) run(ctx context.Context, c suite.Case, limit time.Duration) (run, error) {
	return p.judge(ctx, p.job(c, limit), c)
}

func (p *program) job(c suite.Case, limit time.Duration) sandbox.Job {
	job := p.exam.Job(p.build.Binary, c)
	job.Limits.CPU, job.Limits.Wall = min(job.Limits.CPU, limit), min(job.Limits.Wall, limit)
	return job
}

func (p *program) judge(ctx context.Context, job sandbox.Job, c suite.Case) (r run, err error) {
	r = run{Case: c, limit: job.Limits.Wall}
	if r.outcome, err = p.bench.Run(ctx, job); err != nil {
		return r, err
	}
	if r.outcome.Stdout == c.Expected {
		r.outcome.Stdout = c.Expected // so that only one copy is kept
	}
	if r.compared, err = p.exam.Compare(ctx, c.Input, c.Expected, r.outcome.Stdout); err != nil {
		return r, fmt.Errorf("case %s: %w", c.Name, err)
	}
	r.verdict, r.stop = p.build.Stop(r.outcome, job.Limits)
	if r.cutShort = r.verdict == result.Timeout && r.limit < p.exam.Limits.Wall; r.cutShort {
		r.stop += " It had less time here, having used up the full limit on other cases."
	}
	if r.verdict != "" {
		return r, nil
	}
	if status := r.outcome.ExitStatus; status != 0 && p.exam.NonzeroExitFails && r.compared.Verdict != result.Wrong {
		r.compared = compare.Wrong(fmt.Sprintf("The program exited with status %d; this exam requires 0.", status))
		r.compared.Kind = "exit status"
	}
	r.verdict = r.compared.Verdict
	return r, nil
}

// runCases runs every case. See pace for how it keeps endless loops cheap.
func (p *program) runCases(ctx context.Context) ([]run, error) {
	runs := make([]run, len(p.exam.Cases))
	attempt := func(i int, limit time.Duration) (err error) {
		if runs[i], err = p.run(ctx, p.exam.Cases[i], limit); err == nil {
			p.pace.note(runs[i])
		}
		return err
	}
	for i, c := range p.exam.Cases {
		if err := attempt(i, p.pace.limit(c)); err != nil {
			return nil, err
		}
	}
	// What was cut short runs again: at the full limit until the pace is sure,
	// and whenever a finished run has since raised the short one.
	for again := p.pace.wasted > 0; again; {
		again = false
		for _, i := range p.pace.likeliestFirst() {
			limit := p.pace.limit(runs[i].Case)
			if !p.pace.sure() {
				limit = p.exam.Limits.Wall
			}
			if runs[i].cutShort && runs[i].limit < limit {
				if err := attempt(i, limit); err != nil {
					return nil, err
				}
				again = true
			}
		}
	}
	return runs, nil
}

// mostReruns is how many imperfect runs are repeated to see whether they vary.
const mostReruns = 4

// checkStability flags a program whose mark might not repeat. One that passes
// every case has shown as much already.
func (p *program) checkStability(ctx context.Context, runs []run, r *result.Result) error {
	imperfect := slices.DeleteFunc(p.shortestFirst(runs), func(r run) bool {
		return r.verdict == result.Pass || r.outcome.Ending != sandbox.Finished
	})
	for _, first := range imperfect[:min(len(imperfect), mostReruns)] {
		second, err := p.bench.Rerun(ctx, p.job(first.Case, p.exam.Limits.Wall))
		if err != nil {
			return err
		}
		if second.Stdout != first.outcome.Stdout || second.Signal != first.outcome.Signal {
			addDoubts(r, fmt.Sprintf("The program is unstable: its output varies when case %s is run again.", first.Name))
			return nil
		}
	}
	if clock := p.build.Clock(); clock != "" && len(imperfect) > 0 {
		addDoubts(r, fmt.Sprintf("The program may be unstable: it calls %s, so its output can vary from run to run.", clock))
	}
	return nil
}

func (p *program) shortestFirst(runs []run) []run {
	var sorted []run
	for _, i := range suite.ShortestFirst(p.exam.Cases) {
		sorted = append(sorted, runs[i])
	}
	return sorted
}
