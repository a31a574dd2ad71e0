package checkers

import "fmt"

const size = 8

// A piece is the symbol that the paper prints for it.
type piece byte

const (
	empty        piece = '.'
	redPeasant   piece = 'r'
	blackPeasant piece = 'b'
	redKing      piece = 'R'
	blackKing    piece = 'B'
)

func (p piece) red() bool  { return p == redPeasant || p == redKing }
func (p piece) king() bool { return p == redKing || p == blackKing }

func (p piece) crowned() piece { return pieceOf(p.red(), true) }

func pieceOf(red, king bool) piece {
	switch {
	case red && king:
		return redKing
	case red:
		return redPeasant
	case king:
		return blackKing
	}
	return blackPeasant
}

// kinds lists the pieces in the order of the printed counters.
func kinds() [4]piece { return [...]piece{redPeasant, blackPeasant, redKing, blackKing} }

// kind is the piece's index in kinds.
func (p piece) kind() int {
	k := 0
	if !p.red() {
		k++
	}
	if p.king() {
		k += 2
	}
	return k
}

// forward is the change of row in a step towards the far side.
func (p piece) forward() int {
	if p.red() {
		return -1
	}
	return 1
}

func (p piece) farRow() int {
	if p.red() {
		return 0
	}
	return size - 1
}

func (p piece) String() string {
	return [...]string{"red peasant", "black peasant", "red king", "black king"}[p.kind()]
}

// A square counts along the rows from the top left.
type square int8

func at(row, col int) square { return square(row*size + col) }

func onBoard(row, col int) bool { return uint(row) < size && uint(col) < size }

func (s square) row() int { return int(s) >> 3 }
func (s square) col() int { return int(s) & 7 }

func (s square) String() string { return fmt.Sprintf("(%d, %d)", s.row(), s.col()) }

type board [size * size]piece

const startSquares = "" +
	".b.b.b.b" +
	"b.b.b.b." +
	".b.b.b.b" +
	"........" +
	"........" +
	"r.r.r.r." +
	".r.r.r.r" +
	"r.r.r.r."

func startBoard() board { return board([]piece(startSquares)) }

func (b *board) String() string { return string(b[:]) }

// A move is one line of input.
type move struct{ from, to square }

func (m move) rows() int { return m.to.row() - m.from.row() }
func (m move) cols() int { return m.to.col() - m.from.col() }

func (m move) isJump() bool { return abs(m.rows()) == 2 }

// middle is the square that a jump passes over.
func (m move) middle() square { return (m.from + m.to) / 2 }

func (m move) touches(s square) bool {
	return m.from == s || m.to == s || m.isJump() && m.middle() == s
}

func (m move) String() string { return m.from.String() + " to " + m.to.String() }

func abs(n int) int { return max(n, -n) }

// A diagonal is one of the four directions of a move.
type diagonal struct {
	rows, cols int
	name       string
}

func diagonals() [4]diagonal {
	return [...]diagonal{
		{-1, -1, "up and to the left"}, {-1, 1, "up and to the right"},
		{1, -1, "down and to the left"}, {1, 1, "down and to the right"},
	}
}

func (d diagonal) holds(m move) bool { return m.rows()*d.rows > 0 && m.cols()*d.cols > 0 }

// heading is the move's index in diagonals.
func (m move) heading() int {
	heading := 0
	if m.rows() > 0 {
		heading += 2
	}
	if m.cols() > 0 {
		heading++
	}
	return heading
}
