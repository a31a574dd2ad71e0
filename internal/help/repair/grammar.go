package repair

import (
	"slices"
	"strings"

	"grader/internal/c/syntax"
)

const (
	// mostMistakes is how many changes of punctuation one file may get.
	mostMistakes = 12
	// beamWidth is how many partly mended files are followed at once.
	beamWidth = 4
	// mostTokensParsed bounds the search, so that a large file gets fewer tries.
	mostTokensParsed = 6_000_000
	// mostParsed is how many files that parse go to gcc. If none does, mostUnparsed others go.
	mostParsed, mostUnparsed = 6, 2

	// rarityPerMistake is added for each change, so that fewer are likelier.
	rarityPerMistake = 3
	// rarityPerMisindent prefers the braces that agree with the indentation.
	rarityPerMisindent = 2
	// Each token that a change gets the parser past makes up for rarityPerToken. Getting
	// enoughTokens further is as good as getting any further.
	rarityPerToken, enoughTokens = 3, 12
)

// A parse is a changed file, as far as the parser gets in it.
type parse struct {
	*syntax.File
	// rarity is that of all its changes.
	rarity int
	// indentRarity is added to that once the file parses, and its blocks are known.
	indentRarity int
}

func (p parse) totalRarity() int { return p.rarity + p.indentRarity }

// tokensLeft is how many the parser has not got through. The end of the file counts as one.
func (p parse) tokensLeft() int {
	if p.Stuck < 0 {
		return 0
	}
	return len(p.Tokens) - p.Stuck + 1
}

// A grammarSearch is the state of one mendGrammar.
type grammarSearch struct {
	parseFile func(source string) *syntax.File
	// tokenBudget is what remains of mostTokensParsed.
	tokenBudget int
	// parsed are the files that parse to the end.
	parsed []parse
}

// mendGrammar finds the fewest changes of punctuation after which a file parses. Parsing
// is a hundred times cheaper than compiling, so only the best few go to gcc.
func mendGrammar(tree *syntax.File, parseFile func(string) *syntax.File) []rewrite {
	g := &grammarSearch{parseFile: parseFile, tokenBudget: mostTokensParsed}
	afterOne := g.mendOneMore([]parse{{File: tree}})
	beam := afterOne
	for mistakes := 1; mistakes < mostMistakes && g.isWorthFollowing(beam); mistakes++ {
		beam = g.mendOneMore(beam)
	}
	if len(g.parsed) == 0 {
		return likeliestRewrites(afterOne[:min(len(afterOne), mostUnparsed)])
	}
	return likeliestRewrites(g.parsed)
}

// mendOneMore tries each change of each file. It adds those that then parse to g.parsed,
// and returns the most promising of those that get further.
func (g *grammarSearch) mendOneMore(beam []parse) (further []parse) {
	seen := map[string]bool{}
	for _, from := range beam {
		ed := &editor{File: from.File}
		ed.punctuation()
		for _, e := range ed.sorted() {
			source := from.Changed(e.changes...)
			g.tokenBudget -= len(from.Tokens)
			if g.tokenBudget < 0 || seen[source] {
				continue
			}
			seen[source] = true
			p := parse{File: g.parseFile(source), rarity: from.rarity + e.rarity + rarityPerMistake}
			switch {
			case p.Stuck < 0:
				p.indentRarity = rarityPerMisindent * misindented(p.File)
				g.parsed = append(g.parsed, p)
			case isProgress(from, e, p):
				further = append(further, p)
			}
		}
	}
	promise := func(p parse) int {
		return rarityPerToken*min(beam[0].tokensLeft()-p.tokensLeft(), enoughTokens) - p.rarity
	}
	slices.SortStableFunc(further, func(a, b parse) int { return promise(b) - promise(a) })
	return further[:min(len(further), beamWidth)]
}

// isProgress reports whether an edit gets the parser further. Adding one of several
// missing `}` counts too, though the parser is still stuck at the end.
func isProgress(from parse, e edit, to parse) bool {
	change := e.changes[0]
	addsBrace := change.Start == change.End && strings.Contains(change.Text, "}")
	staysAtEnd := from.Stuck == len(from.Tokens) && to.tokensLeft() == from.tokensLeft()
	return to.tokensLeft() < from.tokensLeft() || addsBrace && staysAtEnd
}

// isWorthFollowing is true until a file parses whose changes are not much rarer than the
// beam's. Two ordinary slips are likelier than one that takes a whole line away.
func (g *grammarSearch) isWorthFollowing(beam []parse) bool {
	if len(beam) == 0 {
		return false
	}
	return !slices.ContainsFunc(g.parsed, func(p parse) bool { return p.rarity <= beam[0].rarity+usual })
}

// likeliestRewrites gives each a rarity that is counted from the likeliest.
func likeliestRewrites(parses []parse) (rewrites []rewrite) {
	// A classic edit for gcc's own message comes first.
	const likeliest = classic + 1
	slices.SortStableFunc(parses, func(a, b parse) int { return a.totalRarity() - b.totalRarity() })
	for _, p := range parses[:min(len(parses), mostParsed)] {
		rewrites = append(rewrites, rewrite{p.Source, likeliest + p.totalRarity() - parses[0].totalRarity()})
	}
	return rewrites
}

// misindented counts the lines whose indentation says that they belong elsewhere.
func misindented(f *syntax.File) (count int) {
	f.Walk(func(s *syntax.Stmt) {
		if s.Kind == syntax.Block {
			count += misindentedIn(f, s)
		}
	})
	return count
}

func misindentedIn(f *syntax.File, block *syntax.Stmt) (count int) {
	indent := func(offset int) int { return len(f.Indent(offset)) }
	closing := block.End - len("}")
	if startsLine(f, closing) && indent(closing) != indent(block.Start) {
		count++
	}
	// The body of an if or a loop is measured from its keyword.
	owner := block
	if block.Parent != nil && block.Parent.Kind != syntax.Block {
		owner = block.Parent
	}
	for _, kid := range block.Kids {
		if kid.Kind == syntax.Label || !startsLine(f, kid.Start) {
			continue
		}
		isNotIndented := indent(kid.Start) <= indent(owner.Start)
		isLeftOfFirst := indent(kid.Start) < indent(block.Kids[0].Start)
		if isNotIndented || isLeftOfFirst {
			count++
		}
	}
	return count
}
