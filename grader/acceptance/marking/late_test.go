//go:build linux

package marking_test

import (
	. "grader/internal/rig"

	"strings"
	"testing"
	"time"

	"grader/grader/lms"
)

const lateTerms = "deadline: 2026-01-10T12:00:00Z, late: {grace: 5m, per: 1h, cost: 10%}"

// handIn puts a file into a desk's store, so long after the deadline.
func handIn(f *Folder, student string, after time.Duration, name, source string) {
	at := time.Date(2026, 1, 10, 12, 0, 0, 0, time.UTC).Add(after)
	f.Write("s/"+lms.DeskMarker, "# grader desk\n")
	f.Write("s/e/"+student+"/"+at.Format(lms.DeskStamp)+"/"+name, source)
}

func TestLateWorkPaysByTheHour(t *testing.T) {
	f, right, formatted := EchoExam(t, lateTerms), Program(Echo), Program(`printf("[%d]\n", n);`)
	handIn(f, "in-grace", 5*time.Minute, "e.c", right)
	handIn(f, "one-hour", time.Hour, "e.c", right)
	handIn(f, "two-hours", time.Hour+time.Second, "e.c", right)
	handIn(f, "days", 50*time.Hour, "e.c", right)
	handIn(f, "mended", 0, "e.c", "broken")
	handIn(f, "mended", 6*time.Minute, "e.c", right)
	handIn(f, "not-worth-it", 0, "e.c", formatted)
	handIn(f, "not-worth-it", 2*time.Hour, "e.c", right)
	f.Run("run", "s")
	f.Want("in-grace", "graded 100", "one-hour", "graded 90", "two-hours", "graded 80", "days", "graded 0 review", "mended", "graded 90", "not-worth-it", "graded 90 review")
	Says(t, f.Run("show", "two-hours"), "-20  Late by 1 hour 1 second: 2 × 10 marks")
	Says(t, f.Run("show", "not-worth-it"), "The late version would get 80")
	f.Run("override", "days", "--waive", "late", "--reason", "Ill")
	f.Want("days", "graded 100")
	f.Run("override", "days", "--withdraw", "waive", "--reason", "Well")
	f.Want("days", "graded 0 review")
}

func TestLatenessHasACap(t *testing.T) {
	f := EchoExam(t, "deadline: 2026-01-10 07:00, zone: America/New_York, late: {per: 1d, cost: 10%, max: 25%}")
	handIn(f, "on-time", 0, "e.c", Program(Echo))
	handIn(f, "a-day", 26*time.Hour+20*time.Minute, "e.c", Program(Echo))
	handIn(f, "a-week", 7*24*time.Hour, "e.c", Program(Echo))
	f.Run("run", "s")
	f.Want("on-time", "graded 100", "a-day", "graded 80", "a-week", "graded 75")
	Says(t, f.Run("show", "a-day"), "-20  Late by 1 day 2 hours 20 minutes: 2 × 10 marks\n")
	Says(t, f.Run("show", "a-week"), "-25  Late by 7 days: 7 × 10 marks, capped at 25 marks")
}

func TestLatenessIsPaidOnceOnATotal(t *testing.T) {
	for settings, want := range map[string][]string{
		lateTerms:                        {"skips", "graded 30", "adds", "graded 90", "too-late", "graded 40 review"},
		"deadline: 2026-01-10T12:00:00Z": {"skips", "late 0 review", "adds", "graded 40 review", "too-late", "graded 40 review"},
	} {
		f := NewFolder(t)
		f.Write("grader.yaml", "exams: {e: {"+settings+", model: m.c, max_score: 100, questions: {a: {source: a.c, max_score: 40}, b: {source: b.c}}}}")
		for _, name := range []string{"cases/e/a/1.in", "cases/e/b/1.in"} {
			f.Write(name, "3\n")
		}
		f.Write("m.c", Program(Echo))
		handIn(f, "skips", time.Hour, "a.c", Program(Echo))
		for student, after := range map[string]time.Duration{"adds": time.Hour, "too-late": 9 * time.Hour} {
			handIn(f, student, 0, "a.c", Program(Echo))
			handIn(f, student, after, "a.c", Program(Echo))
			handIn(f, student, after, "b.c", Program(Echo))
		}
		f.Run("run", "s")
		f.Want(want...)
		f.Run("override", "too-late", "--waive", "late", "--reason", "Ill")
		f.Want("too-late", "graded 100")
	}
}

func TestAGraderErrorInOneQuestionLeavesNoTotal(t *testing.T) {
	f := NewFolder(t)
	f.Write("grader.yaml", "exams: {e: {model: m.c, questions: {a: {source: a.c}, b: {source: b.c, checker: check.c}}}}")
	f.Write("check.c", `#include <stdio.h>
int main(int c, char **v) { if (getc(fopen(v[3], "r")) == '3') return 0; puts("private words"); return 9; }`)
	for name, content := range map[string]string{
		"cases/e/a/1.in": "3\n", "cases/e/b/1.in": "3\n", "m.c": Program(Echo), "s/x/a.c": Program(Echo), "s/x/b.c": Program(`puts("?");`),
	} {
		f.Write(name, content)
	}
	output, status := f.Try("run", "s")
	if f.Want("x", "error review"); status != 1 || strings.Contains(f.Read("reports/e/x.yaml"), "private words") {
		t.Errorf("exit status %d:\n%s", status, output)
	}
	Says(t, f.Read("reports/summary.yaml"), "b: The grader could not mark this", "private words")
	f.Run("override", "x", "--question", "b", "--score", "10", "--reason", "By hand")
	f.Want("x", "graded 110")
}
