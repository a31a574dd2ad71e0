package checkers

import "grader/internal/cases/cover"

// An event is a move seen from every side that a bug might depend on.
type event struct {
	move
	line          int // moves before this one
	mover, victim piece
	promoted      bool
	before        board
	// previous and ownPrevious are the sorts of the two moves before.
	previous, ownPrevious int
	lost                  tally // after the move
	crowned               [2]int
	moverPast, victimPast career
	landingPast           trace
	middlePast            trace

	// Only the end of a game is printed, so a mistake can be covered up. These
	// say what no later move covers, and are known once the game is whole.
	originShows, victimShows, rankShows, last bool
}

// A career is where a piece started and what it has done so far. A program
// that keeps a list of pieces may go wrong with just one of them.
type career struct {
	home                         square
	moves, captures, movesAsKing uint8
}

// A trace is what last left a square: 0 for nothing, then by kind a piece
// that moved away, then by kind one that was captured.
type trace uint8

func (t trace) king() bool     { return t > 0 && (t-1)%4 >= 2 }
func (t trace) captured() bool { return t > 4 }

const sorts = 24

// sort numbers the ways that moves differ, apart from place and direction.
// It is below sorts.
func (e *event) sort() int {
	victim := 0
	if e.victim != empty {
		victim = 1 + cover.Bit(e.victim.king())
	}
	return e.mover.kind() + 4*victim + 12*cover.Bit(e.promoted)
}

// remaining is the number of pieces that a side has after the move.
func (e *event) remaining(red bool) int {
	return 12 - e.lost[pieceOf(red, false).kind()] - e.lost[pieceOf(red, true).kind()]
}

func (e *event) captures() int { return 24 - e.remaining(true) - e.remaining(false) }

// A history is a game that remembers what events need. Copying it is cheap.
type history struct {
	game
	careers               [size * size]career
	traces                [size * size]trace
	previous, ownPrevious int
	crowned               [2]int // promotions so far, Red's first
}

func newHistory() history {
	h := history{game: newGame()}
	for s := range h.careers {
		h.careers[s].home = square(s)
	}
	return h
}

// foresee describes a legal move without playing it.
func (h *history) foresee(m move) event {
	e := event{
		move: m, line: h.played, mover: h.board[m.from], victim: empty, before: h.board,
		previous: h.previous, ownPrevious: h.ownPrevious, lost: h.lost, crowned: h.crowned,
		moverPast: h.careers[m.from], landingPast: h.traces[m.to],
	}
	if e.promoted = promote(e.mover, m) != e.mover; e.promoted {
		e.crowned[e.mover.kind()]++
	}
	if m.isJump() {
		over := m.middle()
		e.victim, e.victimPast, e.middlePast = h.board[over], h.careers[over], h.traces[over]
		e.lost[e.victim.kind()]++
	}
	return e
}

// play takes an event that foresee has just made.
func (h *history) play(e *event) {
	past := e.moverPast
	past.moves = min(past.moves+1, 100)
	if e.mover.king() {
		past.movesAsKing = min(past.movesAsKing+1, 100)
	}
	if e.victim != empty {
		past.captures++
		h.board[e.middle()], h.traces[e.middle()] = empty, trace(5+e.victim.kind())
	}
	h.board[e.from], h.traces[e.from] = empty, trace(1+e.mover.kind())
	h.board[e.to], h.careers[e.to] = promote(e.mover, e.move), past
	h.lost, h.crowned, h.played = e.lost, e.crowned, h.played+1
	h.previous, h.ownPrevious = e.sort(), h.previous
}

// events plays legal moves, and returns them with the final board.
func events(moves []move) ([]event, board) {
	h, list := newHistory(), make([]event, len(moves))
	for i, m := range moves {
		list[i] = h.foresee(m)
		h.play(&list[i])
	}
	// Going backwards: landedOn marks squares that are filled later, and
	// recrowned pieces that later reach the far row, which settles their rank.
	var landedOn, recrowned [size * size]bool
	for i := len(list) - 1; i >= 0; i-- {
		e := &list[i]
		e.last = i == len(list)-1
		e.originShows, e.rankShows = !landedOn[e.from], !recrowned[e.to]
		recrowned[e.from] = recrowned[e.to] || e.to.row() == e.mover.farRow()
		landedOn[e.to] = true
		if e.victim != empty {
			e.victimShows, recrowned[e.middle()] = !landedOn[e.middle()], false
		}
	}
	return list, h.board
}
