//go:build linux

package marking_test

import (
	. "grader/internal/rig"

	"bufio"
	"errors"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"
	"time"

	"grader/grader/filelock"
)

// A run changes only what it was given, and a decision is about its facts.

// markedClass has ann, who is right; bob, who is late; and cat, who is absent.
func markedClass(t *testing.T) *Folder {
	f := EchoExam(t, "deadline: 2025-10-10T12:00:00Z")
	f.Write("s/ann/e.c", Program(Echo))
	f.Write("s/ann/notes.txt", "")
	f.Write("s/bob/e.c", Program(Echo))
	f.Write("roster.csv", "ID,Login,Name\n1,ann,Student A\n2,bob,Student B\n3,cat,Student C\n")
	f.Write("times.csv", "ID,Time\nann,2025-10-10 11:00\nbob,2025-10-10 13:00\ncat,2025-10-10 11:00\n")
	f.Run("run", "s", "--roster", "roster.csv", "--times", "times.csv")
	return f
}

func TestAPartialRunKeepsWhatWasKnown(t *testing.T) {
	for _, args := range []string{"s/ann --roster roster.csv", "s/bob", "s --student bob", "s --exam e", "s --student cat", "s"} {
		t.Run(args, func(t *testing.T) {
			f := markedClass(t)
			before := f.Read("reports/marks.csv")
			f.Run(append([]string{"run"}, strings.Fields(args)...)...)
			if after := f.Read("reports/marks.csv"); after != before {
				t.Errorf("before:\n%s\nafter:\n%s", before, after)
			}
			Says(t, f.Read("reports/index.html"), "ann/notes.txt")
		})
	}
}

func TestTheRosterAndTimesOutliveTheirFiles(t *testing.T) {
	f := markedClass(t)
	f.Shell("mv roster.csv people.csv; mv times.csv when.csv")
	f.Run("run", "s")
	f.Want("bob", "late 0 review", "cat", "absent review")
	f.Run("run", "s", "--roster", "", "--times", "")
	f.Want("bob", "graded 100", "cat", "no row")
	f.Write("grader.yaml", f.Read("grader.yaml")+"roster: people.csv\ntimes: when.csv\n")
	f.Run("run", "s")
	f.Want("bob", "late 0 review", "cat", "absent review")
}

func TestLatecomersJoinTheClass(t *testing.T) {
	f := markedClass(t)
	f.Write("latecomers/3/e.c", Program(Echo))
	f.Write("latecomers/dan/e.c", Program(Echo))
	Says(t, f.Run("run", "latecomers", "--roster", "roster.csv"), "Kept 2 results from s")
	for range 2 {
		f.Want("ann", "graded 100", "bob", "late 0 review", "3", "graded 100", "cat", "no row", "1", "no row")
		f.Run("run", "s")
	}
	f.Run("run", "s", "--retire")
	f.Want("3", "no row", "dan", "no row", "cat", "absent review")
}

func TestAnotherExamsDownloadLeavesTheFirst(t *testing.T) {
	f := markedClass(t)
	f.Write("second/ann/checkers.c", PracticeSource(t, "c09"))
	f.Run("run", "second")
	f.Shell("rm -r s; mv second s")
	f.Run("run", "s")
	f.Want("ann", "graded 100", "bob", "late 0 review")
}

func TestOneExamsRunKeepsTheListOfUnmarkedFilesTrue(t *testing.T) {
	f := markedClass(t)
	f.Write("s/ann/checkers.c", PracticeSource(t, "c09"))
	f.Run("run", "s")
	if output := f.Run("run", "s", "--exam", "e"); strings.Contains(output+f.Read("reports/index.html"), "ann/checkers.c") {
		t.Errorf("a marked file is listed:\n%s", output)
	}
}

func TestAMendedCopyGoesToReview(t *testing.T) {
	f := markedClass(t)
	f.Write("fix/ann/e.c", Program(Echo+"/* mended */"))
	for range 2 {
		f.Run("run", "fix/ann/e.c")
		f.Want("ann", "graded 100 review")
	}
	Says(t, f.Read("reports/_history/e/ann/1.yaml.old"), `file: "ann/e.c"`)
}

func TestADecisionReturnsToTheQueueWhenItsFactsChange(t *testing.T) {
	for settings, want := range map[string]string{
		"":                        "graded 85",
		"deductions: {format: 0}": "graded 85 review",
		"max_score: 200":          "graded 85 review",
		"max_score: 20":           "graded 18 review",
	} {
		t.Run(settings, func(t *testing.T) {
			f := EchoExam(t, "")
			f.Write("s/a/e.c", Program(`printf(" %d\n", n);`))
			f.Run("run", "s")
			f.Run("override", "a", "--score", "85", "--reason", "Style")
			f.Write("grader.yaml", "exams: {e: {source: e.c, "+settings+"}}")
			f.Run("run", "s")
			f.Want("a", want)
			f.Run("override", "a", "--withdraw", "score", "--reason", "Not needed")
			Says(t, f.Read("reports/e/a.html"), "No longer counts (withdrawn)", "Style")
		})
	}
}

func TestANewDoubtReopensAConfirmation(t *testing.T) {
	f := EchoExam(t, "")
	f.Write("s/a/e.c", Program(""))
	f.Run("run", "s")
	f.Run("override", "a", "--confirm", "--reason", "Seen")
	f.Write("roster.csv", "ID\nb\n")
	f.Run("run", "s", "--roster", "roster.csv")
	f.Want("a", "graded 0 review")
}

func TestASetMarkOutranksAWaiverUntilItIsWithdrawn(t *testing.T) {
	f := markedClass(t)
	f.Refuses("no such decision", "override", "bob", "--withdraw", "score", "--reason", "Slip")
	f.Run("override", "bob", "--score", "50", "--reason", "Half")
	Says(t, f.Run("override", "bob", "--waive", "late", "--reason", "Ill"), "the mark stays 50", "--withdraw score")
	Says(t, f.Read("reports/index.html"), "set the mark to 50: Half")
	f.Run("override", "bob", "--withdraw", "score", "--reason", "Slip")
	f.Want("bob", "graded 100")
	f.Run("override", "bob", "--withdraw", "all", "--reason", "Not ill")
	f.Want("bob", "late 0 review")
}

func TestDecisionsBesideTheReports(t *testing.T) {
	f := markedClass(t)
	Says(t, f.Shell("grader run s --out . && timeout -k 1 20 grader override ann --score 5 --reason Slip --out ."), "100 -> 5")
}

// awaitLine starts the grader, and returns once it has said something.
func awaitLine(f *Folder, phrase string, args ...string) *exec.Cmd {
	cmd := f.Command(args...)
	stderr, err := cmd.StderrPipe()
	Check(f.T, errors.Join(err, cmd.Start()))
	f.T.Cleanup(func() { cmd.Process.Kill() })
	defer time.AfterFunc(20*time.Second, func() { cmd.Process.Kill() }).Stop()
	for lines := bufio.NewScanner(stderr); lines.Scan(); {
		if strings.Contains(lines.Text(), phrase) {
			return cmd
		}
	}
	f.T.Fatalf("it never said %q", phrase)
	return nil
}

func TestWaitingIsAnnouncedAndUndoesNoDecision(t *testing.T) {
	f := markedClass(t)
	lock, err := filelock.Lock(f.Path("reports"), false)
	Check(t, err)
	interrupted := awaitLine(f, "Waiting for another grader", "override", "ann", "--score", "1", "--reason", "Never")
	Check(t, interrupted.Process.Signal(os.Interrupt))
	interrupted.Wait()

	run := awaitLine(f, "Waiting for another grader", "run", "s")
	f.Write("overrides.yaml", "overrides: [{student: ann, exam: e, score: 85, reason: Meanwhile}]")
	Check(t, errors.Join(lock.Close(), run.Wait()))
	f.Want("ann", "graded 85")
}

func TestAWorkspaceMarksTheSameElsewhereOrSaysWhatDiffers(t *testing.T) {
	f := ReviewedClass(t, "")
	f.Run("override", "slip", "--accept-repair")
	elsewhere := NewFolder(t)
	elsewhere.Env = []string{"GRADER_CACHE=" + elsewhere.Path("cache")}
	f.Shell("tar c . | tar x -m -C " + elsewhere.Dir)
	if said := elsewhere.Run("run", "class", "--exam", "q"); strings.Contains(said, "Since the last run") || elsewhere.Read("reports/q/slip.yaml") != f.Read("reports/q/slip.yaml") {
		t.Errorf("the move made a difference:\n%s", said)
	}
	Says(t, f.Run("--version"), f.Result("q", "good").MarkedWith.Grader)
	Says(t, f.Read("reports/q/good.html"), "<dt>Processor<dd>"+runtime.GOARCH)
	elsewhere.Shell(`sed -i 's/compiler: gcc/compiler: older gcc/; s/grader: .*/grader: commit 0123/; s/processor: .*/processor: vax/' reports/q/*.yaml; echo >> class/good/q.c; echo 3 | tee cases/q/3.in > cases/q/3.out`)
	Says(t, elsewhere.Run("run", "class", "--exam", "q"),
		"the compiler was older gcc", "the grader was commit 0123", "the processor was vax, and is now "+runtime.GOARCH,
		"the cases of q changed (5 results)", "handed in for q changed (good)")
}

func TestADecisionThatIsRecordedSaysSoWhenTheReportsFail(t *testing.T) {
	f := markedClass(t)
	// A limit on the size of files leaves room for the decision, but not for the page.
	said := f.Shell("trap '' XFSZ; ulimit -f 8; grader override ann --adjust -5 --reason Style")
	Says(t, said, "the decision is recorded in overrides.yaml", "do not repeat it")
	f.Run("run", "s")
	f.Want("ann", "graded 95")
}

func TestMixedSettingsAreSaid(t *testing.T) {
	f := markedClass(t)
	f.Write("grader.yaml", Replaced(t, f.Read("grader.yaml"), "source: e.c,", "source: e.c, rubric: {marks: 10, items: {names: -2}},"))
	Says(t, f.Run("run", "s", "--student", "ann"), "not all marked with the same cases and settings")
	Says(t, f.Read("reports/index.html"), "not all marked with the same", "of 100 to 110: mixed settings")
	if said := f.Run("run", "s"); strings.Contains(said+f.Read("reports/index.html"), "not all marked") {
		t.Errorf("the whole class is still said to be mixed:\n%s", said)
	}
}

func TestARenamedFileRetiresItsOldResult(t *testing.T) {
	for _, path := range []string{"s/dan", "s"} {
		f := markedClass(t)
		f.Write("s/dan/e.c", PracticeSource(t, "c09"))
		f.Run("run", "s")
		f.Shell("mv s/dan/e.c s/dan/checkers.c; echo >> s/dan/checkers.c")
		f.Run("run", "s/dan/checkers.c")
		f.Want("dan", "graded 0 review") // one file says nothing of the others
		f.Run("run", path)
		f.Want("dan", "no row", "ann", "graded 100")
	}
}

func TestARespeltIdKeepsOneRow(t *testing.T) {
	for _, roster := range []string{"", "roster.csv"} {
		f := EchoExam(t, "")
		f.Write("roster.csv", "ID,Name\n0429,Student A\nq13,Student B\n")
		f.Write("s/0429/e.c", Program(""))
		f.Write("s/q13/e.c", Program(Echo))
		f.Write("resub/429/e.c", Program(Echo))
		f.Write("resub/Q13/e.c", Program(Echo))
		f.Run("run", "s", "--roster", roster)
		f.Run("run", "resub/429")
		f.Run("run", "resub/Q13")
		f.Want("0429", "graded 100 review", "429", "no row", "q13", "graded 100 review", "Q13", "no row")
	}
}

func TestAPartialRunForgetsNobody(t *testing.T) {
	for _, part := range []string{"s/ann", "s --student ann"} {
		f := markedClass(t)
		before := f.Read("reports/marks.csv")
		f.Write("one.csv", "ID,Login,Name,Time\n1,ann,Student A,2025-10-10 11:00\n")
		Says(t, f.Run(strings.Fields("run "+part+" --roster one.csv --times one.csv")...), "apply to this run only")
		f.Run("run", "s")
		if after := f.Read("reports/marks.csv"); after != before {
			t.Errorf("before:\n%s\nafter:\n%s", before, after)
		}
	}
}
