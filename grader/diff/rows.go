package diff

import (
	"fmt"
	"strings"

	"github.com/sergi/go-diff/diffmatchpatch"

	"grader/grader/text"
)

// A Row is one line of a side-by-side diff, or a Note across both sides.
type Row struct {
	Expected, Actual Side
	Changed          bool
	Note             string
}

// A Side is one output's line. Number is 0 where that output has none.
type Side struct {
	Number int
	Spans  []Span
}

// A Span is part of a line; Differs marks what its partner line lacks.
type Span struct {
	Text    string
	Differs bool
}

// Rows lays out side by side a diff that Unified wrote.
func Rows(unified string) []Row {
	var rows []Row
	var edits []edit
	next := [2]int{1, 1}
	side := func(which int, spans []Span) Side {
		next[which]++
		return Side{next[which] - 1, spans}
	}
	flush := func() {
		for len(edits) > 0 {
			removed, added := change(edits)
			if len(removed)+len(added) == 0 {
				spans := []Span{{Text: edits[0].line}}
				rows = append(rows, Row{Expected: side(0, spans), Actual: side(1, spans)})
			}
			for i := range max(len(removed), len(added)) {
				row := Row{Changed: true}
				switch {
				case i >= len(added):
					row.Expected = side(0, []Span{{Text: removed[i].line}})
				case i >= len(removed):
					row.Actual = side(1, []Span{{Text: added[i].line}})
				default:
					want, got := markCharacters(removed[i].line, added[i].line)
					row.Expected, row.Actual = side(0, want), side(1, got)
				}
				rows = append(rows, row)
			}
			edits = edits[max(len(removed)+len(added), 1):]
		}
	}
	for line := range strings.Lines(strings.TrimPrefix(unified, header)) {
		line = strings.TrimSuffix(line, "\n")
		var first, count [2]int
		switch {
		case line == "":
			edits = append(edits, edit{mark: ' '})
		case line[0] == '@':
			flush()
			fmt.Sscanf(line, "@@ -%d,%d +%d,%d @@", &first[0], &count[0], &first[1], &count[1])
			if gap := first[0] - next[0]; gap > 0 {
				rows = append(rows, Row{Note: text.Count(gap, "equal line") + " not shown"})
			}
			next = first
		case line[0] == '\\':
			flush()
			rows = append(rows, Row{Note: strings.TrimLeft(line, `\ `)})
		default:
			edits = append(edits, edit{line[0], line[1:]})
		}
	}
	flush()
	return rows
}

// markCharacters finds what differs between two lines.
func markCharacters(expected, actual string) (want, got []Span) {
	a, b := []rune(expected), []rune(actual)
	// In rows of a table or board, it is the place that matters.
	if len(a) == len(b) {
		for start, end := 0, 0; start < len(a); start = end {
			differs := a[start] != b[start]
			for end < len(a) && (a[end] != b[end]) == differs {
				end++
			}
			want, got = append(want, Span{string(a[start:end]), differs}), append(got, Span{string(b[start:end]), differs})
		}
		return want, got
	}
	d := differ()
	for _, part := range d.DiffCleanupSemantic(d.DiffMainRunes(a, b, false)) {
		span := Span{part.Text, part.Type != diffmatchpatch.DiffEqual}
		if part.Type != diffmatchpatch.DiffInsert {
			want = append(want, span)
		}
		if part.Type != diffmatchpatch.DiffDelete {
			got = append(got, span)
		}
	}
	return want, got
}
