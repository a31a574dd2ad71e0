package gradebook

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"grader/grader/result"
	"grader/grader/text"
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
	report := gradescopeReport{Score: r.Score.Float(), Output: gradescopeSummary(r), OutputFormat: "text", Tests: []gradescopeTest{}}
	cases := r.Cases
	for _, q := range r.Questions {
		report.Output += "\n\n" + gradescopeSummary(q)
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
			test.Output = paragraphs(test.Output, string(c.Reason), titled("Input", c.Input), titled("Difference", c.Diff))
		}
		report.Tests = append(report.Tests, test)
	}
	data, err := json.MarshalIndent(report, "", "  ")
	return append(data, '\n'), err
}

func gradescopeSummary(r result.Result) string {
	parts := []string{
		fmt.Sprintf("%s: %s out of %s (%s)", r.Exam, r.Mark(), r.MaxScore, strings.ReplaceAll(string(r.Status), "_", " ")),
		string(r.Findings.Late), string(r.Findings.Misnamed), string(r.Findings.CompileError),
	}
	for _, v := range r.Violations {
		parts = append(parts, fmt.Sprintf("L%s: %s", result.Place(v.File, v.Line)[1:], v.Message))
	}
	for _, d := range r.Diagnosis {
		parts = append(parts, string(d.Advice))
	}
	for _, d := range r.Decisions {
		if d.Void == "" {
			parts = append(parts, fmt.Sprintf("Examiner's decision: %s (%s)", d.Action, d.Reason))
		}
	}
	return paragraphs(append(parts, titled("Compiler", r.CompilerOutput))...)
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
