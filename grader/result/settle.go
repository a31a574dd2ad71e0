package result

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// A Ruling is the sum of the examiner's decisions on one result.
type Ruling struct {
	// Score, if not nil, replaces the mark.
	Score *Points
	// Waived holds any of Banned, Misnamed and Late.
	Waived []Status
	// Confirmed takes the result off the review queue.
	Confirmed bool
	// Doubts put it on the queue whatever else was decided.
	Doubts []Text
	// Questions are the rulings on each, in order, if there are any.
	Questions []Ruling
}

// Settle works out Status, Score, WouldBeScore and Review from the findings
// and a ruling. It can be done again with another ruling.
func (r *Result) Settle(ruling Ruling) {
	if r.Questions != nil {
		r.addUp(ruling)
	}
	r.takePenalty(ruling)
	f := r.Findings
	if f.Penalty != nil {
		f.Late = ""
	}
	r.Status, r.Score, r.WouldBeScore, r.ReviewReasons = Graded, f.Earned, nil, nil
	// Later rules outrank earlier ones; all are reasons for review.
	for _, rule := range []struct {
		status   Status
		evidence Text
	}{
		{CompileError, f.CompileError}, {Banned, r.BanEvidence()}, {Misnamed, f.Misnamed}, {Late, f.Late},
		{Absent, f.Absent}, {Error, f.Error},
	} {
		if rule.evidence != "" && !slices.Contains(ruling.Waived, rule.status) {
			r.Status, r.ReviewReasons = rule.status, slices.Insert(r.ReviewReasons, 0, rule.evidence)
		}
	}
	switch r.Status {
	case Absent, Error:
		r.Score = nil
	case CompileError:
		r.Score = new(Points)
	case Banned, Misnamed, Late:
		r.Score, r.WouldBeScore = new(Points), cmp.Or(f.Earned, new(Points))
	case Graded:
		if f.Earned != nil && *f.Earned == 0 && r.Questions == nil && f.Penalty == nil {
			r.ReviewReasons = append(r.ReviewReasons, Text(strings.TrimSpace("It compiles, but earns nothing. "+string(r.explanation()))))
		}
	}
	r.ReviewReasons = append(r.ReviewReasons, f.Doubts...)
	if r.Questions != nil {
		r.speakForQuestions()
	}
	if ruling.Score != nil {
		r.Status, r.Score, r.WouldBeScore = Graded, ruling.Score, nil
	}
	// The grader's own failure cannot be confirmed away.
	if ruling.Score != nil || ruling.Confirmed && r.Status != Error {
		r.ReviewReasons = nil
	}
	r.ReviewReasons = append(r.ReviewReasons, ruling.Doubts...)
	r.Review = len(r.ReviewReasons) > 0
}

// takePenalty makes the last step of the arithmetic what lateness costs, unless
// that is waived.
func (r *Result) takePenalty(ruling Ruling) {
	penalty := r.Findings.Penalty
	if penalty == nil || r.Findings.Earned == nil {
		return
	}
	earned, steps := *r.Findings.Earned, slices.Clone(r.Arithmetic)
	if last := len(steps) - 1; last >= 0 && steps[last].For == penalty.For {
		earned, steps = earned-steps[last].Points, steps[:last]
	}
	if !slices.Contains(ruling.Waived, Late) {
		taken := max(penalty.Points, -earned)
		earned, steps = earned+taken, append(steps, Step{penalty.For, taken})
	}
	r.Findings.Earned, r.Arithmetic = &earned, steps
}

func (r *Result) explanation() Text {
	switch {
	case len(r.Diagnosis) > 0:
		return r.Diagnosis[0].Advice
	case r.SmallestFailure != nil:
		return r.SmallestFailure.Reason
	}
	return ""
}

// BanEvidence states the first violation, if there is one.
func (r *Result) BanEvidence() Text {
	if len(r.Violations) == 0 {
		return ""
	}
	v := r.Violations[0]
	return Text(fmt.Sprintf("It breaks a ban on %s: %s.", Place(v.File, v.Line), v.Message))
}

// Mark returns the score as people read it: "87.5", or "none".
func (s Summary) Mark() string {
	if s.Score == nil {
		return "none"
	}
	return s.Score.String()
}
