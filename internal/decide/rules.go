package decide

import (
	"slices"

	"grader/grader/result"
)

// Broken returns the rules that a result or its questions break, waived or not.
func Broken(r *result.Result) []result.Status {
	return rulesWhere(r, breaks)
}

// rulesToWaive are those that one waiver lifts. Lateness that only has a cost is left
// for a waiver of its own, so that lifting a ban does not give that away too.
func rulesToWaive(r *result.Result) []result.Status {
	if rules := withholding(r); rules != nil {
		return rules
	}
	return rulesWhere(r, stillBreaks)
}

// withholding returns the rules that keep all credit from a program, or from its repair.
func withholding(r *result.Result) []result.Status {
	return rulesWhere(r, func(task *result.Result, rule result.Status) bool {
		hasCost := rule == result.Late && task.Findings.Penalty != nil
		return stillBreaks(task, rule) && !hasCost && !task.HasSetMark()
	})
}

// rulesWhere returns the rules of which something holds for a result or any of its questions.
func rulesWhere(r *result.Result, holds func(*result.Result, result.Status) bool) (rules []result.Status) {
	for _, rule := range []result.Status{result.Banned, result.Misnamed, result.Late} {
		if slices.ContainsFunc(append(r.Tasks(), r), func(task *result.Result) bool { return holds(task, rule) }) {
			rules = append(rules, rule)
		}
	}
	return rules
}

func breaks(task *result.Result, rule result.Status) bool {
	switch rule {
	case result.Banned:
		return len(task.Violations) > 0 || repairBreaksBan(task)
	case result.Misnamed:
		return task.Findings.Misnamed != ""
	}
	return task.Findings.Late != ""
}

func repairBreaksBan(task *result.Result) bool {
	repair := task.Counting()
	return repair != nil && repair.WouldBeScore > 0
}

// stillBreaks is false of a rule that has been waived, and of a ban that a mended copy keeps.
func stillBreaks(task *result.Result, rule result.Status) bool {
	isMended := rule == result.Banned && task.Mended != nil && task.Mended.Score > 0
	isOnlyAQuestions := rule == result.Late && task.Questions != nil && task.Findings.Penalty == nil
	return breaks(task, rule) && !slices.Contains(task.Waived, rule) && !isMended && !isOnlyAQuestions
}
