package gradebook

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"grader/grader/result"
	"grader/grader/text"
	"grader/internal/render"
)

// A gradescopeReport is results.json. Its tests carry no scores, since bans and
// deductions keep the mark from being their sum.
type gradescopeReport struct {
	Score        float64          `json:"score"`
	Output       string           `json:"output"`
	OutputFormat string           `json:"output_format"`
	Tests        []gradescopeTest `json:"tests"`
}

type gradescopeTest struct {
	Name         string `json:"name"`
	Status       string `json:"status"`
	Output       string `json:"output"`
	OutputFormat string `json:"output_format"`
	Visibility   string `json:"visibility,omitempty"`
}

func (x *exporter) gradescopeResults() ([]byte, error) {
	if len(peopleIn(x.Results)) > 1 {
		return nil, errors.New("results.json is for one student, and the reports have several; choose one with --student")
	}
	if len(x.Results) > 1 {
		return nil, x.needExam()
	}
	r := x.Results[0]
	if r.Score == nil {
		return nil, fmt.Errorf("%s has no mark to export (%s: %s); run again, or set one with grader override",
			text.Line(string(r.Student)), r.Status, text.Line(string(cmp.Or(r.Findings.Error, r.Findings.Absent))))
	}
	report := gradescopeReport{Score: r.Score.Float(), Output: printed(withoutCases(r)), OutputFormat: "text", Tests: []gradescopeTest{}}
	cases := slices.Clone(r.Cases)
	for _, q := range r.Questions {
		for _, c := range q.Cases {
			c.Name = string(q.Name) + "/" + c.Name
			cases = append(cases, c)
		}
	}
	for _, c := range cases {
		test := gradescopeTest{Name: c.Name, Status: "failed", Output: string(c.Verdict), OutputFormat: "text"}
		if c.Verdict.Passed() {
			test.Status = "passed"
		}
		if c.Hidden {
			test.Visibility = "hidden"
		} else {
			test.Output = paragraphs(test.Output, string(c.Reason), titled("Command", c.Command), titled("Input", c.Input), titled("Difference", c.Diff))
		}
		report.Tests = append(report.Tests, test)
	}
	data, err := json.MarshalIndent(report, "", "  ")
	return append(data, '\n'), err
}

// printed is a result as `grader show` gives it.
func printed(r result.Result) string {
	var out strings.Builder
	render.Print(&out, &r)
	return out.String()
}

// withoutCases leaves them to the tests, of which Gradescope can hide some.
func withoutCases(r result.Result) result.Result {
	r.Cases, r.Questions = nil, slices.Clone(r.Questions)
	for i, q := range r.Questions {
		r.Questions[i] = withoutCases(q)
	}
	return r
}

func titled(title string, body result.Text) string {
	if body == "" {
		return ""
	}
	return title + ":\n" + string(body)
}

func paragraphs(parts ...string) string {
	var kept []string
	for _, part := range parts {
		if part != "" {
			kept = append(kept, text.Safe(strings.TrimRight(part, "\n")))
		}
	}
	return strings.Join(kept, "\n\n")
}
