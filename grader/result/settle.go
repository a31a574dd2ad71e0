package result

import "slices"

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
	r.settleMark(ruling)
	r.WouldBeScore = r.markIfWaived(ruling)
}

func (r *Result) settleMark(ruling Ruling) {
	r.Mended, r.Waived = ruling.Mended, slices.Compact(slices.Sorted(slices.Values(ruling.Waived)))
	if r.Questions != nil {
		r.addUp(ruling)
	}
	if r.Rubric != nil {
		r.Rubric = r.Rubric.filledWith(ruling.Rubric)
	}
	r.chooseStatus()

	t := r.work(ruling)
	worth := t.mark
	switch {
	case ruling.Score != nil:
		r.Status, t.mark = Graded, *ruling.Score
	case r.Questions == nil && r.Status.withholdsCredit():
		t.mark = 0
	}
	r.Score = nil
	if r.Status != Absent && r.Status != Error {
		t.adjust(ruling.Adjustments, worth, r.MaxScore+r.Bonus)
		r.Score = &t.mark
	}
	r.Arithmetic = t.steps

	if why := r.whyZero(); why != "" {
		r.ReviewReasons = slices.Insert(r.ReviewReasons, 0, why)
	}
	// The grader's own failure cannot be confirmed away.
	if ruling.Score != nil || ruling.Confirmed && r.Status != Error {
		r.ReviewReasons = nil
	}
	r.ReviewReasons = append(r.ReviewReasons, ruling.Doubts...)
	r.Review = len(r.ReviewReasons) > 0
}

// markIfWaived settles a copy with the rules lifted that withhold credit from the
// result or its questions. It is nil if there are none.
func (r *Result) markIfWaived(ruling Ruling) *Points {
	var rules []Status
	for _, task := range r.Tasks() {
		if task.Status.withholdsCredit() {
			rules = append(rules, task.rulesThatWithhold()...)
		}
	}
	if rules == nil || ruling.Score != nil || r.Score == nil {
		return nil
	}
	waived := *r
	ruling.Waived = slices.Concat(ruling.Waived, rules)
	waived.settleMark(ruling)
	if !r.Status.withholdsCredit() && waived.Mark() == r.Mark() {
		return nil
	}
	return waived.Score
}

func (r *Result) waives(rule Status) bool { return slices.Contains(r.Waived, rule) }

// HasSetMark reports whether a mark that the examiner set still stands.
func (r *Result) HasSetMark() bool {
	return slices.ContainsFunc(r.Decisions, func(d Decision) bool { return d.Score != nil })
}

// Mark returns the score as people read it: "87.5", or "none".
func (s Summary) Mark() string {
	if s.Score == nil {
		return "none"
	}
	return s.Score.String()
}
