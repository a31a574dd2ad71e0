package draft

import (
	"maps"
	"slices"
	"strings"
)

// mostUnnamed is how many of a place's words the model may leave to its last else.
const mostUnnamed = 2

// keywordsFor returns the constants that the model tells the values of one place by, or nil
// if those are data.
func (s *source) keywordsFor(values []*item) []string {
	first, seen := values[0], distinct(textsOf(values))
	if first.kind == fraction {
		return nil
	}
	if first.kind == integer {
		return slices.DeleteFunc(slices.Clone(s.keywords[first.name]), func(k string) bool { return !isInteger(k) })
	}
	// The value may have been passed on, and be tested under another name.
	var best []string
	mostNamed := 0
	for _, name := range slices.Concat([]string{first.name}, slices.Sorted(maps.Keys(s.keywords))) {
		keywords := slices.DeleteFunc(slices.Clone(s.keywords[name]), func(k string) bool {
			return first.kind == character && len(k) > 1 || isInteger(k) && name != first.name || first.kind == word && strings.Contains(k, " ")
		})
		named := len(slices.DeleteFunc(slices.Clone(seen), func(text string) bool { return !slices.Contains(keywords, text) }))
		if named > mostNamed {
			best, mostNamed = keywords, named
		}
	}
	// One keyword among words that never come twice is a sentinel, or a special case.
	unnamed := len(seen) - mostNamed
	if unnamed > mostUnnamed || unnamed > mostNamed && len(values) < 2*len(seen) {
		return nil
	}
	return best
}

// startsCommands reports whether most lines start with one of the model's keywords. A model may
// test only the first letter.
func (s *source) startsCommands(lines []string) bool {
	all := slices.Concat(slices.Collect(maps.Values(s.keywords))...)
	commands := 0
	for _, text := range lines {
		first, _, _ := strings.Cut(text, " ")
		if !isNumber(first) && slices.Contains(all, first) {
			commands++
		}
	}
	return 2*commands > len(lines)
}
