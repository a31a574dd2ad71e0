//go:build linux

package acceptance

import (
	"strings"
	"testing"
	"time"

	"grader/grader/lms"
)

const lateTerms = "deadline: 2026-01-10T12:00:00Z, late: {grace: 5m, per: 1h, cost: 10%}"

// handIn puts a file into a desk's store, so long after the deadline.
func (f *folder) handIn(student string, after time.Duration, name, source string) {
	at := time.Date(2026, 1, 10, 12, 0, 0, 0, time.UTC).Add(after)
	f.write("s/"+lms.DeskMarker, "# grader desk\n")
	f.write("s/e/"+student+"/"+at.Format(lms.DeskStamp)+"/"+name, source)
}

func TestLateWorkPaysByTheHour(t *testing.T) {
	f, right, formatted := echoExam(t, lateTerms), cProgram(echo), cProgram(`printf("n = %d\n", n);`)
	f.handIn("in-grace", 5*time.Minute, "e.c", right)
	f.handIn("one-hour", time.Hour, "e.c", right)
	f.handIn("two-hours", time.Hour+time.Second, "e.c", right)
	f.handIn("days", 50*time.Hour, "e.c", right)
	f.handIn("mended", 0, "e.c", "broken")
	f.handIn("mended", 6*time.Minute, "e.c", right)
	f.handIn("not-worth-it", 0, "e.c", formatted)
	f.handIn("not-worth-it", 2*time.Hour, "e.c", right)
	f.run("run", "s")
	f.want("in-grace", "graded 100", "one-hour", "graded 90", "two-hours", "graded 80", "days", "graded 0", "mended", "graded 90", "not-worth-it", "graded 90")
	says(t, f.run("show", "two-hours"), "-20  Late by 1h0m1s: 2 × 10 marks")
	says(t, f.run("show", "not-worth-it"), "The late version would get 80")
	f.run("override", "days", "--waive", "late", "--reason", "Ill")
	f.want("days", "graded 100")
	f.run("override", "days", "--withdraw", "waive", "--reason", "Well")
	f.want("days", "graded 0")
}

func TestLatenessIsPaidOnceOnATotal(t *testing.T) {
	for settings, want := range map[string][]string{
		lateTerms:                        {"skips", "graded 30", "adds", "graded 90", "too-late", "graded 40 review"},
		"deadline: 2026-01-10T12:00:00Z": {"skips", "late 0 review", "adds", "graded 40 review", "too-late", "graded 40 review"},
	} {
		f := newFolder(t)
		f.write("grader.yaml", "exams: {e: {"+settings+", model: m.c, max_score: 100, questions: {a: {source: a.c, max_score: 40}, b: {source: b.c}}}}")
		for _, name := range []string{"cases/e/a/1.in", "cases/e/b/1.in"} {
			f.write(name, "3\n")
		}
		f.write("m.c", cProgram(echo))
		f.handIn("skips", time.Hour, "a.c", cProgram(echo))
		for student, after := range map[string]time.Duration{"adds": time.Hour, "too-late": 9 * time.Hour} {
			f.handIn(student, 0, "a.c", cProgram(echo))
			f.handIn(student, after, "a.c", cProgram(echo))
			f.handIn(student, after, "b.c", cProgram(echo))
		}
		f.run("run", "s")
		f.want(want...)
		f.run("override", "too-late", "--waive", "late", "--reason", "Ill")
		f.want("too-late", "graded 100")
	}
}

func TestAGraderErrorInOneQuestionLeavesNoTotal(t *testing.T) {
	f := newFolder(t)
	f.write("grader.yaml", "exams: {e: {model: m.c, questions: {a: {source: a.c}, b: {source: b.c, checker: check.c}}}}")
	f.write("check.c", `#include <stdio.h>
int main(int c, char **v) { if (getc(fopen(v[3], "r")) == '3') return 0; puts("private words"); return 9; }`)
	for name, content := range map[string]string{
		"cases/e/a/1.in": "3\n", "cases/e/b/1.in": "3\n", "m.c": cProgram(echo), "s/x/a.c": cProgram(echo), "s/x/b.c": cProgram(`puts("?");`),
	} {
		f.write(name, content)
	}
	output, status := f.try("run", "s")
	if f.want("x", "error review"); status != 1 || strings.Contains(f.read("reports/e/x.yaml"), "private words") {
		t.Errorf("exit status %d:\n%s", status, output)
	}
	says(t, f.read("reports/summary.yaml"), "b: The grader could not mark this", "private words")
	f.run("override", "x", "--question", "b", "--score", "10", "--reason", "By hand")
	f.want("x", "graded 110")
}
