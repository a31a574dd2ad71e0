package table

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding/unicode"
)

func parsed(t *testing.T, content string) (*Table, [][]string) {
	t.Helper()
	sheets, err := Parse("t", []byte(content))
	if err != nil {
		t.Fatal(err)
	}
	var cells [][]string
	for _, row := range sheets[0].Rows {
		cells = append(cells, row.Cells)
	}
	return sheets[0], cells
}

func utf16(s string) string {
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(s)
	return wide
}

func TestEveryDialectReadsAlike(t *testing.T) {
	want := [][]string{{"id", "name"}, {"0429", "É, a"}}
	for _, content := range []string{
		"id,name\n0429,\"É, a\"\n", "\ufeffid;name\r\n0429;É, a\r\n;\r\n", "id\tname\r0429\t\xc9, a", utf16("id\tname\r\n0429\tÉ, a\r\n"),
		"sep=|\nid|name\n0429|E\u0301,\u00a0a\n", "```csv\nid, name\n\n 0429 , \"É,\na\"\n```\n",
	} {
		if _, got := parsed(t, content); !cmp.Equal(got, want) {
			t.Errorf("%q: got %q", content, got)
		}
	}
}

func TestApplyChangesOnlyTheCell(t *testing.T) {
	for before, want := range map[string]string{
		"\ufeffa,b\r\n\"x\" ,1\r\n\r\n": "\ufeffa,b\r\n\"x\" ,\"7,5\"\r\n\r\n",
		"a;b;c\r\xe9;\"\";z":            "a;b;c\r\xe9;\"7,5\";z",
		"a;b\nx\n":                      "a;b\nx;7,5\n",
		utf16("a\tb\né\t\n"):            utf16("a\tb\né\t7,5\n"),
	} {
		sheet, _ := parsed(t, before)
		if got, err := sheet.Apply([]Edit{{sheet.Rows[1], 1, "7,5"}}); err != nil || string(got) != want {
			t.Errorf("%q: got %q, %v", before, got, err)
		}
	}
}

func TestWorkbookKeepsDigitsAndSeconds(t *testing.T) {
	book := excelize.NewFile()
	padded, err := book.NewStyle(&excelize.Style{CustomNumFmt: new("0000")})
	err = errors.Join(err,
		book.SetCellInt("Sheet1", "A3", 429), book.SetCellStyle("Sheet1", "A3", "A3", padded),
		book.SetCellInt("Sheet1", "B3", 123456789012), book.SetCellStr("Sheet1", "C3", "1e5"),
		book.SetCellValue("Sheet1", "D3", time.Date(2007, 11, 14, 9, 45, 59, 0, time.UTC)))
	data, writeErr := book.WriteToBuffer()
	if err := errors.Join(err, writeErr); err != nil {
		t.Fatal(err)
	}
	sheet, got := parsed(t, data.String())
	if want := [][]string{{"0429", "123456789012", "1e5", "2007-11-14 09:45:59"}}; !cmp.Equal(got, want) || sheet.At(sheet.Rows[0]) != "t:3" {
		t.Errorf("got %q at %s", got, sheet.At(sheet.Rows[0]))
	}
	if _, err := Parse("t", data.Bytes()[:200]); err == nil || !strings.Contains(err.Error(), "save it as CSV") {
		t.Errorf("half a workbook gave %v", err)
	}
}

func TestWorkbookKeepsDatesAndTimesApart(t *testing.T) {
	const day = 45940 // 10 October 2025
	for _, test := range []struct {
		value        float64
		format, want string
	}{
		{day, "mm-dd-yy", "2025-10-10"}, {day, "dd.mm.yyyy", "2025-10-10"}, {day, "dddd, d mmmm yyyy", "2025-10-10"}, {day, "d-mmm", "2025-10-10"},
		{day + 0.5, "dd.mm.yyyy", "2025-10-10 12:00:00"}, {day, "yyyy-mm-dd hh:mm", "2025-10-10 00:00:00"},
		{11.0 / 24, "h:mm", "11:00:00"}, {13.0 / 24, "h:mm AM/PM", "13:00:00"}, {0, "hh:mm:ss", "00:00:00"}, {43201.0 / 86400, "h:mm", "12:00:01"},
		{day, "#,##0", "45940"}, {day, "00-000", "45940"}, {10, "0.00", "10"}, {12.5, "0.00 €", "12.5"},
	} {
		book := excelize.NewFile()
		style, err := book.NewStyle(&excelize.Style{CustomNumFmt: &test.format})
		err = errors.Join(err, book.SetCellFloat("Sheet1", "A1", test.value, -1, 64), book.SetCellStyle("Sheet1", "A1", "A1", style))
		data, writeErr := book.WriteToBuffer()
		if err := errors.Join(err, writeErr); err != nil {
			t.Fatal(err)
		}
		if _, got := parsed(t, data.String()); got[0][0] != test.want {
			t.Errorf("%v as %s is %q, want %q", test.value, test.format, got[0][0], test.want)
		}
	}
}

func FuzzCSV(f *testing.F) {
	f.Add("a,b\r\n\"x\"\"y\",\"1\n2\"\n")
	f.Add("sep=;\na;b\r1")
	f.Fuzz(func(t *testing.T, content string) {
		sheets, err := Parse("t", []byte(content))
		if err != nil || sheets[0].csv == nil || sheets[0].csv.wide != nil {
			return
		}
		sheet := sheets[0]
		if got, _ := sheet.Apply(nil); string(got) != content {
			t.Fatalf("no edit gave %q", got)
		}
		row := sheet.Rows[len(sheet.Rows)-1]
		edited, _ := sheet.Apply([]Edit{{row, 2, `7,"5`}})
		rows, _ := split(strings.TrimPrefix(string(edited), "\ufeff"), 0, sheet.Separator())
		for _, after := range rows {
			if after.Line == row.Line && after.Cell(2) == `7,"5` {
				return
			}
		}
		t.Errorf("the edit is not in %q", edited)
	})
}
