// Package printed takes apart what a student's program printed, into boards
// and the words around them. It accepts any bytes and works in linear time.
package printed

import "strings"

// A Token is a word or a number. Punctuation and spacing are not tokens.
type Token struct {
	// Text is the word as printed, or the number without leading zeros.
	Text   string
	Number bool
}

// maxTokens bounds the work on one endless line.
const maxTokens = 64

// AppendTokens appends the first tokens of text to tokens.
func AppendTokens(tokens []Token, text string) []Token {
	for i := 0; i < len(text) && len(tokens) < maxTokens; {
		start := i
		switch c := text[i]; {
		case c == escape:
			i = escapeEnd(text, i)
		case isDigit(c) || isSign(text, i):
			i = numberEnd(text, i+1)
			tokens = append(tokens, Token{withoutLeadingZeros(text[start:i]), true})
		case isLetter(c) || isControl(c) && i+1 < len(text) && text[i+1]-'A' < 26 && i > 0 && text[i-1] == ' ':
			i = wordEnd(text, i+1)
			tokens = append(tokens, Token{Text: text[start:i]})
		default:
			i++
		}
	}
	return tokens
}

const escape = 0x1b

// escapeEnd skips a terminal sequence, which ends in a letter.
func escapeEnd(text string, i int) int {
	for i < len(text) && !isLetter(text[i]) {
		i++
	}
	return i + 1
}

// isSign tells the minus of "count: -1" from the hyphen of "3-5".
func isSign(text string, i int) bool {
	return text[i] == '-' && i+1 < len(text) && isDigit(text[i+1]) &&
		(i == 0 || !isDigit(text[i-1]) && !isLetter(text[i-1]) && text[i-1] != '-')
}

func numberEnd(text string, i int) int {
	for i < len(text) && (isDigit(text[i]) || text[i] == '.' && i+1 < len(text) && isDigit(text[i+1])) {
		i++
	}
	return i
}

// wordEnd keeps stray bytes with their word, so that a string printed past
// its end does not pass for the right one.
func wordEnd(text string, i int) int {
	for ; i < len(text); i++ {
		c := text[i]
		closingQuote := strings.HasPrefix(text[i:], "\xe2\x80")
		stray := isControl(c) || c >= 0x7f && !closingQuote || isDigit(c) && text[i-1] <= 'Z'
		if !isLetter(c) && !stray {
			break
		}
	}
	return i
}

func withoutLeadingZeros(s string) string {
	for len(s) > 1 && s[0] == '0' && s[1] != '.' {
		s = s[1:]
	}
	return s
}

// Is reports whether the token is one of the lower-case words, in any case.
func (t Token) Is(words ...string) bool {
	for _, word := range words {
		if len(t.Text) == len(word) && t.Begins(word) {
			return true
		}
	}
	return false
}

// Begins reports whether the token starts with one of the lower-case stems,
// in any case.
func (t Token) Begins(stems ...string) bool {
	for _, stem := range stems {
		i := 0
		for i < len(stem) && i < len(t.Text) && t.Text[i]|0x20 == stem[i] {
			i++
		}
		if i == len(stem) {
			return true
		}
	}
	return false
}

// Resembles reports whether at most slips letters must be added, dropped or
// changed to make the token the lower-case word. The first letter must agree.
func (t Token) Resembles(word string, slips int) bool {
	return t.Begins(word[:1]) && within(t.Text, word, slips)
}

func within(text, word string, slips int) bool {
	for text != "" && word != "" && text[0]|0x20 == word[0] {
		text, word = text[1:], word[1:]
	}
	if text == "" || word == "" {
		return len(text)+len(word) <= slips
	}
	if slips == 0 || len(text) > len(word)+slips || len(word) > len(text)+slips {
		return false
	}
	return within(text[1:], word[1:], slips-1) || within(text[1:], word, slips-1) || within(text, word[1:], slips-1)
}

// Capitals reports whether the token is a word with no lower-case letter.
func (t Token) Capitals() bool {
	for i := range len(t.Text) {
		if isLower(t.Text[i]) {
			return false
		}
	}
	return !t.Number
}

// CutSentence cuts text after its first sentence.
func CutSentence(text string) (sentence, rest string) {
	for i := range len(text) {
		if c := text[i]; c == '!' || c == '.' && !betweenDigits(text, i) {
			return text[:i], text[i+1:]
		}
	}
	return text, ""
}

func betweenDigits(text string, i int) bool {
	after := strings.TrimPrefix(text[i+1:], " ")
	return i > 0 && isDigit(text[i-1]) && after != "" && isDigit(after[0])
}

func isDigit(c byte) bool  { return c-'0' < 10 }
func isLower(c byte) bool  { return c-'a' < 26 }
func isLetter(c byte) bool { return isLower(c | 0x20) }
func isBlank(c byte) bool  { return c == ' ' || c-'\t' < 5 }

// isControl is true of the bytes that unset memory prints, NUL above all.
func isControl(c byte) bool { return c < ' ' && !isBlank(c) && c != escape }
