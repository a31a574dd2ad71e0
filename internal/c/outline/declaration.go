package outline

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"grader/grader/csource"
)

// isQualifier reports whether word can be added to a declaration without changing what the program does.
func isQualifier(word string) bool {
	switch word {
	case "auto", "const", "extern", "inline", "register", "restrict", "signed", "static", "typedef", "volatile":
		return true
	}
	return false
}

func isTypeWord(word string) bool {
	switch word {
	case "bool", "_Bool", "char", "double", "enum", "float", "int", "long", "short", "struct", "union", "unsigned", "void":
		return true
	}
	return isQualifier(word)
}

// startsType knows a library's type, such as FILE, by what follows it.
func (p *parser) startsType() bool {
	t := p.peek(0)
	if !isName(t) {
		return isTypeWord(t.text)
	}
	s := p.resolve(t.text)
	if s.declared {
		return s.alias != ""
	}
	after := 1
	for after < 4 && p.peek(after).text == "*" {
		after++
	}
	return isName(p.peek(after)) || after > 1 && p.peek(after).text == ")"
}

// startsDeclaration also takes a call outside any function for an old-style definition.
func (p *parser) startsDeclaration() bool {
	return p.startsType() || len(p.scopes) == 1 && isName(p.peek(0)) && p.peek(1).text == "("
}

// specifiers are the words before a declaration's names.
type specifiers struct {
	base            string
	typedef, static bool
	// constants are those of an enum that is defined here.
	constants []*statement
}

func (p *parser) specifiers() (spec specifiers) {
	var words []string
	for isTypeWord(p.peek(0).text) || words == nil && p.startsType() {
		switch t := p.next(); {
		case isQualifier(t.text):
			spec.typedef, spec.static = spec.typedef || t.text == "typedef", spec.static || t.text == "static"
		case t.text == "struct" || t.text == "union" || t.text == "enum":
			if words = append(words, t.text); isName(p.peek(0)) {
				p.next()
			}
			if t.text == "enum" && p.takes("{") {
				spec.constants = p.enumerators()
			} else if p.takes("{") {
				p.skipPast("{", "}")
			}
		case isName(t):
			words = append(words, cmp.Or(p.resolve(t.text).alias, t.text))
		default:
			words = append(words, t.text)
		}
	}
	words = slices.DeleteFunc(words, func(word string) bool { return word == "int" })
	slices.Sort(words)
	spec.base = cmp.Or(strings.Join(slices.Compact(words), " "), "int")
	return spec
}

// skipPast passes the bracket that closes one just read.
func (p *parser) skipPast(open, closing string) {
	for depth := 1; depth > 0 && p.more(); {
		switch p.next().text {
		case open:
			depth++
		case closing:
			depth--
		}
	}
}

// enumerators reads an enum's constants as variables that are set once.
func (p *parser) enumerators() (list []*statement) {
	for n := 0; isName(p.peek(0)); n++ {
		start, value := p.at, apply(strconv.Itoa(n))
		s := p.in(p.scopes[len(p.scopes)-1], p.next().text)
		if s.declared = true; p.takes("=") {
			value = p.expression(assignment)
			n, _ = strconv.Atoi(value.op)
		}
		list = append(list, p.made(action, apply("=", &expression{symbol: s}, value), start))
		p.takes(",")
	}
	p.takes("}")
	return list
}

// A declarator is one name of a declaration, with the rest of its type.
type declarator struct {
	name, typ string
	sizes     []*expression
	array     bool
}

// declarator stops at a function's parameters.
func (p *parser) declarator(base string) declarator {
	d := declarator{typ: base}
	bracketed := p.sees("(") && p.peek(1).text == "*" && p.takes("(")
	stars := 0
	for p.sees("*") || isQualifier(p.peek(0).text) {
		if p.next().text == "*" {
			stars++
		}
	}
	d.typ += strings.Repeat("*", min(stars, 4))
	if isName(p.peek(0)) {
		d.name = p.next().text
	}
	if bracketed {
		if p.skipPast("(", ")"); p.takes("(") {
			p.skipPast("(", ")")
		}
	}
	for p.takes("[") {
		d.array, d.sizes = !bracketed, append(d.sizes, cmp.Or(p.optional("]"), apply("")))
	}
	return d
}

func (d declarator) head(s *symbol) *expression {
	return apply(opType+d.typ, append([]*expression{{symbol: s}}, d.sizes...)...)
}

func (p *parser) declare(name string) *symbol {
	s := p.in(p.scopes[len(p.scopes)-1], name)
	s.declared = true
	return s
}

// declarations gives each name a statement, and its first value another.
func (p *parser) declarations() []*statement {
	spec := p.specifiers()
	list := spec.constants
	for more := true; more; more = p.takes(",") {
		start := p.at
		switch d := p.declarator(spec.base); {
		case d.name == "":
		case spec.typedef:
			p.declare(d.name).alias = d.typ[:min(len(d.typ), 64)]
		case p.takes("("):
			if f := p.function(d, start); f != nil {
				return append(list, f)
			}
		default:
			s := p.declare(d.name)
			s.array, s.lasting = d.array, spec.static || len(p.scopes) == 1
			list = append(list, p.made(declaration, d.head(s), start))
			if p.takes("=") {
				s.lasting = false
				list = append(list, p.made(action, apply("=", &expression{symbol: s}, p.expression(assignment)), start))
			}
		}
	}
	return list
}

// function reads from the parameters on, and returns nil for a prototype.
func (p *parser) function(d declarator, start int) *statement {
	p.enter()
	defer p.leave()
	var parameters []*statement
	oldStyle := isName(p.peek(0)) && !p.startsType()
	for more := true; more; more = p.takes(",") {
		from := p.at
		if one := p.declarator(p.specifiers().base); one.name != "" {
			parameters = append(parameters, p.made(parameter, one.head(p.declare(one.name)), from))
		}
	}
	p.skipPast("(", ")")
	s := p.in(p.scopes[0], d.name)
	f := p.made(function, d.head(s), start)
	// An old-style definition gives its parameters' types here.
	for ; oldStyle && p.depth < mostDepth && p.startsType(); p.takes(";") {
		p.statement()
	}
	if !p.takes("{") {
		return nil
	}
	s.declared, s.defined, f.written = true, true, 0
	f.body = append(parameters, p.block()...)
	return f
}

// typeName reads the type in a cast or after sizeof, and its closing bracket.
func (p *parser) typeName() *expression {
	d := p.declarator(p.specifiers().base)
	p.takes(")")
	return apply(opType + d.typ)
}

// literal gives every way to write a whole number the same text.
func literal(t token) *expression {
	if n, err := strconv.ParseInt(strings.TrimRight(t.text, "uUlL"), 0, 64); t.kind == csource.Number && err == nil {
		return number(n)
	}
	if len(t.text) > 2 && t.text[0] == '\'' {
		if r, _, rest, err := strconv.UnquoteChar(t.text[1:], '\''); err == nil && rest == "'" {
			return number(int64(r))
		} else if t.text == `'\0'` {
			return number(0)
		}
	}
	return apply(t.text)
}
