package format

import (
	"bytes"
	"errors"
	"slices"
	"unicode/utf8"

	"grader/grader/suite"
)

// A builder makes an input from an earlier one's choices, as far as they still
// fit, and from fresh choices where they do not.
type builder struct {
	format *Format
	text   []byte
	scope  scope
	// fresh makes a choice from low to high: a value, a count, or an index among
	// branches or letters.
	fresh func(n *node, low, high int64) int64
	// recall, unless it is nil, may give a field one of the memories in place of a fresh value.
	recall   func(n *node, memories []memory) (text string, ok bool)
	memories []memory
	// edits stand in for earlier choices; nil has one made afresh.
	edits map[*choice]*choice
	// steps is how many more nodes may be visited.
	steps int
	// skim takes no repeat more than twice, to try a format's bounds quickly.
	skim bool
}

var errTooLong = errors.New("the input is too long")

// stepsPerByte allows for the nodes that make no text.
const stepsPerByte = 4

func (f *Format) newBuilder(mostBytes int) *builder {
	return &builder{format: f, scope: make(scope, f.names), steps: stepsPerByte * mostBytes}
}

func (b *builder) input(old *choice) (Input, error) {
	root, err := b.build(b.format.root, old)
	if err == nil && b.format.spelling != nil {
		return Input{b.format.spelling.Write(valuesOf(b.memories)), root}, nil
	}
	if b.format.unended {
		b.text = bytes.TrimSuffix(b.text, []byte("\n"))
	}
	return Input{string(b.text), root}, err
}

func (b *builder) build(n *node, old *choice) (c *choice, err error) {
	if b.steps--; b.steps < 0 || len(b.text) > suite.MaxFileSize {
		return nil, errTooLong
	}
	if edit, ok := b.edits[old]; ok {
		old = edit
	}
	if old != nil && old.node != n {
		old = nil
	}
	if n.isValue && (b.recall != nil || b.format.spelling != nil) {
		if old == nil && b.recall != nil {
			old = b.recalled(n)
		}
		defer func(start int) { b.memories = append(b.memories, memory{n, string(b.text[start:])}) }(len(b.text))
	}
	c = &choice{node: n, high: int64(len(n.kids)+len(n.letters)) - 1}
	if n.low != nil {
		if c.low, c.high, err = n.bounds(b.scope); err != nil {
			return nil, &Error{n.line, err.Error()}
		}
	}
	switch {
	case n.kind == literal || n.kind == sequence:
	case n.kind == letter && old == nil:
		c.value = int64(n.letters[b.fresh(n, c.low, c.high)])
	case n.kind == letter:
		c.value = old.value
	case old == nil:
		c.value = b.fresh(n, c.low, c.high)
	case n.kind == repeat:
		c.value = min(max(int64(len(old.kids)), c.low), c.high)
	default:
		c.value = min(max(old.value, c.low), c.high)
	}
	return c, b.write(c, old)
}

// write adds a choice's text, and builds its kids.
func (b *builder) write(c, old *choice) error {
	n, kids := c.node, c.node.kids
	switch n.kind {
	case literal:
		b.text = append(b.text, n.text...)
	case letter:
		b.text = utf8.AppendRune(b.text, rune(c.value))
	case number:
		if b.text = append(b.text, n.spell(c.value)...); n.slot >= 0 {
			b.scope[n.slot] = c
		}
	case either:
		kids = kids[c.value:][:1]
	case repeat:
		if c.counter = n.counter(b.scope); b.skim {
			c.value = min(c.value, 2)
		}
		if c.value > int64(b.steps) {
			return errTooLong
		}
		kids = slices.Repeat(kids, int(c.value))
	}
	for i, kid := range kids {
		if n.kind == repeat && i > 0 {
			b.text = append(b.text, n.text...)
		}
		var earlier *choice
		if old != nil && i < len(old.kids) {
			earlier = old.kids[i]
		}
		made, err := b.build(kid, earlier)
		if err != nil {
			return err
		}
		c.kids = append(c.kids, made)
	}
	return nil
}

// with returns a copy of c that has another value.
func (c *choice) with(value int64) *choice {
	changed := *c
	changed.value = value
	return &changed
}

// spliced returns the edits that put items in place of a repeat's kids from start
// to end, and change the number that counts them to match.
func (c *choice) spliced(start, end int, items ...*choice) map[*choice]*choice {
	changed := *c
	changed.kids = slices.Concat(c.kids[:start], items, c.kids[end:])
	edits := map[*choice]*choice{c: &changed}
	if c.counter != nil {
		edits[c.counter] = c.counter.with(c.counter.value + int64(len(changed.kids)-len(c.kids)))
	}
	return edits
}
