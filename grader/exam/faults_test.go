package exam

import (
	"strings"
	"testing"

	"grader/reference"
)

func TestOnlyAFaultInGoForeseesWhereItShows(t *testing.T) {
	solving := func(change func(string) string) func(string) (string, error) {
		return func(input string) (string, error) { return change(input), nil }
	}
	e := &Exam{
		Paper: reference.Paper{
			Solve: solving(func(input string) string { return input }),
			Parse: strings.TrimSpace,
			Faults: []reference.Fault{
				{Name: "in Go", Solve: solving(func(input string) string { return strings.ToLower(input) + " " })},
				{Name: "in C"},
			},
		},
		wrongSolutions: map[int]func() (wrongSolution, error){1: func() (wrongSolution, error) { return wrongSolution{}, nil }},
	}
	shows := e.Foresight("in Go")
	if !shows("A") || shows("a") {
		t.Errorf("it shows on wrong data: %v, and on other blanks: %v", shows("A"), shows("a"))
	}
	for _, name := range []string{"in C", "unknown"} {
		if e.Foresight(name) != nil {
			t.Errorf("the fault %q has foresight", name)
		}
	}
}
