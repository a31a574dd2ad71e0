package render

import (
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
