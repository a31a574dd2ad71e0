package exam

import (
	"context"
	"slices"
	"sync"

	"grader/grader/suite"
	"grader/internal/judge"
	"grader/internal/program"
	"grader/reference"
)

// FaultData returns the Digest of what a fault prints for a case, parsed. It
// takes their indexes, and works each out when it is first needed.
func (e *Exam) FaultData(fault, c int) (string, error) {
	e.faultMu.Lock()
	data, ok := e.faultData[[2]int{fault, c}]
	if !ok {
		data = sync.OnceValues(func() (string, error) {
			output, err := e.Paper.Faults[fault].Solve(e.Cases[c].Input)
			return Digest(e.Paper.Parse(output)), err
		})
		e.faultData[[2]int{fault, c}] = data
	}
	e.faultMu.Unlock()
	return data()
}

// Foresight returns a test of whether a fault gives wrong data for an input. It returns nil
// unless the fault is written in Go, since any other takes as long to run as a student's program.
func (e *Exam) Foresight(fault string) func(input string) bool {
	i := slices.IndexFunc(e.Paper.Faults, func(f reference.Fault) bool { return f.Name == fault })
	if i < 0 || e.wrongSolutions[i] != nil {
		return nil
	}
	return func(input string) bool {
		right, errRight := e.Paper.Solve(input)
		faulty, errFaulty := e.Paper.Faults[i].Solve(input)
		return errRight == nil && errFaulty == nil && faulty != right && e.Paper.Parse(faulty) != e.Paper.Parse(right)
	}
}

// A wrongSolution is one of the examiner's, with the judge that takes it for the model.
type wrongSolution struct {
	cases []suite.Case
	judge judge.Judge
}

func (e *Exam) newWrongSolution(fault reference.Fault, t *tool) func() (wrongSolution, error) {
	return sync.OnceValues(func() (wrong wrongSolution, err error) {
		wrong.cases = slices.Clone(e.Cases)
		for i := range wrong.cases {
			if wrong.cases[i].Expected, err = fault.Solve(wrong.cases[i].Input); err != nil {
				return wrong, err
			}
		}
		wrong.judge = e.newJudge(e.evidence(wrong.cases, t))
		return wrong, nil
	})
}

// HasFault reports whether a program states what a fault does on every case, in
// its own wording if need be. It takes the fault's index, and a run for each case.
func (e *Exam) HasFault(ctx context.Context, fault int, runs []program.Run) (bool, error) {
	for _, i := range suite.ShortestFirst(e.Cases) {
		data, err := e.FaultData(fault, i)
		if err != nil {
			return false, err
		}
		if data != runs[i].Data {
			return e.hasFaultInOwnWords(ctx, fault, runs)
		}
	}
	return true, nil
}

func (e *Exam) hasFaultInOwnWords(ctx context.Context, fault int, runs []program.Run) (bool, error) {
	if e.wrongSolutions[fault] == nil || e.judge.Survey == nil {
		return false, nil
	}
	wrong, err := e.wrongSolutions[fault]()
	if err != nil {
		return false, err
	}
	answers := make([]judge.Answer, len(runs))
	for i, r := range runs {
		answers[i] = r.Answer()
		answers[i].Expected = wrong.cases[i].Expected
	}
	weigh, _ := wrong.judge.Read(judge.Program{Answers: answers})
	for _, a := range answers {
		if outcome, err := weigh(ctx, a); err != nil || !outcome.Right() || a.Stopped {
			return false, err
		}
	}
	return true, nil
}
