package format

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"unicode/utf8"

	"grader/grader/suite"
)

// check refuses a format that could give a huge or an impossible input.
func (f *Format) check() error {
	var err error
	if f.largest, err = f.root.largest(make([]interval, f.names)); err != nil {
		return err
	}
	// Bounds that depend on each other are at their worst where each is at an end.
	const trials = 300
	random := rand.New(rand.NewPCG(0, 0))
	for range trials {
		b := f.newBuilder(4 * len(f.source))
		b.skim, b.fresh = true, func(n *node, low, high int64) int64 {
			if n.kind == either {
				return random.Int64N(high + 1)
			}
			return []int64{low, high}[random.IntN(2)]
		}
		if _, err := b.input(nil); err != nil && err != errTooLong {
			return err
		}
	}
	return nil
}

type interval struct{ low, high float64 }

func (e *expression) interval(names []interval) interval {
	switch e.op {
	case 0:
		value := float64(e.constant) / math.Pow10(e.places)
		return interval{value, value}
	case 'n':
		return names[e.slot]
	}
	a, b := e.left.interval(names), e.right.interval(names)
	switch e.op {
	case '+':
		return interval{a.low + b.low, a.high + b.high}
	case '-':
		return interval{a.low - b.high, a.high - b.low}
	case '/':
		if b.low <= 0 && b.high >= 0 { // the divisor may be as small as its last place
			b = interval{-math.Pow10(-e.right.places), math.Pow10(-e.right.places)}
		}
		b = interval{1 / b.high, 1 / b.low}
	}
	ends := []float64{a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high}
	return interval{slices.Min(ends), slices.Max(ends)}
}

// largest returns how many bytes n can come to, given the values that names may have.
func (n *node) largest(names []interval) (size float64, err error) {
	var values interval
	if n.low != nil {
		values = interval{n.low.interval(names).low, n.high.interval(names).high}
	}
	for _, kid := range n.kids {
		var before []interval
		if n.kind != sequence {
			before = slices.Clone(names)
		}
		part, err := kid.largest(names)
		if err != nil {
			return 0, err
		}
		if n.kind == sequence {
			size += part
			continue
		}
		// The kid may not happen, so names may keep the values that they had.
		for slot, was := range before {
			names[slot] = interval{min(was.low, names[slot].low), max(was.high, names[slot].high)}
		}
		size = max(size, part)
	}
	switch n.kind {
	case literal:
		size = float64(len(n.text))
	case letter:
		size = float64(utf8.RuneLen(slices.Max(n.letters)))
	case number:
		size = float64(len(fmt.Sprintf("%0*.*f", n.width, n.places, max(-10*values.low, values.high))))
		if n.slot >= 0 {
			names[n.slot] = values
		}
	case repeat:
		size = max(size+float64(len(n.text)), 1) * max(values.high, 0)
	}
	if n.line > 0 && !(size <= suite.MaxFileSize) {
		return 0, &Error{n.line, fmt.Sprintf("this can make an input of over %d MB; lower the counts", suite.MaxFileSize>>20)}
	}
	return size, nil
}
