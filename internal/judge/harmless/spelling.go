package harmless

import (
	"strings"
	"unicode"
)

// A shorter word is too easily another: "even" and "ever", "min" and "mid".
const (
	shortestWithTypo   = 5
	shortestWithVowels = 7
)

// SameWord reports whether a printed word is the model's, or a typo of it. Both are
// folded. A typo keeps the first letter, so "possible" is none of "impossible"; it is
// one letter added, lost, changed or exchanged, or in a long word two vowels. It must
// be no nearer to any other word of the model's.
func (s Style) SameWord(want, got string) bool {
	if want == got {
		return true
	}
	if s.Words[got] || !isTypo(want, got) {
		return false
	}
	for other := range s.Words {
		if other != want && isTypo(other, got) && edits([]rune(other), []rune(got)) <= edits([]rune(want), []rune(got)) {
			return false
		}
	}
	return true
}

// longestWord bounds the work of comparing two.
const longestWord = 40

func isTypo(want, got string) bool {
	if want == "" || got == "" || want[0] != got[0] || max(len(want), len(got)) > longestWord {
		return false
	}
	a, b := []rune(want), []rune(got)
	// In a script without letter case, one character can be a whole word, such as "not".
	if len(a) < shortestWithTypo || a[0] != b[0] || !unicode.IsLower(a[0]) {
		return false
	}
	distance := edits(a, b)
	return distance == 1 || distance == 2 && len(a) >= shortestWithVowels && consonants(want) == consonants(got)
}

func consonants(word string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune("aeiou", r) {
			return -1
		}
		return r
	}, word)
}

// edits counts the letters to add, drop, change or exchange with a neighbour.
func edits(a, b []rune) int {
	table := make([][]int, len(a)+1)
	for i := range table {
		table[i] = make([]int, len(b)+1)
		for j := range table[i] {
			if i == 0 || j == 0 {
				table[i][j] = i + j
				continue
			}
			change := table[i-1][j-1]
			if a[i-1] != b[j-1] {
				change++
			}
			table[i][j] = min(change, table[i-1][j]+1, table[i][j-1]+1)
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				table[i][j] = min(table[i][j], table[i-2][j-2]+1)
			}
		}
	}
	return table[len(a)][len(b)]
}

// SameWords is SameWord for a run of words, whose blanks may also fall elsewhere, as
// in "can not". It returns how many of got make up want, or -1 if they do not start with it.
func (s Style) SameWords(want, got []string) int {
	matches := len(got) >= len(want)
	for i := 0; matches && i < len(want); i++ {
		matches = s.SameWord(want[i], got[i])
	}
	if matches {
		return len(want)
	}
	rest, areOwnWords := strings.Join(want, ""), true
	for i, word := range got {
		var isNext bool
		rest, isNext = strings.CutPrefix(rest, word)
		// "Fizz" and then "Buzz" are two answers, where the model has both beside "FizzBuzz".
		areOwnWords = areOwnWords && s.Words[word]
		if !isNext || rest == "" && areOwnWords {
			break
		}
		if rest == "" {
			return i + 1
		}
	}
	return -1
}
