// Package mask hides a class's names and ids in any text, however they are spelt. Each
// becomes a token such as ▒kqzb▒, which can be turned back in a marker's copy of a program.
package mask

import (
	"cmp"
	"crypto/sha256"
	"maps"
	"regexp"
	"slices"
	"strings"

	"grader/grader/csource"
	"grader/grader/text"
	"grader/internal/words"
)

// A Mask is for one class. It is safe for concurrent use.
type Mask struct {
	// own is by student, and class has everyone's.
	own    map[string]spellings
	class  spellings
	common map[string]bool
}

// New returns the mask for a class, in which a student may be listed more than once.
func New(class []Student) *Mask {
	m := &Mask{own: map[string]spellings{}, class: spellings{}}
	for _, s := range class {
		own := spellingsOf(s)
		maps.Copy(own, m.own[s.ID])
		m.own[s.ID] = own
		for spelling, r := range own {
			m.class.add(spelling, r)
		}
	}
	m.common = commonWords(class, m.own)
	return m
}

// A span is the bytes of a text that spell a name.
type span struct{ start, end int }

const (
	// mostPieces has room for an address such as maria.gonzalez2@student.example.ac.uk.
	mostPieces = 10
	// widestGap is in bytes, and has room for a comma and a space, or a diff's "·".
	widestGap = 3
)

// spans finds the names in a text that belongs to a student's result.
func (m *Mask) spans(s, student string) (merged []span) {
	// Both readings are needed, for "\nli" and for "C:\tom".
	found := m.find(s, student, asWritten)
	if strings.ContainsAny(s, `\<`) {
		found = append(found, m.find(s, student, unescaped)...)
	}
	slices.SortFunc(found, func(a, b span) int { return cmp.Compare(a.start, b.start) })
	for _, next := range found {
		if last := len(merged) - 1; last >= 0 && next.start < merged[last].end {
			merged[last].end = max(merged[last].end, next.end)
		} else {
			merged = append(merged, next)
		}
	}
	return merged
}

func (m *Mask) find(s, student string, read reader) (found []span) {
	pieces := piecesOf(s, read)
	var inside []string
	for spelling, r := range m.own[student] {
		isLongEnough := len(spelling) >= shortestInside || r == everywhere && len(spelling) >= shortestClassmate
		if isLongEnough && !m.common[spelling] {
			inside = append(inside, spelling)
		}
	}
	for i, first := range pieces {
		holdsName := slices.ContainsFunc(inside, func(name string) bool { return name != first.plain && strings.Contains(first.plain, name) })
		if holdsName && !m.common[first.plain] || isShortID(s, first, student) || isCutName(s, first, inside) {
			found = append(found, span{first.start, first.end})
		}
		spelling := ""
		for j, p := range pieces[i:min(i+mostPieces, len(pieces))] {
			if j > 0 && p.isApart {
				gap := s[min(pieces[i+j-1].end, p.start):p.start]
				if len(gap) > widestGap || strings.Contains(gap, "\n") {
					break
				}
				spelling += " "
			}
			spelling += p.plain
			if m.isName(spelling, first.isSmall, student) {
				found = append(found, span{first.start, p.end})
			}
		}
	}
	return found
}

func (m *Mask) isName(spelling string, isSmall bool, student string) bool {
	r, isKnown := m.class[spelling]
	if !isKnown || m.common[spelling] || isSmall && csource.IsKeyword(spelling) {
		return false
	}
	_, isOwn := m.own[student][spelling]
	return isOwn || r == everywhere || r == whenCapital && !isSmall
}

// shortestRemnant is how much of a name that has been cut could give it away.
const shortestRemnant = 3

// isCutName finds what is left of one of some names where a message has shortened a long line.
func isCutName(s string, p piece, names []string) bool {
	const cut = "…"
	return len(p.plain) >= shortestRemnant && slices.ContainsFunc(names, func(name string) bool {
		return strings.HasPrefix(s[p.end:], cut) && strings.HasPrefix(name, p.plain) || strings.HasSuffix(s[:p.start], cut) && strings.HasSuffix(name, p.plain)
	})
}

var inPath = regexp.MustCompile(`^[/_]\pL`)

// isShortID finds an id such as 17 where it cannot be a mark or a line: in quotes, or in a path.
func isShortID(s string, p piece, student string) bool {
	if p.plain != words.Plain(student) {
		return false
	}
	isQuoted := strings.HasSuffix(s[:p.start], `"`) && strings.HasPrefix(s[p.end:], `"`)
	return isQuoted || inPath.MatchString(s[p.end:])
}

// Edge starts and ends every token.
const Edge = "▒"

var tokens = regexp.MustCompile(Edge + `[a-z]{4}` + Edge)

// HasToken reports whether a text has a hidden name in it.
func HasToken(s string) bool { return tokens.MatchString(s) }

// token depends on the very bytes, so that a marker sees where two texts differ.
func token(hidden string) string {
	const alphabet = "bcdfghjkmnpqrstvwxz" // which spells no word
	digest, letters := sha256.Sum256([]byte(hidden)), make([]byte, 4)
	for i := range letters {
		letters[i] = alphabet[int(digest[i])%len(alphabet)]
	}
	return Edge + string(letters) + Edge
}

// Text hides the names in a text of a student's result. The student's own are looked
// for harder than their classmates'.
func (m *Mask) Text(s, student string) string {
	s = text.AsUTF8(s)
	var out strings.Builder
	at := 0
	for _, name := range m.spans(s, student) {
		out.WriteString(s[at:name.start] + token(s[name.start:name.end]))
		at = name.end
	}
	return out.String() + s[at:]
}

// Restore gives an edited text back the names that were hidden in some originals.
func (m *Mask) Restore(edited, student string, originals ...string) string {
	var pairs []string
	for _, s := range originals {
		s = text.AsUTF8(s)
		for _, name := range m.spans(s, student) {
			pairs = append(pairs, token(s[name.start:name.end]), s[name.start:name.end])
		}
	}
	return strings.NewReplacer(pairs...).Replace(edited)
}
