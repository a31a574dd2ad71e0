// Package format reads an exam's input_format, which is at once the generator,
// the validator and the shrinker of its inputs.
//
// Lines, blocks and patterns all become one tree of nodes. An Input is the tree
// of choices made at those nodes, so changing a choice and building again keeps
// every count and bound valid.
package format

import (
	"fmt"
	"slices"
)

// A Format describes the valid inputs of an exam. It is safe for concurrent use.
type Format struct {
	source string
	root   *node
	// fields is how many nodes make a choice; names how many names there are.
	fields, names int
	// read lists the names that some bound or count reads.
	read []int
	// largest is at least the size of the largest input, in bytes.
	largest float64
	// anyLayout is true if a case may space and spell its values in another way.
	anyLayout bool
	// unended is true if an input's last line has no newline.
	unended bool
	// spelling is nil if inputs are written as the format's lines have them.
	spelling *Spelling
}

// MarshalText returns the format as it was written.
func (f *Format) MarshalText() ([]byte, error) { return []byte(f.source), nil }

type kind int

const (
	literal  kind = iota
	sequence      // its kids, in order
	either        // one of its kids
	repeat        // its one kid, from low to high times, with text between
	number        // from low to high, with so many places
	letter        // one character of class
)

type node struct {
	kind kind
	// id numbers the nodes that make a choice.
	id   int
	line int
	kids []*node
	text string
	// field is the {…} that the node belongs to, as written; name is its name.
	field, name string
	// slot is where a number's latest value is kept.
	slot      int
	low, high *expression
	places    int
	// width is the fewest digits that a number has before its point, as 2 for 00..59.
	width int
	// class is pairs of first and last characters; letters are those to generate.
	class, letters []rune
	// counts is true of a number on which some repeat depends.
	counts bool
	// once is true of a node that every input has exactly once.
	once bool
	// isValue is true of the node that makes one whole value of a named field.
	isValue bool
}

// walk visits n and every node below it.
func (n *node) walk(visit func(*node)) {
	visit(n)
	for _, kid := range n.kids {
		kid.walk(visit)
	}
}

// An Error is a mistake in a format.
type Error struct {
	// Line counts from 1 within the format.
	Line   int
	Reason string
}

func (e *Error) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Reason) }

// A choice is what an input has at one node.
type choice struct {
	node *node
	// value is a number in units of its last place, a character, or the index of a branch.
	value int64
	// low and high are the bounds that a number or a repeat had.
	low, high int64
	kids      []*choice
	// counter is the number that decided how long a repeat is, if one did.
	counter *choice
}

// An Input is a valid input with the choices behind it.
type Input struct {
	Text string
	root *choice
}

// choices lists an input's choices of the given kinds, in the order of its text.
func (in Input) choices(kinds ...kind) (found []*choice) {
	var walk func(*choice)
	walk = func(c *choice) {
		if slices.Contains(kinds, c.node.kind) {
			found = append(found, c)
		}
		for _, kid := range c.kids {
			walk(kid)
		}
	}
	walk(in.root)
	return found
}
