// Package words compares and lists names as people write them.
package words

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"grader/grader/text"
)

// Squash keeps the letters and digits of s, in lower case.
func Squash(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, s)
}

// Plain is s in lower case, without accents, spaces or punctuation.
func Plain(s string) string { return Squash(norm.NFKD.String(s)) }

// Mentions reports whether s names title. A short title must be a whole word,
// or sum would be found in summary.
func Mentions(s, title string) bool {
	const shortTitle = 4
	if title = Squash(title); len(title) > shortTitle {
		return strings.Contains(Squash(s), title)
	}
	parts := strings.FieldsFunc(strings.ToLower(s), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return Squash(s) == title || slices.Contains(parts, title)
}

// IsDigits reports whether s is one or more ASCII digits.
func IsDigits(s string) bool { return s != "" && strings.Trim(s, "0123456789") == "" }

// CutNumber splits s before the digits that end it.
func CutNumber(s string) (word, number string) {
	word = strings.TrimRight(s, "0123456789")
	return word, s[len(word):]
}

// StartsFormula reports whether a spreadsheet would work the cell out.
func StartsFormula(cell string) bool {
	cell = strings.TrimLeft(cell, " ")
	return cell != "" && strings.Contains("=+-@\t\r", cell[:1])
}

// Some lists the first few names for a message.
func Some(names []string) string {
	const most = 10
	list := text.Line(strings.Join(names[:min(len(names), most)], ", "))
	if len(names) > most {
		list += fmt.Sprintf(" and %d more", len(names)-most)
	}
	return list
}
