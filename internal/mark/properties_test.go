package mark

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"grader/grader/config"
	"grader/grader/result"
	"grader/grader/suite"
	"grader/internal/judge"
	"grader/internal/program"
	"grader/reference"
)

// A paper is a model for inputs of numbers, with the strings of its source.
type paper struct {
	name, source string
	answer       func(numbers []int) string
}

func either(isFirst bool, first, second string) string {
	if isFirst {
		return first
	}
	return second
}

func spaced(numbers []int) string { return strings.Trim(fmt.Sprint(numbers), "[]") }

func papers() []paper {
	return []paper{
		{"verdict", `"Found" "Not found"`, func(v []int) string { return either(slices.Contains(v[1:], v[0]), "Found\n", "Not found\n") }},
		{"figures", `"Largest: %d" "Smallest: %d, range: %d"`, func(v []int) string {
			return fmt.Sprintf("Largest: %d\nSmallest: %d, range: %d\n", slices.Max(v), slices.Min(v), slices.Max(v)-slices.Min(v))
		}},
		{"sorting", `"Sorted:"`, func(v []int) string { return "Sorted: " + spaced(slices.Sorted(slices.Values(v))) + "\n" }},
		{"removal", `"%d "`, func(v []int) string {
			return spaced(slices.DeleteFunc(slices.Clone(v), func(n int) bool { return n == slices.Max(v) })) + "\n"
		}},
		{"bills", `"Car %d pays %.2f" "Takings: %.2f"`, func(v []int) (bills string) {
			takings := 0.0
			for _, n := range v {
				fee := float64(max(n-3, 0)) * 1.5
				bills, takings = bills+fmt.Sprintf("Car %d pays %.2f\n", n, fee), takings+fee
			}
			return bills + fmt.Sprintf("Takings: %.2f\n", takings)
		}},
		{"results", `"Student %d: %s" "pass" "fail"`, func(v []int) (lines string) {
			for i, n := range v {
				lines += fmt.Sprintf("Student %d: %s\n", i+1, either(n > 6, "pass", "fail"))
			}
			return lines
		}},
		{"bars", `"*"`, func(v []int) (bars string) {
			for _, n := range v {
				bars += strings.Repeat("*", 1+n/2) + "\n"
			}
			return bars
		}},
	}
}

func numbersOf(c suite.Case) (numbers []int) {
	for field := range strings.FieldsSeq(c.Input) {
		var n int
		fmt.Sscan(field, &n)
		numbers = append(numbers, n)
	}
	return numbers
}

func (p paper) newCase(name string, random *rand.Rand) suite.Case {
	numbers := make([]int, 3+random.IntN(5))
	for i := range numbers {
		numbers[i] = random.IntN(15)
	}
	return suite.Case{Name: name, Input: spaced(numbers) + "\n", Expected: p.answer(numbers)}
}

// score marks a program under `compare: partial`. Cases whose names start with "free" weigh nothing.
func (p paper) score(t *testing.T, cases []suite.Case, prints func(suite.Case) string) result.Points {
	t.Helper()
	settings := &config.Exam{
		Compare: config.Partial, MaxScore: 100 * result.Whole, Input: []string{config.Stdin},
		ConstantOutputCap: &config.Amount{Points: 10 * result.Whole}, Weights: []config.Weight{{Pattern: "free*"}},
	}
	evidence := judge.Evidence{Source: p.source}
	for _, c := range cases {
		evidence.Cases = append(evidence.Cases, judge.Answer{Name: c.Name, Input: c.Input, Expected: c.Expected})
	}
	terms := program.Terms{Exam: settings, Judge: judge.New(settings, reference.Paper{}, evidence), Parse: judge.Data(settings)}
	mark, err := ScoreOf(t.Context(), Exam{Terms: terms, Cases: cases}, prints)
	if err != nil {
		t.Fatal(err)
	}
	return mark.Total
}

// wrongOn is a program that misreads the input of some cases.
func (p paper) wrongOn(names map[string]bool) func(suite.Case) string {
	return func(c suite.Case) string {
		if !names[c.Name] {
			return c.Expected
		}
		return p.answer(append(numbersOf(c), 7, 3)[1:])
	}
}

func someOf(cases []suite.Case, share float64, random *rand.Rand) map[string]bool {
	names := map[string]bool{}
	for _, c := range cases {
		names[c.Name] = random.Float64() < share
	}
	return names
}

// forEveryExam tries a property on each paper, with several seeded sets of 50 cases.
func forEveryExam(t *testing.T, property func(t *testing.T, p paper, cases []suite.Case, random *rand.Rand)) {
	for _, p := range papers() {
		for seed := range uint64(3) {
			t.Run(fmt.Sprint(p.name, "/", seed), func(t *testing.T) {
				random := rand.New(rand.NewPCG(seed, 22))
				var cases []suite.Case
				for i := range 50 {
					cases = append(cases, p.newCase(fmt.Sprint(i), random))
				}
				property(t, p, cases, random)
			})
		}
	}
}

func TestALazyProgramGetsLittleAndARightOneAll(t *testing.T) {
	forEveryExam(t, func(t *testing.T, p paper, cases []suite.Case, _ *rand.Rand) {
		if got := p.score(t, cases, p.wrongOn(nil)); got != 100*result.Whole {
			t.Errorf("a right program gets %s", got)
		}
		lazy := map[string]func(suite.Case) string{
			"printing nothing":  func(suite.Case) string { return "" },
			"copying the input": func(c suite.Case) string { return c.Input },
		}
		for _, other := range cases[:5] {
			lazy["printing "+other.Expected] = func(suite.Case) string { return other.Expected }
		}
		for name, prints := range lazy {
			if got := p.score(t, cases, prints); got > 10*result.Whole {
				t.Errorf("%s gets %s", name, got)
			}
		}
	})
}

func TestACaseThatAProgramPassesCostsItAtMostTwoMarks(t *testing.T) {
	forEveryExam(t, func(t *testing.T, p paper, cases []suite.Case, random *rand.Rand) {
		prints := p.wrongOn(someOf(cases, random.Float64(), random))
		before := p.score(t, cases, prints)
		for _, added := range []suite.Case{p.newCase("new", random), {Name: "new", Input: "\n", Expected: "There are no numbers\n"}} {
			if after := p.score(t, append(slices.Clone(cases), added), prints); after < before-2*result.Whole {
				t.Errorf("adding %q takes it from %s to %s", added.Expected, before, after)
			}
		}
	})
}

func TestMendingACaseNeverLowersTheMark(t *testing.T) {
	forEveryExam(t, func(t *testing.T, p paper, cases []suite.Case, random *rand.Rand) {
		wrong := someOf(cases, 0.9, random)
		before := p.score(t, cases, p.wrongOn(wrong))
		for mended := range slices.Chunk(cases, 5) {
			for _, c := range mended {
				delete(wrong, c.Name)
			}
			after := p.score(t, cases, p.wrongOn(wrong))
			if after < before {
				t.Errorf("mending up to case %s takes it from %s to %s", mended[4].Name, before, after)
			}
			before = after
		}
	})
}

func TestARareCaseIsWorthLittleAndAWeightlessOneNothing(t *testing.T) {
	forEveryExam(t, func(t *testing.T, p paper, cases []suite.Case, random *rand.Rand) {
		special := suite.Case{Name: "rare", Input: "\n", Expected: "There are no numbers\n"}
		if got := p.score(t, append(slices.Clone(cases), special), p.wrongOn(map[string]bool{"rare": true})); got < 90*result.Whole {
			t.Errorf("missing one special case of 51 leaves %s", got)
		}
		special.Name = "free"
		wrong := someOf(cases, 0.3, random)
		without := p.score(t, cases, p.wrongOn(wrong))
		for _, isWrong := range []bool{false, true} {
			wrong["free"] = isWrong
			if with := p.score(t, append(slices.Clone(cases), special), p.wrongOn(wrong)); with != without {
				t.Errorf("a case of weight 0 takes it from %s to %s", without, with)
			}
		}
	})
}
