package checkers

import "grader/internal/cases/cover"

// The families of features that the generator steers by.
const (
	byPath = iota
	byColourPath
	byHeading
	byPrevious
	byOwnPrevious
	byCounter
	byVictimSquare
	byVictimPast
	byMiddlePast
	leftByHeading
	leftBySquare
	takenByHeading
	takenBySquare
	takenByPath
	rankByPath
	rankByHeading
	rankByLanding
	rankByRow
	rankByHome
	rankByPast
	rankByTrace
	rankByPromotion
	rankByPrevious
	endBySort
	endBySquare
)

// dark numbers the 32 squares that pieces stand on.
func (s square) dark() int { return int(s) / 2 }

// path numbers the squares a move joins. It is below 256.
func (m move) path() int { return m.from.dark()*8 + m.heading()*2 + cover.Bit(m.isJump()) }

// appendWeighty lists features twice, so that they count double. It is for
// those that a suite has room to cover in full.
func appendWeighty(list []cover.Feature, features ...cover.Feature) []cover.Feature {
	return append(append(list, features...), features...)
}

// appendLasting lists what the event tests whatever follows it.
func (e *event) appendLasting(list []cover.Feature) []cover.Feature {
	sort := e.sort()
	list = append(list,
		cover.Of(byPath, e.path(), sort),
		cover.Of(byPrevious, e.previous, sort),
		cover.Of(byOwnPrevious, e.ownPrevious, sort),
	)
	if e.victim == empty {
		return list
	}
	kind := e.victim.kind()
	return append(appendWeighty(list, cover.Of(byColourPath, e.path(), cover.Bit(e.mover.red()))),
		cover.Of(byColourPath, e.path(), 2+cover.Bit(e.victim.king())),
		cover.Of(byHeading, e.heading(), sort),
		cover.Of(byCounter, e.lost[kind], kind),
		cover.Of(byVictimSquare, e.middle().dark(), kind),
		cover.Of(byVictimPast, e.victimPast.summary(), kind),
		cover.Of(byMiddlePast, int(e.middlePast), kind),
	)
}

// appendOrigin lists what it tests if nothing later lands where it started.
func (e *event) appendOrigin(list []cover.Feature) []cover.Feature {
	return append(list,
		cover.Of(leftByHeading, e.heading(), e.sort()),
		cover.Of(leftBySquare, e.from.dark(), e.mover.kind()),
	)
}

// appendVictim lists what it tests if nothing later lands where the victim was.
func (e *event) appendVictim(list []cover.Feature) []cover.Feature {
	return appendWeighty(list,
		cover.Of(takenByHeading, e.heading(), e.sort()),
		cover.Of(takenBySquare, e.middle().dark(), e.victim.kind()),
		cover.Of(takenByPath, e.path(), 0),
	)
}

// appendRank lists what it tests if the piece does not later reach the far row.
func (e *event) appendRank(list []cover.Feature) []cover.Feature {
	sort := e.sort()
	list = append(appendWeighty(list, cover.Of(rankByLanding, e.to.dark()*2+cover.Bit(e.isJump()), e.mover.kind())),
		cover.Of(rankByHeading, e.heading(), sort),
		cover.Of(rankByRow, e.to.row(), sort),
		cover.Of(rankByPast, e.moverPast.summary(), sort),
		cover.Of(rankByTrace, int(e.landingPast), e.mover.kind()),
	)
	if e.mover.king() || e.promoted {
		// Each new row leads the king on towards its own back row.
		list = append(list, cover.Of(rankByHome, int(e.moverPast.home), e.to.row()))
	}
	if e.mover.king() && e.to.row() == size-1-e.mover.farRow() {
		list = appendWeighty(list, cover.Of(rankByHome, int(e.moverPast.home), size))
	}
	if e.promoted {
		list = append(appendWeighty(list, cover.Of(rankByPath, e.path(), sorts)),
			cover.Of(rankByPath, e.path(), sort),
			cover.Of(rankByPromotion, e.crowned[e.mover.kind()], e.mover.kind()),
			cover.Of(rankByPrevious, e.previous, e.mover.kind()),
		)
	}
	return list
}

// appendFeatures lists what it tests as the last move of a game.
func (e *event) appendFeatures(list []cover.Feature) []cover.Feature {
	list = e.appendRank(e.appendOrigin(e.appendLasting(list)))
	if e.victim != empty {
		list = e.appendVictim(list)
	}
	return list
}

func (c career) summary() int {
	return int(min(c.moves, 1) + 2*min(c.movesAsKing, 2) + 6*min(c.captures, 3))
}

func endsOn(s square, p piece) cover.Feature { return cover.Of(endBySquare, int(s), p.kind()) }

// gameFeatures lists what a whole game tests in a way that shows.
func gameFeatures(moves []move) []cover.Feature {
	played, end := events(moves)
	list := make([]cover.Feature, 0, 12*len(moves))
	for i := range played {
		e := &played[i]
		list = e.appendLasting(list)
		if e.originShows {
			list = e.appendOrigin(list)
		}
		if e.victimShows {
			list = e.appendVictim(list)
		}
		if e.rankShows {
			list = e.appendRank(list)
		}
	}
	for s, p := range end {
		if p != empty {
			list = append(list, endsOn(square(s), p))
		}
	}
	return append(list, cover.Of(endBySort, 0, played[len(played)-1].sort()))
}
