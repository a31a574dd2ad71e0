package judge

import (
	"maps"
	"slices"
	"strings"

	"grader/internal/judge/stream"
)

// reordered moves each line to the place of an expected one that is the same, or
// else that has the same numbers. The other lines keep their places.
func reordered(a Answer) Answer {
	if names, printed := stream.Split(a.Output); names != nil {
		_, expected := stream.Split(a.Expected)
		for i := range min(len(printed), len(expected)) {
			printed[i] = reordered(Answer{Expected: expected[i], Output: printed[i]}).Output
		}
		a.Output = stream.Join(names, printed)
		return a
	}
	want, got := strings.Split(a.Expected, "\n"), strings.Split(a.Output, "\n")
	if len(got) > 10*len(want)+100 {
		return a
	}
	rank, claimed := map[int]int{}, map[int]bool{}
	for _, key := range []func(string) string{
		strings.TrimSpace,
		func(line string) string { return strings.Join(number.FindAllString(line, -1), " ") },
	} {
		places := map[string][]int{}
		for i, line := range want {
			if !claimed[i] {
				places[key(line)] = append(places[key(line)], i)
			}
		}
		for j, line := range got {
			if _, ranked := rank[j]; !ranked && key(line) != "" && len(places[key(line)]) > 0 {
				free := places[key(line)]
				rank[j], claimed[free[0]], places[key(line)] = free[0], true, free[1:]
			}
		}
	}
	from := slices.Sorted(maps.Keys(rank))
	moved := slices.SortedFunc(slices.Values(from), func(x, y int) int { return rank[x] - rank[y] })
	lines := slices.Clone(got)
	for i, j := range from {
		lines[j] = got[moved[i]]
	}
	a.Output = strings.Join(lines, "\n")
	return a
}

// outOfOrder says so if an answer has the right lines in another order.
func outOfOrder(a Answer) string {
	if len(a.Output) > 2*len(a.Expected) || LookAlike(a.Expected, a.Output) || !LookAlike(a.Expected, reordered(a).Output) {
		return ""
	}
	return "The lines are right, but in another order: " + firstDifference(a.Expected, a.Output, LookAlike) + "."
}
