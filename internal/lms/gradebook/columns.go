package gradebook

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"grader/internal/lms/roster"
	"grader/internal/words"
)

// A titler returns the assignment's title in a gradebook's heading, or else the
// heading as it is.
type titler func(heading string) string

// namedColumn finds --column: by its heading, or by the title in that.
func (x *exporter) namedColumn(l *roster.List, title titler) (int, error) {
	for _, key := range []func(string) string{strings.TrimSpace, words.Plain, func(s string) string { return words.Plain(title(s)) }} {
		var found []int
		for column, heading := range l.Heading.Cells {
			if key(heading) == key(x.Column) && l.Roles[column] != roster.IDColumn {
				found = append(found, column)
			}
		}
		if len(found) == 1 {
			return found[0], nil
		}
	}
	return 0, fmt.Errorf("%s: no one column of marks is headed %q; give --column one of %s", l.At(l.Heading), x.Column, words.Some(l.Heading.Cells))
}

// soleExam returns the exam for a column: the only one, or the one it names.
func (x *exporter) soleExam(heading string) (string, error) {
	exams := examsOf(x.Results)
	if len(exams) > 1 {
		exams = slices.DeleteFunc(exams, func(exam string) bool { return !words.Mentions(heading, exam) })
	}
	if len(exams) != 1 {
		return "", x.needExam()
	}
	x.keepExam(exams[0])
	return exams[0], nil
}

// assignmentTargets finds each exam's column in a gradebook of many assignments.
// example is how one is headed.
func (x *exporter) assignmentTargets(l *roster.List, title titler, example string) (targets []target, err error) {
	if x.Column != "" {
		column, err := x.namedColumn(l, title)
		if err != nil {
			return nil, err
		}
		exam, err := x.soleExam(title(l.Heading.Cell(column)))
		return []target{{exam: exam, column: column}}, err
	}
	assignments := slices.DeleteFunc(slices.Clone(l.Heading.Cells), func(heading string) bool { return title(heading) == heading })
	if len(assignments) == 0 {
		return nil, fmt.Errorf("%s: no column is an assignment, headed like %s; create it in the LMS and export the gradebook again, or name a column with --column",
			l.At(l.Heading), example)
	}
	exams := examsOf(x.Results)
	for _, exam := range exams {
		// A column that names no other exam is this one's if it names it, or is alone.
		fitting := slices.DeleteFunc(slices.Clone(assignments), func(heading string) bool {
			names := func(exam string) bool { return words.Mentions(title(heading), exam) }
			return slices.ContainsFunc(x.allExams, func(other string) bool { return other != exam && names(other) && !words.Mentions(exam, other) }) ||
				!names(exam) && (len(assignments) > 1 || len(exams) > 1)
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
