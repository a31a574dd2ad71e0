package facts

import (
	"fmt"
	"strings"
	"testing"
)

func lines(n int, line func(i int) string) string {
	var all strings.Builder
	for i := range n {
		all.WriteString(line(i))
	}
	return all.String()
}

// spelled gives each number a word of its own.
func spelled(i int) string {
	return strings.Map(func(digit rune) rune { return digit - '0' + 'a' }, fmt.Sprint(i))
}

// BenchmarkLongOutputs reports a speed that should not fall as the size grows.
func BenchmarkLongOutputs(b *testing.B) {
	column := func(i int) string { return fmt.Sprintf("%d\n", i) }
	labelled := func(i int) string { return fmt.Sprintf("Item %d: %d\n", i, i*7%13) }
	row := func(i int) string { return fmt.Sprintf("%d ", i) }
	words := func(i int) string { return spelled(i) + "\n" }
	shapes := []struct {
		name             string
		expected, output func(i int) string
	}{
		{"prompts", column, func(int) string { return "Enter 1: " }},
		{"new prompts", column, func(i int) string { return spelled(i) + ": " }},
		{"all wrong", labelled, func(i int) string { return fmt.Sprintf("Thing %d = %d\n", i+1, i) }},
		{"twice", labelled, func(i int) string { return labelled(i) + labelled(i) }},
		{"one line", row, func(i int) string { return row(i + i%2) }},
		{"one line for many", labelled, func(i int) string { return strings.TrimSpace(labelled(i)) + " " }},
		{"many lines for one", row, column},
		{"new words", labelled, words},
		{"wrong words", words, func(i int) string { return words(i + i%3) }},
		{"new symbols", row, func(i int) string { return row(i) + string(rune(0x2190+i%2000)) }},
		{"drawing", func(i int) string { return strings.Repeat("#", i%9+1) + ".\n" }, func(i int) string { return strings.Repeat("#", i%7+1) + ".\n" }},
	}
	for _, shape := range shapes {
		for _, n := range []int{5_000, 50_000} {
			a := Answer{Input: lines(n, row), Expected: lines(n, shape.expected), Output: lines(n, shape.output)}
			b.Run(fmt.Sprintf("%s/%d", shape.name, n), func(b *testing.B) {
				b.SetBytes(int64(len(a.Expected) + len(a.Output)))
				for b.Loop() {
					Learn(Exam{Cases: []Case{{Input: a.Input, Expected: a.Expected, Weight: 1}}}).Read(Program{Answers: []Answer{a}}).Weigh(a)
				}
			})
		}
	}
}
