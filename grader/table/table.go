// Package table reads CSV and xlsx as people save them, and changes cells of
// a CSV file without disturbing any other byte.
package table

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"grader/grader/text"
)

const maxFileBytes = 32 << 20

// A Table is the rows of one sheet, without those that are blank.
type Table struct {
	// Name is the file's path, and the sheet if there are several, for messages.
	Name string
	Rows []Row

	csv *csvFile // nil for a workbook
}

// A Row is one record. Its cells are UTF-8 with single spaces between words.
type Row struct {
	// Line is where the row starts, counted from 1.
	Line  int
	Cells []string

	spans []span
}

// Cell returns the text in a column, which is empty for one the row lacks.
func (r Row) Cell(column int) string {
	if column < 0 || column >= len(r.Cells) {
		return ""
	}
	return r.Cells[column]
}

// Read returns the sheets of a file that hold anything: at least one, with
// the one that was open when it was saved first. Errors name the file.
func Read(path string) ([]*Table, error) {
	name := text.Line(path)
	data, err := readFile(path)
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w; name a CSV or xlsx file that can be read", name, err)
	}
	return Parse(name, data)
}

func readFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxFileBytes+1))
	if len(data) > maxFileBytes {
		return nil, fmt.Errorf("larger than %d MiB", maxFileBytes>>20)
	}
	return data, err
}

// Parse is Read for a file's content, which alone decides the format.
func Parse(name string, data []byte) (sheets []*Table, err error) {
	switch {
	case bytes.HasPrefix(data, []byte("PK\x03\x04")):
		sheets, err = parseWorkbook(name, data)
	case bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")):
		err = fmt.Errorf("%s is an old .xls workbook, or has a password; save it as CSV or as plain xlsx", name)
	case bytes.HasPrefix(data, []byte("%PDF")), bytes.HasPrefix(bytes.TrimSpace(data), []byte("<")):
		err = fmt.Errorf("%s is a PDF or a web page, not a table; save it as CSV or xlsx", name)
	default:
		sheets, err = parseCSV(name, data)
	}
	if err != nil {
		return nil, err
	}
	sheets = slices.DeleteFunc(sheets, func(t *Table) bool {
		t.Rows = slices.DeleteFunc(t.Rows, Row.blank)
		return len(t.Rows) == 0
	})
	if len(sheets) == 0 {
		return nil, fmt.Errorf("%s is empty; save or export it again", name)
	}
	return sheets, nil
}

// blank includes the fence that comes along when a table is copied from a chat.
func (r Row) blank() bool {
	all := strings.Join(r.Cells, "")
	return all == "" || strings.HasPrefix(all, "```")
}

// Width is the number of columns in the widest row.
func (t *Table) Width() int {
	width := 0
	for _, row := range t.Rows {
		width = max(width, len(row.Cells))
	}
	return width
}

// At names a row in a message: the file and the line.
func (t *Table) At(row Row) string {
	return fmt.Sprintf("%s:%d", t.Name, row.Line)
}

// tidy removes the differences that nobody sees in a spreadsheet.
func tidy(cell string) string {
	words := strings.FieldsFunc(text.AsUTF8(cell), func(r rune) bool {
		return unicode.IsSpace(r) || r == 0 || r == '\ufeff' || r == '\u200b'
	})
	return norm.NFC.String(strings.Join(words, " "))
}
