package facts

import (
	"fmt"
	"slices"
	"strings"

	"grader/internal/judge/scan"
)

// With its meanings known, an output can be put into the model's sentences. Then
//
//	Distance around it: 12
//	It covers 6.00
//
// is the one statement "Perimeter: 12 cm, area: 6.00 sq cm".

// ownPrefix starts the key of a printed statement that stands for none of the model's.
const ownPrefix = "#own "

// A printedLine is one with the sentence that it is taken for.
type printedLine struct {
	line
	// said is the model's sentence, if the line has its wording. Otherwise ownKey is set.
	said   *sentence
	ownKey string
}

// linesOf reads a printout, without its banners of symbols.
func (r *Reading) linesOf(p *printout) []printedLine {
	lines := make([]printedLine, 0, len(p.expected))
	known := map[string]*sentence{}
	for _, st := range p.expected {
		known[st.key] = st.sentence
	}
	label, unlabelled := "", 0
	for scanned := range scan.Lines(p.text) {
		if r.symbols != nil && !r.banners[scanned.Text] && r.model.mayDraw(r.vocabulary.read(scanned, p.mayBeData)) {
			scanned.Text = r.symbols.Replace(scanned.Text)
			scanned.Tokens = scan.Tokens(scanned.Text)
		}
		isRule := hasOnlySymbols(scanned) && !slices.ContainsFunc(scanned.Tokens, func(t scan.Token) bool { return t.Kind == scan.Operator })
		if r.model.rules[scanned.Text] || isRule && !r.model.isRow(scanned.Text) && !r.model.drawsIn(scanned.File) {
			continue
		}
		l := printedLine{line: r.vocabulary.read(scanned, p.mayBeData)}
		said, isKnown := known[l.key()]
		if !isKnown {
			said = r.model.spelledLike(l.line)
			known[l.key()] = said
		}
		l.said = said
		if said == nil {
			l.ownKey = l.key()
		}
		// Bare values are known by the line above them, and by their turn.
		if said == nil && l.words == nil {
			unlabelled = min(unlabelled+1, mostFigures+1)
			l.ownKey = fmt.Sprint(label, l.key(), " ", unlabelled)
		} else {
			label, unlabelled = "", 0
		}
		if said == nil && l.words != nil && !l.hasNumber && !l.hasDataWord {
			label = l.key() + " "
		}
		lines = append(lines, l)
	}
	return lines
}

// drawsIn reports whether the model has a drawing in a file.
func (m *Model) drawsIn(file string) bool {
	s := m.sentences[line{Line: scan.Line{File: file}}.key()]
	return s != nil && s.form == drawing
}

// spelledLike returns the sentence that a line has the words of, typos apart, or nil.
func (m *Model) spelledLike(l line) *sentence {
	if exact := m.sentences[l.key()]; exact != nil {
		return exact
	}
	if l.words == nil {
		// Text can happen to be all digits, and numbers can be run into letters.
		for _, s := range m.bare {
			if s.example.File == l.File && (s.form == prose || s.form == drawing) {
				return s
			}
		}
		return nil
	}
	for _, s := range m.inOrder[:min(len(m.inOrder), mostCompared)] {
		if s.words != nil && s.example.File == l.File && m.style.SameWords(s.words, l.words) == len(l.words) {
			return s
		}
	}
	return nil
}

// translate returns what a printout says, in the model's sentences as far as it can.
func (r *Reading) translate(p *printout) []printedStatement {
	lines := r.linesOf(p)
	said := make([]printedStatement, 0, len(lines))
	for _, l := range lines {
		st := printedStatement{statement: statement{sentence: l.said, text: l.Text, number: l.Number}, own: r.own[l.ownKey]}
		last := len(said) - 1
		switch {
		case last >= 0 && l.words == nil && r.continues(&said[last], l):
		case l.said != nil:
			st.values = l.said.valuesOf(l.line, last >= 0 && said[last].key == st.key)
			said = append(said, st.inRows()...)
		case st.own != nil && st.own.means != nil:
			for _, m := range st.own.means {
				st.sentence, st.values = m.sentence, m.valuesOf(st.own, l.line)
				if len(said) == 0 || !said[len(said)-1].absorbs(st) {
					said = append(said, st)
				}
			}
		case st.own != nil && st.own.isRemark:
			p.remarks = append(p.remarks, st.own)
		case st.own == nil && r.banners[l.Text]:
		default:
			st.sentence = &sentence{key: ownPrefix + l.ownKey, words: l.words, form: list}
			said = append(said, st)
		}
	}
	saysSomething := slices.ContainsFunc(said, func(st printedStatement) bool { return !st.isHeading })
	if !saysSomething {
		said = append(said, printedStatement{statement: statement{sentence: r.model.silence}})
	}
	return said
}

// continues adds a line of bare values to the statement before it, if that is short of them.
func (r *Reading) continues(st *printedStatement, l printedLine) bool {
	if isLabelAbove := st.form == prose && st.words != nil && st.values == nil; isLabelAbove && l.said == nil {
		st.values = strings.Split(l.Text, " ")
		return true
	}
	isShort := st.form == figures && len(st.values) < len(st.copied)
	isOpenList := st.form == list && st.perCase == 1 && (l.said == nil || l.said == st.sentence)
	if st.isAlone || st.own != nil && st.own.means == nil || !isShort && !isOpenList {
		return false
	}
	st.values = append(st.values, st.valuesOf(l.line, false)...)
	return true
}

// inRows splits a line of numbers that the model would have put one to a line.
func (st printedStatement) inRows() (rows []printedStatement) {
	if st.words != nil || st.isAlone || len(st.copied) != 1 || len(st.values) < 2 {
		return []printedStatement{st}
	}
	for value := range slices.Chunk(st.values, 1) {
		st.values = value
		rows = append(rows, st)
	}
	return rows
}

func (m meaning) valuesOf(own *ownSentence, l line) []string {
	if m.from == nil && (m.worksOut() || own.arity.most > 0) {
		return m.sentence.valuesOf(l, false)
	}
	given, values := own.valuesOf(l, false), slices.Repeat([]string{unstated}, len(m.copied))
	for slot, from := range m.from {
		if from >= 0 && from < len(given) {
			values[slot] = given[from]
		}
	}
	return values
}

// absorbs fills in the values that a statement lacks from the next, where one of the
// model's lines has been printed as two.
func (st *printedStatement) absorbs(next printedStatement) bool {
	if st.sentence != next.sentence || st.own == nil || st.own == next.own || len(st.values) != len(next.values) || !st.worksOut() || st.form != figures {
		return false
	}
	for i, isCopied := range st.copied {
		if i >= len(st.values) || !isCopied && st.values[i] != unstated && next.values[i] != unstated {
			return false
		}
	}
	for i, value := range next.values {
		if st.values[i] == unstated {
			st.values[i] = value
		}
	}
	st.also = append(st.also, next.own)
	return true
}
