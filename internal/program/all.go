package program

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"grader/grader/sandbox"
	"grader/grader/suite"
	"grader/internal/judge"
)

// What a program prints beyond the expected length is held, for the judge to see
// all together, until it comes to mostSurplus. After that a long output is judged
// at once and only its start is held, so that no flood sets the grader's memory.
const (
	mostSurplus = 4 << 20
	keptSurplus = 4 << 10
	keptStderr  = 1 << 10
)

// RunAll runs every case, and judges the answers together.
func (p *Program) RunAll(ctx context.Context, cases []suite.Case) ([]Run, error) {
	var held []judge.Answer
	surplus := 0
	series := p.Series(cases)
	runs, err := p.pace.runAll(cases, func(i int, limit time.Duration) (Run, error) {
		c := cases[i]
		r, err := p.execute(ctx, series.runner(i), c, p.jobWithin(c, limit))
		if err != nil {
			return r, err
		}
		r.Outcome.Stderr = start(r.Outcome.Stderr, keptStderr)
		over := len(r.Outcome.Stdout) - len(c.Expected) - keptSurplus
		if surplus += max(over, 0); over <= 0 || surplus <= mostSurplus {
			held = append(held, r.Answer())
			return r, nil
		}
		if p.reading == nil {
			p.read(append(held, r.Answer()))
		}
		err = p.judge(ctx, &r)
		r.whole, r.wholeSize = wholeDigest(r.Outcome.Stdout), len(r.Outcome.Stdout)
		r.Data = p.data(r)
		r.Outcome.Stdout = start(r.Outcome.Stdout, len(c.Expected)+keptSurplus)
		return r, err
	})
	if err != nil {
		return nil, err
	}
	return runs, p.JudgeAll(ctx, runs)
}

// start lets go of all but the first bytes of s.
func start(s string, size int) string {
	if len(s) <= size {
		return s
	}
	return strings.Clone(s[:size])
}

// JudgeAll fills in the verdicts of runs that Execute returned.
func (p *Program) JudgeAll(ctx context.Context, runs []Run) error {
	var unjudged []*Run
	var answers []judge.Answer
	for i, r := range runs {
		if r.whole == "" {
			unjudged, answers = append(unjudged, &runs[i]), append(answers, r.Answer())
		}
	}
	if len(answers) > 0 {
		p.read(answers)
	}
	for _, r := range unjudged {
		if err := p.judge(ctx, r); err != nil {
			return err
		}
	}
	if AnyWrong(runs) {
		for _, r := range unjudged {
			r.Data = p.data(*r)
		}
	}
	return nil
}

// read has the judge study the answers, but for those to cases that weigh nothing.
func (p *Program) read(answers []judge.Answer) {
	counted := slices.DeleteFunc(slices.Clone(answers), func(a judge.Answer) bool { return p.Terms.Weight(a.Name) == 0 })
	p.reading, p.Wordings = p.Terms.Judge.Read(judge.Program{Answers: counted, Source: p.Unit.Text(), Rulings: p.Terms.Rulings})
}

// data is empty for a time-out, since how far a program gets is the machine's doing.
func (p *Program) data(r Run) string {
	switch {
	case r.Outcome.TimedOut():
		return ""
	case r.Outcome.Ending == sandbox.Finished:
		return digest(p.Terms.Parse(r.Outcome.Stdout))
	case r.whole != "":
		return r.whole
	}
	return wholeDigest(r.Outcome.Stdout)
}

func wholeDigest(output string) string { return digest("flood", output) }

func digest(parts ...string) string {
	hash := sha256.New()
	for _, s := range parts {
		io.Copy(hash, io.LimitReader(strings.NewReader(s), int64(len(s)))) // without copying all of s
	}
	return fmt.Sprintf("%x", hash.Sum(nil))
}
