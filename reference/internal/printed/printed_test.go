package printed

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestTokens(t *testing.T) {
	for text, want := range map[string][]string{
		"count: -1":             {"count", "-1"},
		"(3-5)":                 {"3", "5"},
		"07, 1.000 and 1.5.":    {"7", "1.000", "and", "1.5"},
		"captured:0Black":       {"captured", "0", "Black"},
		"CAT\x01 CAT7 can't":    {"CAT\x01", "CAT7", "can", "t"},
		"\x1b[1;31mred\x1b[0m ": {"red"},
		"“CAT”":                 {"CAT"},
	} {
		var got []string
		for _, token := range AppendTokens(nil, text) {
			got = append(got, token.Text)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q has the tokens %q, want %q", text, got, want)
		}
	}
}

func TestParts(t *testing.T) {
	board := Part{Board: Board{Squares: "x......x...x...."}}
	for name, c := range map[string]struct {
		output string
		want   []Part
	}{
		"spaced":      {"Hello\nx . . .\n. . . x\n. . . x\n. . . .\n", []Part{{Prose: "Hello"}, board}},
		"packed":      {"x...\n...x\n\n...x\n....", []Part{board}},
		"on one line": {"Board: x . . . . . . x . . . x . . . . Done", []Part{{Prose: "Board:"}, board, {Prose: "Done"}}},
		"too few":     {"x . . .\n. . . x\n", []Part{{Board: Board{"x......x        ", true}}}},
		"one row":     {"x . . .\n", []Part{{Prose: "x . . ."}}},
	} {
		if diff := cmp.Diff(c.want, slices.Collect(Shape{4, "x"}.Parts(c.output))); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}
