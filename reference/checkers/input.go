package checkers

import (
	"fmt"

	"grader/reference/internal/lines"
)

func validate(input string) error {
	_, _, err := readInput(input)
	return err
}

// readInput returns the moves of a legal game, and how it ends.
func readInput(input string) ([]move, game, error) {
	r, g := paperRules(), newGame()
	moves := make([]move, 0, len(input)/8)
	err := lines.Each(input, "5 6 4 7", func(fields [4]string) (err error) {
		var n [4]int
		for i, name := range [...]string{"starting row", "starting column", "landing row", "landing column"} {
			if n[i], err = lines.Number(fields[i], name, 0, size-1); err != nil {
				return err
			}
		}
		m := move{at(n[0], n[1]), at(n[2], n[3])}
		if err := g.check(m); err != nil {
			return err
		}
		r.play(&g, m)
		moves = append(moves, m)
		return nil
	})
	return moves, g, err
}

// check says why a move is illegal.
func (g *game) check(m move) error {
	p, side := g.board[m.from], "Black"
	if g.redToMove() {
		side = "Red"
	}
	switch distance := abs(m.rows()); {
	case p == empty:
		return fmt.Errorf("there is no piece on %v; move one of %s's pieces", m.from, side)
	case p.red() != g.redToMove():
		return fmt.Errorf("%v holds a %v, but it is %s's turn; Red starts, and the sides alternate", m.from, p, side)
	case distance != abs(m.cols()) || distance < 1 || distance > 2:
		return fmt.Errorf("%v is not a move; go one square diagonally, or two to capture", m)
	case !p.king() && m.rows()*p.forward() < 0:
		return fmt.Errorf("the %v on %v cannot go backwards; move it towards row %d", p, m.from, p.farRow())
	case g.board[m.to] != empty:
		return fmt.Errorf("%v already holds a %v; land on an empty square", m.to, g.board[m.to])
	case m.isJump() && (g.board[m.middle()] == empty || g.board[m.middle()].red() == p.red()):
		return fmt.Errorf("there is no opposing piece on %v to capture; jump only over the other side's pieces", m.middle())
	}
	return nil
}

func writeInput(moves []move) string {
	out := make([]byte, 0, 8*len(moves))
	for _, m := range moves {
		out = append(out, '0'+byte(m.from.row()), ' ', '0'+byte(m.from.col()), ' ', '0'+byte(m.to.row()), ' ', '0'+byte(m.to.col()), '\n')
	}
	return string(out)
}

// appendLegalMoves lists the moves that check would pass.
func (g *game) appendLegalMoves(moves []move) []move {
	red := g.redToMove()
	for i, p := range &g.board {
		if p == empty || p.red() != red {
			continue
		}
		from := square(i)
		for rows := -1; rows <= 1; rows += 2 {
			for cols := -1; cols <= 1 && (p.king() || rows == p.forward()); cols += 2 {
				row, col := from.row()+rows, from.col()+cols
				if !onBoard(row, col) {
					continue
				}
				if next := g.board[at(row, col)]; next == empty {
					moves = append(moves, move{from, at(row, col)})
				} else if next.red() != red && onBoard(row+rows, col+cols) && g.board[at(row+rows, col+cols)] == empty {
					moves = append(moves, move{from, at(row+rows, col+cols)})
				}
			}
		}
	}
	return moves
}
