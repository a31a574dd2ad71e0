package checkers

import (
	"slices"

	"grader/internal/cases/cover"
	"grader/internal/cases/shrink"
)

type shrinker struct {
	*shrink.Search[move]
	examples []example
}

// shrinkInput finds the move at which the program goes wrong, and then looks
// for a shorter game that ends in a move like it. Deleting moves comes last,
// since it mostly makes the later ones illegal.
func shrinkInput(input string, budget int, fails func(string) bool) string {
	moves, _, err := readInput(input)
	if err != nil {
		return input
	}
	s := shrinker{Search: shrink.New(moves, writeInput, budget, fails)}
	if s.Prefix(); len(s.Best) == 1 || s.Left() == 0 {
		return s.Result()
	}
	s.examples = library()
	for s.replan(1, 0) {
	}
	// The move that shows a mistake may not be the one that made it.
	for s.replan(len(s.Best), budget/2) {
	}
	for s.deleteMoves() {
		s.Prefix()
	}
	return s.Result()
}

// replan tries, shortest first, the shortest game for each feature of the
// last few moves. It stops when only reserve runs are left.
func (s shrinker) replan(last, reserve int) bool {
	played, _ := events(s.Best)
	wanted := map[cover.Feature]bool{}
	var features []cover.Feature
	for i := len(played) - last; i < len(played); i++ {
		features = played[i].appendFeatures(features[:0])
		for _, f := range features {
			wanted[f] = true
		}
	}
	for _, x := range s.examples {
		if len(x.moves) >= len(s.Best) || s.Left() <= reserve {
			break
		}
		before := len(wanted)
		for _, f := range x.features {
			delete(wanted, f)
		}
		if len(wanted) < before && s.Try(x.moves) {
			s.Prefix()
			return true
		}
	}
	return false
}

// nearby is how far apart a deleted move and its deleted reply may be.
const nearby = 24

// deleteMoves makes one pass, and reports whether the game got shorter.
func (s shrinker) deleteMoves() bool {
	before := len(s.Best)
	for n := len(s.Best) / 4 * 2; n >= 2; n = n / 4 * 2 {
		for i := 0; i+n < len(s.Best) && s.Left() > 0; {
			if !s.Try(replay(slices.Concat(s.Best[:i], s.Best[i+n:]))) {
				i += n
			}
		}
	}
	// A move that only passes the turn can go if one of the other side's does.
	for i := len(s.Best) - 2; i > 0 && s.Left() > 0; i-- {
		for j := i - 1; j >= max(0, i-nearby) && i < len(s.Best)-1; j -= 2 {
			rest := slices.Concat(s.Best[:j], s.Best[j+1:i], s.Best[i+1:])
			if legal := replay(rest); len(legal) > 0 && legal[len(legal)-1] == rest[len(rest)-1] {
				s.Try(legal)
			}
		}
	}
	return len(s.Best) < before
}

// patience is how many moves replay looks through for a legal one.
const patience = 8

// replay makes a legal game of moves, keeping their order as far as it can
// and dropping those that never become legal.
func replay(moves []move) (legal []move) {
	r, g := paperRules(), newGame()
	var buffer [48]move
	for len(moves) > 0 {
		choices := g.appendLegalMoves(buffer[:0])
		i := slices.IndexFunc(moves[:min(patience, len(moves))], func(m move) bool { return slices.Contains(choices, m) })
		if i >= 0 {
			r.play(&g, moves[i])
			legal = append(legal, moves[i])
			copy(moves[1:], moves[:i])
		}
		moves = moves[1:]
	}
	return legal
}
