//go:build linux

package program

import (
	"context"
	"slices"
	"strings"
	"testing"

	"grader/grader/cc"
	"grader/grader/config"
	"grader/grader/machine"
	"grader/grader/sandbox"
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
