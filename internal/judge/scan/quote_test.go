package scan

import (
	"strings"
	"testing"
)

func TestLinesThatDifferNeverReadAsTheSame(t *testing.T) {
	long := strings.Repeat("é", 100)
	for _, test := range [][4]string{
		{"Scrabble  Board:", "Scrabble Board:", "“Scrabble··Board:”", "“Scrabble Board:”"},
		{" a b", "a b ", "“·a b”", "“a b·”"},
		{"1  2", "1  3", "“1  2”", "“1  3”"},
		{long + "x1", long + "x2", "“…" + long[:28] + "x1”", "“…" + long[:28] + "x2”"},
		{"", " ", "a blank line", "“·”"},
	} {
		a, b := QuoteApart(test[0], test[1])
		if a != test[2] || b != test[3] {
			t.Errorf("%q and %q read as %s and %s", test[0], test[1], a, b)
		}
	}
}
