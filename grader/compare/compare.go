// Package compare weighs one output by itself, for programs that import the
// grader. Marking uses internal/judge, which sees all of a program's outputs.
package compare

import (
	"context"

	"grader/grader/config"
	"grader/grader/result"
	"grader/internal/judge"
	"grader/reference"
)

// An Outcome is Pass, Whitespace, Misformat or Wrong, with the credit earned.
type Outcome struct {
	Verdict result.Verdict
	reference.Judgement
}

// A Func compares an output with the expected one. An error is the examiner's.
type Func func(ctx context.Context, input, expected, output string) (Outcome, error)

func from(o judge.Outcome) Outcome { return Outcome{o.Verdict, o.Judgement} }

// Right returns the Outcome of an output that earns all its credit.
func Right(verdict result.Verdict, reason string) Outcome { return from(judge.Right(verdict, reason)) }

// Wrong returns the Outcome of an output that earns nothing.
func Wrong(reason string) Outcome { return from(judge.Wrong(reason)) }

// New returns the exam's comparison, unless that is a checker program.
func New(exam *config.Exam, paper reference.Paper, expected []string) Func {
	var evidence judge.Evidence
	for _, output := range expected {
		evidence.Cases = append(evidence.Cases, judge.Answer{Expected: output})
	}
	j := judge.New(exam, paper, evidence)
	return func(ctx context.Context, input, expected, output string) (Outcome, error) {
		outcome, err := j.Weigh(ctx, judge.Answer{Input: input, Expected: expected, Output: output})
		return from(outcome), err
	}
}

// Data returns a reference.Paper's Parse for an exam that has none.
func Data(exam *config.Exam) func(string) string { return judge.Data(exam) }

// LookAlike reports whether two outputs differ only in what paper would not show.
func LookAlike(a, b string) bool { return judge.LookAlike(a, b) }
