package render

import (
	"slices"

	"grader/grader/result"
)

// Arithmetic returns steps that add up to the mark. A stored result has no step for
// a rule or a set mark, so this adds one for whatever the others leave unexplained.
func Arithmetic(r *result.Result) []result.Step {
	if r.Score == nil {
		return nil
	}
	steps := slices.DeleteFunc(slices.Clone(r.Arithmetic), func(s result.Step) bool { return s.Kind == result.DecisionStep })
	unexplained := *r.Score
	for _, step := range steps {
		unexplained -= step.Points
	}
	why := whyNoCredit(r)
	if why == "" && (unexplained != 0 || len(steps) == 0) {
		why = "The examiner's decision"
	}
	if why == "" {
		return steps
	}
	// A rule takes what the work has earned, and adjustments come after it.
	at := slices.IndexFunc(steps, func(s result.Step) bool { return s.Kind == result.AdjustmentStep })
	if r.Status == result.CompileError {
		at = 0
	} else if at < 0 {
		at = len(steps)
	}
	return slices.Insert(steps, at, result.Step{For: why, Points: unexplained})
}

// whyNoCredit is empty for a graded result, and for a total, whose questions each say why.
func whyNoCredit(r *result.Result) string {
	if r.Questions != nil {
		return ""
	}
	if r.Status == result.Banned && missesRequirement(r) {
		return "No credit when a requirement is not met"
	}
	if r.Status == result.Absent && r.Submission.Function != "" {
		return "Not answered"
	}
	return map[result.Status]string{
		result.CompileError: "No case could be run",
		result.Banned:       "No credit when a ban is broken",
		result.Misnamed:     "No credit under another file name",
		result.Late:         "No credit after the deadline",
		result.Absent:       "Nothing was handed in",
	}[r.Status]
}
