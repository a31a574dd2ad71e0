package checkers

import (
	_ "embed"
	"strings"

	"grader/internal/cases/cover"
)

// shortestGames holds a game a line, shortest first, and a move a word: four
// digits, as in an input. For each feature that a move can have, it has the
// shortest game found whose last move has it. TestLibrary writes it.
//
//go:embed shortest.txt
var shortestGames string

// An example is a short game that exists for the sake of its last move.
type example struct {
	moves    []move
	features []cover.Feature // of the last move
}

func library() []example {
	examples := make([]example, 0, strings.Count(shortestGames, "\n"))
	for line := range strings.Lines(shortestGames) {
		moves, h := make([]move, 0, len(line)/5), newHistory()
		var last event
		for word := range strings.FieldsSeq(line) {
			m := move{at(int(word[0]-'0'), int(word[1]-'0')), at(int(word[2]-'0'), int(word[3]-'0'))}
			moves, last = append(moves, m), h.foresee(m)
			h.play(&last)
		}
		examples = append(examples, example{moves, last.appendFeatures(make([]cover.Feature, 0, 32))})
	}
	return examples
}
