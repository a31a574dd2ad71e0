package render

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"grader/grader/result"
	"grader/grader/text"
)

// StatusLabel returns a status as people read it.
func StatusLabel(status result.Status) string {
	switch status {
	case result.CompileError:
		return "compile error"
	case result.Error:
		return "grader error"
	}
	return string(status)
}

func verdictLabel(verdict result.Verdict) string {
	return strings.ReplaceAll(string(verdict), "_", " ")
}

// verdictSign tells verdicts apart without colour.
func verdictSign(verdict result.Verdict) string {
	switch {
	case verdict.Passed():
		return "✓"
	case verdict == result.Misformat:
		return "≈"
	}
	return "✗"
}

// tally counts cases by verdict, as in "21 pass, 38 wrong".
func tally(cases []result.Case) string {
	var verdicts []result.Verdict
	counts := map[result.Verdict]int{}
	for _, c := range cases {
		counts[c.Verdict]++
		if counts[c.Verdict] == 1 {
			verdicts = append(verdicts, c.Verdict)
		}
	}
	var parts []string
	for _, verdict := range verdicts {
		parts = append(parts, fmt.Sprintf("%d %s", counts[verdict], verdictLabel(verdict)))
	}
	return strings.Join(parts, ", ")
}

// legend explains the signs that a diff may show.
func legend(unified result.Text) string {
	meanings := []string{"· is a space"}
	for _, sign := range [][2]string{
		{`\t`, "a tab"}, {`\r`, "a carriage return"}, {`\x`, "starts the code of a byte that cannot be shown"}, {"∎", "ends a line that has no newline"},
	} {
		if strings.Contains(string(unified), sign[0]) {
			meanings = append(meanings, sign[0]+" "+sign[1])
		}
	}
	return "In the lines that differ, " + strings.Join(meanings, ", ") + "."
}

// Headline is the first thing to know about a result, or empty if all is well.
func Headline(r *result.Result) string {
	failed := slices.IndexFunc(r.Cases, func(c result.Case) bool { return !c.Verdict.Passed() })
	rules, decision := rules(r), Decisive(r)
	switch {
	case decision != nil && !r.Review:
		return describeDecision(*decision)
	case len(rules) > 0 && !rules[0].Settled:
		return rules[0].Text
	case r.Questions != nil:
		return byQuestion(r)
	case r.Findings.OwnWording != "" && r.Review:
		return string(r.ReviewReasons[0])
	case cause(r) != "":
		return cause(r)
	case failed >= 0:
		return "Fails a hidden case."
	case len(r.ReviewReasons) > 0:
		return string(r.ReviewReasons[0])
	case len(r.MemoryErrors) > 0:
		return "Right output, but a memory error."
	case len(r.UndefinedBehaviour) > 0:
		return "Right output, but undefined behaviour."
	case r.Findings.Penalty != nil:
		return string(r.Findings.Late)
	case len(r.Leaks) > 0:
		return "Right output, but it leaks."
	}
	return ""
}

// cause is why a program that runs is wrong, or empty.
func cause(r *result.Result) string {
	if len(r.Diagnosis) > 0 {
		return r.Diagnosis[0].Fault
	}
	return string(cmp.Or(r.SmallestFailure, &result.Case{}).Reason)
}

// when writes a time in RFC 3339 as people do, and leaves anything else as it is.
func when(stamp result.Quoted) string {
	at, err := time.Parse(time.RFC3339, string(stamp))
	if err != nil {
		return text.Line(string(stamp))
	}
	return strings.TrimSuffix(at.Format("2 Jan 2006, 15:04:05 UTC-07:00"), "+00:00")
}

var seed = regexp.MustCompile(`(model-line-\d+-)?\bseed-?\d+`)

// caseLabel leaves out of a case's name what means nothing to a student.
func caseLabel(name string) string { return seed.ReplaceAllString(name, "generated") }

// byQuestion gives each question's mark, and the first headline among them.
func byQuestion(r *result.Result) string {
	var marks []string
	first := ""
	for _, q := range r.Tasks() {
		marks = append(marks, fmt.Sprintf("%s %s/%s", q.Name, q.Mark(), q.MaxScore))
		if headline := Headline(q); first == "" && headline != "" {
			first = fmt.Sprintf(". %s: %s", q.Name, headline)
		}
	}
	if r.Findings.Penalty != nil {
		marks = append(marks, "late")
	}
	return strings.Join(marks, ", ") + first
}

// Decisive returns the decision that the mark follows: the one that set it, or
// else the last that counts. It is nil if there is none.
func Decisive(r *result.Result) *result.Decision {
	var last *result.Decision
	for i, d := range slices.Backward(r.Decisions) {
		if d.Void != "" {
			continue
		}
		if d.Score != nil {
			return &r.Decisions[i]
		}
		last = cmp.Or(last, &r.Decisions[i])
	}
	return last
}

func describeDecision(d result.Decision) string {
	if d.Reason == "" {
		return fmt.Sprintf("The examiner %s.", d.Action)
	}
	return fmt.Sprintf("The examiner %s: %s", d.Action, d.Reason)
}

// Provisional tells a student why their mark may still change, or is empty.
func Provisional(r *result.Result) string {
	switch {
	case r.Score == nil:
		return ""
	case r.Review:
		return "This mark is provisional until the examiner has looked at it."
	case r.Unfilled():
		return "This mark is provisional until the rubric is filled in."
	}
	return ""
}
