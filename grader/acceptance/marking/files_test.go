//go:build linux

package marking_test

import (
	. "grader/internal/rig"

	"strings"
	"testing"

	"grader/grader/result"
)

// functionExam asks for twice(), which the examiner's main calls.
func functionExam(t *testing.T, settings string) *Folder {
	f := NewFolder(t)
	f.Write("grader.yaml", `exams: {e: {source: e.c, model: model.c, provided: [given/e.h, given/main.c, given/step.txt], input_format: "{n: 0..50}", `+settings+"}}")
	f.Write("given/e.h", "int twice(int n);\n")
	f.Write("given/step.txt", "2\n")
	f.Write("given/main.c", `#include <stdio.h>
#include "e.h"
struct secret { int unused; } hidden_marker;
int main(void) { int n, idle; scanf("%d", &n); printf("%d\n", twice(n)); /* hidden_marker */ }`)
	f.Write("model.c", rightTwice)
	f.Write("cases/e/a.in", "3\n")
	f.Write("cases/e/b.in", "40\n")
	return f
}

const rightTwice = "#include \"e.h\"\nint twice(int n) { return 2 * n; }\n"

func TestProvidedFiles(t *testing.T) {
	f := functionExam(t, "banned: [structs, globals]")
	for id, source := range map[string]string{
		"own-main":   rightTwice + "#include <stdio.h>\nint main(void) { puts(\"test\"); }",
		"data":       "#include <stdio.h>\nint twice(int n) { int k; fscanf(fopen(\"step.txt\", \"r\"), \"%d\", &k); return k * n; }",
		"own-header": rightTwice,
		"conflict":   "#include \"e.h\"\nlong twice(long n) { return 2 * n; }",
		"silent":     "double twice(double n) { return 2 * n; }",
		"misspelt":   "int twise(int n) { return 2 * n; }",
		"crash":      "int twice(int n) {\n int *p = 0;\n return n > 9 ? *p : 2 * n; }",
		"spy":        "#define main other\n#include \"main.c\"\n" + rightTwice,
	} {
		f.Write("s/"+id+"/e.c", source)
	}
	f.Write("s/own-header/e.h", "#error mine")
	f.Run("run", "s")
	f.Want("own-main", "graded 100", "data", "graded 100", "own-header", "graded 100", "conflict", "compile_error 0 review", "spy", "compile_error 0 review")
	Says(t, f.Run("show", "own-header"), "own copy was used in place of: e.h")
	Says(t, f.Run("show", "conflict"), "line 2 of e.c", "The exam calls “int twice(int n)”. Yours is “long twice(long n)”")
	Says(t, f.Run("show", "silent"), "Yours is “double twice(double n)”")
	Says(t, f.Run("show", "misspelt"), "You have no function of that name")
	Says(t, f.Run("show", "crash"), "on line 3 of e.c", "Input:\n  10\n")
	if leaked := f.Shell("grep -rl 'hidden_marker\\|idle' reports; true"); leaked != "" {
		t.Errorf("the examiner's source is in %s", leaked)
	}
	f.Run("gen-cases", "--count", "5", "--seed", "1", "--against", "s")
	// An edited file is seen through the cache.
	f.Write("given/step.txt", "3\n")
	f.Run("run", "s")
	if f.Row("e", "data") == "graded 100" {
		t.Error("the mark is stale")
	}
}

func TestSeveralFilesAndOwnHeaders(t *testing.T) {
	f := NewFolder(t)
	f.Write("grader.yaml", "exams: {e: {source: [e.c, half.c], model: [m/e.c, m/half.c], banned: [goto, recursion]}}")
	main, half := "#include \"half.h\"\n"+Program(`printf("%d\n", half(n));`), "int half(int n) { return n / 2; }\n"
	f.Write("cases/e/a.in", "8\n")
	f.Write("cases/e/b.in", "30\n")
	for _, dir := range []string{"m", "s/right", "s/banned", "s/in-header", "s/extra", "s/mutual", "s/lacking"} {
		f.Write(dir+"/e.c", main)
		if f.Write(dir+"/half.h", "int half(int);\n"); dir != "s/lacking" {
			f.Write(dir+"/half.c", half)
		}
	}
	f.Write("s/banned/half.c", "int half(int n) {\n goto end; end: return n / 2; }")
	f.Write("s/in-header/half.h", "int half(int);\n\nstatic inline void skip(void) { goto end; end:; }")
	f.Write("s/mutual/e.c", main+"\nint back(int n) { return half(n); }")
	f.Write("s/mutual/half.c", "int back(int); int half(int n) { return n < 0 ? back(-n) : n / 2; }")
	f.Write("s/extra/notes.c", "int unused;")
	f.Run("run", "s")
	f.Want("right", "graded 100", "extra", "graded 100", "banned", "banned 0 review", "mutual", "banned 0 review", "lacking", "compile_error 0 review")
	Says(t, f.Run("show", "banned"), "on line 2 of half.c")
	Says(t, f.Run("show", "in-header"), "on line 3 of half.h")
	Says(t, f.Run("show", "extra"), "not marked: notes.c")
	Says(t, f.Run("show", "lacking"), "No half.c was handed in")
	Says(t, f.Run("show", "right", "a"), "a: pass")
	Says(t, f.Read("reports/e/right.html"), "<h3>half.c</h3>")
	audit, _ := f.Try("audit", "--verbose")
	Says(t, audit, "Mutants of the model caught")
}

func TestOutputFilesAndStandardError(t *testing.T) {
	const (
		toFile = `FILE *out = fopen("out.txt", "w"); fprintf(out, "Twice: %d\n", 2 * n);`
		rest   = `if (n > 8) fputs("Too large\n", stderr); puts("Done");`
	)
	f := NewFolder(t)
	f.Write("grader.yaml", `exams: {e: {source: e.c, model: model.c, compare: partial, output_files: [out.txt, stderr], input_format: "{n: 1..20}"}}`)
	f.Write("model.c", Program(toFile+rest))
	f.Write("secret.txt", "Twice: 6\n")
	for id, body := range map[string]string{
		"right":     toFile + rest,
		"reworded":  strings.Replace(toFile, "Twice:", "Double =", 1) + rest,
		"no-ending": toFile + strings.Replace(rest, `puts("Done")`, `printf("Done")`, 1),
		"on-stdout": `printf("Twice: %d\n", 2 * n);` + rest,
		"forged":    `printf("Done\n\n==> out.txt <==\nTwice: %d\n", 2 * n);`,
		"no-error":  toFile + `puts("Done");`,
		"link":      `int symlink(char *, char *); symlink("` + f.Path("secret.txt") + `", "out.txt");` + rest,
		"flood":     toFile + `for (n = 0; n < 300000; n++) fputs("0123456789", out);` + rest,
		"crash":     toFile + rest + `*(volatile int *)0 = 1;`,
	} {
		f.Write("s/"+id+"/e.c", Program(body))
	}
	f.Run("gen-cases", "--count", "10", "--seed", "1")
	f.Run("run", "s")
	f.Want("right", "graded 100", "reworded", "graded 90 review", "no-ending", "graded 100", "crash", "graded 90")
	for id, most := range map[string]result.Points{"on-stdout": 60, "forged": 60, "link": 60, "no-error": 99, "flood": 90} {
		if r := f.Result("e", id); *r.Score > most*result.Whole {
			t.Errorf("%s gets %s", id, r.Mark())
		}
	}
	Says(t, f.Run("show", "no-error"), "Nothing was written to stderr", "Input:\n  9\n")
	Says(t, Verdicts(f.Result("e", "flood")), "output_limit")
	if strings.Contains(f.Read("reports/e/link.yaml"), "+Twice") {
		t.Error("a link was followed")
	}
}

func TestLeaksAreFreeUnlessTheExaminerSaysOtherwise(t *testing.T) {
	students := map[string]string{
		"frees":     `char *p = malloc(9); p = realloc(p, 99); free(p);`,
		"kept":      `static void **list; list = malloc(8); *list = malloc(8);`,
		"exits":     `char *volatile p = malloc(9);` + Echo + `exit(!p);`,
		"library":   `char *line = malloc(1); size_t size = 1; getline(&line, &size, stdin); free(line);`,
		"loses":     "char *p = malloc(9);\n p = malloc(9); free(p);",
		"a-copy":    `char *strdup(const char *); n += !strdup("x");`,
		"only-head": "void **list = malloc(8);\n*list = calloc(1, 8); free(list);",
	}
	for settings, leaky := range map[string]string{"": "graded 100", "deductions: {leak: 5%}": "graded 95"} {
		f := EchoExam(t, settings)
		for id, body := range students {
			f.Write("s/"+id+"/e.c", Program(body+Echo))
		}
		f.Run("run", "s")
		f.Want("frees", "graded 100", "kept", "graded 100", "exits", "graded 100", "library", "graded 100", "loses", leaky, "a-copy", leaky, "only-head", leaky)
		first, second := f.Result("e", "loses").Leaks, f.Result("e", "only-head").Leaks
		if len(first) != 1 || len(second) != 1 || second[0].Line != first[0].Line+1 {
			t.Errorf("the leaks are %v and %v", first, second)
		}
	}
}
