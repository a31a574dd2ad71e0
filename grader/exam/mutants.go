package exam

import (
	"context"
	"slices"

	"grader/grader/csource"
	"grader/grader/result"
	"grader/grader/suite"
)

// A Mutant is the model with one mechanical change.
type Mutant struct {
	csource.Mutant
	binary string
}

// mostMutants bounds the time that a long model takes; they are spread evenly.
const mostMutants = 600

// Mutants returns those of the model that compile to another program. An exam
// without a model has none.
func (e *Exam) Mutants(ctx context.Context) ([]Mutant, error) {
	if e.model == nil {
		return nil, nil
	}
	changes := csource.Mutants(e.model.build.Unit.Source)
	mutants := make([]Mutant, min(len(changes), mostMutants))
	err := e.Each(len(mutants), func(i int) error {
		change := changes[i*len(changes)/len(mutants)]
		unit := e.model.build.Unit
		unit.Source = change.Source
		build, err := e.mutantBench().Compiler.Compile(ctx, unit)
		mutants[i] = Mutant{change, build.Binary}
		return err
	})
	return slices.DeleteFunc(mutants, func(m Mutant) bool { return m.binary == "" || m.binary == e.model.build.Binary }), err
}

// Survivors returns the mutants that no case exposes.
func (e *Exam) Survivors(ctx context.Context, mutants []Mutant, cases []suite.Case) ([]Mutant, error) {
	killers, err := e.killers(ctx, mutants, cases)
	var survivors []Mutant
	for i, killer := range killers {
		if killer < 0 {
			survivors = append(survivors, mutants[i])
		}
	}
	return survivors, err
}

// killers returns for each mutant the shortest case that exposes it, or -1.
func (e *Exam) killers(ctx context.Context, mutants []Mutant, cases []suite.Case) ([]int, error) {
	order := suite.ShortestFirst(cases)
	killers := make([]int, len(mutants))
	err := e.Each(len(mutants), func(i int) error {
		killers[i] = -1
		for _, index := range order {
			if exposed, err := e.exposes(ctx, cases[index], mutants[i]); exposed || err != nil {
				killers[i] = index
				return err
			}
		}
		return nil
	})
	return killers, err
}

// exposes counts a changed exit status too: no further input could do better.
func (e *Exam) exposes(ctx context.Context, c suite.Case, mutant Mutant) (bool, error) {
	outcome, err := e.mutantBench().Run(ctx, e.Job(mutant.binary, c))
	if err != nil || !outcome.Succeeded() {
		return true, err
	}
	compared, err := e.Compare(ctx, c.Input, c.Expected, outcome.Stdout)
	return compared.Verdict != result.Pass, err
}
