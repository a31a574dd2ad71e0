package scrabble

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

// tileAt is false beyond the board.
func (b *board) tileAt(row, col int) bool {
	return uint(row) < size && uint(col) < size && b[row*size+col] != empty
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

// part is the attempt cut down to its letters from up to to.
func (a attempt) part(from, to int) attempt {
	if a.dir == across {
		a.col += from
	} else {
		a.row += from
	}
	a.word = a.word[from:to]
	return a
}

func (a attempt) endsAtEdge() bool { return a.start()+len(a.word) == size }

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

// neighbours says where there are tiles next to a word's squares.
func (b *board) neighbours(a attempt) (before, after, beside bool) {
	dr, dc := 0, 1
	if a.dir == down {
		dr, dc = 1, 0
	}
	n := len(a.word)
	for i := 0; i < n && !beside; i++ {
		row, col := a.row+i*dr, a.col+i*dc
		beside = b.tileAt(row+dc, col+dr) || b.tileAt(row-dc, col-dr)
	}
	return b.tileAt(a.row-dr, a.col-dc), b.tileAt(a.row+n*dr, a.col+n*dc), beside
}

func (b *board) place(a attempt) {
	for i := range len(a.word) {
		b[a.square(i)] = a.word[i]
	}
}

// firstClash returns the index of the first letter that lands on a different
// one, or -1.
func (b *board) firstClash(a attempt) int {
	for i := range len(a.word) {
		if tile := b[a.square(i)]; tile != empty && tile != a.word[i] {
			return i
		}
	}
	return -1
}
