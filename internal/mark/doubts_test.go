package mark

import (
	"fmt"
	"strings"
	"testing"

	"grader/grader/config"
	"grader/grader/result"
	"grader/grader/sandbox"
	"grader/internal/judge"
	"grader/internal/program"
)

func TestWhichMarksAreDoubted(t *testing.T) {
	ran := func(verdict result.Verdict, output string) program.Run {
		r := program.Run{Verdict: verdict, Judged: judge.Wrong("")}
		if verdict.Passed() || verdict == result.Misformat {
			r.Judged = judge.Right(verdict, "")
		}
		// Only a run that finished would be repeated, which needs a sandbox.
		r.Expected, r.Outcome = string(verdict), sandbox.Outcome{Stdout: output, Ending: sandbox.OutOfCPU}
		return r
	}
	pass, wrong, cutShort := ran(result.Pass, "1"), ran(result.Wrong, "2"), ran(result.Timeout, "")
	cutShort.CutShort = true
	weightless := cutShort
	weightless.Name = "free"
	for name, test := range map[string]struct {
		runs []program.Run
		want string
	}{
		"right and wrong":         {[]program.Run{pass, wrong}, ""},
		"never in the layout":     {[]program.Run{ran(result.Wrong, "3"), wrong}, "its layout"},
		"in a layout of its own":  {[]program.Run{pass, ran(result.Misformat, "3"), wrong}, "its layout"},
		"constant":                {[]program.Run{pass, ran(result.Wrong, "1")}, "the same whatever the input"},
		"stopped early":           {[]program.Run{pass, cutShort}, "stopped early"},
		"stopped early, for free": {[]program.Run{pass, weightless}, ""},
	} {
		settings := &config.Exam{MaxScore: 100, Weights: []config.Weight{{Pattern: "free"}}}
		e := &Evaluation{Program: &program.Program{Terms: program.Terms{Exam: settings, Judge: judge.Judge{Guesses: true}}}, Runs: test.runs}
		e.Earned = Score(e.Terms, e.Runs).Total
		err := e.raiseDoubts(t.Context())
		if err != nil || (len(e.Doubts) == 0) != (test.want == "") || !strings.Contains(fmt.Sprint(e.Doubts), test.want) {
			t.Errorf("%s: the doubts are %v (%v), want %q", name, e.Doubts, err, test.want)
		}
	}
}
