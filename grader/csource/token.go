// Package csource reads C as text: it splits it into tokens and makes mutants
// of it. It never decides what a program means; the compiler does.
package csource

import (
	"strings"
)

// A Kind classes a token.
type Kind int

const (
	Space Kind = iota
	Comment
	Word // an identifier or a keyword
	Number
	Literal // a string or a character
	Punctuation
)

// A Token is a piece of source text.
type Token struct {
	Kind Kind
	Text string
	// Line is where the token starts, from 1.
	Line int
	// Directive is true on a preprocessor line.
	Directive bool
}

// Tokens splits any bytes into tokens, which joined give source back.
func Tokens(source string) []Token {
	tokens := make([]Token, 0, len(source)/3)
	line, lineStart, directive := 1, true, false
	for source != "" {
		kind, size := scan(source)
		text := source[:size]
		switch {
		case text == "\n":
			lineStart, directive = true, false
		case kind != Space && kind != Comment:
			directive = directive || lineStart && (text == "#" || text == "%:")
			lineStart = false
		}
		tokens = append(tokens, Token{kind, text, line, directive})
		line += strings.Count(text, "\n")
		source = source[size:]
	}
	return tokens
}

// IsKeyword reports whether word is reserved in C.
func IsKeyword(word string) bool {
	switch word {
	case "break", "case", "continue", "default", "do", "else", "for", "goto", "if", "return",
		"sizeof", "switch", "while":
		return true
	}
	return startsDeclaration(word)
}

func startsDeclaration(word string) bool {
	switch word {
	case "auto", "bool", "char", "const", "double", "enum", "extern", "float", "inline", "int", "long",
		"register", "restrict", "short", "signed", "static", "struct", "typedef", "union", "unsigned",
		"void", "volatile", "_Bool":
		return true
	}
	return false
}

func scan(s string) (Kind, int) {
	switch c := s[0]; {
	case c == '\n':
		return Space, 1
	case strings.HasPrefix(s, "\\\n"):
		return Space, 2
	case isBlank(c):
		return Space, span(s, isBlank)
	case strings.HasPrefix(s, "//"):
		return Comment, until(s, 2, '\n')
	case strings.HasPrefix(s, "/*"):
		if end := strings.Index(s[2:], "*/"); end >= 0 {
			return Comment, end + 4
		}
		return Comment, len(s)
	case c == '"' || c == '\'':
		end := until(s, 1, c)
		if end < len(s) && s[end] == c {
			end++
		}
		return Literal, end
	case isDigit(c):
		return Number, span(s, func(c byte) bool { return isWordByte(c) || c == '.' })
	case isWordByte(c):
		return Word, span(s, isWordByte)
	}
	for size := min(3, len(s)); size > 1; size-- {
		switch s[:size] {
		case "<<=", ">>=", "...", "->", "++", "--", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||",
			"+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "##", "%:":
			return Punctuation, size
		}
	}
	return Punctuation, 1
}

// until returns the offset of the first unescaped stop or newline from start.
func until(s string, start int, stop byte) int {
	for i := start; i < len(s); i++ {
		if s[i] == '\\' {
			i++
		} else if s[i] == stop || s[i] == '\n' {
			return i
		}
	}
	return len(s)
}

func span(s string, in func(byte) bool) int {
	n := 0
	for n < len(s) && in(s[n]) {
		n++
	}
	return n
}

func isBlank(c byte) bool { return c == ' ' || c == '\t' || c == '\r' || c == '\f' || c == '\v' }
func isDigit(c byte) bool { return '0' <= c && c <= '9' }
func isWordByte(c byte) bool {
	return isDigit(c) || 'a' <= c|0x20 && c|0x20 <= 'z' || c == '_' || c == '$' || c >= 0x80
}
