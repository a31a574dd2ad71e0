package program

import (
	"slices"
	"sync"
	"time"

	"grader/grader/result"
	"grader/grader/sandbox"
	"grader/grader/suite"
	"grader/internal/judge"
	"grader/reference"
)

// A Run is a program's go at one case.
type Run struct {
	suite.Case
	Outcome sandbox.Outcome
	// Judged weighs what was printed, even if the program was then stopped.
	Judged  judge.Outcome
	Verdict result.Verdict
	// Data is a digest of what the output states, once JudgeAll has found a wrong one.
	Data string
	// Stop says why the program was stopped, if it was.
	Stop string
	// Limit is the time that it had.
	Limit time.Duration
	// CutShort is true if it timed out under less than the exam's limit.
	CutShort bool
	// Memory is what CheckMemory saw.
	Memory Memory
	// Leaks is set only by FindLeaks.
	//
	// Deprecated: use Memory.
	Leaks bool

	// whole is the digest of an output that has been judged and then clipped, and wholeSize its length.
	whole     string
	wholeSize int
}

// Printed reports whether the run's whole output was this.
func (r Run) Printed(output string) bool {
	if r.whole != "" {
		return r.wholeSize == len(output) && r.whole == wholeDigest(output)
	}
	return r.Outcome.Stdout == output
}

// Withheld returns the run without anything that tells of its case's content.
func (r Run) Withheld() Run {
	return Run{
		Case: suite.Case{Name: r.Name}, Verdict: r.Verdict, Data: r.Data,
		Judged: judge.Outcome{Verdict: r.Judged.Verdict, Judgement: reference.Judgement{Earned: r.Judged.Earned, Possible: r.Judged.Possible}},
	}
}

// Answer returns what the judge is given.
func (r Run) Answer() judge.Answer {
	return judge.Answer{Name: r.Name, Input: r.Input, Expected: r.Expected, Output: r.Outcome.Stdout, Stopped: r.Stop != ""}
}

// ShortestFirst returns runs in the order of suite.ShortestFirst.
func ShortestFirst(runs []Run) []Run {
	sorted := make([]Run, len(runs))
	for to, from := range suite.ShortestFirst(Cases(runs)) {
		sorted[to] = runs[from]
	}
	return sorted
}

// Cases returns the case of each run.
func Cases(runs []Run) []suite.Case {
	cases := make([]suite.Case, len(runs))
	for i, r := range runs {
		cases[i] = r.Case
	}
	return cases
}

// AnyWrong reports whether some run printed wrong data.
func AnyWrong(runs []Run) bool {
	return slices.ContainsFunc(runs, func(r Run) bool { return !r.Judged.Right() })
}

// IgnoresInput reports whether a program printed one thing where the cases call
// for several.
func IgnoresInput(runs []Run) bool {
	return AnyWrong(runs) && printAlike(runs) && slices.ContainsFunc(runs, func(r Run) bool { return r.Expected != runs[0].Expected })
}

// printAlike reports whether every run printed what the first did. A flood that has been clipped is known by its digest.
func printAlike(runs []Run) bool {
	first := runs[0]
	flood := sync.OnceValue(func() string {
		if first.whole != "" {
			return first.whole
		}
		return wholeDigest(first.Outcome.Stdout)
	})
	return !slices.ContainsFunc(runs, func(r Run) bool {
		return r.Outcome.Stdout != first.Outcome.Stdout && (r.whole == "" || r.whole != flood())
	})
}

// IsRight reports whether the run ended by itself, with the right answers in any wording.
func (r Run) IsRight() bool { return r.Judged.Right() && !r.Verdict.Stopped() }
