package repair

import (
	"os"
	"slices"
	"testing"

	"grader/grader/cc"
	"grader/grader/config"
	"grader/grader/machine"
	"grader/grader/sandbox"
	"grader/grader/suite"
	"grader/internal/mark"
	"grader/internal/program"
	"grader/internal/run/trial"
	"grader/reference/scrabble"
)

// One operation builds the quick search's edits of a Scrabble answer, and tries each on a small case.
func BenchmarkCandidates(b *testing.B) {
	ctx := b.Context()
	m, err := machine.Open(ctx, machine.Options{Sandbox: sandbox.Auto})
	if err != nil {
		b.Skip(err)
	}
	defer m.Close()
	settings, _ := os.ReadFile("../../../grader.yaml")
	source, _ := os.ReadFile("../../../submissions/keeps-clashing-tiles/scrabble.c")
	all, err := config.Parse(settings, "", nil)
	if err != nil {
		b.Fatal(err)
	}
	c := suite.Case{Input: "7 7 1 cat\n7 7 2 dog\n"}
	c.Expected, _ = scrabble.Paper().Solve(c.Input)
	unit := cc.Unit{Name: "scrabble.c", Source: string(source)}
	p := &program.Program{Build: cc.Build{Unit: unit}, Terms: program.Terms{Exam: all.Exams[0]}, Runners: m.Runners("")}
	s := &search{Task: Task{Evaluation: &mark.Evaluation{Program: p}}}
	tried := 0
	for b.Loop() {
		tree := trial.Parse(unit, 0)
		board := trial.NewBoard(tree)
		var picks []trial.Pick
		for _, e := range s.newEditor(tree).switchable() {
			e.pick.Switch = board.Add(e.switched, budgetFor(Quick).code-board.Size)
			if e.pick.Switch > 0 {
				picks = append(picks, e.pick)
			}
		}
		bench, err := board.Build(ctx, p, 0)
		if bench == nil {
			b.Fatal("the edits do not build: ", err)
		}
		results, _ := bench.Run(ctx, picks, []trial.Case{{Case: c, Steps: 10_000}})
		tried += len(slices.DeleteFunc(results, func(r []trial.Result) bool { return r == nil }))
	}
	b.ReportMetric(float64(tried)/b.Elapsed().Seconds(), "candidates/s")
}
