package repair

import (
	"testing"

	"grader/grader/cc"
	"grader/grader/config"
	"grader/grader/machine"
	"grader/grader/sandbox"
	"grader/grader/suite"
	"grader/internal/c/syntax"
	"grader/internal/program"
	"grader/internal/run/trial"
)

func TestATrialSettlesTestsOnlyIfItShowsTheFault(t *testing.T) {
	m, err := machine.Open(t.Context(), machine.Options{Sandbox: sandbox.Auto})
	if err != nil {
		t.Fatal(err)
	}
	defer m.Close()
	unit := cc.Unit{Name: "a.c", Source: "#include <stdio.h>\nint main(void) { puts(\"1\"); return 0; }\n"}
	exam := &config.Exam{Input: []string{config.Stdin}, Limits: sandbox.Limits{Memory: 256 << 20, Stack: 8 << 20}}
	p := &program.Program{Build: cc.Build{Unit: unit}, Terms: program.Terms{Exam: exam}, Runners: m.Runners("")}
	bench, err := trial.NewBoard(trial.Parse(unit, 0)).Build(t.Context(), p, 0)
	if bench == nil {
		t.Fatal("it does not build: ", err)
	}
	for name, c := range map[string]struct {
		expected, spare string
		cure            edit
		settled         int
	}{
		"the trial fails without the cure":  {"2\n", "1\n", edit{stmt: &syntax.Stmt{}}, 2},
		"the cure fails a spare test":       {"2\n", "3\n", edit{stmt: &syntax.Stmt{}}, 1},
		"the trial passes without the cure": {"1\n", "1\n", edit{stmt: &syntax.Stmt{}}, 0},
		"the cure is of no one statement":   {"2\n", "1\n", edit{}, 0},
	} {
		b := newBaseline([]test{{Case: suite.Case{Expected: c.expected}}}, []test{{Case: suite.Case{Expected: c.spare}}}, []trial.Result{{}})
		passed, err := b.settledBy(t.Context(), bench, c.cure)
		if err != nil || len(passed) != c.settled {
			t.Errorf("%s: got %v, %v", name, passed, err)
		}
	}
}
