package cache

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"grader/grader/sandbox"
)

// ran reports whether a job had to run, in a cache opened afresh on dir.
func ran(t *testing.T, dir string, job sandbox.Job, outcome sandbox.Outcome, shared ...string) bool {
	c := Open(dir, 1<<20)
	for _, text := range shared {
		c.Share(text)
	}
	log, didRun := c.JobLog("program"), false
	defer log.Save()
	got, _ := log.Runner("run", func(context.Context, sandbox.Job) (sandbox.Outcome, error) {
		didRun = true
		if outcome.Stderr == "broke" {
			return outcome, errors.New("broke")
		}
		return outcome, nil
	}, sandbox.Outcome.Repeatable)(t.Context(), job)
	if got.Stdout != outcome.Stdout || got.Ending != outcome.Ending {
		t.Errorf("got %+v, want %+v", got, outcome)
	}
	return didRun
}

func TestEveryPartOfAJobIsInItsKey(t *testing.T) {
	dir, large := t.TempDir(), string(make([]byte, 5000))
	jobs := []sandbox.Job{
		{}, {Args: []string{"ab"}}, {Args: []string{"a", "b"}}, {Env: []string{"ab"}}, {Wanted: []string{"ab"}}, {Stdin: "ab"},
		{Files: []sandbox.File{{Name: "ab"}}}, {Program: "ab"},
		{Files: []sandbox.File{{Content: large + "a"}}}, {Files: []sandbox.File{{Content: large + "b"}}},
		{Limits: sandbox.Limits{CPU: 1}}, {Limits: sandbox.Limits{Memory: 1}},
	}
	for _, want := range []bool{true, false} {
		for i, job := range jobs {
			if ran(t, dir, job, sandbox.Outcome{Stdout: fmt.Sprint(i)}) != want {
				t.Errorf("job %d: ran is not %v", i, want)
			}
		}
	}
}

func TestErrorsAndWallClockTimeOutsAreNotKept(t *testing.T) {
	for _, outcome := range []sandbox.Outcome{{Ending: sandbox.OutOfWall}, {Signal: 9}, {Stderr: "broke"}} {
		dir := t.TempDir()
		ran(t, dir, sandbox.Job{}, outcome)
		if !ran(t, dir, sandbox.Job{}, outcome) {
			t.Errorf("%+v was kept", outcome)
		}
	}
}

func TestASharedOutputIsRunAgainOnceNobodyKnowsIt(t *testing.T) {
	dir, outcome := t.TempDir(), sandbox.Outcome{Stdout: "expected"}
	if !ran(t, dir, sandbox.Job{}, outcome, "expected") || ran(t, dir, sandbox.Job{}, outcome, "expected") || !ran(t, dir, sandbox.Job{}, outcome) {
		t.Error("want a run, a hit and a run")
	}
}

func TestDamageNeverGivesAWrongOutcome(t *testing.T) {
	dir, outcome := t.TempDir(), sandbox.Outcome{Stdout: "right"}
	ran(t, dir, sandbox.Job{}, outcome)
	files, _ := filepath.Glob(filepath.Join(dir, "*"))
	whole, _ := os.ReadFile(files[0])
	for i := range whole {
		flipped := append([]byte(nil), whole...)
		flipped[i] ^= 0x10
		os.WriteFile(files[0], flipped, 0o600)
		ran(t, dir, sandbox.Job{}, outcome)
		os.WriteFile(files[0], whole[:i], 0o600)
		if !ran(t, dir, sandbox.Job{}, outcome) {
			t.Fatalf("a file cut to %d bytes was believed", i)
		}
	}
}

func TestRunsAtOnceShareAFolder(t *testing.T) {
	dir := t.TempDir()
	var runs sync.WaitGroup
	for i := range 50 {
		runs.Go(func() { ran(t, dir, sandbox.Job{Stdin: fmt.Sprint(i % 5)}, sandbox.Outcome{Stdout: fmt.Sprint(i % 5)}) })
	}
	runs.Wait()
}

func TestSizeIsBoundedAndOtherFilesStay(t *testing.T) {
	const limit = 100_000
	dir := t.TempDir()
	os.WriteFile(filepath.Join(dir, "mine.runs"), nil, 0o600)
	c := Open(dir, limit)
	for i := range 50 {
		Keep(c, fmt.Sprint(i), func() ([]byte, error) {
			noise := make([]byte, 10_000)
			_, err := rand.Read(noise)
			return noise, err
		})
	}
	c.Prune()
	var size int64
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		info, _ := entry.Info()
		size += info.Size()
	}
	if _, err := os.Stat(filepath.Join(dir, "mine.runs")); err != nil || size > limit || size < limit/2 {
		t.Errorf("%d bytes are left; the other file: %v", size, err)
	}
}
