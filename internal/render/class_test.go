package render

import (
	"strings"
	"testing"

	"grader/grader/result"
)

func TestACaseThatNearlyEveryoneFailsIsPointedOut(t *testing.T) {
	var c Class
	for i := range 10 {
		hard := result.Case{Name: "hard", Verdict: result.Wrong}
		if i == 0 {
			hard.Verdict = result.Pass
		}
		c.Add(&result.Result{Summary: result.Summary{Student: result.Quoted(rune('a' + i))}, Cases: []result.Case{hard, {Name: "easy", Verdict: result.Pass}}}, "")
	}
	c.Rows()
	if got := describeExam(c.rows).Suspects; len(got) != 1 || got[0] != (caseRate{"hard", 1, 10}) {
		t.Errorf("the suspects are %v", got)
	}
}

func TestFaultsAreNamedWithoutADiagnosis(t *testing.T) {
	cases := func(verdicts ...result.Verdict) (all []result.Case) {
		for _, verdict := range verdicts {
			all = append(all, result.Case{Verdict: verdict})
		}
		return all
	}
	parts := []result.Part{{Name: "board", Score: 1, MaxScore: 2}, {Name: "totals", Score: 2, MaxScore: 2}}
	for want, r := range map[string]result.Result{
		"":                                {Cases: cases(result.Pass, result.Whitespace)},
		"Right answers in another format": {Cases: cases(result.Misformat)},
		"Blanks that cost marks":          {Cases: cases(result.Whitespace), Arithmetic: []result.Step{{Code: result.WhitespaceDeduction}}},
		"Crashes, Wrong answers":          {Cases: cases(result.Wrong, result.Crash)},
		"Wrong answers: board":            {Cases: cases(result.Wrong), Parts: parts},
		"off-by-one":                      {Cases: cases(result.Wrong), Diagnosis: []result.Diagnosis{{Fault: "off-by-one"}}},
		"Breaks a ban: goto":              {Violations: []result.Violation{{Rule: "goto", Line: 1}, {Rule: "goto", Line: 2}}},
	} {
		var got []string
		for _, d := range faultsOf(&r) {
			got = append(got, d.Fault)
		}
		if strings.Join(got, ", ") != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestASlipOfFormatDoesNotMakeACaseHard(t *testing.T) {
	var c Class
	for i, verdict := range []result.Verdict{result.Misformat, result.Whitespace, result.Wrong} {
		c.Add(&result.Result{Summary: result.Summary{Student: result.Quoted(rune('a' + i))}, Cases: []result.Case{{Name: "one", Verdict: verdict}}}, "")
	}
	c.Rows()
	got := describeExam(c.rows).Cases
	if got[0] != (caseRate{"one", 2, 3}) {
		t.Errorf("the rates are %v", got)
	}
}
