package repair

import (
	"slices"
	"strings"

	"grader/internal/c/syntax"
	"grader/internal/cases/cover"
)

// A parse is a file on its way to being grammatical.
type parse struct {
	*syntax.File
	oddness int
}

// left is how many tokens the parser has not got through.
func (p parse) left() int {
	if p.Stuck < 0 {
		return 0
	}
	return len(p.Tokens) - p.Stuck + 1
}

// mendGrammar finds the fewest changes of punctuation after which a file parses. Parsing
// is a hundred times cheaper than compiling, so only the last few go to gcc.
func mendGrammar(tree *syntax.File, parseFile func(string) *syntax.File) []rewrite {
	const width, mostMistakes = 4, 12
	// It is the tokens parsed that are counted, so that a large file gets fewer tries.
	work := 6_000_000
	var whole, first []parse
	for beam, depth := []parse{{tree, 0}}, 0; len(beam) > 0 && depth < mostMistakes; depth++ {
		var next []parse
		seen := map[string]bool{}
		for _, from := range beam {
			d := &editor{File: from.File}
			d.punctuation()
			for _, e := range d.sorted() {
				source := from.Changed(e.changes...)
				if work -= len(from.Tokens); work < 0 || seen[source] {
					continue
				}
				seen[source] = true
				if p := (parse{parseFile(source), from.oddness + e.oddness + 3}); p.Stuck < 0 {
					p.oddness += 2 * misindented(p.File)
					whole = append(whole, p)
				} else if p.left() < from.left() || p.left() == from.left() && from.Stuck == len(from.Tokens) && e.changes[0].Start == e.changes[0].End && strings.Contains(e.changes[0].Text, "}") {
					next = append(next, p)
				}
			}
		}
		// Getting a dozen tokens further is as good as getting any further.
		promise := func(p parse) int { return 3*min(beam[0].left()-p.left(), 12) - p.oddness }
		slices.SortStableFunc(next, func(a, b parse) int { return promise(b) - promise(a) })
		if beam = next[:min(len(next), width)]; first == nil {
			first = beam[:min(len(beam), 2)]
		}
		// Two ordinary slips are likelier than one that takes a whole line away.
		if len(beam) > 0 && slices.ContainsFunc(whole, func(p parse) bool { return p.oddness-2*misindented(p.File) <= beam[0].oddness+usual }) {
			break
		}
	}
	if whole == nil {
		whole = first
	}
	slices.SortStableFunc(whole, func(a, b parse) int { return a.oddness - b.oddness })
	var rewrites []rewrite
	for _, p := range whole[:min(len(whole), 6)] {
		rewrites = append(rewrites, rewrite{p.Source, p.oddness - whole[0].oddness + 1})
	}
	return rewrites
}

// misindented counts the lines whose indentation says that they belong elsewhere.
func misindented(f *syntax.File) (count int) {
	startsLine := func(offset int) bool { return f.LineAround(offset).Start+len(f.Indent(offset)) == offset }
	f.Walk(func(s *syntax.Stmt) {
		if s.Kind != syntax.Block {
			return
		}
		outer := len(f.Indent(s.Start))
		if s.Parent != nil && s.Parent.Kind != syntax.Block {
			outer = len(f.Indent(s.Parent.Start))
		}
		count += cover.Bit(startsLine(s.End-1) && len(f.Indent(s.End-1)) != len(f.Indent(s.Start)))
		for _, kid := range s.Kids {
			count += cover.Bit(kid.Kind != syntax.Label && startsLine(kid.Start) && (len(f.Indent(kid.Start)) <= outer || len(f.Indent(kid.Start)) < len(f.Indent(s.Kids[0].Start))))
		}
	})
	return count
}
