package similar

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"grader/grader/result"
)

// A draft is a made-up program: the statements of each of its functions, in which
// $ starts a name.
type draft [][]string

func newDraft(r *rand.Rand, functions int) draft {
	operand := func() string { return []string{"$a", "$b", "$c", "$v[$a]", fmt.Sprint(2 + r.IntN(9))}[r.IntN(5)] }
	sum := func() string {
		return fmt.Sprintf("$%c %c %s", 'a'+r.IntN(3), "+-*%"[r.IntN(4)], operand())
	}
	d := make(draft, functions)
	for i := range d {
		for range 6 {
			store := fmt.Sprintf("$%c += %s;", 'a'+r.IntN(3), sum())
			d[i] = append(d[i], []string{
				store, fmt.Sprintf("if (%s < %s) %s", sum(), operand(), store), fmt.Sprintf("while (%s > %s) { %s }", sum(), operand(), store),
				fmt.Sprintf(`printf("%%d\n", %s);`, sum()),
			}[r.IntN(4)])
		}
	}
	return d
}

func (d draft) source(prefix, between string, order []int, padding func() string) string {
	var out strings.Builder
	for _, i := range order {
		fmt.Fprintf(&out, "int $f%d(int $a, int $b, int *$v)\n{\nint $c = $a, $idle = 1;\n", i)
		for _, statement := range d[i] {
			out.WriteString(padding() + statement + between)
		}
		out.WriteString("return $a + $b + $c;\n}\n")
	}
	out.WriteString("int main(void)\n{\nint $n, $v[9];\nscanf(\"%d\", &$n);\n")
	for i := range d {
		fmt.Fprintf(&out, "$n = $f%d($n, 2, $v);\n", i)
	}
	return strings.ReplaceAll(out.String()+"return $n;\n}\n", "$", prefix)
}

func (d draft) plain() string {
	var order []int
	for i := range d {
		order = append(order, i)
	}
	return d.source("", "\n", order, func() string { return "" })
}

func (d draft) disguised(r *rand.Rand) string {
	return d.source(fmt.Sprint("x", r.IntN(1000)), " /* mine */ ", r.Perm(len(d)), func() string {
		return []string{"", "$idle += $a;", "if (0) puts(\"here\");", "{ int $t = $b; $t++; }", "$a = $a;"}[r.IntN(5)]
	})
}

func work(student, source string) *Work {
	return &Work{Student: student, Files: []result.SourceFile{{Source: result.Source(source)}}}
}

// honest returns a class of independent programs, each of which starts with given.
func honest(r *rand.Rand, size int, given draft) (class []*Work) {
	for i := range size {
		class = append(class, work(fmt.Sprintf("s%04d", i), slices.Concat(given, newDraft(r, 3)).plain()))
	}
	return class
}

func groupsOf(c *Comparison) string {
	var groups []string
	for _, g := range c.Groups {
		var ids []string
		for _, w := range g.Works {
			ids = append(ids, w.ID())
		}
		groups = append(groups, strings.Join(ids, " "))
	}
	slices.Sort(groups)
	return strings.Join(groups, ", ")
}

func seeded(seed int) *rand.Rand { return rand.New(rand.NewPCG(uint64(seed), 0)) }

func TestDisguisesChangeNothing(t *testing.T) {
	for seed := range 20 {
		r := seeded(seed)
		d := newDraft(r, 3)
		class := append(honest(r, seed, nil), work("a", d.plain()))
		same := Compare("e", append(class, work("b", d.plain())), nil)
		hidden := Compare("e", append(class, work("b", d.disguised(r))), nil)
		if groupsOf(hidden) != "a b" || !hidden.Pairs[0].Twins || hidden.Pairs[0].Similarity != same.Pairs[0].Similarity || same.Pairs[0].Similarity < 0.85 {
			t.Errorf("seed %d: a copy gives %+v, and a disguised one %+v", seed, same.Pairs, hidden.Pairs)
		}
	}
}

func TestASkeletonIsDiscounted(t *testing.T) {
	r := seeded(1)
	given := newDraft(r, 12)
	two := honest(r, 2, given)
	if c := Compare("e", two, nil); len(c.Groups) != 1 {
		t.Fatal("the skeleton is too small to matter")
	}
	if c := Compare("e", two, []string{given.plain()}); len(c.Pairs) > 0 {
		t.Errorf("a skeleton that was named gives %+v", c.Pairs)
	}
	class := append(honest(r, 8, given), work("idle1", given.plain()), work("idle2", given.plain()))
	if c := Compare("e", class, nil); len(c.Pairs) > 0 {
		t.Errorf("a skeleton that everyone has gives %+v", c.Pairs)
	}
}

func TestShortProgramsAreNotReported(t *testing.T) {
	for _, size := range []int{2, 3, 10, 100} {
		var class []*Work
		for i := range size {
			body := []string{`s = a + b; printf("%d\n", s);`, `a += b; printf("%d\n", a);`, `printf("%d\n", a + b);`}[min(i/2, 2)]
			class = append(class, work(fmt.Sprint(i), `int main(void) { int a, b, s; scanf("%d %d", &a, &b); `+body+` return 0; }`))
		}
		if c := Compare("e", class, nil); len(c.Pairs) > 0 {
			t.Errorf("a class of %d gives %+v", size, c.Pairs)
		}
	}
}

func TestARareWholeOfCommonParts(t *testing.T) {
	r := seeded(8)
	versions := []draft{newDraft(r, 5), newDraft(r, 5)}
	var class []*Work
	// Each program picks each function from one of two, and only the last picks as another did.
	for i := range 33 {
		var d draft
		for function := range 5 {
			d = append(d, versions[i>>function&1][function])
		}
		class = append(class, work(fmt.Sprint(i), d.disguised(r)))
	}
	if c := Compare("e", class, nil); len(c.Pairs) != 1 || c.Pairs[0].A.Student != "0" || c.Pairs[0].B.Student != "32" {
		t.Errorf("the pairs are %+v", c.Pairs)
	}
}

func TestALargeRingIsOneGroup(t *testing.T) {
	r := seeded(2)
	d, class := newDraft(r, 4), honest(r, 30, nil)
	for i := range 40 {
		class = append(class, work(fmt.Sprint("ring", i), d.disguised(r)))
	}
	c := Compare("e", class, nil)
	if len(c.Groups) != 1 || len(c.Groups[0].Works) != 40 || len(c.Pairs) > 40*mostPartners {
		t.Errorf("%d pairs make the groups %s", len(c.Pairs), groupsOf(c))
	}
	r.Shuffle(len(class), func(i, j int) { class[i], class[j] = class[j], class[i] })
	if again := Compare("e", class, nil); fmt.Sprint(again.Pairs) != fmt.Sprint(c.Pairs) {
		t.Error("the pairs depend on the order of the class")
	}
}

func TestEarlierWorksAreNotPairedWithEachOther(t *testing.T) {
	r := seeded(3)
	old, handedDown := newDraft(r, 3), newDraft(r, 3)
	earlier := []*Work{work("a", old.plain()), work("b", old.plain()), work("c", handedDown.plain())}
	for _, w := range earlier {
		w.Earlier = "2020"
	}
	c := Compare("e", append(append(earlier, honest(r, 5, nil)...), work("z", handedDown.disguised(r))), nil)
	if got := groupsOf(c); got != "z 2020/c" || c.Pairs[0].A.Student != "z" || c.Earlier != 3 || len(c.Closest) != 6 {
		t.Errorf("the groups are %q, of %d and %d earlier", got, len(c.Closest), c.Earlier)
	}
}

func TestATeamIsOneWork(t *testing.T) {
	source := newDraft(seeded(9), 3).plain()
	class := []*Work{work("b", source), work("a", source), work("c", source)}
	class[0].Folder, class[1].Folder, class[2].Folder = "red", "red", "blue"
	if got := groupsOf(Compare("e", class, nil)); got != "a c" {
		t.Errorf("the groups are %q", got)
	}
}

func TestACopiedPartIsShown(t *testing.T) {
	r := seeded(4)
	part := newDraft(r, 1)
	a, b := slices.Concat(part, newDraft(r, 2)).plain(), slices.Concat(newDraft(r, 2), part).plain()
	c := Compare("e", append(honest(r, 20, nil), work("a", a), work("b", b)), nil)
	if len(c.Pairs) != 1 || c.Pairs[0].Group != 0 || c.Pairs[0].Twins {
		t.Fatalf("the pairs are %+v", c.Pairs)
	}
	// A function takes 11 lines, and its statements start on the fourth.
	first := c.Stretches(c.Pairs[0])[0]
	if first.A.First != 1 || first.A.Last != 10 || first.B.First != 23 || first.B.Last != 32 || !first.B.Telling[26] || first.B.Telling[23] {
		t.Errorf("the first stretch is %+v", first)
	}
}

func TestClues(t *testing.T) {
	r := seeded(5)
	part, class := newDraft(r, 2), honest(r, 20, nil)
	for i, w := range class {
		w.Files[0].Source += "// receive the números, as the paper has told us to\n"
		w.WrongAnswers = []string{"usual", ""}[i%2]
	}
	for _, student := range []string{"a", "b"} {
		class = append(class, work(student, slices.Concat(part, newDraft(r, 1)).plain()+"// receive the números, as the paper has told us to\n"))
		class[len(class)-1].WrongAnswers = "usual"
	}
	plain := Compare("e", class, nil).Pairs[0]
	if len(plain.Clues) > 0 || plain.Similarity != plain.Code {
		t.Errorf("what many have gives %+v", plain)
	}

	oddities := func(works []*Work) {
		for _, w := range works {
			w.WrongAnswers = "odd"
			w.Files[0].Source += "int toRecieve; /* numeros are what\n   nobody receives */"
		}
	}
	oddities(class[20:])
	odd := Compare("e", class, nil).Pairs[0]
	want := []Clue{{Kind: WrongAnswers}, {Kind: Misspelling, Text: "recieve", Usual: "receive"}, {Kind: Comment, Text: "numeros are what nobody receives"}}
	if !slices.Equal(odd.Clues, want) || odd.Code != plain.Code || odd.Similarity <= odd.Code {
		t.Errorf("oddities give %+v", odd)
	}

	class = honest(r, 20, nil)
	oddities(class[:2])
	if c := Compare("e", class, []string{"// receive"}); len(c.Pairs) != 1 || len(c.Pairs[0].Clues) != 3 || len(c.Groups) > 0 {
		t.Errorf("oddities without the code give %+v", c.Pairs)
	}
}

func TestOnlyTellingWrongAnswersCount(t *testing.T) {
	for want, cases := range map[string][][]result.Case{
		"": {{{Verdict: result.Crash}, {Verdict: result.Pass}}, {{Verdict: result.Wrong, Diff: "--- expected\n+++ actual\n@@ -1 +0 @@\n-3\n"}}},
		"b": {
			{{Verdict: result.Wrong, Hidden: true}, {Verdict: result.Pass}}, {{Verdict: result.Wrong, Diff: "--- expected\n+++ actual\n@@ -1 +1 @@\n-3\n+4\n"}},
		},
	} {
		for _, c := range cases {
			if got := WorkOf(&result.Result{}, &result.Result{Behaviour: "b", Cases: c, Submission: result.Submission{Source: ";"}}); got.WrongAnswers != want {
				t.Errorf("%+v gives %q", c, got.WrongAnswers)
			}
		}
	}
}

func FuzzCompare(f *testing.F) {
	d := newDraft(seeded(6), 3)
	f.Add(d.plain(), d.disguised(seeded(7)))
	f.Fuzz(func(t *testing.T, a, b string) {
		c := Compare("e", []*Work{work("a", a), work("b", b), work("c", a+b)}, nil)
		for _, p := range c.Pairs {
			if !(p.Code >= 0 && p.Code <= p.Similarity && p.Similarity <= 1) {
				t.Errorf("the pair is %+v", p)
			}
			for _, s := range c.Stretches(p) {
				if s.A.First < 1 || s.A.Last < s.A.First || s.B.First < 1 || s.B.Last < s.B.First {
					t.Errorf("the stretch is %+v", s)
				}
			}
		}
	})
}
