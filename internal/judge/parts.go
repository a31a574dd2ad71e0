package judge

import (
	"slices"

	"grader/grader/config"
	"grader/grader/result"
	"grader/internal/judge/facts"
)

// PartOf returns the first of the examiner's parts that has an expected line of a case, or
// else the one that takes the rest, or else -1.
func PartOf(parts []config.Part, caseName, line string) int {
	rest := -1
	for i, part := range parts {
		hasCase := part.Cases == nil || slices.ContainsFunc(*part.Cases, func(pattern string) bool { return config.Matches(pattern, caseName) })
		switch {
		case part.Cases == nil && part.Lines == nil:
			rest = i
		case hasCase && (part.Lines == nil || part.Lines.MatchString(line)):
			return i
		}
	}
	return rest
}

// goesByCases reports whether a scheme only groups the cases, which any judge can follow.
func goesByCases(parts []config.Part) bool {
	return slices.ContainsFunc(parts, func(p config.Part) bool { return p.Cases != nil }) &&
		!slices.ContainsFunc(parts, func(p config.Part) bool { return p.Lines != nil })
}

// Scheme returns the examiner's parts, or under `compare: partial` those that the judge
// has found. It is nil if the cases are simply averaged.
func (j Judge) Scheme(exam *config.Exam) []config.Part {
	if exam.Parts != nil || j.Found == nil {
		return exam.Parts
	}
	return j.Found()
}

// withPart adds a part that has a percentage of the marks, and scales the others to the rest.
func withPart(exam *config.Exam, others []config.Part, part config.Part, percent result.Points) (parts []config.Part) {
	part.Marks = exam.MaxScore
	for _, other := range others {
		other.Marks = other.Marks * (100 - percent) / 100
		parts, part.Marks = append(parts, other), part.Marks-other.Marks
	}
	return append(parts, part)
}

// The questions of package facts count from 1.
const (
	statusQuestion = -1
	binaryQuestion = -2
	// The results of a call count down from here.
	firstResultQuestion = -1000
)

func wholeShare(part int, stake facts.Stake) facts.Share {
	stake.Weight = facts.Whole
	return facts.Share{Part: part, Stakes: []facts.Stake{stake}}
}

// Forfeit returns the outcome of an answer that loses all its credit, whatever it printed.
func (o Outcome) Forfeit(kind, reason string) Outcome {
	wrong := Wrong(reason)
	wrong.Kind = kind
	for _, share := range o.Shares {
		wrong.Shares = append(wrong.Shares, share.Lost())
	}
	return wrong
}
