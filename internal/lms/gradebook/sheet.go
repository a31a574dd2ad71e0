package gradebook

import (
	"fmt"
	"iter"
	"math"
	"strconv"
	"strings"

	"grader/grader/result"
	"grader/grader/table"
	"grader/grader/text"
	"grader/internal/lms/roster"
	"grader/internal/words"
)

// A target is the column of a sheet that takes one exam's marks.
type target struct {
	exam   string
	column int
	// maximum is as the sheet writes it; empty if the sheet has none.
	maximum string
	// outOf is the column that takes the exam's maximum, if one does.
	outOf *int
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
	var replaced, excused, unassigned, above []string
	write := func(row table.Row, column int, mark result.Points) {
		cell := mark.String()
		if comma {
			cell = strings.Replace(cell, ".", ",", 1)
		}
		edits = append(edits, table.Edit{Row: row, Column: column, Text: cell})
	}
	for _, t := range targets {
		heading := text.Line(l.Heading.Cell(t.column))
		maximum, scaled := parseNumber(t.maximum)
		if t.maximum == "" && t.outOf == nil {
			x.warnings = append(x.warnings, fmt.Sprintf("%s gives no maximum for %s, so the marks are not scaled", l.Name, heading))
		} else if t.maximum != "" && (!scaled || maximum <= 0) {
			return nil, fmt.Errorf("%s gives %q as the maximum of %s; set the assignment's points in the LMS, and download the sheet again", l.Name, t.maximum, heading)
		}
		for r, row := range x.marked(t.exam, rows) {
			mark, old := *r.Score, row.Cell(t.column)
			if scaled && r.MaxScore > 0 {
				mark = result.Points(math.Round(float64(mark) * math.Round(maximum*float64(result.Whole)) / float64(r.MaxScore)))
			}
			if t.outOf != nil {
				if available, _ := parseNumber(row.Cell(*t.outOf)); available == 0 {
					old = "" // 0 out of 0 is no mark
				}
				write(row, *t.outOf, r.MaxScore)
			}
			switch was, isMark := parseNumber(old); {
			case strings.EqualFold(old, "EX"):
				excused = append(excused, x.label(r))
				continue
			case strings.EqualFold(old, "N/A"):
				unassigned = append(unassigned, x.label(r))
				continue
			case isMark && was == mark.Float():
				continue
			case words.Squash(old) != "":
				replaced = append(replaced, x.label(r))
			}
			if scaled && mark.Float() > maximum {
				above = append(above, x.label(r))
			}
			write(row, t.column, mark)
		}
	}
	x.warnOf("a different mark in the sheet is replaced", replaced)
	x.warnOf("excused in the sheet, and left so", excused)
	x.warnOf("N/A in the sheet, and left so: the assignment is not set for them, or is anonymous and not yet posted", unassigned)
	x.warnOf("above the sheet's maximum, which the LMS may refuse", above)
	return l.Apply(edits)
}
