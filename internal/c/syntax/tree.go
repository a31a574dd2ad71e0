// Package syntax parses C as students write it, without preprocessing, into a tree
// that knows where each piece is in the source. A macro is taken for a name or a call.
package syntax

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"grader/grader/csource"
)

// A Span is a part of the source, by offsets.
type Span struct{ Start, End int }

// Holds reports whether other lies within s.
func (s Span) Holds(other Span) bool { return s.Start <= other.Start && other.End <= s.End }

// A Token is one that is neither blank, a comment nor part of a directive.
type Token struct {
	csource.Token
	Span
}

// A File is a parsed source.
type File struct {
	Source    string
	Tokens    []Token
	Functions []*Function
	// Variables are all that it declares, in order.
	Variables []*Variable
	Defines   []Define
	// Stuck is the index of the first token that makes no sense, or -1.
	Stuck int

	fields, returns map[string]Type
	// structures has the names of each one's members.
	structures [][]string
}

// A Define is a macro that stands for one number.
type Define struct {
	Name  string
	Value Token
}

// A Function is a definition.
type Function struct {
	Name       Token
	Header     Span
	Returns    Type
	TypeSpan   Span
	Parameters []*Variable
	Body       *Stmt
}

// A Type is a base, such as "int" or "struct node", behind some pointers or arrays.
// The base is empty if it is not known.
type Type struct {
	Base  string
	Depth int
}

// IsFloat reports whether t is a floating number.
func (t Type) IsFloat() bool {
	return t.Depth == 0 && (t.Base == "float" || strings.HasSuffix(t.Base, "double"))
}

// IsInteger is true of characters too.
func (t Type) IsInteger() bool {
	return t.Depth == 0 && t.Base != "" && !t.IsFloat() && t.Base != "void" && t.Base != "FILE" && !strings.HasPrefix(t.Base, "struct")
}

// IsNumber reports whether t is an integer or a floating number.
func (t Type) IsNumber() bool { return t.IsFloat() || t.IsInteger() }

// A Variable is one that is declared.
type Variable struct {
	Name string
	Line int
	Type
	// TypeSpan is the base type's, which those of one declaration share. Span is
	// the declarator's, without any initial value.
	TypeSpan Span
	Span
	// Sizes has one for each dimension of an array; it is nil where none is given.
	Sizes []*Expr
	Init  *Expr
	// Automatic is true of a local variable that is not static, and no parameter.
	Automatic, IsParameter bool
}

// A StmtKind is a kind of statement.
type StmtKind int

const (
	Block StmtKind = iota
	Simple
	Declaration
	Empty
	If
	While
	Do
	For
	Switch
	Label // a case or a label, which stands by itself
	Return
	Jump
)

// A Stmt is a statement.
type Stmt struct {
	Kind StmtKind
	Span
	Line int
	// Expr is the expression, condition or returned value. Init and Step are a for loop's.
	Expr, Init, Step *Expr
	Body, Else       *Stmt
	Kids             []*Stmt
	Parent           *Stmt
	// Declares are its own variables, and Scope all that its expressions can see.
	Declares, Scope []*Variable
}

// IsLoop reports whether s is one.
func (s *Stmt) IsLoop() bool { return s.Kind == While || s.Kind == Do || s.Kind == For }

// Walk visits s and every statement in it, in order.
func (s *Stmt) Walk(visit func(*Stmt)) {
	if s == nil {
		return
	}
	visit(s)
	s.Body.Walk(visit)
	s.Else.Walk(visit)
	for _, kid := range s.Kids {
		kid.Walk(visit)
	}
}

// Exprs returns the statement's own whole expressions, in order.
func (s *Stmt) Exprs() (all []*Expr) {
	for _, v := range s.Declares {
		if v.Automatic && v.Init != nil && v.Sizes == nil && v.Init.Kind != List {
			all = append(all, v.Init)
		}
	}
	return slices.DeleteFunc(append(all, s.Init, s.Expr, s.Step), func(e *Expr) bool { return e == nil })
}

// An ExprKind is a kind of expression.
type ExprKind int

const (
	Name ExprKind = iota
	Number
	Character
	String
	Prefix
	Postfix
	Binary
	Assign
	Conditional
	Call // its first kid is what is called
	Index
	Member
	Cast
	Brackets
	SizeOf
	List
)

// An Expr is an expression.
type Expr struct {
	Kind ExprKind
	Span
	// Op is its operator, or the name, literal or member itself.
	Op     Token
	Kids   []*Expr
	Parent *Expr
	Type   Type
	// Variable is the one that a Name means, if it is one.
	Variable *Variable
}

// Walk visits e and everything in it that is evaluated.
func (e *Expr) Walk(visit func(*Expr)) {
	if e == nil {
		return
	}
	visit(e)
	for _, kid := range e.Kids {
		if e.Kind != SizeOf {
			kid.Walk(visit)
		}
	}
}

// Callee returns the name of the function that e calls, or "".
func (e *Expr) Callee() string {
	if e == nil || e.Kind != Call || e.Kids[0].Kind != Name {
		return ""
	}
	return e.Kids[0].Op.Text
}

// IsWritten reports whether e is assigned to, stepped or has its address taken.
func (e *Expr) IsWritten() bool {
	p := e.Parent
	return p != nil && (p.Kind == Assign && p.Kids[0] == e || p.Kind == Postfix ||
		p.Kind == Prefix && slices.Contains([]string{"&", "++", "--"}, p.Op.Text) || p.Kind == Brackets && p.IsWritten())
}

// IsSet reports whether e is given a value, or has its address taken, without being read.
func (e *Expr) IsSet() bool {
	return e.IsWritten() && (e.Parent.Op.Text == "=" || e.Parent.Op.Text == "&")
}

// Text returns a part of the source.
func (f *File) Text(s Span) string { return f.Source[s.Start:s.End] }

// Walk visits every statement.
func (f *File) Walk(visit func(*Stmt)) {
	for _, function := range f.Functions {
		function.Body.Walk(visit)
	}
}

// FieldsLike returns the members that have a member's type, and stand beside it in
// every structure that has it.
func (f *File) FieldsLike(name string) (like []string) {
	for _, other := range slices.Sorted(maps.Keys(f.fields)) {
		apart := slices.ContainsFunc(f.structures, func(names []string) bool { return slices.Contains(names, name) && !slices.Contains(names, other) })
		if other != name && f.fields[other] == f.fields[name] && !apart {
			like = append(like, other)
		}
	}
	return like
}

// Elements returns how many an array has, or 0 if its sizes are not plain constants.
func (f *File) Elements(v *Variable) int64 {
	count := 1.0
	for _, size := range v.Sizes {
		count *= f.constant(size)
	}
	return int64(min(count, 1e18))
}

func (f *File) constant(e *Expr) float64 {
	if e == nil {
		return 0
	}
	literal := e.Op.Text
	switch at := slices.IndexFunc(f.Defines, func(d Define) bool { return d.Name == literal }); {
	case e.Kind == Brackets:
		return f.constant(e.Kids[0])
	case e.Kind == Binary && literal == "*":
		return f.constant(e.Kids[0]) * f.constant(e.Kids[1])
	case e.Kind == Binary && literal == "+":
		return f.constant(e.Kids[0]) + f.constant(e.Kids[1])
	case at >= 0:
		literal = f.Defines[at].Value.Text
	}
	n, _ := strconv.ParseUint(strings.TrimRight(literal, "uUlL"), 0, 64)
	return float64(n)
}
