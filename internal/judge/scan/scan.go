// Package scan splits an output into lines of words, numbers and symbols. It knows
// nothing of any exam. For example, "Mean: 4.5 mm > 3" becomes
//
//	Word "Mean", Punctuation ":", Number "4.5", Word "mm", Operator ">", Number "3"
package scan

import (
	"iter"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"grader/grader/text"
	"grader/internal/judge/stream"
)

// A Kind is what a token is.
type Kind uint8

const (
	// Punctuation says nothing by itself: a colon, an arrow, the bar of a table.
	Punctuation Kind = iota
	// An Operator is a symbol that says something where it stands: 3 < 4, A+, 50%.
	Operator
	Word
	Number
)

// A Token is a word, a number or a symbol.
type Token struct {
	Text string
	Kind Kind
	// Start is its offset in the line's Text.
	Start int
}

// End is the offset just after it.
func (t Token) End() int { return t.Start + len(t.Text) }

// A Line is one that is not blank.
type Line struct {
	// Number counts from 1, and Gap is how many blank lines come just before.
	Number, Gap int
	// File is the output file that it is in, or empty for standard output alone.
	File string
	// Text has no blanks at its end.
	Text   string
	Tokens []Token
}

// terminalCode matches colours, cursor moves and the clearing of the screen.
var terminalCode = regexp.MustCompile(`\x1b(\[[0-9;?]*[ -/]*[@-~]|[c78]|\([A-Z])|[\a\f]`)

// Legible returns an output's text as a terminal would show it.
func Legible(output string) string {
	if strings.ContainsAny(output, "\x1b\a\f") {
		output = terminalCode.ReplaceAllString(output, "")
	}
	return text.AsUTF8(output)
}

// Lines yields those of a Legible output.
func Lines(output string) iter.Seq[Line] {
	return func(yield func(Line) bool) {
		hasFiles := strings.HasPrefix(output, "==> "+stream.Stdout)
		var line Line
		for written := range strings.Lines(output) {
			line.Number++
			line.Text = strings.TrimRightFunc(written, unicode.IsSpace)
			file, isHeading := stream.Heading(line.Text)
			switch {
			case line.Text == "":
				line.Gap++
				continue
			case isHeading && hasFiles:
				line.File = file
			default:
				line.Tokens = Tokens(line.Text)
				if !yield(line) {
					return
				}
			}
			line.Gap = 0
		}
	}
}

// Tokens splits one line.
func Tokens(line string) []Token {
	// Most lines fit here, and then take one allocation of just their size.
	var room [32]Token
	tokens := room[:0]
	for at := 0; at < len(line); {
		r, size := utf8.DecodeRuneInString(line[at:])
		if unicode.IsSpace(r) {
			at += size
			continue
		}
		var attached *Token
		if last := len(tokens) - 1; last >= 0 && tokens[last].End() == at {
			attached = &tokens[last]
		}
		kind, length := Number, numberLength(line[at:], attached)
		if length == 0 {
			kind, length = Word, len(line[at:])-len(strings.TrimLeftFunc(line[at:], isLetter))
		}
		if length == 0 {
			kind, length = Punctuation, symbolLength(line[at:], size)
		}
		tokens = append(tokens, Token{Text: line[at : at+length], Kind: kind, Start: at})
		at += length
	}
	for i, t := range tokens {
		if t.Kind == Punctuation && isOperator(tokens, i) {
			tokens[i].Kind = Operator
		}
	}
	return append([]Token(nil), tokens...)
}

func isLetter(r rune) bool { return unicode.IsLetter(r) || unicode.IsMark(r) }

// numberLength is that of the number which s starts with, or 0. Attached is the token
// that ends just before it, if any.
func numberLength(s string, attached *Token) int {
	digitsFrom := func(i int) int {
		for i < len(s) && '0' <= s[i] && s[i] <= '9' {
			i++
		}
		return i
	}
	// The dash of 1-2 or ---3 is no sign, and the point of "No.5" or "...5" is a full stop.
	joins := attached != nil && (attached.Kind == Number || attached.Text == "-")
	followsText := attached != nil && (attached.Kind != Punctuation || attached.Text == ".")
	start := 0
	if s[0] == '-' && !joins {
		start = 1
	}
	end := digitsFrom(start)
	hasFraction := strings.HasPrefix(s[end:], ".") && digitsFrom(end+1) > end+1
	if hasFraction && (end > start || !followsText) {
		end = digitsFrom(end + 1)
	}
	if end == start {
		return 0
	}
	hasExponent := strings.HasPrefix(s[end:], "e+") || strings.HasPrefix(s[end:], "e-")
	if hasExponent && digitsFrom(end+2) > end+2 {
		end = digitsFrom(end + 2)
	}
	return end
}

// symbolLength keeps arrows and comparisons whole.
func symbolLength(s string, firstRune int) int {
	for _, symbol := range [...]string{"<->", "->", "=>", "<=", ">=", "==", "!="} {
		if strings.HasPrefix(s, symbol) {
			return len(symbol)
		}
	}
	return firstRune
}

func isOperator(tokens []Token, i int) bool {
	var before, after Token // punctuation, where there is none
	if i > 0 {
		before = tokens[i-1]
	}
	if i+1 < len(tokens) {
		after = tokens[i+1]
	}
	t := tokens[i]
	isSuffix := before.Text != "" && before.End() == t.Start
	isOperand := func(side Token) bool { return side.Kind == Word || side.Kind == Number }
	isGrade := isSuffix && before.Kind == Word && len(before.Text) <= 2 && !isOperand(after)
	betweenNumbers := before.Kind == Number && after.Kind == Number
	switch t.Text {
	case "<", ">", "<=", ">=", "==", "!=", "^", "&":
		return (isOperand(before) || before.Text == ":") && isOperand(after)
	case "+":
		return isGrade || isOperand(before) && isOperand(after)
	case "-":
		return isGrade || betweenNumbers && !isSuffix
	case "*", "/":
		return betweenNumbers
	case "%":
		return before.Kind == Number
	}
	r, _ := utf8.DecodeRuneInString(t.Text)
	isSign := r >= utf8.RuneSelf && unicode.In(r, unicode.Sm, unicode.So, unicode.No) && !IsDecoration(r)
	return isSign || !unicode.IsGraphic(r)
}

// IsDecoration is true of arrows, box drawing and blocks.
func IsDecoration(r rune) bool { return '←' <= r && r <= '⇿' || '─' <= r && r <= '◿' }

// Fold takes letter case and accents off a word.
func Fold(word string) string {
	isASCII := !strings.ContainsFunc(word, func(r rune) bool { return r >= utf8.RuneSelf })
	if isASCII {
		return strings.ToLower(word)
	}
	return strings.Map(func(r rune) rune {
		if isAccent := 0x300 <= r && r <= 0x36f; isAccent {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFD.String(word))
}
