package gradebook

import (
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
// deductions keep the mark from being their sum. None of them is hidden, since Gradescope
// would then hide the total; a hidden case has only its name and verdict.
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
}

func (x *exporter) gradescopeResults() ([]byte, error) {
	if len(peopleIn(x.Results)) > 1 {
		return nil, errors.New("results.json is for one student, and the reports have several; choose one with --student")
	}
	if len(x.Results) > 1 {
		return nil, x.needExam()
	}
	r := x.Results[0]
	if r.Score == nil && r.Status != result.Absent {
		return nil, fmt.Errorf("%s has no mark to export (%s: %s); run again, or set one with grader override",
			text.Line(string(r.Student)), r.Status, text.Line(string(r.Findings.Error)))
	}
	report := gradescopeReport{Output: paragraphs(printed(withoutCases(r)), render.Provisional(&r)), OutputFormat: "text", Tests: []gradescopeTest{}}
	if r.Score == nil {
		// Gradescope shows no reason without a score, and the student can mend this by uploading again.
		report.Output = paragraphs(string(r.Findings.Absent), "There is nothing to mark, so this upload gets 0.")
	} else {
		report.Score = r.Score.Float()
	}
	for _, task := range r.Tasks() {
		for _, c := range task.Cases {
			report.Tests = append(report.Tests, gradescopeTestOf(task, c))
		}
	}
	data, err := json.MarshalIndent(report, "", "  ")
	return append(data, '\n'), err
}

func gradescopeTestOf(task *result.Result, c result.Case) gradescopeTest {
	test := gradescopeTest{Name: c.Name, Status: "passed", OutputFormat: "text"}
	_, question, isQuestion := strings.Cut(task.Exam, "/")
	if isQuestion {
		test.Name = question + "/" + c.Name
	}
	if render.LostMarks(task, c) {
		test.Status = "failed"
	}
	if c.Hidden {
		test.Output = paragraphs(string(c.Verdict), "This case is hidden.")
	} else {
		test.Output = paragraphs(string(c.Verdict), string(c.Reason), titled("Command", c.Command), titled("Input", c.Input), titled("Difference", c.Diff))
	}
	return test
}

// printed is a result as `grader show` gives it.
func printed(r result.Result) string {
	var out strings.Builder
	render.Print(&out, &r)
	return out.String()
}

// withoutCases leaves them to the tests.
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
