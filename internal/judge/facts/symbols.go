package facts

import (
	"maps"
	"slices"
	"strings"

	"grader/internal/judge/scan"
)

// learnSymbols pairs the symbols that the model draws with, and the program never
// prints, with those that only the program prints, as "#" for "*". It goes by how often each comes.
func (r *Reading) learnSymbols(printouts []*printout) (pairs []Pair) {
	var drawn string
	for _, s := range r.model.inOrder {
		if s.form == drawing || s.form == list {
			drawn += s.symbols
		}
	}
	expected, printed := map[rune]int{}, map[rune]int{}
	for _, p := range printouts {
		for _, st := range p.expected {
			for _, symbol := range strings.Join(st.values, "") {
				if strings.ContainsRune(drawn, symbol) && strings.ContainsRune(st.symbols, symbol) {
					expected[symbol]++
				}
			}
		}
		for l := range scan.Lines(p.text) {
			read := r.vocabulary.read(l, p.mayBeData)
			if r.banners[l.Text] || !r.model.mayDraw(read) {
				continue
			}
			for i, t := range l.Tokens {
				for _, symbol := range t.Text {
					if !read.isWording[i] && t.Kind != scan.Number {
						printed[symbol]++
					}
				}
			}
		}
	}
	for _, want := range slices.Sorted(maps.Keys(expected)) {
		best := rune(0)
		gap := func(got rune) int { return max(printed[got]-expected[want], expected[want]-printed[got]) }
		for _, got := range slices.Sorted(maps.Keys(printed)) {
			if expected[got] == 0 && (best == 0 || gap(got) < gap(best)) {
				best = got
			}
		}
		if best != 0 && 2*gap(best) < expected[want] && 2*printed[want] < expected[want] {
			pairs = append(pairs, Pair{They: string(best), Model: string(want)})
			delete(printed, best)
		}
	}
	return pairs
}

func (r *Reading) useSymbols(pairs []Pair) {
	var replacements []string
	for _, pair := range pairs {
		replacements = append(replacements, pair.They, pair.Model)
	}
	r.symbols = nil
	if replacements != nil {
		r.symbols = strings.NewReplacer(replacements...)
	}
}

// mayDraw is false of a line whose symbols can only be punctuation, like the "!" of "Done!".
func (m *Model) mayDraw(l line) bool {
	if l.words == nil {
		return true
	}
	if said := m.sentences[l.key()]; said != nil {
		return said.symbols != ""
	}
	return slices.ContainsFunc(m.inOrder, func(s *sentence) bool { return s.form == list && s.symbols != "" })
}
