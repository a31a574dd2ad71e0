// Package checkers is the Checkers paper: a list of legal moves is played
// from the opening position, and the last board and the losses are printed.
package checkers

import "grader/reference"

const sample = `5 6 4 7
2 5 3 6
4 7 2 5
`

// Paper returns the Checkers paper.
func Paper() reference.Paper {
	return reference.Paper{
		Name:       "checkers",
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
