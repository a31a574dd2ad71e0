package override

import (
	"cmp"
	"fmt"
	"slices"

	"grader/grader/result"
	"grader/grader/text"
)

// Why a decision no longer counts, as result.Decision stores it.
const (
	voidWithdrawn    = "withdrawn"
	voidReplaced     = "replaced"
	voidOtherProgram = "not for this program"
	voidAboveMaximum = "above the maximum"
)

// Concerns reports whether the decision is about this student and exam.
func (o Override) Concerns(s result.Summary) bool { return o.Student == s.Student && o.Exam == s.Exam }

// about returns the decisions that concern a result, and have not been undone.
func about(overrides []Override, s result.Summary) (made []Override) {
	for _, o := range overrides {
		if o.Concerns(s) {
			made = append(made, o)
		}
	}
	return WithoutUndone(made)
}

// inForce returns the decisions about a result, less what has been withdrawn.
// One that has been withdrawn wholly keeps its place, and decides nothing.
func inForce(overrides []Override, s result.Summary) []Override {
	left := about(overrides, s)
	for i, later := range left {
		for j := range left[:i] {
			for _, k := range left[j].withdrawnBy(later) {
				k.remove(&left[j])
			}
		}
	}
	return left
}

// Withdraws reports whether a decision takes back any of the earlier ones.
func Withdraws(o Override, earlier []Override) bool {
	return slices.ContainsFunc(inForce(earlier, result.Summary{Student: o.Student, Exam: o.Exam}), func(left Override) bool {
		return len(left.withdrawnBy(o)) > 0
	})
}

// EditsToMark returns those that count for r but have not been marked, or nil.
func EditsToMark(r *result.Result, overrides []Override) []result.Edit {
	for _, o := range slices.Backward(inForce(overrides, r.Summary)) {
		if !o.mends() {
			continue
		}
		isForThisSource := o.SourceSHA256 == "" || o.SourceSHA256 == Source(r)
		if isForThisSource && o.mended(r) == nil {
			return o.Edits
		}
		break // only the last one counts
	}
	return nil
}

// mended returns what the decision's edits earn, if r knows that.
func (o Override) mended(r *result.Result) *result.Repair {
	for _, known := range []*result.Repair{r.Repair, r.Mended} {
		// A decision without edits accepts whatever repair the grader has found.
		if known != nil && (slices.Equal(known.Edits, o.Edits) || o.Edits == nil && known == r.Repair) {
			mended := *known
			mended.Cost, mended.Automatic = *cmp.Or(o.Cost, &known.Cost), false
			return &mended
		}
	}
	return nil
}

// Apply settles r under the decisions that concern it. The last mark, repair and
// rubric win; waivers and adjustments add up.
// A decision written by hand names no source or facts, so it
// is tied to those that it met first, which the last report remembers.
func Apply(r *result.Result, overrides []Override, lastReport func() []result.Decision) {
	Rule(r, overrides, func(string) []result.Decision { return lastReport() })
}

// Rule is Apply that tells the last report's decisions apart by exam or question,
// and returns the ruling.
func Rule(r *result.Result, overrides []Override, lastReport func(exam string) []result.Decision) result.Ruling {
	h := hearing{result: r, lastReport: lastReport}
	r.Questions = slices.Clone(r.Questions)
	for i := range r.Questions {
		h.Questions = append(h.Questions, Rule(&r.Questions[i], overrides, lastReport))
	}
	h.marked = *r
	r.Decisions, r.Comments = nil, nil
	made, left := about(overrides, r.Summary), inForce(overrides, r.Summary)
	for i := range made {
		h.hear(made[i], left[i], left[i+1:])
	}
	h.checkRubric()
	r.Settle(h.Ruling)
	return h.Ruling
}

// A hearing builds the ruling on one result, a decision at a time.
type hearing struct {
	result.Ruling
	result *result.Result
	// marked is the result as it came, with the marks of any mended copy.
	marked     result.Result
	lastReport func(exam string) []result.Decision
}

// hear takes one decision: as it was made, and what withdrawals have left of it.
func (h *hearing) hear(made, left Override, later []Override) {
	r := h.result
	void := h.add(left)
	if left.isReplaced(later) {
		void = voidReplaced
	}
	r.Settle(h.Ruling)

	d := made.decision(r, h.lastReport)
	d.Void = void
	if left.decides() {
		d.Action = result.Text(left.Action())
	} else if made.decides() {
		d.Void = voidWithdrawn
	}
	if d.Void == "" {
		d.Score = left.Score
	}
	if made.decides() || made.Withdraw != nil {
		r.Decisions = append(r.Decisions, d)
	}
	if left.Comment != "" {
		r.Comments = append(r.Comments, left.comment(r, d.Stale))
	}

	judgesSource := left.Adjust != nil || left.Rubric != nil || left.Comment != ""
	switch {
	case left.settles():
		// A later decision on today's facts shows that the examiner has looked.
		h.Doubts = changesSince(d, r, h.Score != nil)
		h.Confirmed = left.Confirm && h.Doubts == nil && d.Standing == Standing(r)
	case judgesSource && d.Stale && void == "" && h.Doubts == nil:
		h.Doubts = changesSince(d, r, false)
	}
}

// add makes a decision part of the ruling, and says why it is void, if it is.
func (h *hearing) add(o Override) (void string) {
	h.Waived = append(h.Waived, o.Waive...)
	if o.Rubric != nil {
		h.Rubric = o.Rubric
	}
	if o.mends() {
		h.Mended = o.mended(&h.marked)
		if h.Mended == nil {
			void = voidOtherProgram
		}
	}
	if o.Score != nil {
		h.Score, h.Adjustments = o.Score, nil
		if *o.Score > h.marked.MaxScore+h.marked.Bonus {
			h.Score, void = nil, voidAboveMaximum
		}
	}
	if o.Adjust != nil {
		h.Adjustments = append(h.Adjustments, result.Step{For: text.Line(string(o.Reason)), Points: *o.Adjust})
	}
	return void
}

// checkRubric sends a result back to the queue if it was given an item that has since gone.
func (h *hearing) checkRubric() {
	if h.Rubric == nil || h.result.Rubric == nil {
		return
	}
	for _, name := range *h.Rubric {
		if !slices.ContainsFunc(h.result.Rubric.Items, func(item result.RubricItem) bool { return item.Name == name }) {
			h.Doubts = append(h.Doubts, result.Text(fmt.Sprintf("The rubric no longer has the item “%s”, which was given; fill it in again.", text.Line(name))))
		}
	}
}
