package gradebook

import (
	"bytes"
	"encoding/csv"
	"errors"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/xuri/excelize/v2"

	"grader/grader/result"
	"grader/grader/text"
	"grader/internal/words"
)

// markRows returns the headings and then a row for each result.
func (x *exporter) markRows() [][]string {
	points := func(p *result.Points) string {
		if p == nil {
			return ""
		}
		return p.String()
	}
	rows := [][]string{{"student", "exam", "status", "score", "max_score", "would_be_score", "review", "name"}}
	columns := map[result.Quoted]int{}
	for _, r := range x.Results {
		for _, q := range r.Questions {
			if _, known := columns[q.Name]; !known {
				columns[q.Name] = len(rows[0])
				rows[0] = append(rows[0], questionHeading(string(q.Name), rows[0]))
			}
		}
	}
	for _, r := range x.Results {
		row := make([]string, len(rows[0]))
		copy(row, []string{
			string(r.Student), r.Exam, string(r.Status), points(r.Score), points(&r.MaxScore), points(r.WouldBeScore),
			strconv.FormatBool(r.Review), string(r.Name),
		})
		for _, q := range r.Questions {
			row[columns[q.Name]] = points(q.Score)
		}
		rows = append(rows, row)
	}
	return rows
}

// questionHeading is NAME_score. For a question such as max, whose heading is taken,
// it is question:NAME_score; no question's name has a colon.
func questionHeading(name string, taken []string) string {
	heading := name + "_score"
	// A spreadsheet's look-ups ignore letter case.
	if slices.ContainsFunc(taken, func(other string) bool { return strings.EqualFold(other, heading) }) {
		return "question:" + heading
	}
	return heading
}

func isScore(heading string) bool { return strings.HasSuffix(heading, "score") }

func (x *exporter) csv() ([]byte, error) {
	rows := x.markRows()
	for _, row := range rows {
		for column, cell := range row {
			// A terminal obeys control characters, and cat is how people look at a CSV file.
			if strings.ContainsFunc(cell, func(r rune) bool { return unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) }) {
				row[column] = text.Line(cell)
			}
			if words.StartsFormula(cell) && !isScore(rows[0][column]) {
				row[column] = "'" + row[column]
			}
		}
	}
	var out bytes.Buffer
	err := csv.NewWriter(&out).WriteAll(rows)
	return out.Bytes(), err
}

func (x *exporter) workbook() ([]byte, error) {
	const sheet, textFormat = "Marks", 49
	book := excelize.NewFile()
	defer book.Close()
	// The text format keeps an id as it is even when someone edits its cell.
	asText, err := book.NewStyle(&excelize.Style{NumFmt: textFormat})
	err = errors.Join(err,
		book.SetSheetName(book.GetSheetName(0), sheet),
		book.SetColStyle(sheet, "A", asText),
		book.SetColStyle(sheet, "H", asText),
		book.SetColWidth(sheet, "A", "H", 16),
		book.SetPanes(sheet, &excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"}))
	if err != nil {
		return nil, err
	}
	rows := x.markRows()
	for i, row := range rows {
		for column, cell := range row {
			place, _ := excelize.CoordinatesToCellName(column+1, i+1)
			if mark, isMark := parseNumber(cell); isMark && isScore(rows[0][column]) {
				err = book.SetCellFloat(sheet, place, mark, -1, 64)
			} else if cell != "" {
				err = book.SetCellStr(sheet, place, text.Safe(cell))
			}
			if err != nil {
				return nil, err
			}
		}
	}
	out, err := book.WriteToBuffer()
	if err != nil {
		return nil, err
	}
	return out.Bytes(), nil
}
