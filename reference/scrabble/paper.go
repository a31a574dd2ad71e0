// Package scrabble is the Scrabble paper: words are tried one by one on a
// 15 by 15 board, and each must build on the tiles already there.
package scrabble

import "grader/reference"

const sample = `3 5 1 heLlo
2 7 2 snOw
0 14 2 Bye
2 7 2 slOw
3 7 2 LO
3 7 2 lolly
3 7 2 loWly
`

// Paper returns the Scrabble paper.
func Paper() reference.Paper {
	return reference.Paper{
		Name:       "scrabble",
		Solve:      paperRules().solve,
		Validate:   validate,
		Sample:     sample,
		Generate:   generate,
		Situations: situationNames,
		Reaches:    reaches,
		Parse:      parse,
		Judge:      judge,
		Shrink:     shrinkInput,
		Faults:     faults(),
	}
}
