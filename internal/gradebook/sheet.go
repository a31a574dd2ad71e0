package gradebook

import (
	"cmp"
	"fmt"
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"

	"grader/grader/result"
	"grader/grader/table"
	"grader/grader/text"
	"grader/internal/roster"
	"grader/internal/words"
)

// A target is the column of a sheet that takes one exam's marks.
type target struct {
	exam   string
	column int
	// maximum is as the sheet writes it; empty if the sheet has none.
	maximum string
}

func (x *exporter) readSheet(fromMoodle bool) (*roster.List, error) {
	l, err := roster.Read(x.Sheet, peopleIn(x.Results), fromMoodle)
	if err == nil && l.Separator() == 0 {
		return nil, fmt.Errorf("%s is a workbook, which the LMS does not import; give --sheet the CSV file as it was downloaded", l.Name)
	}
	return l, err
}

// parseNumber reads a mark with a decimal point or comma, and perhaps thousands.
func parseNumber(cell string) (float64, bool) {
	if cut := strings.LastIndexAny(cell, ".,"); cut >= 0 {
		cell = strings.NewReplacer(".", "", ",", "", " ", "").Replace(cell[:cut]) + "." + cell[cut+1:]
	}
	value, err := strconv.ParseFloat(cell, 64)
	return value, err == nil && math.Abs(value) <= 1e6
}

// namedColumn finds --column: by its heading, or by that without Canvas's number.
func (x *exporter) namedColumn(l *roster.List) (int, error) {
	for _, key := range []func(string) string{strings.TrimSpace, words.Plain, func(s string) string { return words.Plain(assignmentTitle(s)) }} {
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

// usesDecimalComma goes by the sheet's own numbers, and then by its separator.
func usesDecimalComma(l *roster.List, targets []target) bool {
	var cells []string
	for _, t := range targets {
		cells = append(cells, t.maximum)
		for _, row := range l.Body {
			cells = append(cells, row.Cell(t.column))
		}
	}
	for _, cell := range cells {
		if _, ok := parseNumber(cell); ok && strings.ContainsAny(cell, ".,") {
			return strings.LastIndex(cell, ",") > strings.LastIndex(cell, ".")
		}
	}
	return l.Separator() == ';'
}

// rowsOf returns the row of each student who is in the sheet, or the rows of a team.
func (x *exporter) rowsOf(l *roster.List) (map[result.Quoted][]table.Row, error) {
	rows, used := map[result.Quoted][]table.Row{}, map[int]bool{}
	teams := l.Teams()
	var individuals []result.Result
	var joint, missing, unmarked []string
	for _, r := range x.Results {
		members := teams[words.Plain(string(r.Name))]
		if members == nil || r.Submission.Layout != "moodle" {
			individuals = append(individuals, r)
		} else if rows[r.Student] == nil {
			for _, row := range members {
				rows[r.Student], used[row] = append(rows[r.Student], l.Body[row]), true
			}
			joint = append(joint, fmt.Sprintf("%s with %d", r.Name, len(members)))
		}
	}
	people := peopleIn(individuals)
	for i, row := range roster.Match(people, l.IDs) {
		if row < 0 || used[row] {
			missing = append(missing, people[i][0])
			continue
		}
		rows[result.Quoted(people[i][0])], used[row] = []table.Row{l.Body[row]}, true
	}
	if len(rows) == 0 {
		return nil, fmt.Errorf("%s has none of the students in the reports, such as %s; check that it is this class's, or mark again with it as --roster",
			l.Name, text.Line(people[0][0]))
	}
	for row, ids := range l.IDs {
		if id := cmp.Or(ids...); id != "" && !used[row] && x.Student == "" && !roster.IsCanvasExtra(l.Names[row][0]) {
			unmarked = append(unmarked, id)
		}
	}
	x.warnOf("teams, whose mark goes to each member that "+l.Name+" lists", joint)
	x.warnOf("in the reports but not matched to one row of "+l.Name+", so not exported", missing)
	x.warnOf("in "+l.Name+" but not in the reports, so left as they were", unmarked)
	return rows, nil
}

// marked yields each row that gets a mark for an exam, with its result.
func (x *exporter) marked(exam string, rows map[result.Quoted][]table.Row) iter.Seq2[result.Result, table.Row] {
	return func(yield func(result.Result, table.Row) bool) {
		for _, r := range x.Results {
			for _, row := range rows[r.Student] {
				if r.Exam == exam && r.Score != nil && !yield(r, row) {
					return
				}
			}
		}
	}
}

// fill returns the sheet with the marks in it.
func (x *exporter) fill(l *roster.List, targets []target) ([]byte, error) {
	rows, err := x.rowsOf(l)
	if err != nil {
		return nil, err
	}
	comma := usesDecimalComma(l, targets)
	var edits []table.Edit
	var replaced, excused, above []string
	for _, t := range targets {
		heading := text.Line(l.Heading.Cell(t.column))
		maximum, scaled := parseNumber(t.maximum)
		if t.maximum == "" {
			x.warnings = append(x.warnings, fmt.Sprintf("%s gives no maximum for %s, so the marks are not scaled", l.Name, heading))
		} else if !scaled || maximum <= 0 {
			return nil, fmt.Errorf("%s gives %q as the maximum of %s; set the assignment's points in the LMS, and download the sheet again", l.Name, t.maximum, heading)
		}
		for r, row := range x.marked(t.exam, rows) {
			mark, old := *r.Score, row.Cell(t.column)
			if scaled && r.MaxScore > 0 {
				mark = result.Points(math.Round(float64(mark) * math.Round(maximum*float64(result.Whole)) / float64(r.MaxScore)))
			}
			if strings.EqualFold(old, "EX") {
				excused = append(excused, x.label(r))
				continue
			}
			if was, isMark := parseNumber(old); isMark && was == mark.Float() {
				continue
			} else if isMark {
				replaced = append(replaced, x.label(r))
			}
			if scaled && mark.Float() > maximum {
				above = append(above, x.label(r))
			}
			cell := mark.String()
			if comma {
				cell = strings.Replace(cell, ".", ",", 1)
			}
			edits = append(edits, table.Edit{Row: row, Column: t.column, Text: cell})
		}
	}
	x.warnOf("a different mark in the sheet is replaced", replaced)
	x.warnOf("excused in the sheet, and left so", excused)
	x.warnOf("above the sheet's maximum, which the LMS may refuse", above)
	return l.Apply(edits)
}
