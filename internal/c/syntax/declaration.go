package syntax

import (
	"cmp"
	"slices"
	"strings"
)

var (
	basicTypes = strings.Fields("void char short int long float double signed unsigned bool _Bool")
	qualifiers = strings.Fields("const volatile restrict static extern inline register auto typedef")
)

// startsType takes an unknown name for a type if another name follows it.
func (p *parser) startsType(ahead int) bool {
	t := p.peek(ahead)
	if _, named := p.typedefs[t.Text]; !isName(t) || p.find(t.Text) != nil {
		return slices.Contains(basicTypes, t.Text) || slices.Contains(qualifiers, t.Text) || t.Text == "struct" || t.Text == "union" || t.Text == "enum"
	} else if named || strings.HasSuffix(t.Text, "_t") {
		return true
	}
	next := p.peek(ahead + 1)
	return isName(next) && next.Line == t.Line && slices.Contains([]string{";", "=", ",", "[", ")"}, p.peek(ahead+2).Text) && p.find(next.Text) == nil
}

// specifiers reads a base type, and returns the qualifiers that came with it.
func (p *parser) specifiers() (base Type, span Span, with []string) {
	for p.at < len(p.Tokens) {
		t := p.peek(0)
		switch {
		case slices.Contains(qualifiers, t.Text):
			p.at, with = p.at+1, append(with, t.Text)
			continue
		case slices.Contains(basicTypes, t.Text):
			p.at, base.Base = p.at+1, strings.TrimSpace(base.Base+" "+t.Text)
		case base.Base != "" || !p.startsType(0):
			return base, span, with
		case isName(t):
			p.at, base = p.at+1, cmp.Or(p.typedefs[t.Text], Type{Base: t.Text})
		default:
			base = p.tagged()
		}
		if span.End == 0 {
			span.Start = t.Start
		}
		span.End = p.end()
	}
	return base, span, with
}

func (p *parser) tagged() Type {
	defer p.deeper()()
	isEnum, tag := p.is("enum"), ""
	if p.take(p.peek(0).Text); isName(p.peek(0)) {
		tag = p.peek(0).Text
		p.at++
	}
	var members []string
	for opened := p.take("{"); opened && p.until("}"); {
		if isEnum {
			if p.assignment(); !p.is("}") {
				p.expect(",")
			}
			continue
		}
		base, _, _ := p.specifiers()
		for more := base.Base != ""; more; more = p.take(",") {
			field, _, _ := p.declarator(base)
			members = append(members, field.Name)
			if p.fields[field.Name] = field.Type; p.take(":") {
				p.conditional()
			}
		}
		p.expect(";")
	}
	if p.structures = append(p.structures, members); isEnum {
		return Type{Base: "int"}
	}
	return Type{Base: "struct " + tag}
}

// declarator reads one, which need not have a name. Parameters is not nil for a function.
func (p *parser) declarator(base Type) (v *Variable, name Token, parameters []*Variable) {
	defer p.deeper()()
	v = &Variable{Type: base}
	start := p.peek(0).Start
	for p.is("*") || p.is("const") || p.is("restrict") {
		if p.is("*") {
			v.Depth++
		}
		p.at++
	}
	nested := p.is("(") && p.peek(1).Text == "*"
	if nested {
		p.at++
		v, name, _ = p.declarator(v.Type)
		p.expect(")")
	} else if isName(p.peek(0)) {
		name = p.peek(0)
		p.at, v.Name, v.Line = p.at+1, name.Text, name.Line
	}
	for p.take("[") {
		v.Depth, v.Sizes = v.Depth+1, append(v.Sizes, p.optional("]"))
	}
	if p.take("(") {
		if parameters = p.parameters(); nested {
			v.Base, parameters = "", nil
		}
	}
	v.Span = Span{start, max(p.end(), start)}
	return v, name, parameters
}

func (p *parser) parameters() []*Variable {
	all := []*Variable{}
	for more := !p.is(")"); more && !p.take("..."); more = p.take(",") {
		base, span, _ := p.specifiers()
		if base.Base == "" && !isName(p.peek(0)) {
			p.fail()
		}
		if v, _, _ := p.declarator(base); v.Name != "" {
			v.TypeSpan, all = span, append(all, v)
		}
	}
	p.expect(")")
	return all
}

// declaration reads one into the statement s, or at the top of the file if s is nil.
func (p *parser) declaration(s *Stmt) {
	start := p.peek(0).Start
	if t := p.peek(0); s == nil && isName(t) && !p.startsType(0) && (isName(p.peek(1)) || p.peek(1).Text == "*") {
		p.typedefs[t.Text] = Type{Base: "struct"} // from a header that is not at hand
	}
	base, span, with := p.specifiers()
	if base.Base != "" && p.take(";") {
		return
	}
	for more := true; more; more = p.take(",") {
		v, name, parameters := p.declarator(cmp.Or(base, Type{Base: "int"}))
		switch v.TypeSpan = span; {
		case v.Name == "", base.Base == "" && with == nil && parameters == nil:
			p.fail()
		case slices.Contains(with, "typedef"):
			p.typedefs[v.Name] = v.Type
		case parameters != nil:
			header := Span{start, p.end()}
			if s == nil && len(parameters) > 0 && parameters[0].Base == "" {
				parameters = p.oldParameters(parameters)
			}
			if p.returns[v.Name] = v.Type; s == nil && p.is("{") {
				p.function(&Function{Name: name, Header: header, Returns: v.Type, TypeSpan: span, Parameters: parameters})
				return
			} else if base.Base == "" {
				p.fail()
			}
		default:
			v.Automatic = s != nil && !slices.Contains(with, "static") && !slices.Contains(with, "extern")
			if p.scope, p.Variables = append(p.scope, v), append(p.Variables, v); p.take("=") {
				v.Init = p.initialiser()
			}
			if s != nil {
				s.Declares = append(s.Declares, v)
			}
		}
	}
	p.expect(";")
}

// oldParameters reads the types that 1978's C gives between a header and its body.
func (p *parser) oldParameters(names []*Variable) []*Variable {
	for p.startsType(0) {
		base, span, _ := p.specifiers()
		for more := true; more; more = p.take(",") {
			v, _, _ := p.declarator(base)
			if i := slices.IndexFunc(names, func(named *Variable) bool { return named.Name == v.Name }); i >= 0 {
				v.TypeSpan, names[i] = span, v
			} else {
				p.fail()
			}
		}
		p.expect(";")
	}
	return names
}

func (p *parser) function(f *Function) {
	outer := len(p.scope)
	for _, v := range f.Parameters {
		v.IsParameter = true
	}
	p.scope, p.Variables = append(p.scope, f.Parameters...), append(p.Variables, f.Parameters...)
	f.Body = p.statement(nil)
	p.Functions, p.scope = append(p.Functions, f), slices.Clip(p.scope[:outer])
}

func (p *parser) initialiser() *Expr {
	defer p.deeper()()
	open := p.peek(0)
	if !p.take("{") {
		return p.assignment()
	}
	var items []*Expr
	for p.until("}") {
		// A designator is passed over.
		for designated := p.is(".") || p.is("["); designated && p.until("="); {
			p.at++
		}
		if items = append(items, p.initialiser()); !p.is("}") {
			p.expect(",")
		}
	}
	return p.node(List, open.Start, open, Type{}, items...)
}
