// Package hunt searches for valid inputs that expose submissions which pass every
// case so far.
package hunt

import (
	"cmp"
	"context"
	"slices"

	"grader/grader/exam"
	"grader/grader/suite"
	"grader/internal/cases/cover"
	"grader/internal/help/explain"
	"grader/internal/program"
)

// A Suspect is a submission that compiles.
type Suspect struct {
	Student string
	*program.Program
}

// A Catch is an input and the students whom it exposes.
type Catch struct {
	// Case is one of those just generated, or else has no name and is to be added.
	suite.Case
	Students []string
	// Smallest is the smallest input found that exposes the first of them.
	Smallest string
}

// A Hunt is one search through a class.
type Hunt struct {
	Exam *exam.Exam
	Seed uint64
	// Old are the cases that there were, and Fresh those just generated.
	Old, Fresh []suite.Case
}

// Each suspect is tried on so many inputs that are made for everyone, and so
// many more in a search of their own branches.
const (
	sharedInputs = 300
	ownInputs    = 500
)

// Passes reports whether a program gets the data right on every old case.
func (h *Hunt) Passes(ctx context.Context, p *program.Program) (bool, error) {
	runs, err := p.RunAll(ctx, h.Old)
	return !slices.ContainsFunc(runs, fails), err
}

func fails(r program.Run) bool { return !r.Judged.Right() || r.Verdict.Stopped() }

// Run returns as few catches as it can that between them expose everyone whom it
// can, given suspects that pass.
func (h *Hunt) Run(ctx context.Context, suspects []Suspect) ([]Catch, error) {
	if len(suspects) == 0 {
		return nil, nil
	}
	shared, err := h.sharedInputs(ctx)
	if err != nil {
		return nil, err
	}
	found := make([]*Catch, len(suspects))
	err = h.Exam.Each(len(suspects), func(i int) (err error) {
		found[i], err = h.search(ctx, suspects[i], shared)
		return err
	})
	if err != nil {
		return nil, err
	}
	var catches []Catch
	var caught []Suspect
	for i, c := range found {
		if c != nil {
			caught = append(caught, suspects[i])
			if !slices.ContainsFunc(catches, func(other Catch) bool { return other.Input == c.Input }) {
				catches = append(catches, *c)
			}
		}
	}
	return h.fewest(ctx, catches, caught)
}

func (h *Hunt) sharedInputs(ctx context.Context) ([]suite.Case, error) {
	var taken []string
	for _, c := range slices.Concat(h.Old, h.Fresh) {
		taken = append(taken, c.Input)
	}
	// Another seed, or the search would go the way that gave the fresh cases.
	if h.Exam.Model != nil {
		return h.Exam.Draw(ctx, ^h.Seed, sharedInputs, taken)
	}
	generated, err := h.Exam.Paper.Generate(^h.Seed, sharedInputs, taken)
	cases := make([]suite.Case, len(generated))
	return cases, cmp.Or(err, h.Exam.Each(len(cases), func(i int) (err error) {
		cases[i].Input = generated[i].Input
		cases[i].Expected, err = h.Exam.Paper.Solve(cases[i].Input)
		return err
	}))
}

// search returns the first catch for one suspect, or nil.
func (h *Hunt) search(ctx context.Context, s Suspect, shared []suite.Case) (*Catch, error) {
	for i, c := range slices.Concat(h.Fresh, shared) {
		if caught, err := h.try(ctx, s, c, i < len(h.Fresh)); caught != nil || err != nil {
			return caught, err
		}
	}
	fuzzer := h.Exam.Fuzzer()
	if fuzzer == nil {
		return nil, nil
	}
	var from []string
	for _, c := range shared[:min(len(shared), ownInputs/10)] {
		from = append(from, c.Input)
	}
	var caught *Catch
	err := fuzzer.Pursue(ctx, s.Program, h.Seed, ownInputs, from, func(input string) (more bool, err error) {
		if fit, err := fuzzer.Fit(ctx, input); err != nil || !fit {
			return true, err
		}
		if expected, unsolved := h.Exam.Paper.Solve(input); unsolved == nil {
			caught, err = h.try(ctx, s, suite.Case{Input: input, Expected: expected}, false)
		}
		return caught == nil, err
	})
	return caught, err
}

// try returns a catch if the suspect fails on c. Unless c is fresh, and so kept
// already, the catch is the smallest form of it on which the model has no flaw.
func (h *Hunt) try(ctx context.Context, s Suspect, c suite.Case, fresh bool) (*Catch, error) {
	r, err := s.Probe(ctx, c)
	if err != nil || !fails(r) {
		return nil, err
	}
	smallest := explain.Shrink(ctx, h.Exam, s.Program, r, func(string) bool { return true })
	if fresh {
		return &Catch{Case: c, Smallest: smallest.Input}, nil
	}
	for _, run := range []program.Run{smallest, r} {
		if fuzzer := h.Exam.Fuzzer(); fuzzer != nil {
			if flaw, err := fuzzer.Flaw(ctx, run.Input); err != nil {
				return nil, err
			} else if flaw != "" {
				continue
			}
		}
		return &Catch{Case: suite.Case{Input: run.Input, Expected: run.Expected}, Smallest: run.Input}, nil
	}
	return nil, nil
}

// fewest finds whom each catch exposes, and drops those that add nobody.
func (h *Hunt) fewest(ctx context.Context, catches []Catch, caught []Suspect) ([]Catch, error) {
	exposed := make([][]bool, len(caught))
	err := h.Exam.Each(len(caught), func(s int) error {
		for _, c := range catches {
			r, err := caught[s].Probe(ctx, c.Case)
			if err != nil {
				return err
			}
			exposed[s] = append(exposed[s], fails(r))
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	for s, suspect := range caught {
		for i := range catches {
			if exposed[s][i] {
				catches[i].Students = append(catches[i].Students, suspect.Student)
			}
		}
	}
	// Fresh cases are kept anyway, so they have the first claim.
	slices.SortStableFunc(catches, func(a, b Catch) int {
		return cmp.Or(cover.Bit(a.Name == "")-cover.Bit(b.Name == ""), len(b.Students)-len(a.Students), len(a.Input)-len(b.Input))
	})
	named := map[string]bool{}
	return slices.DeleteFunc(catches, func(c Catch) bool {
		before := len(named)
		for _, student := range c.Students {
			named[student] = true
		}
		return len(named) == before
	}), nil
}
