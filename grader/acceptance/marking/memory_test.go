//go:build linux

package marking_test

import (
	. "grader/internal/rig"

	"fmt"
	"os/exec"
	"strings"
	"testing"
)

// memoryExam is EchoExam with students whose main reads n on line 9, and does a body from line 10.
func memoryExam(t *testing.T, settings string, bodies map[string]string) *Folder {
	f := EchoExam(t, settings)
	for id, body := range bodies {
		f.Write("s/"+id+"/e.c", Program(body))
	}
	return f
}

func TestAMemoryErrorCostsOnceEvenWhereTheOutputIsRight(t *testing.T) {
	const flushed = Echo + "fflush(stdout);"
	f := memoryExam(t, "deductions: {memory_error: 20%, leak: 5%}, limits: {cpu: 300ms}", map[string]string{
		"clean":      `int *a = malloc(n * sizeof *a); a[n-1] = 1; free(a);` + Echo,
		"heap":       "int *a = malloc(n * sizeof *a);\na[n] = 1;\nfree(a);" + Echo,
		"empty":      "char *a = malloc(n - 3);\nvolatile char c = a[0];\nfree(a);" + Echo,
		"unset":      `char *a; free(a);` + Echo,
		"row":        "int a[2][3];\na[0][n] = 1;" + Echo,
		"string":     `static char s[3]; strcpy(s, "abc");` + Echo,
		"after-free": "int *a = malloc(64);\nfree(a);\na[8] = 1;" + Echo,
		"no-stderr":  `fclose(stderr); int *a = malloc(12); a[n] = 1; free(a);` + Echo,
		"overlap":    `char s[9] = "abcd"; strcpy(s, s + 1); memcpy(s, s + 1, n);` + Echo,
		"overflow":   `int big = 2147483647; big += n;` + Echo,
		"null":       flushed + `*(volatile int *)0 = 1;`,
		"free-twice": flushed + `int *a = malloc(4); free(a); free(a);`,
		"free-stack": flushed + `int *volatile a = &n; free(a);`,
		"divides":    flushed + `malloc(1); n /= n - 3;`,
		"loops":      flushed + `for (;;);`,
		"and-leaks":  `int *a = malloc(12); a[n] = 1;` + Echo,
		// The plain run never frees the second block, since free has overwritten the link to it.
		"cut-list": `void **a = malloc(16), *b = a[0] = malloc(16); free(a); if (a[0] == b) free(b);` + Echo,
		"forks":    `if (n < 0) fork();` + Echo,
		"opts-out": `void __asan_poison_memory_region(void);` + Echo,
	})
	marks := []string{
		"clean", "graded 100", "heap", "graded 80", "row", "graded 80", "string", "graded 80", "after-free", "graded 80", "no-stderr", "graded 80",
		"overlap", "graded 100", "overflow", "graded 100", "null", "graded 80", "free-twice", "graded 80", "free-stack", "graded 80",
		"divides", "graded 90", "loops", "graded 90", "and-leaks", "graded 75", "cut-list", "graded 80",
		"empty", "graded 80", "unset", "graded 80", "forks", "graded 100 review", "opts-out", "graded 100 review",
	}
	f.Run("run", "s", "--repair", "off")
	f.Want(marks...)
	Says(t, fmt.Sprint(f.Result("e", "heap").MemoryErrors), " 11 ", "writes outside", "12 bytes, from line 10", "offset 12", "n is 3")
	Says(t, fmt.Sprint(f.Result("e", "row").MemoryErrors), " 11 ", "Index 3 is outside", "n is 3")
	Says(t, fmt.Sprint(f.Result("e", "after-free").MemoryErrors), " 12 ", "freed on line 11")
	Says(t, fmt.Sprint(f.Result("e", "empty").MemoryErrors), " 11 ", "reads outside", "0 bytes, from line 10")
	Says(t, f.Run("show", "heap"), "Memory error on line 11")
	if r := f.Result("e", "null"); len(r.MemoryErrors) != 1 || r.UndefinedBehaviour != nil {
		t.Errorf("the crash is told as %v and as %v", r.MemoryErrors, r.UndefinedBehaviour)
	}
	first := f.Read("reports/e/heap.yaml")
	for _, cache := range [][]string{nil, {"--no-cache"}} {
		f.Run(append([]string{"run", "s", "--repair", "off"}, cache...)...)
		f.Want(marks...)
		if again := f.Read("reports/e/heap.yaml"); again != first {
			t.Errorf("the report changed to:\n%s", again)
		}
	}
}

func TestOneAccidentPaysTheLargerDeduction(t *testing.T) {
	const farOut = Echo + "fflush(stdout); int *a = malloc(12);\na[n == 3 ? 3 : 1 << 28] = 1; free(a);"
	bodies := map[string]string{
		"one": farOut,
		"two": Echo + "fflush(stdout); int *a = malloc(12);\nif (n == 3) a[n] = 1; else abort(); free(a);",
	}
	for settings, marks := range map[string][]string{
		"crash: 10, memory_error: 20": {"one", "graded 80", "two", "graded 70"},
		"crash: 30, memory_error: 20": {"one", "graded 70", "two", "graded 50"},
	} {
		f := memoryExam(t, "deductions: {"+settings+"}", bodies)
		f.Write("cases/e/b.in", "4\n")
		f.Write("cases/e/b.out", "4\n")
		f.Run("run", "s", "--repair", "off")
		f.Want(marks...)
	}
}

func TestWhatCountsAsALeak(t *testing.T) {
	const declared = "int asprintf(char **, const char *, ...); char *setlocale(int, const char *);"
	// Each is what the default does: charge, remark or nothing; and whether `unfreed` charges.
	students := map[string]struct {
		body, byDefault string
		isUnfreed       bool
	}{
		"lost":       {`malloc(n);`, "charge", true},
		"copy":       {`strdup("x");`, "charge", true},
		"tokens":     {`strtok(calloc(1, 1), " ");`, "charge", true},
		"global":     {`static void *kept; kept = malloc(n);`, "remark", true},
		"exits":      {`void *volatile p = malloc(n);` + Echo + `exit(0);`, "remark", true},
		"exits-now":  {`void *volatile p = malloc(n);` + Echo + `fflush(stdout); _exit(0);`, "remark", true},
		"getline":    {`char *line = 0; size_t size = 0; getline(&line, &size, stdin); strtok(line, " ");`, "remark", true},
		"asprintf":   {declared + `char *s; asprintf(&s, "%d", n);`, "remark", true},
		"aligned":    {`aligned_alloc(64, 64);`, "remark", true},
		"scanf-m":    {`char *s; sscanf("word", "%ms", &s);`, "", true},
		"stream":     {`fputs("x", fopen("f", "w"));`, "", true},
		"descriptor": {`int creat(const char *, int); creat("f", 0600);`, "", true},
		"closes":     {`FILE *f = fopen("f", "w"); fputs("x", f); fclose(f); fclose(tmpfile());`, "", false},
		"reopens":    {`fclose(fopen("f", "w")); freopen("f", "r", stdin); getchar();`, "", false},
		"setvbuf":    {`setvbuf(stdout, malloc(4096), _IOFBF, 4096);`, "", false},
		"library": {declared + `free(malloc(1)); time_t t = 0; char s[99]; strftime(s, 99, "%c %Z", localtime(&t)); setlocale(6, "C.UTF-8");
			setenv("A", "b", 1); setenv("B", "c", 1); putenv(strdup("C=d")); strerror(9999); strsignal(9999); ungetc('x', stdin); ungetc('y', stdin);`, "", false},
	}
	bodies := map[string]string{}
	for id, student := range students {
		bodies[id] = student.body + Echo
	}
	byDefault, unfreed := memoryExam(t, "deductions: {leak: 5%}", bodies), memoryExam(t, "leaks: unfreed, deductions: {leak: 5%}", bodies)
	byDefault.Run("run", "s")
	unfreed.Run("run", "s")
	mark := map[bool]string{false: "graded 100", true: "graded 95"}
	for id, student := range students {
		byDefault.Want(id, mark[student.byDefault == "charge"])
		unfreed.Want(id, mark[student.isUnfreed])
		notes := fmt.Sprint(byDefault.Result("e", id).Notes)
		if strings.Contains(notes, "on line 10 is never freed") != (student.byDefault == "remark") {
			t.Errorf("%s has the notes %s", id, notes)
		}
		if leaks := unfreed.Result("e", id).Leaks; student.isUnfreed && (len(leaks) != 1 || leaks[0].Line != 10) {
			t.Errorf("%s has the leaks %v", id, leaks)
		}
	}
}

const (
	listHeader = "#include <stdlib.h>\nstruct node { int value; struct node *next; };\nstruct node *drop_sevens(struct node *head);\n"
	listDriver = `#include <stdio.h>
#include "list.h"
int main(void) {
	struct node *head = NULL, *made;
	int count, secret_value;
	for (scanf("%d", &count); count-- && scanf("%d", &secret_value) == 1; head = made) {
		made = malloc(sizeof *made);
		*made = (struct node){secret_value, head};
	}
	for (head = drop_sevens(head); head; head = made) {
		printf("%d ", head->value);
		made = head->next;
		free(head);
	}
	puts("end");
}
`
	listModel = `#include "list.h"
struct node *drop_sevens(struct node *head) {
	if (!head) return NULL;
	struct node *rest = drop_sevens(head->next);
	head->next = rest;
	if (head->value != 7) return head;
	free(head);
	return rest;
}
`
)

// listExam has the examiner's main build a list, and free whatever the function returns.
func listExam(t *testing.T, settings string) *Folder {
	f := NewFolder(t)
	f.Write("grader.yaml", "exams: {e: {source: e.c, model: model/e.c, provided: [given/list.h, given/main.c], compare: partial,\n"+
		`  input_format: "{n: 0..9}\n{a[n]: 0..99999}\n", `+settings+"}}\n")
	f.Write("given/list.h", listHeader)
	f.Write("given/main.c", listDriver)
	f.Write("model/e.c", listModel)
	f.Write("cases/e/none.in", "2\n1 2\n")
	f.Write("cases/e/some.in", "6\n5 7 9 7 3 4\n")
	f.Write("s/right/e.c", listModel)
	f.Write("s/drops/e.c", Replaced(t, listModel, "free(head);", ""))
	f.Write("s/touches/e.c", Replaced(t, listModel, "free(head);", "free(head);\n\thead->next = NULL;"))
	return f
}

const strictMemory = "leaks: unfreed, deductions: {leak: 10%, memory_error: 20%}"

func TestBlocksFromTheExaminersMain(t *testing.T) {
	f := listExam(t, strictMemory)
	f.Write("s/dangles/e.c", Replaced(t, listModel, "return rest;", "return head;"))
	f.Write("s/slip/e.c", Replaced(t, Replaced(t, listModel, "free(head);", ""), "return NULL;", "return NULL"))
	f.Run("run", "s")
	f.Want("right", "graded 100", "drops", "graded 90", "touches", "graded 80")
	drops, touches := f.Result("e", "drops"), f.Result("e", "touches")
	if drops.LeakInput != "1\n7\n" || touches.MemoryErrorInput != "1\n7\n" {
		t.Errorf("the smallest inputs are %q and %q", drops.LeakInput, touches.MemoryErrorInput)
	}
	Says(t, f.Read("reports/e/drops.html"), "code allocated is never freed", "16 bytes in 1 block")
	Says(t, fmt.Sprint(f.Result("e", "dangles").MemoryErrors), "e.c 7 ", "The examiner's code goes wrong", "freed on line 7")
	if repair := f.Result("e", "slip").Repair; repair == nil || repair.Score != *drops.Score {
		t.Errorf("the repair is %+v, but its source earns %s", repair, drops.Score)
	}
	if quoted := f.Shell("grep -rl secret_value reports; true"); quoted != "" {
		t.Errorf("the examiner's code is in %s", quoted)
	}

	f.Run("gen-cases", "--exam", "e", "--count", "10", "--seed", "1")
	f.Run("run", "s", "--repair", "off")
	f.Want("right", "graded 100", "drops", "graded 90", "touches", "graded 80")

	f = listExam(t, "deductions: {leak: 10%}")
	f.Run("run", "s")
	f.Want("right", "graded 100", "drops", "graded 100")
	Says(t, f.Run("show", "drops"), "never freed")
}

func TestAHiddenCaseGivesAwayOnlyTheLine(t *testing.T) {
	f := memoryExam(t, "hidden: [secret], "+strictMemory, map[string]string{
		"index": "static int a[9];\nif (n > 9) a[n % 1000] = 0;" + Echo,
		"block": "if (n > 9) malloc(n);" + Echo,
		"forges": `if (n > 9) { FILE *f = fopen("grader-" "misuse", "a"); fprintf(f, "e.c:%d:1: runtime error: %d\n", n, n); fclose(f); }` +
			Echo,
	})
	f.Write("cases/e/secret.in", "918273\n")
	f.Write("cases/e/secret.out", "918273\n")
	f.Run("run", "s")
	f.Want("index", "graded 80", "block", "graded 90", "forges", "graded 80")
	Says(t, f.Run("show", "index"), "Memory error on line 11", "Only a hidden case")
	if told := f.Shell(`grep -rlE '\b(918273|273)\b' reports/e; true`); told != "" {
		t.Errorf("the hidden input is in %s", told)
	}
}

func TestAModelMustBeCleanItself(t *testing.T) {
	f := listExam(t, strictMemory)
	f.Write("model/e.c", f.Read("s/touches/e.c"))
	f.Refuses("model/e.c:8: the model has a memory error", "run", "s")
	f.Write("model/e.c", Replaced(t, listModel, "free(head);", "free(head); static void *kept; kept = malloc(1);"))
	f.Refuses("model/e.c:7: the model leaks", "run", "s")
	f.Write("model/e.c", listModel)
	f.Write("given/main.c", Replaced(t, listDriver, "free(head);", ""))
	f.Refuses("with the provided files: the model leaks", "run", "s")
}

// A mark that the sanitizers had no part in would be 100 for any memory error.
func TestSanitizersThatCannotRunAreTheGradersError(t *testing.T) {
	f := memoryExam(t, "deductions: {memory_error: 20%}", map[string]string{"a": `int *a = malloc(12); a[n] = 1; free(a);` + Echo})
	// ASan needs terabytes of address space.
	cmd := f.Command("run", "s")
	limited := exec.Command("sh", append([]string{"-c", `ulimit -v 8000000 && exec "$@"`, "sh"}, cmd.Args...)...)
	limited.Dir, limited.Env = cmd.Dir, cmd.Env
	if limited.Run() == nil {
		t.Error("the run reports success")
	}
	f.Want("a", "error review")
	Says(t, f.Read("reports/summary.yaml"), "cannot be checked")
	f.Run("run", "s")
	f.Want("a", "graded 80")
}

func TestLeaksOnNearbyLinesShareAnExcerpt(t *testing.T) {
	f := memoryExam(t, strictMemory, map[string]string{"a": "malloc(1);\nmalloc(2);\n" + Echo})
	f.Run("run", "s")
	_, section, _ := strings.Cut(f.Read("reports/e/a.html"), "<h2>Leaks</h2>")
	section, _, _ = strings.Cut(section, "</section>")
	if strings.Count(section, "data-n=10 ") != 1 || strings.Count(section, "data-n=11 ") != 1 || strings.Count(section, "<aside") != 2 {
		t.Errorf("the section is:\n%s", section)
	}
}

func TestTheInputThatShowsALeakCanBeRead(t *testing.T) {
	f := NewFolder(t)
	f.Write("grader.yaml", "exams: {e: {source: e.c, input: [argv, stdin], binary: [stdin], "+strictMemory+"}}\n")
	f.Write("cases/e/a.in", "==> argv <==\ntwo words\n\n==> stdin <==\n3\xff")
	f.Write("cases/e/a.out", "3\n")
	f.Write("s/a/e.c", Program("malloc(1);"+Echo))
	f.Run("run", "s")
	Says(t, f.Run("show", "a"), "$ ./e 'two words'", "000000: 33 ff")
}
