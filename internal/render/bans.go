package render

import (
	"fmt"

	"grader/grader/result"
)

// missesRequirement reports whether the violation that speaks for a result is one of `required:`.
func missesRequirement(r *result.Result) bool {
	return len(r.Violations) > 0 && r.Violations[0].Rule == result.Required
}

func banTitle(r *result.Result) string {
	if missesRequirement(r) {
		return "It lacks something that the paper requires"
	}
	return "It uses something that the paper bans"
}

// banWarning tells a student who checks their program what its violations mean.
func banWarning(r *result.Result) string {
	what, cost := "breaks a ban", "means no credit"
	if missesRequirement(r) {
		what = "misses a requirement"
	}
	if r.Findings.BanCost != nil {
		cost = "costs marks"
	}
	return fmt.Sprintf("It compiles, but %s, which %s.", what, cost)
}

// violationLabel is the word beside its line in the source.
func violationLabel(v result.Violation) string {
	if v.Rule == result.Required {
		return "Required"
	}
	return "Banned"
}

func describeViolation(v result.Violation) string {
	if v.Rule == result.Required {
		return fmt.Sprintf("Required%s: %s.", onLine(v.File, v.Line), v.Message)
	}
	return fmt.Sprintf("Banned (%s)%s: %s.", v.Rule, onLine(v.File, v.Line), v.Message)
}
