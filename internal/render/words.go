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

// verdictSign tells apart, without colour, the verdicts of cases that lose marks.
func verdictSign(verdict result.Verdict) string {
	if hasRightAnswers(verdict) {
		return "≈"
	}
	return "✗"
}

func hasRightAnswers(verdict result.Verdict) bool {
	return verdict.Passed() || verdict == result.Misformat
}

// LostMarks reports whether one of a result's cases did. Blanks are free unless the exam has a deduction for them.
func LostMarks(r *result.Result, c result.Case) bool {
	return !c.Verdict.Passed() || c.Verdict == result.Whitespace && hasStep(r, result.WhitespaceDeduction)
}

func hasStep(r *result.Result, code result.StepCode) bool {
	return slices.ContainsFunc(r.Arithmetic, func(s result.Step) bool { return s.Code == code })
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

// when writes a time in RFC 3339 as people do, and leaves anything else as it is.
func when(stamp result.Quoted) string {
	at, err := time.Parse(time.RFC3339, string(stamp))
	if err != nil {
		return text.Line(string(stamp))
	}
	return strings.TrimSuffix(at.Format("2 Jan 2006, 15:04:05 UTC-07:00"), "+00:00")
}

// drawnName is what gen-cases calls a case that has only a line of the model or a random seed
// to be known by. An examiner's own seeds are shorter.
var drawnName = regexp.MustCompile(`^(model-line-\d+(-\d+|-seed-\d+)?|seed-\d{7,})$`)

// caseLabel leaves out of a case's name what means nothing to a student.
func caseLabel(name string) string { return drawnName.ReplaceAllString(name, "generated") }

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
