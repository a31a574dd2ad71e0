package repair

import (
	"slices"

	"grader/grader/result"
	"grader/internal/judge/facts"
	"grader/internal/mark"
	"grader/internal/program"
)

// addsFault reports whether a change breaks a rule, misuses memory, leaks or escapes a ruling where
// the program did not. A run that was stopped may only have been spared its fault, and so shows nothing.
func addsFault(before, after *mark.Evaluation) bool {
	if before.Runs == nil || len(after.Runs) != len(before.Runs) {
		return false
	}
	isNew := func(has func(program.Run) bool) bool {
		if before.Any(has) {
			return false
		}
		for i, r := range after.Runs {
			if has(r) && !before.Runs[i].Verdict.Stopped() {
				return true
			}
		}
		return false
	}
	isNewRule := func(v result.Violation) bool {
		return !slices.ContainsFunc(before.Violations, func(old result.Violation) bool { return old.Rule == v.Rule })
	}
	return slices.ContainsFunc(after.Violations, isNewRule) || escapesRuling(before.Wordings, after.Wordings) ||
		isNew(func(r program.Run) bool { return r.Memory.Misuse != nil }) ||
		isNew(func(r program.Run) bool { return len(r.Memory.Leaks) > 0 })
}

// escapesRuling reports whether a change keeps a wording that the examiner found wrong. A ruling
// on several holds only while all are there, so mending an innocent one would let off the rest.
func escapesRuling(before, after []facts.Wording) bool {
	return slices.ContainsFunc(after, func(kept facts.Wording) bool {
		return kept.State == facts.Open && slices.ContainsFunc(before, func(w facts.Wording) bool {
			return w.Pair == kept.Pair && w.State == facts.Rejected
		})
	})
}
