package decide

import (
	"fmt"
	"slices"

	"grader/grader/override"
	"grader/grader/result"
)

// Caveat says why a decision that has just been applied to an exam's result has less
// effect than one would think. It is nil if it has its full effect.
func Caveat(o override.Override, whole *result.Result) *Remark {
	r := whole.Task(o.Exam)
	goesUnderSetMark := len(o.Waive) > 0 || o.Edits != nil || o.Rubric != nil
	movesMark := goesUnderSetMark || o.Score != nil || o.Adjust != nil || o.Withdraw != nil
	repairIsUnused := o.Edits != nil && hasUnusedRepair(r)
	switch {
	case r != whole && whole.HasSetMark() && movesMark:
		return &Remark{fmt.Sprintf("the total stays %s, as was set before", whole.Mark()), "for this to count, add a decision with --withdraw score and no question"}
	case o.Score == nil && r.HasSetMark() && goesUnderSetMark:
		return &Remark{fmt.Sprintf("the mark stays %s, as was set before", r.Mark()), "for this to count, add a decision with --withdraw score"}
	case repairIsUnused && stillBreaks(r, result.Banned) && !onlyCosts(r, result.Banned):
		return &Remark{Fact: fmt.Sprintf("the mark stays %s, since the changed program breaks a ban; waive that for it to count", r.Mark())}
	case repairIsUnused:
		return &Remark{Fact: fmt.Sprintf("the mark stays %s, since the repair earns %s and costs %s", r.Mark(), earnedByCopy(r), r.Mended.Cost)}
	case o.Withdraw != nil && slices.ContainsFunc(r.Questions, hasDecision):
		return &Remark{"decisions on single questions still count", "withdraw those with --question"}
	}
	return nil
}

func hasUnusedRepair(r *result.Result) bool {
	return slices.ContainsFunc(r.Arithmetic, func(s result.Step) bool { return s.Code == result.UnusedRepair })
}

func earnedByCopy(r *result.Result) result.Points {
	if slices.Contains(r.Waived, result.Banned) {
		return max(r.Mended.Score, r.Mended.WouldBeScore)
	}
	return r.Mended.Score
}

func hasDecision(r result.Result) bool {
	return slices.ContainsFunc(r.Decisions, func(d result.Decision) bool { return d.Void == "" })
}
