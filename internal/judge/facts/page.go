package facts

import (
	"strings"
	"unicode"

	"grader/internal/judge/stream"
)

// A page is one output, read into lines.
type page struct {
	lines []*line
	input *input
	// whole is false if the program was stopped, so that the end may be missing.
	whole bool
	// overflows is true if there was far more than is worth reading.
	overflows bool
}

// An input is a case's, as far as an output might copy it.
type input struct {
	// tokens are its numbers and its words, folded, in order.
	tokens []string
	has    map[string]bool
	// symbols are its other characters, each once.
	symbols string
}

func readInput(text string) *input {
	in := &input{has: map[string]bool{}}
	for _, t := range tokenize(text) {
		if t.kind != symbol {
			in.tokens, in.has[fold(t.text)] = append(in.tokens, fold(t.text)), true
		} else if len(in.symbols) < mostSymbols && !strings.Contains(in.symbols, t.text) {
			in.symbols += t.text
		}
	}
	return in
}

// A line is one that says something: not blank, and not only a prompt.
type line struct {
	// number counts from 1, and text is all of the output's line.
	number int
	text   string
	// file is the output file that it is in, or empty.
	file   string
	tokens []token
	// cells are the squares, if it is a row of a drawing.
	cells []rune

	// These are filled in once the wording is known.
	kind *kind
	data []datum
	// turn counts the earlier lines of its kind on the page.
	turn int
	// depth is how far it is indented, in the page's own steps.
	depth int
	// part is an index into the exam's parts, or -1; only expected lines have one.
	part int
}

// A datum is a number or a word that is data, with the wording just before it.
type datum struct {
	text, label string
	number      bool
}

// readPage reads at most so many lines and bytes of an output.
func readPage(output string, in *input, mostLines, mostBytes int) *page {
	p := &page{input: in, whole: true, overflows: len(output) > mostBytes}
	n, file, inParts := 0, "", strings.HasPrefix(output, "==> "+stream.Stdout)
	for text := range strings.Lines(legible(output[:min(len(output), mostBytes)])) {
		n++
		if text = strings.TrimRightFunc(text, unicode.IsSpace); text == "" {
			continue
		}
		if name, ok := stream.Heading(text); ok && inParts {
			file = name
			continue
		}
		if len(p.lines) == mostLines {
			p.overflows = true
			break
		}
		p.lines = append(p.lines, &line{number: n, text: text, file: file, part: -1})
	}
	return p
}

// tokenize splits the lines that are no rows of a drawing.
func (p *page) tokenize() {
	for _, l := range p.lines {
		if l.cells == nil && l.tokens == nil {
			l.tokens = tokenize(l.text)
		}
	}
}

// words yields each word of the page with the words on either side of it.
func (p *page) words(visit func(t *token, before, after string)) {
	for _, l := range p.lines {
		var last *token
		before := ""
		for i := range l.tokens {
			if t := &l.tokens[i]; t.kind == word {
				if last != nil {
					visit(last, before, t.text)
					before = last.text
				}
				last = t
			}
		}
		if last != nil {
			visit(last, before, "")
		}
	}
}

// A verdict on a word is that it is wording, that it is data, or that it could be either.
type role int

const (
	wording role = iota
	unclear
	data
)

// A phrasebook holds the pairs of neighbouring words that are surely wording. A
// word that might have been copied from the input is wording in such company.
type phrasebook map[[2]string]bool

func (b phrasebook) learn(p *page, roleOf func(string) role) {
	p.words(func(t *token, before, after string) {
		switch {
		case roleOf(t.text) != wording:
		case after != "" && roleOf(after) == wording, before == "" && after == "":
			b[[2]string{t.text, after}] = true
		}
	})
}

// mark says which of a page's words are data.
func (b phrasebook) mark(p *page, roleOf func(string) role) {
	p.words(func(t *token, before, after string) {
		role := roleOf(t.text)
		known := b[[2]string{before, t.text}] || b[[2]string{t.text, after}] && (after != "" || before == "")
		t.data = role == data || role == unclear && !known
	})
}

func (l *line) readData() {
	label := ""
	l.data = nil
	for _, t := range l.tokens {
		if t.data {
			l.data, label = append(l.data, datum{t.text, label, t.kind == number}), ""
		} else if t.kind == word {
			label = fold(t.text)
		}
	}
}
