package syntax

import (
	"slices"

	"grader/grader/csource"
)

type parser struct {
	*File
	at, depth int
	scope     []*Variable
	typedefs  map[string]Type
}

// Parse reads a source after the headers that it includes. If it gets Stuck, the
// tree is not whole.
func Parse(source string, headers ...string) *File {
	p := &parser{typedefs: map[string]Type{"FILE": {Base: "FILE"}, "va_list": {Base: "struct"}}}
	p.File = &File{fields: map[string]Type{}, returns: map[string]Type{}}
	for _, text := range append(headers, source) {
		p.File, p.at = &File{Source: text, Stuck: -1, fields: p.fields, returns: p.returns, structures: p.structures}, 0
		for p.scan(); p.at < len(p.Tokens); {
			if !p.take(";") {
				p.declaration(nil)
			}
		}
	}
	return p.File
}

func (p *parser) scan() {
	var directive []Token
	offset := 0
	for _, t := range append(csource.Tokens(p.Source), csource.Token{Kind: csource.Space}) {
		token := Token{t, Span{offset, offset + len(t.Text)}}
		if offset = token.End; !t.Directive && directive != nil {
			p.readDirective(directive)
			directive = nil
		}
		switch {
		case t.Kind == csource.Space || t.Kind == csource.Comment:
		case t.Directive:
			directive = append(directive, token)
		default:
			p.Tokens = append(p.Tokens, token)
		}
	}
}

func (p *parser) readDirective(d []Token) {
	switch {
	case len(d) != 4 || d[1].Text != "define":
	case d[3].Kind == csource.Number:
		p.Defines = append(p.Defines, Define{d[2].Text, d[3]})
	case slices.Contains(basicTypes, d[3].Text):
		p.typedefs[d[2].Text] = Type{Base: d[3].Text}
	}
}

func (p *parser) peek(ahead int) Token {
	if p.at+ahead >= len(p.Tokens) {
		return Token{Span: Span{len(p.Source), len(p.Source)}}
	}
	return p.Tokens[p.at+ahead]
}

func (p *parser) is(text string) bool { return p.peek(0).Text == text }

func (p *parser) take(text string) bool {
	found := p.is(text)
	if found {
		p.at++
	}
	return found
}

func (p *parser) expect(text string) {
	if !p.take(text) {
		p.fail()
	}
}

// fail skips to the end, so that every loop stops.
func (p *parser) fail() {
	if p.Stuck < 0 {
		p.Stuck = p.at
	}
	p.at = len(p.Tokens)
}

// until reports whether there is more to read before the closing token, and takes that.
func (p *parser) until(closing string) bool {
	if p.at >= len(p.Tokens) {
		p.fail()
		return false
	}
	return !p.take(closing)
}

func (p *parser) end() int {
	if p.at == 0 {
		return 0
	}
	return p.Tokens[p.at-1].End
}

// deeper guards the stack against absurd nesting. Its result is to be deferred.
func (p *parser) deeper() func() {
	if p.depth++; p.depth > 500 {
		p.fail()
	}
	return func() { p.depth-- }
}

func isName(t Token) bool { return t.Kind == csource.Word && !csource.IsKeyword(t.Text) }

func (p *parser) find(name string) *Variable {
	for _, v := range slices.Backward(p.scope) {
		if v.Name == name {
			return v
		}
	}
	return nil
}

func (p *parser) statement(parent *Stmt) *Stmt {
	defer p.deeper()()
	first := p.peek(0)
	s := &Stmt{Span: first.Span, Line: first.Line, Parent: parent}
	outer := len(p.scope)
	condition := func() {
		p.expect("(")
		s.Expr = p.expression()
		p.expect(")")
	}
	body := func() *Stmt {
		if p.startsType(0) {
			p.fail()
		}
		return p.statement(s)
	}
	switch s.Scope = slices.Clip(p.scope); {
	case p.take("{"):
		for p.until("}") {
			s.Kids = append(s.Kids, p.statement(s))
		}
	case p.take(";"):
		s.Kind = Empty
	case p.take("if"):
		condition()
		if s.Kind, s.Body = If, body(); p.take("else") {
			s.Else = body()
		}
	case p.take("while"), p.take("switch"):
		condition()
		s.Kind, s.Body = map[string]StmtKind{"while": While, "switch": Switch}[first.Text], body()
	case p.take("do"):
		s.Kind, s.Body = Do, body()
		p.expect("while")
		condition()
		p.expect(";")
	case p.take("for"):
		if p.expect("("); p.startsType(0) {
			p.declaration(s)
		} else {
			s.Init = p.optional(";")
		}
		s.Kind, s.Scope, s.Expr, s.Step = For, slices.Clip(p.scope), p.optional(";"), p.optional(")")
		s.Body = body()
	case p.take("return"):
		s.Kind, s.Expr = Return, p.optional(";")
	case p.take("break"), p.take("continue"), p.take("goto") && p.take(p.peek(0).Text):
		s.Kind = Jump
		p.expect(";")
	case p.take("case"):
		if p.conditional(); p.take("...") {
			p.conditional()
		}
		fallthrough
	case p.take("default"), isName(first) && p.peek(1).Text == ":" && p.take(first.Text):
		s.Kind = Label
		p.expect(":")
	case p.startsType(0):
		s.Kind = Declaration
		p.declaration(s)
		outer = len(p.scope)
	default:
		s.Kind, s.Expr = Simple, p.expression()
		p.expect(";")
	}
	s.End, p.scope = max(p.end(), s.Start), slices.Clip(p.scope[:outer])
	return s
}

func (p *parser) optional(closing string) (e *Expr) {
	if !p.is(closing) {
		e = p.expression()
	}
	p.expect(closing)
	return e
}
