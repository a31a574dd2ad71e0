//go:build linux

package marking_test

import (
	. "grader/internal/rig"

	"strings"
	"testing"
)

const (
	halfSource = "int half(int n) { return n / 2; }\n"
	halfHeader = "int half(int n);\n"
)

func halfMain(include string) string {
	return "#include " + include + "\n" + Program(`printf("%d\n", half(n));`)
}

func projectExam(t *testing.T, settings string) *Folder {
	f := NewFolder(t)
	f.Write("grader.yaml", `exams: {e: {source: "*.c", model: "m/*.c", input_format: "{n: 0..50}", `+settings+"}}")
	f.Write("m/half.c", halfSource)
	f.Write("m/inc/half.h", halfHeader)
	f.Write("m/run.c", halfMain(`"inc/half.h"`))
	f.Write("cases/e/a.in", "8\n")
	f.Write("cases/e/b.in", "31\n")
	return f
}

func TestAProjectIsBuiltWhateverItsFilesAreCalled(t *testing.T) {
	t.Parallel()
	f := projectExam(t, "banned: [goto]")
	const ownTest = "#include <stdio.h>\nint half(int);\nint main(void) { puts(\"ok\"); return half(2) != 1; }\n"
	for student, files := range map[string]map[string]string{
		"folders":    {"src/My Program.c": halfMain(`"../include/Half.h"`), "src/lib/half.c": halfSource, "include/half.h": halfHeader},
		"brackets":   {"main.c": halfMain("<half.h>"), "half.c": halfSource, "include/half.h": halfHeader},
		"own-test":   {"zed.c": halfMain(`"h.h"`), "h.c": halfSource, "h.h": halfHeader, "a_test.c": ownTest + "not C"},
		"test-in-it": {"zed.c": halfMain(`"h.h"`), "h.c": halfSource + ownTest, "h.h": halfHeader},
		"includes-c": {"a.c": halfMain(`"b.c"`), "b.c": halfSource},
		"scrabble":   {"scrabble.c": halfMain(`"-x.h"`), "-x.c": halfSource, "-x.h": halfHeader},
		"two-mains":  {"one.c": halfSource + halfMain("<stdio.h>"), "two.c": Program(Echo)},
		"variable":   {"a.c": halfMain(`"h.h"`), "b.c": "#include \"h.h\"\n" + halfSource, "h.h": halfHeader + "int total;\n"},
		"twice":      {"a.c": halfMain(`"h.h"`), "b.c": "#include \"h.h\"\n", "h.h": halfSource},
		"banned":     {"a.c": halfMain(`"h.h"`), "h.h": halfHeader, "lib/b.c": "int half(int n) {\n goto x; x: return n / 2; }"},
		"wrong":      {"a.c": halfMain(`"h.h"`), "h.h": halfHeader, "lib/b.c": "int half(int n) {\n return n / 3;\n}\n"},
		"nothing":    {"notes.pdf": "%PDF"},
	} {
		for name, content := range files {
			f.Write("s/"+student+"/"+name, content)
		}
	}
	f.Run("run", "s")
	f.Want("folders", "graded 100", "brackets", "graded 100", "own-test", "graded 100", "test-in-it", "graded 100", "includes-c", "graded 100",
		"scrabble", "graded 100", "two-mains", "graded 100 review", "variable", "graded 100", "twice", "compile_error 0 review", "banned", "banned 0 review")
	Says(t, f.Run("show", "own-test"), "zed.c and a_test.c both define main")
	Says(t, f.Run("show", "test-in-it"), "h.c has a main function too")
	Says(t, f.Run("show", "variable"), "Several files define the variable total")
	Says(t, f.Run("show", "twice"), "line 1 of h.h", "'half' is defined in more than one file")
	Says(t, f.Run("show", "banned"), "2 of b.c")
	Says(t, f.Run("show", "wrong"), "line 2 of b.c", "return n / 2;", "Smallest failing input")
	Says(t, f.Run("show", "nothing"), "No C file was handed in, only notes.pdf")
	Says(t, f.Run("run", "s/includes-c", "--out", "alone-too"), "1 result")
}

func TestAProjectFromCanvasTakesTheLastUploadOfEachFile(t *testing.T) {
	t.Parallel()
	f := projectExam(t, "")
	f.Write("download/studenta_48213_9917701_run.c", halfMain(`"half.h"`))
	f.Write("download/studenta_48213_9917702_half.h", halfHeader)
	f.Write("download/studenta_48213_9917703_half.c", "int half(int n) { return 0; }")
	f.Write("download/studenta_48213_9917709_half-1.c", halfSource)
	f.Run("run", "download")
	f.Want("48213", "graded 100")
}

func TestAFileThatTheExamDoesNotAskFor(t *testing.T) {
	t.Parallel()
	f := EchoExam(t, "")
	same := "#include \"same.h\"\n" + Program(`printf("%d\n", same(n));`)
	for student, main := range map[string]string{"extra": "e.c", "own-names": "zed.c"} {
		f.Write("s/"+student+"/"+main, same)
		f.Write("s/"+student+"/same.h", "int same(int);")
		f.Write("s/"+student+"/same.c", "int same(int n) { return n; }")
	}
	// The library has abs, so the program needs no other file.
	f.Write("s/unneeded/e.c", Program(`printf("%d\n", abs(n));`))
	f.Write("s/unneeded/abs.c", "int abs(int n) { return 0; }")
	f.Run("run", "s")
	f.Want("extra", "misnamed 0 review", "own-names", "misnamed 0 review", "unneeded", "graded 100")
	Says(t, f.Read("reports/marks.csv"), "extra,e,misnamed,0,100,100", "own-names,e,misnamed,0,100,100")
	Says(t, f.Run("show", "extra"), "builds only with same.c")
}

func TestNamesThatTheExaminersCodeHasToo(t *testing.T) {
	t.Parallel()
	f := NewFolder(t)
	f.Write("grader.yaml", "exams: {e: {source: e.c, model: model.c, provided: [main.c, lib.h], compare: partial, flags: [-g]}}")
	f.Write("lib.h", "typedef struct { int x; } Point;\nint twice(int);\nPoint far(const Point *, int[]);\n")
	f.Write("main.c", `#include <stdio.h>
#include <lib.h>
int count = 7;
void check(int n) { Point p = {n}; printf("Twice: %d\nFar: %d\n", twice(n), far(&p, &count).x); }
int main(void) { int n; scanf("%d", &n); check(n); }`)
	const far = "#include <lib.h>\nPoint far(const Point *p, int a[]) { return (Point){p->x + a[0]}; }\n"
	const clashing = far + "int count = 2;\nint check(int n) { return count * n; }\nint twice(int n) { return check(n); }\n"
	f.Write("model.c", far+"int twice(int n) { return 2 * n; }\n")
	for _, n := range []string{"3", "5", "40"} {
		f.Write("cases/e/"+n+".in", n+"\n")
	}
	f.Write("s/clash/e.c", clashing)
	f.Write("s/clash-and-main/e.c", clashing+"int main(void) { return 1; }")
	f.Write("s/left-out/e.c", "#include \"lib.h\"\nint twice(int n) { return 2 * n; }")
	f.Write("s/slip/e.c", far+"int twice(int n) {\n prinf(\"\");\n return 2 * n; }")
	f.Run("run", "s")
	f.Want("clash", "graded 100", "clash-and-main", "graded 100")
	if repair := f.Result("e", "left-out").Repair; repair == nil || repair.Score.String() != "50" {
		t.Errorf("a stub for far should earn 50, not %+v", repair)
	}
	slip := f.Run("show", "slip")
	Says(t, slip, "line 4 of e.c", `printf("")`)
	if strings.Contains(f.Read("reports/e/slip.yaml"), "/e.c:") {
		t.Errorf("the sandbox's path is in the report:\n%s", f.Read("reports/e/slip.yaml"))
	}
}

func TestAResitIsChosenWithExam(t *testing.T) {
	t.Parallel()
	f := EchoExam(t, "}, resit: {source: e.c")
	f.Write("cases/resit/a.in", "3\n")
	f.Write("cases/resit/a.out", "4\n")
	f.Write("s/ann/e.c", Program(Echo))
	f.Refuses("both ask for e.c; say which one this class sat, with --exam", "run", "s")
	f.Run("run", "s", "--exam", "e")
	f.Run("run", "s", "--exam", "resit")
	if first, resit := f.Row("e", "ann"), f.Row("resit", "ann"); first != "graded 100" || !strings.HasPrefix(resit, "graded 0") {
		t.Errorf("got %q and %q", first, resit)
	}
}

func TestTheBuiltInPapersAreNotInTheWay(t *testing.T) {
	t.Parallel()
	answer := "struct s { int n; };\n" + Program("struct s v = {n};\nprintf(\"%d\\n\", v.n);")
	for _, settings := range []string{"", "exams: {scrabble: {source: scrabble.c, model: answer.c}}", "exams: {words: {source: scrabble.c, model: answer.c}}"} {
		f := NewFolder(t)
		f.Write("answer.c", answer)
		f.Write("s/ann/scrabble.c", answer)
		if settings == "" {
			f.Write("three.txt", "3\n")
			f.Run("init", "--exam", "scrabble", "--model", "answer.c", "--sample", "three.txt")
		} else {
			f.Write("grader.yaml", settings)
			f.Write("cases/scrabble/a.in", "3\n")
			f.Write("cases/words/a.in", "3\n")
		}
		f.Run("run", "s")
		Says(t, f.Read("reports/marks.csv"), ",graded,100,")
	}
}
