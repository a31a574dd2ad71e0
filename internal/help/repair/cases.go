package repair

import (
	"slices"

	"grader/grader/result"
	"grader/grader/suite"
	"grader/internal/program"
	"grader/internal/run/trial"
)

const (
	// mostPerVerdict keeps a large exam's many like cases from using up the steps.
	mostPerVerdict = 40
	// A run that never ends takes all the steps that it is given, so such a program
	// gets fewer of the exam's cases and of the generated ones.
	mostEndlessPerVerdict = 6
	mostFreshIfEndless    = 12
	// hugeCase is the size from which a case is too slow to try edits on.
	hugeCase = 64 << 10
)

// A test is a case that edits are tried on.
type test struct {
	suite.Case
	// verdict is the student's own, or empty for a generated case.
	verdict result.Verdict
	// right is true if the student's run had the right data.
	right bool
}

func (t test) isGenerated() bool { return t.verdict == "" }

func sizeOf(c suite.Case) int { return len(c.Input) + len(c.Expected) }

// ampleSteps is more than a right program is likely to need.
func ampleSteps(c suite.Case) int {
	const least, perByte, most = 20_000, 50, 1_000_000
	return min(least+perByte*sizeOf(c), most)
}

// chooseTests returns the smallest failure, then the exam's cases from the shortest
// up, and then generated ones. The spare ones are the generated cases that it leaves out.
func (s *search) chooseTests() (tests, spare []test, err error) {
	runs := program.ShortestFirst(s.Runs)
	if s.Example != nil && !slices.ContainsFunc(runs, func(r program.Run) bool { return r.Input == s.Example.Input }) {
		runs = slices.Insert(runs, 0, *s.Example)
	}
	counts := map[result.Verdict]int{}
	isEndless := false
	for _, r := range runs {
		most := mostPerVerdict
		if r.Verdict == result.Timeout || r.Verdict == result.OutputLimit {
			most, isEndless = mostEndlessPerVerdict, true
		}
		counts[r.Verdict]++
		if counts[r.Verdict] <= most && sizeOf(r.Case) < hugeCase {
			tests = append(tests, test{Case: r.Case, verdict: r.Verdict, right: r.IsRight()})
		}
	}
	fresh, err := s.Fresh()
	if err != nil {
		return nil, nil, err
	}
	for i, c := range fresh {
		if isEndless && i >= mostFreshIfEndless {
			spare = append(spare, test{Case: c})
		} else {
			tests = append(tests, test{Case: c})
		}
	}
	return tests, spare, nil
}

// withAmpleSteps returns tests as cases for a trial.
func withAmpleSteps(tests []test) []trial.Case {
	cases := make([]trial.Case, len(tests))
	for i, t := range tests {
		cases[i] = trial.Case{Case: t.Case, Steps: ampleSteps(t.Case)}
	}
	return cases
}

// dropMisleadingTests takes the results of a trial of the student's own program. It
// drops the tests that fail only because it is a trial, and returns the results of the rest.
func (s *search) dropMisleadingTests(results []trial.Result) (kept []trial.Result) {
	var tests []test
	for i, t := range s.tests {
		r := results[i]
		failsOnlyInTrial := t.verdict.Passed() && r.Closeness < trial.Alike
		wouldEnd := t.right || t.isGenerated() && !s.wasStopped()
		isOnlySlow := r.Endless && wouldEnd
		if !failsOnlyInTrial && !isOnlySlow {
			tests = append(tests, t)
			kept = append(kept, r)
		}
	}
	s.tests = tests
	return kept
}

// hidesFault reports whether a trial has the right data on every test where the student's run had not.
func hidesFault(tests []test, results []trial.Result) (hides bool) {
	for i, t := range tests {
		if t.isGenerated() || t.right {
			continue
		}
		if results[i].Closeness < trial.Alike {
			return false
		}
		hides = true
	}
	return hides
}
