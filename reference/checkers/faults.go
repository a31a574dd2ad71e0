package checkers

import (
	"slices"
	"strings"

	"grader/reference"
	"grader/reference/internal/fault"
)

func faults() []reference.Fault {
	return slices.Concat(readingFaults(), movingFaults(), captureFaults(), promotionFaults(), countingFaults())
}

// variant is the paper's rules after one change.
func variant(name, advice string, change func(r *rules)) reference.Fault {
	return reference.Fault{Name: name, Advice: advice, Solve: func(input string) (string, error) {
		r := paperRules()
		change(&r)
		return r.solve(input)
	}}
}

func readingFaults() []reference.Fault {
	var list []reference.Fault
	for _, m := range fault.Misreadings[move]("move", strings.Count(sample, "\n")) {
		list = append(list, variant(m.Name, m.Advice, func(r *rules) { r.read = m.Read }))
	}
	return append(list,
		variant("no-move-played", "The final board is the initial one and nothing is captured. Check that the moves are read, and that they change the board you print.",
			func(r *rules) { r.read = func([]move) []move { return nil } }),
		variant("unanswered-move-dropped", "When the file ends with a move by Red, that move is not played. Read one move at a time, not a pair.",
			func(r *rules) { r.read = func(lines []move) []move { return lines[:len(lines)&^1] } }),
		variant("initial-board-printed-late", "The board under \"Initial layout\" already has the moves on it. Print it before you play them.",
			func(r *rules) { r.report = func(_ board, end game) (board, game) { return end.board, end } }),
	)
}

func movingFaults() []reference.Fault {
	// keepsOrigin leaves a copy of the piece behind on the moves it picks.
	keepsOrigin := func(picks func(p piece, m move) bool) func(*rules) {
		return func(r *rules) {
			r.lift = func(g *game, m move) piece {
				if p := g.board[m.from]; picks(p, m) {
					return p
				}
				return lift(g, m)
			}
		}
	}
	demotes := func(picks func(m move) bool) func(*rules) {
		return func(r *rules) {
			r.lift = func(g *game, m move) piece {
				p := lift(g, m)
				if p.king() && picks(m) {
					return pieceOf(p.red(), false)
				}
				return p
			}
		}
	}
	return []reference.Fault{
		variant("origin-not-cleared", "A piece that moves also stays where it was. Empty the square it left.",
			keepsOrigin(func(piece, move) bool { return true })),
		variant("origin-not-cleared-on-capture", "A piece that captures also stays where it was. Empty the square it left, as for a plain move.",
			keepsOrigin(func(_ piece, m move) bool { return m.isJump() })),
		variant("origin-not-cleared-on-promotion", "A peasant that is promoted also stays where it was. Empty the square it left, as for any move.",
			keepsOrigin(func(p piece, m move) bool { return promote(p, m) != p })),
		variant("king-demoted-on-moving", "A king turns back into a peasant when it moves. Carry the piece itself to its new square, and promote only peasants.",
			demotes(func(move) bool { return true })),
		variant("king-demoted-on-capturing", "A king turns back into a peasant when it captures. Carry the piece itself to its new square.",
			demotes(move.isJump)),
	}
}

func captureFaults() []reference.Fault {
	captures := func(picks func(p piece, m move) bool) func(*rules) {
		return func(r *rules) { r.isCapture = func(p piece, m move) bool { return m.isJump() && picks(p, m) } }
	}
	list := []reference.Fault{
		variant("no-captures", "Jumps capture nothing. When a piece moves two rows, remove and count the piece it passes over.",
			captures(func(piece, move) bool { return false })),
		variant("upward-captures-only", "A jump down the board captures nothing. The rows of a capture differ by 2 in either direction.",
			captures(func(_ piece, m move) bool { return m.rows() < 0 })),
		variant("downward-captures-only", "A jump up the board captures nothing. The rows of a capture differ by 2 in either direction.",
			captures(func(_ piece, m move) bool { return m.rows() > 0 })),
		variant("leftward-captures-only", "A jump to the right captures nothing. The columns of a capture differ by 2 in either direction.",
			captures(func(_ piece, m move) bool { return m.cols() < 0 })),
		variant("rightward-captures-only", "A jump to the left captures nothing. The columns of a capture differ by 2 in either direction.",
			captures(func(_ piece, m move) bool { return m.cols() > 0 })),
		variant("no-backward-captures", "A king that jumps backwards captures nothing. Kings capture in all four directions.",
			captures(func(p piece, m move) bool { return m.rows()*p.forward() > 0 })),
		variant("kings-do-not-capture", "A jump by a king captures nothing. Treat 'R' and 'B' as captors too.",
			captures(func(p piece, _ move) bool { return !p.king() })),
		variant("promoting-jump-captures-nothing", "A jump that promotes a peasant captures nothing. One move can do both.",
			captures(func(p piece, m move) bool { return promote(p, m) == p })),
		variant("captured-piece-stays", "A captured piece is counted but stays on the board. Empty the square that was jumped over.",
			func(r *rules) { r.remove = func(*board, move, square) {} }),
		variant("captured-king-stays", "A captured king is counted but stays on the board. Remove it as you do a peasant.",
			func(r *rules) {
				r.remove = func(b *board, _ move, over square) {
					if !b[over].king() {
						b[over] = empty
					}
				}
			}),
		variant("jumped-row-from-colour", "A backward capture takes from the wrong square. The captured piece is halfway between the two squares, whichever side moves.",
			jumpsForward),
		variant("jumped-row-from-colour-counted-at-end", "A backward capture takes from the wrong square, so the pieces missing at the end are miscounted. The captured piece is halfway between the two squares.",
			func(r *rules) { jumpsForward(r); countsAtEnd(r) }),
	}
	for _, d := range diagonals() {
		name := strings.ReplaceAll(d.name, " and to the ", "-")
		list = append(list,
			variant("no-capture-"+name, "A jump "+d.name+" captures nothing. Averaging the two squares finds the captured piece in all four directions.",
				captures(func(_ piece, m move) bool { return !d.holds(m) })),
			variant("capture-"+name+"-clears-other-side", "A capture "+d.name+" leaves its victim and empties the square on the other side. Check the sign of the column.",
				func(r *rules) {
					r.remove = func(b *board, m move, over square) {
						if !d.holds(m) {
							b[over] = empty
						} else if col := m.from.col() - d.cols; onBoard(0, col) {
							b[at(over.row(), col)] = empty
						}
					}
				}))
	}
	return list
}

func jumpsForward(r *rules) {
	r.jumped = func(g *game, m move) square {
		if row := m.from.row() + pieceOf(g.redToMove(), false).forward(); onBoard(row, 0) {
			return at(row, m.middle().col())
		}
		return m.from
	}
}

// countsAtEnd takes whatever is missing from the final board for captured.
// That is right by itself, but it changes how a fault on the board shows.
func countsAtEnd(r *rules) {
	made := tally{12, 12}
	r.promote = func(p piece, m move) piece {
		after := promote(p, m)
		made[p.kind()]--
		made[after.kind()]++
		return after
	}
	r.report = func(start board, end game) (board, game) {
		for kind, p := range kinds() {
			end.lost[kind] = made[kind] - strings.Count(end.board.String(), string(p))
		}
		return start, end
	}
}

func promotionFaults() []reference.Fault {
	only := func(picks func(p piece, m move) bool) func(*rules) {
		return func(r *rules) {
			r.promote = func(p piece, m move) piece {
				if picks(p, m) {
					return promote(p, m)
				}
				return p
			}
		}
	}
	promotes := func(rule func(p piece, m move) piece) func(*rules) { return func(r *rules) { r.promote = rule } }
	// Crowning whatever lands on either end row is right by itself, but it
	// catches up with a piece whose promotion was missed.
	onlyAtEitherEnd := func(jump bool) func(*rules) {
		return promotes(func(p piece, m move) piece {
			if row := m.to.row(); p != empty && m.isJump() == jump && (row == 0 || row == size-1) {
				return p.crowned()
			}
			return p
		})
	}
	return []reference.Fault{
		variant("no-promotion", "No peasant ever becomes a king. Red is promoted on row 0, and Black on row 7.",
			only(func(piece, move) bool { return false })),
		variant("red-never-promoted", "Red peasants never become kings. An 'r' that lands on row 0 becomes 'R'.",
			only(func(p piece, _ move) bool { return !p.red() })),
		variant("black-never-promoted", "Black peasants never become kings. A 'b' that lands on row 7, the last one, becomes 'B'.",
			only(func(p piece, _ move) bool { return p.red() })),
		variant("promotion-only-by-capture", "A peasant that reaches the far row by a plain move is not promoted. Test for promotion after every move.",
			only(func(_ piece, m move) bool { return m.isJump() })),
		variant("promotion-only-by-plain-move", "A peasant that reaches the far row by capturing is not promoted. Test for promotion after every move.",
			only(func(_ piece, m move) bool { return !m.isJump() })),
		variant("promotion-only-by-capture-at-either-end", "A piece is promoted only when a capture takes it to an end row. Test for promotion after plain moves too.",
			onlyAtEitherEnd(true)),
		variant("promotion-only-by-plain-move-at-either-end", "A piece is promoted only when a plain move takes it to an end row. Test for promotion after captures too.",
			onlyAtEitherEnd(false)),
		variant("promotion-misses-last-column", "A red peasant that reaches (0, 7) is not promoted. Include column 7 in the test.",
			only(func(_ piece, m move) bool { return m.to.col() < size-1 })),
		variant("promotion-misses-first-column", "A black peasant that reaches (7, 0) is not promoted. Include column 0 in the test.",
			only(func(_ piece, m move) bool { return m.to.col() > 0 })),
		variant("promotion-one-row-early", "Peasants become kings one row before the far side. Red is promoted on row 0, and Black on row 7.",
			promotes(func(p piece, m move) piece {
				if p != empty && abs(m.to.row()-p.farRow()) <= 1 {
					return p.crowned()
				}
				return p
			})),
		variant("promotion-on-leaving", "A peasant becomes a king only when it leaves the far row. Test the row it lands on, not the one it starts from.",
			promotes(func(p piece, m move) piece { return promote(p, move{m.to, m.from}) })),
		variant("promotion-ignores-colour", "A king that returns to its own back row changes colour. Check which piece has landed before you promote it.",
			promotes(func(p piece, m move) piece {
				if row := m.to.row(); row == 0 || row == size-1 {
					return pieceOf(row == 0, true)
				}
				return p
			})),
		variant("black-promoted-to-red-king", "A black peasant that reaches row 7 becomes 'R'. It should become 'B'.",
			promotes(func(p piece, m move) piece {
				if promote(p, m) != p {
					return redKing
				}
				return p
			})),
		variant("king-promoted-again", "A king that returns to the far row turns into another character. Promote only peasants.",
			promotes(func(p piece, m move) piece {
				if (p.king() || p == redPeasant || p == blackPeasant) && m.to.row() == p.farRow() {
					return p - ('a' - 'A')
				}
				return p
			})),
	}
}

func countingFaults() []reference.Fault {
	counts := func(rule func(lost *tally, captor, victim piece)) func(*rules) {
		return func(r *rules) { r.count = rule }
	}
	prints := func(rule func(lost tally) tally) func(*rules) {
		return func(r *rules) {
			r.report = func(start board, end game) (board, game) {
				end.lost = rule(end.lost)
				return start, end
			}
		}
	}
	return []reference.Fault{
		variant("captures-not-counted", "The four totals stay at 0. Look at the captured piece before you remove it, and add to the totals that you print.",
			prints(func(tally) tally { return tally{} })),
		variant("kings-not-counted", "Captured kings are not counted at all. Count 'R' and 'B' in totals of their own.",
			prints(func(n tally) tally { return tally{n[0], n[1]} })),
		variant("kings-counted-as-peasants", "A captured king is counted as a peasant. Look at its rank before you change or remove it.",
			prints(func(n tally) tally { return tally{n[0] + n[2], n[1] + n[3]} })),
		variant("kings-counted-twice", "A captured king is counted as a peasant too. It belongs in the total of kings only.",
			prints(func(n tally) tally { return tally{n[0] + n[2], n[1] + n[3], n[2], n[3]} })),
		variant("colours-swapped-in-totals", "The red and black totals are swapped. \"Red peasants captured\" counts the pieces that Red lost.",
			prints(func(n tally) tally { return tally{n[1], n[0], n[3], n[2]} })),
		variant("peasant-totals-swapped", "The totals of red and black peasants are swapped. Each counts the peasants that side lost.",
			prints(func(n tally) tally { return tally{n[1], n[0], n[2], n[3]} })),
		variant("king-totals-swapped", "The totals of red and black kings are swapped. Each counts the kings that side lost.",
			prints(func(n tally) tally { return tally{n[0], n[1], n[3], n[2]} })),
		variant("middle-totals-swapped", "The totals of black peasants and red kings are swapped. Check that each label is printed with its own total.",
			prints(func(n tally) tally { return tally{n[0], n[2], n[1], n[3]} })),
		variant("black-kings-counted-as-red", "A captured black king is added to the red kings. Give it a total of its own.",
			prints(func(n tally) tally { return tally{n[0], n[1], n[2] + n[3]} })),
		variant("red-king-total-printed-twice", "The line for black kings shows the total of red kings. Print each total with its own label.",
			prints(func(n tally) tally { return tally{n[0], n[1], n[2], n[2]} })),
		variant("totals-stop-at-one", "No total goes above 1. Add one for each capture, rather than setting the total to 1.",
			counts(func(lost *tally, _, victim piece) { lost[victim.kind()] = 1 })),
		variant("counted-by-captors-rank", "A capture is counted by the rank of the piece that jumps. Use the rank of the piece that is taken.",
			counts(func(lost *tally, captor, victim piece) { lost[pieceOf(victim.red(), captor.king()).kind()]++ })),
	}
}
