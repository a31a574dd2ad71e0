package facts

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/xrash/smetrics"
	"golang.org/x/text/unicode/norm"

	"grader/grader/text"
)

type tokenKind uint8

const (
	symbol tokenKind = iota
	word
	number
)

type token struct {
	text string
	kind tokenKind
	// data is true of a number, and of a word that is not wording.
	data bool
	// blanks is how many come before it.
	blanks int32
}

// terminalCode matches colours, cursor moves and the clearing of the screen.
var terminalCode = regexp.MustCompile(`\x1b(\[[0-9;?]*[ -/]*[@-~]|[c78]|\([A-Z])|[\a\f]`)

// legible returns an output as a terminal would show its text.
func legible(output string) string {
	if strings.ContainsAny(output, "\x1b\a\f") {
		output = terminalCode.ReplaceAllString(output, "")
	}
	return text.AsUTF8(output)
}

func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isLetter(r rune) bool { return unicode.IsLetter(r) || unicode.IsMark(r) }

// tokenize splits a line into words, numbers and single other characters.
func tokenize(s string) (tokens []token) {
	blanks := int32(0)
	for i := 0; i < len(s); {
		r, size := utf8.DecodeRuneInString(s[i:])
		t := token{blanks: blanks}
		// A dash that follows a number or another dash joins things, and is no sign.
		joins := blanks == 0 && len(tokens) > 0 && (tokens[len(tokens)-1].kind == number || tokens[len(tokens)-1].text == "-")
		switch length := numberLength(s[i:], blanks == 0 && len(tokens) > 0 && tokens[len(tokens)-1].kind != symbol); {
		case unicode.IsSpace(r):
			i, blanks = i+size, blanks+1
			continue
		case length > 0 && !(r == '-' && joins):
			t.kind, t.data, size = number, true, length
		case isLetter(r):
			if t.kind, size = word, strings.IndexFunc(s[i:], func(r rune) bool { return !isLetter(r) }); size < 0 {
				size = len(s) - i
			}
		}
		t.text = s[i : i+size]
		tokens, i, blanks = append(tokens, t), i+size, 0
	}
	return tokens
}

// numberLength is that of the number which s starts with, or 0. Straight after a
// word or a number, a point is a full stop.
func numberLength(s string, attached bool) int {
	digits := func(i int) int {
		for i < len(s) && isDigit(s[i]) {
			i++
		}
		return i
	}
	start := 0
	if s[0] == '-' {
		start = 1
	}
	end := digits(start)
	if end+1 < len(s) && s[end] == '.' && isDigit(s[end+1]) && (end > start || !attached) {
		end = digits(end + 1)
	}
	if end == start {
		return 0
	}
	if end+2 < len(s) && s[end] == 'e' && (s[end+1] == '+' || s[end+1] == '-') && isDigit(s[end+2]) {
		end = digits(end + 2)
	}
	return end
}

// fold takes letter case and accents off a word.
func fold(s string) string {
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return strings.Map(func(r rune) rune {
				if 0x300 <= r && r <= 0x36f {
					return -1
				}
				return unicode.ToLower(r)
			}, norm.NFD.String(s))
		}
	}
	return strings.ToLower(s)
}

// keyOf is the wording among some tokens, whatever its case, accents and spacing.
func keyOf(tokens []token) string {
	var key strings.Builder
	for _, t := range tokens {
		if t.kind == word && !t.data {
			key.WriteString(fold(t.text))
		}
	}
	return key.String()
}

// likeness says how alike two keys are, from 0 to 1.
func likeness(a, b string) float64 {
	const longest = 120
	if a, b = a[:min(len(a), longest)], b[:min(len(b), longest)]; a == b {
		return 1
	}
	return 1 - float64(smetrics.WagnerFischer(a, b, 1, 1, 2))/float64(len(a)+len(b))
}
