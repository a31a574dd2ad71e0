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
	"grader/grader/text"
	"grader/internal/judge/facts"
)

// learned tells wording from data by what the expected outputs show. Under
// `compare: partial` a wrong case keeps some credit, and otherwise none.
func learned(exam *config.Exam, evidence Evidence) Judge {
	// Under `compare: tiers`, a class of right programs never needs it.
	model := sync.OnceValue(func() *facts.Model { return facts.Learn(lesson(exam, evidence)) })
	isPartial := exam.Compare == config.Partial
	read := func(p Program) (Reading, []facts.Wording) {
		p.AllOrNothing = !isPartial
		p.IsPlain = func(a Answer) bool {
			_, isPlain := plainlyRight(exam.Tolerance, a)
			return isPlain
		}
		reading := sync.OnceValue(func() *facts.Reading { return model().Read(p) })
		var wordings []facts.Wording
		if slices.ContainsFunc(p.Answers, func(a Answer) bool { return !p.IsPlain(a) }) {
			wordings = reading().Wordings
		}
		isSettled := !slices.ContainsFunc(wordings, func(w facts.Wording) bool { return w.State == facts.Open })
		return func(_ context.Context, a Answer) (Outcome, error) {
			outcome, isPlain := plainlyRight(exam.Tolerance, a)
			switch {
			case !isPlain:
				outcome = outcomeOf(reading().Weigh(a), a, isPartial, isSettled)
			case isPartial:
				outcome.Shares = model().FullShares(a)
			}
			return outcome, nil
		}, wordings
	}
	j := Judge{Read: read, Survey: func() facts.Survey { return model().Survey() }}
	if isPartial {
		j.Found = sync.OnceValue(func() []config.Part { return partsOf(exam, model()) })
	}
	return j
}

func partsOf(exam *config.Exam, model *facts.Model) (parts []config.Part) {
	var percent, given result.Points
	for _, found := range model.Parts() {
		// Rounding the running sum makes the parts add up to the maximum.
		percent += result.Points(found.Percent)
		part := config.Part{Name: found.Name, Marks: exam.MaxScore*percent/100 - given}
		given += part.Marks
		if found.Lines != "" {
			part.Lines, _ = regexp.Compile(found.Lines) // package facts has compiled it
		}
		parts = append(parts, part)
	}
	return parts
}

// lesson leaves out the cases that weigh nothing, so that they change nothing.
func lesson(exam *config.Exam, evidence Evidence) facts.Exam {
	lesson := facts.Exam{Source: evidence.Source}
	for i, a := range evidence.Cases {
		c := facts.Case{Name: a.Name, Input: a.Input, Expected: a.Expected, Weight: int64(exam.Weight(a.Name)), Hidden: exam.IsHidden(a.Name)}
		if evidence.Skeleton != nil {
			c.Skeleton = &evidence.Skeleton[i]
		}
		if c.Weight > 0 {
			lesson.Cases = append(lesson.Cases, c)
		}
	}
	if exam.Parts != nil {
		lesson.PartOf = func(caseName, line string) int { return PartOf(exam.Parts, caseName, line) }
	}
	if exam.Tolerance.Size > 0 {
		lesson.Near = func(want, got string) bool { return within(exam.Tolerance, want, got) }
	}
	return lesson
}

func outcomeOf(v facts.Verdict, a Answer, isPartial, isSettled bool) (outcome Outcome) {
	switch {
	case v.Right && isSettled:
		outcome = misformatted(a)
	case v.Right:
		outcome = Right(result.Misformat, "The answers are right if its own wording means what the paper's does: "+firstDifference(a.Expected, a.Output, LookAlike)+".")
	default:
		outcome = Wrong(cmp.Or(outOfOrder(a), v.Reason))
		outcome.Boards, outcome.Partly = v.Boards, !isPartial && 2*credit(v.Shares) >= facts.Whole
	}
	if v.Unfamiliar {
		outcome.Kind = "unfamiliar"
	}
	if isPartial {
		outcome.Shares = v.Shares
	}
	if isPartial && !v.Right {
		outcome.Earned, outcome.Possible = credit(v.Shares), facts.Whole
	}
	return outcome
}

var negativeZero = regexp.MustCompile(`(^|[^\d-])-(0\.0+)\b`)

// plainlyRight passes what is the expected output but for its encoding, the sign
// of a zero, or numbers within the tolerance.
func plainlyRight(tolerance config.Tolerance, a Answer) (Outcome, bool) {
	if outcome, ok := onPaper(a); ok || len(a.Output) > 2*len(a.Expected)+1000 {
		return outcome, ok
	}
	plain := func(s string) string {
		s = text.AsUTF8(s)
		if strings.Contains(s, "-0.0") {
			s = negativeZero.ReplaceAllString(s, "$1$2")
		}
		return s
	}
	a.Expected, a.Output = plain(a.Expected), plain(a.Output)
	if outcome, ok := onPaper(a); ok || tolerance.Size == 0 {
		return outcome, ok
	}
	return Right(result.Pass, ""), near(tolerance, a.Expected, a.Output)
}

// credit is a wrong case's shares as one, out of facts.Whole.
func credit(shares []facts.Share) int {
	earned := 0
	for _, share := range shares {
		earned += share.Earned()
	}
	return min(earned/max(len(shares), 1), facts.Whole-1)
}
