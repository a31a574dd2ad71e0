package explain

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"grader/grader/cc"
	"grader/grader/result"
	"grader/internal/c/syntax"
	"grader/internal/program"
)

func TestTheCauseComesBeforeOtherLines(t *testing.T) {
	var lines []int
	for _, m := range causeFirst([]result.Message{{Line: 9}, {Line: 7}, {Line: 9}, {Line: 2}}) {
		lines = append(lines, m.Line)
	}
	if !slices.Equal(lines, []int{9, 2, 7}) {
		t.Errorf("the lines are %v", lines)
	}
}

func TestOnlyVariablesReadBeforeTheyAreSetAreSuspected(t *testing.T) {
	tree := syntax.Parse(`int main(void) { int sum, n, i, given = 0; scanf("%d", &n); for (i = 0; i < n; i++) sum = sum + i + given; return sum; }`)
	reads := firstReads(tree, false)
	if len(reads) != 1 || reads[0].Op.Text != "sum" {
		t.Errorf("the suspects are %+v", reads)
	}
}

func TestOnlyForeignNamesAreBlamedOnWindows(t *testing.T) {
	for message, want := range map[result.Text]string{
		"conio.h: No such file or directory":  "Turbo C: conio.h.",
		"'clrscr' is used but never defined":  "Turbo C: clrscr.",
		"studio.h: No such file or directory": "",
	} {
		build := cc.Build{Diagnostics: []result.Message{{Severity: "error", Message: message}}}
		found, _ := foreignHabits(t.Context(), &pass{program: &program.Program{Build: build}})
		if (len(found) == 0) != (want == "") || len(found) > 0 && !strings.Contains(found[0].Message, want) {
			t.Errorf("%s gives %+v", message, found)
		}
	}
}

func TestAValueThatWasNeverReachedIsNotTold(t *testing.T) {
	value := func(name string) shown {
		return shown{name, func(n float64) string { return fmt.Sprint(name, " is ", n) }}
	}
	if got := describeValues([]shown{value("i"), value("j")}, []string{"15", "1", "0", "0"}); got != " Here i is 15." {
		t.Errorf("it says %q", got)
	}
}
