package facts

import (
	"maps"
	"slices"
	"strconv"
	"strings"
)

// A prompt has no newline after it, so it runs into the answer's line. It is known
// by how it behaves: it ends in a colon or the like, it comes in most outputs or
// several times in a row, and it says nothing that was worked out.
type prompts map[string]bool

// opening returns how many tokens the first phrase that might be a prompt has, or 0.
func opening(tokens []token) int {
	const longest = 30
	hasWording := false
	for i, t := range tokens[:min(len(tokens), longest)] {
		hasWording = hasWording || t.kind == word && !t.data
		if !hasWording || !endsPrompt(t) {
			continue
		}
		inTime := i+1 < len(tokens) && tokens[i-1].kind == number && tokens[i+1].kind == number && tokens[i+1].blanks == 0
		if !inTime && (i+1 == len(tokens) || !endsPrompt(tokens[i+1])) {
			return i + 1
		}
	}
	return 0
}

func endsPrompt(t token) bool { return t.kind == symbol && strings.Contains(":?>：？", t.text) }

// A phrase is what has been seen of one opening.
type phrase struct {
	pages map[*page]int
	// values are the numbers in its first use.
	values string
	// labels is true if data follows it; tells if it holds some of its own.
	labels, tells, repeats bool
	// numbers is true if it counts or echoes before a sentence, as a label might.
	numbers bool
	// asks is true if it ends in a question mark, or another opening follows it.
	asks bool
}

// learnPrompts settles a phrase that could as well be a label by isPrompt.
func learnPrompts(pages []*page, isPrompt func(key string, asks bool) bool) prompts {
	phrases := map[string]*phrase{}
	// before holds the phrases that come just before each sentence.
	before := map[string]map[string]bool{}
	for _, p := range pages {
		for _, l := range p.lines {
			for rest, n := l.tokens, opening(l.tokens); n > 0; n = opening(rest) {
				key, values := keyOf(rest[:n]), dataText(rest[:n])
				if phrases[key] == nil {
					phrases[key] = &phrase{pages: map[*page]int{}, values: strings.Join(values, " ")}
				}
				ph := phrases[key]
				ph.pages[p]++
				mark := rest[n-1].text
				rest = rest[n:]
				next := opening(rest)
				ph.asks = ph.asks || mark == "?" || mark == "？" || next > 0
				if strings.Join(values, " ") != ph.values {
					// A prompt may count its turns, or repeat what it has just read.
					ph.numbers = ph.numbers || next == 0 && len(rest) > 0
					ph.tells = ph.tells || slices.ContainsFunc(values, func(value string) bool {
						return !p.input.has[fold(value)] && value != strconv.Itoa(ph.pages[p]) && value != strconv.Itoa(ph.pages[p]-1)
					})
				}
				if i := slices.IndexFunc(rest, func(t token) bool { return t.kind != symbol }); len(rest) > 0 && (i < 0 || rest[i].data) {
					if ph.labels = true; !isPrompt(key, ph.asks) {
						break
					}
				}
				ph.repeats = ph.repeats || next > 0 && keyOf(rest[:next]) == key
				if next > 0 {
					continue
				}
				if sentence := keyOf(rest); sentence != "" {
					if before[sentence] == nil {
						before[sentence] = map[string]bool{}
					}
					before[sentence][key] = true
				}
			}
		}
	}
	// Where two phrases lead to one sentence, they are what tells the lines apart.
	for _, keys := range before {
		for key := range keys {
			if len(keys) > 1 && !slices.ContainsFunc(slices.Collect(maps.Keys(keys)), func(k string) bool { return phrases[k].repeats }) {
				phrases[key].labels = true
			}
		}
	}
	found := prompts{}
	for key, ph := range phrases {
		common := 5*len(ph.pages) >= 3*len(pages)
		found[key] = ph.repeats || !ph.tells && common && (!ph.labels && !ph.numbers || isPrompt(key, ph.asks || ph.numbers))
	}
	return found
}

func dataText(tokens []token) (values []string) {
	for _, t := range tokens {
		if t.data {
			values = append(values, t.text)
		}
	}
	return values
}

// strip takes the prompts off a page.
func (known prompts) strip(p *page) {
	p.lines = slices.DeleteFunc(p.lines, func(l *line) bool {
		had := len(l.tokens)
		for n := opening(l.tokens); n > 0 && known[keyOf(l.tokens[:n])]; n = opening(l.tokens) {
			if l.tokens = l.tokens[n:]; len(l.tokens) > 0 {
				l.tokens[0].blanks = max(l.tokens[0].blanks-1, 0)
			}
		}
		return had > 0 && len(l.tokens) == 0
	})
}
