// Package program is the one step of marking: build a set of files, run it on
// cases, and judge what it printed. Students' answers, models, mutants and
// replays all take it.
package program

import (
	"context"
	"fmt"
	"time"

	"grader/grader/cc"
	"grader/grader/config"
	"grader/grader/machine"
	"grader/grader/result"
	"grader/grader/sandbox"
	"grader/grader/suite"
	"grader/internal/call"
	"grader/internal/judge"
	"grader/internal/judge/facts"
)

// Terms are what an exam holds every program to.
type Terms struct {
	*config.Exam
	Judge judge.Judge
	// Data are the examiner's files that every run finds beside it.
	Data []sandbox.File
	// Parse reduces an output to the data that it states; see reference.Paper.
	Parse func(output string) string
	// TimeFollowsSize is true if a right program needs time in proportion to
	// the size of a case, so that its quick runs say how long the others may take.
	TimeFollowsSize bool
	// Skeleton holds what the examiner's skeleton prints, by the case's name, or is nil.
	Skeleton map[string]string
	// Call is nil unless the question is a function, which Driver then calls.
	Call   *call.Function
	Driver sandbox.File
	// Rulings are the examiner's on programs' own wordings.
	Rulings []facts.Ruling
}

// FullMarks is the most that a program can earn, with any bonus parts.
func (t Terms) FullMarks() result.Points {
	most := t.MaxScore
	for _, part := range t.Parts {
		if part.Bonus {
			most += part.Marks
		}
	}
	return most
}

// A Program is a set of files, compiled. It is safe for concurrent use except
// for RunAll, JudgeAll and Probe.
type Program struct {
	cc.Build
	Terms   Terms
	Runners machine.Runners
	// LargeFrames is true if Unzeroed found a function with large local variables.
	LargeFrames bool

	// Wordings are the guesses that JudgeAll's verdicts rest on.
	Wordings []facts.Wording

	// reading is how the judge understood the program in JudgeAll, or nil.
	reading judge.Reading
	pace    pace
	finders finders
}

// Build compiles unit. If it does not compile, the Program has a Failure and
// must not be run; an error means that the grader could not tell.
func Build(ctx context.Context, terms Terms, runners machine.Runners, unit cc.Unit) (p *Program, err error) {
	p = &Program{Terms: terms, Runners: runners, pace: pace{terms: terms}}
	if terms.Call != nil {
		p.Build, err = compileFunction(ctx, terms, runners, unit)
	} else {
		p.Build, err = runners.Compiler.Compile(ctx, unit)
	}
	return p, err
}

// Job returns the program's run on a case, under the exam's limits.
func (p *Program) Job(c suite.Case) sandbox.Job { return p.Terms.CaseJob(p.Binary, c) }

// PacedJob is Job with less time, if the program has been seen to time out.
func (p *Program) PacedJob(c suite.Case) sandbox.Job { return p.jobWithin(c, p.pace.limit(c)) }

func (p *Program) jobWithin(c suite.Case, limit time.Duration) sandbox.Job {
	job := p.Job(c)
	job.Limits.CPU, job.Limits.Wall = min(job.Limits.CPU, limit), min(job.Limits.Wall, limit)
	return job
}

// Execute runs a job without judging it. The Verdict is empty unless the
// program was stopped.
func (p *Program) Execute(ctx context.Context, c suite.Case, job sandbox.Job) (Run, error) {
	return p.execute(ctx, p.Runners.Run, c, job)
}

func (p *Program) execute(ctx context.Context, run sandbox.Runner, c suite.Case, job sandbox.Job) (r Run, err error) {
	r = Run{Case: c, Limit: job.Limits.Wall}
	if r.Outcome, err = p.Do(ctx, run, job); err != nil {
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
	return p.run(ctx, p.Runners.Run, c, job)
}

func (p *Program) run(ctx context.Context, run sandbox.Runner, c suite.Case, job sandbox.Job) (Run, error) {
	r, err := p.execute(ctx, run, c, job)
	if err == nil {
		err = p.judge(ctx, &r)
	}
	return r, err
}

// Probe is Run for one of many inputs that are tried only to explain a mark.
func (p *Program) Probe(ctx context.Context, c suite.Case) (Run, error) {
	return p.probe(ctx, p.Runners.Run, c)
}

func (p *Program) probe(ctx context.Context, run sandbox.Runner, c suite.Case) (Run, error) {
	r, err := p.run(ctx, run, c, p.PacedJob(c))
	if r.Outcome.TimedOut() {
		p.pace.note(r)
	}
	return r, err
}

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
	gaveUp := r.Outcome.ExitStatus != 0 && !r.Judged.Right()
	if status := r.Outcome.ExitStatus; status != 0 && p.Terms.NonzeroExitFails && p.Terms.ExitStatus == "" && r.Judged.Verdict != result.Wrong {
		r.Judged = r.Judged.Forfeit(judge.WrongStatus, fmt.Sprintf("The program exited with status %d; this exam requires 0.", status))
	}
	r.Verdict = r.Judged.Verdict
	// A program that handles a refused allocation gives up by itself.
	if limit := p.Terms.Limits.Memory; gaveUp && r.Outcome.PeakMemory > limit*3/4 {
		r.Verdict, r.Stop = result.MemoryLimit, fmt.Sprintf("The program gave up, having used nearly all of the %d MB of memory allowed.", limit>>20)
	}
	return nil
}
