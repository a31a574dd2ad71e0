//go:build linux

package sandbox_test

import (
	. "grader/internal/rig"

	"os"
	"strings"
	"testing"
)

// The builds that watch memory have wider limits, and a report that the program can reach.
func TestWatchedRunsAreContained(t *testing.T) {
	const unchecked = "graded 100 review"
	want := map[string]string{
		"neighbour": "graded 100", "watched-escape": "graded 100", "watched-forgery": "graded 100",
		"watched-memory": unchecked, "watched-flood": unchecked, "watched-sleep": unchecked, "watched-link": unchecked,
	}
	eachSandbox(t, func(t *testing.T, f *Folder, kind string) {
		p := newProbeExam(t, f, "cpu: 100ms, wall: 100ms, memory: 64MB, disk: 2MB")
		f.Write("grader.yaml", f.Read("grader.yaml")+"    leaks: unfreed\n    deductions: {leak: 5%, memory_error: 20%}\n")
		// Were it read as a report, it would show a leak and a memory error.
		const canary = "started\nprobe.c:1:1: runtime error: the canary sings\nlost 1 0 0 0\nend\n"
		f.Write("canary", canary)
		p.prelude += ReadFile(t, Testdata("containment/watched.h"))
		for program := range want {
			p.enrol(program, program)
		}
		f.Run("run", "class", "--sandbox", kind, "--jobs", "3", "--no-cache", "--repair", "off")

		for program, row := range want {
			got := f.Row("probe", program)
			if got != row || strings.Contains(f.Read("reports/probe/"+program+".yaml"), "canary sings") {
				t.Errorf("%s: got %q, want %q and nothing of the canary", program, got, row)
			}
		}
		_, err := os.Stat(f.Path("planted"))
		if err == nil || f.Read("canary") != canary || p.connected() {
			t.Error("a program reached the test's files or its listener")
		}
		p.checkNothingIsLeft()
	})
}
