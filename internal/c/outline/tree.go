package outline

import "slices"

// A symbol is a variable, function, member or type.
type symbol struct {
	id   int
	name string
	// declared is false for a name from a library, whose spelling counts.
	declared bool
	// defined is true of a function with a body.
	defined bool
	// lasting is true of a global or static variable, which starts as zero.
	lasting bool
	// array is true if its elements are its own, as a parameter's are not.
	array bool
	// alias is what it stands for, if it is a type.
	alias string
}

type kind string

const (
	action      kind = "do"
	declaration kind = "declare"
	parameter   kind = "parameter"
	function    kind = "function"
	branch      kind = "if"
	loop        kind = "while"
	lateLoop    kind = "do while"
	choice      kind = "switch"
	option      kind = "case"
	label       kind = "label"
	jump        kind = "goto"
	exit        kind = "return"
	leave       kind = "break"
	again       kind = "continue"
)

// A statement has a head, which may be nil, and may govern others. Blocks are
// not kept, and a for is a while with its step last.
type statement struct {
	Place
	kind            kind
	head            *expression
	body, otherwise []*statement
	elsePlace       Place
	written         Hash
}

// each visits every statement, however deep.
func each(body []*statement, visit func(*statement)) {
	for _, s := range body {
		visit(s)
		each(s.body, visit)
		each(s.otherwise, visit)
	}
}

// An expression is a symbol, a literal, or an operator with its operands.
type expression struct {
	// op is the operator or the literal.
	op       string
	symbol   *symbol
	operands []*expression
	// shape is blind to the program's own names. It is set by simplifying.
	shape Hash
}

// The operators that C does not spell, or spells like others.
const (
	opCall    = "call"
	opIndex   = "[]"
	opList    = "{}"
	opAddress = "address"
	opDeref   = "deref"
	opNegate  = "negate"
	opAfterUp = "after++"
	opAfterDn = "after--"
	opType    = "type "
)

func apply(op string, operands ...*expression) *expression {
	return &expression{op: op, operands: operands}
}

// walk visits e, which may be nil, and then all that is in it.
func (e *expression) walk(visit func(*expression)) {
	if e == nil {
		return
	}
	visit(e)
	for _, operand := range e.operands {
		operand.walk(visit)
	}
}

func (e *expression) equal(other *expression) bool {
	return e.op == other.op && e.symbol == other.symbol && slices.EqualFunc(e.operands, other.operands, (*expression).equal)
}

// changes reports whether e stores into its first operand.
func (e *expression) changes() bool {
	switch e.op {
	case "++", "--", opAfterUp, opAfterDn:
		return true
	}
	return precedence(e.op) == assignment
}

// variable returns the one that e is, or is a part of. It is nil if e is reached
// through a pointer.
func (e *expression) variable() *symbol {
	switch e.op {
	case ".":
		return e.operands[0].variable()
	case opIndex:
		if whole := e.operands[0].variable(); whole != nil && whole.array {
			return whole
		}
	}
	return e.symbol
}
