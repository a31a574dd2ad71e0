//go:build linux

package sandbox_test

import (
	. "grader/internal/rig"

	"strings"
	"testing"
)

// Under a pattern, a program chooses the names of the files that the launcher reads for it.
func TestFilesUnderAPatternAreContained(t *testing.T) {
	want := map[string]string{
		"neighbour": "pass", "pattern-link": "pass", "pattern-heading": "wrong", "pattern-names": "wrong",
		"many-files": "output_limit", "flood-file": "output_limit",
	}
	eachSandbox(t, func(t *testing.T, f *Folder, kind string) {
		p := newProbeExam(t, f, tightLimits)
		f.Write("grader.yaml", f.Read("grader.yaml")+"    output_files: ['*']\n    weights: {2: 0}\n")
		f.Write("cases/probe/1.out", "==> stdout <==\nok\n")
		f.Write("cases/probe/2.out", "==> stdout <==\nok\n\n==> out <==\n")
		f.Write("canary", "the canary sings\n")
		for program := range want {
			p.enrol(program, program)
		}
		f.Run("run", "class", "--sandbox", kind, "--jobs", "3", "--no-cache", "--repair", "off")

		for program, verdict := range want {
			r, report := f.Result("probe", program), f.Read("reports/probe/"+program+".yaml")
			if string(r.Cases[0].Verdict) != verdict || r.Cases[1].Verdict.Passed() {
				t.Errorf("%s: got %q, want %q and then a missing file", program, Verdicts(r), verdict)
			}
			if strings.Contains(report, "canary sings") || strings.Contains(f.Run("show", program), "\x1b[2J") {
				t.Errorf("%s: the report has the canary, or a terminal's code", program)
			}
		}
		p.checkNothingIsLeft()
	})
}
