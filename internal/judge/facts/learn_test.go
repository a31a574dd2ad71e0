package facts

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"grader/internal/judge/scan"
)

// A printer is a program whose input is one number.
type printer func(n int) string

func either(isFirst bool, first, second string) string {
	if isFirst {
		return first
	}
	return second
}

// examOf has the inputs 1 to 24.
func examOf(source string, model printer) Exam {
	exam := Exam{Source: source}
	for n := 1; n <= 24; n++ {
		exam.Cases = append(exam.Cases, Case{Name: fmt.Sprint(n), Input: fmt.Sprintln(n), Expected: model(n), Weight: 1})
	}
	return exam
}

func check[T any](t *testing.T, got, want T) {
	t.Helper()
	if difference := cmp.Diff(want, got); difference != "" {
		t.Error(difference)
	}
}

func TestAPromptIsWhatIsPrintedBeforeReading(t *testing.T) {
	source := readSource(`{ printf("Total: "); scanf("%d", &n); if (n < 0) printf("Again: "); scanf("%d", &n); printf("Twice: %d\n", n); }`)
	prompts := learnPrompts(source, []sample{{output: "Total: Twice: 4\n"}, {output: "Total: Again: Twice: 2\n"}}, nil)
	check(t, prompts.strip("Total: Again: Twice: 2\n"), "Again: Twice: 2\n")
}

func TestWordingIsWhatTheProgrammerWrote(t *testing.T) {
	samples := []sample{{"hello", "Reversed: olleh"}, {"ab", "Reversed: ba"}, {"desrever", "Reversed: reversed"}}
	for _, source := range []*source{readSource(`printf("Reversed: %s\n", s);`), nil} {
		read := learnVocabulary(source, samples).read(scan.Line{Tokens: scan.Tokens("Reversed: olleh")}, readInput("hello").has)
		check(t, read.words, []string{"reversed"})
	}
}

func TestWhatVariesInASentenceIsData(t *testing.T) {
	for name, test := range map[string]struct {
		model   printer
		form    form
		symbols string
		copied  []bool
	}{
		"a copy and a figure": {func(n int) string { return fmt.Sprintf("Car %d: %d.50\n", n, 2*n) }, figures, "", []bool{true, false}},
		"a list with commas":  {func(n int) string { return "Some: " + strings.Repeat("7, ", n%4) + "8\n" }, list, "", nil},
		"a bar":               {func(n int) string { return "Day |" + strings.Repeat("*", 1+n%4) + "\n" }, list, "*", nil},
		"a drawing":           {func(n int) string { return strings.Repeat("#.\n.#\n", n%3+1) }, drawing, "#.", nil},
	} {
		t.Run(name, func(t *testing.T) {
			said := Learn(examOf("", test.model)).inOrder[0]
			check(t, fmt.Sprint(said.form, said.symbols, said.copied), fmt.Sprint(test.form, test.symbols, test.copied))
		})
	}
}

func TestLabelsAreOptionalOnlyIfTheOrderTellsAll(t *testing.T) {
	check(t, Learn(examOf("", func(n int) string { return fmt.Sprintf("Twice: %d\nSquare: %d\n", 2*n, n*n) })).labelsAreOptional, true)
	check(t, Learn(examOf("", func(n int) string { return fmt.Sprintf(either(n%2 == 0, "Profit: %d\n", "Loss: %d\n"), 2*n) })).labelsAreOptional, false)
}

func TestMarksGoToWhatIsWorkedOut(t *testing.T) {
	model := Learn(examOf("", func(n int) string {
		return fmt.Sprintf("Results\nTesting %d\nSquare: %d\n%s\n", n, n*n, either(n%3 == 0, "It divides", "It leaves some"))
	}))
	check(t, model.Survey().Headings, []string{"“Results”"})
	check(t, model.Parts(), []Part{
		{Name: "“Testing …”", Percent: 16, Lines: "Testing"},
		{Name: "“Square: …”", Percent: 62},
		{Name: "“It leaves some” and the like", Percent: 22, Lines: "It *leaves *some|It *divides"},
	})
}

func TestNoPartIsNamedAfterAHiddenCase(t *testing.T) {
	exam := examOf(`"Secret word" "Twice: %d"`, func(n int) string { return either(n > 12, "Secret word\n", "") + fmt.Sprintf("Twice: %d\n", 2*n) })
	for i := 12; i < len(exam.Cases); i++ {
		exam.Cases[i].Hidden = true
	}
	if parts := Learn(exam).Parts(); slices.ContainsFunc(parts, func(p Part) bool { return strings.Contains(p.Name, "Secret") }) {
		t.Error(parts)
	}
}

func TestEasyFactsAreThoseThatALazyProgramGetsRight(t *testing.T) {
	// The answer is the input for an even one, and never the same twice for an odd one.
	exam := examOf("", func(n int) string { return fmt.Sprintf("Next: %d\n", n+n%2*100) })
	for n := 25; n <= 60; n++ {
		exam.Cases = append(exam.Cases, Case{Input: fmt.Sprintln(n), Expected: fmt.Sprintf("Next: %d\n", n+n%2*100), Weight: 1})
	}
	exam.Cases[2].Skeleton, exam.Cases[4].Skeleton = &exam.Cases[2].Expected, &exam.Cases[4].Expected
	model := Learn(exam)
	var areEasy []bool
	for _, c := range exam.Cases[:7] {
		areEasy = append(areEasy, model.FullShares(Answer{Input: c.Input, Expected: c.Expected})[0].Stakes[0].Lazy != 0)
	}
	check(t, areEasy, []bool{false, true, true, true, true, true, false})
}
