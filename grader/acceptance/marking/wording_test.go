//go:build linux

package marking_test

import (
	. "grader/internal/rig"

	"regexp"
	"strings"
	"testing"
)

func TestAWordingIsSettledOnceForEveryone(t *testing.T) {
	doubled := strings.Replace(twoFigures, "Twice:", "Doubled =", 1)
	halved := strings.Replace(twoFigures, "Twice:", "Half:", 1)
	f := figuresExam(t, "compare: partial", "a", doubled, "b", `puts("Hello");`+doubled, "c", halved)
	f.Run("run", "s")
	f.Want("a", "graded 90 review", "b", "graded 90 review", "c", "graded 90 review")
	Says(t, f.Run("show", "a"), "they print  Doubled = 2", "the model   Twice: 2")

	Says(t, f.Run("override", "a", "--wording", "right"), "1 other student")
	f.Run("override", "c", "--wording", "wrong")
	f.Want("a", "graded 90", "b", "graded 90")
	rejected := f.Row("e", "c")
	if *f.Result("e", "c").Score > 5000 || strings.Contains(rejected, "review") {
		t.Errorf("a wording that is wrong leaves %s", rejected)
	}

	f.Write("s/late/e.c", Program(halved))
	f.Run("run", "s")
	f.Want("a", "graded 90", "c", rejected, "late", rejected)

	f.Run("override", "c", "--withdraw", "wording", "--reason", "A slip")
	f.Want("c", "graded 90 review", "late", "graded 90 review")
	f.Refuses("has no row 2", "override", "c", "--wording", "right", "--rows", "2")
}

func TestPartsByCasesAllOrNothingAndBonus(t *testing.T) {
	const scheme = "parts: {low: {marks: 60}, high: {marks: 40, cases: ['4', '5'], all: true}, top: {marks: 5, cases: '6', bonus: true}}"
	except := func(n string) string { return "if (n == " + n + ") return 0;" + twoFigures }
	for _, comparison := range []string{"exact", "tiers"} {
		f := figuresExam(t, "compare: "+comparison+", deductions: {wrong: 1}, "+scheme, "all", twoFigures, "no1", except("1"), "no4", except("4"), "no6", except("6"))
		f.Run("run", "s", "--repair", "off")
		f.Want("all", "graded 105", "no1", "graded 84", "no4", "graded 64", "no6", "graded 100")
		Says(t, f.Run("show", "no4"), "High (40 marks): right on 1 of 2 cases; it counts only if all are right")
	}
}

func TestABonusQuestionAndRubricItemComeOnTop(t *testing.T) {
	f := NewFolder(t)
	f.Write("grader.yaml", `exams:
  e:
    rubric: {items: {neat: {marks: 2, text: Neat, bonus: true}}}
    questions: {a: {source: a.c, max_score: 20}, b: {source: b.c, max_score: 5, bonus: true}}
`)
	for _, question := range []string{"a", "b"} {
		f.Write("cases/e/"+question+"/1.in", "3\n")
		f.Write("cases/e/"+question+"/1.out", "3\n")
		f.Write("s/x/"+question+".c", Program(Echo))
	}
	f.Run("run", "s")
	f.Run("override", "x", "--rubric", "neat")
	Says(t, f.Run("show", "x"), "27 of 20")
}

func TestTheAuditsSchemeCanBePasted(t *testing.T) {
	f := figuresExam(t, "compare: partial", "half", onlyTwice, "once", wrongOnce)
	f.Run("run", "s", "--repair", "off")
	before := f.Read("reports/marks.csv")
	audit, _ := f.Try("audit")
	scheme := regexp.MustCompile(`(?m)^    parts:\n(      .*\n)+`).FindString(audit)
	Says(t, scheme, "lines:")
	f.Write("grader.yaml", "exams:\n  e:\n    source: e.c\n    model: model.c\n"+scheme)
	if f.Run("run", "s", "--repair", "off"); f.Read("reports/marks.csv") != before {
		t.Errorf("the marks were\n%s\nand are\n%s", before, f.Read("reports/marks.csv"))
	}
}

func TestTheSkeletonEarnsNothing(t *testing.T) {
	f := figuresExam(t, "compare: partial, handouts: [given/e.c]", "untouched", onlyTwice, "done", twoFigures)
	f.Write("given/e.c", Program(onlyTwice))
	f.Run("run", "s", "--repair", "off")
	f.Want("untouched", "graded 0 review", "done", "graded 100")
	audit, _ := f.Try("audit")
	Says(t, audit, "is the untouched skeleton scores 0")
}
