package result

import (
	"slices"
	"strings"
)

// withholdsCredit is true of the rules that make a mark 0 until they are waived.
func (s Status) withholdsCredit() bool { return s == Banned || s == Misnamed || s == Late }

// An obstacle keeps a result from being simply graded.
type obstacle struct {
	status   Status
	evidence Text
}

// obstacles returns those that are neither waived nor mended, the gravest first.
func (r *Result) obstacles() []obstacle {
	f, ban := r.Findings, r.BanEvidence()
	if f.Penalty != nil {
		f.Late = "" // it is paid for in the arithmetic
	}
	if r.usesRepair() {
		f.CompileError = ""
	}
	if !r.isBanned() || r.mendsBan() {
		ban = ""
	}
	all := []obstacle{{Error, f.Error}, {Absent, f.Absent}, {Late, f.Late}, {Misnamed, f.Misnamed}, {Banned, ban}, {CompileError, f.CompileError}}
	return slices.DeleteFunc(all, func(o obstacle) bool { return o.evidence == "" || r.waives(o.status) })
}

func (r *Result) rulesThatWithhold() (rules []Status) {
	for _, o := range r.obstacles() {
		if o.status.withholdsCredit() {
			rules = append(rules, o.status)
		}
	}
	return rules
}

// chooseStatus takes that of the gravest obstacle. Every obstacle and every doubt is
// a reason for review.
func (r *Result) chooseStatus() {
	if r.Questions != nil {
		r.speakForQuestions()
		return
	}
	r.Status, r.ReviewReasons = Graded, nil
	for i, o := range r.obstacles() {
		if i == 0 {
			r.Status = o.status
		}
		r.ReviewReasons = append(r.ReviewReasons, o.evidence)
	}
	if r.Findings.OwnWording != "" {
		r.ReviewReasons = append(r.ReviewReasons, r.Findings.OwnWording)
	}
	r.ReviewReasons = append(r.ReviewReasons, r.Findings.Doubts...)
	if r.usesRepair() {
		r.ReviewReasons = append(r.ReviewReasons, r.counted().Doubts...)
	}
	if r.usesRepair() && r.Counting() == r.Repair && r.Repair.CasesOnly {
		r.ReviewReasons = append(r.ReviewReasons, "The mark rests on a repair that was tried on no input beyond the cases.")
	}
}

// whyZero is the reason to review a graded result that earns nothing, or whose
// marks have all been taken. It is empty for any other.
func (r *Result) whyZero() Text {
	if r.Status != Graded {
		return ""
	}
	earned := r.Findings.Earned
	if earned != nil && *earned == 0 && !r.usesRepair() {
		if r.Questions != nil {
			return "" // each question speaks for itself
		}
		return Text(strings.TrimSpace("It compiles, but earns nothing. " + string(r.explanation())))
	}
	if *r.Score > 0 {
		return ""
	}
	for _, step := range slices.Backward(r.Arithmetic) {
		if step.Points < 0 {
			return Text("No marks are left after this: " + strings.TrimSuffix(step.For, ".") + ".")
		}
	}
	return ""
}

func (r *Result) explanation() Text {
	switch {
	case len(r.Diagnosis) > 0:
		return r.Diagnosis[0].Advice
	case r.SmallestFailure != nil:
		return r.SmallestFailure.Reason
	}
	return ""
}
