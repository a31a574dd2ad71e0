package outline

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// essence is what a comparison sees of statements, apart from how they are written.
func essence(statements []Statement) string {
	var out strings.Builder
	var names []int
	for _, s := range statements {
		fmt.Fprintf(&out, "%x in %d", s.Shape, s.Within)
		for _, name := range s.Names {
			names = append(names, name)
			fmt.Fprint(&out, " ", slices.Index(names, name))
		}
		out.WriteString("\n")
	}
	return out.String()
}

// inMain takes a program's head and body with a | between them, or its body alone.
func inMain(code string) string {
	head, body, ok := strings.Cut(code, " | ")
	if !ok {
		head, body = "", code
	}
	return head + "\nint main(void) {\nint n, m, v[9]; scanf(\"%d %d %d\", &n, &m, v);\n" + body + "\nprintf(\"%d %d %d\", n, m, v[n]); return 0; }"
}

func TestWaysToSayTheSame(t *testing.T) {
	for name, ways := range map[string][]string{
		"steps":   {"n++;", "++n;", "n += 1;", "n = n + 1;", "n = 1 + n;", "(n)++;", "{ n /* up */ ++ ; ; }"},
		"loops":   {"for (int i = 0; i < n; i++) m *= i;", "int k = 0; while (n > k) { m = m * k; ++k; }", "int j; for (j = 0; !(j >= n); m *= j, j++);"},
		"forever": {"for (;;) if (n-- < m) break;", "while (1) { if (n-- < m) { break; } }"},
		"branches": {
			"if (n == m) n = 1; else m = 2;", "if (n != m) m = 2; else n = 1;", "if (!(n == m)) { m = 2; } else { n = 1; }",
		},
		"zero": {"if (n == 0) m = 5;", "if (!n) m = 5;", "if (0 == n) m = 5;", `if (n == '\0') m = 5;`, "if (n); else m = 5;"},
		"constants": {
			"n %= 80;", "#define W 80 | n %= W;", "#define W (8 * 10) | n %= W;", "const int w = 0x50; n %= w;", "enum { V = 79, W }; | n %= W;",
			"#define MOD(x, y) ((x) % (y)) | n = MOD(n, 80);",
		},
		"types":   {"long k = n; m = k;", "long int k; k = n; m = k;", "typedef long big; | big k = n; m = k;", "register signed long k = n; m = k;"},
		"strings": {`puts("ab");`, `puts("a" "b");`, `(void) puts("ab");`},
		"members": {"struct s { int a; } *p = f(); n = p->a;", "typedef struct { int b; } T; | T *q = f(); n = (*q).b;"},
		"old style": {
			"int f(int a) { return a * a; } | n = f(m);", "int g(b) int b; { return (b * b); } | n = g(m);", "int h(int); h(c) { return c * c; } | n = h(m);",
		},
		"dead code": {
			"", "int z = 0; z++; z = z * n;", "if (0) puts(\"x\");", "if (1 > 2 && n) n++;", "while (0) n++;", "int no = 0; if (no) n = 3;",
			"n = n; m += 0; n *= 1; (void) m; n + m;", "if (n != n) m++;", "do { } while (0);", "int z[3]; z[0] = abs(n);", `printf("");`,
			"for (int i = 0; i < n; i++) if (i > m) break;", "int z; switch (n) { case 1: z = 2; break; default: z = 3; }",
			"void unused(void) { puts(\"x\"); } | ", "int calls; void count(void) { calls++; } | count();", "int sq(int a) { return a * a; } | int z = sq(n);",
			"#if 0\nn++;\n#endif", "#ifdef DEBUG\nputs(\"x\");\n#else\n#if 0\nm++;\n#endif\n#endif", "{ int n = 4; n++; }",
		},
		"unreachable": {"if (n) { return 1; }", "if (n) { return 1; m++; }", "if (1) { if (n) return 1; } else m++;"},
	} {
		want := essence(Live([]string{inMain(ways[0])}))
		for _, way := range ways[1:] {
			if essence(Live([]string{inMain(way)})) != want {
				t.Errorf("%s: %q differs from %q", name, way, ways[0])
			}
		}
	}
}

func TestWhatMattersIsKept(t *testing.T) {
	seen := map[string]string{}
	for _, code := range []string{
		"", "n++;", "m++;", "n--;", "n += 2;", "n -= m;", "m -= n;", "n = m - n;", "v[1] = 2;", `puts("a");`, `puts("b");`, `fputs("a");`,
		"if (n < m) n++;", "if (n <= m) n++;", "while (n < m) n++;", "do n++; while (n < m);", "while (n < m) { n++; if (n == 4) break; }",
		"int *p = &n; *p = 3;", "int z = getchar();", "int z = 0; if (m) z = 1; if (z) n++;", "int set; | if (m) set = 1; if (set) n++;",
		"void up(int a[]) { a[0]++; } | up(v);", "int g; void up(void) { g++; } | up(); n = g;", "switch (n) { case 1: m++; }",
		"again: if (n-- > m) goto again;", "n = (char) m;", "n = sizeof(long) * m;", "#ifndef DEBUG\nn <<= 1;\n#endif",
	} {
		e := essence(Live([]string{inMain(code)}))
		if other, ok := seen[e]; ok {
			t.Errorf("%q is taken for %q", code, other)
		}
		seen[e] = code
	}
}

func TestProgramsThatDoNothingByThemselves(t *testing.T) {
	const function = "int total(int n) { int s = 0; while (n) s += n--; return s; }\n"
	for name, source := range map[string]string{"no main": function, "an empty main": function + "int main(void) { }"} {
		if n := len(Live([]string{source})); n < 7 {
			t.Errorf("with %s, only %d statements are left", name, n)
		}
	}
}

func TestPlaces(t *testing.T) {
	var got []Place
	for _, s := range Live([]string{"#define SAY puts(\"a\")\n", "int main(void)\n{\n/* one\ntwo */ SAY;\nif (f(1,\n2))\nSAY;\nelse\ng();\n}"}) {
		got = append(got, s.Place)
	}
	if want := []Place{{1, 1, 1}, {1, 4, 4}, {1, 5, 6}, {1, 7, 7}, {1, 8, 8}, {1, 9, 9}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func checkSound(t *testing.T, source string) {
	lines := strings.Count(source, "\n") + 1
	statements := Live([]string{source})
	for i, s := range statements {
		if s.Within >= i || s.First < 1 || s.Last < s.First || s.Last > lines || s.Declares && len(s.Names) == 0 {
			t.Fatalf("statement %d is %+v", i, s)
		}
	}
	if len(statements) > 2*mostTokens {
		t.Fatalf("there are %d statements", len(statements))
	}
}

func TestHugeAndDeepPrograms(t *testing.T) {
	for _, piece := range []string{"(", "{", "if (a) ", "a + ", "a = ", "a[", "a.", "- ", "f(a) int ", "int f() {", "a++;", "#if 1\n", "M(", "(int)", "enum { a = ("} {
		checkSound(t, "#define M(x) M(x) M(x x)\n"+strings.Repeat(piece, 20_000))
	}
}

func FuzzLive(f *testing.F) {
	f.Add(inMain("#define M(a, b) a ? b : 'c'\ntypedef struct s { int a; } T; enum { A = 2 }; | for (T *p = 0; p->a;) switch (M(n, m)) { case A: goto x; } x: do n /= 0; while (!m);"))
	f.Add("f(a) char *a; { int (*g)(int), v[2] = {[0] = 1, .b = 2}; else } ) \"")
	f.Fuzz(checkSound)
}
