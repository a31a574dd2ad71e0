package scrabble

import (
	"strings"

	"grader/reference/internal/printed"
)

const announcementStart = "\nAttempting to place the word "

// cutExact reads a statement laid out exactly as in the paper, as most are
// even when they are wrong. It is only a short cut past the general reader,
// so it declines unless the next statement, or nothing, follows at once.
func cutExact(output string) (s statement, rest string, ok bool) {
	rest, ok = output, true
	skip := func(text string) (found bool) {
		rest, found = strings.CutPrefix(rest, text)
		return found
	}
	run := func(low, high byte, then string) string {
		n := 0
		for n < len(rest) && rest[n] >= low && rest[n] <= high {
			n++
		}
		field := rest[:n]
		rest = rest[n:]
		ok = ok && n > 0 && (n == 1 || field[0] != '0') && skip(then)
		return field
	}
	if !skip(announcementStart) {
		return s, output, false
	}
	s.word, s.row, s.col = run('A', 'Z', " at coordinates ("), run('0', '9', ", "), run('0', '9', ") ")
	if skip("horizontally.\n") {
		s.dir = across
	} else if skip("vertically.\n") {
		s.dir = down
	}
	if skip("Unsuccessful.\n") {
		s.outcome = rejected
	} else if skip("Successful!\nScrabble Board:\n") {
		s.outcome = accepted
		s.board, rest = cutExactBoard(rest)
	}
	s.settled = true
	complete := ok && s.dir != 0 && (s.outcome == rejected || s.board.Squares != "")
	if !complete || rest != "" && !strings.HasPrefix(rest, announcementStart) {
		return s, output, false
	}
	return s, rest, true
}

func cutExactBoard(text string) (printed.Board, string) {
	const width = 2*size + 1
	if len(text) < size*width {
		return printed.Board{}, text
	}
	var b board
	for row := range size {
		line := text[row*width:][:width]
		for col := range size {
			tile := line[2*col]
			if tile != empty && tile-'A' >= 26 || line[2*col+1] != ' ' || line[width-1] != '\n' {
				return printed.Board{}, text
			}
			b[row*size+col] = tile
		}
	}
	return printed.Board{Squares: string(b[:])}, text[size*width:]
}
