package mask

import (
	"fmt"
	"strings"
	"testing"

	"grader/grader/result"
)

func classMask() *Mask {
	class := []Student{
		{ID: "48213", Name: "María González", Aliases: []string{"mgonza7@uni.example"}}, {ID: "17", Name: "Li Wu"}, {ID: "s24", Name: "王小明"},
		{ID: "tom", Name: "Jürgen O'Brien"}, {ID: "w1", Name: "Long White"}, {ID: "łukasz.nowak"}, {ID: "100"},
	}
	for i := range fewestWriters {
		class = append(class, Student{ID: fmt.Sprint("u900", i), Sources: []string{`puts("White wins");`}})
	}
	return New(class)
}

func TestANameIsHiddenHoweverItIsSpelt(t *testing.T) {
	m := classMask()
	for _, c := range [][3]string{
		{"48213", "/ by maria gonzalez, 48213", "/ by #, #"},
		{"48213", "MariaGonzalez_queens.c gonzalezqueens.c MGonzalez", "#_queens.c #.c #"},
		{"48213", `'Mar\U000000eda' or Gonz\xe1lez or Gonz\303\241lez or Mari\u0301a <U+00ED> "\nmaria"`, `'#' or # or # or # <U+00ED> "\#"`},
		{"48213", "Mar\xeda wrote to mgonza7@uni.example", "# wrote to #"},
		{"48213", "“…zalez wrote this, says Gonza…” and so…", "“…# wrote this, says #…” and so…"},
		{"17", "// Li, or WU; liwuqueens.c", "// #, or #; #.c"},
		{"17", `"17" has 17 of 100 in 17/q.c`, `"#" has 17 of 100 in #/q.c`},
		{"s24", "// 作者王小明写的, 小明, s24", "// 作者#写的, #, #"},
		{"s24", `\xcd\xf5\xd0\xa1\xc3\xf7 and \U0000738b\U00005c0f\U0000660e`, "# and #"},
		{"tom", `Juergen, Jurgen, OBrien, C:\tom`, `#, #, #, C:\#`},
		{"łukasz.nowak", "Lukasz", "#"},
		{"tom", "with Li Wu, Wu·Li, Gonzalez, 王小明 and s24", "with #, #, #, # and #"},
		{"tom", "int li, w1; // 17 of the list", "int li, w1; // 17 of the list"},
		{"w1", `long n; puts("White wins"); // Long White, or Long`, `long n; puts("White wins"); // #, or #`},
	} {
		if got := tokens.ReplaceAllString(m.Text(c[1], c[0]), "#"); got != c[2] {
			t.Errorf("for %s, %q became %q, want %q", c[0], c[1], got, c[2])
		}
	}
}

func TestAnEditedCopyGetsItsNamesBack(t *testing.T) {
	const source = "int maria, Maria // María González\n"
	m := classMask()
	edited := strings.Replace(m.Text(source, "48213"), " //", "; //", 1)
	if got := m.Restore(edited, "48213", source); got != "int maria, Maria; // María González\n" {
		t.Errorf("%q became %q", edited, got)
	}
}

func TestAValueIsCopiedWithEachResultsOwnNamesHidden(t *testing.T) {
	said := func(student result.Quoted) *result.Result {
		return &result.Result{Summary: result.Summary{Student: student, Status: "wu"}, Cases: []result.Case{{Diff: "wu"}}}
	}
	original := []*result.Result{said("17"), said("tom")}
	hidden := Value(classMask(), original)
	if original[0].Cases[0].Diff != "wu" || hidden[0].Cases[0].Diff == "wu" || hidden[0].Status != "wu" || hidden[1].Cases[0].Diff != "wu" {
		t.Errorf("%+v became %+v and %+v", original[0], hidden[0], hidden[1])
	}
}

func FuzzRestore(f *testing.F) {
	f.Add(`Mar\xeda \u0301 <c3><a1> 王小明\nli`)
	m := classMask()
	f.Fuzz(func(t *testing.T, s string) {
		s = strings.ReplaceAll(strings.ToValidUTF8(s, ""), Edge, "")
		if got := m.Restore(m.Text(s, "17"), "17", s); got != s {
			t.Errorf("%q came back as %q", s, got)
		}
	})
}
