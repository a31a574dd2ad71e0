// Package facts judges a program's output on any exam, in any language, with no
// list of words. It learns from the expected outputs what is wording and what is
// data, learns a program's own wording from all of its outputs together, and then
// compares the two fact by fact.
//
// Text that is the same everywhere is wording. What varies is data: numbers, text
// from the input, squares of a drawing, and which of several sentences was printed.
package facts

import (
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// An Answer is what a program printed for one case.
type Answer struct {
	Input, Expected, Output string
	// Stopped is true if the program crashed or met a limit.
	Stopped bool
}

// An Exam is what a Model is learned from.
type Exam struct {
	// Cases need only their Input and Expected.
	Cases []Answer
	// Strings are the model's string literals, if there is a model, and Prompts
	// those that it prints just before it reads.
	Strings, Prompts []string
	// Parts are the paper's own, if it has any.
	Parts []Part
	// Near reports whether a printed number is close enough; it may be nil.
	Near func(want, got string) bool
}

// A Model is what the expected outputs show. It is safe for concurrent use.
type Model struct {
	exam   Exam
	canvas *canvas
	// vocabulary holds the words that can be wording; commands are those of the
	// input that the output never copies.
	vocabulary, commands map[string]bool
	copiesWords          bool
	phrases              phrasebook
	prompts              prompts
	voice                *voice
	// ruler holds the numbers of a heading that only numbers columns, or is empty.
	ruler string
	// pads is true if leading zeros only fill numbers out to one width.
	pads bool
	// spaced is true if blanks and line breaks are data.
	spaced bool
	// distinct counts the different expected outputs, which are all the evidence.
	distinct int
	parts    []Part
	partOf   map[*kind]int
	// pages are the cases' own, by input and expected output.
	pages map[[2]string]*page
	// usual holds a value or two from each place, to tell those that never vary.
	usual map[place]map[string]int
}

// Learn works out an exam's wording, data and parts.
func Learn(exam Exam) *Model {
	m := &Model{exam: exam, phrases: phrasebook{}, pages: map[[2]string]*page{}}
	var pages []*page
	outputs := map[string]bool{}
	for _, c := range exam.Cases {
		if key := [2]string{c.Input, c.Expected}; m.pages[key] == nil {
			m.pages[key], outputs[c.Expected] = readPage(c.Expected, readInput(c.Input), math.MaxInt, math.MaxInt), true
			pages = append(pages, m.pages[key])
		}
	}
	m.distinct, m.canvas = len(outputs), learnCanvas(pages)
	for _, p := range pages {
		m.canvas.findRows(p, false)
		p.tokenize()
	}
	m.learnVocabulary(pages)
	for _, p := range pages {
		m.phrases.learn(p, m.roleOn(p))
	}
	for _, p := range pages {
		m.phrases.mark(p, m.roleOn(p))
		p.words(func(t *token, _, _ string) {
			if t.data {
				m.copiesWords = true
				delete(m.commands, fold(t.text))
			}
		})
	}
	asked := map[string]bool{}
	for _, literal := range exam.Prompts {
		asked[keyOf(printedBy(literal))] = true
	}
	m.prompts = learnPrompts(pages, func(key string, _ bool) bool { return asked[key] })
	for _, p := range pages {
		m.prompts.strip(p)
	}
	m.learnRuler(pages)
	m.learnPadding(pages)
	m.learnSpacing(pages)
	m.voice = learnVoice(pages, every)
	for _, p := range pages {
		if m.isThin() {
			p.inkWhatMayBeData()
		}
	}
	for _, p := range pages {
		m.dropWording(p)
	}
	m.learnParts(pages)
	m.countValues(pages)
	return m
}

// isThin reports whether there are too few outputs to show what never varies.
func (m *Model) isThin() bool { return m.distinct < 3 }

// inkWhatMayBeData takes comparisons, and symbols that the input has, for data.
func (p *page) inkWhatMayBeData() {
	for _, l := range p.lines {
		for i, t := range l.tokens {
			if t.kind != symbol || strings.Contains(l.kind.ink, t.text) {
				continue
			}
			compares := t.text == "<" || t.text == ">" || inComparison(l.tokens, i)
			if compares || strings.Contains(p.input.symbols, t.text) {
				l.kind.ink += t.text
			}
		}
	}
}

var notPrinted = regexp.MustCompile(`%[-+ #0-9.*]*[hlLqjzt]*[a-zA-Z]|\\.`)

func printedBy(literal string) []token {
	return tokenize(notPrinted.ReplaceAllString(legible(literal), " "))
}

func (m *Model) learnVocabulary(pages []*page) {
	m.vocabulary, m.commands = map[string]bool{}, map[string]bool{}
	unprompted, typed, everywhere := map[string]int{}, map[string]int{}, map[string]int{}
	for _, p := range pages {
		seen := map[string]bool{}
		p.words(func(t *token, _, _ string) { seen[t.text] = true })
		for word := range seen {
			if everywhere[word]++; !p.input.has[fold(word)] {
				unprompted[word]++
			}
		}
		for word := range p.input.has {
			typed[word]++
		}
	}
	for word, count := range typed {
		if len(pages) > 2 && 3*count >= len(pages) && count > 1 && utf8.RuneCountInString(word) > 2 {
			m.commands[word] = true
		}
	}
	for word, count := range unprompted {
		length := utf8.RuneCountInString(word)
		switch {
		case everywhere[word] == len(pages):
			m.vocabulary[word] = length > 1 || !m.isThin()
		case m.exam.Strings == nil:
			m.vocabulary[word] = count > 1 && length > 1
		default: // it may be put together from pieces
			m.vocabulary[word] = count > 2 && 5*count >= len(pages) && length > 3
		}
	}
	for _, literal := range m.exam.Strings {
		for _, t := range printedBy(literal) {
			// A lone capital is a grade or a piece.
			if first, size := utf8.DecodeRuneInString(t.text); t.kind == word && !(size == len(t.text) && unicode.IsUpper(first)) {
				m.vocabulary[t.text] = true
			}
		}
	}
}

func (m *Model) roleOn(p *page) func(string) role {
	return func(word string) role {
		switch folded := fold(word); {
		case !m.vocabulary[word]:
			return data
		case p.input.has[folded] && !m.commands[folded]:
			return unclear
		}
		return wording
	}
}

// isWording reports whether a kind of the model's states no fact. With only one
// output to go by, any line may.
func (m *Model) isWording(k *kind) bool {
	return m.distinct > 1 && !k.hasData() && (k.steady && k.pages == m.voice.pages || k.implied)
}

// dropWording leaves on an expected page the lines that state something.
func (m *Model) dropWording(p *page) {
	banner := !m.isThin()
	p.lines = slices.DeleteFunc(p.lines, func(l *line) bool {
		k := l.kind
		// An opening line may have a number in it, if that never changes.
		banner = banner && (m.isWording(k) || k.key != "" && k.steady && k.ink == "" && len(k.slots) > 0 && !slices.ContainsFunc(k.slots, func(s slot) bool { return !s.constant }))
		return banner || m.isWording(k)
	})
}

// expected returns the page of an answer's expected output, a case's or any other.
func (m *Model) expected(a Answer) *page {
	if p := m.pages[[2]string{a.Input, a.Expected}]; p != nil {
		return p
	}
	p := readPage(a.Expected, readInput(a.Input), math.MaxInt, math.MaxInt)
	m.canvas.findRows(p, false)
	p.tokenize()
	m.phrases.mark(p, m.roleOn(p))
	m.prompts.strip(p)
	m.dropRuler(p, 0)
	m.voice.label(p)
	m.dropWording(p)
	m.assignParts(p)
	return p
}
