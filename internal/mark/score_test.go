package mark

import (
	"fmt"
	"slices"
	"testing"

	"grader/grader/config"
	"grader/grader/result"
	"grader/internal/program"
)

func TestScore(t *testing.T) {
	made := 0
	ran := func(verdict, printed result.Verdict, earned, possible int) program.Run {
		made++
		r := program.Run{Verdict: verdict}
		r.Name, r.Expected, r.Outcome.Stdout = string(verdict), fmt.Sprint(made), fmt.Sprint(made)
		r.Judged.Verdict, r.Judged.Earned, r.Judged.Possible = printed, earned, possible
		return r
	}
	pass, format := ran(result.Pass, result.Pass, 1, 1), ran(result.Misformat, result.Misformat, 1, 1)
	half, crash := ran(result.Wrong, result.Wrong, 1, 2), ran(result.Crash, result.Misformat, 1, 1)
	constant := half
	constant.Outcome.Stdout = pass.Outcome.Stdout
	tests := []struct {
		name    string
		runs    []program.Run
		weights []config.Weight
		want    string
	}{
		{"whitespace is free", []program.Run{pass, ran(result.Whitespace, result.Whitespace, 1, 1)}, nil, "100"},
		{"format, once", []program.Run{format, pass, format}, nil, "90"},
		{"crash and format, each once", []program.Run{crash, pass, crash}, nil, "80"},
		{"rounded once", []program.Run{pass, pass, half}, nil, "83.33"},
		{"never up to full marks", append(slices.Repeat([]program.Run{pass}, 99), ran(result.Wrong, result.Wrong, 99999, 100000)), nil, "99.99"},
		{"never below zero", []program.Run{ran(result.Timeout, result.Wrong, 1, 50)}, nil, "0"},
		{"weights", []program.Run{pass, half}, []config.Weight{{Pattern: "wrong", Weight: 3 * result.Whole}}, "62.5"},
		{"no weight, no deduction", []program.Run{pass, crash}, []config.Weight{{Pattern: "crash"}}, "100"},
		{"constants", []program.Run{pass, constant}, nil, "10"},
	}
	ten := config.Amount{Points: 10 * result.Whole}
	for _, test := range tests {
		exam := &config.Exam{MaxScore: 100 * result.Whole, Deductions: config.Deductions{Format: ten, Crash: ten}, ConstantOutputCap: &ten, Weights: test.weights}
		if got := Score(program.Terms{Exam: exam}, test.runs); got.Total.String() != test.want {
			t.Errorf("%s: got %s from %v, want %s", test.name, got.Total, got.Steps, test.want)
		}
	}
}
