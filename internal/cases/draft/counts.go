package draft

import (
	"fmt"
	"slices"
	"strconv"
)

// A sighting is one run of a loop.
type sighting struct {
	loop *item
	// numbers are the integers that come before it, in its own turn and those around it.
	numbers []*item
	// varied is true if the input was not a sample, but a changed one.
	varied bool
}

// mostCounters is how many of the latest numbers may be what counts a loop.
const mostCounters = 10

func sightings(items, numbers []*item, varied bool, found map[string][]sighting) {
	for _, it := range items {
		switch it.kind {
		case integer:
			numbers = append(slices.Clip(numbers[max(len(numbers)-mostCounters, 0):]), it)
		case loop:
			found[it.place] = append(found[it.place], sighting{it, numbers, varied})
			for _, turn := range it.turns {
				sightings(turn, numbers, varied, found)
			}
		}
	}
}

// A count is a formula for how often a loop goes round.
type count struct {
	// written has a verb for each of the numbers that it is made of.
	written string
	numbers []*item
	value   func(a, b int64) int64
}

// in returns the count for a run, unless that lacks one of the numbers.
func (c count) in(s sighting) (turns int64, ok bool) {
	var values [2]int64
	for i, number := range c.numbers {
		at := slices.IndexFunc(s.numbers, func(it *item) bool { return it.place == number.place })
		if at < 0 {
			return 0, false
		}
		values[i], _ = strconv.ParseInt(s.numbers[at].text, 10, 64)
	}
	return max(c.value(values[0], values[1]), 0), true
}

// formulas lists those that a run could follow, the likeliest first.
func formulas(s sighting) []count {
	numbers := slices.Clone(s.numbers)
	slices.Reverse(numbers)
	if s.loop.site != nil {
		isNamed := func(it *item) bool { return mentions(s.loop.site.Stmt.Expr, it.name) }
		named := slices.DeleteFunc(slices.Clone(numbers), func(it *item) bool { return !isNamed(it) })
		numbers = append(named, slices.DeleteFunc(numbers, isNamed)...)
	}
	var plain, others []count
	for i, a := range numbers {
		one := []*item{a}
		plain = append(plain, count{"%s", one, func(a, _ int64) int64 { return a }})
		if s.loop.site == nil { // nothing can be tried on a list that the model takes in one piece
			continue
		}
		others = append(others,
			count{"%s-1", one, func(a, _ int64) int64 { return a - 1 }},
			count{"%s+1", one, func(a, _ int64) int64 { return a + 1 }},
			count{"2*%s", one, func(a, _ int64) int64 { return 2 * a }},
			count{"%s/2", one, func(a, _ int64) int64 { return a / 2 }},
			count{"%s*%[1]s", one, func(a, _ int64) int64 { return a * a }})
		for _, b := range numbers[:i] {
			others = append(others,
				count{"%s*%s", []*item{a, b}, func(a, b int64) int64 { return a * b }},
				count{"%s+%s", []*item{a, b}, func(a, b int64) int64 { return a + b }})
		}
	}
	turns := int64(len(s.loop.turns))
	return slices.Concat(plain, []count{{fmt.Sprint(turns), nil, func(_, _ int64) int64 { return turns }}}, others)
}

// countOf returns the formula that every sample follows and that no varied input outruns,
// or nil. A varied input may leave a loop early, so that only counts against a formula.
func countOf(seen []sighting) (best *count) {
	fewestShort := len(seen) + 1
	for _, c := range formulas(seen[0]) {
		short, holds := 0, true
		for _, s := range seen {
			want, ok := c.in(s)
			switch {
			case !s.varied:
				holds = holds && ok && want == int64(len(s.loop.turns))
			case ok && int64(s.loop.tries) > want:
				holds = false
			case ok && int64(s.loop.tries) < want && !s.loop.ranOut && !s.loop.stopped:
				short++
			}
		}
		isUntested := seen[0].loop.site == nil && len(seen) == 1 && c.numbers == nil
		if holds && !isUntested && short < fewestShort {
			best, fewestShort = &c, short
		}
	}
	if best == nil {
		return ignoredCount(seen)
	}
	return best
}

// ignoredCount returns a number that gives the count in samples of different lengths, though
// the model reads on without it.
func ignoredCount(seen []sighting) *count {
	samples := slices.DeleteFunc(slices.Clone(seen), func(s sighting) bool { return s.varied })
	if all(samples, func(s sighting) bool { return len(s.loop.turns) == len(seen[0].loop.turns) }) {
		return nil
	}
	for _, c := range formulas(seen[0])[:len(seen[0].numbers)] {
		if all(samples, func(s sighting) bool {
			want, ok := c.in(s)
			return ok && want == int64(len(s.loop.turns))
		}) {
			return &c
		}
	}
	return nil
}
