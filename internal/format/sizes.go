package format

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
)

// A Size is how far an input takes one of the format's counts or lengths.
type Size struct {
	// Name is the field's, or empty for a repeat. Line is where it stands in the format.
	Name        string
	Line        int
	Value, Most int64
}

// Sizes holds the largest Size of each count, by a number that stands for it.
type Sizes map[int]Size

// leastSize is the least bound that an array is likely to be sized by.
const leastSize = 10

// Sizes returns those of an input.
func (in Input) Sizes() Sizes {
	sizes := Sizes{}
	for _, c := range in.choices(number, repeat) {
		n := c.node
		if (n.counts || n.kind == repeat) && c.low < c.high && c.high >= leastSize {
			sizes.raise(n.id, Size{n.name, n.line, c.value, c.high})
		}
	}
	return sizes
}

func (s Sizes) raise(id int, size Size) {
	size.Value, size.Most = max(size.Value, s[id].Value), max(size.Most, s[id].Most)
	s[id] = size
}

// Add takes in the sizes of another input.
func (s Sizes) Add(other Sizes) {
	for id, size := range other {
		s.raise(id, size)
	}
}

// Shortfalls says which of the counts stay below their bounds.
func (s Sizes) Shortfalls() (said []string) {
	for _, id := range slices.Sorted(maps.Keys(s)) {
		if size := s[id]; size.Value < size.Most {
			said = append(said, fmt.Sprintf("the size of %s on line %d of `input_format` may be %d, but is at most %d",
				cmp.Or(size.Name, "the repeat"), size.Line, size.Most, size.Value))
		}
	}
	return said
}
