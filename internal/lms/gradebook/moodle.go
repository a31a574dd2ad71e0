package gradebook

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"grader/grader/table"
	"grader/grader/text"
	"grader/internal/lms/names"
	"grader/internal/lms/roster"
	"grader/internal/words"
)

func (x *exporter) moodleWorksheet() ([]byte, error) {
	l, err := x.readSheet(true)
	if err != nil {
		return nil, err
	}
	grade, maximum := moodleColumns(l)
	if x.Column != "" {
		named, err := x.namedColumn(l, strings.TrimSpace)
		if err != nil {
			return nil, err
		}
		if named != grade {
			grade, maximum = named, -1
			if isMaximum(l, named+1) {
				maximum = named + 1
			}
		}
	} else if grade < 0 || maximum < 0 {
		return nil, fmt.Errorf("%s: there is no column of grades with its maximum beside it; download the grading worksheet of an assignment that is graded in points, or name the column with --column",
			l.At(l.Heading))
	}
	exam, err := x.soleExam(l.Heading.Cell(grade))
	if err != nil {
		return nil, err
	}
	x.warnOfLocks(l, maximum)
	limit, err := moodleMaximum(l, maximum)
	if err != nil {
		return nil, err
	}
	return x.fill(l, []target{{exam: exam, column: grade, maximum: limit}})
}

// moodleMaximum returns the number that every student's row has in a column.
func moodleMaximum(l *roster.List, column int) (maximum string, err error) {
	if column < 0 {
		return "", nil
	}
	for i, row := range l.Body {
		if cmp.Or(l.IDs[i]...) == "" {
			continue
		}
		cell := row.Cell(column)
		maximum = cmp.Or(maximum, cell)
		usual, _ := parseNumber(maximum)
		if value, ok := parseNumber(cell); !ok || value != usual {
			return "", fmt.Errorf("%s: the maximum grade is %q, but must be one number for everyone; download the worksheet again", l.At(row), cell)
		}
	}
	return maximum, nil
}

// moodleColumns finds the grade and its maximum, or gives -1. In any language
// the maximum is the same number in every row, straight after the grade.
func moodleColumns(l *roster.List) (grade, maximum int) {
	grade, maximum = l.Called("grade"), l.Called("maximumgrade")
	if grade >= 0 && maximum >= 0 {
		return grade, maximum
	}
	for column := len(l.Roles) - 1; column > 0; column-- {
		if isMaximum(l, column) && l.Roles[column-1] == roster.UnknownColumn && !slices.ContainsFunc(l.Body, func(row table.Row) bool {
			_, isMark := parseNumber(row.Cell(column - 1))
			return !isMark && row.Cell(column-1) != ""
		}) {
			return column - 1, column
		}
	}
	return -1, -1
}

func isMaximum(l *roster.List, column int) bool {
	first := l.Body[0].Cell(column)
	_, isNumber := parseNumber(first)
	return isNumber && l.Roles[column] == roster.UnknownColumn &&
		!slices.ContainsFunc(l.Body, func(row table.Row) bool { return row.Cell(column) != first })
}

// moodleNo is the word in Moodle's languages.
const moodleNo = "no nein non nee não nej nei ei nie ne nem nu hayır tidak không όχι нет ні не לא لا خیر नहीं ไม่ いいえ 否 아니오 아니요"

// warnOfLocks reads the column "Grade can be changed". In any language it is the
// last one of words between the maximum and the dates.
func (x *exporter) warnOfLocks(l *roster.List, maximum int) {
	isWords := func(cell string) bool {
		return words.Squash(cell) != "" && !strings.ContainsFunc(cell, unicode.IsDigit)
	}
	column := l.Called("gradecanbechanged")
	if column < 0 && maximum >= 0 && l.Mostly(maximum+1, isWords) {
		if column = maximum + 1; l.Mostly(column+1, isWords) {
			column++ // after the state of the marking workflow
		}
	}
	var locked []string
	saying := map[string][]string{}
	for i, row := range l.Body {
		id, answer := cmp.Or(l.IDs[i]...), strings.ToLower(row.Cell(column))
		if slices.Contains(strings.Fields(moodleNo), answer) {
			locked = append(locked, id)
		} else if answer != "" {
			saying[answer] = append(saying[answer], id)
		}
	}
	x.warnOf("locked or overridden in Moodle, which will not take a new grade", locked)
	if len(locked) == 0 && len(saying) == 2 {
		rarer := slices.MinFunc(slices.Sorted(maps.Keys(saying)), func(a, b string) int { return len(saying[a]) - len(saying[b]) })
		x.warnOf(fmt.Sprintf("some grades are locked in Moodle, which will not take new ones; these have %q under %q", rarer, l.Heading.Cell(column)), saying[rarer])
	}
}

func (x *exporter) moodleFeedback() ([]byte, error) {
	return x.pagesInFolders("Moodle", func(folder string) (path, owner string) {
		m, ok := names.ParseMoodle(folder)
		if !ok {
			return "", ""
		}
		if m.Participant == "" {
			x.warnOnce(text.Line(m.Name) + " has no number, so Moodle may not take its page; if not, hand it out with --format pages")
			return folder, m.Name
		}
		// Moodle takes the number from after the first underscore.
		path = strings.ReplaceAll(m.Name, "_", " ") + "_" + m.Participant + names.MoodleMarker + "file"
		if strings.HasSuffix(folder, "_") {
			path += "_"
		}
		return path, m.Name
	})
}
