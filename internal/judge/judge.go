// Package judge decides how much of a program's output is right. Every exam has
// one Judge, whether its paper is in Go or comes from the examiner's settings.
package judge

import (
	"context"
	"slices"
	"strings"

	"grader/grader/config"
	"grader/grader/result"
	"grader/reference"
)

// An Outcome is Pass, Whitespace, Misformat or Wrong, with the credit earned.
type Outcome struct {
	Verdict result.Verdict
	reference.Judgement
}

// Beats reports whether o earns a greater share of its case than other.
func (o Outcome) Beats(other Outcome) bool { return o.Earned*other.Possible > other.Earned*o.Possible }

// An Answer is what a program printed for one case.
type Answer struct{ Input, Expected, Output string }

// A Reading weighs one program's answers. An error is the examiner's.
type Reading func(context.Context, Answer) (Outcome, error)

// A Judge is safe for concurrent use, and never sees two programs together.
type Judge struct {
	// Read looks at a program's answers together. The Reading then weighs each
	// of them, and any further answer of the same program.
	Read func([]Answer) Reading
	// Guesses is true of a judge that reads layouts by rule of thumb, and so may
	// take a right answer in an unfamiliar one for wrong.
	Guesses bool
}

// CaseByCase returns the Judge that needs nothing but the answer in hand.
func CaseByCase(weigh Reading) Judge {
	return Judge{Read: func([]Answer) Reading { return weigh }}
}

// Weigh judges an answer as a program's only one.
func (j Judge) Weigh(ctx context.Context, a Answer) (Outcome, error) {
	return j.Read([]Answer{a})(ctx, a)
}

// Right returns the Outcome of an output that earns all its credit.
func Right(verdict result.Verdict, reason string) Outcome {
	return Outcome{verdict, reference.Judgement{Earned: 1, Possible: 1, Reason: reason}}
}

// Wrong returns the Outcome of an output that earns nothing.
func Wrong(reason string) Outcome {
	return Outcome{result.Wrong, reference.Judgement{Possible: 1, Reason: reason}}
}

// New returns the exam's Judge, unless that is a checker program. The expected
// outputs of all its cases tell wording from answers.
func New(exam *config.Exam, paper reference.Paper, expected []string) Judge {
	switch exam.Compare {
	case config.Exact:
		return allOrNothing(func(expected, output string) bool { return false })
	case config.Tokens:
		return allOrNothing(func(expected, output string) bool {
			return slices.Equal(strings.FieldsFunc(expected, isSpace), strings.FieldsFunc(output, isSpace))
		})
	case config.Numbers:
		return allOrNothing(func(expected, output string) bool { return near(exam.Tolerance, expected, output) })
	case config.Pattern:
		return CaseByCase(byPattern(exam.Pattern, exam.Tolerance))
	}
	if paper.Judge != nil {
		j := CaseByCase(tiers(func(a Answer) reference.Judgement { return paper.Judge(a.Input, a.Output) }))
		j.Guesses = true
		return j
	}
	return CaseByCase(tiers(newWording(expected).judge))
}

// Data returns a reference.Paper's Parse for an exam that has none.
func Data(exam *config.Exam) func(string) string {
	return func(output string) string {
		if exam.Pattern != nil {
			return strings.Join(pick(exam.Pattern, output), "\n")
		}
		return strings.Join(lex(output), " ")
	}
}

func allOrNothing(same func(expected, output string) bool) Judge {
	return CaseByCase(func(_ context.Context, a Answer) (Outcome, error) {
		if a.Output == a.Expected || same(a.Expected, a.Output) {
			return Right(result.Pass, ""), nil
		}
		return Wrong(sentence(firstDifference(a.Expected, a.Output, same))), nil
	})
}

func tiers(judge func(Answer) reference.Judgement) Reading {
	return func(_ context.Context, a Answer) (Outcome, error) {
		expected, output := a.Expected, a.Output
		if output == expected {
			return Right(result.Pass, ""), nil
		}
		if LookAlike(expected, output) {
			return Right(result.Whitespace, "Only blanks differ: "+firstDifference(expected, output, nil)+"."), nil
		}
		judgement := judge(a)
		if judgement.Right() {
			reason := "The answers are right, but " + firstDifference(expected, output, LookAlike) + "."
			return Right(result.Misformat, reason), nil
		}
		judgement.Reason = sentence(judgement.Reason)
		return Outcome{result.Wrong, judgement}, nil
	}
}
