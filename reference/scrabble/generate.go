package scrabble

import (
	"slices"

	"grader/internal/cases/cover"
	"grader/reference"
)

func generate(seed uint64, count int, taken []string) ([]reference.Case, error) {
	return cover.Generator{Recipes: recipes(), Situations: situationNames(), Reaches: reaches}.Generate(seed, count, taken)
}

const allLetters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"

// recipe makes a case in a style, by a plan.
func recipe(name string, s style, plan func(c *composer)) cover.Recipe {
	return cover.Recipe{Name: name, Make: func(r *cover.Round, _ int) string {
		c := &composer{Round: r, history: newHistory(), style: s}
		if s.alphabet == "" {
			// A window of the alphabet, so that a bug with one letter spares most cases.
			c.style.alphabet = (allLetters + allLetters)[r.IntN(len(allLetters)):][:8]
		}
		if s.longest == 0 {
			c.style.longest = r.Between(6, 11)
		}
		plan(c)
		return writeInput(c.lines)
	}}
}

// mixed is a game of about so many lines, two in five of them accepted. It
// ends on a board, which shows whatever the rejected words left behind.
func mixed(lines int) func(c *composer) {
	return func(c *composer) {
		if c.placed == 0 {
			c.add(firstWord)
		}
		c.fill(lines+c.IntN(4), lines*2/5)
		c.add(legalWord)
	}
}

// script is a first word of several letters, then a word of each class.
func script(classes ...class) func(c *composer) {
	return func(c *composer) {
		c.style.prefers = func(e *event) bool { return e.line == 0 && len(e.word) > 2 }
		c.add(firstWord)
		for _, want := range classes {
			c.add(want)
		}
	}
}

// alongEdge opens with a word that a scan of the board could miss, and tries
// each rule while no other tile is there.
func alongEdge(dir direction, lane int) func(c *composer) {
	return func(c *composer) {
		length := c.Between(3, 8)
		a := attempt{row: lane, col: c.Between(1, size-length-1), dir: dir}
		if dir == down {
			a.row, a.col = a.col, a.row
		}
		c.open(a, length)
		c.style.prefers = func(e *event) bool { return e.dir == dir && e.line == 1 || e.lane() == lane && e.line > 3 }
		for _, want := range []class{unconnected, clashing, nothingNew} {
			c.add(want)
		}
		mixed(14)(c)
	}
}

// from opens on the given squares, and checks that the word counts as the first.
func from(row, col int, dir direction, length int) func(c *composer) {
	return func(c *composer) {
		c.open(attempt{row: row, col: col, dir: dir}, length)
		c.add([...]class{unconnected, hopeless}[c.IntN(2)])
		c.add(unconnected)
		c.add(nothingNew)
		mixed(9)(c)
	}
}

// inCorner opens with one tile in a corner, where few words can reach it, and
// has it decide both outcomes in both directions.
func inCorner(row, col int, opening direction) func(c *composer) {
	return func(c *composer) {
		c.open(attempt{row: row, col: col, dir: opening}, 1)
		for _, want := range []class{unconnected, hopeless, nothingNew} {
			c.add(want)
		}
		for _, dir := range []direction{across, down} {
			for _, want := range []class{legalWord, clashing} {
				c.insist(want, func(e *event) bool {
					return e.dir == dir && e.hingesOn(row*size+col) && (want == clashing || len(e.word) < 5)
				})
			}
		}
		c.add(legalWord)
	}
}

// repeating opens with lines that come again to another outcome: the same word
// from the same square the other way, and a rejected word once it can connect.
func repeating(dir direction) func(c *composer) {
	return func(c *composer) {
		word := string([]byte{c.letter(), c.letter(), c.letter(), c.letter(), c.letter()})
		first := attempt{c.IntN(size - 4), c.IntN(size - 4), dir, word[:2]}
		turned, longer := first, first
		turned.dir, longer.word = dir.turned(), word[:4]
		apart := attempt{longer.square(3) / size, longer.square(3) % size, dir.turned(), word[3:]}
		for _, a := range []attempt{first, turned, apart, longer, apart, apart, first} {
			c.commit(c.foresee(a))
		}
		mixed(20)(c)
	}
}

// long is a game of at least so many lines.
func long(lines, accepted int) func(c *composer) {
	return func(c *composer) {
		c.add(firstWord)
		c.fill(lines+c.IntN(20), accepted)
		for range 3 {
			c.add(c.rejection())
			c.add(legalWord)
		}
	}
}

// fullBoard covers every square, and then tries some more words.
func fullBoard(c *composer) {
	c.add(firstWord)
	for len(c.tiles) < size*size {
		if c.add(legalWord); c.IntN(2) == 0 || len(c.tiles) > size*size-4 {
			c.add(c.rejection())
		}
	}
	c.fill(len(c.lines)+6, 0)
}

func recipes() []cover.Recipe {
	anyWord := style{alphabet: allLetters, longest: size}
	about := func(longest int, prefers func(e *event) bool) style { return style{longest: longest, prefers: prefers} }
	typed := func(cases int) style { return about(0, func(e *event) bool { return casing(e.typed) == cases }) }
	echoes := about(0, func(e *event) bool {
		return e.previous != nil && (e.previous.word == e.word || e.previous.square(0) == e.square(0))
	})
	last := size - 1
	return slices.Concat([]cover.Recipe{
		recipe("every-rule", style{}, script(legalWord, unconnected, clashing, nothingNew, hopeless, legalWord)),
		recipe("mixed-game", anyWord, mixed(32)),
		recipe("one-word", style{}, script()),
		recipe("long-words", about(size, func(e *event) bool { return len(e.word) >= last }), mixed(24)),
		recipe("top-edge", style{}, alongEdge(across, 0)),
		recipe("right-edge", style{}, alongEdge(down, last)),
		recipe("bottom-edge", style{}, alongEdge(across, last)),
		recipe("left-edge", style{}, alongEdge(down, 0)),
		cover.Once(recipe("full-board", anyWord, fullBoard)),
		cover.Once(recipe("over-1000-lines", style{alphabet: allLetters, longest: size, maxFresh: 3}, long(1030, 70))),

		recipe("two-words-cross", style{}, script(legalWord)),
		recipe("ends-unconnected", style{}, script(legalWord, unconnected)),
		recipe("ends-with-nothing-new", style{}, script(nothingNew, legalWord, nothingNew)),
		recipe("ends-with-clash", style{}, script(clashing, legalWord, clashing)),
		recipe("ends-with-every-rule-broken", style{}, script(unconnected, legalWord, legalWord, hopeless)),
		recipe("only-first-word-placed", style{}, script(hopeless, clashing, unconnected, nothingNew, clashing, unconnected)),
		recipe("clash-leaves-nothing", style{}, script(clashing, clashing, clashing, legalWord)),
		recipe("every-word-placed", style{}, script(slices.Repeat([]class{legalWord}, 11)...)),

		recipe("first-tile-top-left", style{}, inCorner(0, 0, across)),
		recipe("first-tile-top-right", style{}, inCorner(0, last, down)),
		recipe("first-tile-bottom-left", style{}, inCorner(last, 0, across)),
		recipe("first-tile-bottom-right", style{}, inCorner(last, last, down)),
		recipe("first-word-from-centre", style{}, from(7, 7, across, 8)),
		recipe("first-word-down-to-edge", style{}, from(9, 4, down, 6)),
		recipe("first-word-fills-row", anyWord, func(c *composer) { from(c.IntN(size), 0, across, size)(c) }),
		recipe("first-word-fills-column", anyWord, func(c *composer) { from(0, c.IntN(size), down, size)(c) }),

		recipe("lower-case-words", typed(1), mixed(12)),
		recipe("upper-case-words", typed(2), mixed(12)),
		recipe("mixed-case-words", typed(3), mixed(12)),
		recipe("letters-a-and-z", style{alphabet: "AZ"}, mixed(14)),
		recipe("short-words", style{longest: 3}, mixed(20)),
		recipe("mostly-across", about(0, func(e *event) bool { return e.dir == across }), mixed(14)),
		recipe("mostly-down", about(0, func(e *event) bool { return e.dir == down }), mixed(14)),
		recipe("words-to-the-edge", about(0, (*event).endsAtEdge), mixed(20)),
		recipe("words-from-the-edge", about(0, func(e *event) bool { return e.start() == 0 }), mixed(20)),
		recipe("several-matches", about(0, func(e *event) bool { return e.contact.matches > 1 }), mixed(20)),
		recipe("one-new-tile", about(0, func(e *event) bool { return e.contact.fresh == 1 || e.line == 0 && len(e.word) > 3 }), mixed(20)),
		recipe("touching-words", about(0, func(e *event) bool { return e.before || e.after || e.beside }), mixed(20)),
		recipe("repeated-lines", echoes, repeating(across)),
		recipe("repeated-lines", echoes, repeating(down)),
		recipe("fifteen-letters", about(size, func(e *event) bool { return len(e.word) == size }), mixed(45)),
	},
		slices.Repeat([]cover.Recipe{recipe("mixed-game", style{}, mixed(16))}, 3),
		[]cover.Recipe{
			recipe("over-50-lines", anyWord, mixed(56)),
			recipe("over-50-lines", anyWord, mixed(70)),
			recipe("over-100-lines", anyWord, long(135, 45)),
			cover.Once(recipe("over-250-lines", style{alphabet: allLetters, longest: size, maxFresh: 5}, long(270, 60))),
			cover.Once(recipe("over-500-lines", style{alphabet: allLetters, longest: size, maxFresh: 2}, long(520, 80))),
			cover.Once(recipe("over-2000-lines", style{alphabet: allLetters, longest: size, maxFresh: 1}, long(2050, 170))),
		})
}
