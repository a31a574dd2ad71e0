package reference_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"grader/reference"
)

func meanCredit(p reference.Paper, inputs []string, output func(input string) string) (percent float64) {
	for _, input := range inputs {
		j := p.Judge(input, output(input))
		percent += 100 * float64(j.Earned) / float64(j.Possible) / float64(len(inputs))
	}
	return percent
}

func TestConstantsEarnLittle(t *testing.T) {
	eachPaper(t, func(t *testing.T, p reference.Paper) {
		constants := []string{"", solve(t, p.Solve, p.Sample)}
		for _, f := range p.Faults {
			constants = append(constants, solve(t, f.Solve, p.Sample))
		}
		for _, input := range suite(t, p, 99)[:4] {
			constants = append(constants, solve(t, p.Solve, input))
		}
		slices.Sort(constants)
		most := 0.0
		for _, inputs := range allSuites(t, p) {
			for _, constant := range slices.Compact(slices.Clone(constants)) {
				credit := meanCredit(p, inputs, func(string) string { return constant })
				if most = max(most, credit); credit > 9 {
					t.Errorf("%.1f%% for always printing:\n%.600s", credit, constant)
				}
			}
			t.Logf("the sample's output earns %.1f%%", meanCredit(p, inputs, func(string) string { return solve(t, p.Solve, p.Sample) }))
		}
		t.Logf("the best constant earns %.1f%%", most)
	})
}

// checkJudgement holds for any output at all.
func checkJudgement(t *testing.T, p reference.Paper, input, output string) {
	j := p.Judge(input, output)
	same := p.Parse(output) == p.Parse(solve(t, p.Solve, input))
	if j.Earned < 0 || j.Earned > j.Possible || j.Right() != same || j.Right() != (j.Kind == "") || j.Right() != (j.Reason == "") {
		t.Fatalf("Parse finds the same data: %v, but the judgement is %+v for %q", same, j, output)
	}
	if b := j.Boards; b != nil {
		for i, row := range b.Actual {
			if len(b.Actual) != len(b.Expected) || len(row) != len(b.Expected[i]) {
				t.Fatalf("the boards differ in shape: %q", b.Actual)
			}
		}
	}
}

func TestJudgeAgreesWithParse(t *testing.T) {
	eachPaper(t, func(t *testing.T, p reference.Paper) {
		random := rand.New(rand.NewPCG(3, 4))
		for _, input := range shipped(t, p)[:30] {
			for _, f := range p.Faults {
				checkJudgement(t, p, input, solve(t, f.Solve, input))
			}
			right := solve(t, p.Solve, input)
			for range 100 {
				noise := make([]byte, random.IntN(4))
				for i := range noise {
					noise[i] = byte(random.Uint32())
				}
				from := random.IntN(len(right))
				to := min(len(right), max(0, from+random.IntN(80)-20))
				checkJudgement(t, p, input, right[:from]+string(noise)+right[to:])
			}
		}
	})
}

func FuzzOutput(f *testing.F) {
	for _, p := range papers() {
		f.Add(solve(f, p.Solve, p.Sample))
	}
	f.Add("\x00 \x00 . . . . 1 2 word at (3.5) -1\x1b[")
	f.Fuzz(func(t *testing.T, output string) {
		for _, p := range papers() {
			checkJudgement(t, p, p.Sample, output)
		}
	})
}

func FuzzInput(f *testing.F) {
	for _, p := range papers() {
		f.Add(p.Sample)
	}
	f.Fuzz(func(t *testing.T, input string) {
		for _, p := range papers() {
			if err := p.Validate(input); err != nil {
				if bad := new(reference.InputError); !errors.As(err, &bad) || bad.Line > strings.Count(input, "\n")+1 {
					t.Fatalf("%s: %v", p.Name, err)
				}
			} else if j := p.Judge(input, solve(t, p.Solve, input)); !j.Right() {
				t.Fatalf("%s: the reference itself is wrong: %s", p.Name, j.Reason)
			}
		}
	})
}
