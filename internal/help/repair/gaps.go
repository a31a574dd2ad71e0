package repair

import (
	"slices"
	"strings"

	"grader/internal/c/syntax"
)

// A gap is the place before a block's statement, or at the block's end.
type gap struct {
	block *syntax.Stmt
	// index counts the block's statements that come before it.
	index int
}

// previous returns the statement before the gap, or nil.
func (g gap) previous() *syntax.Stmt {
	if g.index == 0 {
		return nil
	}
	return g.block.Kids[g.index-1]
}

// next returns the statement after the gap, or nil.
func (g gap) next() *syntax.Stmt {
	if g.index == len(g.block.Kids) {
		return nil
	}
	return g.block.Kids[g.index]
}

func (g gap) offset() int {
	if next := g.next(); next != nil {
		return next.Start
	}
	return g.block.End - len("}")
}

// scope returns the variables that a statement there could use.
func (g gap) scope() []*syntax.Variable {
	all := slices.Clone(g.block.Scope)
	for _, kid := range g.block.Kids[:g.index] {
		if isDeclaration(kid) {
			all = append(all, kid.Declares...)
		}
	}
	return all
}

// takesStatement is false among a block's declarations, and before a label.
func (g gap) takesStatement() bool {
	previous, next := g.previous(), g.next()
	if next == nil {
		return true
	}
	if isDeclaration(next) {
		return previous != nil && !isDeclaration(previous)
	}
	return next.Kind != syntax.Label
}

// gapsOf returns those that take a statement. Only a block has any.
func gapsOf(s *syntax.Stmt) (gaps []gap) {
	if s.Kind != syntax.Block {
		return nil
	}
	for i := range len(s.Kids) + 1 {
		if g := (gap{s, i}); g.takesStatement() {
			gaps = append(gaps, g)
		}
	}
	return gaps
}

// into returns the change that puts a statement in a gap, on a line of its own if its
// neighbours are.
func (ed *editor) into(g gap, code string) syntax.Change {
	at := g.offset()
	if !startsLine(ed.File, at) {
		return insert(at, code+" ")
	}
	indent := ed.Indent(at)
	if g.next() != nil {
		return insert(at, code+"\n"+indent)
	}
	// The line is the closing brace's, and the statement is indented further.
	further := "    "
	if previous := g.previous(); previous != nil {
		further = strings.TrimPrefix(ed.Indent(previous.Start), indent)
	}
	return insert(at, further+code+"\n"+indent)
}
