package checkers

import (
	"fmt"
	"strconv"
	"strings"

	"grader/reference"
	"grader/reference/internal/printed"
)

const (
	boardPoints   = 600
	counterPoints = 400
	// slipCost is the price of a wrong initial board, and of surplus output.
	slipCost = 100
)

func judge(input, output string) reference.Judgement {
	moves, end, err := readInput(input)
	if err != nil {
		return reference.Judgement{Possible: 1, Kind: "invalid-input", Reason: "the input is not valid: " + err.Error()}
	}
	t := readOutput(output)
	j := firstMistake(moves, &end, &t)
	board := boardCredit(&end.board, t.final.Squares)
	counters := counterCredit(end.lost, t.counters, board)
	j.Parts[0] = reference.Credit{Name: "The final board", Earned: board, Possible: boardPoints}
	j.Parts[1] = reference.Credit{Name: "The totals", Earned: counters, Possible: counterPoints}
	j.Earned, j.Possible = max(0, board+counters-slips(&t)), boardPoints+counterPoints
	if j.Kind != "" {
		j.Earned = min(j.Earned, j.Possible-1)
	}
	return j
}

func slips(t *transcript) (cost int) {
	if t.initial != (printed.Board{Squares: startSquares}) || t.final.Misshapen {
		cost += slipCost
	}
	if t.extraBoard || t.extraCounter {
		cost += slipCost
	}
	return cost
}

// boardCredit pays for how much nearer the printed board is to the right one
// than a board that takes no work: the starting one or an empty one.
func boardCredit(want *board, squares string) int {
	if squares == "" {
		return 0
	}
	effortless := min(distance(want, startSquares), distance(want, strings.Repeat(string(empty), len(want))))
	return boardPoints * max(0, effortless-distance(want, squares)) / effortless
}

// distance counts 3 for a wrong square, but 1 if only the rank is wrong.
func distance(want *board, squares string) (d int) {
	for s, p := range want {
		switch got := piece(squares[s]); {
		case got == p:
		case p != empty && got|0x20 == p|0x20:
			d++
		default:
			d += 3
		}
	}
	return d
}

// counterCredit pays nothing for a zero or a small number that a program
// might print without playing the game, unless its board shows that it played.
func counterCredit(lost tally, counters [4]string, boardEarned int) int {
	var right, atStake, captures, capturesRight int
	for kind, n := range lost {
		ok := counters[kind] == strconv.Itoa(n)
		captures += n
		if ok {
			capturesRight += n
		}
		if ok && n > 0 {
			right++
		}
		if !ok || n > 0 {
			atStake++
		}
	}
	switch {
	case captures == 0:
		return counterPoints * (len(lost) - atStake) / len(lost) * boardEarned / boardPoints
	case 2*boardEarned < boardPoints && (right < 2 || capturesRight < 4):
		return counterPoints * right / atStake * 2 * boardEarned / boardPoints
	}
	return counterPoints * right / atStake
}

// firstMistake fills in all of a judgement but the points.
func firstMistake(moves []move, end *game, t *transcript) reference.Judgement {
	start := startBoard()
	if j := boardMistake("initial", &start, t.initial, nil); j.Kind != "" {
		return j
	}
	if j := boardMistake("final", &end.board, t.final, moves); j.Kind != "" {
		return j
	}
	for kind, n := range end.lost {
		name := strings.ToLower(counterName(kind))
		if got := t.counters[kind]; got == "" {
			return reference.Judgement{Kind: "missing-counter", Reason: fmt.Sprintf("the number of %s captured is missing", name)}
		} else if got != strconv.Itoa(n) {
			return reference.Judgement{Kind: counterKind(end.lost, t.counters), Reason: fmt.Sprintf("the final board is right, but for the %s captured you printed %.20s; it should be %d", name, got, n)}
		}
	}
	if t.extraBoard {
		return reference.Judgement{Kind: "extra-board", Reason: "more than two boards were printed; only the initial and the final one are wanted"}
	}
	if t.extraCounter {
		return reference.Judgement{Kind: "extra-counter", Reason: "a number of pieces captured was printed more than once"}
	}
	return reference.Judgement{}
}

// counterKind classes kings counted as peasants with kings printed as
// peasants, since one missed promotion may show in either way.
func counterKind(lost tally, counters [4]string) string {
	for peasants := range 2 {
		kings := peasants + 2
		p, _ := strconv.Atoi(counters[peasants])
		k, _ := strconv.Atoi(counters[kings])
		if p+k != lost[peasants]+lost[kings] {
			return "wrong-counter"
		}
	}
	return "wrong-rank"
}

// boardMistake compares a printed board with the one that moves lead to.
func boardMistake(which string, want *board, got printed.Board, moves []move) reference.Judgement {
	if got == (printed.Board{Squares: want.String()}) {
		return reference.Judgement{}
	}
	boards := &reference.Boards{Caption: "The " + which + " board", Expected: shape().Rows(want.String()), Chequered: true}
	if got.Squares == "" {
		return reference.Judgement{Kind: "missing-" + which + "-board", Reason: "the " + which + " board is missing", Boards: boards}
	}
	boards.Actual = shape().Rows(got.Squares)
	if got.Misshapen {
		return reference.Judgement{Kind: "board-shape", Reason: "the " + which + " board is not 8 rows of 8 squares", Boards: boards}
	}
	var s square
	for piece(got.Squares[s]) == want[s] {
		s++
	}
	j := reference.Judgement{
		Kind:   "wrong-" + which + "-board",
		Reason: fmt.Sprintf("the %s board has %s on %v, where there should be %s", which, describe(piece(got.Squares[s])), s, describe(want[s])),
		Boards: boards,
	}
	if moves != nil && strings.EqualFold(want.String(), got.Squares) {
		j.Kind = "wrong-rank"
	}
	focus := []square{s}
	for i := len(moves) - 1; i >= 0; i-- {
		if m := moves[i]; m.touches(s) {
			boards.Caption = fmt.Sprintf("Move %d: %v", i+1, m)
			j.Reason += fmt.Sprintf("; the square last changed at move %d, %v", i+1, m)
			if focus = []square{m.from, m.to}; m.isJump() {
				focus = []square{m.from, m.middle(), m.to}
			}
			break
		}
	}
	for _, s := range focus {
		boards.Focus = append(boards.Focus, reference.Square{Row: s.row(), Col: s.col()})
	}
	return j
}

func describe(p piece) string {
	switch {
	case p == empty:
		return "an empty square"
	case p == pieceOf(p.red(), p.king()):
		return "a " + p.String()
	case p == printed.Unprinted:
		return "a blank"
	case p < ' ' || p > '~':
		return fmt.Sprintf("the byte 0x%02X", byte(p))
	}
	return fmt.Sprintf("'%c'", byte(p))
}
