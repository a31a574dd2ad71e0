package reference_test

import (
	"errors"
	"flag"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"grader/reference"
	"grader/reference/checkers"
	"grader/reference/scrabble"
)

var seeds = flag.Int("seeds", 2, "how many generated suites of 50 cases to check")

func papers() []reference.Paper { return []reference.Paper{scrabble.Paper(), checkers.Paper()} }

func eachPaper(t *testing.T, test func(t *testing.T, p reference.Paper)) {
	for _, p := range papers() {
		t.Run(p.Name, func(t *testing.T) { test(t, p) })
	}
}

func solve(t testing.TB, solver func(string) (string, error), input string) string {
	t.Helper()
	output, err := solver(input)
	if err != nil {
		t.Fatalf("%v in:\n%s", err, input)
	}
	return output
}

type suiteKey struct {
	paper string
	seed  uint64
}

// suites saves each test from generating the same cases again.
var suites sync.Map

func suite(t testing.TB, p reference.Paper, seed uint64) []string {
	t.Helper()
	if inputs, ok := suites.Load(suiteKey{p.Name, seed}); ok {
		return inputs.([]string)
	}
	cases, err := p.Generate(seed, 50, []string{p.Sample})
	if err != nil {
		t.Fatal(err)
	}
	suites.Store(suiteKey{p.Name, seed}, inputsOf(cases))
	return inputsOf(cases)
}

func inputsOf(cases []reference.Case) (inputs []string) {
	for _, c := range cases {
		inputs = append(inputs, c.Input)
	}
	return inputs
}

func seededSuites(t *testing.T, p reference.Paper) (list [][]string) {
	for seed := range uint64(*seeds) {
		list = append(list, suite(t, p, 100+seed))
	}
	return list
}

// shipped returns the cases of a default run, shortest first.
func shipped(t *testing.T, p reference.Paper) []string {
	inputs := []string{p.Sample}
	paths, _ := filepath.Glob(filepath.Join("../cases", p.Name, "*.in"))
	for _, path := range paths {
		inputs = append(inputs, readFile(t, path))
	}
	slices.SortStableFunc(inputs, func(a, b string) int { return len(a) - len(b) })
	return inputs
}

func allSuites(t *testing.T, p reference.Paper) [][]string {
	return append(seededSuites(t, p), shipped(t, p))
}

func TestSampleIsExact(t *testing.T) {
	eachPaper(t, func(t *testing.T, p reference.Paper) {
		if got := solve(t, p.Solve, p.Sample); got != readFile(t, "testdata/"+p.Name+".sample.out") {
			t.Errorf("the sample's output is:\n%s", got)
		}
	})
}

var kebabCase = regexp.MustCompile(`^[a-z0-9]+(-[a-z0-9]+)*$`)

func TestGeneratedCasesAreValidAndDistinct(t *testing.T) {
	eachPaper(t, func(t *testing.T, p reference.Paper) {
		t.Parallel()
		taken := suite(t, p, 100)
		cases, err := p.Generate(100, 10_000, taken)
		if err != nil || len(cases) != 10_000 {
			t.Fatalf("got %d cases: %v", len(cases), err)
		}
		seen := map[string]bool{}
		for _, input := range taken {
			seen[input] = true
		}
		for _, c := range cases {
			if err := p.Validate(c.Input); err != nil {
				t.Fatalf("%s: %v", c.Name, err)
			}
			if seen[c.Input] || seen[c.Name] || !kebabCase.MatchString(c.Name) {
				t.Fatalf("%q is a repeat or is badly named", c.Name)
			}
			seen[c.Input], seen[c.Name] = true, true
		}
	})
}

func TestGenerateDependsOnlyOnItsArguments(t *testing.T) {
	eachPaper(t, func(t *testing.T, p reference.Paper) {
		for _, count := range []int{0, 1, 7} {
			first, err := p.Generate(5, count, nil)
			again, _ := p.Generate(5, count, nil)
			other, _ := p.Generate(6, count, nil)
			if err != nil || len(first) != count || !slices.Equal(first, again) || count > 0 && slices.Equal(first, other) {
				t.Errorf("count %d: got %d cases (%v), or the seed does not decide them", count, len(first), err)
			}
		}
	})
}

func TestShippedCasesAreValidAndDistinct(t *testing.T) {
	eachPaper(t, func(t *testing.T, p reference.Paper) {
		seen := map[string]bool{}
		for _, input := range shipped(t, p) {
			if err := p.Validate(input); err != nil || seen[input] {
				t.Errorf("invalid (%v) or repeated:\n%s", err, input)
			}
			seen[input] = true
		}
	})
}

func TestJunkIsRefused(t *testing.T) {
	eachPaper(t, func(t *testing.T, p reference.Paper) {
		first, _, _ := strings.Cut(p.Sample, "\n")
		for junk, line := range map[string]int{
			"":                         0,
			"\n":                       1,
			first:                      1,
			first + "\r\n":             1,
			first + " \n":              1,
			" " + first + "\n":         1,
			"0" + first + "\n":         1,
			"+" + first + "\n":         1,
			"\ufeff" + first + "\n":    1,
			first + " 1\n":             1,
			first + "\n\n":             2,
			first + "\n1 2 3\n":        2,
			first + "\n-1 0 1 1\n":     2,
			first + "\n1\t2\t1\t2\n":   2,
			first + "\n\x00\xff a b c": 2,
		} {
			var bad *reference.InputError
			if err := p.Validate(junk); !errors.As(err, &bad) || bad.Line != line {
				t.Errorf("Validate(%q) = %v, want an error on line %d", junk, err, line)
			} else if _, solveErr := p.Solve(junk); solveErr == nil || solveErr.Error() != err.Error() {
				t.Errorf("Solve(%q) gives the error %v, want %v", junk, solveErr, err)
			}
		}
	})
}

func TestSuitesReachEverySituation(t *testing.T) {
	eachPaper(t, func(t *testing.T, p reference.Paper) {
		for i, inputs := range allSuites(t, p) {
			reached := map[string]bool{}
			for _, input := range inputs {
				for _, name := range p.Reaches(input) {
					reached[name] = true
				}
			}
			for _, name := range p.Situations() {
				if !reached[name] {
					t.Errorf("suite %d misses: %s", i, name)
				}
			}
		}
		if few, all := len(p.Reaches(p.Sample)), len(p.Situations()); few == 0 || few > all/3 {
			t.Errorf("the sample alone reaches %d of %d situations", few, all)
		}
	})
}

// shortestFailing returns the first shortest input on which a fault shows.
func shortestFailing(t *testing.T, p reference.Paper, f reference.Fault, inputs []string) (string, bool) {
	inputs = slices.Clone(inputs)
	slices.SortStableFunc(inputs, func(a, b string) int { return len(a) - len(b) })
	for _, input := range inputs {
		if !p.Judge(input, solve(t, f.Solve, input)).Right() {
			return input, true
		}
	}
	return "", false
}

func TestSuitesCatchEveryFault(t *testing.T) {
	eachPaper(t, func(t *testing.T, p reference.Paper) {
		for i, inputs := range allSuites(t, p) {
			for _, f := range p.Faults {
				if _, caught := shortestFailing(t, p, f, inputs); !caught {
					t.Errorf("suite %d misses %s", i, f.Name)
				}
			}
		}
	})
}

func TestShippedCasesTellFaultsApart(t *testing.T) {
	eachPaper(t, func(t *testing.T, p reference.Paper) {
		inputs, names := shipped(t, p), map[string]bool{}
		// Faults that have agreed on every input so far share a group.
		groups := [][]reference.Fault{p.Faults}
		for _, input := range inputs {
			var next [][]reference.Fault
			for _, group := range groups {
				byOutput := map[string][]reference.Fault{}
				for _, f := range group {
					data := p.Parse(solve(t, f.Solve, input))
					byOutput[data] = append(byOutput[data], f)
				}
				for _, same := range byOutput {
					if len(same) > 1 {
						next = append(next, same)
					}
				}
			}
			groups = next
		}
		for _, group := range groups {
			t.Errorf("%s and %s agree on every case", group[0].Name, group[1].Name)
		}
		for _, f := range p.Faults {
			if names[f.Name] || !kebabCase.MatchString(f.Name) || !strings.HasSuffix(f.Advice, ".") {
				t.Errorf("%q is a repeat, is badly named or lacks advice", f.Name)
			}
			names[f.Name] = true
		}
	})
}

func TestShrinkKeepsItsContract(t *testing.T) {
	eachPaper(t, func(t *testing.T, p reference.Paper) {
		inputs := shipped(t, p)
		for _, f := range p.Faults {
			start, _ := shortestFailing(t, p, f, inputs)
			kind := p.Judge(start, solve(t, f.Solve, start)).Kind
			sameKind := func(input string) bool { return p.Judge(input, solve(t, f.Solve, input)).Kind == kind }
			for _, budget := range []int{0, 10, 400} {
				runs := 0
				got := p.Shrink(start, budget, func(input string) bool { runs++; return sameKind(input) })
				if runs > budget || !sameKind(got) || strings.Count(got, "\n") > strings.Count(start, "\n") {
					t.Errorf("%s: %d of %d runs gave:\n%s", f.Name, runs, budget, got)
				}
				if budget < 400 {
					continue
				}
				lines, want := strings.Count(got, "\n"), map[string]int{"scrabble": 4, "checkers": 32}[p.Name]
				if capacity := firstLines.FindStringSubmatch(f.Name); capacity != nil {
					want = atoi(t, capacity[1]) + 2
				}
				if lines > want {
					t.Errorf("%s shrinks to %d lines, want at most %d", f.Name, lines, want)
				}
			}
		}
	})
}

var firstLines = regexp.MustCompile(`^first-(\d+)-lines-only$`)

func atoi(t *testing.T, digits string) int {
	n, err := strconv.Atoi(digits)
	if err != nil {
		t.Fatal(err)
	}
	return n
}

func TestShrinkOffersOnlyValidInputs(t *testing.T) {
	eachPaper(t, func(t *testing.T, p reference.Paper) {
		random := rand.New(rand.NewPCG(1, 2))
		for _, start := range suite(t, p, 100) {
			failing := []string{start}
			got := p.Shrink(start, 100, func(input string) bool {
				if err := p.Validate(input); err != nil {
					t.Fatalf("%v in:\n%s", err, input)
				}
				if random.IntN(12) > 0 {
					return false
				}
				failing = append(failing, input)
				return true
			})
			if got != failing[len(failing)-1] {
				t.Fatalf("the result is not the last input that failed:\n%s", got)
			}
		}
	})
}
