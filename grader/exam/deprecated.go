package exam

import (
	"context"
	"reflect"

	"grader/grader/compare"
	"grader/grader/config"
	"grader/grader/machine"
	"grader/internal/judge"
	"grader/internal/program"
)

// Deprecated: use WithoutCases.
func (l Loader) Paper(ctx context.Context, settings *config.Exam) (*Exam, error) {
	return l.WithoutCases(ctx, settings)
}

// InGo reports whether the paper is written in Go.
//
// Deprecated: nothing in marking depends on that.
func (e *Exam) InGo() bool { return e.Paper.Solve != nil && e.model == nil }

// compareAlone is Exam.Compare, unless the caller has put another there.
func (e *Exam) compareAlone(ctx context.Context, input, expected, output string) (compare.Outcome, error) {
	o, err := e.judge.Weigh(ctx, judge.Answer{Input: input, Expected: expected, Output: output})
	return compare.Outcome{Verdict: o.Verdict, Judgement: o.Judgement}, err
}

// callersJudge is the exam's judge, or the function that has replaced Exam.Compare.
func (e *Exam) callersJudge() judge.Judge {
	if e.Compare == nil || reflect.ValueOf(e.Compare).Pointer() == reflect.ValueOf(e.compareAlone).Pointer() {
		return e.judge
	}
	return judge.CaseByCase(func(ctx context.Context, a judge.Answer) (judge.Outcome, error) {
		o, err := e.Compare(ctx, a.Input, a.Expected, a.Output)
		return judge.Outcome{Verdict: o.Verdict, Judgement: o.Judgement}, err
	})
}

// Try builds and runs a faultless program under the exam's flags and limits.
//
// Deprecated: grader.NewMarker does this.
func (e *Exam) Try(ctx context.Context, bench machine.Bench) error {
	return program.TrySettings(ctx, e.Exam, machine.Runners(bench))
}
