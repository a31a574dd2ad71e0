package reference_test

import (
	"os"
	"testing"

	"grader/reference"
	"grader/reference/checkers"
	"grader/reference/scrabble"
)

func TestSample(t *testing.T) {
	for _, p := range []reference.Paper{scrabble.Paper(), checkers.Paper()} {
		want, _ := os.ReadFile("testdata/" + p.Name + ".sample.out")
		got, err := p.Solve(p.Sample)
		if err != nil || got != string(want) || !p.Judge(p.Sample, got).Right() {
			t.Error(got, err, p.Judge(p.Sample, got))
		}
	}
}
