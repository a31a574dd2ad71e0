package call_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"grader/internal/call"
	"grader/internal/format"
)

func TestParametersGetFieldsByTheirTypes(t *testing.T) {
	examples := []struct{ code, given, fields string }{
		{"int f0(int a[], int n, int *sum) { *sum = a[0]; }", "", "{n: 0..12} {a[n]: -20..20}"},
		{"void f1(int *a, int *b) { int t = *a; *a = *b; *b = t; }", "", "{a: 0..20} {b: 0..20}"},
		{"void f2(char *to, const char *from) { strcpy(to, from); }", "", "{from: /[a-eA-E0-9 ]{0,16}/}"},
		{"int f3(int r, int c, int m[r][c]) { return m[0][0]; }", "", "{r: 1..4} {c: 1..4} {m[r][c]: -20..20}"},
		{"List f4(List l, bool keep) { return l; }", "{l[1..3]: 7..9}", "{l[1..3]: 7..9} {keep: 0..1}"},
		{"int f5(Point p) { return p.x; }", "{p.y: 0.0..1.0}", "{p.y: 0.0..1.0} {p.x: -20..20}"},
		{"int f6(const int *a, int n) { return a[0]; }", "{a[1..5]: 0..1}", "{n: 1..5} {a[n]: 0..1}"},
	}
	var code string
	for _, e := range examples {
		code += e.code + "\n"
	}
	signature := signatures(t, code)
	for i, e := range examples {
		if got := function(t, signature(fmt.Sprint("f", i)), call.Settings{Call: e.given}).Fields; got != e.fields {
			t.Errorf("%s has the fields %s, want %s", e.code, got, e.fields)
		}
	}
}

func TestWhatCannotBeCalledIsRefusedWithItsReason(t *testing.T) {
	signature := signatures(t, `int any(int n, ...) {} int each(int (*f)(int)) {} int raw(void *p) {} int file(FILE *in) {}
union u { int i; float f; }; int either(union u u) {} int *some(void) { return malloc(8); } int plain(int a[], int n) { return a[0]; }`)
	for name, reason := range map[string]string{"any": "any number", "each": "no functions to pass", "raw": "void pointer", "file": "hidden", "either": "union"} {
		_, err := call.New(signature(name), call.Settings{})
		if _, isRefusal := errors.AsType[call.Refusal](err); !isRefusal || !strings.Contains(err.Error(), reason) {
			t.Errorf("%s gives %v, want a refusal that says %q", name, err, reason)
		}
	}
	for reason, settings := range map[string]call.Settings{
		"the field size is no parameter": {Call: "{size: 1..3}"},
		"an integer of 32 bits":          {Call: "{n: 1..3} {a[n]: 3000000000..3000000001}"},
		"has no field":                   {Call: "plain({1}, 1)"},
		"`room:` needs":                  {Room: map[string]string{"n": "3"}},
		"`lengths:` needs":               {Lengths: map[string]string{"a": "m"}},
		"`sorted:` needs":                {Sorted: []string{"n"}},
	} {
		if _, err := call.New(signature("plain"), settings); err == nil || !strings.Contains(err.Error(), reason) {
			t.Errorf("%+v gives %v, want %q", settings, err, reason)
		}
	}
}

func TestSortedArgumentsRise(t *testing.T) {
	f := function(t, signatures(t, "int find(List l) {}")("find"), call.Settings{Call: "{l[3..3]: 1..9}", Sorted: []string{"l"}})
	options := format.Options{Rand: rand.New(rand.NewPCG(1, 0))}
	for range 50 {
		in, _ := f.Format.Draw(options)
		var a, b, c int
		if _, err := fmt.Sscanf(in.Text, "find(%d -> %d -> %d -> NULL)", &a, &b, &c); err != nil || a > b || b > c {
			t.Fatalf("drew %s (%v)", in.Text, err)
		}
	}
}

// A function that changes nothing shows that the driver builds what a call says, and prints
// it back. The function also sums its arguments in C, which shows that they are passed rightly.
func TestAnySignatureGetsTheArgumentsThatTheCallSays(t *testing.T) {
	kinds := []struct{ parameter, use string }{
		{"int @", "@"}, {"unsigned char @", "@"}, {"long long @", "@"}, {"short @", "@"}, {"bool @", "@"}, {"char @", "@"}, {"float @", "@"}, {"double @", "@"},
		{"const char *@", "strlen(@)"}, {"int *@", "*@"}, {"Point @", "@.x + @.y"}, {"const Student *@", "@->mark + strlen(@->name)"},
		{"const short @[], int @_len", "(@_len ? @[@_len - 1] : 0)"}, {"Student @[], size_t @_len", "(@_len ? @[0].mark : 0)"}, {"char *@[], int @_len", "(@_len ? *@[0] : 0)"},
		{"double @[2][3]", "@[1][2]"}, {"List @", "(@ ? @->value : 0)"}, {"Node **@", "(*@ ? (*@)->value : 0)"}, {"const Twice *@", "(@ ? @->letter : 0)"}, {"Tree *@", "(@ ? @->key : 0)"},
	}
	random := rand.New(rand.NewPCG(24, 0))
	const functions, draws = 14, 8
	order := random.Perm(len(kinds))
	var codes []string
	for i := range functions {
		var parameters, uses []string
		for j := range 1 + random.IntN(4) {
			kind := kinds[order[0]]
			order = append(order[1:], order[0])
			named := strings.NewReplacer("@", fmt.Sprint("p", j))
			parameters, uses = append(parameters, named.Replace(kind.parameter)), append(uses, "(double)("+named.Replace(kind.use)+")")
		}
		codes = append(codes, fmt.Sprintf("double f%d(%s) { return %s; }\n", i, strings.Join(parameters, ", "), strings.Join(uses, " + ")))
	}
	signature := signatures(t, strings.Join(codes, ""))
	for i, code := range codes {
		f := function(t, signature(fmt.Sprint("f", i)), call.Settings{})
		program, sums := gcc(t, prelude+code, f.Driver()), map[string]bool{}
		for range draws {
			in, _ := f.Format.Draw(format.Options{Rand: random})
			if read, err := f.Format.Read(in.Text); err != nil || read.Text != in.Text {
				t.Errorf("%s is read as %s (%v)", in.Text, read.Text, err)
			}
			got := outcome(t, program, in.Text)
			if !got.CameBack || got.ReadPast+got.WrotePast != "" {
				t.Fatalf("%s%s gives %+v", code, in.Text, got)
			}
			sums[got.Result(call.Returned).String()] = true
			for _, r := range got.Results[1:] {
				if before, _ := f.Before(in.Text, r.Name); !f.Same(r.Name, before, r.Value, nil) {
					t.Errorf("%s%s left %s as %s", code, in.Text, r.Name, r)
				}
			}
		}
		if len(sums) < 2 {
			t.Errorf("%s always returns %v", code, sums)
		}
	}
}

func TestABrokenResultIsToldPlainly(t *testing.T) {
	const code = `List list(List l, int how) {
	if (how == 1) l->next = l;
	if (how == 2) l->next = (List)8;
	if (how == 3) free(l->next);
	return l;
}
Tree *tree(Tree *t, int how) { if (how) t->left->right = t; return t; }
int text(char *s, int how) { if (*s && how == 1) s[2] = 'x'; if (how == 2) s[3] = 0; return how == 3 ? *(volatile char *)(s + 3) * 0 : 0; }`
	signature := signatures(t, code)
	for name, calls := range map[string]map[string]string{
		"list": {
			"list(1 -> 2 -> NULL, 1)": "returned 1 -> <a cycle>, not 1 -> 2 -> NULL",
			"list(1 -> 2 -> NULL, 2)": "returned 1 -> <a wild pointer>, not 1 -> 2 -> NULL",
			"list(1 -> 2 -> NULL, 3)": "returned 1 -> <freed memory>, not 1 -> 2 -> NULL",
		},
		"tree": {"tree(2(1, NULL), 1)": "returned a cycle, not 2(1, NULL)"},
		"text": {`text("ab", 1)`: `left s as a string with no end, not "ab"`, `text("ab", 2)`: "wrote s", `text("ab", 3)`: "read s"},
	} {
		f := function(t, signature(name), call.Settings{})
		program := gcc(t, prelude+code, f.Driver())
		for input, told := range calls {
			want, got := outcome(t, program, input[:len(input)-2]+"0)"), outcome(t, program, input)
			said := map[[2]string]string{{"s", ""}: "read s", {"", "s"}: "wrote s"}[[2]string{got.ReadPast, got.WrotePast}]
			for _, r := range want.Results {
				if !f.Same(r.Name, r.Value, got.Result(r.Name), nil) {
					said = f.Describe(r.Name, r.Value, got.Result(r.Name))
				}
			}
			if said != told {
				t.Errorf("%s %s; want %q", input, said, told)
			}
		}
	}
}

func TestATreeIsDrawn(t *testing.T) {
	f := function(t, signatures(t, "int depth(const Tree *t) {}")("depth"), call.Settings{})
	const want = `Before the call, t is
     5__
    /   \
    3   9
       /
      70
`
	if got := f.Draw("depth(5(3, 9(70, NULL)))", call.Outcome{}, call.Outcome{}); got != want {
		t.Errorf("drew\n%s", got)
	}
}

func FuzzCall(f *testing.F) {
	all := function(f, signatures(f, "Tree *all(Student s[], int n, char c, List l, Tree *t, double *x, const char *w) { return s[0].mark + *x ? t : 0; }")("all"), call.Settings{})
	f.Add(`all({{"a\n", -1}}, 1, '\'', 1 -> 2 -> NULL, 5(NULL, 6), &2.5, "x\377")`)
	f.Add("==> after the call <==\nreturn = 1(<a cycle>, ?)\ns = {{\"a\", 1}, ...}\nread past the end of s\n")
	right := call.ReadOutcome("==> after the call <==\nreturn = 2(1, NULL)\ns = {{\"a\", 1}}\nl = 1 -> NULL\nx = 2.5\n")
	f.Fuzz(func(t *testing.T, text string) {
		got := call.ReadOutcome(text)
		for _, r := range right.Results {
			all.Same(r.Name, r.Value, got.Result(r.Name), nil)
			all.Describe(r.Name, r.Value, got.Result(r.Name))
		}
		all.Draw(text, right, got)
		all.Format.Read(text)
		cleaned, err := all.Clean(text)
		if again, errAgain := all.Clean(cleaned); err == nil && (errAgain != nil || again != cleaned) {
			t.Errorf("%q is cleaned to %q, and then to %q (%v)", text, cleaned, again, errAgain)
		}
	})
}
