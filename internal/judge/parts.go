package judge

import (
	"slices"

	"grader/grader/config"
	"grader/grader/result"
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
	if exam.Parts != nil || j.Model == nil || exam.Compare != config.Partial {
		return exam.Parts
	}
	var parts []config.Part
	for _, found := range j.Model().Parts() {
		parts = append(parts, config.Part{Name: found.Name, Marks: exam.MaxScore * result.Points(found.Percent) / 100})
	}
	return parts
}
