package scrabble

import (
	"strconv"
	"strings"
)

const (
	size  = 15
	empty = '.'
)

// A board holds its squares row by row.
type board [size * size]byte

func emptyBoard() (b board) {
	for i := range b {
		b[i] = empty
	}
	return b
}

// A direction has the number that the input gives it.
type direction int

const (
	across direction = 1
	down   direction = 2
)

func (d direction) String() string {
	if d == across {
		return "horizontally"
	}
	return "vertically"
}

func (d direction) turned() direction { return across + down - d }

// An attempt is one line of input.
type attempt struct {
	row, col int
	dir      direction
	word     string
}

// square returns the place on the board of the word's letter i.
func (a attempt) square(i int) int {
	if a.dir == across {
		return a.row*size + a.col + i
	}
	return (a.row+i)*size + a.col
}

// start is the row or column that grows along the word.
func (a attempt) start() int {
	if a.dir == across {
		return a.col
	}
	return a.row
}

func (a attempt) fits() bool {
	return a.row >= 0 && a.col >= 0 && a.row < size && a.col < size && a.start()+len(a.word) <= size
}

// A contact counts what the letters of a word would land on.
type contact struct{ matches, fresh, clashes int }

// contact expects a word in capitals.
func (b *board) contact(a attempt) (c contact) {
	for i := range len(a.word) {
		switch b[a.square(i)] {
		case empty:
			c.fresh++
		case a.word[i]:
			c.matches++
		default:
			c.clashes++
		}
	}
	return c
}

// legal applies the paper's rules 1, 2 and 3.
func (c contact) legal() bool { return c.matches > 0 && c.fresh > 0 && c.clashes == 0 }

func (b *board) place(a attempt) {
	for i := range len(a.word) {
		b[a.square(i)] = a.word[i]
	}
}

// A game is the state between two attempts.
type game struct {
	board board
	tried int
	// seen sums the contacts of the words after the first, and last is the
	// latest of them. The paper needs neither; variables left stale do.
	seen, last contact
}

// rules holds the decisions of a solution. A fault replaces one of them.
type rules struct {
	read       func(lines []attempt) []attempt
	capitalise func(word string) string
	announce   func(a attempt) attempt
	isFirst    func(g *game) bool
	survey     func(g *game, a attempt) contact
	allows     func(g *game, a attempt, c contact) bool
	place      func(b *board, a attempt)
	reject     func(b *board, a attempt)
	showsBoard func(accepted bool) bool
	picture    func(b board) board
}

func paperRules() rules {
	return rules{
		read:       func(lines []attempt) []attempt { return lines },
		capitalise: strings.ToUpper,
		announce:   func(a attempt) attempt { return a },
		isFirst:    func(g *game) bool { return g.tried == 0 },
		survey:     func(g *game, a attempt) contact { return g.board.contact(a) },
		allows:     func(_ *game, _ attempt, c contact) bool { return c.legal() },
		place:      (*board).place,
		reject:     func(*board, attempt) {},
		showsBoard: func(accepted bool) bool { return accepted },
		picture:    func(b board) board { return b },
	}
}

// try plays a word in capitals and reports whether it was placed.
func (r *rules) try(g *game, a attempt) bool {
	accepted := r.isFirst(g)
	if !accepted {
		c := r.survey(g, a)
		accepted = r.allows(g, a, c)
		g.last = c
		g.seen = contact{g.seen.matches + c.matches, g.seen.fresh + c.fresh, g.seen.clashes + c.clashes}
	}
	if accepted {
		r.place(&g.board, a)
	} else {
		r.reject(&g.board, a)
	}
	g.tried++
	return accepted
}

func (r rules) solve(input string) (string, error) {
	attempts, err := readInput(input)
	if err != nil {
		return "", err
	}
	g := game{board: emptyBoard()}
	out := make([]byte, 0, 2048+128*len(attempts))
	for _, a := range r.read(attempts) {
		a.word = r.capitalise(a.word)
		out = appendAnnouncement(out, r.announce(a))
		accepted := r.try(&g, a)
		if accepted {
			out = append(out, "Successful!\n"...)
		} else {
			out = append(out, "Unsuccessful.\n"...)
		}
		if r.showsBoard(accepted) {
			out = appendBoard(out, r.picture(g.board))
		}
	}
	return string(out), nil
}

func appendAnnouncement(out []byte, a attempt) []byte {
	out = append(out, "\nAttempting to place the word "...)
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
