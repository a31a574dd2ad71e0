//go:build linux

package marking_test

import (
	. "grader/internal/rig"

	"regexp"
	"strings"
	"testing"
)

// No guess is silent, and nothing for the examiner reaches a student.

func TestExamsThatWouldMarkRightProgramsWrong(t *testing.T) {
	for name, test := range map[string]struct {
		model, input, expected string
		status                 int
		says                   string
	}{
		"no last newline":  {Program(Echo), "3", "", 0, "lack a last newline"},
		"standard error":   {Program(`fputs("Bad", stderr);` + Echo), "3\n", "", 0, "prints to standard error"},
		"a file":           {Program(`fprintf(fopen("out.txt", "w"), "%d", n); puts("Done");`), "3\n", "", 2, "writes the file out.txt"},
		"the clock":        {Program(`n = time(NULL) / 86400 % 6;` + Echo), "3\n", "", 2, "depends on the clock"},
		"a harmless clock": {Program(`time(NULL);` + Echo), "3\n", "", 0, "0 to review"},
		"a transcript":     {"", "3\n", "Enter n: 3\nTwice: 6\n", 0, "seem to echo the input"},
	} {
		t.Run(name, func(t *testing.T) {
			f := NewFolder(t)
			if f.Write("grader.yaml", "exams: {e: {source: e.c}}"); test.model != "" {
				f.Write("grader.yaml", "exams: {e: {source: e.c, model: model.c}}")
				f.Write("model.c", test.model)
			} else {
				f.Write("cases/e/a.out", test.expected)
			}
			f.Write("cases/e/a.in", test.input)
			f.Write("s/a/e.c", Program(Echo))
			if output, status := f.Try("run", "s"); status != test.status || !strings.Contains(output, test.says) {
				t.Errorf("exit status %d:\n%s", status, output)
			}
		})
	}
}

func TestATeamsMarkGoesToItsMembers(t *testing.T) {
	f := EchoExam(t, "")
	f.Write("s/Team Red_7_assignsubmission_file/e.c", Program(Echo))
	f.Write("s/Team Blue_8_assignsubmission_file/e.c", Program(""))
	f.Write("sheet.csv", "Identifier,Full name,Group,Grade,Maximum Grade\n"+
		"Participant 7,Student A,Team Blue,,100\nParticipant 8,Student B,Team Red,,100\nParticipant 9,Student C,Team Red,,100\n")
	for _, roster := range []string{"", "sheet.csv"} {
		f.Run("run", "s", "--roster", roster)
		Says(t, f.Run("export", "--format", "moodle", "--sheet", "sheet.csv"), "A,Team Blue,0,", "B,Team Red,100,", "C,Team Red,100,")
	}
	f.Want("9", "graded 100")
}

func TestTheColumnOfTimesIsTheExams(t *testing.T) {
	f := EchoExam(t, "deadline: 2025-10-10T12:00:00Z")
	f.Write("s/ann/e.c", Program(Echo))
	for _, sheet := range []string{
		"Username,Last Access\nann,2025-10-11 08:00\n",
		"Username,Lab - Submission Time,Quiz - Submission Time\nann,2025-10-11 08:00,2025-10-11 09:00\n",
	} {
		f.Write("times.csv", sheet)
		f.Refuses("it is not clear", "run", "s", "--times", "times.csv")
	}
	f.Write("times.csv", "Username,Lab - Submission Time,e - Submission Time\nann,2025-09-01 10:00,2025-10-10 13:00\n")
	Says(t, f.Run("run", "s", "--times", "times.csv"), `column "e - Submission Time"`)
	f.Want("ann", "late 0 review")
}

func TestNumberedCopiesAreNotOneStudent(t *testing.T) {
	f := EchoExam(t, "")
	for _, name := range []string{"e.c", "e(1).c", "e (2).c"} {
		f.Write("drive/Exam/"+name, Program(Echo))
	}
	f.Refuses("nobody can be told apart", "run", "drive")
}

func TestAStudentsFilesHoldNothingPrivate(t *testing.T) {
	f := EchoExam(t, "checker: check.c, hidden: [secret]")
	f.Write("cases/e/secret.in", "4\n")
	f.Write("cases/e/secret.out", "987654321\n")
	f.Write("check.c", "#include <stdio.h>\nint main(int n, char **v) { long want, got; fscanf(fopen(v[2], \"r\"), \"%ld\", &want); printf(\"expected %ld\\n\", want);\n"+
		"return fscanf(fopen(v[3], \"r\"), \"%ld\", &got) == 1 ? got != want : 2; }\n")
	f.Write("s/a/e.c", Program("if (n == 3) "+Echo))
	f.Write("roster.csv", "ID\nb\n")
	f.Try("run", "s", "--roster", "roster.csv")
	f.Refuses("has no mark to export", "export", "--format", "gradescope", "--student", "a")
	for _, isSettled := range []bool{false, true} {
		theirs := f.Read("reports/e/a.html") + f.Read("reports/e/a.yaml")
		if isSettled {
			f.Run("override", "a", "--score", "50", "--reason", "By hand")
			f.Run("export", "--format", "gradescope", "--student", "a", "--to", "results.json")
			Says(t, f.Read("results.json"), "By hand")
			theirs = f.Read("reports/e/a.html") + f.Read("reports/e/a.yaml") + f.Read("results.json")
		}
		if leak := regexp.MustCompile(`.*(987654321|check\.c|roster).*`).FindString(theirs); leak != "" {
			t.Errorf("the student can read: %s", leak)
		}
		Says(t, f.Run("show", "a"), "987654321", "not on the roster")
	}
}

func TestTheSmallestInputIsNeverAHiddenCase(t *testing.T) {
	f := EchoExam(t, "model: model.c, validator: valid.c, hidden: [secret]")
	f.Write("model.c", Program(Echo))
	f.Write("valid.c", Program("return n < 0 || getchar() != '\\n';"))
	f.Write("cases/e/secret.in", "0\n")
	f.Write("s/a/e.c", Program("n++;"+Echo))
	f.Run("run", "s")
	if got := f.Result("e", "a").SmallestFailingInput; got != "1\n" {
		t.Errorf("the smallest input is %q", got)
	}
}

func TestControlCharactersAreEscapedInSheets(t *testing.T) {
	f := EchoExam(t, "")
	f.Write("s/a\x1b[2J/e.c", Program(Echo))
	f.Run("run", "s")
	Says(t, f.Read("reports/marks.csv"), `a\x1b[2J,`)
	Says(t, f.Run("export", "--format", "csv"), `a\x1b[2J,`)
}

func TestSettingsAsPeopleWriteThem(t *testing.T) {
	for _, settings := range []string{
		"shared: &shared {max_score: 20, source: other.c}\nexams:\n  e:\n    <<: *shared\n    source: e.c\n",
		"%YAML 1.2\n---\nexams:\n  e: {source: e.c, max_score: 20}\n",
		"exams:\n  e:\n    source:\u00a0e.c\n\u00a0\u00a0  max_score\u00a0: 20\n",
	} {
		f := EchoExam(t, "")
		f.Write("grader.yaml", settings)
		f.Write("s/a/e.c", Program(Echo))
		f.Run("run", "s")
		f.Want("a", "graded 20")
	}
}
