package result

import (
	"slices"
	"testing"
	"unicode/utf8"

	"gopkg.in/yaml.v3"
)

func FuzzTextSurvivesYAML(f *testing.F) {
	for _, seed := range []string{"\nleading", "\ttab\nx", " a\n", "a \nb", "a\n\n", "0429", "no", "~", "a\n\tb\n", "\xff\n", "a\u0085b\nc", "a\n \n", "---\n...\n"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, s string) {
		before := Result{Submission: Submission{Source: Source(s)}}
		if utf8.ValidString(s) {
			before.Student, before.Cases = Quoted(s), []Case{{Name: s, Verdict: Pass}, {Diff: Text(s)}}
		}
		var after Result
		data, err := yaml.Marshal(before)
		if err == nil {
			err = yaml.Unmarshal(data, &after)
		}
		if err != nil || after.Student != before.Student || after.Submission.Source != before.Submission.Source || !slices.Equal(after.Cases, before.Cases) {
			t.Errorf("%v\n%s", err, data)
		}
	})
}

func TestSettle(t *testing.T) {
	earned, set := new(80*Whole), new(50*Whole)
	ban := []Violation{{Rule: "structs", Line: 1}}
	tests := []struct {
		name   string
		result Result
		ruling Ruling
		status Status
		mark   string
		review bool
	}{
		{"plain", Result{Findings: Findings{Earned: earned}}, Ruling{}, Graded, "80", false},
		{"zero", Result{Findings: Findings{Earned: new(Points)}}, Ruling{}, Graded, "0", true},
		{"doubt", Result{Findings: Findings{Earned: earned, Doubts: []Text{"?"}}}, Ruling{}, Graded, "80", true},
		{"late and banned", Result{Findings: Findings{Earned: earned, Late: "x"}, Violations: ban}, Ruling{}, Late, "0", true},
		{"one of two waived", Result{Findings: Findings{Earned: earned, Late: "x"}, Violations: ban}, Ruling{Waived: []Status{Late}}, Banned, "0", true},
		{"waived but broken", Result{Findings: Findings{Misnamed: "x", CompileError: "x"}}, Ruling{Waived: []Status{Misnamed}}, CompileError, "0", true},
		{"error is no zero", Result{Findings: Findings{Late: "x", Error: "x"}}, Ruling{Confirmed: true}, Error, "none", true},
		{"absent is no zero", Result{Findings: Findings{Absent: "x"}}, Ruling{Confirmed: true}, Absent, "none", false},
		{"set", Result{Findings: Findings{Absent: "x"}}, Ruling{Score: set}, Graded, "50", false},
	}
	for _, test := range tests {
		r := test.result
		if r.Settle(test.ruling); r.Status != test.status || r.Mark() != test.mark || r.Review != test.review {
			t.Errorf("%s: got %s %s, review %v", test.name, r.Status, r.Mark(), r.Review)
		}
	}
}

func TestARubricAndAdjustmentsStayWithinTheirBounds(t *testing.T) {
	items := []RubricItem{{Name: "a", Marks: -800}, {Name: "b", Marks: -700}}
	earning := []RubricItem{{Name: "a", Marks: 800}, {Name: "b", Marks: 700}}
	for name, c := range map[string]struct {
		rubric Rubric
		ruling Ruling
		want   Points
	}{
		"not filled in":     {Rubric{Marks: 1000, Items: items}, Ruling{}, 5000},
		"nothing found":     {Rubric{Marks: 1000, Items: items}, Ruling{Rubric: &[]string{}}, 6000},
		"own marks run out": {Rubric{Marks: 1000, Items: items}, Ruling{Rubric: &[]string{"a", "b"}}, 5000},
		"earned":            {Rubric{Marks: 1000, Items: earning}, Ruling{Rubric: &[]string{"a", "b"}}, 6000},
		"deductions":        {Rubric{Items: items}, Ruling{Rubric: &[]string{"a", "b"}}, 3500},
		"adjusted":          {Rubric{Items: items}, Ruling{Rubric: &[]string{"a"}, Adjustments: []Step{{Points: 9000}, {Points: -100}}}, 11000},
	} {
		r := Result{Summary: Summary{MaxScore: 11000}, Findings: Findings{Earned: new(Points(5000))}, Arithmetic: []Step{{Points: 5000}}, Rubric: &c.rubric}
		r.Settle(Ruling{Rubric: &[]string{"b"}, Adjustments: []Step{{Points: 1}}}) // leaves nothing behind
		r.Settle(c.ruling)
		var sum Points
		for _, step := range r.Arithmetic {
			sum += step.Points
		}
		if *r.Score != c.want || sum != c.want {
			t.Errorf("%s: the mark is %s and the steps come to %s, want %s", name, r.Score, sum, c.want)
		}
	}
}
