package scrabble

import "grader/internal/cases/cover"

// The families of features that the generator steers by.
const (
	byLength = iota
	byStart
	byAcceptedStart
	byEnd
	byLane
	byRuns
	byMatches
	byFresh
	byMixture
	byNeighbours
	byWrapping
	byFullness
	byStreak
	byCasing
	byFirstLetter
	byLastLetter
	byLastCase
	byNewSquare
	byNewLetter
	byPrevious
	byPreviousLength
	byLikeness
	byClashingPair
	bySoleSquare
	bySoleSquareEitherWay
	bySoleIndex
	bySoleLetter
	bySoleEnd
	bySoleEdge
)

// appendFeatures lists what the event tests.
func (e *event) appendFeatures(list []cover.Feature) []cover.Feature {
	class, n, c := int(e.class), len(e.word), e.contact
	way, accepted := withDirection(class, e.dir), cover.Bit(e.class.accepted())
	list = append(list,
		cover.Of(byLength, n, way),
		cover.Of(byLane, cover.With(e.lane(), e.start() == 0, e.endsAtEdge()), way),
		cover.Of(byRuns, e.runs, way),
		cover.Of(byMatches, cover.WithCount(c.matches, c.clashes, 3), way),
		cover.Of(byFresh, c.fresh, way),
		cover.Of(byMixture, cover.WithCount(cover.WithCount(min(c.matches, 4), c.fresh, 4), c.clashes, 4), class),
		cover.Of(byNeighbours, cover.With(0, e.before, e.after, e.beside), way),
		cover.Of(byWrapping, cover.With(0, e.wrapsBefore, e.wrapsAfter), way),
		cover.Of(byFullness, cover.With(e.tiles/fullnessBand, e.tiles%fullnessBand+c.fresh >= fullnessBand), way),
		cover.Of(byStreak, min(e.rejections, 12), class),
		cover.Of(byCasing, casing(e.typed), way),
		cover.Of(byFirstLetter, int(e.typed[0]), accepted),
		cover.Of(byLastLetter, int(e.typed[n-1]), accepted),
		cover.Of(byLastCase, cover.With(n, e.typed[n-1] >= 'a'), way),
	)
	if e.class != hopeless {
		list = append(list, cover.Of(byStart, e.square(0), way), cover.Of(byEnd, e.square(n-1), way))
	}
	if p := e.previous; p != nil {
		// From 0, for a word at least two letters shorter than the last, to 4.
		growth := max(n-len(p.word)+2, 0)
		list = append(list,
			cover.Of(byPrevious, withDirection(int(p.class), p.dir), way),
			cover.Of(byPreviousLength, cover.WithCount(int(p.class), growth, 4), class),
			cover.Of(byLikeness, cover.With(int(p.class), p.square(0) == e.square(0), p.dir == e.dir, p.word == e.word), class),
		)
	}
	// A letter decides the outcome only when it is the one of its sort.
	switch {
	case e.class == legalWord:
		if c.matches == 1 {
			list = e.appendDecider(list, e.match, soleMatch)
		}
		if c.fresh == 1 {
			list = e.appendDecider(list, e.fresh, soleFresh)
		}
		// Accepted words are few, so where they start counts double.
		list = append(list, acceptedFrom(e.square(0)), acceptedFrom(e.square(0)))
		list = append(list, cover.Of(byNewSquare, e.square(e.fresh), way), cover.Of(byNewLetter, int(e.typed[e.fresh]), way))
	case e.class == clashing && c.clashes == 1:
		list = e.appendDecider(list, e.clash, soleClash)
		list = append(list, cover.Of(byClashingPair, int(e.word[e.clash]), int(e.clashTile-'A')))
	}
	return list
}

// fullnessBand is how many tiles make a board count as fuller.
const fullnessBand = 16

func withDirection(detail int, dir direction) int { return cover.With(detail, dir == down) }

// The ways in which one letter can decide an outcome.
const (
	soleMatch = iota
	soleFresh
	soleClash
)

func acceptedFrom(square int) cover.Feature { return cover.Of(byAcceptedStart, square, 0) }

func soleSquare(square, sort int, dir direction) cover.Feature {
	return cover.Of(bySoleSquare, square, withDirection(sort, dir))
}

func (e *event) appendDecider(list []cover.Feature, i, sort int) []cover.Feature {
	way := withDirection(sort, e.dir)
	first, last := i == 0, i == len(e.word)-1
	return append(list,
		soleSquare(e.square(i), sort, e.dir),
		cover.Of(bySoleSquareEitherWay, e.square(i), sort),
		cover.Of(bySoleIndex, i, way),
		cover.Of(bySoleLetter, int(e.typed[i]), way),
		cover.Of(bySoleEnd, cover.With(len(e.word), first, last), way),
		cover.Of(bySoleEdge, cover.With(e.start()+i, first, last), way),
	)
}

// casing is 1 for lower case, 2 for capitals and 3 for both.
func casing(word string) (cases int) {
	for i := range len(word) {
		cases |= 1 << cover.Bit(word[i] < 'a')
	}
	return cases
}
