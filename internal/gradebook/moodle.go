package gradebook

import (
	"archive/zip"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"grader/grader/table"
	"grader/internal/moodle"
	"grader/internal/roster"
	"grader/internal/words"
)

func (x *exporter) moodleWorksheet() ([]byte, error) {
	l, err := x.readSheet(true)
	if err != nil {
		return nil, err
	}
	grade, maximum := moodleColumns(l)
	if x.Column != "" {
		named, err := x.namedColumn(l)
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
	if changeable := headingCalled(l, "gradecanbechanged"); changeable >= 0 {
		var locked []string
		for i, row := range l.Body {
			if strings.EqualFold(row.Cell(changeable), "no") {
				locked = append(locked, cmp.Or(l.IDs[i]...))
			}
		}
		x.warnOf("locked or overridden in Moodle, which will not take a new grade", locked)
	}
	limit, err := moodleMaximum(l, maximum)
	if err != nil {
		return nil, err
	}
	return x.fill(l, []target{{exam, grade, limit}})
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

func headingCalled(l *roster.List, name string) int {
	return slices.IndexFunc(l.Heading.Cells, func(heading string) bool { return words.Plain(heading) == name })
}

// moodleColumns finds the grade and its maximum, or gives -1. In any language
// the maximum is the same number in every row, straight after the grade.
func moodleColumns(l *roster.List) (grade, maximum int) {
	grade, maximum = headingCalled(l, "grade"), headingCalled(l, "maximumgrade")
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

func (x *exporter) moodleFeedback() ([]byte, error) {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	var homeless []string
	// A team has one folder, and so gets one member's page.
	written := map[[2]string]bool{}
	for _, r := range x.Results {
		m, fromMoodle := moodle.ParseName(string(r.Submission.Folder))
		key := [2]string{r.Exam, string(r.Submission.Folder)}
		if r.Score == nil || written[key] {
			continue
		}
		if !fromMoodle {
			homeless = append(homeless, x.label(r))
			continue
		}
		page, err := x.Page(r)
		if err != nil {
			return nil, err
		}
		// Moodle takes the number from after the first underscore.
		name := strings.NewReplacer("_", " ", "/", " ", `\`, " ").Replace(m.Name)
		folder := name + "_" + m.Participant + moodle.Marker + "file"
		if strings.HasSuffix(string(r.Submission.Folder), "_") {
			folder += "_"
		}
		epoch := time.Date(1980, time.January, 1, 0, 0, 0, 0, time.UTC) // the same marks give the same zip
		file, err := archive.CreateHeader(&zip.FileHeader{Name: folder + "/" + r.Exam + ".html", Method: zip.Deflate, Modified: epoch})
		if err != nil {
			return nil, err
		}
		if _, err := file.Write(page); err != nil {
			return nil, err
		}
		written[key] = true
	}
	if len(written) == 0 {
		return nil, errors.New("no marked submission came from Moodle, so no report can be addressed; give grader run the zip from Download all submissions")
	}
	x.warnOf("not from a Moodle download, so no report is returned", homeless)
	err := archive.Close()
	return out.Bytes(), err
}
