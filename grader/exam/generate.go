package exam

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"

	"grader/grader/suite"
	"grader/reference"
)

// spareInputs is how many more inputs are drawn than asked for, to choose from.
const spareInputs = 200

// generate is a reference.Paper's Generate for the examiner's generator. It
// prefers inputs that expose mutants of the model that taken does not.
func (e *Exam) generate(ctx context.Context, seed uint64, count int, taken []string) ([]reference.Case, error) {
	pool, err := e.Draw(ctx, seed, count+spareInputs, taken)
	if err != nil {
		return nil, err
	}
	if len(pool) < count {
		return nil, fmt.Errorf("%s gave only %d new inputs; ask for fewer, or have it vary more with its seed, argv[1]", e.generator.name, len(pool))
	}
	kills, err := e.newKills(ctx, pool, taken)
	if err != nil {
		return nil, err
	}
	order := slices.SortedFunc(maps.Keys(kills), func(a, b int) int {
		return cmp.Or(cmp.Compare(len(kills[b]), len(kills[a])), cmp.Compare(a, b))
	})
	for i := range pool {
		if kills[i] == nil {
			order = append(order, i)
		}
	}
	var cases []reference.Case
	for _, i := range order[:count] {
		name := pool[i].Name
		if kills[i] != nil {
			name = fmt.Sprintf("model-line-%d-%s", kills[i][0].Line, name)
		}
		cases = append(cases, reference.Case{Name: name, Input: pool[i].Input})
	}
	return cases, nil
}

// newKills returns, by index in pool, the mutants that only pool exposes.
func (e *Exam) newKills(ctx context.Context, pool []suite.Case, taken []string) (map[int][]Mutant, error) {
	known := make([]suite.Case, len(taken))
	err := e.Each(len(taken), func(i int) (err error) {
		known[i].Input = taken[i]
		known[i].Expected, err = e.Paper.Solve(taken[i])
		return err
	})
	if err != nil {
		return nil, err
	}
	mutants, err := e.Mutants(ctx)
	if err != nil {
		return nil, err
	}
	if mutants, err = e.Survivors(ctx, mutants, known); err != nil {
		return nil, err
	}
	killers, err := e.killers(ctx, mutants, pool[:min(len(pool), 2*spareInputs)])
	kills := map[int][]Mutant{}
	for i, killer := range killers {
		if killer >= 0 {
			kills[killer] = append(kills[killer], mutants[i])
		}
	}
	return kills, err
}

// Draw returns up to count distinct cases from the examiner's generator or
// input_format, with their expected output; fewer if they keep repeating. An exam
// with neither gives none.
func (e *Exam) Draw(ctx context.Context, seed uint64, count int, taken []string) ([]suite.Case, error) {
	if e.generator == nil {
		return e.drawFromFormat(ctx, seed, count, taken)
	}
	if e.Paper.Solve == nil {
		return nil, fmt.Errorf("%s: a generator needs a `model:` to work out the expected output; add one", e.Generator.Origin)
	}
	seen := map[string]bool{}
	for _, input := range taken {
		seen[input] = true
	}
	random := rand.New(rand.NewPCG(seed, 0))
	var cases []suite.Case
	for tries := 0; len(cases) < count && tries < 5*count; tries++ {
		seed := random.Int32()
		c := suite.Case{Name: fmt.Sprintf("seed-%d", seed), Path: fmt.Sprintf("what %s prints for seed %d", e.generator.name, seed)}
		input, err := e.generator.draw(ctx, seed)
		if err != nil {
			return nil, fmt.Errorf("seed %d: %w", seed, err)
		}
		if c.Input, err = e.Clean(c.Path, input); err != nil {
			return nil, err
		}
		if seen[c.Input] {
			continue
		}
		if c.Expected, err = e.Paper.Solve(c.Input); err != nil {
			return nil, fmt.Errorf("%s: %w", c.Path, err)
		}
		cases, seen[c.Input] = append(cases, c), true
	}
	return cases, nil
}
