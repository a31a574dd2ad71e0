//go:build linux

package marking_test

import (
	. "grader/internal/rig"

	"fmt"
	"slices"
	"strings"
	"testing"

	"grader/grader/result"
)

const twoFigures = `printf("Twice: %d\n", 2 * n); printf("%s\n", n % 2 ? "odd" : "even");`

// figuresExam has the inputs 1 to 6, and a student for each body after their id.
func figuresExam(t *testing.T, settings string, students ...string) *Folder {
	f := NewFolder(t)
	f.Write("grader.yaml", "exams: {e: {source: e.c, model: model.c, "+settings+"}}")
	f.Write("model.c", Program(twoFigures))
	for n := 1; n <= 6; n++ {
		f.Write(fmt.Sprintf("cases/e/%d.in", n), fmt.Sprintln(n))
	}
	for pair := range slices.Chunk(students, 2) {
		f.Write("s/"+pair[0]+"/e.c", Program(pair[1]))
	}
	return f
}

const (
	onlyTwice = `printf("Twice: %d\n", 2 * n);`
	constant  = `puts("Twice: 2\nodd");`
	wrongOnce = `printf("Twice: %d\n%s\n", 2 * n + (n == 6), n % 2 ? "odd" : "even");`
)

func TestPartsAreThePapersScheme(t *testing.T) {
	f := figuresExam(t, "parts: {twice: {marks: 3, lines: ^Twice}, parity: {marks: 1}}",
		"half", onlyTwice, "constant", constant, "coin", onlyTwice+`puts("odd");`, "both", onlyTwice+`puts("odd\neven");`)
	f.Run("run", "s")
	f.Want("half", "graded 75", "coin", "graded 75", "constant", "graded 0 review")
	Says(t, f.Run("show", "half"), "Twice (75 marks): right on 6 of 6 cases", "Parity (25 marks): right on 0 of 6", "The output ends where “odd” should follow")
	if both := f.Result("e", "both"); *both.Score != 75*result.Whole {
		t.Errorf("printing both answers earns %s", both.Mark())
	}
	audit, _ := f.Try("audit")
	Says(t, audit, "“Twice: …”", "“even”", "prints nothing scores 0", "prints constants scores")
}

func TestTiersHintsAtPartialCredit(t *testing.T) {
	f := figuresExam(t, "", "half", onlyTwice, "constant", constant, "coloured", `printf("\033[2J\033[31m");`+twoFigures)
	Says(t, f.Run("run", "s"), "`compare: partial` gives credit")
	f.Want("half", "graded 0 review", "coloured", "graded 90", "constant", "graded 16.67 review")
}

func TestADeductionForAnyWrongAnswerAndRounding(t *testing.T) {
	f := figuresExam(t, "max_score: 10, round_to: 0.5, deductions: {wrong: 1}", "once", wrongOnce, "right", twoFigures)
	f.Run("run", "s")
	f.Want("once", "graded 7.5", "right", "graded 10")
}

func TestAMarkDoesNotDependOnTheClass(t *testing.T) {
	reworded := `printf("n? Doubled = %d\n%s\n", 2 * n + (n == 6), n % 2 ? "It is odd." : "It is even.");`
	f := figuresExam(t, "compare: partial", "a", reworded)
	f.Run("run", "s")
	alone := f.Read("reports/e/a.yaml")
	f.Write("s/b/e.c", Program(strings.Replace(reworded, "n % 2", "!(n % 2)", 1)))
	if f.Run("run", "s", "--no-cache"); f.Read("reports/e/a.yaml") != alone {
		t.Error("a classmate changed the result")
	}
}

func TestAWrongSolutionIsKnownInOtherWords(t *testing.T) {
	f := figuresExam(t, "compare: partial, wrong_solutions: [{source: six.c, advice: Mind the six.}]",
		"a", `printf("Your number? ");`+strings.Replace(wrongOnce, "Twice:", "Double =", 1))
	f.Write("six.c", Program(wrongOnce))
	f.Run("run", "s")
	Says(t, f.Run("show", "a"), "Mind the six.")
}

func TestACheckerGivesAFraction(t *testing.T) {
	f := figuresExam(t, "checker: check.c", "half", onlyTwice)
	f.Write("check.c", `#include <stdio.h>
long size(char *path) { FILE *f = fopen(path, "r"); fseek(f, 0, SEEK_END); return ftell(f); }
int main(int c, char **v) { if (size(v[2]) == size(v[3])) return 0; puts("0.25 Too short."); return 7; }`)
	f.Run("run", "s")
	f.Want("half", "graded 25")
	Says(t, f.Run("show", "half"), "Too short.")
}

func TestLinesInAnyOrder(t *testing.T) {
	backwards := `puts(n % 2 ? "odd" : "even");` + onlyTwice
	f := figuresExam(t, "compare: exact", "a", backwards)
	Says(t, f.Run("run", "s"), "The lines are right, but in another order")
	f = figuresExam(t, "compare: exact, any_order: true", "a", backwards, "twice", backwards+onlyTwice)
	f.Run("run", "s")
	f.Want("a", "graded 100", "twice", "graded 0 review")
}
