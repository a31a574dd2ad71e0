package exam

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"grader/grader/result"
	"grader/grader/suite"
	"grader/internal/judge/stream"
	"grader/internal/program"
)

// SortSurvivors looks again at mutants whose answers are all right. It drops those that
// a deduction catches, and sets apart those that change only what the exam never marks.
func (e *Exam) SortSurvivors(ctx context.Context, mutants []Mutant, cases []suite.Case) (missed, unmarked []Mutant, err error) {
	pays, isUnmarked := make([]bool, len(mutants)), make([]bool, len(mutants))
	err = e.Each(len(mutants), func(i int) (err error) {
		pays[i], err = e.paysForMemory(ctx, mutants[i], cases)
		if err == nil && !pays[i] {
			isUnmarked[i], err = e.isUnmarked(ctx, mutants[i], cases)
		}
		return err
	})
	for i, m := range mutants {
		if isUnmarked[i] {
			unmarked = append(unmarked, m)
		} else if !pays[i] {
			missed = append(missed, m)
		}
	}
	return missed, unmarked, err
}

func (e *Exam) paysForMemory(ctx context.Context, m Mutant, cases []suite.Case) (bool, error) {
	leaksCost := e.Deductions.Leak.Points > 0
	if !leaksCost && e.Deductions.MemoryError.Points == 0 {
		return false, nil
	}
	runs := passingRuns(cases)
	err := m.built.CheckMemory(ctx, runs)
	return slices.ContainsFunc(runs, func(r program.Run) bool { return r.Memory.Misuse != nil || leaksCost && len(r.Memory.Leaks) > 0 }), err
}

func passingRuns(cases []suite.Case) []program.Run {
	runs := make([]program.Run, len(cases))
	for i, c := range cases {
		runs[i] = program.Run{Case: c, Verdict: result.Pass}
	}
	return runs
}

var (
	release = regexp.MustCompile(`^(free|fclose)\s*\(`)
	message = regexp.MustCompile(`^(f?printf|f?puts|perror|write|putchar)\s*\(`)
)

// isUnmarked is true of a dropped free or fclose that the exam has no price for, and of
// a change to a message that goes with a failing status or to standard error.
func (e *Exam) isUnmarked(ctx context.Context, m Mutant, cases []suite.Case) (bool, error) {
	if release.MatchString(m.Change) {
		return e.Deductions.Leak.Points == 0 || !e.UnfreedLeaks, nil
	}
	line := strings.TrimSpace(strings.Split(m.Source, "\n")[m.Line-1])
	if !message.MatchString(m.Change) && !message.MatchString(line) {
		return false, nil
	}
	for _, c := range cases {
		changed, err := m.built.Execute(ctx, c, m.built.Job(c))
		if err != nil {
			return false, err
		}
		original, err := e.model.Execute(ctx, c, e.model.Job(c))
		if err != nil {
			return false, err
		}
		_, status := stream.CutStatus(c.Expected)
		if changed.Outcome.Stderr != original.Outcome.Stderr || status != 0 && !changed.Printed(c.Expected) {
			return true, nil
		}
	}
	return false, nil
}
