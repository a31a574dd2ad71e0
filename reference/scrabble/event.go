package scrabble

import "strings"

// A class is an outcome together with the rule that decides it.
type class int

const (
	firstWord   class = iota
	legalWord         // accepted under the three rules
	unconnected       // breaks rule 1 alone
	nothingNew        // breaks rule 2 alone
	clashing          // breaks rule 3 alone
	hopeless          // clashes, and breaks another rule too
	classes
)

func (c class) accepted() bool { return c <= legalWord }

// An event is an attempt seen from every side that a bug might depend on.
type event struct {
	attempt        // in capitals
	typed   string // as in the file
	class   class
	contact contact
	// match, fresh and clash are the index of the last letter of each sort.
	match, fresh, clash int
	// clashTile is the tile under letter clash.
	clashTile byte
	// runs spells the sorts of the letters in base 4, repeats left out.
	runs int
	// before, after and beside say where tiles lie next to the word.
	before, after, beside bool
	// wrapsBefore and wrapsAfter say where a tile lies next to it only in
	// memory: on the far side of the board, a row up or down.
	wrapsBefore, wrapsAfter bool

	line, placed, tiles int // lines, words and tiles before this one
	rejections          int // rejected words just before this one
	previous, first     *event
	last, boardFollows  bool // known only once the input is whole
}

// A history is a game that remembers what events need.
type history struct {
	board           board
	lines           []attempt
	tiles           []int // the squares that hold one
	placed          int
	rejections      int
	previous, first *event
}

func newHistory() *history { return &history{board: emptyBoard()} }

// foresee describes an attempt without playing it.
func (h *history) foresee(a attempt) event {
	e := event{
		attempt: a, typed: a.word, line: len(h.lines), placed: h.placed, tiles: len(h.tiles),
		rejections: h.rejections, previous: h.previous, first: h.first,
	}
	e.word = strings.ToUpper(a.word)
	e.contact = h.board.contact(e.attempt)
	e.before, e.after, e.beside = h.board.neighbours(a)
	if a.dir == across {
		e.wrapsBefore = a.col == 0 && h.board.tileAt(a.row-1, size-1)
		e.wrapsAfter = a.endsAtEdge() && h.board.tileAt(a.row+1, 0)
	}
	for i := range len(e.word) {
		sort := 0
		switch tile := h.board[a.square(i)]; tile {
		case empty:
			sort, e.fresh = 1, i
		case e.word[i]:
			sort, e.match = 2, i
		default:
			sort, e.clash, e.clashTile = 3, i, tile
		}
		if e.runs&3 != sort {
			e.runs = e.runs<<2 | sort
		}
	}
	e.class = classify(e.contact, h.placed)
	return e
}

func classify(c contact, placed int) class {
	switch {
	case placed == 0:
		return firstWord
	case c.legal():
		return legalWord
	case c.clashes > 0 && c.matches > 0 && c.fresh > 0:
		return clashing
	case c.clashes > 0:
		return hopeless
	case c.matches == 0:
		return unconnected
	}
	return nothingNew
}

// play takes an event that foresee has just made.
func (h *history) play(e *event) {
	h.lines = append(h.lines, attempt{e.row, e.col, e.dir, e.typed})
	h.previous = e
	if h.first == nil {
		h.first = e
	}
	if !e.class.accepted() {
		h.rejections++
		return
	}
	for i := range len(e.word) {
		if h.board[e.square(i)] == empty {
			h.tiles = append(h.tiles, e.square(i))
		}
	}
	h.board.place(e.attempt)
	h.placed, h.rejections = h.placed+1, 0
}

func events(attempts []attempt) []event {
	h, list := newHistory(), make([]event, len(attempts))
	for i, a := range attempts {
		list[i] = h.foresee(a)
		h.play(&list[i])
	}
	for i := range list {
		list[i].last = i == len(list)-1
		list[i].boardFollows = list[i].placed+1 < h.placed || list[i].placed < h.placed && !list[i].class.accepted()
	}
	return list
}

func (e *event) covers(row, col int) bool {
	if e.dir == across {
		return row == e.row && col >= e.col && col < e.col+len(e.word)
	}
	return col == e.col && row >= e.row && row < e.row+len(e.word)
}

// hingesOn reports whether the outcome rests on the one tile at a square.
func (e *event) hingesOn(square int) bool {
	return e.class == legalWord && e.contact.matches == 1 && e.square(e.match) == square ||
		e.class == clashing && e.contact.clashes == 1 && e.square(e.clash) == square
}

// lane is the row or column that the whole word lies in.
func (a attempt) lane() int { return a.row + a.col - a.start() }
