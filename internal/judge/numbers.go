package judge

import (
	"context"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"grader/grader/config"
	"grader/grader/result"
	"grader/grader/text"
	"grader/internal/judge/scan"
)

var number = regexp.MustCompile(`[-+]?(?:\d+\.?\d+|\d|\.\d+)(?:[eE][-+]?\d+)?`)

// near reports whether two texts have the same words, and numbers that are
// within the tolerance of each other.
func near(tolerance config.Tolerance, expected, output string) bool {
	want, got := number.FindAllString(expected, -1), number.FindAllString(output, len(expected)+1)
	words := func(s string) []string { return strings.FieldsFunc(number.ReplaceAllString(s, " 0 "), isSpace) }
	return slices.EqualFunc(want, got, func(want, got string) bool { return within(tolerance, want, got) }) &&
		slices.Equal(words(expected), words(output))
}

func within(tolerance config.Tolerance, want, got string) bool {
	if want == got {
		return true
	}
	// Whole numbers are counts, which no rounding explains.
	if !strings.ContainsAny(want+got, ".eE") {
		return false
	}
	x, errX := strconv.ParseFloat(want, 64)
	y, errY := strconv.ParseFloat(got, 64)
	allowed := tolerance.Size
	if tolerance.Relative {
		allowed *= math.Abs(x)
	}
	// The last term keeps 3.15 within 0.01 of 3.14, despite binary fractions.
	return errX == nil && errY == nil && math.Abs(x-y) <= allowed+math.Abs(x)*1e-15
}

func byPattern(pattern *regexp.Regexp, tolerance config.Tolerance) Reading {
	return func(_ context.Context, a Answer) (Outcome, error) {
		want, got := pick(pattern, a.Expected), pick(pattern, a.Output)
		if len(want) == 0 && strings.TrimSpace(a.Expected) != "" {
			return Outcome{}, fmt.Errorf("`pattern: %s` finds no answer in the expected output, so anything would pass; mend the pattern",
				strings.TrimPrefix(pattern.String(), "(?m)"))
		}
		for i := range min(len(want), len(got)) {
			if want[i] != got[i] && (tolerance.Size == 0 || !near(tolerance, want[i], got[i])) {
				return Wrong(fmt.Sprintf("Answer %d is %s where %s is expected.", i+1, scan.Quote(got[i]), scan.Quote(want[i]))), nil
			}
		}
		if len(want) != len(got) {
			return Wrong(fmt.Sprintf("The output holds %s where the expected one holds %d.", text.Count(len(got), "answer"), len(want))), nil
		}
		return Right(result.Pass, ""), nil
	}
}

// pick returns the pattern's groups, or its whole matches if it has none. An
// answer that is part of a number grows to all of it, so that no pattern can
// take -1 or 10 for 1.
func pick(pattern *regexp.Regexp, output string) []string {
	output = strings.ReplaceAll(output, "\r\n", "\n")
	numbers := number.FindAllStringIndex(output, -1)
	around := func(offset int) (int, int) {
		i, found := slices.BinarySearchFunc(numbers, offset, func(n []int, offset int) int {
			if n[1] <= offset {
				return -1
			}
			return max(n[0]-offset, 0)
		})
		if found {
			return numbers[i][0], numbers[i][1]
		}
		return offset, offset + 1
	}
	var answers []string
	for _, match := range pattern.FindAllStringSubmatchIndex(output, -1) {
		if len(match) > 2 {
			match = match[2:]
		}
		for group := range slices.Chunk(match, 2) {
			if group[0] < group[1] {
				start, _ := around(group[0])
				_, end := around(group[1] - 1)
				answers = append(answers, strings.TrimFunc(output[start:end], isSpace))
			}
		}
	}
	return answers
}
