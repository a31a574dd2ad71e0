package repair

import (
	"slices"
	"strings"
	"testing"

	"grader/grader/cc"
	"grader/grader/result"
	"grader/internal/c/syntax"
)

// inProgram puts statements on line 4 of a program that declares what they use.
func inProgram(statements string) string {
	return "int main() {\nint i, j, n, sum, a[10]; double x; char c, s[20];\n\n" + statements + "\nreturn 0;\n}\n"
}

// sameCode takes no account of how long a run of blanks is.
func sameCode(a, b string) bool { return slices.Equal(strings.Fields(a), strings.Fields(b)) }

func TestEditorMendsClassicSlips(t *testing.T) {
	for _, tc := range []struct{ name, slip, mended string }{
		{name: "bound", slip: `while (i < n) i++;`, mended: `while (i <= n) i++;`},
		{name: "start", slip: `for (i = 1; i < n; i++) sum++;`, mended: `for (i = 0; i < n; i++) sum++;`},
		{name: "origin", slip: `for (i = 0; i < n; i++) sum += i;`, mended: `for (i = 1; i <= n; i++) sum += i;`},
		{name: "position", slip: `a[i] = 0; printf("%d", i);`, mended: `a[i] = 0; printf("%d", i + 1);`},
		{
			name: "last word", slip: `while ((c = getchar()) != EOF) { if (c == ' ' && j) n++; }`,
			mended: `while ((c = getchar()) != EOF) { if (c == ' ' && j) n++; } if (j) n++;`,
		},
		{name: "printed EOF", slip: `c = getchar(); putchar(c);`, mended: `c = getchar(); if (c != EOF) putchar(c);`},
		{name: "index", slip: `sum = a[n];`, mended: `sum = a[n - 1];`},
		{name: "counter", slip: `for (j = 0; j < n; i++) sum++;`, mended: `for (j = 0; j < n; j++) sum++;`},
		{name: "assignment as a test", slip: `if (n = 0) sum++;`, mended: `if (n == 0) sum++;`},
		{name: "or for and", slip: `if (i > 0 || i < n) sum++;`, mended: `if (i > 0 && i < n) sum++;`},
		{name: "half a comparison", slip: `if (n == 1 || 2) sum++;`, mended: `if (n == 1 || n == 2) sum++;`},
		{name: "chained comparison", slip: `if (0 < i < n) sum++;`, mended: `if (0 < i && i < n) sum++;`},
		{name: "strings compared", slip: `if (s == "end") n++;`, mended: `if (strcmp(s, "end") == 0) n++;`},
		{name: "integer division", slip: `x = sum / n;`, mended: `x = (double)sum / n;`},
		{name: "precedence", slip: `n = i + j / 2;`, mended: `n = (i + j) / 2;`},
		{name: "reversed +=", slip: `sum =+ n;`, mended: `sum += n;`},
		{name: "ampersand", slip: `scanf("%d", n);`, mended: `scanf("%d", &n);`},
		{name: "conversion", slip: `scanf("%f", &x);`, mended: `scanf("%lf", &x);`},
		{name: "leftover newline", slip: `scanf("%c", &c);`, mended: `scanf(" %c", &c);`},
		{name: "precision", slip: `printf("%f", x);`, mended: `printf("%.2f", x);`},
		{name: "stray semicolon", slip: `if (n > 0); sum++;`, mended: `if (n > 0) sum++;`},
		{name: "braces", slip: `while (i < n) sum++; i++;`, mended: `while (i < n) { sum++; i++; }`},
		{name: "fall through", slip: `switch (n) { case 1: i++; case 2: j++; }`, mended: `switch (n) { case 1: i++; break; case 2: j++; }`},
		{name: "no step", slip: `while (i < n) { sum += i; }`, mended: `while (i < n) { sum += i; i++; }`},
		{name: "misplaced reset", slip: `while (i--) { sum = 0; sum += i; }`, mended: `sum = 0; while (i--) { sum += i; }`},
		{name: "feof", slip: `while (!feof(stdin)) { scanf("%d", &n); i++; }`, mended: `while (scanf("%d", &n) == 1) { i++; }`},
		{name: "ties", slip: `if (i > j && i > n) sum = i;`, mended: `if (i >= j && i >= n) sum = i;`},
		{name: "order", slip: `if (i > j) n = i; if (j >= n) n = j;`, mended: `if (i < j) n = i; if (j <= n) n = j;`},
		{name: "tabs", slip: `printf("%d\t", i); printf("%d\t", j);`, mended: `printf("%d ", i); printf("%d ", j);`},
		{name: "unquoted digit", slip: `if (c <= 9) n++;`, mended: `if (c <= '9') n++;`},
		{name: "case", slip: `c -= 'A';`, mended: `c -= 'a' - 'A';`},
		{name: "digits", slip: `while (n > 0) { sum += n % 10; }`, mended: `while (n > 0) { sum += n % 10; n /= 10; }`},
		{name: "no end", slip: `while (i--) { c = getchar(); n++; }`, mended: `while (i--) { c = getchar(); if (c == EOF) break; n++; }`},
		{
			name: "kept newline", slip: `/* string.h */ fgets(s, 20, stdin);`,
			mended: `/* string.h */ fgets(s, 20, stdin); s[strcspn(s, "\n")] = '\0';`,
		},
		{name: "needless branch", slip: `if (n < 9) i++; else j++;`, mended: `j++;`},
		{name: "undivided", slip: `while (i < n) x += i++; printf("%f", x);`, mended: `while (i < n) x += i++; printf("%f", x / n);`},
		{name: "spent count", slip: `while (n--) x += 2; x /= n;`, mended: `int original_n = n; while (n--) x += 2; x /= original_n;`},
		{name: "integer total", slip: `int total = 0; total += x;`, mended: `double total = 0; total += x;`},
	} {
		t.Run(tc.name, func(t *testing.T) {
			ed := editorOf(syntax.Parse(inProgram(tc.slip)))
			edits := slices.Concat(ed.switchable(), ed.declarations(everySymptom()))
			if !slices.ContainsFunc(edits, func(e edit) bool { return sameCode(ed.Changed(e.changes...), inProgram(tc.mended)) }) {
				t.Errorf("none of %d edits turns %s into %s", len(edits), tc.slip, tc.mended)
			}
		})
	}
}

func TestEditorOffersNothingThatOnlyCancelsAMistake(t *testing.T) {
	for slip, unwanted := range map[string]string{
		`j = 0; if (n) j = 1; if (j == 1) n++;`: `j = 1000000000;`,
		`sum += n; printf("%d", sum);`:          `sum + 1)`,
		`malloc(n * sizeof(int));`:              `sizeof(int) + 1`,
		`if (c == '"') n++;`:                    `c >= '"'`,
		`if (i == 0) n++;`:                      `i == i`,
		`while (n > 0) { sum += n; n--; }`:      `n--; n++;`,
		`n = (i + 1);`:                          `(i + 1) - 1`,
		`while (s[i] != 'x') i++;`:              `(s[i] != EOF)`,
		`c -= 'A';`:                             `-= ' '`,
		`while (s[i] != '\0') i++;`:             `(s[i] != '\n')`,
		`sum = a[i - 1];`:                       `a[i - n]`,
	} {
		ed := editorOf(syntax.Parse(inProgram(slip)))
		for _, e := range ed.switchable() {
			if changed := ed.Changed(e.changes...); strings.Contains(changed, unwanted) {
				t.Errorf("%s is offered for %s", unwanted, slip)
			}
		}
	}
}

func TestRewritesMendClassicErrors(t *testing.T) {
	for _, tc := range []struct{ slip, message, mended string }{
		{slip: `n = 1`, message: "expected ';' before 'return'", mended: `n = 1;`},
		{slip: `if (n > 1 sum++;`, message: "expected ')' before 'sum'", mended: `if (n > 1) sum++;`},
		{slip: `printf("%d, n);`, message: `missing terminating " character`, mended: `printf("%d", n);`},
		{slip: `smu = 0;`, message: "'smu' undeclared", mended: `sum = 0;`},
		{slip: `s = "end";`, message: "assignment to expression with array type", mended: `strcpy(s, "end");`},
	} {
		t.Run(tc.message, func(t *testing.T) {
			build := cc.Build{
				Unit:        cc.Unit{Name: "q.c", Source: inProgram(tc.slip)},
				Diagnostics: []result.Message{{Severity: "error", Line: 4, Message: result.Text(tc.message)}},
			}
			rewrites := rewritesOf(newAttempt(build, 0), 0)
			if !slices.ContainsFunc(rewrites, func(r rewrite) bool { return sameCode(r.source, inProgram(tc.mended)) }) {
				t.Errorf("none of %d rewrites turns %s into %s", len(rewrites), tc.slip, tc.mended)
			}
		})
	}
}
