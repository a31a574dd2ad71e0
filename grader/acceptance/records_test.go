//go:build linux

package acceptance

import (
	"bufio"
	"errors"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"grader/grader/filelock"
)

// A run changes only what it was given, and a decision is about its facts.

// markedClass has ann, who is right; bob, who is late; and cat, who is absent.
func markedClass(t *testing.T) *folder {
	f := echoExam(t, "deadline: 2025-10-10T12:00:00Z")
	f.write("s/ann/e.c", cProgram(echo))
	f.write("s/ann/notes.txt", "")
	f.write("s/bob/e.c", cProgram(echo))
	f.write("roster.csv", "ID,Login,Name\n1,ann,Student A\n2,bob,Student B\n3,cat,Student C\n")
	f.write("times.csv", "ID,Time\nann,2025-10-10 11:00\nbob,2025-10-10 13:00\ncat,2025-10-10 11:00\n")
	f.run("run", "s", "--roster", "roster.csv", "--times", "times.csv")
	return f
}

func TestAPartialRunKeepsWhatWasKnown(t *testing.T) {
	for _, args := range []string{"s/ann --roster roster.csv", "s/bob", "s --student bob", "s --exam e", "s --student cat", "s"} {
		t.Run(args, func(t *testing.T) {
			f := markedClass(t)
			before := f.read("reports/marks.csv")
			f.run(append([]string{"run"}, strings.Fields(args)...)...)
			if after := f.read("reports/marks.csv"); after != before {
				t.Errorf("before:\n%s\nafter:\n%s", before, after)
			}
			says(t, f.read("reports/index.html"), "ann/notes.txt")
		})
	}
}

func TestTheRosterAndTimesOutliveTheirFiles(t *testing.T) {
	f := markedClass(t)
	f.shell("mv roster.csv people.csv; mv times.csv when.csv")
	f.run("run", "s")
	f.want("bob", "late 0 review", "cat", "absent review")
	f.run("run", "s", "--roster", "", "--times", "")
	f.want("bob", "graded 100", "cat", "no row")
	f.write("grader.yaml", f.read("grader.yaml")+"roster: people.csv\ntimes: when.csv\n")
	f.run("run", "s")
	f.want("bob", "late 0 review", "cat", "absent review")
}

func TestLatecomersJoinTheClass(t *testing.T) {
	f := markedClass(t)
	f.write("latecomers/3/e.c", cProgram(echo))
	f.write("latecomers/dan/e.c", cProgram(echo))
	says(t, f.run("run", "latecomers", "--roster", "roster.csv"), "Kept 2 results from s")
	for range 2 {
		f.want("ann", "graded 100", "bob", "late 0 review", "3", "graded 100", "cat", "no row", "1", "no row")
		f.run("run", "s")
	}
	f.run("run", "s", "--retire")
	f.want("3", "no row", "dan", "no row", "cat", "absent review")
}

func TestAnotherExamsDownloadLeavesTheFirst(t *testing.T) {
	f := markedClass(t)
	f.write("second/ann/checkers.c", practiceSource(t, "c09"))
	f.run("run", "second")
	f.shell("rm -r s; mv second s")
	f.run("run", "s")
	f.want("ann", "graded 100", "bob", "late 0 review")
}

func TestOneExamsRunKeepsTheListOfUnmarkedFilesTrue(t *testing.T) {
	f := markedClass(t)
	f.write("s/ann/checkers.c", practiceSource(t, "c09"))
	f.run("run", "s")
	if output := f.run("run", "s", "--exam", "e"); strings.Contains(output+f.read("reports/index.html"), "ann/checkers.c") {
		t.Errorf("a marked file is listed:\n%s", output)
	}
}

func TestAMendedCopyGoesToReview(t *testing.T) {
	f := markedClass(t)
	f.write("fix/ann/e.c", cProgram(echo+"/* mended */"))
	for range 2 {
		f.run("run", "fix/ann/e.c")
		f.want("ann", "graded 100 review")
	}
	says(t, f.read("reports/_history/e/ann/1.yaml.old"), `file: "ann/e.c"`)
}

func TestADecisionReturnsToTheQueueWhenItsFactsChange(t *testing.T) {
	for settings, want := range map[string]string{
		"":                        "graded 85",
		"deductions: {format: 0}": "graded 85 review",
		"max_score: 200":          "graded 85 review",
		"max_score: 20":           "graded 18 review",
	} {
		t.Run(settings, func(t *testing.T) {
			f := echoExam(t, "")
			f.write("s/a/e.c", cProgram(`printf(" %d\n", n);`))
			f.run("run", "s")
			f.run("override", "a", "--score", "85", "--reason", "Style")
			f.write("grader.yaml", "exams: {e: {source: e.c, "+settings+"}}")
			f.run("run", "s")
			f.want("a", want)
			f.run("override", "a", "--withdraw", "score", "--reason", "Not needed")
			says(t, f.read("reports/e/a.html"), "No longer counts (withdrawn)", "Style")
		})
	}
}

func TestANewDoubtReopensAConfirmation(t *testing.T) {
	f := echoExam(t, "")
	f.write("s/a/e.c", cProgram(""))
	f.run("run", "s")
	f.run("override", "a", "--confirm", "--reason", "Seen")
	f.write("roster.csv", "ID\nb\n")
	f.run("run", "s", "--roster", "roster.csv")
	f.want("a", "graded 0 review")
}

func TestASetMarkOutranksAWaiverUntilItIsWithdrawn(t *testing.T) {
	f := markedClass(t)
	f.refuses("no such decision", "override", "bob", "--withdraw", "score", "--reason", "Slip")
	f.run("override", "bob", "--score", "50", "--reason", "Half")
	says(t, f.run("override", "bob", "--waive", "late", "--reason", "Ill"), "the mark stays 50", "--withdraw score")
	says(t, f.read("reports/index.html"), "set the mark to 50: Half")
	f.run("override", "bob", "--withdraw", "score", "--reason", "Slip")
	f.want("bob", "graded 100")
	f.run("override", "bob", "--withdraw", "all", "--reason", "Not ill")
	f.want("bob", "late 0 review")
}

func TestDecisionsBesideTheReports(t *testing.T) {
	f := markedClass(t)
	says(t, f.shell("grader run s --out . && timeout -k 1 20 grader override ann --score 5 --reason Slip --out ."), "100 -> 5")
}

// awaitLine starts the grader, and returns once it has said something.
func (f *folder) awaitLine(phrase string, args ...string) *exec.Cmd {
	cmd := f.command(args...)
	stderr, err := cmd.StderrPipe()
	check(f.t, errors.Join(err, cmd.Start()))
	f.t.Cleanup(func() { cmd.Process.Kill() })
	defer time.AfterFunc(20*time.Second, func() { cmd.Process.Kill() }).Stop()
	for lines := bufio.NewScanner(stderr); lines.Scan(); {
		if strings.Contains(lines.Text(), phrase) {
			return cmd
		}
	}
	f.t.Fatalf("it never said %q", phrase)
	return nil
}

func TestWaitingIsAnnouncedAndUndoesNoDecision(t *testing.T) {
	f := markedClass(t)
	lock, err := filelock.Lock(f.path("reports"), false)
	check(t, err)
	interrupted := f.awaitLine("Waiting for another grader", "override", "ann", "--score", "1", "--reason", "Never")
	check(t, interrupted.Process.Signal(os.Interrupt))
	interrupted.Wait()

	run := f.awaitLine("Waiting for another grader", "run", "s")
	f.write("overrides.yaml", "overrides: [{student: ann, exam: e, score: 85, reason: Meanwhile}]")
	check(t, errors.Join(lock.Close(), run.Wait()))
	f.want("ann", "graded 85")
}

func TestAWorkspaceMarksTheSameElsewhereOrSaysWhatDiffers(t *testing.T) {
	f := reviewedClass(t, "")
	f.run("override", "slip", "--accept-repair")
	elsewhere := newFolder(t)
	elsewhere.env = []string{"GRADER_CACHE=" + elsewhere.path("cache")}
	f.shell("tar c . | tar x -m -C " + elsewhere.dir)
	if said := elsewhere.run("run", "class", "--exam", "q"); strings.Contains(said, "Since the last run") || elsewhere.read("reports/q/slip.yaml") != f.read("reports/q/slip.yaml") {
		t.Errorf("the move made a difference:\n%s", said)
	}
	says(t, f.run("--version"), f.result("q", "good").MarkedWith.Grader)
	elsewhere.shell(`sed -i 's/compiler: gcc/compiler: older gcc/; s/grader: .*/grader: commit 0123/' reports/q/*.yaml; echo >> class/good/q.c; echo 3 | tee cases/q/3.in > cases/q/3.out`)
	says(t, elsewhere.run("run", "class", "--exam", "q"),
		"the compiler was older gcc", "the grader was commit 0123", "the cases of q changed (5 results)", "handed in for q changed (good)")
}
