// Package harmless is the check that lets an output pass as format with nobody looking.
// It guesses nothing: it walks the expected output and the printed one side by side,
// and accepts only these differences.
//
//   - Blanks, line breaks and plain punctuation, unless the Expected line says that they count.
//   - The letter case and accents of wording, and a typo in a long word.
//   - The notation of a number.
//   - Banners, which say the same whatever the input.
//   - Wording that is left off, where it is Optional and no banner stands in its place.
package harmless

import (
	"strings"

	"grader/internal/judge/scan"
)

// A Style is what holds for all of an exam's outputs.
type Style struct {
	// Words are all the model's wording, folded. None is taken for a typo of another.
	Words map[string]bool
	// PadsWithZeros is true if leading zeros only fill a number out, as in 09:05. They
	// are part of the answer in a number that has been reversed.
	PadsWithZeros bool
	// PrintsHex is true if the model prints hexadecimal, so that 0x before it adds nothing.
	PrintsHex bool
	// Near reports whether a number is within the exam's tolerance. It may be nil.
	Near func(want, got string) bool
}

// An Expected line is what must be printed, piece by piece.
type Expected struct {
	scan.Line
	Pieces []Piece
	// Symbols are the punctuation that is data here, such as the stars of a bar.
	Symbols string
	// Alone is true if it must be one printed line, with nothing else on it.
	Alone bool
	// Fits, if it is not nil, is a further test of the printed line. It needs Alone.
	Fits func(scan.Line) bool
}

// A Piece is one value, or else a run of wording.
type Piece struct {
	Value string
	// Words are folded.
	Words []string
	// Optional is true of wording without which the output can still be read in only one way.
	Optional bool
}

// A Printed line is one of the program's, less any prompt.
type Printed struct {
	scan.Line
	IsBanner bool
	// IsRow is true if it could be a row of the model's drawing, so that it is never mere decoration.
	IsRow bool
}

// Check reports whether the printed lines say what the expected ones do, and no more.
func (s Style) Check(expected []Expected, printed []Printed) bool {
	c := &cursor{lines: printed}
	for _, want := range expected {
		if !s.checkLine(want, c) {
			return false
		}
	}
	return !c.seek("") && !addsSigns(expected, printed)
}

func (s Style) checkLine(want Expected, c *cursor) bool {
	if !want.Alone {
		return s.checkPieces(want, c)
	}
	line, ok := c.takeLine(want.Symbols)
	if !ok || line.File != want.File || want.Fits != nil && !want.Fits(line.Line) {
		return false
	}
	within := &cursor{lines: []Printed{line}, afterBanner: c.afterBanner}
	c.afterBanner = false
	return want.Pieces == nil || s.checkPieces(want, within) && !within.seek(want.Symbols)
}

func (s Style) checkPieces(want Expected, c *cursor) bool {
	for i, piece := range want.Pieces {
		isHere := c.seek(want.Symbols) && c.lines[0].File == want.File
		length := -1
		switch {
		case isHere && piece.Words != nil:
			length = s.SameWords(piece.Words, c.words(2*len(piece.Words)+1, want.Symbols))
		case isHere && s.SameValue(piece.Value, c.lines[0].Tokens[c.at].Text):
			length = 1
		}
		isLabel := i == 0 && piece.Words != nil
		switch {
		case length >= 0 && isLabel && c.lacksLabel:
			// In "4 odd 3" for "Even 4, odd 3", the word could be the label of either.
			return false
		case length >= 0:
			c.take(length, want.Symbols)
		case !piece.Optional || c.afterBanner:
			// Other words in the place of the model's could say anything.
			return false
		case isLabel && len(want.Pieces) > 1:
			c.lacksLabel = true
		}
	}
	return true
}

// A cursor is a place in the printed lines.
type cursor struct {
	// lines are those that are left, and at is a token of the first.
	lines []Printed
	at    int
	// isBegun is true if a piece has been taken from the first line.
	isBegun bool
	// lacksLabel is true if a value has been taken from it without its label.
	lacksLabel bool
	// afterBanner is true if a banner with words in it has come since the last piece.
	afterBanner bool
}

func says(t scan.Token, symbols string) bool {
	return t.Kind != scan.Punctuation || strings.Contains(symbols, t.Text)
}

// seek moves to the next token that says something, and reports whether there is one.
func (c *cursor) seek(symbols string) bool {
	for ; len(c.lines) > 0; c.nextLine() {
		line := c.lines[0]
		for ; c.at < len(line.Tokens); c.at++ {
			t := line.Tokens[c.at]
			if line.IsBanner {
				c.afterBanner = c.afterBanner || t.Kind == scan.Word
			} else if line.IsRow || says(t, symbols) {
				return true
			}
		}
	}
	return false
}

func (c *cursor) take(tokens int, symbols string) {
	for range tokens {
		c.seek(symbols)
		c.at++
	}
	c.isBegun, c.afterBanner = true, false
}

func (c *cursor) nextLine() { c.lines, c.at, c.isBegun, c.lacksLabel = c.lines[1:], 0, false, false }

// words returns up to so many of the next tokens, folded.
func (c cursor) words(most int, symbols string) (words []string) {
	for ; len(words) < most && c.seek(symbols); c.at++ {
		words = append(words, scan.Fold(c.lines[0].Tokens[c.at].Text))
	}
	return words
}

// takeLine returns the next line that says something. It fails if the line before has not been used up.
func (c *cursor) takeLine(symbols string) (line Printed, ok bool) {
	if c.isBegun {
		rest := cursor{lines: c.lines[:1], at: c.at}
		if rest.seek("") {
			return line, false
		}
		c.nextLine()
	}
	if !c.seek(symbols) {
		return line, false
	}
	line = c.lines[0]
	c.nextLine()
	return line, true
}
