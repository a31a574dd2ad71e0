package render

import (
	"cmp"
	"fmt"
	"grader/grader/result"
	"slices"
	"strings"
)

// Headline is the first thing to know about a result, or empty if all is well.
func Headline(r *result.Result) string {
	decision, rules := Decisive(r), rules(r)
	switch {
	case decision != nil && !r.Review:
		return describeDecision(*decision)
	case len(rules) > 0 && !rules[0].Settled:
		return rules[0].Text
	case r.Questions != nil:
		return byQuestion(r, Headline)
	}
	return trouble(r)
}

// mainFault is the first thing that is wrong with the work, whatever the examiner has decided about it.
func mainFault(r *result.Result) string {
	rule := ""
	found := rules(r)
	if len(found) > 0 {
		rule = found[0].Text
	}
	switch {
	case rule != "" && (r.Status != result.Graded || !found[0].Settled):
		return rule
	case r.Questions != nil:
		return byQuestion(r, mainFault)
	}
	return cmp.Or(trouble(r), rule)
}

// trouble is the first thing to know about a program that no rule holds back, or empty.
func trouble(r *result.Result) string {
	switch {
	case r.Findings.OwnWording != "" && r.Review:
		return string(r.ReviewReasons[0])
	case cause(r) != "":
		return cause(r)
	case slices.ContainsFunc(r.Cases, func(c result.Case) bool { return !c.Verdict.Passed() }):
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
	case hasStep(r, result.WhitespaceDeduction):
		return "Right output, but for blanks that cost marks."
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

// byQuestion gives each question's mark, and the first remark among them. Of many
// questions, it leaves out those with full marks, so that the remark stays in view.
func byQuestion(r *result.Result, remarkOn func(*result.Result) string) string {
	const fewQuestions = 3
	var marks []string
	first := ""
	for _, q := range r.Tasks() {
		isFull := q.Score != nil && *q.Score == q.MaxScore
		if !isFull || len(r.Questions) <= fewQuestions {
			marks = append(marks, fmt.Sprintf("%s %s/%s", q.Name, q.Mark(), q.MaxScore))
		}
		remark := remarkOn(q)
		if first == "" && remark != "" {
			first = fmt.Sprintf(". %s: %s", q.Name, remark)
		}
	}
	if r.Findings.Penalty != nil {
		marks = append(marks, "late")
	}
	return strings.TrimPrefix(strings.Join(marks, ", ")+first, ". ")
}

// decisionsInBrief has the decision that the mark follows, and that of each question.
func decisionsInBrief(r *result.Result) (sentences []string) {
	decision := Decisive(r)
	if decision != nil {
		sentences = append(sentences, describeDecision(*decision))
	}
	for i, q := range r.Questions {
		for _, sentence := range decisionsInBrief(&r.Questions[i]) {
			sentences = append(sentences, fmt.Sprintf("%s: %s", q.Name, sentence))
		}
	}
	return sentences
}
