//go:build linux

package cc_test

import (
	"fmt"
	"strings"
	"testing"

	"grader/grader/cc"
	"grader/grader/sandbox"
)

// wantFindings checks an inspection against "rule:line" for each violation, and then "doubt" if there is any.
func wantFindings(t *testing.T, c cc.Compiler, u cc.Unit, bans cc.Bans, want string) {
	t.Helper()
	build, err := c.Compile(t.Context(), u)
	if err != nil || build.Failure != "" {
		t.Fatal(err, build.Output)
	}
	found, err := c.Inspect(t.Context(), build, bans)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, v := range found.Violations {
		if v.File != "" && v.File != u.Name {
			v.Rule += ":" + v.File
		}
		got = append(got, fmt.Sprintf("%s:%d", v.Rule, v.Line))
	}
	if len(found.Doubts) > 0 {
		got = append(got, "doubt")
	}
	if strings.Join(got, " ") != want {
		t.Errorf("got %q %q, want %q", got, found.Doubts, want)
	}
}

func ban(rules ...string) cc.Bans { return cc.Bans{Rules: rules} }

func allow(functions ...string) cc.Bans { return cc.Bans{Allowed: &functions} }

func withinF(bans cc.Bans) cc.Bans {
	bans.Within = []string{"f"}
	return bans
}

func TestRules(t *testing.T) {
	loops, arrays, globals := ban(cc.Loops), ban(cc.Arrays), ban(cc.Globals)
	recurse, noStrings := cc.Bans{Required: []string{cc.Recursion}}, cc.Bans{Headers: []string{"string.h"}}
	const down = "int down(int n) { return n ? down(n - 1) : 0; }\n"
	const spin = "int spin(int n) { while (n) n--; return n; }\n"
	// Each source starts on line 2. Unless it has a main, it gets one that calls f.
	tests := []struct {
		name         string
		bans         cc.Bans
		source, want string
	}{
		{"three loops", loops, "void f(int n) {\nfor (;n;) n--;\nwhile (n) n--;\ndo n--;\nwhile (n); }", "loops:3 loops:4 loops:5"},
		{"loop in a macro", loops, "#define AGAIN while\nvoid f(int n) { AGAIN (n) n--; }", "loops:3"},
		{"loop in words", loops, "void f(int n) { /* for */ puts(\"while (1)\"); puts(R\"x(\nfor (\")\n)x\"); }", ""},
		{"do once", loops, "#define SAY do { puts(\"\"); } while (0)\nvoid f(int n) { SAY; }", ""},
		{"loop in do once", loops, "void f(int n) { do\nwhile (n) n--;\nwhile (0); }", "loops:3"},
		{"library's loop", loops, "#include <sys/select.h>\nvoid f(int n) { fd_set s; FD_ZERO(&s); }", ""},
		{"goto back", loops, "void f(int n) { top: n--;\nif (n) goto top; }", "loops:3"},
		{"goto forward", loops, "void g(void) { end:; }\nvoid f(int n) { if (n) goto end; n++; end:; }", ""},
		{"longjmp", loops, "#include <setjmp.h>\njmp_buf b; void f(int n) { setjmp(b); longjmp(b, 1); }", "doubt"},

		{"arrays", arrays, "int all[3];\nstruct s { char name[4]; };\nvoid f(int n) { int some[n]; }", "arrays:2 arrays:3 arrays:4"},
		{"array by typedef", arrays, "typedef int row[3];\nvoid f(int n) { row r; }", "arrays:3"},
		{"array literal", arrays, "void f(int n) { int *p = (int[]){1, 2}; }", "arrays:2"},
		{"no arrays", arrays, "#include <assert.h>\n#include <stdarg.h>\nint g(int a[], ...) { va_list l; return a[0]; }\nvoid f(int n) { char *s = \"ab\"; assert(s[n]); puts(__func__); }", ""},

		{"recurses", recurse, "int f(int n) { return n ? f(n - 1) : 0; }", ""},
		{"recurses mutually", recurse, "int f(int); static int g(int n) { return f(n); }\nint f(int n) { return n ? g(n - 1) : 0; }", ""},
		{"recursion is never called", recurse, down + "int f(int n) { return n; }", "required:4"},
		{"recursion cannot run", recurse, "int f(int n) { if (0) f(n); return sizeof f(n); }", "required:3"},
		{"recursion by pointer", recurse, down + "int f(int n) { int (*p)(int) = down; return p(n); }", ""},
		{"perhaps recursion", recurse, "int (*p)(int);\nint f(int n) { p = f; return n ? p(n - 1) : 0; }", "doubt"},
		{"helper recurses", withinF(recurse), down + "int f(int n) { return down(n); }", ""},
		{"another recurses", withinF(recurse), down + "int f(int n) { return n; }\nint main(void) { return f(down(1)); }", "required:3"},
		{"named but not called", withinF(recurse), "int f(int n) { return n ? f(n - 1) : 0; }\nint main(void) { return 0; }", "required:2"},
		{"under another name", withinF(recurse), down + "int main(void) { return down(1); }", "doubt"},

		{"allowed", allow("write"), "#include <unistd.h>\nvoid f(int n) { write(1, \"a\", 1);\nprintf(\"a\\n\"); }", "function:4"},
		{"none allowed", allow(), "void f(int n) { int (*p)(const char *) = puts; }", "function:2"},
		{"gcc's calls", allow("printf", "scanf", "fputs", "isdigit", "toupper"), "#include <ctype.h>\n#include <errno.h>\nstruct big { int a[9999]; } x;\n" +
			"void f(int n) { struct big y = {0}; x = y; scanf(\"%d\", &n); printf(\"a\\n\"); printf(\"b\"); fputs(\"c\", stderr); errno = toupper(isdigit(n)); }", ""},
		{"own function", allow(), "int strlen(char *s) { return 0; }\nint f(int n) { return strlen(\"\"); }", ""},
		{"assert", allow(), "#include <assert.h>\nvoid f(int n) { assert(n); }", "function:3"},

		{"loop outside", withinF(loops), spin + "int f(int n) { int spin = n; return spin; }\nint main(void) { for (;;) f(spin(1)); }", ""},
		{"loop in a helper", withinF(loops), spin + "int f(int n) { return spin(n); }", "loops:2"},
		{"loop on the same line", withinF(loops), "int f(int n) { return n; } int main(void) { for (;;) f(1); }", ""},
		{"loop in a callback", withinF(loops), spin + "int f(int (*p)(int)) { return p(1); }\nint main(void) { return f(spin); }", "loops:2"},
		{"perhaps a callback", withinF(loops), spin + "int (*p)(int); int f(int n) { return p(n); }\nint main(void) { p = spin; return f(1); }", "doubt"},
		{"no such function", withinF(loops), "int main(void) { for (;;); }", "doubt"},
		{"old style", withinF(loops), "f(n, s) int n; char *s; {\nwhile (n) n--; }", "loops:3"},
		{"old bans outside", withinF(cc.Bans{Rules: cc.Rules(), Functions: []string{"puts"}, Headers: []string{"string.h"}}), "#include <stdlib.h>\n#include <string.h>\n" + down +
			"struct s { int a[2]; } all; int f(int all) { return all; }\nint main(void) { goto end; end: puts(malloc(strlen(\"\"))); return f(down(all.a[0])); }", ""},
		{"old bans inside", withinF(cc.Bans{Rules: cc.Rules(), Functions: []string{"puts"}, Headers: []string{"string.h"}}), "#include <stdlib.h>\n#include <string.h>\n" + down +
			"typedef struct { int a; } pair;\nint total, unused;\nvoid g(void) { goto end; end:\nputs(\nmalloc(\nstrlen(\"\"))); }\nint f(int n) { pair p; g(); return down(total); }",
			"recursion:4 structs:5 globals:6 goto:7 function:8 allocation:9 header:10"},

		{"member named as a table", globals, "const char *month[] = {\"a\"};\nstruct date { int month; };\nvoid f(int n) { struct date d = {.month = 1}; d.month = n; (&d)->month++; scanf(\"%d\", &d.month); puts(month[d.month]); }", ""},
		{"local named as a table", globals, "const char *month[] = {\"a\"};\nvoid f(int n) { int month;\nmonth = n; }\nvoid g(int month) { month++; }", ""},
		{"table after a local", globals, "const char *month[] = {\"a\"};\nvoid f(int n) { { int month; }\nmonth[0] = \"b\"; }", "globals:2"},
		{"header left out", noStrings, "int f(int n) { return strlen(\"a\"); }", "doubt"},
		{"header not needed", noStrings, "int strlen(char *s) { return 0; }\nint f(int n) { return printf(\"%d\", strlen(\"a\")); }", ""},
		{"another header declares it", cc.Bans{Headers: []string{"malloc.h"}}, "#include <stdlib.h>\nvoid f(int n) { free(malloc(n)); }", ""},
	}
	c := compiler(t)
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			source := "#include <stdio.h>\n" + test.source + "\n"
			if !strings.Contains(source, "main(") {
				source += "int main(void) { f(1); }\n"
			}
			wantFindings(t, c, unit(source), test.bans, test.want)
		})
	}
}

func TestRulesAcrossFiles(t *testing.T) {
	given := []sandbox.File{
		{Name: "given.h", Content: "#include <stdio.h>\n#define TIMES(n) for (int i = 0; i < n; i++)\nint f(int), show(int);\n" +
			"static inline int twice(int n) { int a[2]; while (n--) putchar('x'); return n; }\n"},
		{Name: "driver.c", Content: "#include \"given.h\"\nint show(int n) { return n ? show(n - 1) : puts(\"\"); }\nint main(void) { TIMES(2) f(i); }\n"},
	}
	everything := cc.Bans{Rules: cc.Rules(), Allowed: new([]string)}
	recurse := cc.Bans{Required: []string{cc.Recursion}}
	const tests = "int data[3];\nstatic int check(int n) { while (n--) getline(0, 0, 0); return n ? check(n) : f(n); }\nint main(void) { for (;;) printf(\"%d\", check(data[0])); }"
	// Each source starts on line 2, and more is a second file of the student's.
	stories := []struct {
		name               string
		bans               cc.Bans
		source, more, want string
	}{
		{"provided code", everything, "int f(int n) { return show(twice(n)); }", "", ""},
		{"provided macro", everything, "int f(int n) { TIMES(n) show(i); }", "", "doubt"},
		{"own loop beside a provided macro", everything, "int f(int n) { for (;;); }", "", "loops:2"},
		{"provided recursion", recurse, "int f(int n) { return show(n); }", "", "required:2"},
		{"namesake of a provided function", recurse, "int f(int n) { return n; }\nint show(int n) { return n ? show(n - 1) : 0; }", "", "required:2"},
		{"spare main", everything, "int f(int n) { return n; }\n" + tests, "", ""},
		{"spare main within", withinF(everything), "int f(int n) { return n; }\n" + tests, "", ""},
		{"spare main recurses", recurse, "int f(int n) { return n; }\n" + tests, "", "required:2"},
		{"shared with a spare main", everything, "int g(int n) { for (;;); }\nint f(int n) { return g(n); }\nint main(void) { return g(f(1)); }", "", "loops:2"},
		{"helper elsewhere", withinF(everything), "int g(int); int f(int n) { return g(n); }", "int g(int n) {\nfor (;;); }", "loops:more.c:2"},
		{"static namesake", withinF(everything), "static int g(int n) { return n; } int f(int n) { return g(n); }", "int g(int n) { for (;;); }", ""},
		{"recursion through both", withinF(recurse), "int g(int); int f(int n) { return g(n); }", "int f(int); int g(int n) { return n ? f(n - 1) : 0; }", ""},
	}
	c := compiler(t)
	for _, story := range stories {
		t.Run(story.name, func(t *testing.T) {
			t.Parallel()
			u := unit("#include \"given.h\"\n" + story.source + "\n")
			u.Given = given
			if story.more != "" {
				u.Own = []sandbox.File{{Name: "more.c", Content: story.more + "\n"}}
			}
			wantFindings(t, c, u, story.bans, story.want)
		})
	}
}

func TestOnlyTheMainThatRunsCounts(t *testing.T) {
	u := unit("int main(void) { return 0; }\n")
	u.Own = []sandbox.File{{Name: "test.c", Content: "int main(void) { for (;;) main(); }\n"}}
	wantFindings(t, compiler(t), u, cc.Bans{Rules: []string{cc.Loops}, Required: []string{cc.Recursion}}, "required:1")
}
