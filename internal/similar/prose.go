package similar

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"grader/grader/csource"
)

// prose is what a program says in a human language.
type prose struct {
	// words are those of its strings, comments and names, in lower case.
	words map[string]bool
	// comments have single spaces and no frame.
	comments map[string]bool
}

const (
	// A shorter word is too often one letter from another.
	shortestWord = 6
	longestWord  = 30
	// shortestComment is in words.
	shortestComment = 5
	// mostProse bounds the words, and the comments, of one program.
	mostProse = 2000
)

func proseOf(sources []string) prose {
	p := prose{map[string]bool{}, map[string]bool{}}
	for _, source := range sources {
		for _, token := range csource.Tokens(source) {
			if token.Kind != csource.Comment && token.Kind != csource.Literal && token.Kind != csource.Word || csource.IsKeyword(token.Text) {
				continue
			}
			words := wordsOf(token.Text)
			for _, word := range words {
				if n := utf8.RuneCountInString(word); shortestWord <= n && n <= longestWord && len(p.words) < mostProse {
					p.words[strings.ToLower(word)] = true
				}
			}
			if token.Kind == csource.Comment && len(words) >= shortestComment && len(p.comments) < mostProse {
				p.comments[strings.Join(strings.Fields(strings.Trim(token.Text, "/*-=# \t\n")), " ")] = true
			}
		}
	}
	return p
}

// wordsOf splits at all but letters, after an escape or a conversion such as \n and %d, and within camelCase.
func wordsOf(s string) (words []string) {
	start, before := -1, ' '
	for i, r := range s + " " {
		isLetter := unicode.IsLetter(r) && before != '\\' && before != '%'
		if start >= 0 && (!isLetter || unicode.IsUpper(r) && unicode.IsLower(before)) {
			words, start = append(words, s[start:i]), -1
		}
		if isLetter && start < 0 {
			start = i
		}
		before = r
	}
	return words
}
