package checkers

import (
	"fmt"
	"slices"
	"strings"

	"grader/internal/cases/cover"
)

type situation = cover.Situation[event]

func situationNames() []string { return cover.Names(situations()) }

func reaches(input string) []string {
	moves, _, err := readInput(input)
	if err != nil {
		return nil
	}
	played, _ := events(moves)
	return cover.Reached(situations(), played)
}

func situations() []situation {
	return slices.Concat(movingSituations(), promotionSituations(), gameSituations())
}

func movingSituations() (list []situation) {
	add := func(name string, holds func(e *event) bool) { list = append(list, situation{Name: name, Holds: holds}) }
	for _, p := range kinds() {
		for _, d := range diagonals() {
			if !p.king() && d.rows != p.forward() {
				continue
			}
			add(fmt.Sprintf("a %v steps %s", p, d.name),
				func(e *event) bool {
					return e.mover == p && e.victim == empty && d.holds(e.move) && e.originShows && e.rankShows
				})
			for _, victim := range [...]piece{pieceOf(!p.red(), false), pieceOf(!p.red(), true)} {
				add(fmt.Sprintf("a %v captures a %v %s", p, victim, d.name),
					func(e *event) bool { return e.mover == p && e.victim == victim && d.holds(e.move) && e.victimShows })
			}
		}
	}
	add("a peasant lands where a king stood before", func(e *event) bool { return !e.mover.king() && !e.promoted && e.landingPast.king() && e.rankShows })
	add("a piece lands where one was captured", func(e *event) bool { return e.landingPast.captured() })
	add("a king is captured one move after its promotion", func(e *event) bool {
		return e.victim.king() && e.victimPast.movesAsKing <= 1
	})
	add("one piece makes three captures", func(e *event) bool { return e.victim != empty && e.moverPast.captures >= 2 })
	return list
}

func promotionSituations() (list []situation) {
	add := func(name string, holds func(e *event) bool) { list = append(list, situation{Name: name, Holds: holds}) }
	for _, p := range [...]piece{redPeasant, blackPeasant} {
		promotes := func(e *event) bool { return e.mover == p && e.promoted && e.rankShows }
		for col := 1 - p.farRow()%2; col < size; col += 2 {
			to := at(p.farRow(), col)
			add(fmt.Sprintf("a %v is promoted on %v by a step", p, to), func(e *event) bool { return promotes(e) && e.to == to && !e.isJump() })
			add(fmt.Sprintf("a %v is promoted on %v by a capture", p, to), func(e *event) bool { return promotes(e) && e.to == to && e.isJump() })
		}
		add(fmt.Sprintf("a %v is promoted by capturing a king", p), func(e *event) bool { return promotes(e) && e.victim.king() })
		add(fmt.Sprintf("a %v stops one row short of promotion", p),
			func(e *event) bool { return e.mover == p && abs(e.to.row()-p.farRow()) == 1 && e.rankShows })
		king := p.crowned()
		for _, home := range listEnds(p) {
			add(fmt.Sprintf("the %v from %v returns to its own back row as a king", p, home),
				func(e *event) bool {
					return e.moverPast.home == home && e.mover == king && e.to.row() == size-1-p.farRow() && e.rankShows
				})
		}
		corner := at(size-1-p.farRow(), p.farRow())
		add(fmt.Sprintf("a %v ends the game on %v", king, corner), func(e *event) bool { return e.last && e.mover == king && e.to == corner })
		for _, row := range [...]int{0, size - 1} {
			lands := func(e *event) bool { return e.mover == king && e.to.row() == row && e.rankShows }
			add(fmt.Sprintf("a %v steps onto row %d", king, row), func(e *event) bool { return lands(e) && !e.isJump() })
			add(fmt.Sprintf("a %v lands on row %d by a capture", king, row), func(e *event) bool { return lands(e) && e.isJump() })
		}
	}
	return list
}

// listEnds are the first and last squares of a side's pieces, in reading order.
func listEnds(p piece) [2]square {
	return [...]square{square(strings.IndexByte(startSquares, byte(p))), square(strings.LastIndexByte(startSquares, byte(p)))}
}

func gameSituations() (list []situation) {
	add := func(name string, holds func(e *event) bool) { list = append(list, situation{Name: name, Holds: holds}) }
	for kind, p := range kinds() {
		add(fmt.Sprintf("the last move is a step by a %v", p), func(e *event) bool { return e.last && e.mover == p && e.victim == empty && !e.promoted })
		add(fmt.Sprintf("the last move captures a %v", p), func(e *event) bool { return e.last && e.victim == p })
		if !p.king() {
			add(fmt.Sprintf("the last move promotes a %v", p), func(e *event) bool { return e.last && e.mover == p && e.promoted })
		}
		add(fmt.Sprintf("ten or more %vs are captured", p), func(e *event) bool { return e.last && e.lost[kind] >= 10 })
	}
	add("Red loses every piece", func(e *event) bool { return e.last && e.remaining(true) == 0 })
	add("Black loses every piece", func(e *event) bool { return e.last && e.remaining(false) == 0 })
	add("nothing is captured", func(e *event) bool { return e.last && e.captures() == 0 })
	add("the four totals all differ, and none is 0", func(e *event) bool { return e.last && e.lost.allDiffer() })
	add("each side ends with six kings or more", func(e *event) bool { return e.last && e.manyKings() })
	add("the game has one move", func(e *event) bool { return e.last && e.line == 0 })
	for _, moves := range []int{10, 100, 1000} {
		add(fmt.Sprintf("a piece is captured after move %d", moves), func(e *event) bool { return e.line >= moves && e.victim != empty })
	}
	return list
}

func (e *event) manyKings() bool {
	return e.crowned[0]-e.lost[redKing.kind()] >= 6 && e.crowned[1]-e.lost[blackKing.kind()] >= 6
}

func (t tally) allDiffer() bool {
	slices.Sort(t[:])
	return t[0] > 0 && len(slices.Compact(t[:])) == len(t)
}
