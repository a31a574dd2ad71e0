package judge

import (
	"context"
	"fmt"
	"slices"

	"grader/grader/config"
	"grader/grader/result"
	"grader/internal/judge/facts"
	"grader/internal/judge/stream"
)

// WrongStatus is the Kind of an answer that ends with the wrong exit status.
const WrongStatus = "exit status"

// A statusJudge holds programs to the model's exit status. The judge of the text sees
// only the cases on which the model succeeds, so a usage message is never taken for data.
type statusJudge struct {
	exam *config.Exam
	text Judge
	// failing are the cases that count and on which the model fails.
	failing []string
	// percent is the share of the marks that the status gets, unless the examiner has parts.
	percent result.Points
}

// mostUnworked is the percentage that a program can earn without working an answer out.
const mostUnworked = 10

// withStatus makes the exit status part of each answer.
func withStatus(exam *config.Exam, evidence Evidence, ofText func(Evidence) Judge) Judge {
	s := statusJudge{exam: exam}
	succeeding := Evidence{Source: evidence.Source}
	var failingWeight, allWeight result.Points
	for i, c := range evidence.Cases {
		allWeight += exam.Weight(c.Name)
		switch {
		case !mustFail(c):
			succeeding.Cases = append(succeeding.Cases, c)
			if evidence.Skeleton != nil {
				printed, _ := stream.CutStatus(evidence.Skeleton[i])
				succeeding.Skeleton = append(succeeding.Skeleton, printed)
			}
		case exam.Weight(c.Name) > 0:
			s.failing, failingWeight = append(s.failing, c.Name), failingWeight+exam.Weight(c.Name)
		}
	}
	s.text, s.percent = ofText(succeeding), min(max(100*failingWeight/max(allWeight, 1), 1), mostUnworked)
	if saysNothing(succeeding.Cases) {
		s.percent = 100 - mostUnworked
	}
	j := s.text
	j.Read = s.read
	if s.text.Found != nil && s.failing != nil {
		j.Found, j.Survey = s.found, s.survey
	}
	return j
}

// saysNothing reports whether the outputs hold no answer, so that the status is the only one.
func saysNothing(cases []Answer) bool {
	if len(cases) == 1 {
		return cases[0].Expected == ""
	}
	return !slices.ContainsFunc(cases, func(c Answer) bool { return c.Expected != cases[0].Expected })
}

func mustFail(a Answer) bool {
	_, status := stream.CutStatus(a.Expected)
	return status != 0
}

func (s statusJudge) found() []config.Part {
	return withPart(s.exam, s.text.Found(), config.Part{Name: "the exit status", For: config.ForStatus}, s.percent)
}

func (s statusJudge) survey() facts.Survey {
	survey := s.text.Survey()
	for _, name := range s.failing {
		part, _ := s.partOf(name)
		survey.Add(part, "a failing exit status")
	}
	return survey
}

// partOf returns the part that a case's status counts in, and whether that is for nothing else.
func (s statusJudge) partOf(caseName string) (part int, isOwn bool) {
	if s.exam.Parts != nil {
		return partFor(s.exam.Parts, config.ForStatus, caseName)
	}
	return len(s.text.Found()), s.failing != nil
}

func (s statusJudge) read(p Program) (Reading, []facts.Wording) {
	var judged []Answer
	for _, a := range p.Answers {
		_, status := stream.CutStatus(a.Output)
		if status == 0 && !mustFail(a) {
			judged = append(judged, a)
		}
	}
	p.Answers = judged
	weigh, wordings := s.text.Read(p)
	return func(ctx context.Context, a Answer) (Outcome, error) { return s.weigh(ctx, weigh, a) }, wordings
}

func (s statusJudge) weigh(ctx context.Context, weighText Reading, a Answer) (outcome Outcome, err error) {
	var want, got int
	a.Expected, want = stream.CutStatus(a.Expected)
	a.Output, got = stream.CutStatus(a.Output)
	matches := want == got || s.exam.ExitStatus == config.NonzeroStatus && want != 0 && got != 0
	switch {
	case want != 0 && !matches:
		outcome = outcome.Forfeit(WrongStatus, s.reason(want, got))
	case want != 0 && s.exam.Compare != config.Exact:
		outcome = Right(result.Pass, "")
	default:
		outcome, err = weighText(ctx, a)
	}
	if want == 0 && !matches {
		printedRight := outcome.Right()
		outcome = outcome.Forfeit(WrongStatus, s.reason(want, got))
		outcome.RightButForStatus = printedRight
	}
	if s.text.Found == nil {
		return outcome, err
	}
	// In a part of its own, not failing is an answer too, so that always failing earns nothing.
	part, isOwn := s.partOf(a.Name)
	if want != 0 || isOwn {
		outcome.Shares = append(slices.Clip(outcome.Shares), s.share(part, want, matches))
	}
	return outcome, err
}

func (s statusJudge) share(part, want int, isRight bool) facts.Share {
	if s.exam.ExitStatus == config.NonzeroStatus {
		want = min(want, 1)
	}
	// Each status has a lazy program, which always exits with it.
	const mostLazy = 64
	share := wholeShare(part, facts.Stake{Question: statusQuestion, Lazy: 1 << (want % mostLazy)})
	if !isRight {
		return share.Lost()
	}
	return share
}

func (s statusJudge) reason(want, got int) string {
	wanted := fmt.Sprint("status ", want)
	if want != 0 && s.exam.ExitStatus == config.NonzeroStatus {
		wanted = "a status other than 0"
	}
	return fmt.Sprintf("The program exits with status %d. For this input it should exit with %s.", got, wanted)
}
