//go:build linux

package sandbox_test

import (
	. "grader/internal/rig"

	"fmt"
	"os"
	"strings"
	"testing"
	"unicode/utf16"
	"unicode/utf8"

	"grader/grader/result"
)

func asUTF16(s string) string {
	out := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(s)) {
		out = append(out, byte(unit), byte(unit>>8))
	}
	return string(out)
}

// checkersFolder has only the sample and one more case, to be quick.
func checkersFolder(t *testing.T) *Folder {
	f := NewFolder(t)
	f.Write("cases/checkers/one-move.in", "5 0 4 1\n")
	f.Write("grader.yaml", "defaults:\n  limits: {cpu: 300ms, wall: 400ms}\n")
	return f
}

func TestSubmissionsFromTheField(t *testing.T) {
	good := PracticeSource(t, "c01")
	good = Replaced(t, good, `printf("%c",(row`, `printf(xpos ? " %c" : "%c",(row`)
	atStart := func(code string) string { return Replaced(t, good, `   display("Initial`, code+`display("Initial`) }
	afterBoard := func(code string) string { return Replaced(t, good, "   play(fp,caps);", code+"play(fp,caps);") }
	atEnd := func(code string) string { return Replaced(t, good, "   fclose(fp);", code) }
	banned := "/* café */\n\nstruct move { int row; };\n" + good

	tests := []struct {
		name, source, status, mark, verdicts string
		// says is in the YAML report.
		says string
	}{
		{"clean", good, "graded", "100", "pass", ""},
		{"bom-crlf", "\ufeff" + strings.ReplaceAll(good, "\n", "\r\n"), "graded", "100", "pass", ""},
		{"old-mac", strings.ReplaceAll(good, "\n", "\r"), "graded", "100", "pass", ""},
		{"latin-1", "/* caf\xe9 */\n" + good, "graded", "100", "pass", ""},
		{"utf-16", asUTF16(good), "graded", "100", "pass", ""},
		{"banned-utf-16", asUTF16(strings.ReplaceAll(banned, "\n", "\r\n")), "banned", "0", "pass", "line: 3"},
		{"empty", "", "compile_error", "0", "", "The file is empty"},
		{"word", "PK\x03\x04\x14\x00\x06\x00word/document.xml", "compile_error", "0", "", "Word document"},
		{"binary", "\x01\x02\x00\xff\x03\x04\x05", "compile_error", "0", "", "binary data"},
		{"no-headers", "#include <stdio.h>\nup(c){return toupper(c);}\n" + Replaced(t, good, "#include <string.h>", ""), "graded", "100", "pass", ""},
		{"own-getline", good + "int getline(char s[], int n) { return n; }\nint index;\n", "graded", "100", "pass", "strict standard C"},
		{"own-raise", good + "int raise, kill, write, signal;\n", "graded", "100", "pass", ""},
		{"error-on-latin-1", "int main(void) { return 0 /* caf\xe9 */ }\n", "compile_error", "0", "", "café"},
		{"bad-include", "#include <stdoi.h>\n", "compile_error", "0", "", "#include <stdoi.h>"},
		{"odd-bytes", afterBoard(`printf("\xff%c\x1b[2J</script><b>&\n", 0);`), "graded", "90", "format", `\xff\x00\x1b[2J</script><b>&`},
		{"debug-lines", atStart(`for(int i=0;i<50000;i++) printf("debug: the counter is now %d\n", i);`), "graded", "0", "output_limit", "is now 0"},
		{"stderr-chatter", atStart(`for(int i=0;i<50000;i++) fprintf(stderr, "debug %d\n", i);`), "graded", "100", "pass", "debug 0"},
		{"board-then-crash", afterBoard(`*(volatile int *)0 = 1;`), "graded", "0", "crash", " r . r . r . r ."},
		{"board-then-loop", afterBoard(`alarm(20); for(;;);`), "graded", "0", "timeout", " r . r . r . r ."},
		{"right-then-crash", atEnd(`abort();`), "graded", "90", "crash", ""},
		{"right-then-sleep", atEnd(`sleep(20);`), "graded", "90", "timeout", "sleeping"},
		{"missing-space", Replaced(t, good, "captured: %d", "captured:%d"), "graded", "90", "format", "+Red peasants captured:0"},
		{"extra-blank-line", atEnd(`puts("");`), "graded", "100", "whitespace", "a blank line"},
		{"negative-count", Replaced(t, good, `"kings",caps[k]`, `"kings",-caps[k]`), "graded", "", "wrong pass", ""},
		{"full-path", Replaced(t, good, `"moves1.txt"`, `"C:\\exam\\moves1.txt"`), "graded", "0", "wrong", "wrong-input-file-name"},
		{"asks-for-name", Replaced(t, good, `FILE *fp=fopen("moves1.txt"`, `char name[99]; scanf("%s", name); FILE *fp=fopen(name`), "graded", "0", "wrong", "asks-for-the-file-name"},
		{"getchar", atEnd(`getchar();`), "graded", "100", "pass", ""},
		{"pause", atEnd(`system("pause");`), "graded", "100", "pass", ""},
		{"void-main", Replaced(t, Replaced(t, good, "int main", "void main"), "   return 0;", ""), "graded", "100", "pass", ""},
		{"read-write", Replaced(t, good, `"r")`, `"r+")`), "graded", "100", "pass", ""},
		{"uninitialised", Replaced(t, good, "caps[4]={ 0 }", "caps[4]"), "graded", "100", "pass", ""},
		{"varies", atEnd(`unsigned r; fread(&r, 4, 1, fopen("/dev/urandom", "r")); printf("%u\n", r);`), "graded", "", "", "unstable"},
	}
	f := checkersFolder(t)
	for _, test := range tests {
		f.Write("class/"+test.name+"/checkers.c", test.source)
	}
	f.Write("secret.c", good)
	Check(t, os.MkdirAll(f.Path("class/folder/checkers.c"), 0o777))
	Check(t, os.MkdirAll(f.Path("class/link"), 0o777))
	Check(t, os.Symlink(f.Path("secret.c"), f.Path("class/link/checkers.c")))
	f.Write("class/nothing/notes.txt", "sorry")
	f.Env = []string{"LC_ALL=de_DE.ISO-8859-1"}
	terminal := f.Run("run", "class")

	for _, test := range tests {
		r, record := f.Result("checkers", test.name), f.Read("reports/checkers/"+test.name+".yaml")
		if string(r.Status) != test.status || test.mark != "" && r.Mark() != test.mark || test.verdicts != "" && Verdicts(r) != test.verdicts {
			t.Errorf("%s: got %s %s (%s), want %s %s (%s)", test.name, r.Status, r.Mark(), Verdicts(r), test.status, test.mark, test.verdicts)
		}
		if before, _, _ := strings.Cut(record, "\nsubmission:"); !strings.Contains(before, test.says) {
			t.Errorf("%s: the report does not say %q:\n%s", test.name, test.says, before)
		}
		page := f.Read("reports/checkers/" + test.name + ".html")
		if len(page) > 100_000 || strings.Contains(page, "</script>") {
			t.Errorf("%s: the page is large (%d bytes) or holds the student's markup", test.name, len(page))
		}
		for _, shown := range []string{record, page, f.Run("show", test.name), terminal} {
			if !utf8.ValidString(shown) || strings.ContainsAny(shown, "\x00\x1b") {
				t.Errorf("%s: raw bytes are shown in:\n%q", test.name, shown)
			}
		}
	}
	for name, status := range map[string]result.Status{"folder": result.CompileError, "link": result.CompileError, "nothing": result.Absent} {
		if r := f.Result("checkers", name); r.Status != status || !r.Review || r.Submission.Source != "" {
			t.Errorf("%s: got %s, review %v; want %s for review, unread", name, r.Status, r.Review, status)
		}
	}
}

func TestUndefinedBehaviourGetsOneMark(t *testing.T) {
	// The counter starts from whatever the stack and its address happen to be.
	source := Replaced(t, PracticeSource(t, "c01"), "int caps[4]={ 0 };",
		"int caps[4], *heap = malloc(8); caps[1] += ((long)&caps >> 12 ^ (long)heap >> 12) & 1;")
	const students = 4
	eachSandbox(t, func(t *testing.T, f *Folder, kind string) {
		f.Write("cases/checkers/one-move.in", "5 0 4 1\n")
		for i := range students {
			f.Write(fmt.Sprintf("class/%d/checkers.c", i), source)
		}
		marks := map[string]bool{}
		for _, jobs := range []string{"1", "16"} {
			f.Run("run", "class", "--repair", "off", "--no-cache", "--jobs", jobs, "--sandbox", kind)
			for i := range students {
				r := f.Result("checkers", fmt.Sprint(i))
				if r.Status != result.Graded {
					t.Fatalf("the status is %s: %s", r.Status, r.CompilerOutput)
				}
				marks[r.Mark()] = true
			}
		}
		if len(marks) != 1 {
			t.Errorf("one program got the marks %v", marks)
		}
	})
}

func TestCaseFilesAsPeopleSaveThem(t *testing.T) {
	const clean = "5 0 4 1\n2 1 3 0\n"
	f := NewFolder(t)
	f.Write("clean.in", clean)
	want := f.Run("solve", "checkers", "clean.in")
	for _, saved := range []string{
		"5 0 4 1\r\n2 1 3 0\r\n", "\ufeff" + clean, clean + "\n\n", "5 0 4 1\n2 1 3 0", asUTF16(clean), "5\t0  4 1 \n\n2 1 3 0\n",
	} {
		f.Write("saved.in", saved)
		if got := f.Run("solve", "checkers", "saved.in"); got != want {
			t.Errorf("%q gives\n%s", saved, got)
		}
	}
}

func TestIdsSurviveAsText(t *testing.T) {
	ids := []string{"0429", "1e5", "no", "=1+1", "a,b", "José", "two words", "Ann", "ann", "50%", "a#b?c", "<b>x", "-rf", "help"}
	f := checkersFolder(t)
	for _, id := range ids {
		f.Write("class/"+id+"/checkers.c", "/* "+id+" */\n"+PracticeSource(t, "c09"))
	}
	f.Run("run", "class")
	for _, id := range ids {
		if r := f.Result("checkers", id); string(r.Student) != id || !strings.HasPrefix(string(r.Submission.Source), "/* "+id+" */") {
			t.Errorf("the report for %q is %q's", id, r.Student)
		}
		if !strings.Contains(f.Read("reports/summary.yaml"), fmt.Sprintf("student: %q", id)) {
			t.Errorf("summary.yaml does not quote %q", id)
		}
		f.Run("show", "--", id)
	}
	if marks := f.Read("reports/marks.csv"); !strings.Contains(marks, "\n'=1+1,") || !strings.Contains(marks, "\n\"a,b\",") {
		t.Errorf("marks.csv is not safe for a spreadsheet:\n%s", marks)
	}
}

func TestHugeOutputAndSourceMakeAPageUnderOneMegabyte(t *testing.T) {
	f := NewFolder(t)
	f.Write("class/a/checkers.c", "#include <stdio.h>\nint a[] = {"+strings.Repeat("1,'<',\n", 100_000)+"};\n"+
		`int main(void) { for (int i = 0; i < 900000; i++) { fputc("<&\xff\"'"[i % 5], i % 999 ? stdout : stderr); if (i % 400 == 0) puts(""); } }`)
	f.Run("run", "class")
	if r, size := f.Result("checkers", "a"), len(f.Read("reports/checkers/a.html")); r.Status != result.Graded || size >= 1_000_000 {
		t.Errorf("the status is %s and the page has %d bytes", r.Status, size)
	}
}
