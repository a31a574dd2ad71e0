package table

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"

	"grader/grader/text"
)

const (
	maxUnpackedBytes = 64 << 20
	maxCells         = 2_000_000
)

func parseWorkbook(name string, data []byte) ([]*Table, error) {
	// With both limits equal, excelize never spills a sheet to disk.
	book, err := excelize.OpenReader(bytes.NewReader(data),
		excelize.Options{UnzipSizeLimit: maxUnpackedBytes, UnzipXMLSizeLimit: maxUnpackedBytes})
	unreadable := func(err error) error {
		return fmt.Errorf("%s cannot be read as an xlsx workbook (%s); save it as CSV", name, text.Line(err.Error()))
	}
	if err != nil {
		return nil, unreadable(err)
	}
	defer book.Close()
	names := book.GetSheetList()
	if len(names) == 0 {
		return nil, fmt.Errorf("%s is a zip file but not an xlsx workbook; save it as CSV or xlsx", name)
	}
	var sheets []*Table
	for i, sheet := range names {
		if visible, _ := book.GetSheetVisible(sheet); !visible {
			continue
		}
		t := &Table{Name: name}
		if len(names) > 1 {
			t.Name = fmt.Sprintf("%s[%s]", name, text.Line(sheet))
		}
		if t.Rows, err = sheetRows(book, sheet); err != nil {
			return nil, unreadable(err)
		}
		if i == book.GetActiveSheetIndex() {
			sheets = slices.Insert(sheets, 0, t)
		} else {
			sheets = append(sheets, t)
		}
	}
	return sheets, nil
}

func sheetRows(book *excelize.File, sheet string) ([]Row, error) {
	stored, err := cells(book, sheet, true)
	if err != nil {
		return nil, err
	}
	shown, err := cells(book, sheet, false)
	if err != nil {
		return nil, err
	}
	properties, err := book.GetWorkbookProps()
	if err != nil {
		return nil, err
	}
	from1904 := properties.Date1904 != nil && *properties.Date1904
	var rows []Row
	for i, values := range stored[:min(len(stored), len(shown))] {
		for column, value := range values {
			values[column] = tidy(cellText(value, Row{Cells: shown[i]}.Cell(column), from1904))
		}
		if len(values) > 0 {
			rows = append(rows, Row{Line: i + 1, Cells: values})
		}
	}
	return rows, nil
}

func cells(book *excelize.File, sheet string, raw bool) ([][]string, error) {
	rows, err := book.Rows(sheet)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var all [][]string
	for count := 0; rows.Next(); {
		row, err := rows.Columns(excelize.Options{RawCellValue: raw})
		if err != nil {
			return nil, err
		}
		if count += 1 + len(row); count > maxCells {
			return nil, fmt.Errorf("more than %d cells", maxCells)
		}
		all = append(all, row)
	}
	return all, rows.Error()
}

// cellText chooses between what a cell stores and what it shows. A format may
// restore an id's leading zeros, but it may also hide digits or seconds.
func cellText(stored, shown string, from1904 bool) string {
	number, err := strconv.ParseFloat(stored, 64)
	if err != nil || shown == stored {
		return stored
	}
	whole := number == float64(int64(number))
	if whole && shown != "" && strings.Trim(shown, "0123456789") == "" {
		return shown
	}
	switch date, err := excelize.ExcelDateToTime(number, from1904); {
	case err != nil:
	case strings.Contains(shown, ":") && number < 1:
		return date.Format(time.TimeOnly)
	case strings.Contains(shown, ":"), !whole && showsDate(shown, date):
		return date.Format(time.DateTime)
	case showsDate(shown, date):
		return date.Format(time.DateOnly)
	}
	if whole {
		return strconv.FormatInt(int64(number), 10)
	}
	return stored
}

// showsDate tells a date's format from a number's: it shows the day, and no
// figure that is not a part of the date.
func showsDate(shown string, date time.Time) bool {
	var figures []int
	for _, run := range strings.FieldsFunc(shown, func(r rune) bool { return r < '0' || r > '9' }) {
		figure, _ := strconv.Atoi(run)
		figures = append(figures, figure)
	}
	parts := []int{date.Day(), int(date.Month()), date.Year(), date.Year() % 100}
	return date.Year() >= 1970 && slices.Contains(figures, date.Day()) &&
		!slices.ContainsFunc(figures, func(figure int) bool { return !slices.Contains(parts, figure) })
}
