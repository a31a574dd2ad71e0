package format

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"grader/internal/cases/shrink"
)

// Shrink is a reference.Paper's Shrink. It goes for fewer lines first, and then
// for plainer values. Inputs that valid refuses cost none of the budget.
func (f *Format) Shrink(text string, budget int, valid, fails func(string) bool) string {
	best, err := f.Read(text)
	if err != nil {
		return text
	}
	s := &shrinker{format: f, best: best, valid: valid, tried: map[string]bool{}, patience: 20 * budget}
	s.search = shrink.New(lines(text), func(lines []string) string { return strings.Join(lines, "") }, budget, fails)
	s.search.MayBeEmpty = true
	for was := ""; was != s.best.Text && !s.done(); {
		was = s.best.Text
		s.dropItems()
		s.simplifyValues(true)
		if s.best.Text == was {
			s.mergeItems()
			s.simplifyValues(false)
		}
	}
	return s.search.Result()
}

func lines(text string) []string { return slices.Collect(strings.Lines(text)) }

type shrinker struct {
	format *Format
	best   Input
	search *shrink.Search[string]
	valid  func(string) bool
	tried  map[string]bool
	// patience is how many more inputs may be built.
	patience int
}

func (s *shrinker) done() bool { return s.patience <= 0 || s.search.Left() == 0 }

// try reports whether the edits made a smaller failing input.
func (s *shrinker) try(edits map[*choice]*choice) bool {
	if s.patience--; s.done() {
		return false
	}
	b := s.format.newBuilder(2*len(s.best.Text) + len(s.format.source))
	b.edits, b.fresh = edits, func(_ *node, low, high int64) int64 { return min(max(0, low), high) }
	in, err := b.input(s.best.root)
	if err != nil || s.tried[in.Text] || len(in.Text) > len(s.best.Text) {
		return false
	}
	if s.tried[in.Text] = true; !s.valid(in.Text) || !s.search.Try(lines(in.Text)) {
		return false
	}
	s.best = in
	return true
}

// each visits choices by their place, which holds as the best input changes.
func (s *shrinker) each(visit func(current func() *choice), kinds ...kind) {
	var all []*choice
	var of *choice
	for i := 0; !s.done(); i++ {
		current := func() *choice {
			if of != s.best.root {
				all, of = s.best.choices(kinds...), s.best.root
			}
			if i < len(all) {
				return all[i]
			}
			return nil
		}
		if current() == nil {
			return
		}
		visit(current)
	}
}

// dropItems takes out halves of each repeat, then quarters, and so on.
func (s *shrinker) dropItems() {
	s.each(func(current func() *choice) {
		n := current().node
		for size := len(current().kids); size > 0; size /= 2 {
			for end := len(current().kids); end > 0 && !s.done(); end -= size {
				c := current()
				if c == nil || c.node != n {
					return
				}
				end = min(end, len(c.kids))
				start := max(end-size, 0)
				if c.counter != nil || int64(len(c.kids)-(end-start)) >= c.low {
					_ = s.try(s.droppedEverywhere(c, start, end)) || s.try(c.spliced(start, end))
				}
			}
			if c := current(); c == nil || c.node != n {
				return
			}
		}
	}, repeat)
}

// droppedEverywhere drops the same items from every repeat that shares a count:
// a column of a table, or the same place in two lists.
func (s *shrinker) droppedEverywhere(c *choice, start, end int) map[*choice]*choice {
	edits := c.spliced(start, end)
	if c.counter != nil {
		for _, other := range s.best.choices(repeat) {
			if other.counter == c.counter && len(other.kids) >= end {
				maps.Copy(edits, other.spliced(start, end))
			}
		}
	}
	return edits
}

// mergeItems drops an item and adds its number to the same field of another, as
// when two waits of 7 days do the work of one of 14.
func (s *shrinker) mergeItems() {
	const longest = 12
	for _, c := range s.best.choices(repeat) {
		for i, item := range c.kids[:min(len(c.kids), longest)] {
			for _, gone := range (Input{root: item}).choices(number) {
				for _, kept := range (Input{root: c}).choices(number) {
					if kept == gone || kept.node != gone.node || len(c.kids) > longest {
						continue
					}
					edits := c.spliced(i, i+1)
					if edits[kept] = kept.with(kept.value + gone.value); s.try(edits) {
						return
					}
				}
			}
		}
	}
}

// simplifyValues makes each value plainer: alone, or together with its equals,
// since a failure often needs them to stay equal.
func (s *shrinker) simplifyValues(together bool) {
	s.each(func(current func() *choice) {
		for c := current(); c != nil && slices.ContainsFunc(c.plainer(), func(value int64) bool {
			edits := map[*choice]*choice{c: c.with(value)}
			if together && c.node.kind != either {
				for _, twin := range s.best.choices(c.node.kind) {
					if twin.value == c.value && twin.node.counts == c.node.counts && (twin.node.kind == number || twin.node.allows(rune(value))) {
						edits[twin] = twin.with(value)
					}
				}
			}
			return s.try(edits)
		}); c = current() {
		}
	}, number, letter, either)
}

// plainer returns values to try in place of c's, the boldest first.
func (c *choice) plainer() (values []int64) {
	switch n := c.node; n.kind {
	case either:
		for branch := range int64(len(n.kids)) {
			values = append(values, branch)
		}
	case letter:
		for _, r := range n.letters[:min(len(n.letters), 2)] {
			values = append(values, int64(r))
		}
		if i := slices.Index(values, c.value); i >= 0 {
			return values[:i]
		}
	default:
		one, plainest := int64(math.Pow10(n.places)), min(max(0, c.low), c.high)
		distance := c.value - plainest
		for _, value := range []int64{plainest, plainest + one, -one, -c.value, plainest + distance/10, plainest + distance/2, c.value / one * one, c.value - one*int64(cmp.Compare(distance, 0))} {
			smaller := max(value, -value) < max(c.value, -c.value) || value == -c.value && value > 0
			if smaller && c.low <= value && value <= c.high {
				values = append(values, value)
			}
		}
	}
	return slices.DeleteFunc(values, func(value int64) bool { return value == c.value })
}
