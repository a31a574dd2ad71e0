package scan

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"grader/grader/text"
)

const (
	mostQuoted = 90
	// leadIn is how many bytes are quoted before a difference that lies far into a line.
	leadIn = 30
)

// Quote writes a line of output for a sentence about it.
func Quote(line string) string {
	if line == "" {
		return "a blank line"
	}
	return "“" + text.Visible(text.Clip(line, 1, mostQuoted)) + "”"
}

var spacesToCount = regexp.MustCompile(`^“ +|  +`)

// QuoteApart is Quote for two lines that must not read as the same. It starts near
// their difference, and draws spaces as dots if they differ only in those.
func QuoteApart(a, b string) (string, string) {
	differInSpaces := slices.Equal(strings.Fields(a), strings.Fields(b))
	shared := 0
	for shared < min(len(a), len(b)) && a[shared] == b[shared] {
		shared++
	}
	if shared >= mostQuoted {
		start := shared - leadIn
		for start < shared && !utf8.RuneStart(a[start]) {
			start++
		}
		a, b = "…"+a[start:], "…"+b[start:]
	}
	if !differInSpaces {
		return Quote(a), Quote(b)
	}
	dotted := func(spaces string) string { return strings.ReplaceAll(spaces, " ", "·") }
	return spacesToCount.ReplaceAllStringFunc(Quote(a), dotted), spacesToCount.ReplaceAllStringFunc(Quote(b), dotted)
}
