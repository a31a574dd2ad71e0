package facts

import (
	"maps"
	"slices"
	"strings"
	"unicode"

	"grader/internal/judge/scan"
)

// A spread is the least and the most that some count has been.
type spread struct{ seen, least, most int }

func (s *spread) add(n int) {
	if s.seen == 0 {
		s.least, s.most = n, n
	}
	s.seen, s.least, s.most = s.seen+1, min(s.least, n), max(s.most, n)
}

func (s *spread) varies() bool { return s.least != s.most }

func spreadOf(all map[string]*spread, key string) *spread {
	if all[key] == nil {
		all[key] = &spread{}
	}
	return all[key]
}

// A survey is what varies among the lines of one sentence.
type survey struct {
	// perCase counts its lines in a case, and values their words, numbers and operators.
	perCase, values spread
	// symbols counts each punctuation mark in the lines that have it. A separator's count
	// varies, but its surplus over the line's values does not.
	symbols, surplus map[string]*spread
	// copied are the symbols that come from the input.
	copied map[string]bool
	// linesBy counts the lines by how many values they have, up to two.
	linesBy [3]int
	// start and end are those of a line's first token, and gaps the blanks between tokens.
	start, end, gaps spread
	// letters are those of its data.
	letters map[rune]bool
	// withNumbers counts the lines that have one.
	withNumbers int
	// hasPhrase is true if two words of data ever follow each other, and hasGap if a
	// blank line ever parts two of its lines.
	hasPhrase, hasGap bool
}

func newSurvey() *survey {
	return &survey{symbols: map[string]*spread{}, surplus: map[string]*spread{}, copied: map[string]bool{}, letters: map[rune]bool{}}
}

func (s *survey) add(l line, follows bool, isCopied func(symbol string) bool) {
	values, symbols := 0, map[string]int{}
	afterDataWord := false
	for i, t := range l.Tokens {
		if i > 0 {
			s.gaps.add(t.Start - l.Tokens[i-1].End())
		}
		isDataWord := t.Kind == scan.Word && !l.isWording[i]
		s.hasPhrase = s.hasPhrase || isDataWord && afterDataWord
		switch {
		case l.isWording[i]:
		case t.Kind == scan.Punctuation:
			symbols[t.Text]++
			s.copied[t.Text] = s.copied[t.Text] || isCopied(t.Text)
			continue
		default:
			values++
		}
		afterDataWord = isDataWord
		if !l.isWording[i] && t.Kind != scan.Number {
			for _, r := range t.Text {
				s.letters[r] = true
			}
		}
	}
	for symbol, count := range symbols {
		spreadOf(s.symbols, symbol).add(count)
		if values > 1 {
			spreadOf(s.surplus, symbol).add(count - values)
		}
	}
	s.values.add(values)
	s.linesBy[min(values, 2)]++
	s.start.add(l.Tokens[0].Start)
	s.end.add(l.Tokens[0].End())
	s.hasGap = s.hasGap || follows && l.Gap > 0
	if l.hasNumber {
		s.withNumbers++
	}
}

// dataSymbols are those whose number varies, unless they only separate the values of a list.
func (s *survey) dataSymbols() (symbols string) {
	for _, symbol := range slices.Sorted(maps.Keys(s.symbols)) {
		count, surplus := s.symbols[symbol], s.surplus[symbol]
		isFixed := count.seen == s.values.seen && !count.varies()
		separates := s.values.varies() && surplus != nil && surplus.seen == s.linesBy[2] && !surplus.varies() && surplus.most <= 1
		isFixedCopy := isFixed && s.copied[symbol] && s.hasPhrase
		if !isFixed && !separates || isFixedCopy {
			symbols += symbol
		}
	}
	return symbols
}

const (
	// A line with more values than mostFigures is a list, even if it always has as many.
	mostFigures = 8
	// A drawing has few kinds of square, and text has more kinds of letter.
	mostSquareKinds = 8
)

// conclude fills in a sentence's form, and what is data in it.
func (s *survey) conclude(said *sentence) {
	if !s.perCase.varies() {
		said.perCase = s.perCase.most
	}
	said.symbols = s.dataSymbols()
	isBareText := strings.HasSuffix(said.key, bareText)
	isFixed := !s.values.varies() && s.values.most <= mostFigures && said.symbols == ""
	isRecord := isFixed && (s.withNumbers == s.values.seen || s.values.most == 1 && len(s.symbols) == 0)
	switch {
	case isBareText && s.isDrawing():
		s.concludeDrawing(said)
	case isBareText && !isRecord, s.hasPhrase && !isFixed:
		said.form, said.isAlone, said.hasGaps = prose, true, said.words == nil
	case isFixed:
		said.copied = make([]bool, s.values.most)
	default:
		said.form, said.isAlone = list, said.symbols != ""
	}
	if said.words == nil && (said.form == figures || said.form == list) {
		// Rows of numbers have a shape, which one row or one column has not.
		said.isAlone = said.isAlone || s.perCase.most > 1 && s.values.most > 1
		said.isIndented = said.form == list && s.start.varies() && s.end.varies()
		said.isAlone = said.isAlone || said.isIndented
	}
}

func (s *survey) isDrawing() bool {
	kinds := len(s.letters) + len(s.symbols)
	isCopied := slices.Contains(slices.Collect(maps.Values(s.copied)), true) && s.perCase.most < 2
	hasLetters := slices.ContainsFunc(slices.Collect(maps.Keys(s.letters)), unicode.IsLetter)
	hasRows := s.perCase.most > 1 && (len(s.symbols) > 0 || s.values.least > 1)
	return s.withNumbers == 0 && kinds <= mostSquareKinds && !isCopied && (!hasLetters || hasRows)
}

func (s *survey) concludeDrawing(said *sentence) {
	said.form, said.isAlone, said.hasGaps = drawing, true, s.hasGap
	said.symbols = string(slices.Sorted(maps.Keys(s.letters)))
	for _, symbol := range slices.Sorted(maps.Keys(s.symbols)) {
		isFrame := symbol == "|" && !s.symbols[symbol].varies() && len(s.symbols)+len(s.letters) > 2
		if !isFrame {
			said.symbols += symbol
		}
	}
	said.isIndented = s.start.varies() || s.gaps.varies()
}
