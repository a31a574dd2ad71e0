package format

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"

	"grader/grader/suite"
)

// Uniform values rarely tie, meet a bound or fill a board. So each input is drawn
// in a style of its own, which leans its sizes, values and branches one way.
type style struct {
	*rand.Rand
	// size is how far counts go from their least to their most, from 0 to 1; or
	// below 0, for each count to go its own way.
	size float64
	// reach is the most by which a count may exceed its least.
	reach  int64
	habits map[string]habit
	usual  habit
	// plain is true if no field has a habit of its own, and no branch a weight.
	plain bool
	// recalls is how often a field takes a value that a field like it has had.
	recalls float64
	// seen holds the values so far, by name.
	seen map[string][]int64
	last string
	// weights are those of each either's branches.
	weights   map[*node][]float64
	sized     map[*node]bool
	constants []float64
}

// A habit is how the values of one field are chosen.
type habit int

const (
	uniform habit = iota
	fewValues
	nearEarlier
	atBounds
	small
	atConstants
	rising
	falling
	allEqual
	negative
	mixed
)

// Draws of an ordinary size come to at most so many bytes, and counts of so many.
const (
	ordinary  = 16 << 10
	mostReach = 200
)

// usualRecalls lets a little over half of all lookups find something.
const usualRecalls = 0.6

// Options steer Draw and Mutate.
type Options struct {
	*rand.Rand
	// Constants are numbers and characters that a program compares its input with.
	Constants []float64
}

func (o Options) style() *style {
	s := &style{
		Rand: o.Rand, constants: o.Constants, reach: []int64{1, 3, 8, 30, mostReach, mostReach, mostReach}[o.IntN(7)],
		size:   []float64{-1, -1, -1, o.Float64(), o.Float64(), 1}[o.IntN(6)],
		habits: map[string]habit{}, seen: map[string][]int64{}, weights: map[*node][]float64{}, sized: map[*node]bool{},
	}
	s.usual, s.recalls = s.anyHabit(), []float64{0, usualRecalls, usualRecalls, 0.9}[o.IntN(4)]
	return s
}

func (s *style) anyHabit() habit {
	common := []habit{uniform, uniform, fewValues, fewValues, nearEarlier, small, mixed, mixed, mixed}
	if s.IntN(5) < 3 {
		return common[s.IntN(len(common))]
	}
	return habit(s.IntN(int(mixed)))
}

// Draw returns a new input, unless the choices made led to none of ordinary size.
func (f *Format) Draw(o Options) (Input, bool) { return f.drawIn(o.style(), ordinary, nil, nil) }

// DrawPlain returns an input that leans no way, as someone would type at random.
func (f *Format) DrawPlain(o Options) (Input, bool) { return f.drawPlain(o, 0) }

// DrawLookups is DrawPlain, except that a field often takes a value that a field like it has had.
func (f *Format) DrawLookups(o Options) (Input, bool) { return f.drawPlain(o, usualRecalls) }

func (f *Format) drawPlain(o Options, recalls float64) (Input, bool) {
	s := o.style()
	s.plain, s.usual, s.size, s.reach, s.recalls = true, uniform, -1, mostReach, recalls
	return f.drawIn(s, ordinary, nil, nil)
}

// DrawAround is Draw with values and counts kept close to the constants.
func (f *Format) DrawAround(o Options) (Input, bool) {
	s := o.style()
	s.usual = atConstants
	return f.drawIn(s, ordinary, nil, nil)
}

// Extremes returns a few inputs of the least size and of the greatest.
func (f *Format) Extremes(o Options) (inputs []Input) {
	for _, h := range []habit{uniform, atBounds, fewValues} {
		for _, size := range []float64{0, 1} {
			s := o.style()
			s.size, s.reach, s.usual, s.recalls = size, math.MaxInt64, h, 0
			if in, ok := f.drawIn(s, suite.MaxFileSize, nil, nil); ok {
				inputs = append(inputs, in)
			}
		}
	}
	return inputs
}

// Large returns inputs whose counts go a share of the way to their bounds: one as someone
// would type at random, and one with small values, whose sum is less likely to overflow.
func (f *Format) Large(o Options, share float64) (inputs []Input) {
	for _, h := range []habit{uniform, small} {
		s := o.style()
		s.plain, s.size, s.reach, s.usual, s.recalls = true, share, math.MaxInt64, h, 0
		if in, ok := f.drawIn(s, suite.MaxFileSize, nil, nil); ok {
			inputs = append(inputs, in)
		}
	}
	return inputs
}

// Nudge returns the input with one number changed, in the hope that something which is worked
// out from it changes by gap: by just so much, or by less, as hours count for more than minutes.
func (f *Format) Nudge(in Input, o Options, gap int64) (Input, bool) {
	numbers := in.choices(number)
	if len(numbers) == 0 {
		return in, false
	}
	c := numbers[o.IntN(len(numbers))]
	by := math.Abs(float64(gap)) * math.Pow10(c.node.places)
	if o.IntN(2) == 0 {
		by = math.Pow(min(by, float64(c.high-c.low))+1, o.Float64())
	}
	return f.drawIn(o.style(), ordinary, in.root, map[*choice]*choice{c: c.with(c.value + int64(by)*[]int64{1, -1}[o.IntN(2)])})
}

func (f *Format) drawIn(s *style, mostBytes int, old *choice, edits map[*choice]*choice) (Input, bool) {
	b := f.newBuilder(mostBytes)
	b.fresh, b.recall, b.edits = s.choose, s.recall, edits
	in, err := b.input(old)
	return in, err == nil
}

func (s *style) choose(n *node, low, high int64) int64 {
	switch {
	case low == high:
		return low
	case n.kind == either:
		return s.branch(n)
	case n.kind == repeat || n.counts:
		return s.count(n, low, high)
	}
	h, ok := s.habits[n.name]
	if !ok {
		if h = s.usual; !s.plain && s.IntN(4) == 0 {
			h = s.anyHabit()
		}
		s.habits[n.name] = h
	}
	value := min(max(s.value(n, h, low, high), low), high)
	s.seen[n.name] = append(s.seen[n.name], value)
	return value
}

func (s *style) between(low, high int64) int64 {
	if width := uint64(high - low); width < math.MaxUint64 {
		return low + int64(s.Uint64N(width+1))
	}
	return int64(s.Uint64())
}

func (s *style) count(n *node, low, high int64) int64 {
	if s.usual == atConstants && len(s.constants) > 0 && s.IntN(2) == 0 { // such as the size of an array
		return min(max(s.nearConstant(n, low, high), low), high)
	}
	high = low + min(high-low, s.reach)
	// A count that comes again varies, even in the largest input.
	if s.size < 0 || s.sized[n] && s.IntN(3) > 0 {
		return s.between(low, high)
	}
	s.sized[n] = true
	return low + int64(s.size*float64(high-low))
}

func (s *style) branch(n *node) int64 {
	if s.plain {
		return s.Int64N(int64(len(n.kids)))
	}
	if s.weights[n] == nil {
		skew := []float64{0, 1, 1, 3}[s.IntN(4)]
		for range n.kids {
			s.weights[n] = append(s.weights[n], math.Pow(s.Float64(), skew))
		}
	}
	// The first of several exponential clocks rings in proportion to its weight.
	best, soonest := 0, math.Inf(1)
	for i, weight := range s.weights[n] {
		if at := s.ExpFloat64() / weight; at < soonest {
			best, soonest = i, at
		}
	}
	return int64(best)
}

// value may return what is out of bounds, to be moved in.
func (s *style) value(n *node, h habit, low, high int64) int64 {
	seen := s.seen[n.name]
	if len(seen) == 0 || s.IntN(8) == 0 { // ties between fields matter too
		seen = s.seen[s.last]
	}
	s.last = n.name
	if h == mixed {
		h = habit(s.IntN(int(rising)))
	}
	step := s.between(0, max((high/2-low/2)/8, 1))
	switch {
	case h == atBounds:
		return []int64{low, high, low, high, low + 1, high - 1}[s.IntN(6)]
	case h == small && n.kind == number:
		return min(max(0, low), high) + s.between(-3, 5)*[]int64{1, int64(math.Pow10(n.places))}[s.IntN(2)]
	case h == negative && low < 0:
		return s.between(low, min(high, -1))
	case h == atConstants && len(s.constants) > 0:
		return s.nearConstant(n, low, high)
	case len(seen) == 0:
	case h == allEqual:
		return seen[0]
	case h == fewValues && (len(seen) > 3 || s.IntN(2) == 0):
		return seen[s.IntN(len(seen))]
	case h == nearEarlier:
		return seen[s.IntN(len(seen))] + s.between(-1, 1)
	case h == rising:
		return seen[len(seen)-1] + step
	case h == falling:
		return seen[len(seen)-1] - step
	}
	if n.kind == letter {
		return s.anyLetter(n)
	}
	// Wide ranges get numbers of every length, which uniform ones would not be.
	if width := float64(high) - float64(low); width > 1000 && s.IntN(2) == 0 {
		size := int64(math.Pow(min(width, 1<<62), s.Float64()))
		return min(max(0, low), high) + size*[]int64{1, 1, -1}[s.IntN(3)]
	}
	return s.between(low, high)
}

func (s *style) nearConstant(n *node, low, high int64) int64 {
	for range 4 {
		constant := s.constants[s.IntN(len(s.constants))]
		value := int64(math.Round(constant * math.Pow10(n.places)))
		if n.kind == letter {
			value = int64(slices.Index(n.letters, rune(constant)))
		}
		if low <= value && value <= high {
			return value + []int64{0, 0, 1, -1}[s.IntN(4)]
		}
	}
	return s.between(low, high)
}

// Mutate returns an input that is much like in.
func (f *Format) Mutate(in Input, o Options) (Input, bool) {
	s, all := o.style(), in.choices(number, letter, either, repeat)
	if len(all) == 0 {
		return in, false
	}
	edits := map[*choice]*choice{}
	for range 1 + o.IntN(3) {
		c, other := all[o.IntN(len(all))], all[o.IntN(len(all))]
		if repeats := in.choices(repeat); len(repeats) > 0 && o.IntN(3) == 0 {
			c = repeats[o.IntN(len(repeats))]
		}
		switch move := o.IntN(4); {
		case c.node.kind == repeat && len(c.kids) > 0:
			maps.Copy(edits, s.rearranged(c))
		case c.node.kind == number && move == 0:
			edits[c] = c.with(c.value + []int64{1, -1}[o.IntN(2)])
		case move == 1 && (other.node == c.node || other.node.kind == number && c.node.kind == number):
			edits[c] = c.with(other.value)
		case move == 2 && c.node.kind == number && len(all) < 100: // draw the whole field again
			for _, same := range all {
				if same.node == c.node {
					edits[same] = nil
				}
			}
		default:
			edits[c] = nil
		}
	}
	return f.drawIn(s, ordinary, in.root, edits)
}

// rearranged drops, repeats, adds or mirrors some of a repeat's items.
func (s *style) rearranged(c *choice) map[*choice]*choice {
	start, at := s.IntN(len(c.kids)), s.IntN(len(c.kids)+1)
	end := start + 1 + s.IntN(min(len(c.kids)-start, 4))
	switch s.IntN(4) {
	case 0:
		return c.spliced(start, end)
	case 1:
		return c.spliced(at, at, c.kids[start:end]...)
	case 2:
		return c.spliced(at, at, nil)
	}
	half := slices.Clone(c.kids[:len(c.kids)/2])
	slices.Reverse(half)
	return c.spliced(len(c.kids)-len(half), len(c.kids), half...)
}
