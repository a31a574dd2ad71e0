package result

import (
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
	// Adjustments are added last, also to Score.
	Adjustments []Step
	// Rubric names the items that apply, or is nil until it is filled in.
	Rubric *[]string
	// Mended is the changed program that counts, if any.
	Mended *Repair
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
	if r.Mended = ruling.Mended; r.Questions != nil {
		r.addUp(ruling)
	}
	if r.Rubric != nil {
		r.Rubric = r.Rubric.filledWith(ruling.Rubric)
	}
	t := r.work(ruling)
	worth := t.mark
	r.chooseStatus(ruling)
	switch r.WouldBeScore = nil; {
	case ruling.Score != nil:
		r.Status, t.mark = Graded, *ruling.Score
	case r.Questions != nil:
		if withheld := r.withheld(); withheld > 0 && r.Status != Error || r.Status == Late {
			r.WouldBeScore = new(t.mark + withheld)
		}
	case r.Status == Banned, r.Status == Misnamed, r.Status == Late:
		r.WouldBeScore, t.mark = new(t.mark), 0
	}
	if r.Score = nil; r.Status != Absent && r.Status != Error {
		t.adjust(ruling.Adjustments, worth, r.MaxScore)
		r.Score = &t.mark
	}
	// The grader's own failure cannot be confirmed away.
	if ruling.Score != nil || ruling.Confirmed && r.Status != Error {
		r.ReviewReasons = nil
	}
	r.Arithmetic, r.ReviewReasons = t.steps, append(r.ReviewReasons, ruling.Doubts...)
	r.Review = len(r.ReviewReasons) > 0
}

// chooseStatus also gives the reasons for review.
func (r *Result) chooseStatus(ruling Ruling) {
	f := r.Findings
	if f.Penalty != nil {
		f.Late = ""
	}
	repaired := r.counted(ruling).Score > 0
	if repaired {
		f.CompileError = ""
	}
	ban := r.BanEvidence()
	if r.mendsBan(ruling) {
		ban = ""
	}
	r.Status, r.ReviewReasons = Graded, nil
	// Later rules outrank earlier ones; all are reasons for review.
	for _, rule := range []struct {
		status   Status
		evidence Text
	}{
		{CompileError, f.CompileError}, {Banned, ban}, {Misnamed, f.Misnamed}, {Late, f.Late},
		{Absent, f.Absent}, {Error, f.Error},
	} {
		if rule.evidence != "" && !slices.Contains(ruling.Waived, rule.status) {
			r.Status, r.ReviewReasons = rule.status, slices.Insert(r.ReviewReasons, 0, rule.evidence)
		}
	}
	if r.Status == Graded && f.Earned != nil && *f.Earned == 0 && r.Questions == nil && f.Penalty == nil && !repaired {
		r.ReviewReasons = append(r.ReviewReasons, Text(strings.TrimSpace("It compiles, but earns nothing. "+string(r.explanation()))))
	}
	if r.ReviewReasons = append(r.ReviewReasons, f.Doubts...); r.Questions != nil {
		r.speakForQuestions()
	}
}

// mendsBan reports whether a mended copy stands in for a program that breaks a ban.
// A copy that broke one too would have earned nothing.
func (r *Result) mendsBan(ruling Ruling) bool {
	return len(r.Violations) > 0 && r.Mended != nil && r.Mended.Score > 0 && !slices.Contains(ruling.Waived, Banned)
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

// HasSetMark reports whether a mark that the examiner set still stands.
func (r *Result) HasSetMark() bool {
	return slices.ContainsFunc(r.Decisions, func(d Decision) bool { return d.Score != nil })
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
