package judge

import (
	"regexp"
	"slices"
	"strings"
)

// signedNaN is a NaN as printf writes it, and paddedNaNs are some with the blanks around them.
var (
	signedNaN  = regexp.MustCompile(`(?:\B[-+])?\b(?:nan|NAN)\b`)
	paddedNaNs = regexp.MustCompile(` *(?:` + signedNaN.String() + ` *)+`)
)

// withExpectedNaNs gives each NaN in an output the sign of the expected one, since 0.0/0.0
// prints as -nan on amd64 and as nan on arm64. A nan in the input is data, and keeps its sign.
func withExpectedNaNs(a Answer) Answer {
	if a.Output == a.Expected || !hasNaN(a.Expected) || hasNaN(a.Input) {
		return a
	}
	a.Output = replaceInTurn(paddedNaNs, a, paddedLike)
	a.Output = replaceInTurn(signedNaN, a, signedLike)
	return a
}

// hasNaN spares most lines the regular expression, which is slow on a long output.
func hasNaN(s string) bool {
	mayHold := func(s string) bool { return strings.Contains(s, "nan") || strings.Contains(s, "NAN") }
	if !mayHold(s) {
		return false
	}
	for line := range strings.Lines(s) {
		if mayHold(line) && signedNaN.MatchString(line) {
			return true
		}
	}
	return false
}

// replaceInTurn pairs the matches in the output with the expected ones, whose last serves for any surplus.
func replaceInTurn(pattern *regexp.Regexp, a Answer, replace func(want, got string) string) string {
	expected := pattern.FindAllString(a.Expected, -1)
	return pattern.ReplaceAllStringFunc(a.Output, func(got string) string {
		want := expected[0]
		if len(expected) > 1 {
			expected = expected[1:]
		}
		return replace(want, got)
	})
}

// paddedLike allows for a field of fixed width, in which a sign takes the place of a blank.
func paddedLike(want, got string) string {
	words := func(s string) []string {
		return strings.FieldsFunc(s, func(r rune) bool { return strings.ContainsRune(" -+", r) })
	}
	signsDiffer := !slices.Equal(strings.Fields(want), strings.Fields(got))
	if signsDiffer && len(want) == len(got) && slices.Equal(words(want), words(got)) {
		return want
	}
	return got
}

func signedLike(want, got string) string {
	return want[:len(want)-len("nan")] + got[len(got)-len("nan"):]
}
