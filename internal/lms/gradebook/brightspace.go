package gradebook

import (
	"regexp"
	"strings"

	"grader/internal/lms/names"
)

// A grade item is headed like Lab 4 Points Grade <Numeric MaxPoints:10 Weight:5>.
// Brightspace imports no other kind of number.
var (
	pointsGrade = regexp.MustCompile(`(?i)^(.+) Points Grade(?: ?<.*>)?$`)
	maxPoints   = regexp.MustCompile(`<[^<:]*: ?([\d.,]+)[^<]*>$`)
)

func gradeItemTitle(heading string) string {
	if m := pointsGrade.FindStringSubmatch(heading); m != nil {
		return strings.TrimSpace(m[1])
	}
	return heading
}

func (x *exporter) brightspaceGradebook() ([]byte, error) {
	l, err := x.readSheet(false)
	if err != nil {
		return nil, err
	}
	targets, err := x.assignmentTargets(l, gradeItemTitle, "Practical Exam Points Grade")
	if err != nil {
		return nil, err
	}
	for i, t := range targets {
		if m := maxPoints.FindStringSubmatch(l.Heading.Cell(t.column)); m != nil {
			targets[i].maximum = m[1]
		}
	}
	return x.fill(l, targets)
}

func (x *exporter) brightspaceFeedback() ([]byte, error) {
	return x.pagesInFolders("Brightspace", func(folder string) (path, owner string) {
		if b, ok := names.ParseBrightspace(folder); ok {
			return b.Upload, b.Name
		}
		return "", ""
	})
}
