package exam

import (
	"context"
	"slices"

	"grader/grader/csource"
	"grader/grader/result"
	"grader/grader/suite"
	"grader/internal/program"
)

// A Mutant is the model with one mechanical change.
type Mutant struct {
	csource.Mutant
	// Path is that of the file that was changed.
	Path  string
	file  int
	built *program.Program
}

// mostMutants bounds the time that a long model takes; they are spread evenly.
const mostMutants = 600

// Mutants returns those of the model that compile to another program. An exam
// without a model has none.
func (e *Exam) Mutants(ctx context.Context) ([]Mutant, error) {
	return e.buildMutants(ctx, e.planMutants(mostMutants))
}

// UnexposedMutants is Mutants without those that a trial has seen fail on one of the cases.
// It counts those as exposed.
func (e *Exam) UnexposedMutants(ctx context.Context, cases []suite.Case) (rest []Mutant, exposed int, err error) {
	return e.buildUnexposed(ctx, e.planMutants(mostMutants), cases)
}

func (e *Exam) buildUnexposed(ctx context.Context, planned []Mutant, cases []suite.Case) (rest []Mutant, exposed int, err error) {
	rest, err = e.withoutExposed(ctx, planned, cases)
	if err != nil {
		return nil, 0, err
	}
	exposed = len(planned) - len(rest)
	rest, err = e.buildMutants(ctx, rest)
	return rest, exposed, err
}

// planMutants returns up to so many, which are not yet built.
func (e *Exam) planMutants(most int) []Mutant {
	if e.model == nil {
		return nil
	}
	var all []Mutant
	for i, file := range e.model.Unit.Files() {
		for _, change := range csource.Mutants(file.Content) {
			all = append(all, Mutant{Mutant: change, Path: e.model.paths[i], file: i})
		}
	}
	mutants := make([]Mutant, min(len(all), most))
	for i := range mutants {
		mutants[i] = all[i*len(all)/len(mutants)]
	}
	return mutants
}

// buildMutants returns those that compile to another program than the model.
func (e *Exam) buildMutants(ctx context.Context, mutants []Mutant) ([]Mutant, error) {
	err := e.Each(len(mutants), func(i int) (err error) {
		unit := e.model.Unit.With(mutants[i].file, mutants[i].Source)
		// A mutant that only draws a warning is a mutant still.
		unit.Flags = append(slices.Clone(unit.Flags), "-w")
		mutants[i].built, err = program.Build(ctx, e.Terms(), e.mutantRunners(), unit)
		return err
	})
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(mutants, func(m Mutant) bool { return m.built.Binary == "" || m.built.Binary == e.model.Binary }), nil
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
	var sorted []suite.Case
	for _, index := range order {
		sorted = append(sorted, cases[index])
	}
	killers := make([]int, len(mutants))
	err := e.Each(len(mutants), func(i int) error {
		killers[i] = -1
		series := mutants[i].built.Series(sorted)
		for n, index := range order {
			r, err := series.Run(ctx, n)
			if err != nil || mutants[i].isExposedBy(r) {
				killers[i] = index
				return err
			}
		}
		return nil
	})
	return killers, err
}

// isExposedBy counts a changed exit status too: no further input could do better.
func (m Mutant) isExposedBy(r program.Run) bool {
	return r.Verdict != result.Pass || !m.built.Terms.Answered(r.Outcome)
}
