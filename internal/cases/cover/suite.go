package cover

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"

	"grader/reference"
)

// RoundSize is the number of cases that between them reach every situation.
const RoundSize = 50

// A Round is the state shared by the cases that are made to complement each
// other.
type Round struct {
	*rand.Rand
	*Tally
	// Thorough is set for the first round. Later ones only add variety, so
	// they may search less.
	Thorough bool
}

// Between returns a number from low to high.
func (r *Round) Between(low, high int) int { return low + r.IntN(high-low+1) }

// A Recipe makes one kind of case, and adds its features to the tally.
type Recipe struct {
	Name string
	// Once keeps a recipe out of all rounds but the first, for one that is
	// slow or has few different results.
	Once bool
	// Make gets the number of its inputs that were refused as repeats, and
	// must offer more variety as that grows.
	Make func(r *Round, repeats int) string
}

// Once confines a recipe to the first round.
func Once(r Recipe) Recipe {
	r.Once = true
	return r
}

// A Generator makes suites for one paper.
type Generator struct {
	// Recipes holds RoundSize recipes, so ordered that the first few alone
	// are a fair mix.
	Recipes    []Recipe
	Situations []string
	Reaches    func(input string) []string
}

const (
	maxRepeats = 1000
	maxRounds  = 20
)

// Generate is a reference.Paper's Generate.
func (g Generator) Generate(seed uint64, count int, taken []string) ([]reference.Case, error) {
	if count < 0 {
		return nil, fmt.Errorf("cannot make %d cases; ask for one or more", count)
	}
	used := make(map[string]bool, len(taken))
	for _, input := range taken {
		used[input] = true
	}
	round := &Round{Rand: rand.New(rand.NewPCG(seed, RoundSize)), Tally: new(Tally), Thorough: true}
	cases, err := g.firstRound(round, min(count, RoundSize), used)
	round.Thorough = false
	g.Recipes = slices.DeleteFunc(slices.Clone(g.Recipes), func(r Recipe) bool { return r.Once })
	for err == nil && len(cases) < count {
		var more []reference.Case
		more, err = g.round(round, min(count-len(cases), len(g.Recipes)), used)
		cases = append(cases, more...)
	}
	if err != nil {
		return nil, err
	}
	uses := map[string]int{}
	for i, c := range cases {
		if uses[c.Name]++; uses[c.Name] > 1 {
			cases[i].Name = fmt.Sprintf("%s-%d", c.Name, uses[c.Name])
		}
	}
	return cases, nil
}

// firstRound starts again whenever chance leaves a situation out.
func (g Generator) firstRound(r *Round, count int, used map[string]bool) ([]reference.Case, error) {
	for range maxRounds {
		cases, err := g.round(r, count, maps.Clone(used))
		if err != nil || count < RoundSize || g.reachesAll(cases) {
			for _, c := range cases {
				used[c.Input] = true
			}
			return cases, err
		}
		*r.Tally = Tally{}
	}
	return nil, fmt.Errorf("%d tries did not reach every situation; try another seed", maxRounds)
}

func (g Generator) reachesAll(cases []reference.Case) bool {
	reached := map[string]bool{}
	for _, c := range cases {
		for _, name := range g.Reaches(c.Input) {
			reached[name] = true
		}
	}
	return len(reached) == len(g.Situations)
}

func (g Generator) round(r *Round, count int, used map[string]bool) ([]reference.Case, error) {
	cases := make([]reference.Case, count)
	for i, recipe := range g.Recipes[:count] {
		input := recipe.Make(r, 0)
		for repeats := 1; used[input]; repeats++ {
			if repeats > maxRepeats {
				return nil, fmt.Errorf("found no new case of the kind %s; ask for fewer", recipe.Name)
			}
			input = recipe.Make(r, repeats)
		}
		used[input] = true
		cases[i] = reference.Case{Name: recipe.Name, Input: input}
	}
	return cases, nil
}
