package format

import (
	"slices"
	"strings"
	"unicode"
)

// Random values hardly ever meet. So that a lookup finds what was stored, a field
// often takes a value that a field like it has had.

// A memory is a value that a field had earlier in the input.
type memory struct {
	field *node
	text  string
}

// mostRecalled is how many of the latest values a field chooses among.
const mostRecalled = 200

// rule returns what a field allows, as it was written.
func (n *node) rule() string {
	_, rule, _ := strings.Cut(n.field, ":")
	return strings.TrimSpace(rule)
}

// mayLookUp reports whether n could be a key into the values of an earlier field: those
// are many and of its kind, and are not just its neighbours on a line.
func (n *node) mayLookUp(earlier *node) bool {
	isAlike := n.name == earlier.name || n.rule() == earlier.rule()
	return isAlike && n != earlier && !earlier.once && (n.once || n.line != earlier.line)
}

// recall returns the text of an earlier value for a field to take, if it is to take one.
func (s *style) recall(n *node, memories []memory) (text string, ok bool) {
	if n.counts || s.Float64() >= s.recalls {
		return "", false
	}
	// A word may come again in its own field too, as it does in a text.
	repeats := n.kind != number && s.IntN(4) == 0
	fitting := slices.DeleteFunc(slices.Clone(memories[max(len(memories)-mostRecalled, 0):]), func(m memory) bool {
		return !n.mayLookUp(m.field) && !(repeats && m.field == n)
	})
	if len(fitting) == 0 {
		return "", false
	}
	return fitting[s.IntN(len(fitting))].text, true
}

// recalled returns the choices that give a field an earlier value, or nil.
func (b *builder) recalled(n *node) (found *choice) {
	text, ok := b.recall(n, b.memories)
	if !ok {
		return nil
	}
	m := &matcher{format: b.format, text: text, scope: slices.Clone(b.scope), steps: 100 * (len(text) + 1)}
	m.match(n, 0, func(c *choice, at int) bool {
		if at == len(text) {
			found = c
		}
		return found != nil
	})
	return found
}

// anyLetter returns an index into a node's letters. Half the time it first chooses a kind
// of character, or else the one blank among the letters would hardly ever come.
func (s *style) anyLetter(n *node) int64 {
	if s.IntN(2) == 0 {
		return s.Int64N(int64(len(n.letters)))
	}
	var byKind [5][]int64
	for i, r := range n.letters {
		kind := slices.IndexFunc([]func(rune) bool{unicode.IsLower, unicode.IsUpper, unicode.IsDigit, unicode.IsSpace}, func(is func(rune) bool) bool { return is(r) }) + 1
		byKind[kind] = append(byKind[kind], int64(i))
	}
	kinds := slices.DeleteFunc(byKind[:], func(kind []int64) bool { return kind == nil })
	kind := kinds[s.IntN(len(kinds))]
	return kind[s.IntN(len(kind))]
}
