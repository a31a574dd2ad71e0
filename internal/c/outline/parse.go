package outline

import (
	"grader/grader/csource"
)

// mostDepth bounds nesting. What lies deeper is read as if it did not.
const mostDepth = 400

// A parser never fails: it passes over what it cannot read.
type parser struct {
	tokens    []token
	at, depth int
	// scopes has the file's first. members are by name, whatever their struct.
	scopes  []map[string]*symbol
	members map[string]*symbol
	symbols int
}

func parse(tokens []token) (program []*statement) {
	p := &parser{tokens: tokens, scopes: []map[string]*symbol{{}}, members: map[string]*symbol{}}
	for p.more() {
		program = append(program, p.statement()...)
	}
	return program
}

func (p *parser) more() bool { return p.at < len(p.tokens) }

// peek returns an empty token past the end.
func (p *parser) peek(ahead int) token {
	if p.at+ahead < len(p.tokens) {
		return p.tokens[p.at+ahead]
	}
	return token{}
}

func (p *parser) next() token {
	t := p.peek(0)
	p.at = min(p.at+1, len(p.tokens))
	return t
}

func (p *parser) sees(text string) bool { return p.peek(0).text == text }

func (p *parser) takes(text string) bool {
	if !p.sees(text) {
		return false
	}
	p.at++
	return true
}

func isName(t token) bool { return t.kind == csource.Word && !csource.IsKeyword(t.text) }

func (p *parser) enter() { p.scopes = append(p.scopes, map[string]*symbol{}) }
func (p *parser) leave() { p.scopes = p.scopes[:len(p.scopes)-1] }

// in returns the symbol that a name has in a scope, adding it if need be.
func (p *parser) in(scope map[string]*symbol, name string) *symbol {
	if scope[name] == nil {
		scope[name] = &symbol{id: p.symbols, name: name}
		p.symbols++
	}
	return scope[name]
}

// resolve takes an unknown name for a global one, which may yet be declared.
func (p *parser) resolve(name string) *symbol {
	for i := len(p.scopes) - 1; i > 0; i-- {
		if s := p.scopes[i][name]; s != nil {
			return s
		}
	}
	return p.in(p.scopes[0], name)
}

// made returns a statement for the tokens from start to here.
func (p *parser) made(k kind, head *expression, start int) *statement {
	start = min(start, len(p.tokens)-1)
	first := p.tokens[start]
	s := &statement{kind: k, head: head, Place: Place{first.file, first.line, first.line}}
	for _, t := range p.tokens[start:max(p.at, start)] {
		if t.file == s.File {
			s.Last = max(s.Last, t.line)
		}
		if isName(t) {
			t.text = ""
		}
		s.written = s.written.With(Text(t.text))
	}
	return s
}

// statement reads at least one token, if there is any.
func (p *parser) statement() []*statement {
	start := p.at
	p.depth++
	defer func() { p.depth-- }()
	var s *statement
	switch {
	case !p.more() || p.takes(";"):
		return nil
	case p.depth > mostDepth:
		p.next()
		return nil
	case p.takes("{"):
		return p.block()
	case p.takes("for"):
		return p.forLoop()
	case p.takes("if"):
		s = p.governing(branch, start)
		if p.takes("else") {
			s.elsePlace = p.made(branch, nil, p.at-1).Place
			s.otherwise = p.governed()
		}
	case p.takes("while"):
		s = p.governing(loop, start)
	case p.takes("switch"):
		s = p.governing(choice, start)
	case p.takes("do"):
		s = p.made(lateLoop, nil, start)
		s.body = p.governed()
		p.takes("while")
		s.head = p.condition()
	case p.takes("case"), p.takes("default"):
		s = p.made(option, p.optional(":"), start)
	case p.takes("return"):
		s = p.made(exit, p.optional(";"), start)
	case p.takes("break"):
		s = p.made(leave, nil, start)
	case p.takes("continue"):
		s = p.made(again, nil, start)
	case p.takes("goto"):
		p.next()
		s = p.made(jump, nil, start)
	case isName(p.peek(0)) && p.peek(1).text == ":":
		p.at += 2
		s = p.made(label, nil, start)
	case p.startsDeclaration():
		return p.declarations()
	default:
		actions := p.actions()
		if p.at == start {
			p.next()
		}
		return actions
	}
	return []*statement{s}
}

// block reads up to the closing brace.
func (p *parser) block() (body []*statement) {
	p.enter()
	defer p.leave()
	for p.more() && !p.takes("}") {
		body = append(body, p.statement()...)
	}
	return body
}

// governed reads the body of a branch or loop, with its semicolon.
func (p *parser) governed() []*statement {
	if p.sees("}") {
		return nil
	}
	body := p.statement()
	p.takes(";")
	return body
}

func (p *parser) governing(k kind, start int) *statement {
	s := p.made(k, p.condition(), start)
	s.body = p.governed()
	return s
}

func (p *parser) condition() *expression {
	p.takes("(")
	defer p.takes(")")
	return p.expression(comma)
}

// optional reads an expression, unless end comes first, and then end.
func (p *parser) optional(end string) *expression {
	if p.takes(end) {
		return nil
	}
	defer p.takes(end)
	return p.expression(comma)
}

// actions reads expressions with commas between them, each as a statement.
func (p *parser) actions() (list []*statement) {
	for more := true; more; more = p.takes(",") {
		start := p.at
		if e := p.expression(assignment); p.at > start {
			list = append(list, p.made(action, e, start))
		}
	}
	return list
}

func (p *parser) forLoop() []*statement {
	p.enter()
	defer p.leave()
	p.takes("(")
	var before []*statement
	if p.startsDeclaration() {
		before = p.declarations()
	} else {
		before = p.actions()
	}
	p.takes(";")
	start := p.at
	s := p.made(loop, p.optional(";"), start)
	if s.head == nil {
		s.head = apply("1")
	}
	steps := p.actions()
	p.takes(")")
	s.body = append(p.governed(), steps...)
	return append(before, s)
}
