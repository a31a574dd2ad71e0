package repair

import (
	"regexp"
	"slices"
	"strings"

	"grader/grader/text"
	"grader/internal/program"
)

// symptoms say which kinds of declaration are worth their compilations.
type symptoms struct {
	// crashes is true if a run was stopped, as by an array that is too small.
	crashes bool
	// decimals and largeNumbers are true if a failing case has some, which an int cannot hold.
	decimals, largeNumbers bool
	// byteLikeEOF is true if a failing case has the byte 255, which in a char is equal to EOF.
	byteLikeEOF bool
	// onlyLong is true if the shortest inputs all pass.
	onlyLong bool
}

var (
	decimal = regexp.MustCompile(`\d\.\d`)
	// An int overflows among the numbers of ten digits.
	largeNumber = regexp.MustCompile(`\d{10}`)
)

func (s *search) symptoms() symptoms {
	// The start of a case is enough to show what its numbers are like.
	const (
		inputLines, inputBytes       = 40, 500
		expectedLines, expectedBytes = 80, 1000
	)
	seen := symptoms{onlyLong: s.failsOnlyLongInputs()}
	for _, r := range s.Runs {
		if r.IsRight() {
			continue
		}
		sample := text.Clip(r.Input, inputLines, inputBytes) + " " + text.Clip(r.Expected, expectedLines, expectedBytes)
		seen.crashes = seen.crashes || r.Verdict.Stopped()
		seen.byteLikeEOF = seen.byteLikeEOF || strings.Contains(r.Input, "\xff")
		seen.decimals = seen.decimals || decimal.MatchString(sample)
		seen.largeNumbers = seen.largeNumbers || largeNumber.MatchString(sample)
	}
	return seen
}

func (s *search) failsOnlyLongInputs() bool {
	byLength := slices.SortedStableFunc(slices.Values(s.Runs), func(a, b program.Run) int { return len(a.Input) - len(b.Input) })
	shortestThird := byLength[:(len(byLength)+2)/3]
	if !allRight(shortestThird) || !program.AnyWrong(s.Runs) {
		return false
	}
	lowerQuartile := byLength[len(byLength)/4]
	return s.Example == nil || len(s.Example.Input) > len(lowerQuartile.Input)
}
