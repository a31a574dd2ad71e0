package scrabble

import (
	"fmt"
	"strings"

	"grader/internal/cases/cover"
)

type situation = cover.Situation[event]

func situationNames() []string { return cover.Names(situations()) }

func reaches(input string) []string {
	attempts, err := readInput(input)
	if err != nil {
		return nil
	}
	return cover.Reached(situations(), events(attempts))
}

func situations() []situation {
	var list []situation
	add := func(name string, holds func(e *event) bool) { list = append(list, situation{Name: name, Holds: holds}) }
	for _, dir := range []direction{across, down} {
		word := "a " + strings.TrimSuffix(dir.String(), "ly") + " word "
		for _, s := range directedSituations() {
			add(word+s.Name, func(e *event) bool { return e.dir == dir && s.Holds(e) })
		}
	}
	for _, corner := range [][2]int{{0, 0}, {0, size - 1}, {size - 1, 0}, {size - 1, size - 1}} {
		add(fmt.Sprintf("a tile is placed on (%d, %d)", corner[0], corner[1]),
			func(e *event) bool { return e.class.accepted() && e.covers(corner[0], corner[1]) })
		for _, dir := range []direction{across, down} {
			hinges := func(e *event) bool { return e.dir == dir && e.hingesOn(corner[0]*size+corner[1]) }
			add(fmt.Sprintf("a word going %v matches only on (%d, %d)", dir, corner[0], corner[1]), func(e *event) bool { return e.class == legalWord && hinges(e) })
			add(fmt.Sprintf("a word going %v clashes only on (%d, %d)", dir, corner[0], corner[1]), func(e *event) bool { return e.class == clashing && hinges(e) })
		}
	}
	for _, letter := range "azAZ" {
		add(fmt.Sprintf("the letter %c is placed", letter),
			func(e *event) bool { return e.class.accepted() && strings.ContainsRune(e.typed, letter) })
	}
	names := [classes]string{legalWord: "an accepted word", unconnected: "a word that matches no tile", nothingNew: "a word that adds no tile", clashing: "a clash"}
	for c := legalWord; c <= clashing; c++ {
		add("the second line is "+names[c], func(e *event) bool { return e.line == 1 && e.class == c })
		add("the last line is "+names[c], func(e *event) bool { return e.last && e.class == c })
		add(names[c]+" comes straight after an accepted word", func(e *event) bool { return e.class == c && e.previous.class == legalWord })
		if c != legalWord {
			add("an accepted word comes straight after "+names[c], func(e *event) bool { return e.class == legalWord && e.previous.class == c })
		}
	}
	for _, lines := range []int{10, 100, 1000} {
		add(fmt.Sprintf("a word is placed after line %d", lines), func(e *event) bool { return e.line >= lines && e.class.accepted() })
	}
	for c := legalWord; c <= unconnected; c++ {
		add(names[c]+" ends its row, and a tile starts the next", func(e *event) bool { return e.class == c && e.wrapsAfter })
		add(names[c]+" starts its row, and a tile ends the one before", func(e *event) bool { return e.class == c && e.wrapsBefore })
	}
	add("the file has one line", func(e *event) bool { return e.last && e.line == 0 })
	add("the first word has one letter", func(e *event) bool { return e.line == 0 && len(e.word) == 1 })
	add("a line is repeated at once", func(e *event) bool { return e.previous != nil && e.previous.attempt == e.attempt })
	add("a short word follows one of 15 letters", func(e *event) bool { return e.previous != nil && len(e.previous.word) == size && len(e.word) < 5 })
	add("a word is placed after five rejections in a row", func(e *event) bool { return e.class.accepted() && e.rejections >= 5 })
	add("more than 100 words are placed", func(e *event) bool { return e.placed > 100 })
	add("the last empty square is filled", func(e *event) bool { return e.class.accepted() && e.tiles+e.contact.fresh == size*size })
	add("a word is tried on a full board", func(e *event) bool { return e.tiles == size*size })
	return list
}

// directedSituations count once for each direction.
func directedSituations() []situation {
	var list []situation
	add := func(name string, c class, holds func(e *event) bool) {
		list = append(list, situation{Name: name, Holds: func(e *event) bool { return e.class == c && holds(e) }})
	}
	isLast := func(e *event, i int) bool { return i == len(e.word)-1 }
	add("opens the game", firstWord, func(*event) bool { return true })
	add("opens the game with 15 letters", firstWord, func(e *event) bool { return len(e.word) == size })
	for _, lane := range []int{0, size - 1} {
		list = append(list, situation{
			Name: fmt.Sprintf("opens the game in row or column %d, and the next word matches no tile", lane),
			Holds: func(e *event) bool {
				return e.line == 1 && e.class == unconnected && e.first.dir == e.dir && e.first.lane() == lane
			},
		})
	}
	add("matches on its first letter only", legalWord, func(e *event) bool { return e.contact.matches == 1 && e.match == 0 })
	add("matches on its last letter only", legalWord, func(e *event) bool { return e.contact.matches == 1 && isLast(e, e.match) })
	add("matches on a middle letter only", legalWord, func(e *event) bool { return e.contact.matches == 1 && e.match > 0 && !isLast(e, e.match) })
	add("matches several tiles", legalWord, func(e *event) bool { return e.contact.matches > 1 })
	add("adds only its first letter", legalWord, func(e *event) bool { return e.contact.fresh == 1 && e.fresh == 0 })
	add("adds only its last letter", legalWord, func(e *event) bool { return e.contact.fresh == 1 && isLast(e, e.fresh) })
	add("fills a gap between tiles", legalWord, func(e *event) bool { return e.contact.fresh == 1 && e.fresh > 0 && !isLast(e, e.fresh) })
	add("is accepted though a tile lies just beyond an end", legalWord, func(e *event) bool { return e.before || e.after })
	add("is accepted from the edge of the board", legalWord, func(e *event) bool { return e.start() == 0 })
	add("is accepted up to the edge of the board", legalWord, (*event).endsAtEdge)
	add("of 15 letters is accepted", legalWord, func(e *event) bool { return len(e.word) == size })
	add("is far from any tile, and a later board shows it left nothing", unconnected,
		func(e *event) bool { return !e.before && !e.after && !e.beside && e.boardFollows })
	add("lies beside a tile but matches none", unconnected, func(e *event) bool { return e.beside })
	add("ends next to a tile but matches none", unconnected, func(e *event) bool { return e.before || e.after })
	add("of one letter lands on an empty square", unconnected, func(e *event) bool { return len(e.word) == 1 })
	add("of one letter repeats a tile", nothingNew, func(e *event) bool { return len(e.word) == 1 })
	add("repeats several tiles and adds none", nothingNew, func(e *event) bool { return len(e.word) > 1 })
	add("clashes on its first letter only", clashing, func(e *event) bool { return e.contact.clashes == 1 && e.clash == 0 })
	add("clashes on its last letter only", clashing, func(e *event) bool { return e.contact.clashes == 1 && isLast(e, e.clash) })
	add("clashes before a match", clashing, func(e *event) bool { return e.clash < e.match })
	add("clashes after a match", clashing, func(e *event) bool { return e.contact.clashes == 1 && e.clash > e.match })
	add("clashes after an empty square, and a later board shows it left nothing", clashing,
		func(e *event) bool { return e.contact.clashes == 1 && e.fresh < e.clash && e.boardFollows })
	add("clashes more than once", clashing, func(e *event) bool { return e.contact.clashes > 1 })
	add("clashes and matches nothing", hopeless, func(e *event) bool { return e.contact.matches == 0 })
	add("clashes and covers no empty square", hopeless, func(e *event) bool { return e.contact.fresh == 0 })
	return list
}
