package facts

import (
	"regexp"
	"strings"
)

// A manner is a program's habits that no single line can show. Each is assumed
// only if more of the program's answers are then wholly right.
type manner struct {
	numerals numerals
	// asks is true if its numbered openings and its questions are all prompts.
	asks bool
	// reflowed is true if it breaks its lines elsewhere than the model.
	reflowed bool
}

// numerals is how a program writes numbers.
type numerals int

const (
	asInC numerals = iota
	decimalCommas
	thousands
)

var (
	commaInNumber = regexp.MustCompile(`(\d),(\d)`)
	grouped       = regexp.MustCompile(`\d{1,3}(,\d{3})+\b`)
)

// plain rewrites an output's numbers as C would print them.
func (n numerals) plain(output string) string {
	switch {
	case n == asInC || !strings.Contains(output, ","):
		return output
	case n == decimalCommas:
		return commaInNumber.ReplaceAllString(output, "$1.$2")
	}
	return grouped.ReplaceAllStringFunc(output, func(s string) string { return strings.ReplaceAll(s, ",", "") })
}
