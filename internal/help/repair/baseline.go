package repair

import (
	"cmp"
	"math"
	"slices"

	"grader/internal/c/syntax"
	"grader/internal/run/trial"
)

// A fitness is how a program did on some tests.
type fitness struct {
	// right counts the tests on which at most blanks differ, and wrong the rest.
	right, wrong int
	// closeness is the sum of the tests'.
	closeness int
	// endless is true if it ran out of steps on any.
	endless bool
}

func fitnessOf(results []trial.Result) (f fitness) {
	for _, r := range results {
		f.endless = f.endless || r.Endless
		switch {
		case r.Closeness < trial.Alike:
			f.wrong++
			f.closeness += r.Closeness
		case r.Closeness < trial.Aligned:
			// These differences of blanks count the same, so that they never outweigh a likelier edit.
			f.right++
			f.closeness += trial.Alike
		case r.Closeness < trial.Whole:
			// In a drawing, this is the step from wrong to right.
			f.right++
			f.closeness += (trial.Alike + trial.Whole) / 2
		default:
			f.right++
			f.closeness += trial.Whole
		}
	}
	return f
}

// isExact reports whether every output was the expected one, byte for byte.
func (f fitness) isExact() bool { return f.wrong == 0 && f.closeness == f.right*trial.Whole }

func fitterFirst(a, b fitness) int { return cmp.Or(b.right-a.right, b.closeness-a.closeness) }

// A baseline is what one program does on the tests, for its edits to be measured against.
type baseline struct {
	tests, spare []test
	// results has one for each of tests.
	results []trial.Result
	// failing and passing are indexes of tests, in order. A test whose fault is of a
	// lesser kind than those in failing may be in neither.
	failing, passing []int
}

func newBaseline(tests, spare []test, results []trial.Result) *baseline {
	b := &baseline{tests: tests, spare: spare, results: results}
	b.failing = b.worstFailures()
	for i, t := range tests {
		isRight := t.right || results[i].Closeness >= trial.Alike
		if isRight && !slices.Contains(b.failing, i) {
			b.passing = append(b.passing, i)
		}
	}
	return b
}

// worstFailures returns the tests that show the gravest kind of fault that the program has.
func (b *baseline) worstFailures() []int {
	var wrongData, wrongWords, wrongBlanks []int
	for i, t := range b.tests {
		closeness := b.results[i].Closeness
		switch {
		case closeness < trial.Alike && !t.isGenerated() && !t.right:
			wrongData = append(wrongData, i)
		case closeness < trial.Alike:
			wrongWords = append(wrongWords, i)
		case closeness < trial.Whole && !t.isGenerated():
			wrongBlanks = append(wrongBlanks, i)
		}
	}
	if wrongData != nil {
		return wrongData
	}
	if wrongWords != nil {
		return wrongWords
	}
	return wrongBlanks
}

// unreached is the suspicion of a statement that no failing run comes near.
const unreached = -1

// suspicion is from 0 to 1 for each statement: how much the failing runs, and they
// alone, go through it (Ochiai's measure). Otherwise it is unreached.
func (b *baseline) suspicion(statements []*syntax.Stmt) map[*syntax.Stmt]float64 {
	all := map[*syntax.Stmt]float64{}
	for place, s := range statements {
		failed, passed := b.runsThrough(place, b.failing), b.runsThrough(place, b.passing)
		if failed > 0 {
			all[s] = failed / math.Sqrt(float64(len(b.failing))*(failed+passed))
		} else {
			all[s] = unreached
		}
	}
	return all
}

// runsThrough counts how many of some tests run the statement at a place.
func (b *baseline) runsThrough(place int, tests []int) (count float64) {
	// Only the later steps of an endless run are counted, so it may have come by earlier.
	const perhapsEarlier = 0.3
	for _, i := range tests {
		switch r := b.results[i]; {
		case r.Counts[place] > 0:
			count++
		case r.Endless:
			count += perhapsEarlier
		}
	}
	return count
}
