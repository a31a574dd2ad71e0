// Package judge decides how much of a program's output is right. Every exam has
// one Judge, whether its paper is in Go or comes from the examiner's settings.
package judge

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"
	"sync"

	"grader/grader/config"
	"grader/grader/result"
	"grader/internal/judge/facts"
	"grader/reference"
)

// An Outcome is Pass, Whitespace, Misformat or Wrong, with the credit earned.
type Outcome struct {
	Verdict result.Verdict
	reference.Judgement
	// Shares is the credit part by part, under `compare: partial`.
	Shares []facts.Share
	// Partly is true of a wrong answer that `compare: partial` would give much for.
	Partly bool
	// RightButForStatus is true of a right output from a program that then exits with a failing status.
	RightButForStatus bool
	// MayBeRight says how a wrong result of a call could be right under another reading of the paper.
	MayBeRight string
}

// Beats reports whether o earns a greater share of its case than other.
func (o Outcome) Beats(other Outcome) bool { return o.Earned*other.Possible > other.Earned*o.Possible }

// An Answer is what a program printed for one case.
type Answer = facts.Answer

// A Program is what a judge is given of one.
type Program = facts.Program

// A Reading weighs one program's answers. An error is the examiner's.
type Reading func(context.Context, Answer) (Outcome, error)

// A Judge is safe for concurrent use, and never sees two programs together.
type Judge struct {
	// Read looks at a program's answers together. The Reading then weighs each of them,
	// and any further answer of the same program. The wordings are its guesses.
	Read func(Program) (Reading, []facts.Wording)
	// Guesses is true of a judge that reads layouts by rule of thumb, and so may
	// take a right answer in an unfamiliar one for wrong.
	Guesses bool
	// Survey returns what has been learned from the expected outputs. It is nil for
	// a judge that learns nothing.
	Survey func() facts.Survey
	// Found returns the parts that the judge would share the marks among. It is nil
	// unless the judge gives Shares.
	Found func() []config.Part
	// FullCredit returns a paper's judgement of a right answer, for its parts. It is nil for any other judge.
	FullCredit func(Answer) reference.Judgement
}

// CaseByCase returns the Judge that needs nothing but the answer in hand.
func CaseByCase(weigh Reading) Judge {
	return Judge{Read: func(Program) (Reading, []facts.Wording) { return weigh, nil }}
}

// Weigh judges an answer as a program's only one.
func (j Judge) Weigh(ctx context.Context, a Answer) (Outcome, error) {
	weigh, _ := j.Read(Program{Answers: []Answer{a}})
	return weigh(ctx, a)
}

// Right returns the Outcome of an output that earns all its credit.
func Right(verdict result.Verdict, reason string) Outcome {
	return Outcome{Verdict: verdict, Judgement: reference.Judgement{Earned: 1, Possible: 1, Reason: reason}}
}

// Wrong returns the Outcome of an output that earns nothing.
func Wrong(reason string) Outcome {
	return Outcome{Verdict: result.Wrong, Judgement: reference.Judgement{Possible: 1, Reason: reason}}
}

// Evidence is what a judge may learn an exam's wording from.
type Evidence struct {
	// Cases need only their Name, Input and Expected.
	Cases []Answer
	// Skeleton holds what the examiner's skeleton prints for each, or is nil.
	Skeleton []string
	// Source is the model's, or empty.
	Source string
}

// New returns the exam's Judge, unless that is a checker program.
func New(exam *config.Exam, paper reference.Paper, evidence Evidence) Judge {
	ofOutput := func(evidence Evidence) Judge {
		if len(exam.BinaryOutputs()) == 0 {
			return ofText(exam, paper, evidence)
		}
		return withBinary(exam, evidence, func(texts Evidence) Judge { return ofText(exam, paper, texts) })
	}
	if exam.ExitStatus == "" {
		return ofOutput(evidence)
	}
	return withStatus(exam, evidence, ofOutput)
}

// ByChecker returns the Judge of an exam whose checker weighs each output.
func ByChecker(exam *config.Exam, check Reading) Judge {
	if exam.ExitStatus == "" {
		return CaseByCase(check)
	}
	return withStatus(exam, Evidence{}, func(Evidence) Judge { return CaseByCase(check) })
}

func ofText(exam *config.Exam, paper reference.Paper, evidence Evidence) Judge {
	var j Judge
	switch {
	case exam.Compare == config.Exact:
		j = allOrNothing(func(expected, output string) bool { return false })
	case exam.Compare == config.Tokens:
		j = allOrNothing(func(expected, output string) bool {
			return slices.Equal(strings.FieldsFunc(expected, isSpace), strings.FieldsFunc(output, isSpace))
		})
	case exam.Compare == config.Pattern:
		j = CaseByCase(byPattern(exam.Pattern, exam.Tolerance))
	case paper.Judge != nil && exam.Compare != config.Numbers && (exam.Parts == nil || goesByCases(exam.Parts)):
		j = CaseByCase(byPaper(paper))
		j.Guesses, j.FullCredit = true, fullCredit(paper)
	default:
		j = learned(exam, evidence)
	}
	if exam.AnyOrder {
		return inAnyOrder(j)
	}
	return j
}

var dataToken = regexp.MustCompile(`[A-Za-z\x{80}-\x{10ffff}]+|(?:\d|\.\d)+|[<>!=]=|\S`)

// Data returns a reference.Paper's Parse for an exam that has none.
func Data(exam *config.Exam) func(string) string {
	return func(output string) string {
		if len(exam.BinaryOutputs()) > 0 {
			return output
		}
		if exam.Pattern != nil {
			return strings.Join(pick(exam.Pattern, output), "\n")
		}
		return strings.Join(dataToken.FindAllString(output, -1), " ")
	}
}

func allOrNothing(same func(expected, output string) bool) Judge {
	return CaseByCase(func(_ context.Context, a Answer) (Outcome, error) {
		if a.Output == a.Expected || same(a.Expected, a.Output) {
			return Right(result.Pass, ""), nil
		}
		return Wrong(cmp.Or(outOfOrder(a), sentence(firstDifference(a.Expected, a.Output, same)))), nil
	})
}

// onPaper returns the outcome of an answer that looks like the expected one.
func onPaper(a Answer) (Outcome, bool) {
	switch {
	case a.Output == a.Expected:
		return Right(result.Pass, ""), true
	case LookAlike(a.Expected, a.Output):
		return Right(result.Whitespace, "Only blanks differ: "+firstDifference(a.Expected, a.Output, nil)+"."), true
	}
	return Outcome{}, false
}

func misformatted(a Answer) Outcome {
	return Right(result.Misformat, "The answers are right, but "+firstDifference(a.Expected, a.Output, LookAlike)+".")
}

func byPaper(paper reference.Paper) Reading {
	return func(_ context.Context, a Answer) (Outcome, error) {
		if outcome, ok := onPaper(a); ok {
			return outcome, nil
		}
		judgement := paper.Judge(a.Input, a.Output)
		if judgement.Right() {
			return misformatted(a), nil
		}
		judgement.Reason = sentence(judgement.Reason)
		return Outcome{Verdict: result.Wrong, Judgement: judgement}, nil
	}
}

// fullCredit judges each expected output once, however many programs ask.
func fullCredit(paper reference.Paper) func(Answer) reference.Judgement {
	var mu sync.Mutex
	known := map[string]reference.Judgement{}
	return func(a Answer) reference.Judgement {
		mu.Lock()
		defer mu.Unlock()
		if _, isKnown := known[a.Input]; !isKnown {
			known[a.Input] = paper.Judge(a.Input, a.Expected)
		}
		return known[a.Input]
	}
}
