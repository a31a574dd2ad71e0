//go:build linux

package marking_test

import (
	. "grader/internal/rig"

	"fmt"
	"regexp"
	"strings"
	"testing"
)

func inMain(body string) string {
	return "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\nint main(void) {\n" + body + "\nreturn 0;\n}\n"
}

var remark = regexp.MustCompile(` *\{# .*`)

func TestTheDraftIsWhatTheModelReads(t *testing.T) {
	for _, tc := range []struct {
		name, model string
		samples     []string
		want        string
	}{
		{"lines", `int a, b, c; scanf("%d%d%d", &a, &b, &c); printf("%d", a + b + c);`,
			[]string{"3\n4\n5\n", "2\n7\n1\n"}, "{a: 1..10}\n{b: 1..10}\n{c: 1..10}"},
		{"matrix", `int n, m[55][55], s = 0; scanf("%d", &n); for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) { scanf("%d", &m[i][j]); s += m[i][j]; } printf("%d", s);`,
			[]string{"3\n1 2 3\n4 5 6\n7 8 12\n"}, "{n: 1..54}\nrepeat n\n  {m[n]: 1..20}"},
		{"date", `int d, m, y; scanf("%d/%d/%d", &d, &m, &y); printf("%d", d + m + y);`,
			[]string{"05/09/2021\n"}, "{d: 01..28}/{m: 01..12}/{y: 1990..2030}"},
		{"sentinel", `int x, s = 0; scanf("%d", &x); while (x != 0) { s += x; scanf("%d", &x); } printf("%d", s);`,
			[]string{"4\n15\n0\n"}, "repeat 1..20\n  {x: 1..20}\n0"},
		{"commands", `char w[9]; int x, s = 1; while (scanf("%8s", w) == 1 && strcmp(w, "END")) { if (!strcmp(w, "ADD")) { scanf("%d", &x); s += x; } else if (!strcmp(w, "SUB")) { scanf("%d", &x); s -= x; } else if (!strcmp(w, "SHOW")) printf("%d\n", s); }`,
			[]string{"ADD 5\nSHOW\nEND\n"}, "repeat 1..20\n  either\n    ADD {x: 1..10}\n  or\n    SHOW\n  or\n    SUB {x2: 1..10}\nEND"},
		{"digits", `int n, s = 0; scanf("%d", &n); while (n != 0) { s += n % 10; n /= 10; } printf("%d", s);`,
			[]string{"123\n"}, "{n: 1..200}"},
		{"unended", `int c, s = 0; while ((c = getchar()) != EOF) s += c - '0'; printf("%d", s);`,
			[]string{"123", "7"}, "{word: /[1-9][0-9]{0,9}/}\n{no last newline}"},
		{"echoed", `int c; while ((c = getchar()) != EOF) putchar(c);`,
			[]string{"ab cde", "f"}, "{text: /[a-z]{1,3}( [a-z]{1,3}){0,1}/}\n{no last newline}"},
		{"words", `char s[32]; fgets(s, 32, stdin); puts(s);`,
			[]string{"one three\n", "a b c\n"}, "{s: /[a-z]{1,5}( [a-z]{1,5}){0,4}/}"},
		{"size", `int n; scanf("%d", &n); for (int i = 0; i < n; i++) printf("%d", i);`,
			[]string{"3\n", "8\n"}, "{n: 2..20}"},
		{"compared", `int a, b; scanf("%d %d", &a, &b); printf("%d", a == b);`,
			[]string{"1 1\n", "4 3\n", "5 4\n", "9 1\n", "12 6\n", "7 7\n", "15 11\n", "3 2\n"}, "{a: 1..20} {b: 1..20}"},
		{"equally-long", `char a[101], b[101]; scanf("%s %s", a, b); puts(strcmp(a, b) > 0 ? a : b);`,
			[]string{"1 2\n", "345 067\n", "9 0\n"}, "either\n  {a: /[0-9]{1}/} {b: /[0-9]{1}/}\nor\n  {a: /[0-9]{3}/} {b: /[0-9]{3}/}"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			t.Parallel()
			f := NewFolder(t)
			f.Write("answer.c", inMain(tc.model))
			for i, sample := range tc.samples {
				f.Write(fmt.Sprintf("samples/%d.in", i), sample)
			}
			f.Run("init", "--exam", "e", "--model", "answer.c", "--sample", "samples")
			_, got, _ := strings.Cut(remark.ReplaceAllString(f.Read("grader.yaml"), ""), "input_format: |")
			if got = strings.TrimSpace(strings.ReplaceAll(got, "\n      ", "\n")); got != tc.want {
				t.Errorf("the draft is\n%s\nwant\n%s", got, tc.want)
			}
		})
	}
}

func formatExam(t testing.TB, model, settings string, format ...string) *Folder {
	f := NewFolder(t)
	f.Write("model.c", inMain(model))
	f.Write("grader.yaml", "exams:\n  e:\n    source: e.c\n    model: model.c\n    "+settings+"\n    input_format: |\n      "+strings.Join(format, "\n      ")+"\n")
	return f
}

func TestAStatedSizeIsReachedOrReported(t *testing.T) {
	t.Parallel()
	const model = `static int a[5000]; int k; scanf("%d", &k); for (int i = 0; i < k; i++) scanf("%d", &a[i]); printf("%d", a[k / 2]);`
	f := formatExam(t, model, "", "{k: 1..5000}", "{a[k]: 0..99}")
	f.Write("cases/e/small.in", "2\n4 5\n")
	audit, _ := f.Try("audit")
	Says(t, audit, "the size of k on line 1 of `input_format` may be 5000, but is at most 2")
	f.Run("gen-cases", "--count", "5", "--seed", "1")
	Says(t, f.Shell("head -qn1 cases/e/*.in"), "5000\n")
}

func TestABoundaryOnAComputedValueIsHit(t *testing.T) {
	t.Parallel()
	const model = `int a, b, c, d; scanf("%d:%d %d:%d", &a, &b, &c, &d); int m = c * 60 + d - a * 60 - b;
printf("%d\n", m > 30 ? (m + 59) / 60 : 0);`
	f := formatExam(t, model, "", "{a: 00..23}:{b: 00..59} {c: 00..23}:{d: 00..59}")
	f.Write("s/half/e.c", inMain(Replaced(t, model, "m > 30", "m >= 30")))
	f.Write("s/whole/e.c", inMain(Replaced(t, model, "(m + 59) / 60", "m / 60 + 1")))
	f.Run("gen-cases", "--count", "20", "--seed", "1")
	f.Run("run", "s", "--repair", "off")
	for _, student := range []string{"half", "whole"} {
		if r := f.Result("e", student); *r.Score == r.MaxScore {
			t.Errorf("no case catches %s", student)
		}
	}
}

func TestAFormatTooLargeForTheModelIsRefused(t *testing.T) {
	t.Parallel()
	const model = `long n, s = 0; scanf("%ld", &n); for (long i = 0; i < n; i++) s += i % 7; printf("%ld", s);`
	formatExam(t, model, "limits: {cpu: 100ms}", "{n: 1000000000..2000000000}").Refuses("narrow it", "gen-cases")
}

func TestInitSaysHowToGiveArgumentsAndInputTogether(t *testing.T) {
	t.Parallel()
	f := NewFolder(t)
	f.Write("answer.c", `#include <stdio.h>
int main(int argc, char **argv) { int n; return argc != 2 || scanf("%d", &n) != 1 || printf("%s %d\n", argv[1], n) < 0; }`)
	f.Write("input.txt", "3\n")
	f.Refuses("tail -n +1 argv stdin", "init", "--exam", "e", "--model", "answer.c", "--sample", "input.txt")
	f.Write("both.txt", "==> argv <==\nword\n\n==> stdin <==\n3\n")
	Says(t, f.Run("init", "--exam", "e", "--model", "answer.c", "--sample", "both.txt"), "The model reads argv and stdin.")
}
