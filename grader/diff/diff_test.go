package diff

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"grader/grader/text"
)

func TestUnified(t *testing.T) {
	long := strings.Repeat("x", 1000)
	tests := []struct{ name, expected, actual, want string }{
		{"trailing space", "a \nb\n", "a\nb\n", "@@ -1,2 +1,2 @@\n-a·\n+a\n b\n"},
		{"no newline", "a\n", "a", "@@ -1,1 +1,1 @@\n-a\n+a∎\n"},
		{"invalid bytes", "\xfe\n", "\xff\n", "@@ -1,1 +1,1 @@\n-\\xfe\n+\\xff\n"},
		{"extra blank line", "1\n2\n3\n4\n", "1\n2\n3\n\n4\n", "@@ -3,2 +3,3 @@\n 3\n+\n 4\n"},
		{"two hunks", "a\n1\n2\n3\nb\n", "A\n1\n2\n3\nB\n", "@@ -1,2 +1,2 @@\n-a\n+A\n 1\n@@ -4,2 +4,2 @@\n 3\n-b\n+B\n"},
		{"far along a line", long + "a\n", long + "b\n", "@@ -1,1 +1,1 @@\n-…" + long[:80] + "a\n+…" + long[:80] + "b\n"},
		{"flood", "a\n", strings.Repeat("b\n", 1e6), "@@ -1,1 +1,5 @@\n-a\n+b\n+b\n+b\n+b\n+b\n\\ More differences follow\n"},
	}
	for _, test := range tests {
		if got := Unified(test.expected, test.actual, Size{Context: 1, Lines: 10}); got != header+test.want {
			t.Errorf("%s:\n%s\nwant:\n%s", test.name, got, test.want)
		}
	}
}

func joined(side Side) string {
	var s strings.Builder
	for _, span := range side.Spans {
		s.WriteString(span.Text)
	}
	return s.String()
}

// checkRows holds a diff to its promises: there is a visible change, and every
// line shown is the one that its number says.
func checkRows(t *testing.T, expected, actual string, size Size) {
	unified := Unified(expected, actual, size)
	rows := Rows(unified)
	if (expected != actual) != slices.ContainsFunc(rows, func(r Row) bool {
		return r.Changed && (joined(r.Expected) != joined(r.Actual) || r.Expected.Number == 0 || r.Actual.Number == 0)
	}) {
		t.Fatalf("the difference does not show:\n%s", unified)
	}
	for _, row := range rows {
		for output, side := range map[string]Side{expected: row.Expected, actual: row.Actual} {
			if side.Number == 0 {
				continue
			}
			line := strings.Split(output, "\n")[side.Number-1]
			if len(line) < lineWidth/2 && !strings.Contains(line, noNewline) && strings.TrimSuffix(joined(side), noNewline) != text.Visible(line) {
				t.Fatalf("line %d is %q, but shown as %q in:\n%s", side.Number, line, joined(side), unified)
			}
		}
	}
}

func FuzzRows(f *testing.F) {
	f.Add("a\n\n@@ b\n", "a \n\\\xff", uint8(1), uint8(4))
	f.Fuzz(func(t *testing.T, expected, actual string, context, lines uint8) {
		Rows(actual)
		checkRows(t, expected, actual, Size{int(context % 20), int(context%20) + 2 + int(lines)})
	})
}

func TestRowsOfSimilarOutputs(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"a\n", "a \n", "b\n", "\n", "a\n", "c", "\t", "-"}
	for range 5000 {
		var expected, actual strings.Builder
		for range random.IntN(40) {
			piece := pieces[random.IntN(len(pieces))]
			for _, side := range []*strings.Builder{&expected, &actual} {
				if random.IntN(12) > 0 {
					side.WriteString(piece)
				}
			}
		}
		context := random.IntN(4)
		checkRows(t, expected.String(), actual.String(), Size{context, context + 2 + random.IntN(20)})
	}
}

func TestOnlyDifferingCharactersAreMarked(t *testing.T) {
	show := func(spans []Span) (line string) {
		for _, s := range spans {
			line += map[bool]string{true: "[" + s.Text + "]", false: s.Text}[s.Differs]
		}
		return line
	}
	plain := strings.NewReplacer("[", "", "]", "")
	for _, c := range [][2]string{
		{"at (3,[ ]5) down", "at (3,5) down[!]"}, {".[ ]b[ ].[ ]b", ".b.b"}, {". [b] . [.]", ". [.] . [b]"},
		{"Attem[p]ting to place the word", "Attemting to place the word[d]"},
	} {
		if want, got := markCharacters(plain.Replace(c[0]), plain.Replace(c[1])); show(want) != c[0] || show(got) != c[1] {
			t.Errorf("marked %q and %q, want %q", show(want), show(got), c)
		}
	}
}
