package gradebook

import (
	"slices"
	"strings"

	"grader/grader/result"
	"grader/grader/text"
)

// A share is one cell of the breakdown of a mark.
type share struct {
	heading string
	// score is nil where there is none yet.
	score *result.Points
}

// questionShares have the headings NAME_score. For a question such as max, whose
// heading is taken, it is question:NAME_score; no question's name has a colon.
func questionShares(r result.Result) (shares []share) {
	for _, q := range r.Questions {
		heading := string(q.Name) + "_score"
		if isTaken(heading, fixedHeadings()) {
			heading = "question:" + heading
		}
		shares = append(shares, share{heading, q.Score})
	}
	return shares
}

// isTaken ignores letter case, as a spreadsheet's look-ups do.
func isTaken(heading string, headings []string) bool {
	return slices.ContainsFunc(headings, func(other string) bool { return strings.EqualFold(other, heading) })
}

// partShares have the headings part:NAME_score, or QUESTION:part:NAME_score.
func partShares(r result.Result) (shares []share) {
	for _, task := range r.Tasks() {
		for _, part := range task.Parts {
			shares = append(shares, share{prefixOf(task) + "part:" + text.Line(string(part.Name)) + "_score", &part.Score})
		}
	}
	return shares
}

// rubricShares have the headings QUESTION:rubric_score, and own for the exam's.
func rubricShares(r result.Result, own string) (shares []share) {
	for _, q := range r.Questions {
		if q.Rubric != nil {
			shares = append(shares, share{prefixOf(&q) + "rubric_score", rubricScore(q)})
		}
	}
	if r.Rubric != nil {
		shares = append(shares, share{own, rubricScore(r)})
	}
	return shares
}

func prefixOf(task *result.Result) string {
	_, question, isQuestion := strings.Cut(task.Exam, "/")
	if !isQuestion {
		return ""
	}
	return question + ":"
}

// rubricScore is what the rubric adds or takes. It is nil until that is filled in,
// and where a set mark leaves it no say.
func rubricScore(r result.Result) *result.Points {
	if !r.Rubric.Filled || r.HasSetMark() || r.Score == nil {
		return nil
	}
	var sum result.Points
	for _, step := range r.Arithmetic {
		if step.Kind == result.RubricStep {
			sum += step.Points
		}
	}
	return &sum
}
