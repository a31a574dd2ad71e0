//go:build linux

package program

import (
	"context"
	"slices"
	"strings"
	"testing"
	"time"

	"grader/grader/cc"
	"grader/grader/config"
	"grader/grader/machine"
	"grader/grader/result"
	"grader/grader/sandbox"
	"grader/grader/suite"
)

func TestABanThatGccCannotCheckIsRefusedAtOnce(t *testing.T) {
	m, err := machine.Open(t.Context(), machine.Options{Sandbox: sandbox.Auto})
	if err != nil {
		t.Fatal(err)
	}
	defer m.Close()
	runners := m.Runners("")
	gcc := runners.Compiler.Run
	// Spoiling the flag has gcc refuse it, as gcc 9 does.
	runners.Compiler.Run = func(ctx context.Context, job sandbox.Job) (sandbox.Outcome, error) {
		if i := slices.Index(job.Args, "-fcallgraph-info"); i >= 0 {
			job.Args[i] += "-not"
		}
		return gcc(ctx, job)
	}
	err = TrySettings(t.Context(), &config.Exam{Source: "e.c", Bans: cc.Bans{Rules: []string{cc.Recursion}}}, runners)
	if err == nil || !strings.Contains(err.Error(), "needs gcc 10") {
		t.Errorf("got %v", err)
	}
}

func TestTheReleasedFindLeaksStillNamesTheLine(t *testing.T) {
	const source = "#include <stdio.h>\n#include <stdlib.h>\nint main(void) {\n\tif (getchar() == 'y') { char *lost = malloc(8); lost = NULL; }\n\treturn 0;\n}\n"
	m, err := machine.Open(t.Context(), machine.Options{Sandbox: sandbox.Auto})
	if err != nil {
		t.Fatal(err)
	}
	defer m.Close()
	limits := sandbox.Limits{CPU: time.Second, Wall: 5 * time.Second, Memory: 256 << 20, Stack: 8 << 20, Output: 1 << 20, Disk: 1 << 20}
	terms := Terms{Exam: &config.Exam{Input: []string{config.Stdin}, Limits: limits}}
	p, err := Build(t.Context(), terms, m.Runners(""), cc.Unit{Name: "a.c", Source: source})
	if err != nil {
		t.Fatal(err)
	}
	runs := []Run{{Case: suite.Case{Input: "y"}, Verdict: result.Pass}, {Case: suite.Case{Input: "n"}, Verdict: result.Pass}}
	lines, looked, err := p.FindLeaks(t.Context(), runs)
	if err != nil || !looked || len(lines) != 1 || lines[0].Line != 4 || !runs[0].Leaks || runs[1].Leaks {
		t.Errorf("got %+v, %v, %v, and leaks of %v and %v", lines, looked, err, runs[0].Leaks, runs[1].Leaks)
	}
}
