package grader

import (
	"context"
	"slices"

	"grader/grader/exam"
	"grader/grader/result"
	"grader/grader/suite"
	"grader/internal/judge"
	"grader/internal/mark"
)

// An Audit says how strong an exam's cases are.
type Audit struct {
	Faults, Situations []Check
	// Mutants counts those of the model that were tried.
	Mutants int
	// Missed mutants survive the cases. Alike ones survive the generator's
	// inputs as well, so perhaps no input can tell them from the model.
	Missed, Alike []exam.Mutant
	// Unmarked mutants change only what the exam does not mark, so no case could catch them.
	Unmarked []exam.Mutant
	// Unreached are the lines of the model, by number, that no case runs.
	Unreached []string
	// Shortfalls say which sizes of the input_format no case reaches.
	Shortfalls []string
	// ConstantScore is the best mark found for a program that prints constants.
	ConstantScore result.Points
	// EmptyScore is the mark for one that prints nothing.
	EmptyScore result.Points
}

// A Check is something that the cases should catch or reach.
type Check struct {
	Name string
	// Case is the shortest that does, or empty.
	Case string
}

// Misses returns the names of the checks that no case meets.
func Misses(checks []Check) []string {
	var names []string
	for _, check := range checks {
		if check.Case == "" {
			names = append(names, check.Name)
		}
	}
	return names
}

// counted returns the cases that can affect a mark, shortest first.
func counted(e *exam.Exam) []suite.Case {
	var cases []suite.Case
	for _, i := range suite.ShortestFirst(e.Cases) {
		if e.Weight(e.Cases[i].Name) > 0 {
			cases = append(cases, e.Cases[i])
		}
	}
	return cases
}

// CheckFaults finds a case that catches each known fault.
func CheckFaults(ctx context.Context, e *exam.Exam) ([]Check, error) {
	cases := counted(e)
	checks := make([]Check, len(e.Paper.Faults))
	return checks, e.Each(len(checks), func(i int) error {
		fault := e.Paper.Faults[i]
		checks[i].Name = fault.Name
		for _, c := range cases {
			output, err := fault.Solve(c.Input)
			if err != nil {
				return err
			}
			if judged, err := e.Terms().Judge.Weigh(ctx, judge.Answer{Name: c.Name, Input: c.Input, Expected: c.Expected, Output: output}); err != nil || !judged.Verdict.Passed() {
				checks[i].Case = c.Name
				return err
			}
		}
		return nil
	})
}

// probeInputs is how many generated inputs a surviving mutant is tried on.
const probeInputs = 200

// RunAudit measures the cases against the faults, situations and mutants.
func RunAudit(ctx context.Context, e *exam.Exam) (a Audit, err error) {
	if a.Faults, err = CheckFaults(ctx, e); err != nil {
		return a, err
	}
	a.Situations = checkSituations(e)
	if a.ConstantScore, err = constantScore(ctx, e); err != nil {
		return a, err
	}
	if a.EmptyScore, err = scoreOf(ctx, e, mark.Silence(e.Terms())); err != nil {
		return a, err
	}
	if a.Unreached, err = e.Unreached(ctx, counted(e)); err != nil {
		return a, err
	}
	a.Shortfalls = e.Shortfalls(counted(e))
	mutants, exposed, err := e.UnexposedMutants(ctx, counted(e))
	if err != nil {
		return a, err
	}
	a.Mutants = exposed + len(mutants)
	if a.Missed, err = e.Survivors(ctx, mutants, counted(e)); err != nil || len(a.Missed) == 0 {
		return a, err
	}
	a.Missed, a.Unmarked, err = e.SortSurvivors(ctx, a.Missed, counted(e))
	if err != nil || len(a.Missed) == 0 {
		return a, err
	}
	probes, err := e.Draw(ctx, 1, probeInputs, nil)
	if err != nil || len(probes) == 0 {
		return a, err
	}
	a.Alike, err = e.Survivors(ctx, a.Missed, probes)
	a.Missed = slices.DeleteFunc(a.Missed, func(m exam.Mutant) bool { return slices.Contains(a.Alike, m) })
	return a, err
}

func checkSituations(e *exam.Exam) []Check {
	if e.Paper.Situations == nil || e.Paper.Reaches == nil {
		return nil
	}
	shortest := map[string]string{}
	for _, c := range slices.Backward(counted(e)) {
		for _, situation := range e.Paper.Reaches(c.Input) {
			shortest[situation] = c.Name
		}
	}
	var checks []Check
	for _, situation := range e.Paper.Situations() {
		checks = append(checks, Check{situation, shortest[situation]})
	}
	return checks
}

// mostConstants is how many expected outputs are tried as the constant.
const mostConstants = 20

// constantScore marks programs that print nothing, the first case's expected
// output, or one of the commonest.
func constantScore(ctx context.Context, e *exam.Exam) (result.Points, error) {
	uses := map[string]int{}
	var outputs []string
	for _, c := range counted(e) {
		if uses[c.Expected]++; uses[c.Expected] == 1 {
			outputs = append(outputs, c.Expected)
		}
	}
	slices.SortStableFunc(outputs, func(a, b string) int { return uses[b] - uses[a] })
	var best result.Points
	for _, output := range append(outputs[:min(len(outputs), mostConstants)], mark.Silence(e.Terms()), e.Cases[0].Expected) {
		earned, err := scoreOf(ctx, e, output)
		if err != nil {
			return 0, err
		}
		best = max(best, earned)
	}
	return best, nil
}

// scoreOf marks a program that always prints output.
func scoreOf(ctx context.Context, e *exam.Exam, output string) (result.Points, error) {
	earned, err := mark.ScoreOf(ctx, mark.Exam{Terms: e.Terms(), Cases: e.Cases}, func(suite.Case) string { return output })
	return earned.Total, err
}
