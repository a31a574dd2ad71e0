package mask

import (
	"slices"
	"strings"
	"unicode/utf8"

	"grader/internal/words"
)

// A Student is someone to hide.
type Student struct {
	ID, Name string
	// Aliases are logins, numbers and addresses.
	Aliases []string
	// Sources are their programs.
	Sources []string
}

// A reach says in whose results a spelling is hidden, besides those of the students who have it.
type reach int

const (
	// Li and An are words or variables to everyone else.
	ownOnly reach = iota
	// Young is a name, and young is not.
	whenCapital
	// Li Wu and u48213 are nothing else.
	everywhere
)

// These are the lengths from which a spelling is taken for a name.
const (
	// An initial tells nothing.
	shortestOwn = 2
	// A classmate may be called The or Can.
	shortestClassmate = 4
	// s1 is a variable, and s24 hardly ever.
	shortestLogin = 3
	// A mark has three digits, and an array of 1024 is no classmate.
	shortestOwnNumber, shortestClassmateNumber = 4, 5
	// smith is looked for in smithqueens.c, but ann not in cannot.
	shortestInside = 5
)

// spelledOut is the other way to write these letters without their accents.
var spelledOut = strings.NewReplacer("ä", "ae", "ö", "oe", "ü", "ue", "ø", "oe", "å", "aa", "Ä", "Ae", "Ö", "Oe", "Ü", "Ue", "Ø", "Oe", "Å", "Aa")

// spellings are plain forms, with one space wherever a text may have spaces or punctuation.
type spellings map[string]reach

func spellingsOf(s Student) spellings {
	all := spellings{}
	all.addName(wordsOf(s.Name))
	all.addName(wordsOf(spelledOut.Replace(s.Name)))
	for _, id := range append([]string{s.ID}, s.Aliases...) {
		local, _, _ := strings.Cut(id, "@")
		all.addID(id, false)
		all.addID(local, true)
	}
	return all
}

func (all spellings) add(spelling string, r reach) { all[spelling] = max(all[spelling], r) }

// addJoined adds several words, with and without their spaces.
func (all spellings) addJoined(parts ...string) {
	all.add(strings.Join(parts, " "), everywhere)
	all.add(strings.Join(parts, ""), everywhere)
}

func (all spellings) addWord(word string) {
	letters := []rune(word)
	switch {
	case words.IsDigits(word) && len(word) >= shortestClassmateNumber:
		all.add(word, everywhere)
	case words.IsDigits(word) && len(word) < shortestOwnNumber, len(letters) == 0:
	case words.IsDigits(word):
		all.add(word, ownOnly)
	case classOf(letters[0]) == syllable && len(letters) > 1:
		// The family name is the first character, and the rest is what friends say.
		all.addJoined(string(letters[:1]), string(letters[1:]))
		all.add(string(letters[1:]), ownOnly)
	case len(letters) >= shortestClassmate:
		all.add(word, whenCapital)
	case len(letters) >= shortestOwn, classOf(letters[0]) == syllable:
		all.add(word, ownOnly)
	}
}

func (all spellings) addName(parts []string) {
	if len(parts) > 1 {
		all.addJoined(parts...)
	}
	isInitial := func(part string) bool { return len(part) < shortestOwn || words.IsDigits(part) }
	for i, part := range parts {
		all.addWord(part)
		for j, second := range parts {
			if i == j || isInitial(part) {
				continue
			}
			if !isInitial(second) {
				all.addJoined(part, second)
			}
			if initial, size := utf8.DecodeRuneInString(second); size > 0 && len(part) >= shortestClassmate {
				all.add(string(initial)+part, ownOnly)
				all.add(part+string(initial), ownOnly)
			}
		}
	}
}

// addID adds a login, a number or an address, and if asked the names that it is made of.
func (all spellings) addID(id string, withParts bool) {
	parts, pieces := wordsOf(id), piecesOf(id, asWritten)
	hasDigits := slices.ContainsFunc(pieces, func(p piece) bool { return words.IsDigits(p.plain) })
	switch {
	case len(pieces) == 1 && hasDigits:
		all.addWord(pieces[0].plain)
	case withParts && (!hasDigits || len(pieces) == 1):
		all.addName(parts)
	case len(strings.Join(parts, "")) >= shortestLogin:
		all.addJoined(parts...)
	case len(parts) == 1:
		all.add(parts[0], ownOnly)
	}
	for _, p := range pieces {
		if withParts && len(p.plain) >= shortestClassmate {
			all.add(p.plain, ownOnly)
		}
	}
}

// A word that this many students write, and at least one in commonShare, is the paper's:
// hiding White in a game of checkers would keep markers from reading the output.
const (
	fewestWriters = 5
	commonShare   = 4
	// mostSampled is enough to tell that.
	mostSampled = 300
)

// commonWords leaves out of the count those who have the word as their name.
func commonWords(class []Student, own map[string]spellings) map[string]bool {
	writers, sampled := map[string]int{}, 0
	for _, s := range class {
		source := strings.Join(s.Sources, "\n")
		if strings.TrimSpace(source) == "" || sampled == mostSampled {
			continue
		}
		sampled++
		written := map[string]bool{}
		for _, p := range piecesOf(source, unescaped) {
			_, isOwnName := own[s.ID][p.plain]
			if !isOwnName && !written[p.plain] {
				writers[p.plain]++
			}
			written[p.plain] = true
		}
	}
	common := map[string]bool{}
	for word, count := range writers {
		if count >= fewestWriters && count*commonShare >= sampled {
			common[word] = true
		}
	}
	return common
}
