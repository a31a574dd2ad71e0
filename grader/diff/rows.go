package diff

import (
	"fmt"
	"regexp"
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
	if withoutBlanks := strings.NewReplacer(" ", "", "·", ""); withoutBlanks.Replace(expected) == withoutBlanks.Replace(actual) {
		return markBlanks(a, b), markBlanks(b, a)
	}
	d := differ()
	parts := d.DiffMainRunes(a, b, false)
	if distance := d.DiffLevenshtein(parts); len(a) == len(b) && (!saysWord.MatchString(expected) || inPlaceDistance(a, b) <= distance+1) {
		// In rows of a table or board, it is the place that matters.
		for i := range a {
			want, got = extend(want, string(a[i]), a[i] != b[i]), extend(got, string(b[i]), a[i] != b[i])
		}
		return want, got
	} else if 4*distance > len(a) {
		parts = d.DiffCleanupSemantic(parts) // or letters that agree by chance would be picked out
	}
	for _, part := range parts {
		if part.Type != diffmatchpatch.DiffInsert {
			want = extend(want, part.Text, part.Type != diffmatchpatch.DiffEqual)
		}
		if part.Type != diffmatchpatch.DiffDelete {
			got = extend(got, part.Text, part.Type != diffmatchpatch.DiffEqual)
		}
	}
	return want, got
}

var saysWord = regexp.MustCompile(`\p{Ll}{4}`)

func inPlaceDistance(a, b []rune) (distance int) {
	for i := range a {
		if a[i] != b[i] {
			distance++
		}
	}
	return distance
}

// markBlanks marks those of a line that the other lacks. They differ in nothing else.
func markBlanks(line, other []rune) (spans []Span) {
	isBlank := func(r rune) bool { return r == ' ' || r == '·' }
	for _, r := range line {
		for !isBlank(r) && len(other) > 0 && isBlank(other[0]) {
			other = other[1:]
		}
		same := len(other) > 0 && isBlank(other[0]) == isBlank(r)
		if spans = extend(spans, string(r), !same); same {
			other = other[1:]
		}
	}
	return spans
}

func extend(spans []Span, text string, differs bool) []Span {
	if last := len(spans) - 1; last >= 0 && spans[last].Differs == differs {
		spans[last].Text += text
		return spans
	}
	return append(spans, Span{text, differs})
}
