package syntax

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"grader/grader/csource"
	"grader/grader/text"
)

var intType = Type{Base: "int"}

// The levels of Precedence.
const (
	Or = 1 + iota
	And
	BitOr
	BitXor
	BitAnd
	Equality
	Ordering
	Shifting
	Adding
	Multiplying
)

// Precedence returns a binary operator's, higher for tighter, or 0 for anything else.
func Precedence(op string) int {
	switch op {
	case "||":
		return Or
	case "&&":
		return And
	case "|", "^", "&":
		return BitOr + strings.Index("|^&", op)
	case "==", "!=":
		return Equality
	case "<", "<=", ">", ">=":
		return Ordering
	case "<<", ">>":
		return Shifting
	case "+", "-":
		return Adding
	case "*", "/", "%":
		return Multiplying
	}
	return 0
}

// IsComparison reports whether e is one.
func (e *Expr) IsComparison() bool {
	return e.Kind == Binary && (Precedence(e.Op.Text) == Equality || Precedence(e.Op.Text) == Ordering)
}

// node makes an expression that ends with the last token read.
func (p *parser) node(kind ExprKind, start int, op Token, t Type, kids ...*Expr) *Expr {
	e := &Expr{Kind: kind, Span: Span{start, max(p.end(), start)}, Op: op, Type: t, Kids: kids}
	for _, kid := range kids {
		kid.Parent = e
	}
	return e
}

func (p *parser) expression() *Expr {
	e := p.assignment()
	for op := p.peek(0); p.take(","); op = p.peek(0) {
		right := p.assignment()
		e = p.node(Binary, e.Start, op, right.Type, e, right)
	}
	return e
}

func (p *parser) assignment() *Expr {
	defer p.deeper()()
	e := p.conditional()
	if op := p.peek(0); op.Kind == csource.Punctuation && strings.HasSuffix(op.Text, "=") && Precedence(op.Text) == 0 {
		p.at++
		return p.node(Assign, e.Start, op, e.Type, e, p.assignment())
	}
	return e
}

func (p *parser) conditional() *Expr {
	defer p.deeper()()
	e := p.binary(Or)
	if op := p.peek(0); p.take("?") {
		yes := p.expression()
		p.expect(":")
		no := p.conditional()
		return p.node(Conditional, e.Start, op, wider(yes.Type, no.Type), e, yes, no)
	}
	return e
}

func (p *parser) binary(least int) *Expr {
	e := p.unary()
	for op := p.peek(0); Precedence(op.Text) >= least; op = p.peek(0) {
		p.at++
		right := p.binary(Precedence(op.Text) + 1)
		t := intType
		if Precedence(op.Text) > Ordering {
			t = wider(e.Type, right.Type)
		}
		e = p.node(Binary, e.Start, op, t, e, right)
	}
	return e
}

func wider(a, b Type) Type {
	switch {
	case a.Depth > 0, a.IsFloat(), a.Base == "" && !b.IsFloat():
		return a
	case b.Depth > 0, b.IsFloat(), b.Base == "", strings.Contains(b.Base, "long"):
		return b
	case a.Base == "char":
		return intType
	}
	return a
}

func (p *parser) typeName() Type {
	base, _, _ := p.specifiers()
	v, _, _ := p.declarator(base)
	p.expect(")")
	return v.Type
}

func (p *parser) unary() *Expr {
	defer p.deeper()()
	op := p.peek(0)
	switch op.Text {
	case "sizeof":
		if p.at++; p.is("(") && p.startsType(1) {
			p.at++
			p.typeName()
			return p.node(SizeOf, op.Start, op, Type{Base: "long"})
		}
		return p.node(SizeOf, op.Start, op, Type{Base: "long"}, p.unary())
	case "-", "+", "!", "~", "*", "&", "++", "--":
		p.at++
		operand := p.unary()
		t := operand.Type
		if t.Depth += map[string]int{"*": -1, "&": 1}[op.Text]; op.Text == "!" {
			t = intType
		}
		return p.node(Prefix, op.Start, op, t, operand)
	case "(":
		if p.startsType(1) {
			p.at++
			t := p.typeName()
			if p.is("{") {
				return p.postfix(p.node(Cast, op.Start, op, t, p.initialiser()))
			}
			return p.node(Cast, op.Start, op, t, p.unary())
		}
	}
	return p.postfix(p.primary())
}

func (p *parser) postfix(e *Expr) *Expr {
	for {
		switch op := p.peek(0); {
		case p.take("++"), p.take("--"):
			e = p.node(Postfix, e.Start, op, e.Type, e)
		case p.take("["):
			index := p.expression()
			p.expect("]")
			e = p.node(Index, e.Start, op, Type{e.Type.Base, max(e.Type.Depth-1, 0)}, e, index)
		case p.take("."), p.take("->"):
			field := p.peek(0)
			if !isName(field) || !p.take(field.Text) {
				p.fail()
			}
			e = p.node(Member, e.Start, field, p.fields[field.Text], e)
		case e.Kind != Number && e.Kind != String && e.Kind != Character && p.take("("):
			kids := []*Expr{e}
			for more := !p.is(")"); more; more = p.take(",") {
				kids = append(kids, p.argument(e.Op.Text))
			}
			p.expect(")")
			e = p.node(Call, e.Start, op, cmp.Or(p.returns[e.Op.Text], libraryType(e.Op.Text)), kids...)
		default:
			return e
		}
	}
}

// argument reads one, which for a macro may be a type.
func (p *parser) argument(callee string) *Expr {
	first := p.peek(0)
	if isMacro := callee == strings.ToUpper(callee) || callee == "va_arg" || callee == "offsetof"; !isMacro || !p.startsType(0) {
		return p.assignment()
	}
	base, _, _ := p.specifiers()
	p.declarator(base)
	return p.node(SizeOf, first.Start, first, Type{})
}

func libraryType(function string) Type {
	switch function {
	case "strlen", "abs", "atoi", "getchar", "getc", "fgetc", "strcmp", "scanf", "fscanf", "sscanf", "toupper", "tolower":
		return intType
	case "sqrt", "pow", "fabs", "floor", "ceil", "round", "atof", "fmod":
		return Type{Base: "double"}
	}
	return Type{}
}

var (
	wholeNumber = regexp.MustCompile(`^(0[xXbB][0-9a-fA-F]+|\d+)[uUlL]*$`)
	realNumber  = regexp.MustCompile(`^\d+\.?\d*([eE]\d*)?[fFlL]?$`)
	closed      = regexp.MustCompile(`(?s)^(?:"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)+')$`)
)

// IsClosed reports whether a string or character has its closing quote.
func IsClosed(literal string) bool { return closed.MatchString(text.AsUTF8(literal)) }

func (p *parser) primary() *Expr {
	t := p.peek(0)
	leaf := func(kind ExprKind, of Type) *Expr {
		p.at++
		return p.node(kind, t.Start, t, of)
	}
	switch {
	case p.take("("):
		inner := p.expression()
		p.expect(")")
		return p.node(Brackets, t.Start, t, inner.Type, inner)
	case t.Text == "." && p.peek(1).Kind == csource.Number && p.peek(1).Start == t.End:
		p.at++
		return leaf(Number, Type{Base: "double"})
	case t.Kind == csource.Number && wholeNumber.MatchString(t.Text):
		return leaf(Number, intType)
	case t.Kind == csource.Number && realNumber.MatchString(t.Text):
		if strings.ContainsAny(t.Text[len(t.Text)-1:], "eE") && p.at+2 < len(p.Tokens) {
			p.at += 2 // the exponent's sign and digits
		}
		return leaf(Number, Type{Base: "double"})
	case t.Kind == csource.Literal && t.Text[0] == '\'' && IsClosed(t.Text):
		return leaf(Character, Type{Base: "char"})
	case t.Kind == csource.Literal && IsClosed(t.Text):
		for strings.HasPrefix(p.peek(1).Text, `"`) && IsClosed(p.peek(1).Text) {
			p.at++
		}
		return leaf(String, Type{"char", 1})
	case isName(t):
		e := leaf(Name, Type{})
		if e.Variable = p.find(t.Text); e.Variable != nil {
			e.Type = e.Variable.Type
		} else if i := slices.IndexFunc(p.Defines, func(d Define) bool { return d.Name == t.Text }); i >= 0 {
			if e.Type = intType; !wholeNumber.MatchString(p.Defines[i].Value.Text) {
				e.Type.Base = "double"
			}
		}
		return e
	}
	p.fail()
	return p.node(Name, t.Start, t, Type{})
}
