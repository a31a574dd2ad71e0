package scrabble

import (
	"fmt"
	"strings"

	"grader/reference"
	"grader/reference/internal/printed"
)

// firstMistake fills in all of a judgement but the points.
func firstMistake(steps []step, earlyBoard bool, extraBefore int) reference.Judgement {
	if earlyBoard && steps[0].stated != nil {
		return reference.Judgement{Kind: "extra-board", Reason: "a board was printed before the first word; only a successful word is followed by one"}
	}
	for i := range steps {
		if i == extraBefore {
			return reference.Judgement{Kind: "extra-attempt", Reason: fmt.Sprintf("an attempt that is not in the file was printed before word %d", i+1)}
		}
		s := &steps[i]
		if kind, what := s.mistake(); kind != "" {
			j := reference.Judgement{Kind: kind, Reason: fmt.Sprintf("word %d, %s, %s", s.number, s.word, what)}
			if s.stated != nil && s.stated.echo == s.echo {
				j.Boards = s.picture()
			}
			return j
		}
	}
	if extraBefore >= 0 {
		return reference.Judgement{Kind: "extra-attempt", Reason: fmt.Sprintf("the file ends at word %d, but the output goes on to another attempt", len(steps))}
	}
	return reference.Judgement{}
}

// mistake returns the kind of the step's first mistake, and the end of a
// sentence about it.
func (s *step) mistake() (kind, what string) {
	t := s.stated
	switch {
	case t == nil:
		return "missing-attempt", "is missing from the output"
	case t.echo == echo{}:
		return "missing-announcement", "has an outcome, but no line that begins “Attempting to place”"
	case t.word != s.word && strings.EqualFold(t.word, s.word):
		return "word-case", fmt.Sprintf("was printed as %s, which is not all in capitals", t.word)
	case t.word != s.word:
		return "wrong-word", fmt.Sprintf("was printed as %.30q", t.word)
	case t.row != s.echo.row || t.col != s.echo.col:
		return "wrong-coordinates", fmt.Sprintf("starts at (%d, %d), but was announced at (%.12s, %.12s)", s.row, s.col, t.row, t.col)
	case t.dir == 0:
		return "wrong-direction", "was not announced with exactly one direction"
	case t.dir != s.dir:
		return "wrong-direction", fmt.Sprintf("goes %v, but was announced as going %v", s.dir, t.dir)
	case t.outcome == unstated:
		return "missing-outcome", "was announced, but the output does not say whether it was placed"
	case t.outcome != s.outcome():
		return s.wrongOutcome()
	case t.extraOutcome:
		return "extra-outcome", "was given more than one outcome"
	case !s.accepted && t.board.Squares != "":
		return "extra-board", "was rightly rejected, but a board was printed after it"
	case !s.accepted:
		return "", ""
	}
	return s.wrongBoard()
}

func (s *step) wrongOutcome() (kind, what string) {
	switch {
	case s.number == 1:
		return "rejected-legal", "was rejected, but the first word may go anywhere"
	case s.accepted:
		return "rejected-legal", "was rejected, but it matches a tile, adds a tile and clashes with none"
	case s.contact.clashes > 0:
		i := s.board.firstClash(s.attempt)
		at := s.square(i)
		return "accepted-clash", fmt.Sprintf("was accepted, but its %c clashes with the %c at (%d, %d)", s.word[i], s.board[at], at/size, at%size)
	case s.contact.matches == 0:
		if before, after, beside := s.board.neighbours(s.attempt); before || after || beside {
			return "accepted-unconnected", "was accepted, but it only lies next to a tile; none of its letters lands on one"
		}
		return "accepted-unconnected", "was accepted, but it touches no tile"
	}
	return "accepted-nothing-new", "was accepted, but it adds no new tile"
}

func (s *step) wrongBoard() (kind, what string) {
	b := s.stated.board
	switch {
	case b.Squares == "":
		return "missing-board", "was rightly accepted, but no board was printed after it"
	case b.Misshapen:
		return "board-shape", "was rightly accepted, but the board after it is not 15 rows of 15 squares"
	}
	for at, want := range s.board {
		if got := b.Squares[at]; got != want {
			return "wrong-board", fmt.Sprintf("was rightly accepted, but the board after it has %s at (%d, %d), where there should be %s",
				describe(got), at/size, at%size, describe(want))
		}
	}
	if s.stated.extraBoard {
		return "extra-board", "was followed by more than one board"
	}
	return "", ""
}

func describe(square byte) string {
	switch {
	case square == empty:
		return "an empty square"
	case square == printed.Unprinted:
		return "a blank"
	case square < ' ' || square > '~':
		return fmt.Sprintf("the byte 0x%02X", square)
	}
	return fmt.Sprintf("'%c'", square)
}

func (s *step) picture() *reference.Boards {
	boards := &reference.Boards{
		Caption:  fmt.Sprintf("Word %d: %s at (%d, %d) %v", s.number, s.word, s.row, s.col, s.dir),
		Expected: shape().Rows(string(s.board[:])),
	}
	if squares := s.stated.board.Squares; squares != "" {
		boards.Actual = shape().Rows(squares)
	}
	for i := range len(s.word) {
		boards.Focus = append(boards.Focus, reference.Square{Row: s.square(i) / size, Col: s.square(i) % size})
	}
	return boards
}
