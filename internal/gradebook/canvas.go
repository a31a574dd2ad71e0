package gradebook

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"grader/internal/roster"
	"grader/internal/words"
)

func (x *exporter) canvasGradebook() ([]byte, error) {
	l, err := x.readSheet(false)
	if err != nil {
		return nil, err
	}
	targets, err := x.canvasTargets(l)
	if err != nil {
		return nil, err
	}
	// Points Possible is the row of nobody that has numbers in it.
	for i, t := range targets {
		for r, row := range l.Body {
			if _, ok := parseNumber(row.Cell(t.column)); ok && cmp.Or(l.IDs[r]...) == "" {
				targets[i].maximum = row.Cell(t.column)
				break
			}
		}
	}
	return x.fill(l, targets)
}

// assignmentTitle is a heading without the number that ends an assignment's.
func assignmentTitle(heading string) string {
	rest, closed := strings.CutSuffix(heading, ")")
	rest, id := words.CutNumber(rest)
	if title, opened := strings.CutSuffix(rest, "("); closed && opened && id != "" {
		return strings.TrimSpace(title)
	}
	return heading
}

func (x *exporter) canvasTargets(l *roster.List) (targets []target, err error) {
	if x.Column != "" {
		column, err := x.namedColumn(l)
		if err != nil {
			return nil, err
		}
		exam, err := x.soleExam(l.Heading.Cell(column))
		return []target{{exam: exam, column: column}}, err
	}
	var assignments []string
	for _, heading := range l.Heading.Cells {
		if assignmentTitle(heading) != heading {
			assignments = append(assignments, heading)
		}
	}
	if len(assignments) == 0 {
		return nil, fmt.Errorf("%s: no column is an assignment, headed like Practical Exam (1234); create it in Canvas and export the gradebook again, or name a column with --column",
			l.At(l.Heading))
	}
	exams := examsOf(x.Results)
	for _, exam := range exams {
		// A column that names no other exam is this one's if it names it, or is alone.
		fitting := slices.DeleteFunc(slices.Clone(assignments), func(heading string) bool {
			return slices.ContainsFunc(x.allExams, func(other string) bool {
				return other != exam && words.Mentions(heading, other) && !words.Mentions(exam, other)
			}) ||
				!words.Mentions(heading, exam) && (len(assignments) > 1 || len(exams) > 1)
		})
		column := slices.Index(l.Heading.Cells, cmp.Or(fitting...))
		switch unclear := len(fitting) != 1 || slices.ContainsFunc(targets, func(t target) bool { return t.column == column }); {
		case unclear && len(exams) > 1:
			return nil, x.needExam()
		case unclear:
			return nil, fmt.Errorf("%s: it is not clear which column is for %s; give --column one of %s", l.At(l.Heading), exam, words.Some(assignments))
		}
		targets = append(targets, target{exam: exam, column: column})
	}
	return targets, nil
}
