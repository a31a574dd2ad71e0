package format

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// Traits lists, in words that can be part of a file's name, what an input tests:
// its sizes first, and then each field's bounds, ties and order.
func (in Input) Traits() []string {
	var sizes, values []string
	add := func(to *[]string, name, trait string, holds bool) {
		if !holds {
			return
		}
		if trait = strings.Trim(strings.ToLower(notInName.ReplaceAllString(name+"-"+trait, "-")), "-"); !slices.Contains(*to, trait) {
			*to = append(*to, trait)
		}
	}
	var fields []*node
	chosen := map[*node][]*choice{}
	for _, c := range in.choices(number, repeat) {
		if c.low == c.high {
			continue
		}
		if chosen[c.node] == nil {
			fields = append(fields, c.node)
		}
		chosen[c.node] = append(chosen[c.node], c)
	}
	for _, n := range fields {
		some := func(holds func(c *choice) bool) bool { return slices.ContainsFunc(chosen[n], holds) }
		least, most := some(func(c *choice) bool { return c.value == c.low }), some(func(c *choice) bool { return c.value == c.high })
		if n.kind == repeat || n.counts {
			name := cmp.Or(n.name, "lines")
			if n.kind == repeat && n.name != "" {
				name += "-length"
			}
			add(&sizes, name, "most", most)
			add(&sizes, name, "least", least)
			add(&sizes, name, "next-to-least", some(func(c *choice) bool { return c.value == c.low+1 }))
			continue
		}
		var list []int64
		for _, c := range chosen[n] {
			list = append(list, c.value)
		}
		name, sorted := cmp.Or(n.name, "number"), slices.Sorted(slices.Values(list))
		last, distinct := len(list)-1, len(slices.Compact(slices.Clone(sorted)))
		varied := distinct > 2
		add(&values, name, "all-equal", last > 0 && distinct == 1)
		add(&values, name, "all-negative", sorted[last] < 0)
		add(&values, name, "rising", varied && slices.Equal(list, sorted))
		add(&values, name, "falling", varied && slices.IsSortedFunc(list, func(a, b int64) int { return cmp.Compare(b, a) }))
		add(&values, name, "tie-for-largest", distinct > 1 && sorted[last] == sorted[last-1])
		add(&values, name, "tie-for-smallest", distinct > 1 && sorted[0] == sorted[1])
		add(&values, name, "at-upper-bound", most)
		add(&values, name, "at-lower-bound", least)
		add(&values, name, "zero", slices.Contains(list, 0))
		add(&values, name, "largest-first", varied && list[0] == sorted[last])
		add(&values, name, "largest-last", varied && list[last] == sorted[last])
		add(&values, name, "smallest-first", varied && list[0] == sorted[0])
		add(&values, name, "smallest-last", varied && list[last] == sorted[0])
	}
	// Single numbers side by side are often compared.
	single := slices.DeleteFunc(fields, func(n *node) bool { return n.kind != number || n.name == "" || !n.once })
	for i, a := range single[:min(len(single), 6)] {
		for _, b := range single[i+1 : min(len(single), 6)] {
			order := cmp.Compare(chosen[a][0].value, chosen[b][0].value)
			add(&values, a.name+[]string{"-below", "-equals", "-above"}[order+1], b.name, a.places == b.places)
		}
	}
	return append(sizes, values...)
}

var notInName = regexp.MustCompile(`[^A-Za-z0-9]+`)
