package decide

import (
	"slices"

	"grader/grader/result"
)

// Broken returns the rules that a result or its questions break, waived or not.
func Broken(r *result.Result) []result.Status {
	return rulesWhere(r, breaks)
}

// rulesToWaive are those that one waiver lifts. A rule that only has a cost is left
// for a waiver of its own, so that lifting another does not give that away too.
func rulesToWaive(r *result.Result) []result.Status {
	if rules := withholding(r); rules != nil {
		return rules
	}
	rules := rulesWhere(r, stillBreaks)
	return rules[:min(len(rules), 1)]
}

// withholding returns the rules that keep all credit from a program, or from its repair.
func withholding(r *result.Result) []result.Status {
	return rulesWhere(r, func(task *result.Result, rule result.Status) bool {
		return stillBreaks(task, rule) && !onlyCosts(task, rule) && !task.HasSetMark()
	})
}

// onlyCosts reports whether a broken rule takes a deduction, and not the whole mark.
func onlyCosts(task *result.Result, rule result.Status) bool {
	if rule != result.Banned {
		return rule == result.Late && task.Findings.Penalty != nil
	}
	repairKeepsCredit := repairBreaksBan(task) && task.Counting().Score > 0
	return task.Findings.BanCost != nil || repairKeepsCredit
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
	copyKeepsBans := task.Mended != nil && task.Mended.Score > 0 && !repairBreaksBan(task)
	isMended := rule == result.Banned && copyKeepsBans && !hasUnusedRepair(task)
	isOnlyAQuestions := rule == result.Late && task.Questions != nil && task.Findings.Penalty == nil
	return breaks(task, rule) && !slices.Contains(task.Waived, rule) && !isMended && !isOnlyAQuestions
}
