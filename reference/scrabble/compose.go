package scrabble

import (
	"slices"

	"grader/internal/cases/cover"
)

// A composer writes one input, choosing each line for what it adds to the
// round's coverage.
type composer struct {
	*cover.Round
	*history
	style    style
	features []cover.Feature
}

// A style limits the words of one case, so that a rare bug does not spoil
// every case.
type style struct {
	// alphabet holds the capitals that new tiles are drawn from.
	alphabet string
	longest  int
	// maxFresh, unless 0, caps the tiles that a word may add.
	maxFresh int
	// prefers, unless nil, picks the candidates that the case is about.
	prefers func(e *event) bool
}

// add plays the best of some random words of a class. It reports false if it
// finds none, as when the board has no room for one.
func (c *composer) add(want class) bool {
	candidates := 1
	if c.Thorough {
		candidates = 12
		if want.accepted() {
			candidates = 60 // boards make these lines dear, so each must count
		}
	}
	var best event
	bestGain, found := -1, 0
	for tries := 0; found < candidates && tries < 60+8*candidates; tries++ {
		a, ok := c.propose(want)
		if !ok {
			continue
		}
		e := c.foresee(a)
		if e.class != want || want == legalWord && c.style.maxFresh > 0 && e.contact.fresh > c.style.maxFresh {
			continue
		}
		found++
		c.features = e.appendFeatures(c.features[:0])
		gain := c.Gain(c.features)
		if c.style.prefers != nil && c.style.prefers(&e) {
			gain += 8 * cover.Fresh
		}
		if gain > bestGain {
			best, bestGain = e, gain
		}
	}
	if found > 0 {
		c.commit(best)
	}
	return found > 0
}

// insist plays a word of a class that also passes a test, if it can find one.
func (c *composer) insist(want class, test func(e *event) bool) {
	for range 2000 {
		if a, ok := c.propose(want); ok {
			if e := c.foresee(a); e.class == want && test(&e) {
				c.commit(e)
				return
			}
		}
	}
}

func (c *composer) commit(e event) {
	c.features = e.appendFeatures(c.features[:0])
	c.Add(c.features)
	c.play(&e)
}

// propose returns a word that is likely to be of the class.
func (c *composer) propose(want class) (attempt, bool) {
	anchor, dir := c.anchor(want)
	a, length := c.span(anchor, dir)
	if p := c.previous; p != nil && c.IntN(16) == 0 {
		// Echo the last line: its place, its word or both.
		if c.IntN(2) == 0 {
			a = p.attempt
		}
		if a.word, length = p.typed, len(p.word); !a.fits() || c.IntN(2) == 0 {
			return a, a.fits()
		}
	}
	var letters [size]byte
	var covered [size]int
	tiles := covered[:0]
	for i := range length {
		if letters[i] = c.board[a.square(i)]; letters[i] != empty {
			tiles = append(tiles, i)
		}
	}
	if !possible(want, len(tiles), length-len(tiles)) {
		return a, false
	}
	for i := range length {
		if letters[i] == empty {
			letters[i] = c.letter()
		}
	}
	if want >= clashing {
		i := slices.IndexFunc(tiles, func(i int) bool { return a.square(i) == anchor })
		for more := true; more; i, more = -1, c.IntN(4) == 0 {
			if i < 0 {
				i = c.IntN(len(tiles))
			}
			letters[tiles[i]] = c.rival(letters[:length], tiles[i])
		}
	}
	lower := [...]uint64{0, ^uint64(0), ^uint64(0), ^uint64(1), c.Uint64(), c.Uint64()}[c.IntN(6)]
	for i := range length {
		letters[i] |= byte(lower>>i&1) * ('a' - 'A')
	}
	a.word = string(letters[:length])
	return a, true
}

func possible(want class, tiles, empties int) bool {
	switch want {
	case legalWord:
		return tiles > 0 && empties > 0
	case nothingNew:
		return empties == 0
	case clashing:
		return tiles > 1 && empties > 0
	case hopeless:
		return tiles > 0
	}
	return tiles == 0
}

// anchor picks a square that suits the class for a word to cover, and the
// word's direction.
func (c *composer) anchor(want class) (anchor int, dir direction) {
	anchor, dir = c.IntN(size*size), across+direction(c.IntN(2))
	if c.Thorough && (want == legalWord || want == clashing) && c.IntN(2) == 0 {
		// Look for a tile that has never decided such an outcome.
		decider := soleMatch
		if want == clashing {
			decider = soleClash
		}
		for range min(len(c.tiles), 24) {
			tile := c.tiles[c.IntN(len(c.tiles))]
			if c.Gain([]cover.Feature{soleSquare(tile, decider, dir)}) == cover.Fresh {
				return tile, dir
			}
		}
	}
	if c.Thorough && want == legalWord && c.IntN(2) == 0 {
		// Or for a square that no accepted word has started on.
		for range 40 {
			if square := c.IntN(size * size); c.Gain([]cover.Feature{acceptedFrom(square)}) == cover.Fresh {
				return square, dir
			}
		}
	}
	switch crowded := 2*len(c.tiles) > size*size; {
	case want == firstWord:
	case want == unconnected, crowded && (want == legalWord || want == clashing):
		for tries := 0; c.board[anchor] != empty && tries < size*size; tries++ {
			anchor = (anchor + 7) % (size * size)
		}
	default:
		anchor = c.tiles[c.IntN(len(c.tiles))]
	}
	return anchor, dir
}

// span picks the squares of a word around its anchor.
func (c *composer) span(anchor int, dir direction) (a attempt, length int) {
	a = attempt{row: anchor / size, col: anchor % size, dir: dir}
	length = c.Between(1, c.style.longest)
	if c.IntN(2) == 0 {
		length = min(length, c.Between(1, 5))
	}
	// Ends matter most: put the anchor on one of them half the time.
	back := [...]int{0, length - 1, c.IntN(length), c.IntN(length)}[c.IntN(4)]
	start := max(0, min(a.start()-back, size-length))
	if a.dir == across {
		a.col = start
	} else {
		a.row = start
	}
	return a, length
}

func (c *composer) letter() byte { return c.style.alphabet[c.IntN(len(c.style.alphabet))] }

// rival returns a letter to clash with letter i, often one that a careless
// comparison would take for it.
func (c *composer) rival(letters []byte, i int) byte {
	for {
		rival := c.letter()
		switch c.IntN(6) {
		case 0:
			rival = letters[c.IntN(len(letters))]
		case 1:
			rival = letters[i] + byte(2*c.IntN(2)) - 1
		}
		if rival != letters[i] && rival >= 'A' && rival <= 'Z' {
			return rival
		}
	}
}

// rejection picks a class of rejected word. Clashes come in most varieties.
func (c *composer) rejection() class {
	return [...]class{unconnected, unconnected, nothingNew, nothingNew, clashing, clashing, clashing, hopeless}[c.IntN(8)]
}

// fill adds lines until there are so many, accepted ones spread evenly among
// them.
func (c *composer) fill(lines, accepted int) {
	for accepted += c.placed; len(c.lines) < lines; {
		if c.IntN(lines-len(c.lines)) >= accepted-c.placed || !c.add(legalWord) {
			c.add(c.rejection())
		}
	}
}

// open plays a first word on the given squares.
func (c *composer) open(a attempt, length int) {
	letters := make([]byte, length)
	for i := range letters {
		letters[i] = c.letter() | byte(c.IntN(2))*('a'-'A')
	}
	a.word = string(letters)
	c.commit(c.foresee(a))
}
