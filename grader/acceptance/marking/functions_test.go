//go:build linux

package marking_test

import (
	. "grader/internal/rig"

	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

const (
	nodes     = "#include <stdlib.h>\n#include <stdio.h>\nstruct node { int value; struct node *next; };\n"
	countEven = "int count_even(const int a[], int n)\n{\n\tint count = 0;\n\tfor (int i = 0; i < n; i++)\n\t\tcount += a[i] % 2 == 0;\n\treturn count;\n}\n"
	dropFirst = "struct node *drop_first(struct node *head)\n{\n\tif (!head)\n\t\treturn NULL;\n\tstruct node *rest = head->next;\n\tfree(head);\n\treturn rest;\n}\n"
	length    = "size_t strlen(const char *s)\n{\n\treturn *s ? 1 + strlen(s + 1) : 0;\n}\n"
	functions = nodes + countEven + dropFirst + length
)

func threeFunctions(t *testing.T) *Folder {
	f := NewFolder(t)
	f.Write("model.c", functions)
	f.Write("skeleton/e.c", nodes+"int count_even(const int a[], int n) { return 0; }\nstruct node *drop_first(struct node *head) { return head; }\n")
	f.Write("grader.yaml", `exams:
  e:
    source: e.c
    model: model.c
    handouts: [skeleton/e.c]
    limits: {cpu: 200ms}
    functions:
      count_even: {max_score: 50, call: "{n: 0..6} {a[n]: 0..9}", calls: ["count_even({3, 4}, 2)", "count_even( {20,40,60},3 );"]}
      drop_first: {max_score: 30, call: "{head[0..4]: 1..9}", deductions: {leak: 20%}}
      strlen: {max_score: 20, required: [recursion]}
`)
	f.Run("gen-cases", "--exam", "e", "--count", "8", "--seed", "1")
	return f
}

func TestEachFunctionStandsAlone(t *testing.T) {
	f := threeFunctions(t)
	changed := func(old, with string) string { return Replaced(t, functions, old, with) }
	for id, source := range map[string]string{
		"right":      functions + "static int take, at, fill;\nvoid read_input(void) {}\nint main(void) { for (;;) read_input() }\n",
		"clashes":    Replaced(t, changed("count += ", "count += mmap + syscall() + "), "int count_even", "int mmap;\nint syscall(void) { return 0; }\nint count_even"),
		"left-out":   nodes + dropFirst + length,
		"library":    nodes + countEven + dropFirst,
		"unchanged":  nodes + "int count_even(const int a[], int n) { return 0; }\n" + dropFirst + length,
		"skeleton":   f.Read("skeleton/e.c"),
		"brace":      changed("i++)\n", "i++) {\n"),
		"endless":    changed("i++)\n", "i += 0)\n"),
		"loop":       changed("return *s ? 1 + strlen(s + 1) : 0;", "size_t n = 0; while (s[n]) n++; return n;"),
		"leak":       changed("\tfree(head);\n", ""),
		"cycle":      changed("\treturn rest;", "\tif (rest)\n\t\trest->next = rest;\n\treturn rest;"),
		"odd":        changed("% 2 == 0", "% 2 == 1"),
		"overrun":    changed("i < n; i++)\n\t\tcount += a[i] % 2 == 0", "i <= n; i++)\n\t\tcount += a[i] % 2 == 0 && i < n"),
		"chatty":     changed("\treturn count;", "\tputs(\"here\");\n\treturn count;"),
		"misspelt":   changed("count_even", "countEven"),
		"wrong-type": changed("a[], int n", "a[], double n"),
	} {
		f.Write("s/"+id+"/e.c", source)
	}
	f.Run("run", "s")
	for id, want := range map[string]string{
		"right": "50 30 20", "clashes": "50 30 20", "left-out": "0 30 20", "library": "50 30 0", "unchanged": "0 30 20", "skeleton": "0 0 0 review", "brace": "0 30 20 review",
		"endless": "0 30 20 review", "loop": "50 30 0 review", "leak": "50 24 20", "overrun": "50 30 20", "chatty": "45 30 20", "misspelt": "0 30 20 review",
	} {
		r := f.Result("e", id)
		got := fmt.Sprint(r.Questions[0].Mark(), " ", r.Questions[1].Mark(), " ", r.Questions[2].Mark())
		if r.Review {
			got += " review"
		}
		if got != want {
			t.Errorf("%s gets %s, want %s", id, got, want)
		}
	}
	for id, phrases := range map[string][]string{
		"odd":        {"count_even({0}, 1) returned 0, not 1.", "+ \t\tcount += a[i] % 2"},
		"cycle":      {"<a cycle>", "Before the call, head is\n      [1] -> [1] -> NULL"},
		"leak":       {"drop_first drops memory that it was given", "drop_first(1 -> NULL)"},
		"overrun":    {"reads past the end of a", "Undefined behaviour on line 8"},
		"misspelt":   {"but one called countEven", "the program earns 50"},
		"wrong-type": {"Yours is “int count_even(const int a[], double n)”", "the program earns 50"},
		"brace":      {"the program earns 50"},
		"left-out":   {"Not answered", "no function called count_even"},
	} {
		Says(t, f.Run("show", id), phrases...)
	}
	Says(t, f.Read("reports/e/cycle.html"), "<pre class=drawing")
	f.Run("override", "brace", "--question", "count_even", "--accept-repair", "--reason", "a slip")
	f.Want("brace", "graded 95")
}

func TestAMistakeInSettingAFunctionIsNamed(t *testing.T) {
	f := NewFolder(t)
	f.Write("model.c", functions+"int apply(int (*f)(int)) { return f(1); }\nvoid pad(char *s) { while (*s) s++; *s++ = '!'; *s = 0; }\n")
	f.Write("s/a/e.c", functions)
	for settings, phrase := range map[string]string{
		`apply: {}`:                                   "has no functions to pass. Set it under `questions:`, with a main of your own under `provided:`",
		`count_odd: {}`:                               "grader.yaml:2: the model model.c has no function count_odd",
		`count_even: {}`:                              "grader gen-cases --exam e",
		`count_even: {call: {n: 1..2}}`:               "put quotes round the fields",
		`count_even: {source: f.c}`:                   "belongs to the exam",
		`count_even: {calls: ["count_even({1})"]}`:    "grader.yaml:2: not a valid e/count_even input: it has 1 arguments",
		`count_even: {calls: ["count_even({1}, 2)"]}`: "goes past the end of a",
		`pad: {calls: ['pad("a")']}`:                  "room: {s: 100}",
	} {
		f.Write("grader.yaml", "exams:\n  e: {source: e.c, model: model.c, functions: {"+settings+"}}\n")
		f.Refuses(phrase, "run", "s")
	}
}

func TestAModelOfAnySignaturesGetsFullMarksAgainstItself(t *testing.T) {
	Lengthy(t)
	const types = nodes + "#include <string.h>\n#include <stdbool.h>\ntypedef struct { int x; float y; } Point;\ntypedef struct tree { int key; struct tree *left, *right; } *Tree;\n"
	parameters := [][2]string{
		{"long @", "sum += @;"}, {"char @", "sum += @;"}, {"bool @", "sum -= @;"}, {"double @", "sum += @ / 3;"}, {"int *@", "*@ = sum;"}, {"Point @", "sum += @.y;"},
		{"Point *@", "sum += @->x++;"}, {"char *@", "sum += strlen(@); @[strlen(@) / 2] = 0;"}, {"short @[], int @_len", "while (@_len--) sum += @[@_len]--;"},
		{"int @[2][2]", "sum += @[1][0] *= 2;"}, {"struct node **@", "if (*@) sum += (*@)->value++;"}, {"Tree @", "for (; @; @ = @->left) sum += @->key;"},
	}
	returns := [][2]string{
		{"double", "return sum;"}, {"void", `printf("%.0f\n", sum + 0.01);`}, {"Point", "return (Point){sum, sum};"}, {"bool", "return (int)sum % 2;"},
		{"char *", `char *s = malloc(32); sprintf(s, "%d", (int)sum); return s;`}, {"struct node *", "struct node *n = calloc(1, sizeof *n); n->value = sum; return n;"},
	}
	random := rand.New(rand.NewPCG(24, 1))
	model, order := types, random.Perm(len(parameters))
	for i, returned := range returns {
		var heads, uses []string
		for j, at := range order[2*i : 2*i+2] {
			named := strings.NewReplacer("@", fmt.Sprint("p", j))
			heads, uses = append(heads, named.Replace(parameters[at][0])), append(uses, named.Replace(parameters[at][1]))
		}
		model += fmt.Sprintf("%s f%d(int seed, %s) { double sum = seed; %s %s }\n", returned[0], i, strings.Join(heads, ", "), strings.Join(uses, " "), returned[1])
	}
	f := NewFolder(t)
	f.Write("s/model/e.c", model)
	Says(t, f.Run("init", "--exam", "e", "--model", "s/model/e.c"), "f5(", "gen-cases")
	f.Write("s/skeleton/e.c", f.Read("given/e.c"))
	f.Run("gen-cases", "--count", "6", "--seed", "1")
	f.Run("run", "s", "--repair", "off")
	f.Want("model", "graded 100", "skeleton", "graded 0 review")
}
