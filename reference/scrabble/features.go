package scrabble

import "grader/reference/internal/cover"

// The families of features that the generator steers by.
const (
	byLength = iota
	byStart
	byEnd
	byLane
	byRuns
	byCounts
	byNeighbours
	byFullness
	byStreak
	byCasing
	byFirstLetter
	byLastLetter
	byLetter
	byNewSquare
	byNewLetter
	byPrevious
	byPreviousLength
	byLikeness
	byClashingPair
	bySoleSquare
	bySoleIndex
	bySoleLetter
	bySoleEnd
	bySoleEdge
)

// appendFeatures lists what the event tests.
func (e *event) appendFeatures(list []cover.Feature) []cover.Feature {
	class, n := int(e.class), len(e.word)
	way := class*2 + int(e.dir-across)
	list = append(list,
		cover.Of(byLength, n, way),
		cover.Of(byLane, e.lane()*4+cover.Bit(e.start() == 0)*2+cover.Bit(e.endsAtEdge()), way),
		cover.Of(byRuns, e.runs, way),
		cover.Of(byCounts, e.contact.matches*4+min(e.contact.clashes, 3), way),
		cover.Of(byCounts, 64+e.contact.fresh, way),
		cover.Of(byCounts, 128+min(e.contact.matches, 4)*25+min(e.contact.fresh, 4)*5+min(e.contact.clashes, 4), class),
		cover.Of(byNeighbours, cover.Bit(e.before)*4+cover.Bit(e.after)*2+cover.Bit(e.beside), way),
		cover.Of(byNeighbours, 8+cover.Bit(e.wrapsBefore)*2+cover.Bit(e.wrapsAfter), way),
		cover.Of(byFullness, e.tiles/16*2+(e.tiles%16+e.contact.fresh)/16, way),
		cover.Of(byStreak, min(e.rejections, 12), class),
		cover.Of(byCasing, casing(e.typed), way),
		cover.Of(byFirstLetter, int(e.typed[0]), cover.Bit(e.class.accepted())),
		cover.Of(byLastLetter, int(e.typed[n-1]), cover.Bit(e.class.accepted())),
		cover.Of(byLetter, n*2+cover.Bit(e.typed[n-1] >= 'a'), way),
	)
	if e.class != hopeless {
		list = append(list, cover.Of(byStart, e.square(0), way), cover.Of(byEnd, e.square(n-1), way))
	}
	if p := e.previous; p != nil {
		likeness := cover.Bit(p.square(0) == e.square(0))*4 + cover.Bit(p.dir == e.dir)*2 + cover.Bit(p.word == e.word)
		list = append(list,
			cover.Of(byPrevious, int(p.class)*2+int(p.dir-across), way),
			cover.Of(byPreviousLength, int(p.class)*8+max(-2, min(n-len(p.word), 2))+2, class),
			cover.Of(byLikeness, int(p.class)*8+likeness, class),
		)
	}
	// A letter decides the outcome only when it is the one of its sort.
	switch {
	case e.class == legalWord:
		if e.contact.matches == 1 {
			list = e.appendDecider(list, e.match, soleMatch)
		}
		if e.contact.fresh == 1 {
			list = e.appendDecider(list, e.fresh, soleFresh)
		}
		// Accepted words are few, so where they start counts double.
		list = append(list, acceptedFrom(e.square(0)), acceptedFrom(e.square(0)))
		list = append(list, cover.Of(byNewSquare, e.square(e.fresh), way), cover.Of(byNewLetter, int(e.typed[e.fresh]), way))
	case e.class == clashing && e.contact.clashes == 1:
		list = e.appendDecider(list, e.clash, soleClash)
		list = append(list, cover.Of(byClashingPair, int(e.word[e.clash]), int(e.clashTile-'A')))
	}
	return list
}

// The ways in which one letter can decide an outcome.
const (
	soleMatch = iota
	soleFresh
	soleClash
)

func acceptedFrom(square int) cover.Feature { return cover.Of(byStart, square, 2*int(classes)) }

func soleSquare(square, sort int, dir direction) cover.Feature {
	return cover.Of(bySoleSquare, square, sort*2+int(dir-across))
}

func (e *event) appendDecider(list []cover.Feature, i, sort int) []cover.Feature {
	way := sort*2 + int(e.dir-across)
	end := cover.Bit(i == 0) + 2*cover.Bit(i == len(e.word)-1)
	return append(list,
		soleSquare(e.square(i), sort, e.dir),
		cover.Of(bySoleSquare, e.square(i), 8+sort),
		cover.Of(bySoleIndex, i, way),
		cover.Of(bySoleLetter, int(e.typed[i]), way),
		cover.Of(bySoleEnd, len(e.word)*4+end, way),
		cover.Of(bySoleEdge, (e.start()+i)*4+end, way),
	)
}

// casing is 1 for lower case, 2 for capitals and 3 for both.
func casing(word string) (cases int) {
	for i := range len(word) {
		cases |= 1 << cover.Bit(word[i] < 'a')
	}
	return cases
}
