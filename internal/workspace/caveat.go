package workspace

import (
	"fmt"
	"slices"

	"grader/grader/override"
	"grader/grader/result"
	"grader/internal/render"
)

// caveat says why a decision has less effect on a result than one would think, or is empty.
func caveat(o override.Override, whole *result.Result) string {
	r := whole.Task(o.Exam)
	isCounted := slices.ContainsFunc(r.Arithmetic, func(s result.Step) bool { return s.Kind == result.RepairStep })
	switch {
	case r != whole && whole.HasSetMark() && o.Action() != "commented":
		return fmt.Sprintf("the total stays %s, as was set before; for this to count, add a decision with --withdraw score and no question", whole.Mark())
	case o.Score == nil && r.HasSetMark() && len(o.Waive) > 0:
		return fmt.Sprintf("the mark stays %s, as was set before; for the waiver to count, add a decision with --withdraw score", r.Mark())
	case o.Score == nil && r.HasSetMark() && (o.Edits != nil || o.Rubric != nil):
		return fmt.Sprintf("the mark stays %s, as was set before; for this to count, add a decision with --withdraw score", r.Mark())
	case o.Edits != nil && !isCounted && r.Mended.WouldBeScore > 0:
		return fmt.Sprintf("the mark stays %s, since the changed program breaks a ban; waive that for it to count", r.Mark())
	case o.Edits != nil && !isCounted:
		return fmt.Sprintf("the mark stays %s, since the repair earns %s and costs %s", r.Mark(), r.Mended.Score, r.Mended.Cost)
	case o.Withdraw != nil && slices.ContainsFunc(r.Questions, func(q result.Result) bool { return render.Decisive(&q) != nil }):
		return "decisions on single questions still count; withdraw those with --question"
	}
	return ""
}
