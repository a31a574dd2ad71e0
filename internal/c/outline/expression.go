package outline

import (
	"strings"

	"grader/grader/csource"
)

// The loosest precedences. Zero is for what is no binary operator.
const (
	comma = iota + 1
	assignment
	ternary
)

func precedence(op string) int {
	switch op {
	case ",":
		return comma
	case "=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>=":
		return assignment
	case "?":
		return ternary
	case "||":
		return 4
	case "&&":
		return 5
	case "|":
		return 6
	case "^":
		return 7
	case "&":
		return 8
	case "==", "!=":
		return 9
	case "<", ">", "<=", ">=":
		return 10
	case "<<", ">>":
		return 11
	case "+", "-":
		return 12
	case "*", "/", "%":
		return 13
	}
	return 0
}

// expression reads operators of at least the given precedence. It is never nil,
// but reads nothing if no expression starts here.
func (p *parser) expression(loosest int) *expression {
	left := p.unary()
	p.depth++
	defer func() { p.depth-- }()
	for length := 0; p.depth+length < mostDepth; length++ {
		op := p.peek(0).text
		level := precedence(op)
		if level < loosest {
			break
		}
		switch p.next(); level {
		case assignment:
			left = apply(op, left, p.expression(level))
		case ternary:
			then := p.expression(comma)
			p.takes(":")
			left = apply(op, left, then, p.expression(level))
		default:
			left = apply(op, left, p.expression(level+1))
		}
	}
	return left
}

func (p *parser) unary() *expression {
	p.depth++
	defer func() { p.depth-- }()
	switch t := p.peek(0); {
	case p.depth > mostDepth:
		return apply("")
	case p.takes("+"):
		return p.unary()
	case p.takes("-"):
		return apply(opNegate, p.unary())
	case p.takes("*"):
		return apply(opDeref, p.unary())
	case p.takes("&"):
		return apply(opAddress, p.unary())
	case p.takes("!"), p.takes("~"), p.takes("++"), p.takes("--"), p.takes("sizeof"):
		return apply(t.text, p.unary())
	case p.takes("{"):
		return apply(opList, p.list("}")...)
	case p.takes("("):
		return p.bracketed()
	case isName(t):
		return p.postfix(&expression{symbol: p.resolve(p.next().text)})
	case strings.HasPrefix(t.text, `"`):
		return p.postfix(p.joinedString())
	case t.kind == csource.Number || t.kind == csource.Literal:
		return literal(p.next())
	}
	return apply("")
}

// bracketed reads from after an opening bracket.
func (p *parser) bracketed() *expression {
	// (EOF * n) is a product, though it starts as a declaration would.
	if p.startsType() && !(isName(p.peek(0)) && isName(p.peek(2))) {
		ofSizeof := p.at > 1 && p.tokens[p.at-2].text == "sizeof"
		cast := p.typeName()
		if !ofSizeof {
			cast.operands = []*expression{p.unary()}
		}
		return cast
	}
	inner := p.expression(comma)
	p.takes(")")
	return p.postfix(inner)
}

func (p *parser) joinedString() *expression {
	var joined strings.Builder
	for strings.HasPrefix(p.peek(0).text, `"`) {
		joined.WriteString(strings.TrimSuffix(p.next().text[1:], `"`))
	}
	return apply(`"` + joined.String())
}

func (p *parser) postfix(e *expression) *expression {
	for length := 0; p.depth+length < mostDepth; length++ {
		switch op := p.peek(0).text; {
		case p.takes("("):
			e = apply(opCall, append([]*expression{e}, p.list(")")...)...)
		case p.takes("["):
			e = apply(opIndex, e, p.expression(comma))
			p.takes("]")
		case p.takes("++"):
			e = apply(opAfterUp, e)
		case p.takes("--"):
			e = apply(opAfterDn, e)
		case p.takes("."), p.takes("->"):
			if op == "->" {
				e = apply(opDeref, e)
			}
			e = apply(".", e, p.member())
		default:
			return e
		}
	}
	return e
}

func (p *parser) member() *expression {
	s := p.in(p.members, p.next().text)
	s.declared = true
	return &expression{symbol: s}
}

// list reads arguments or initial values, and the bracket that ends them.
func (p *parser) list(end string) (items []*expression) {
	for more := true; more && !p.sees(end); more = p.takes(",") {
		if p.takes(".") {
			p.member()
			p.takes("=")
		}
		items = append(items, p.expression(assignment))
	}
	p.takes(end)
	return items
}
