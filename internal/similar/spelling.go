package similar

import (
	"math"
	"slices"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// spellings stands in for a dictionary, in whatever language the class writes. It
// holds each usual word under all of its slips.
type spellings map[string]usualWord

type usualWord struct {
	word  string
	users int
}

// fewestUsers is how many works make a spelling the usual one.
const fewestUsers = 3

// usualSpellings takes the works that use each word, and the examiner's words.
func usualSpellings(users map[string][]int, given map[string]bool) spellings {
	s := spellings{}
	add := func(u usualWord) {
		for _, slip := range slips(u.word) {
			if old := s[slip]; u.users > old.users || u.users == old.users && u.word < old.word {
				s[slip] = u
			}
		}
	}
	for word, works := range users {
		if len(works) >= fewestUsers {
			add(usualWord{word, len(works)})
		}
	}
	for word := range given {
		add(usualWord{word, math.MaxInt})
	}
	return s
}

// slips returns a word, and the word less each letter in turn. Two words have a slip
// in common if a letter is added, dropped, changed or moved. The ends are left alone,
// because a change there mostly makes another word, or a plural.
func slips(word string) []string {
	all, letters := []string{word}, []rune(word)
	for i := 1; i < len(letters)-1; i++ {
		all = append(all, string(slices.Concat(letters[:i], letters[i+1:])))
	}
	return all
}

// of returns the more usual word that one with so many users is a slip for, or nothing.
func (s spellings) of(word string, users int) string {
	best := usualWord{users: users}
	for _, slip := range slips(word) {
		if u := s[slip]; u.users > best.users && !sameLetters(word, u.word) {
			best = u
		}
	}
	return best.word
}

// sameLetters reports whether two words differ only in accents, which many leave out of code.
func sameLetters(a, b string) bool {
	bare := func(word string) []rune {
		return slices.DeleteFunc([]rune(norm.NFD.String(word)), func(r rune) bool { return unicode.Is(unicode.Mn, r) })
	}
	return slices.Equal(bare(a), bare(b))
}
