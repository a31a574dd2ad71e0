package fuzz

import (
	"slices"
	"strconv"
	"strings"

	"grader/grader/csource"
)

// constantsOf returns the numbers and characters that source spells out, each once.
func constantsOf(source string) (constants []float64) {
	for _, token := range csource.Tokens(source) {
		value, err := strconv.ParseFloat(strings.TrimRight(token.Text, "fFlLuU"), 64)
		if t := token.Text; token.Kind == csource.Literal && len(t) > 2 && t[0] == '\'' {
			var r rune
			r, _, _, err = strconv.UnquoteChar(t[1:], '\'')
			value = float64(r)
		} else if token.Kind != csource.Number {
			continue
		}
		if err == nil && len(constants) < 200 && !slices.Contains(constants, value) {
			constants = append(constants, value)
		}
	}
	return constants
}
