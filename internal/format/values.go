package format

import (
	"math"
	"slices"
	"strconv"

	"grader/reference"
)

// Values are those of an input's named fields, each name's in the order of the text.
type Values map[string][]string

// A Spelling gives inputs another text than the format's own lines, such as a call in C.
type Spelling struct {
	Write func(Values) string
	// Read may leave out the names that its text does not show.
	Read func(text string) (Values, error)
}

// Spelt returns the format with its inputs written and read in another way.
func (f *Format) Spelt(s Spelling) *Format {
	spelt := *f
	spelt.spelling = &s
	return &spelt
}

func valuesOf(memories []memory) Values {
	values := Values{}
	for _, m := range memories {
		values[m.field.name] = append(values[m.field.name], m.text)
	}
	return values
}

// readSpelt looks for choices that give the values of a text.
func (f *Format) readSpelt(text string) (Input, error) {
	values, err := f.spelling.Read(text)
	if err != nil {
		return Input{}, err
	}
	fit := &fitter{matcher: matcher{format: f, scope: make(scope, f.names), steps: 1<<18 + 100*len(text)}, left: values}
	var root *choice
	fits := fit.node(f.root, func(c *choice) bool {
		root = c
		for _, left := range fit.left {
			if len(left) > 0 {
				return false
			}
		}
		return true
	})
	if !fits {
		return Input{}, &reference.InputError{Reason: "its values are not among those that the format allows"}
	}
	b := f.newBuilder(math.MaxInt32)
	b.fresh = func(_ *node, low, _ int64) int64 { return low }
	return b.input(root)
}

// A fitter is a matcher of values, where that has a text. A field whose values are not
// known takes whichever lets the rest fit.
type fitter struct {
	matcher
	left Values
}

func (f *fitter) node(n *node, then func(*choice) bool) bool {
	f.steps--
	_, isKnown := f.left[n.name]
	switch {
	case f.steps < 0:
		return false
	case n.isValue && isKnown:
		return f.known(n, then)
	case n.kind == number:
		return f.anyNumber(n, then)
	case n.isValue, n.kind == literal:
		return then(nil) // for the builder to choose
	case n.kind == either:
		return slices.ContainsFunc(n.kids, func(kid *node) bool {
			branch := int64(slices.Index(n.kids, kid))
			return f.node(kid, func(c *choice) bool { return then(&choice{node: n, value: branch, kids: []*choice{c}}) })
		})
	case n.kind == repeat:
		low, high, err := n.bounds(f.scope)
		return err == nil && f.items(&choice{node: n}, 0, low, high, then)
	}
	size := int64(len(n.kids))
	return f.items(&choice{node: n}, 0, size, size, then)
}

// items fits the kids of a sequence or a repeat from the one at i on, the more the better.
func (f *fitter) items(c *choice, i, low, high int64, then func(*choice) bool) bool {
	kid := c.node.kids[min(i, int64(len(c.node.kids)-1))]
	if i < high && f.node(kid, func(made *choice) bool {
		c.kids = append(c.kids[:i], made)
		return f.items(c, i+1, low, high, then)
	}) {
		return true
	}
	c.kids = c.kids[:i]
	return i >= low && then(c)
}

func (f *fitter) known(n *node, then func(*choice) bool) bool {
	all := f.left[n.name]
	if len(all) == 0 {
		return false
	}
	f.left[n.name] = all[1:]
	defer func() { f.left[n.name] = all }()
	text := all[0]
	if n.kind == number && n.places > 0 {
		value, _ := strconv.ParseFloat(text, 64)
		text = strconv.FormatFloat(value, 'f', n.places, 64)
	}
	m := &matcher{format: f.format, text: text, scope: f.scope, steps: 100 * (len(text) + 1)}
	return m.match(n, 0, func(c *choice, at int) bool { return at == len(text) && then(c) })
}

func (f *fitter) anyNumber(n *node, then func(*choice) bool) bool {
	low, high, err := n.bounds(f.scope)
	for value := low; err == nil && value <= high && f.steps > 0; value++ {
		f.steps--
		if f.assign(&choice{node: n, value: value}, 0, func(c *choice, _ int) bool { return then(c) }) {
			return true
		}
	}
	return false
}
