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

func fixedHeadings() []string {
	return []string{"student", "exam", "status", "score", "max_score", "would_be_score", "review", "name"}
}

// markRows returns the headings and then a row for each result.
func (x *exporter) markRows() [][]string {
	headings, cells := fixedHeadings(), make([]map[string]string, len(x.Results))
	for i, r := range x.Results {
		cells[i] = map[string]string{
			"student": string(r.Student), "exam": r.Exam, "status": string(r.Status), "score": cellOf(r.Score), "max_score": cellOf(&r.MaxScore),
			"would_be_score": cellOf(r.WouldBeScore), "review": strconv.FormatBool(r.Review), "name": string(r.Name),
		}
	}
	addColumns := func(sharesOf func(result.Result) []share) {
		for i, r := range x.Results {
			for _, s := range sharesOf(r) {
				cells[i][s.heading] = cellOf(s.score)
				if !slices.Contains(headings, s.heading) {
					headings = append(headings, s.heading)
				}
			}
		}
	}
	addColumns(questionShares)
	addColumns(partShares)
	rubric := "rubric_score"
	if isTaken(rubric, headings) { // by a question called rubric
		rubric = "rubric:score"
	}
	addColumns(func(r result.Result) []share { return rubricShares(r, rubric) })

	rows := [][]string{headings}
	for _, of := range cells {
		var row []string
		for _, heading := range headings {
			row = append(row, of[heading])
		}
		rows = append(rows, row)
	}
	return rows
}

func cellOf(p *result.Points) string {
	if p == nil {
		return ""
	}
	return p.String()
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
	for column := len(fixedHeadings()); column < len(rows[0]); column++ {
		const narrowest, widest = 16, 60
		name, _ := excelize.ColumnNumberToName(column + 1)
		if err := book.SetColWidth(sheet, name, name, float64(min(max(len(rows[0][column]), narrowest), widest))); err != nil {
			return nil, err
		}
	}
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
