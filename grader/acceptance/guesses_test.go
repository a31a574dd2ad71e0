//go:build linux

package acceptance

import (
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
		"no last newline":  {cProgram(echo), "3", "", 0, "lack a last newline"},
		"standard error":   {cProgram(`fputs("Bad", stderr);` + echo), "3\n", "", 0, "prints to standard error"},
		"a file":           {cProgram(`fprintf(fopen("out.txt", "w"), "%d", n); puts("Done");`), "3\n", "", 2, "writes the file out.txt"},
		"the clock":        {cProgram(`n = time(NULL) / 86400 % 6;` + echo), "3\n", "", 2, "depends on the clock"},
		"a harmless clock": {cProgram(`time(NULL);` + echo), "3\n", "", 0, "0 to review"},
		"a transcript":     {"", "3\n", "Enter n: 3\nTwice: 6\n", 0, "seem to echo the input"},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFolder(t)
			if f.write("grader.yaml", "exams: {e: {source: e.c}}"); test.model != "" {
				f.write("grader.yaml", "exams: {e: {source: e.c, model: model.c}}")
				f.write("model.c", test.model)
			} else {
				f.write("cases/e/a.out", test.expected)
			}
			f.write("cases/e/a.in", test.input)
			f.write("s/a/e.c", cProgram(echo))
			if output, status := f.try("run", "s"); status != test.status || !strings.Contains(output, test.says) {
				t.Errorf("exit status %d:\n%s", status, output)
			}
		})
	}
}

func TestATeamsMarkGoesToItsMembers(t *testing.T) {
	f := echoExam(t, "")
	f.write("s/Team Red_7_assignsubmission_file/e.c", cProgram(echo))
	f.write("s/Team Blue_8_assignsubmission_file/e.c", cProgram(""))
	f.write("sheet.csv", "Identifier,Full name,Group,Grade,Maximum Grade\n"+
		"Participant 7,Student A,Team Blue,,100\nParticipant 8,Student B,Team Red,,100\nParticipant 9,Student C,Team Red,,100\n")
	for _, roster := range []string{"", "sheet.csv"} {
		f.run("run", "s", "--roster", roster)
		says(t, f.run("export", "--format", "moodle", "--sheet", "sheet.csv"), "A,Team Blue,0,", "B,Team Red,100,", "C,Team Red,100,")
	}
	f.want("9", "graded 100")
}

func TestTheColumnOfTimesIsTheExams(t *testing.T) {
	f := echoExam(t, "deadline: 2025-10-10T12:00:00Z")
	f.write("s/ann/e.c", cProgram(echo))
	for _, sheet := range []string{
		"Username,Last Access\nann,2025-10-11 08:00\n",
		"Username,Lab - Submission Time,Quiz - Submission Time\nann,2025-10-11 08:00,2025-10-11 09:00\n",
	} {
		f.write("times.csv", sheet)
		f.refuses("it is not clear", "run", "s", "--times", "times.csv")
	}
	f.write("times.csv", "Username,Lab - Submission Time,e - Submission Time\nann,2025-09-01 10:00,2025-10-10 13:00\n")
	says(t, f.run("run", "s", "--times", "times.csv"), `column "e - Submission Time"`)
	f.want("ann", "late 0 review")
}

func TestNumberedCopiesAreNotOneStudent(t *testing.T) {
	f := echoExam(t, "")
	for _, name := range []string{"e.c", "e(1).c", "e (2).c"} {
		f.write("drive/Exam/"+name, cProgram(echo))
	}
	f.refuses("nobody can be told apart", "run", "drive")
}

func TestAStudentsFilesHoldNothingPrivate(t *testing.T) {
	f := echoExam(t, "checker: check.c, hidden: [secret]")
	f.write("cases/e/secret.in", "4\n")
	f.write("cases/e/secret.out", "987654321\n")
	f.write("check.c", "#include <stdio.h>\nint main(int n, char **v) { long want, got; fscanf(fopen(v[2], \"r\"), \"%ld\", &want); printf(\"expected %ld\\n\", want);\n"+
		"return fscanf(fopen(v[3], \"r\"), \"%ld\", &got) == 1 ? got != want : 2; }\n")
	f.write("s/a/e.c", cProgram("if (n == 3) "+echo))
	f.write("roster.csv", "ID\nb\n")
	f.try("run", "s", "--roster", "roster.csv")
	for range 2 {
		theirs := f.read("reports/e/a.html") + f.read("reports/e/a.yaml") + f.shell("grader export --format gradescope --student a 2>/dev/null")
		if leak := regexp.MustCompile(`.*(987654321|check\.c|roster).*`).FindString(theirs); leak != "" {
			t.Errorf("the student can read: %s", leak)
		}
		says(t, f.run("show", "a"), "987654321", "not on the roster")
		f.run("override", "a", "--score", "50", "--reason", "By hand")
	}
}

func TestTheSmallestInputIsNeverAHiddenCase(t *testing.T) {
	f := echoExam(t, "model: model.c, validator: valid.c, hidden: [secret]")
	f.write("model.c", cProgram(echo))
	f.write("valid.c", cProgram("return n < 0 || getchar() != '\\n';"))
	f.write("cases/e/secret.in", "0\n")
	f.write("s/a/e.c", cProgram("n++;"+echo))
	f.run("run", "s")
	if got := f.result("e", "a").SmallestFailingInput; got != "1\n" {
		t.Errorf("the smallest input is %q", got)
	}
}

func TestControlCharactersAreEscapedInSheets(t *testing.T) {
	f := echoExam(t, "")
	f.write("s/a\x1b[2J/e.c", cProgram(echo))
	f.run("run", "s")
	says(t, f.read("reports/marks.csv"), `a\x1b[2J,`)
	says(t, f.run("export", "--format", "csv"), `a\x1b[2J,`)
}

func TestSettingsAsPeopleWriteThem(t *testing.T) {
	for _, settings := range []string{
		"shared: &shared {max_score: 20, source: other.c}\nexams:\n  e:\n    <<: *shared\n    source: e.c\n",
		"%YAML 1.2\n---\nexams:\n  e: {source: e.c, max_score: 20}\n",
		"exams:\n  e:\n    source:\u00a0e.c\n\u00a0\u00a0  max_score\u00a0: 20\n",
	} {
		f := echoExam(t, "")
		f.write("grader.yaml", settings)
		f.write("s/a/e.c", cProgram(echo))
		f.run("run", "s")
		f.want("a", "graded 20")
	}
}
