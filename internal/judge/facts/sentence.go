package facts

import (
	"regexp"
	"slices"
	"strings"

	"grader/internal/judge/harmless"
	"grader/internal/judge/scan"
)

// A sentence is all the expected lines that have one wording. "Day 1 |**" and
// "Day 2 |*****" are statements of the sentence "day", with the values 1 * * and 2 * * * * *.
type sentence struct {
	key   string
	words []string
	form  form
	// symbols are the punctuation that is data in it.
	symbols string
	// copied is true of each of a figures sentence's values that takes no working out:
	// one that repeats the input, or counts the lines.
	copied []bool
	// isHeading is true if it states nothing.
	isHeading bool
	// isAlone is true if its line breaks are data, and isIndented if its indentation is.
	isAlone, isIndented bool
	// hasGaps is true if the blank lines between its lines are data.
	hasGaps bool
	// perCase is how many of it every case has that has any, or 0 if that varies.
	perCase int
	// cases counts those that it occurs in.
	cases int
	// example is its first line, and label its wording as students may see it, or empty.
	example line
	label   string
	group   *group
}

// A form says what a sentence's values are.
type form int

const (
	figures form = iota // always the same number of them, perhaps none
	list                // any number
	prose               // text, in which every blank and symbol counts; they are its words
	drawing             // a row of squares
)

// A statement is one line, as a sentence and its values.
type statement struct {
	*sentence
	values []string
	// text is the line as it was printed, and number its number.
	text   string
	number int
	// An expected one has an ease for each fact.
	eases []ease
}

// A printedStatement is one of the program's. It has a type of its own because the
// expected ones of every case stay in memory, and must be small.
type printedStatement struct {
	statement
	// own is the program's sentence that it was translated from, or nil.
	// also are any more that it was put together from.
	own  *ownSentence
	also []*ownSentence
}

// unstated is the value of a translated statement that the program did not give.
const unstated = "\x00"

// worksOut reports whether any of the sentence's values must be worked out.
func (s *sentence) worksOut() bool { return s.form != figures || slices.Contains(s.copied, false) }

// isBare is true of a sentence that is all wording, such as "Not found".
func (s *sentence) isBare() bool { return s.form == figures && len(s.copied) == 0 }

// facts returns the indexes of the values that each earn credit. A sentence with none
// is one fact as a whole, and returns -1 alone.
func (s *sentence) facts() (slots []int) {
	for slot, isCopied := range s.copied {
		if !isCopied {
			slots = append(slots, slot)
		}
	}
	if slots == nil {
		return []int{-1}
	}
	return slots
}

// isValue reports whether a line's ith token is data.
func (s *sentence) isValue(l line, i int) bool {
	t := l.Tokens[i]
	return !l.isWording[i] && (t.Kind != scan.Punctuation || strings.Contains(s.symbols, t.Text))
}

// valuesOf reads a line as this sentence. Follows is true if the line before was one too.
func (s *sentence) valuesOf(l line, follows bool) (values []string) {
	if s.hasGaps && follows && l.Gap > 0 {
		values = append(values, strings.Repeat("\n", l.Gap))
	}
	switch s.form {
	case prose:
		if text := s.proseOf(l); text != "" {
			values = append(values, strings.Split(text, " ")...)
		}
		return values
	case drawing:
		return append(values, s.squaresOf(l.Text)...)
	}
	if s.isIndented {
		values = append(values, l.Text[:l.Tokens[0].Start])
	}
	for i, t := range l.Tokens {
		if s.isValue(l, i) {
			values = append(values, t.Text)
		}
	}
	return values
}

// proseOf returns a line from its first value to its last, or all of it if it has no wording.
func (s *sentence) proseOf(l line) string {
	if s.words == nil {
		return l.Text
	}
	start, end := len(l.Text), 0
	for i, t := range l.Tokens {
		if s.isValue(l, i) {
			start, end = min(start, t.Start), t.End()
		}
	}
	return l.Text[min(start, end):end]
}

// squaresOf passes over blanks and borders, unless the drawing's blanks are squares too.
func (s *sentence) squaresOf(row string) (squares []string) {
	for square := range strings.SplitSeq(row, "") {
		isBorder := strings.Contains(" \t|│[],", square) && !strings.Contains(s.symbols, square)
		if s.isIndented || !isBorder {
			squares = append(squares, square)
		}
	}
	return squares
}

// couldDraw reports whether a line has only the drawing's own squares.
func (s *sentence) couldDraw(row string) bool {
	squares := s.squaresOf(row)
	return s.form == drawing && squares != nil && !slices.ContainsFunc(squares, func(square string) bool { return square != " " && !strings.Contains(s.symbols, square) })
}

// asExpected describes an expected line for package harmless.
func (m *Model) asExpected(l line, want statement, follows bool, read func(scan.Line) line) harmless.Expected {
	s := want.sentence
	expected := harmless.Expected{Line: l.Line, Symbols: s.symbols, Alone: s.isAlone && !s.isHeading}
	if expected.Alone && (s.form == prose || s.form == drawing || s.isIndented) {
		expected.Fits = func(got scan.Line) bool {
			return slices.EqualFunc(want.values, s.valuesOf(read(got), follows), s.sameValue(m.style))
		}
	}
	if s.words == nil && (s.form == prose || s.form == drawing) {
		return expected
	}
	startsRun := true
	for i, t := range l.Tokens {
		switch {
		case l.isWording[i]:
			if startsRun {
				expected.Pieces = append(expected.Pieces, harmless.Piece{Optional: s.isHeading || m.labelsAreOptional && !s.isBare()})
			}
			run := &expected.Pieces[len(expected.Pieces)-1]
			run.Words = append(run.Words, scan.Fold(t.Text))
			run.Optional = run.Optional && (t.Kind == scan.Word || t.Text == "%" || s.isHeading)
			startsRun = false
		case s.isValue(l, i):
			expected.Pieces, startsRun = append(expected.Pieces, harmless.Piece{Value: t.Text}), true
		default:
			// Where no source shows the prompts, "Enter n: Sum: 5" may lose either phrase.
			startsRun = startsRun || t.Text == ":" || t.Text == "?"
		}
	}
	return expected
}

// sameValue holds text and drawings to the letter, and lets numbers be in another notation.
func (s *sentence) sameValue(style harmless.Style) func(want, got string) bool {
	if s.form == prose || s.form == drawing {
		return func(want, got string) bool { return want == got }
	}
	return style.SameValue
}

// template shows a line's wording, with … for its values.
func (s *sentence) template(l line) string {
	var shown strings.Builder
	end := 0
	for i, t := range l.Tokens {
		if t.Start > end && end > 0 {
			shown.WriteByte(' ')
		}
		end = t.End()
		if !s.isValue(l, i) {
			shown.WriteString(t.Text)
		} else {
			shown.WriteString("…")
		}
	}
	return severalValues.ReplaceAllString(shown.String(), "…")
}

var severalValues = regexp.MustCompile(`…([^\pL…]*…)+`)
