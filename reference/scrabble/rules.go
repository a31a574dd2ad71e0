package scrabble

import (
	"strconv"
	"strings"
)

// A game is the state between two attempts.
type game struct {
	board  board
	placed int
	// seen sums the contacts of the words after the first. The paper has no
	// use for it; it is what a variable that is never reset would hold.
	seen contact
}

// rules holds the decisions of a solution. A fault replaces one of them.
type rules struct {
	read       func(lines []attempt) []attempt
	capitalise func(word string) string
	announce   func(a attempt, typed string) attempt
	inside     func(a attempt) bool
	isFirst    func(g *game) bool
	survey     func(g *game, a attempt) contact
	allows     func(g *game, a attempt, c contact) bool
	place      func(b *board, a attempt)
	reject     func(b *board, a attempt)
	showsBoard func(accepted bool) bool
	picture    func(before, after board) board
}

func paperRules() rules {
	return rules{
		read:       func(lines []attempt) []attempt { return lines },
		capitalise: strings.ToUpper,
		announce:   func(a attempt, _ string) attempt { return a },
		inside:     attempt.fits,
		isFirst:    func(g *game) bool { return g.placed == 0 },
		survey:     func(g *game, a attempt) contact { return g.board.contact(a) },
		allows:     func(_ *game, _ attempt, c contact) bool { return c.legal() },
		place:      (*board).place,
		reject:     func(*board, attempt) {},
		showsBoard: func(accepted bool) bool { return accepted },
		picture:    func(_, after board) board { return after },
	}
}

// try plays a word in capitals and reports whether it was placed.
func (r *rules) try(g *game, a attempt) bool {
	accepted := r.isFirst(g)
	if !accepted {
		c := r.survey(g, a)
		accepted = r.allows(g, a, c)
		g.seen = contact{g.seen.matches + c.matches, g.seen.fresh + c.fresh, g.seen.clashes + c.clashes}
	}
	if !accepted || !r.inside(a) {
		r.reject(&g.board, a)
		return false
	}
	r.place(&g.board, a)
	g.placed++
	return true
}

func (r rules) solve(input string) (string, error) {
	attempts, err := readInput(input)
	if err != nil {
		return "", err
	}
	g := game{board: emptyBoard()}
	out := make([]byte, 0, 2048+128*len(attempts))
	for _, a := range r.read(attempts) {
		typed, before := a.word, g.board
		a.word = r.capitalise(typed)
		out = appendAnnouncement(out, r.announce(a, typed))
		accepted := r.try(&g, a)
		if accepted {
			out = append(out, "Successful!\n"...)
		} else {
			out = append(out, "Unsuccessful.\n"...)
		}
		if r.showsBoard(accepted) {
			out = appendBoard(out, r.picture(before, g.board))
		}
	}
	return string(out), nil
}

func appendAnnouncement(out []byte, a attempt) []byte {
	out = append(out, announcementStart...)
	out = append(out, a.word...)
	out = append(out, " at coordinates ("...)
	out = strconv.AppendInt(out, int64(a.row), 10)
	out = append(out, ", "...)
	out = strconv.AppendInt(out, int64(a.col), 10)
	out = append(out, ") "...)
	out = append(out, a.dir.String()...)
	return append(out, ".\n"...)
}

func appendBoard(out []byte, b board) []byte {
	out = append(out, "Scrabble Board:\n"...)
	for row := range size {
		for _, tile := range b[row*size:][:size] {
			out = append(out, tile, ' ')
		}
		out = append(out, '\n')
	}
	return out
}
