package grader

import (
	"fmt"
	"slices"
	"testing"

	"grader/grader/config"
	"grader/grader/result"
)

func TestScore(t *testing.T) {
	made := 0
	ran := func(verdict, printed result.Verdict, earned, possible int) run {
		made++
		r := run{verdict: verdict}
		r.Name, r.Expected, r.outcome.Stdout = string(verdict), fmt.Sprint(made), fmt.Sprint(made)
		r.compared.Verdict, r.compared.Earned, r.compared.Possible = printed, earned, possible
		return r
	}
	pass, format := ran(result.Pass, result.Pass, 1, 1), ran(result.Misformat, result.Misformat, 1, 1)
	half, crash := ran(result.Wrong, result.Wrong, 1, 2), ran(result.Crash, result.Misformat, 1, 1)
	constant := half
	constant.outcome.Stdout = pass.outcome.Stdout
	tests := []struct {
		name    string
		runs    []run
		weights []config.Weight
		want    string
	}{
		{"whitespace is free", []run{pass, ran(result.Whitespace, result.Whitespace, 1, 1)}, nil, "100"},
		{"format, once", []run{format, pass, format}, nil, "90"},
		{"crash and format, each once", []run{crash, pass, crash}, nil, "80"},
		{"rounded once", []run{pass, pass, half}, nil, "83.33"},
		{"never up to full marks", append(slices.Repeat([]run{pass}, 99), ran(result.Wrong, result.Wrong, 99999, 100000)), nil, "99.99"},
		{"never below zero", []run{ran(result.Timeout, result.Wrong, 1, 50)}, nil, "0"},
		{"weights", []run{pass, half}, []config.Weight{{Pattern: "wrong", Weight: 3 * result.Whole}}, "62.5"},
		{"no weight, no deduction", []run{pass, crash}, []config.Weight{{Pattern: "crash"}}, "100"},
		{"constants", []run{pass, constant}, nil, "10"},
	}
	ten := config.Amount{Points: 10 * result.Whole}
	for _, test := range tests {
		exam := &config.Exam{MaxScore: 100 * result.Whole, Deductions: config.Deductions{Format: ten, Crash: ten}, ConstantOutputCap: &ten, Weights: test.weights}
		if steps, total := score(exam, test.runs); total.String() != test.want {
			t.Errorf("%s: got %s from %v, want %s", test.name, total, steps, test.want)
		}
	}
}
