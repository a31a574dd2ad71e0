package csource

import (
	"regexp"
	"slices"
	"strings"
)

// A Function is one that a source declares or defines, outside any other.
type Function struct {
	Name string
	// Header is its text up to the closing bracket, on one line.
	Header string
	Line   int
	// Defined is true if it has a body here.
	Defined bool
	// types are what it returns and takes, without names or qualifiers.
	types string
}

// Fits reports whether a call written for one would work with the other.
func (f Function) Fits(other Function) bool { return f.types == other.types }

// Functions finds them by their tokens alone, so it works on code that does not compile.
func Functions(source string) (found []Function) {
	var header []Token
	braces := 0
	for _, token := range Tokens(source) {
		switch {
		case token.Directive, token.Kind == Comment:
		case token.Text == "}":
			braces = max(braces-1, 0)
		case braces > 0 && token.Text != "{":
		case token.Text == "{" || token.Text == ";":
			if f, ok := readHeader(header); ok {
				f.Defined = token.Text == "{"
				found = append(found, f)
			}
			if header = nil; token.Text == "{" {
				braces++
			}
		default:
			header = append(header, token)
		}
	}
	return found
}

// Defines reports whether source has a body for the named function.
func Defines(source, name string) bool {
	return strings.Contains(source, name) && slices.ContainsFunc(Functions(source), func(f Function) bool { return f.Defined && f.Name == name })
}

func readHeader(tokens []Token) (f Function, ok bool) {
	var written strings.Builder
	for _, token := range tokens {
		written.WriteString(token.Text)
	}
	tokens = slices.DeleteFunc(tokens, func(t Token) bool { return t.Kind == Space })
	open := slices.IndexFunc(tokens, func(t Token) bool { return t.Text == "(" || t.Text == "=" || t.Text == "typedef" })
	if open < 1 || tokens[open].Text != "(" || tokens[len(tokens)-1].Text != ")" || tokens[open-1].Kind != Word || IsKeyword(tokens[open-1].Text) {
		return f, false
	}
	types := []string{typeOf(tokens[:open])}
	for rest := tokens[open+1 : len(tokens)-1]; len(rest) > 0; {
		end := slices.IndexFunc(rest, func(t Token) bool { return t.Text == "," })
		if end < 0 {
			end = len(rest)
		}
		if parameter := typeOf(rest[:end]); parameter != "void" {
			types = append(types, parameter)
		}
		rest = rest[min(end+1, len(rest)):]
	}
	name := tokens[open-1]
	return Function{Name: name.Text, Line: name.Line, Header: strings.Join(strings.Fields(written.String()), " "), types: strings.Join(types, ",")}, true
}

// typeOf reduces a declaration to its type. An array is taken for a pointer.
func typeOf(tokens []Token) string {
	var kept []string
	for _, t := range tokens {
		afterTag := len(kept) > 0 && slices.Contains([]string{"struct", "enum", "union"}, kept[len(kept)-1])
		switch {
		case t.Text == "[":
			return strings.Join(withoutImpliedWords(append(kept, "*")), " ")
		case slices.Contains([]string{"const", "extern", "static", "inline", "register", "restrict"}, t.Text):
		case t.Kind != Word || IsKeyword(t.Text) || len(kept) == 0 || afterTag:
			kept = append(kept, t.Text)
		}
	}
	return strings.Join(withoutImpliedWords(kept), " ")
}

// withoutImpliedWords spells `unsigned int` and `unsigned` alike, and `long int` and `long`.
func withoutImpliedWords(words []string) []string {
	has := func(word string) bool { return slices.Contains(words, word) }
	isSized := has("short") || has("long") || has("unsigned") || has("signed")
	isCharacter := has("char")
	words = slices.DeleteFunc(words, func(word string) bool { return word == "int" && isSized || word == "signed" && !isCharacter })
	if isSized && (len(words) == 0 || words[0] == "*") {
		return append([]string{"int"}, words...)
	}
	return words
}

var quotedInclude = regexp.MustCompile(`(?m)^[ \t]*#[ \t]*include[ \t]*"(?:\./)?([^"\n]+)"`)

// Includes returns the files that source includes with quotes.
func Includes(source string) (names []string) {
	if !strings.Contains(source, "include") {
		return nil
	}
	var code strings.Builder
	for _, token := range Tokens(source) {
		if token.Kind != Comment {
			code.WriteString(token.Text)
		}
	}
	for _, m := range quotedInclude.FindAllStringSubmatch(code.String(), -1) {
		names = append(names, m[1])
	}
	return names
}
