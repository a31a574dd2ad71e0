package result

import "fmt"

// BanEvidence states the first violation, if there is one.
func (r *Result) BanEvidence() Text {
	if len(r.Violations) == 0 {
		return ""
	}
	v := r.Violations[0]
	if v.Rule == Required {
		return Text(fmt.Sprintf("It misses a requirement on %s: %s.", Place(v.File, v.Line), v.Message))
	}
	return Text(fmt.Sprintf("It breaks a ban on %s: %s.", Place(v.File, v.Line), v.Message))
}

// isBanned reports whether the program's violations take the whole mark, and not a deduction.
func (r *Result) isBanned() bool { return len(r.Violations) > 0 && r.Findings.BanCost == nil }

// banCost is the deduction for the violations, as it stands under the waivers.
func (r *Result) banCost() Points {
	if r.Findings.BanCost == nil || r.waives(Banned) {
		return 0
	}
	return *r.Findings.BanCost
}

func (r *Result) deductBan(t *tally) {
	if r.banCost() > 0 {
		t.add(BanStep, "A rule about the code is broken, taken once", -r.banCost())
		t.steps[len(t.steps)-1].Code = BanDeduction
	}
}
