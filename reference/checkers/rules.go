package checkers

import "strconv"

// A tally counts the pieces captured, in the order of kinds.
type tally [4]int

// A game is the state between two moves.
type game struct {
	board  board
	lost   tally
	played int
}

func newGame() game { return game{board: startBoard()} }

func (g *game) redToMove() bool { return g.played%2 == 0 }

// rules holds the decisions of a solution. A fault replaces one of them.
type rules struct {
	read      func(lines []move) []move
	lift      func(g *game, m move) piece
	isCapture func(p piece, m move) bool
	jumped    func(g *game, m move) square
	count     func(lost *tally, captor, victim piece)
	remove    func(b *board, m move, over square)
	promote   func(p piece, m move) piece
	report    func(start board, end game) (board, game)
}

func paperRules() rules {
	return rules{
		read:      func(lines []move) []move { return lines },
		lift:      lift,
		isCapture: func(_ piece, m move) bool { return m.isJump() },
		jumped:    func(_ *game, m move) square { return m.middle() },
		count:     func(lost *tally, _, victim piece) { lost[victim.kind()]++ },
		remove:    func(b *board, _ move, over square) { b[over] = empty },
		promote:   promote,
		report:    func(start board, end game) (board, game) { return start, end },
	}
}

func lift(g *game, m move) piece {
	p := g.board[m.from]
	g.board[m.from] = empty
	return p
}

func promote(p piece, m move) piece {
	if p != empty && m.to.row() == p.farRow() {
		return p.crowned()
	}
	return p
}

// play makes a move without checking it, as the paper allows. After a fault
// either square may turn out to be empty.
func (r *rules) play(g *game, m move) {
	p := r.lift(g, m)
	if r.isCapture(p, m) {
		over := r.jumped(g, m)
		if victim := g.board[over]; victim != empty {
			r.count(&g.lost, p, victim)
		}
		r.remove(&g.board, m, over)
	}
	g.board[m.to] = r.promote(p, m)
	g.played++
}

func (r rules) solve(input string) (string, error) {
	moves, _, err := readInput(input)
	if err != nil {
		return "", err
	}
	g := newGame()
	for _, m := range r.read(moves) {
		r.play(&g, m)
	}
	start, end := r.report(startBoard(), g)

	out := make([]byte, 0, 512)
	out = appendBoard(out, "Initial layout:\n", &start)
	out = appendBoard(out, "Final state:\n", &end.board)
	for kind, n := range end.lost {
		out = append(append(out, counterName(kind)...), " captured: "...)
		out = append(strconv.AppendInt(out, int64(n), 10), '\n')
	}
	return string(out), nil
}

func counterName(kind int) string {
	return [...]string{"Red peasants", "Black peasants", "Red kings", "Black kings"}[kind]
}

func appendBoard(out []byte, heading string, b *board) []byte {
	out = append(out, heading...)
	for s, p := range b {
		gap := byte(' ')
		if s%size == size-1 {
			gap = '\n'
		}
		out = append(out, byte(p), gap)
	}
	return append(out, '\n')
}
