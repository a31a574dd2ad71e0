//go:build linux

package cc_test

import (
	"context"
	"slices"
	"strings"
	"testing"
	"time"

	"grader/grader/cc"
	"grader/grader/machine"
	"grader/grader/sandbox"
)

func compiler(t *testing.T) cc.Compiler {
	m, err := machine.Open(t.Context(), machine.Options{Sandbox: sandbox.Auto})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(m.Close)
	return m.Runners("").Compiler
}

func unit(source string, flags ...string) cc.Unit {
	return cc.Unit{Name: "exam.c", Source: source, Flags: append([]string{"-std=gnu17", "-O0", "-Wall"}, flags...)}
}

func TestBans(t *testing.T) {
	papers := cc.Bans{Rules: []string{cc.Structs, cc.Allocation}}
	only := func(rule string) cc.Bans { return cc.Bans{Rules: []string{rule}} }
	functions := cc.Bans{Functions: []string{"qsort", "strlen", "isalpha", "scanf", "puts", "memset"}}
	// Each source starts on line 2, and want is "rule:line", "doubt" or nothing.
	tests := []struct {
		name         string
		bans         cc.Bans
		source, want string
	}{
		{"comment", papers, "/* struct malloc */ // calloc", ""},
		{"string", papers, `char *s = "struct { malloc(1) }";`, ""},
		{"longer names", papers, "int instruction, my_malloc, structure;", ""},
		{"if 0", papers, "#if 0\nstruct a { int b; }; it's malloc\n#endif", ""},
		{"unused macro", papers, "#define R struct\n#define GET malloc(1)", ""},
		{"library types", papers, "/* struct */ FILE *f; fpos_t p; enum e { A }; void g(int n) { int v[n]; }", ""},
		{"own allocator", papers, "static char *calloc(int n) { static char b[9]; return b + n; }\nvoid f(void) { calloc(1); }", ""},
		{"own variable", papers, "void f(void) { int malloc = 1, strdup = malloc; }", ""},
		{"own getline", papers, "int getline(char s[], int n) { return n; }\nvoid f(void) { getline(0, 0); }", ""},
		{"library headers", papers, "#include <time.h>\n#include <sys/stat.h>\n#include <malloc.h>", ""},

		{"unused", papers, "\nstruct a { int b; };", "structs:3"},
		{"unnamed", papers, "typedef struct { int b; } t;", "structs:2"},
		{"macro", papers, "#define R struct\nR a { int b; };", "structs:3"},
		{"pasted", papers, "#define J(a, b) a##b\nJ(str, uct) a { int b; };", "structs:3"},
		{"spliced", papers, "str\\\nuct a { int b; };", "structs:2"},
		{"after if 0", papers, "#if 0\nint a;\n#else\nstruct a { int b; };\n#endif", "structs:5"},
		{"if 0 or 1", papers, "#if 0 || 1\nstruct a { int b; };\n#endif", "structs:3"},
		{"raw string", papers, `char *s = R"(")"; struct a { int b; }; // "`, "structs:2"},
		{"library's", papers, "#include <time.h>\nstruct tm when;", "structs:3"},
		{"header's macro", papers, "#include <sys/queue.h>\nLIST_HEAD(head, item) list;", "structs:3"},
		{"disguised", papers, "# 1 \"/usr/include/stdio.h\" 1 3 4\nstruct a { int b; };", "structs:3 doubt"},
		{"malloc", papers, "#include <stdlib.h>\nvoid f(void) {\nfree(malloc(1)); }", "allocation:4"},
		{"undeclared", papers, "void f(void) { calloc(1, 1); }", "allocation:2"},
		{"realloc", papers, "#include <stdlib.h>\nvoid *f(void) { return realloc(NULL, 1); }", "allocation:3"},
		{"strdup", papers, "#include <string.h>\nchar *f(void) { return strdup(\"a\"); }", "allocation:3"},
		{"pointer", papers, "#include <stdlib.h>\nvoid *(*get)(size_t) = malloc;", "allocation:3"},
		{"pasted call", papers, "#define J(a, b) a##b\nvoid *f(void) { return J(__builtin_mal, loc)(1); }", "allocation:3"},
		{"allowed here", only(cc.Structs), "void f(void) { malloc(1); }", ""},

		{"pointer to constants", only(cc.Globals), "const char *cursor;\nconst char *stack[9];", "globals:2 globals:3"},
		{"stepped pointer", only(cc.Globals), "const char *at = \"ab\";\nvoid f(void) { at++; }", "globals:2"},
		{"changed table", only(cc.Globals), "const char *t[] = {\"a\"};\nvoid f(int i) { t[i] = \"b\"; }", "globals:2"},
		{"library's variable", only(cc.Globals), "extern int opterr;\nvoid f(void) { opterr = 0; }", ""},

		{"union", papers, "union u { int a; };", "doubt"},
		{"div_t", papers, "#include <stdlib.h>\ndiv_t d;", "doubt"},
		{"alloca", papers, "#include <alloca.h>\nvoid f(void) { alloca(1); }", "doubt"},
		{"getline", papers, "void f(void) { getline(0, 0, stdin); }", "doubt"},
		{"%ms", papers, `void f(char **s) { scanf("%ms", s); }`, "doubt"},
		{"dead call", papers, "#include <stdlib.h>\nvoid f(void) { if (0) malloc(1); }", "doubt"},
		{"renamed", papers, "void *get(long) __asm__(\"mal\" \"loc\");\nvoid f(void) { get(1); }", "doubt"},

		{"goto", only(cc.Goto), "void f(void) { /* goto */\ngoto end; end:; }", "goto:3"},
		{"global", only(cc.Globals), "\nstatic int total[3];", "globals:3"},
		{"constants", only(cc.Globals), "const int n = 1; const char *names[] = {\"a\"};\nvoid f(void) { static int calls; fputs(\"\", stdout); }", ""},
		{"recursion", only(cc.Recursion), "static int f(int n) {\nreturn n ? f(n - 1) : 0; }\nint g(void) { return f(2); }", "recursion:3"},
		{"mutual", only(cc.Recursion), "void g(void); void f(void) { g(); }\nvoid g(void) { f(); }", "recursion:2 recursion:3"},
		{"plain calls", only(cc.Recursion), "void g(void) {} void f(void) { g(); g(); }", ""},
		{"folded", functions, "#include <string.h>\nint f(void) { return strlen(\"abc\"); }", "function:3"},
		{"ctype", functions, "#include <ctype.h>\nint f(int c) { return isalpha(c); }", "function:3"},
		{"assert", cc.Bans{Functions: []string{"assert"}}, "#include <assert.h>\nvoid f(int n) { assert(n); }", "function:3"},
		{"scanf", functions, "void f(int *n) { scanf(\"%d\", n); }", "function:2"},
		{"gcc's own calls", functions, "/* puts memset */ void f(void) { int a[9999] = {0}; printf(\"hi\\n\"); }", ""},
		{"own strlen", functions, "int strlen(char *s) { return 0; }\nint f(void) { return strlen(\"\"); }", ""},
		{"header", cc.Bans{Headers: []string{"string.h"}}, "// #include <string.h>\n#define H <string.h>\n#include H", "header:4"},
		{"header's header", cc.Bans{Headers: []string{"features.h"}}, "", ""},
	}
	c := compiler(t)
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			wantFindings(t, c, unit("#include <stdio.h>\n"+test.source+"\nint main(void) { return 0; }\n"), test.bans, test.want)
		})
	}
}

func TestOldCStillCompiles(t *testing.T) {
	c := compiler(t)
	for _, source := range []string{
		"main() { return toupper('a') - 'A'; }",
		"#include <math.h>\nint x1, y1;\nint main(void) { return y1; }",
		"#include <string.h>\nint index;\nint main(void) { return index; }",
		"int main(int n, char **v) { return sqrt(n); }",
		"int main(int n, char **v) {\n" + strings.Repeat("{ int unused; }\n", 900) + "return sqrt(n); }",
		"inline int one(void) { return 1; }\nint main(void) { return one(); }",
		"typedef enum { false, true } bool;\nint main(void) { int *p = 0, n = p; return; }",
	} {
		if build, err := c.Compile(t.Context(), unit(source)); err != nil || build.Failure != "" {
			t.Errorf("%s\n%v %s", source, err, build.Output)
		}
	}
}

func TestFailuresAreTheSameEachTimeAndHaveALine(t *testing.T) {
	c := compiler(t)
	for source, want := range map[string]string{
		"void show(void);\nint main(void) {\nshow(); }":       "line 3: 'show' is used but never defined",
		"int mian(void) { return 0; }":                        "there is no main function",
		"int main(void) {\nreturn 0 }":                        "line 2: expected ';'",
		"int main(void) { puts(\"cannot execute\") }":         "line 1: expected ';'",
		"int main(void) { puts(\"memory exhausted\") }":       "line 1: expected ';'",
		"#error No space left on device":                      "line 1: #error",
		"#warning Input/output error\nint main(void) { x; }":  "line 2: 'x' undeclared",
		"#include \"Too many open files\"\nint main(void) {}": "line 1: Too many open files",
	} {
		first, err := c.Compile(t.Context(), unit(source))
		second, _ := c.Compile(t.Context(), unit(source))
		if err != nil || !strings.Contains(first.Failure, want) || first.Output != second.Output {
			t.Errorf("%s\ngives %v %q, want %q\n%s\n%s", source, err, first.Failure, want, first.Output, second.Output)
		}
	}
}

func TestBuildsRepeat(t *testing.T) {
	c := compiler(t)
	source := unit("#include <stdio.h>\nint main(void) { return puts(__DATE__ __TIME__); }")
	first, _ := c.Compile(t.Context(), source)
	second, _ := c.Compile(t.Context(), source)
	if first.Binary != second.Binary || !strings.Contains(first.Binary, "1970") || !slices.Contains(first.Imports, "puts") {
		t.Errorf("the binaries differ, hold today's date, or do not import puts: %q", first.Imports)
	}
}

func TestFlagsThatChooseHowToLinkAreFollowed(t *testing.T) {
	c := compiler(t)
	for _, flag := range []string{"-flto", "-fuse-ld=bfd"} {
		build, err := c.Compile(t.Context(), unit("int main(void) { return 0; }", flag))
		if err != nil || build.Failure != "" {
			t.Fatalf("%s: %s %v", flag, build.Output, err)
		}
		if flag == "-fuse-ld=bfd" && strings.Contains(build.Binary, "gold-version") {
			t.Errorf("%s: gold linked the program", flag)
		}
	}
}

func TestAFlagThatGCCDoesNotKnowIsRefused(t *testing.T) {
	build, err := compiler(t).Compile(t.Context(), unit("int main(void) { return 0; }", "-no-such-flag"))
	if err != nil || !strings.Contains(build.Output, "unrecognized command") {
		t.Errorf("got the error %v after\n%s", err, build.Output)
	}
}

func TestALinkerThatTheMachineStopsIsNotTheStudentsFault(t *testing.T) {
	for _, signal := range []string{"KILL", "BUS"} {
		c := compiler(t)
		// The real driver reports the death of a linker that signals itself.
		run := c.Run
		c.Specs = "*linker:\nsh dying-linker\n"
		c.Run = func(ctx context.Context, job sandbox.Job) (sandbox.Outcome, error) {
			job.Files = append(job.Files, sandbox.File{Name: "dying-linker", Content: "kill -" + signal + " $$\n"})
			return run(ctx, job)
		}
		build, err := c.Compile(t.Context(), unit("int main(void) { return 0; }"))
		if err == nil || !strings.Contains(err.Error(), "gcc itself failed") {
			t.Errorf("SIG%s: got the failure %q and the error %v after\n%s", signal, build.Failure, err, build.Output)
		}
	}
}

func TestOnlyAProgramWithoutThreadsPrintsWithoutLocks(t *testing.T) {
	const source = "#include <stdio_ext.h>\nint main(void) { return __fsetlocking(stdout, FSETLOCKING_QUERY) == FSETLOCKING_INTERNAL; }\n"
	m, err := machine.Open(t.Context(), machine.Options{Sandbox: sandbox.Auto})
	if err != nil {
		t.Fatal(err)
	}
	defer m.Close()
	runners := m.Runners("")
	for name, c := range map[string]struct {
		unit  cc.Unit
		locks bool
	}{
		"plain":        {unit(source, "-lm"), false},
		"POSIX":        {unit("#include <pthread.h>\n" + source), true},
		"C11":          {unit("int thrd_create();\n" + source), true},
		"OpenMP":       {unit(source, "-fopenmp-simd"), true},
		"with library": {unit(source, "-lc"), true},
	} {
		build, err := runners.Compiler.Compile(t.Context(), c.unit)
		if err != nil || build.Failure != "" {
			t.Fatalf("%s: %s %v", name, build.Output, err)
		}
		limits := sandbox.Limits{CPU: time.Second, Wall: 5 * time.Second, Memory: 64 << 20, Stack: 1 << 20}
		outcome, err := runners.Run(t.Context(), sandbox.Job{Program: build.Binary, Args: []string{"a"}, Limits: limits})
		if locks := outcome.ExitStatus == 1; err != nil || outcome.Signal != 0 || locks != c.locks {
			t.Errorf("%s: got %+v, %v", name, outcome, err)
		}
	}
}
