package checkers

import (
	"fmt"
	"strings"

	"grader/internal/cases/cover"
	"grader/reference"
)

func generate(seed uint64, count int, taken []string) ([]reference.Case, error) {
	return cover.Generator{Recipes: recipes(), Situations: situationNames(), Reaches: reaches}.Generate(seed, count, taken)
}

func recipe(name string, p plan) cover.Recipe {
	return cover.Recipe{Name: strings.ReplaceAll(name, " ", "-"), Make: func(r *cover.Round, repeats int) string {
		p := p
		// There are few very short games; once they are used up, go on for longer.
		p.shortest, p.longest = p.shortest+repeats/8, p.longest+repeats/8
		return writeInput(compose(r, p))
	}}
}

// opening is a game of exactly so many moves, for which nothing is planned.
func opening(name string, moves int) cover.Recipe {
	return cover.Recipe{Name: name, Once: true, Make: func(r *cover.Round, repeats int) string {
		h := newHistory()
		var played []move
		for range moves + repeats/64 {
			legal := h.appendLegalMoves(nil)
			e := h.foresee(legal[r.IntN(len(legal))])
			h.play(&e)
			played = append(played, e.move)
		}
		return writeInput(played)
	}}
}

// long is a game of at least so many moves. Captures and
// promotions are spread over it, and it ends on a capture, so that a program
// that stops early cannot have the right totals.
func long(moves int) cover.Recipe {
	return cover.Recipe{Name: fmt.Sprintf("over-%d-moves", moves/50*50), Once: true, Make: func(r *cover.Round, _ int) string {
		return writeInput(compose(r, plan{
			shortest: moves, longest: moves + 200,
			goal: func(e *event) bool { return e.victim != empty },
			bias: func(e *event) int {
				switch {
				case e.victim != empty && e.captures() > 6+10*e.line/moves:
					return veto
				case !e.mover.king() && e.crowned[e.mover.kind()] > 1+5*e.line/moves:
					return -urge
				}
				return keepsGameAlive(e)
			},
		}))
	}}
}

func keepsGameAlive(e *event) int {
	if e.victim != empty && e.remaining(e.victim.red()) < 2 {
		return veto
	}
	return 0
}

// towardsKings hurries a few peasants of each side across, and keeps the
// others back for the kings to meet.
func towardsKings(e *event) int {
	bias := keepsGameAlive(e)
	if !e.mover.king() && e.crowned[e.mover.kind()]-e.lost[e.mover.crowned().kind()] < 3 {
		bias += (size - abs(e.to.row()-e.mover.farRow())) * cover.Fresh / 4
	}
	return bias
}

func peasantsOnly(e *event) int {
	if e.promoted {
		return veto
	}
	return keepsGameAlive(e)
}

// crowd crowns most of the pieces, and sends the kings to the squares on which
// no game has yet left one.
func crowd() cover.Recipe {
	return cover.Recipe{Name: "many-kings-left", Once: true, Make: func(r *cover.Round, _ int) string {
		targets := [...][]square{untestedEnds(r, redKing), untestedEnds(r, blackKing)}
		return writeInput(compose(r, plan{shortest: 240, longest: 350, goal: (*event).manyKings, bias: func(e *event) int {
			switch {
			case e.victim != empty && (e.victim.king() || e.remaining(e.victim.red()) < 9):
				return veto
			case !e.mover.king():
				return urge
			}
			return approach(e, targets[cover.Bit(!e.mover.red())]) * cover.Fresh / 4
		}}))
	}}
}

// cornered takes a side's first piece across the board and back to its own
// corner, the square that is hardest to reach.
func cornered(king piece, corner square) cover.Recipe {
	home := listEnds(pieceOf(king.red(), false))[0]
	return cover.Once(recipe(fmt.Sprintf("%v back in its corner", king), plan{
		shortest: 1, longest: 200,
		goal: func(e *event) bool { return e.mover == king && e.moverPast.home == home && e.to == corner },
		bias: func(e *event) int {
			switch {
			case e.moverPast.home == home && e.mover == king:
				return approach(e, []square{corner}) * urge
			case e.moverPast.home == home:
				return 2 * urge
			case e.victim != empty && e.victimPast.home == home:
				return veto
			case e.mover.red() == king.red() && e.before[corner] != empty:
				return urge * cover.Bit(abs(e.from.row()-corner.row())+abs(e.from.col()-corner.col()) < 6)
			}
			return towardsKings(e)
		},
	}))
}

// untestedEnds lists the squares that no game has left the piece on.
func untestedEnds(r *cover.Round, p piece) (squares []square) {
	for s := range square(size * size) {
		if (s.row()+s.col())%2 == 1 && r.Gain([]cover.Feature{endsOn(s, p)}) == cover.Fresh {
			squares = append(squares, s)
		}
	}
	return squares
}

// approach is how much nearer a king's move takes it to a target that no
// other king of its side holds. Only standing on one counts for much, or the
// kings would jam in the middle.
func approach(e *event, targets []square) int {
	steps := func(s square) int {
		least := size
		for _, t := range targets {
			if t == e.from || e.before[t] != e.mover {
				least = min(least, max(abs(t.row()-s.row()), abs(t.col()-s.col())))
			}
		}
		return least + 16*min(least, 1)
	}
	return steps(e.from) - steps(e.to)
}

// wipeOut has one side lose all twelve pieces, every one with the victim's rank.
func wipeOut(victim piece) plan {
	return plan{
		shortest: 1, longest: 400,
		goal: func(e *event) bool { return e.lost[victim.kind()] == 12 },
		bias: func(e *event) int {
			loser := e.mover.red() == victim.red()
			switch {
			case e.victim == victim:
				return 2 * urge
			case !loser && e.victim != empty, loser && e.promoted && !victim.king():
				return 2 * veto
			case loser && !e.mover.king() && victim.king():
				return urge + keepsGameAlive(e) + veto*cover.Bit(e.remaining(!victim.red()) < 4 && e.isJump())
			case loser && e.victim != empty:
				return -urge + keepsGameAlive(e)
			case !loser && !e.mover.king() && victim.king():
				return urge / 2
			}
			return 0
		},
	}
}

func recipes() []cover.Recipe {
	examples := library()
	middleGame := func(shortest int, goal func(e *event) bool) plan {
		return plan{shortest, shortest + 60, goal, towardsKings, examples}
	}
	list := []cover.Recipe{
		recipe("kings-and-captures", middleGame(60, nil)),
		recipe("peasants-only", plan{14, 30, func(e *event) bool { return e.captures() >= 3 }, peasantsOnly, nil}),
		opening("one-move", 1),
		cover.Once(recipe("four-different-totals", middleGame(60, func(e *event) bool { return e.lost.allDiffer() }))),
		long(1050),
		recipe("no-captures", plan{12, 20, nil, func(e *event) int { return veto * cover.Bit(e.isJump()) }, nil}),
		opening("two-moves", 2),
		recipe("first-capture", plan{4, 8, func(e *event) bool { return e.victim == redPeasant }, nil, nil}),
		recipe("peasants-only", plan{24, 40, nil, peasantsOnly, nil}),
		long(2100),
	}
	for _, p := range kinds() {
		list = append(list, cover.Once(recipe(fmt.Sprintf("twelve %vs captured", p), wipeOut(p))))
	}
	for _, p := range kinds() {
		list = append(list, recipe(fmt.Sprintf("ends with %v step", p), middleGame(22+14*cover.Bit(p.king()),
			func(e *event) bool { return e.mover == p && e.victim == empty && !e.promoted })))
		for _, victim := range [...]piece{pieceOf(!p.red(), false), pieceOf(!p.red(), true)} {
			takes := recipe(fmt.Sprintf("%v takes %v", p, victim), middleGame(28+8*cover.Bit(p.king()),
				func(e *event) bool { return e.mover == p && e.victim == victim && !e.promoted }))
			takes.Once = victim.king()
			list = append(list, takes)
		}
		if !p.king() {
			list = append(list,
				recipe(fmt.Sprintf("%v promoted by step", p), middleGame(20, func(e *event) bool { return e.mover == p && e.promoted && !e.isJump() })),
				recipe(fmt.Sprintf("%v promoted by capture", p), middleGame(20, func(e *event) bool { return e.mover == p && e.promoted && e.isJump() })))
		}
	}
	list = append(list, cornered(redKing, at(size-1, 0)), cornered(blackKing, at(0, size-1)), long(260), long(520), long(5100))
	for _, moves := range []int{41, 42, 43, 44, 45, 46, 47, 48, 49, 55, 75, 98} {
		list = append(list, recipe("kings-and-captures", middleGame(moves, nil)))
	}
	return append(list, crowd(), crowd(), crowd())
}
