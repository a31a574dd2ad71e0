package judge

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"grader/grader/config"
	"grader/grader/result"
	"grader/reference"
)

// A printer is a program for inputs of numbers.
type printer func(numbers []int) string

func each(line func(i, n int) string) printer {
	return func(numbers []int) (out string) {
		for i, n := range numbers {
			out += line(i, n)
		}
		return out
	}
}

// like is p with its text replaced.
func (p printer) like(oldNew ...string) printer {
	return func(numbers []int) string { return strings.NewReplacer(oldNew...).Replace(p(numbers)) }
}

func (p printer) after(text string) printer {
	return func(numbers []int) string { return text + p(numbers) }
}

// on is p for changed numbers.
func (p printer) on(change func(n int) int) printer {
	return func(numbers []int) string {
		changed := slices.Clone(numbers)
		for i, n := range numbers {
			changed[i] = change(n)
		}
		return p(changed)
	}
}

func pickOne(first bool, a, b string) string { return map[bool]string{true: a, false: b}[first] }

// weighAll returns the verdicts that a program gets on 30 seeded inputs.
func weighAll(t *testing.T, model, student printer) (verdicts []result.Verdict) {
	random := rand.New(rand.NewPCG(1, 2))
	var answers []Answer
	for range 30 {
		numbers := make([]int, 3+random.IntN(4))
		for i := range numbers {
			numbers[i] = random.IntN(40)
		}
		answers = append(answers, Answer{Input: strings.Trim(fmt.Sprint(numbers), "[]") + "\n", Expected: model(numbers), Output: student(numbers)})
	}
	weigh, _ := New(&config.Exam{Compare: config.Partial}, reference.Paper{}, Evidence{Cases: answers}).Read(Program{Answers: answers})
	for _, a := range answers {
		outcome, err := weigh(t.Context(), a)
		if err != nil || outcome.Verdict == result.Wrong && (outcome.Right() || outcome.Reason == "") {
			t.Fatalf("%+v: %v", outcome, err)
		}
		verdicts = append(verdicts, outcome.Verdict)
	}
	return verdicts
}

func TestWordingIsFormatAndDataIsNot(t *testing.T) {
	var (
		search printer = func(v []int) string { return pickOne(v[0]%2 == 0, "Key found\n", "Key not found\n") }
		totals printer = func(v []int) string {
			return fmt.Sprintf("Números? Menor: %d\nMaior: %d\nMédia: %.2f\n", slices.Min(v), slices.Max(v), float64(v[0]+v[1])/3)
		}
		times printer = func(v []int) string {
			return "Times:" + each(func(_, n int) string { return fmt.Sprintf(" %02d:%02d", n/3, 59-n) })(v) + "\n"
		}
		replies = each(func(_, n int) string { return fmt.Sprintf(pickOne(n%3 == 0, "%d is accepted\n", "%d is refused\n"), n) })
		bars    = each(func(i, n int) string { return fmt.Sprintf("%d | %s\n", i+1, strings.Repeat("*", n/4)) })
		grid    = each(func(_, n int) string { return strings.Repeat(". ", n%5) + "Q" + strings.Repeat(" .", 4-n%5) + "\n" })
		column  = each(func(_, n int) string { return fmt.Sprintln(n) })
		signs   = each(func(_, n int) string { return fmt.Sprintf("%d %s 20\n", n, pickOne(n < 20, "<", ">=")) })
	)
	plusOne := func(n int) int { return n + 1 }
	tests := map[string]struct {
		model, student printer
		want           result.Verdict
	}{
		"own verdicts":          {search, search.like("Key found", "Found it!", "Key not found", "It is not found."), result.Misformat},
		"both verdicts":         {search, func([]int) string { return "Key found\nKey not found\n" }, result.Wrong},
		"exchanged verdicts":    {search, search.on(plusOne), result.Wrong},
		"merged verdicts":       {search, search.like("Key found", "Done", "Key not found", "Done"), result.Wrong},
		"no prompt or accents":  {totals, totals.like("Números? ", "", "é", "e"), result.Misformat},
		"Windows-1252":          {totals, totals.like("ú", "\xfa", "é", "\xe9"), result.Pass},
		"another language":      {totals, totals.like("Menor:", "Least =", "Maior:", "Greatest =", "Média:", "Mean ="), result.Misformat},
		"decimal commas":        {totals, totals.like(".", ","), result.Misformat},
		"labels above":          {totals, totals.like(": ", ":\n"), result.Misformat},
		"one line":              {totals, totals.like("\nM", ", M"), result.Misformat},
		"colours":               {totals, totals.like("Maior", "\x1b[1mMaior\x1b[0m").after("\x1b[H\x1b[2J"), result.Misformat},
		"exchanged labels":      {totals, totals.like("Menor", "Maior", "Maior", "Menor"), result.Wrong},
		"commas in a list":      {times, times.like(": ", ": ", " ", ", "), result.Misformat},
		"unpadded hours":        {times, times.like(" 0", " "), result.Misformat},
		"a banner and prompts":  {replies, replies.like("\n", "\nNext number (0 to 39)? ").after("== Checker 2.0 ==\n"), result.Misformat},
		"a misspelt reply":      {replies, replies.like("accepted", "acepted"), result.Misformat},
		"a figure off by one":   {replies, replies.on(func(n int) int { return n + 3 }), result.Wrong},
		"another symbol":        {bars, bars.like("*", "#", " | ", ": "), result.Misformat},
		"longer bars":           {bars, bars.like("\n", "*\n"), result.Wrong},
		"a grid without blanks": {grid, grid.like(" ", ""), result.Misformat},
		"a moved square":        {grid, grid.on(plusOne), result.Wrong},
		"the input as it came":  {column, column.like("\n", " "), result.Wrong},
		"EOF printed":           {column, column.after("\xff\n"), result.Wrong},
		"a wrong comparison":    {signs, signs.like("<", "<="), result.Wrong},
	}
	for name, test := range tests {
		verdicts := weighAll(t, test.model, test.student)
		// A program with wrong data may yet be right on some inputs, but then by no excuse.
		if test.want == result.Wrong && name != "merged verdicts" {
			verdicts = slices.DeleteFunc(verdicts, func(v result.Verdict) bool { return v == result.Pass })
		}
		if !slices.Contains(verdicts, test.want) || slices.Contains(verdicts, result.Wrong) != (test.want == result.Wrong) ||
			test.want == result.Wrong && name != "merged verdicts" && slices.Contains(verdicts, result.Misformat) {
			t.Errorf("%s: %v, want %s", name, verdicts, test.want)
		}
	}
}

func TestNegativeZeroIsZero(t *testing.T) {
	if got := verdict(t, &config.Exam{Compare: config.Tiers}, "", "x = 0.00\n", "x = -0.00\n"); got != result.Pass {
		t.Errorf("it is %s", got)
	}
}

func FuzzPartial(f *testing.F) {
	f.Add("3", "n? Sum: 1.5\n. Q\nQ .\n. .\n", "1 2 3\nnone\n", "1 2 3\nsum :\xff -.5e\n\n| Q |\n")
	f.Fuzz(func(t *testing.T, input, first, second, output string) {
		answers := []Answer{{Input: input, Expected: first, Output: output}, {Expected: second, Output: first}, {Input: output, Expected: first + second, Output: second + output}}
		weigh, _ := New(&config.Exam{Compare: config.Partial}, reference.Paper{}, Evidence{Cases: answers}).Read(Program{Answers: answers})
		for _, a := range append(answers, Answer{Expected: output, Output: input}) {
			outcome, err := weigh(t.Context(), a)
			if err != nil || outcome.Earned < 0 || (outcome.Verdict == result.Wrong) == outcome.Right() {
				t.Errorf("%+v: %v", outcome, err)
			}
		}
	})
}
