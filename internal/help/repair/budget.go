package repair

import "math"

// An Effort is how long to search.
type Effort string

const (
	Off   Effort = "off"
	Quick Effort = "quick"
	Deep  Effort = "deep"
)

// A budget counts work and never time, so that reports repeat.
type budget struct {
	// These three are counted down as the search goes.

	// rounds is how many programs have their edits tried.
	rounds int
	// markings is how many changed programs are marked as submissions.
	markings int
	// compilations is how many changes of a program that does not compile go to gcc.
	compilations int

	// The rest are limits, which stay as they are.

	// depth is how many edits may follow each other.
	depth int
	// needsClearGain is true if only an edit that gains clearGain is followed by another.
	needsClearGain bool
	// code is how many bytes the switched edits of one round may add to the program.
	code int
	// steps is about how many the edits of one round may take on their first cases.
	steps int
	// declarations is how many edits in a round get a compilation of their own, and
	// rarestDeclaration is the greatest rarity that they may have.
	declarations, rarestDeclaration int
	// rarestIfPlain is the greatest rarity that is tried where search.hasPlainFault holds.
	rarestIfPlain int
}

// budgetFor returns the zero budget for Off.
func budgetFor(effort Effort) budget {
	switch effort {
	case Quick:
		return budget{
			rounds: 2, markings: 5, compilations: 24,
			depth: 2, needsClearGain: true, code: 40 << 10, steps: 16e6,
			declarations: 2, rarestDeclaration: unusual - 1, rarestIfPlain: usual + 4,
		}
	case Deep:
		return budget{
			rounds: 12, markings: 24, compilations: 120,
			depth: 4, code: 160 << 10, steps: 100e6,
			declarations: 10, rarestDeclaration: math.MaxInt, rarestIfPlain: math.MaxInt,
		}
	}
	return budget{}
}
