package table

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"grader/grader/text"
)

// A csvFile remembers how a file was written. encoding/csv does not serve: it
// neither reads lone CRs nor says where a cell's bytes end.
type csvFile struct {
	// content is UTF-8 if the file was wide, and otherwise the file's own bytes.
	content   string
	wide      encoding.Encoding
	separator byte
}

// A span is where a cell lies in the content, quotes included.
type span struct{ start, end int }

func parseCSV(name string, data []byte) ([]*Table, error) {
	file := &csvFile{content: string(data), wide: wideEncoding(data)}
	if file.wide != nil {
		file.content, _ = file.wide.NewDecoder().String(file.content) // bad units become U+FFFD
	}
	start := len(file.content) - len(strings.TrimPrefix(file.content, "\ufeff"))
	separators := "\t;,|"
	hint, hinted := strings.CutPrefix(strings.TrimPrefix(file.content[start:], `"`), "sep=")
	if hinted = hinted && hint != "" && strings.Contains(separators, hint[:1]); hinted {
		separators = hint[:1]
	}
	file.separator = likeliestSeparator(file.content, start, separators)
	rows, unclosed := split(file.content, start, file.separator)
	if unclosed > 0 {
		return nil, fmt.Errorf("%s:%d: a quotation mark opens a cell and is not closed where the cell ends; close or remove it", name, unclosed)
	}
	if hinted {
		rows = rows[1:]
	}
	for _, row := range rows {
		for i, cell := range row.Cells {
			row.Cells[i] = tidy(cell)
		}
	}
	return []*Table{{Name: name, Rows: rows, csv: file}}, nil
}

// wideEncoding goes by the byte-order mark, or else by a first character that
// is half zero. The mark is kept as a character, and so is written back.
func wideEncoding(data []byte) encoding.Encoding {
	switch marked := text.MarkedEncoding(data); {
	case len(data) < 4:
		return nil
	case marked != nil:
		return marked
	case data[1] == 0 && data[3] == 0:
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case data[0] == 0 && data[2] == 0:
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	return nil
}

// likeliestSeparator picks the one that cuts the most rows into the same
// number of cells. Commas in names and marks miss the heading row, and lose.
func likeliestSeparator(content string, start int, separators string) byte {
	const sample = 64 << 10
	best, bestRows, bestWidth := byte(','), 0, 0
	for _, separator := range []byte(separators) {
		rows, _ := split(content[:min(len(content), sample)], start, separator)
		widths := map[int]int{}
		for _, row := range rows {
			width := len(row.Cells)
			widths[width]++
			if width > 1 && cmp.Or(widths[width]-bestRows, width-bestWidth) > 0 {
				best, bestRows, bestWidth = separator, widths[width], width
			}
		}
	}
	return best
}

// split returns the rows, up to the line of a quote that is left open, if any.
func split(content string, at int, separator byte) (rows []Row, unclosed int) {
	stops := string(separator) + "\r\n"
	for line := 1; at < len(content); {
		row, rowStart := Row{Line: line}, at
		for more := true; more; at++ {
			cell, length, ok := cutCell(content[at:], stops)
			if !ok {
				return rows, line
			}
			row.Cells = append(row.Cells, cell)
			row.spans = append(row.spans, span{at, at + length})
			at += length
			more = at < len(content) && content[at] == separator
		}
		if at < len(content) && content[at-1:at+1] == "\r\n" {
			at++
		}
		whole := content[rowStart:min(at, len(content))]
		line += strings.Count(whole, "\n") + strings.Count(whole, "\r") - strings.Count(whole, "\r\n")
		rows = append(rows, row)
	}
	return rows, 0
}

// cutCell returns the first cell of s and the number of bytes that it takes.
func cutCell(s, stops string) (cell string, length int, ok bool) {
	untilStop := func(from int) int {
		if i := strings.IndexAny(s[from:], stops); i >= 0 {
			return from + i
		}
		return len(s)
	}
	inside, quoted := strings.CutPrefix(strings.TrimLeft(s, " "), `"`)
	if !quoted {
		end := untilStop(0)
		return s[:end], end, true
	}
	start := len(s) - len(inside)
	for at := start; ; at += 2 {
		i := strings.IndexByte(s[at:], '"')
		if i < 0 {
			return "", 0, false
		}
		if at += i; !strings.HasPrefix(s[at:], `""`) {
			end := untilStop(at)
			cell, after := s[start:at], s[at+1:end]
			// Text after a quote on a later line means that the quote opened
			// another cell, and that the rows between would be swallowed.
			runaway := strings.TrimSpace(after) != "" && strings.ContainsAny(cell, "\r\n")
			return strings.ReplaceAll(cell, `""`, `"`) + after, end, !runaway
		}
	}
}

// Separator is the character between cells, or 0 for a workbook.
func (t *Table) Separator() byte {
	if t.csv == nil {
		return 0
	}
	return t.csv.separator
}

// An Edit puts ASCII text into one cell.
type Edit struct {
	Row    Row
	Column int
	Text   string
}

// Apply returns the bytes of a CSV file with each edit's cell replaced. It must
// not be called on a workbook, nor with two edits of one cell.
func (t *Table) Apply(edits []Edit) ([]byte, error) {
	edits = slices.SortedFunc(slices.Values(edits), func(a, b Edit) int {
		return cmp.Or(a.Row.Line-b.Row.Line, a.Column-b.Column)
	})
	content, separator := t.csv.content, string(t.csv.separator)
	var out strings.Builder
	copied, line, lastColumn := 0, 0, 0
	for _, edit := range edits {
		if edit.Row.Line != line {
			line, lastColumn = edit.Row.Line, len(edit.Row.spans)-1
		}
		place := edit.Row.spans[min(edit.Column, len(edit.Row.spans)-1)]
		padding := ""
		if edit.Column > lastColumn {
			place.start, padding = place.end, strings.Repeat(separator, edit.Column-lastColumn)
			lastColumn = edit.Column
		}
		cell := edit.Text
		if strings.HasPrefix(content[place.start:place.end], `"`) || strings.ContainsAny(cell, separator+"\"\r\n") {
			cell = `"` + strings.ReplaceAll(cell, `"`, `""`) + `"`
		}
		out.WriteString(content[copied:place.start] + padding + cell)
		copied = place.end
	}
	out.WriteString(content[copied:])
	if t.csv.wide != nil {
		return t.csv.wide.NewEncoder().Bytes([]byte(out.String()))
	}
	return []byte(out.String()), nil
}
