// Package program is the one step of marking: build a set of files, run it on
// cases, and judge what it printed. Students' answers, models, mutants and
// replays all take it.
package program

import (
	"context"
	"crypto/sha256"
	"fmt"
	"time"

	"grader/grader/cc"
	"grader/grader/config"
	"grader/grader/machine"
	"grader/grader/result"
	"grader/grader/sandbox"
	"grader/grader/suite"
	"grader/internal/judge"
)

// Terms are what an exam holds every program to.
type Terms struct {
	*config.Exam
	Judge judge.Judge
	// Parse reduces an output to the data that it states; see reference.Paper.
	Parse func(output string) string
	// TimeFollowsSize is true if a right program needs time in proportion to
	// the size of a case, so that its quick runs say how long the others may take.
	TimeFollowsSize bool
}

// A Program is a set of files, compiled. It is safe for concurrent use except
// for RunAll, JudgeAll and Probe.
type Program struct {
	cc.Build
	Terms   Terms
	Runners machine.Runners

	// reading is how the judge understood the program in JudgeAll, or nil.
	reading judge.Reading
	pace    pace
}

// Build compiles unit. If it does not compile, the Program has a Failure and
// must not be run; an error means that the grader could not tell.
func Build(ctx context.Context, terms Terms, runners machine.Runners, unit cc.Unit) (*Program, error) {
	build, err := runners.Compiler.Compile(ctx, unit)
	return &Program{Build: build, Terms: terms, Runners: runners, pace: pace{terms: terms}}, err
}

// Job returns the program's run on a case, under the exam's limits.
func (p *Program) Job(c suite.Case) sandbox.Job { return CaseJob(p.Terms.Exam, p.Binary, c) }

// PacedJob is Job with less time, if the program has been seen to time out.
func (p *Program) PacedJob(c suite.Case) sandbox.Job { return p.jobWithin(c, p.pace.limit(c)) }

func (p *Program) jobWithin(c suite.Case, limit time.Duration) sandbox.Job {
	job := p.Job(c)
	job.Limits.CPU, job.Limits.Wall = min(job.Limits.CPU, limit), min(job.Limits.Wall, limit)
	return job
}

// Execute runs a job without judging it. The Verdict is empty unless the
// program was stopped.
func (p *Program) Execute(ctx context.Context, c suite.Case, job sandbox.Job) (r Run, err error) {
	r = Run{Case: c, Limit: job.Limits.Wall}
	if r.Outcome, err = p.Runners.Run(ctx, job); err != nil {
		return r, err
	}
	if r.Outcome.Stdout == c.Expected {
		r.Outcome.Stdout = c.Expected // so that only one copy is kept
	}
	r.Verdict, r.Stop = p.Stop(r.Outcome, job.Limits)
	if r.CutShort = r.Verdict == result.Timeout && r.Limit < p.Terms.Limits.Wall; r.CutShort {
		r.Stop += " It had less time here, having used up the full limit on other cases."
	}
	return r, nil
}

// Run runs a job and judges it as an answer to c, in the light of what RunAll saw.
func (p *Program) Run(ctx context.Context, c suite.Case, job sandbox.Job) (Run, error) {
	r, err := p.Execute(ctx, c, job)
	if err == nil {
		err = p.judge(ctx, &r)
	}
	return r, err
}

// Probe is Run for one of many inputs that are tried only to explain a mark.
func (p *Program) Probe(ctx context.Context, c suite.Case) (Run, error) {
	r, err := p.Run(ctx, c, p.PacedJob(c))
	if r.Outcome.TimedOut() {
		p.pace.note(r)
	}
	return r, err
}

// RunAll runs every case, and judges the answers together.
func (p *Program) RunAll(ctx context.Context, cases []suite.Case) ([]Run, error) {
	runs, err := p.pace.runAll(cases, func(c suite.Case, limit time.Duration) (Run, error) {
		return p.Execute(ctx, c, p.jobWithin(c, limit))
	})
	if err != nil {
		return nil, err
	}
	return runs, p.JudgeAll(ctx, runs)
}

// JudgeAll fills in the verdicts of runs that Execute returned.
func (p *Program) JudgeAll(ctx context.Context, runs []Run) error {
	answers := make([]judge.Answer, len(runs))
	for i, r := range runs {
		answers[i] = r.Answer()
	}
	p.reading = p.Terms.Judge.Read(answers)
	for i := range runs {
		if err := p.judge(ctx, &runs[i]); err != nil {
			return err
		}
	}
	if AnyWrong(runs) {
		for i := range runs {
			runs[i].Data = p.data(runs[i].Outcome)
		}
	}
	return nil
}

// data is empty for a time-out, since how far a program gets is the machine's doing.
func (p *Program) data(outcome sandbox.Outcome) string {
	switch {
	case outcome.TimedOut():
		return ""
	case outcome.Ending == sandbox.Finished:
		return digest(p.Terms.Parse(outcome.Stdout))
	}
	return digest("flood" + outcome.Stdout)
}

func digest(s string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(s))) }

func (p *Program) judge(ctx context.Context, r *Run) (err error) {
	weigh := p.reading
	if weigh == nil {
		weigh = p.Terms.Judge.Weigh
	}
	if r.Judged, err = weigh(ctx, r.Answer()); err != nil {
		return fmt.Errorf("case %s: %w", r.Name, err)
	}
	if r.Verdict != "" {
		return nil
	}
	if status := r.Outcome.ExitStatus; status != 0 && p.Terms.NonzeroExitFails && r.Judged.Verdict != result.Wrong {
		r.Judged = judge.Wrong(fmt.Sprintf("The program exited with status %d; this exam requires 0.", status))
		r.Judged.Kind = "exit status"
	}
	r.Verdict = r.Judged.Verdict
	return nil
}
