package checkers

import (
	"math"

	"grader/internal/cases/cover"
)

// A plan says what game to compose.
type plan struct {
	// The game ends at the first move from shortest on that meets goal, and is
	// given up at longest. A nil goal is met by any move.
	shortest, longest int
	goal              func(e *event) bool
	// bias, unless nil, adds to the worth of a move.
	bias func(e *event) int
	// openings, unless nil, are games to begin with. They reach what is too
	// rare for a search of two moves to find.
	openings []example
}

const (
	urge = 4 * cover.Fresh
	veto = -100 * cover.Fresh
	// captureCost keeps the few captures of a game for ones not yet tested.
	captureCost = cover.Fresh / 2
)

// A position is a history with the gain that is still at risk: on an empty
// square, what a piece landing there would hide; under a piece, what its
// reaching the far row would.
type position struct {
	history
	atRisk [size * size]int32
}

// A composer plays both sides of a game, which help each other to reach what
// the round has not yet tested.
type composer struct {
	*cover.Round
	plan
	lookAhead bool
	features  []cover.Feature
}

// compose returns the best of a few games that follow the plan, and adds its
// features to the tally. After the first round, any such game will do.
func compose(r *cover.Round, p plan) []move {
	c := composer{Round: r, plan: p, lookAhead: r.Thorough && p.shortest < 400}
	wanted := 1
	if c.lookAhead && p.longest < 200 {
		wanted = 5
	}
	var best []move
	bestGain := -1
	for tries := 0; wanted > 0; tries++ {
		moves, ok := c.playOut()
		if !ok {
			// The goal is too rare to leave to chance.
			c.lookAhead = c.lookAhead || tries > 8
			continue
		}
		if !r.Thorough {
			return moves
		}
		wanted--
		if gain := c.distinctGain(gameFeatures(moves)); gain > bestGain {
			best, bestGain = moves, gain
		}
	}
	r.Add(gameFeatures(best))
	return best
}

func (c *composer) distinctGain(features []cover.Feature) (gain int) {
	for i := range features {
		gain += c.Gain(features[i : i+1])
		c.Add(features[i : i+1])
	}
	c.Remove(features)
	return gain
}

// playOut leaves the tally as it found it.
func (c *composer) playOut() (moves []move, ok bool) {
	var tested []cover.Feature
	defer func() { c.Remove(tested) }()
	pos := position{history: newHistory()}
	opening := c.opening()
	for len(moves) < c.longest {
		var m move
		if len(moves) < len(opening) {
			m = opening[len(moves)]
		} else if m, _, ok = c.bestMove(&pos, c.lookAhead); !ok {
			break
		}
		e := pos.foresee(m)
		if moves = append(moves, m); c.Thorough {
			c.advance(&pos, &e)
			c.Add(c.features)
			tested = append(tested, c.features...)
		} else {
			pos.play(&e)
		}
		if c.ends(&e) {
			return moves, true
		}
	}
	return nil, false
}

// opening picks one whose last move would test most.
func (c *composer) opening() (best []move) {
	bestGain := 0
	for _, x := range c.openings {
		if !c.Thorough || len(x.moves) > c.shortest {
			break
		}
		if gain := c.Gain(x.features) + c.IntN(2*cover.Fresh); gain > bestGain {
			best, bestGain = x.moves, gain
		}
	}
	return best
}

func (c *composer) ends(e *event) bool { return e.line+1 >= c.shortest && (c.goal == nil || c.goal(e)) }

// bestMove counts the best reply too if it looks ahead, so that a piece is
// offered where its capture would test something new.
func (c *composer) bestMove(pos *position, lookAhead bool) (best move, bestWorth int, ok bool) {
	var buffer [48]move
	bestWorth = math.MinInt
	for _, m := range pos.appendLegalMoves(buffer[:0]) {
		e := pos.foresee(m)
		worth := c.worth(pos, &e)
		if lookAhead && !c.ends(&e) {
			next := *pos
			c.advance(&next, &e)
			if _, reply, ok := c.bestMove(&next, false); ok {
				worth += reply
			} else {
				worth += veto
			}
		}
		if worth += c.IntN(cover.Fresh); worth > bestWorth {
			best, bestWorth, ok = m, worth, true
		}
	}
	return best, bestWorth, ok
}

// gains says what a move would test, by what could hide it. It leaves the
// features in c.features.
func (c *composer) gains(e *event) (lasting, origin, victim, rank int) {
	list := e.appendLasting(c.features[:0])
	n := len(list)
	lasting = c.Gain(list)
	list = e.appendOrigin(list)
	origin, n = c.Gain(list[n:]), len(list)
	if e.victim != empty {
		list = e.appendVictim(list)
		victim, n = c.Gain(list[n:]), len(list)
	}
	c.features = e.appendRank(list)
	return lasting, origin, victim, c.Gain(c.features[n:])
}

func (c *composer) worth(pos *position, e *event) int {
	worth := 0
	if c.Thorough {
		lasting, origin, victim, rank := c.gains(e)
		worth = lasting + origin + victim + rank - int(pos.atRisk[e.to])
		if e.mover.king() && e.to.row() == e.mover.farRow() {
			worth -= int(pos.atRisk[e.from])
		}
		if e.victim != empty {
			worth -= captureCost
		}
	}
	if c.bias != nil {
		worth += c.bias(e)
	}
	if c.goal != nil && c.ends(e) {
		worth -= veto
	}
	return worth
}

func (c *composer) advance(pos *position, e *event) {
	_, origin, victim, rank := c.gains(e)
	if e.to.row() != e.mover.farRow() {
		rank += int(pos.atRisk[e.from])
	}
	pos.atRisk[e.from], pos.atRisk[e.to] = int32(origin), int32(rank)
	if e.victim != empty {
		pos.atRisk[e.middle()] = int32(victim)
	}
	pos.play(e)
}
