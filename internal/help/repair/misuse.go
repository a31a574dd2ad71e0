package repair

import (
	"slices"
	"strings"

	"grader/grader/csource"
	"grader/internal/c/syntax"
)

// misusedOnLine offers edits for a line that parses, but whose types do not fit.
func (m *mender) misusedOnLine(said string) {
	m.Walk(func(s *syntax.Stmt) {
		m.at = s
		for _, whole := range s.Exprs() {
			if m.onLine(whole.Span) {
				whole.Walk(func(e *syntax.Expr) { m.misused(e, said) })
			}
		}
		if s.Kind == syntax.Jump && s.Line == m.Line {
			m.add(common, put(s.Span, "return 0;"))
			m.add(usual, put(s.Span, ";"))
		}
	})
	m.at = nil
	for _, v := range m.Variables {
		if v.Line == m.Line && v.Init != nil && v.Sizes != nil {
			m.add(common, put(syntax.Span{Start: v.End, End: v.Init.End}, ""))
		} else if v.Line == m.Line && v.TypeSpan.End > 0 {
			m.add(usual, put(v.TypeSpan, "int"))
		}
		if v.Line == m.Line && slices.Equal(v.Sizes, []*syntax.Expr{nil}) && v.Automatic {
			m.add(common, insert(v.End-1, "1000"))
		}
	}
	for _, t := range m.Tokens {
		if t.Line == m.Line && t.Kind == csource.Punctuation && m.Stuck < 0 && strings.Contains("* & ; ++ --", t.Text) {
			m.add(rare, put(t.Span, ""))
		}
	}
}

func (m *mender) misused(e *syntax.Expr, said string) {
	switch op := e.Op.Text; {
	case e.Kind == syntax.Assign && e.Kids[1].Kind == syntax.String && e.Kids[0].Type.Depth > 0, e.Kind == syntax.Assign && strings.Contains(said, "array type"):
		m.add(common, put(e.Span, "strcpy("+m.code(e.Kids[0])+", "+m.code(e.Kids[1])+")"))
	case e.Kind == syntax.Assign && strings.Contains(said, "lvalue"):
		m.add(classic, put(e.Op.Span, "=="))
		m.exchange(common, e.Kids[0], e.Kids[1])
		if left := e.Kids[0]; left.Kind == syntax.Binary {
			m.add(usual, insert(left.Kids[1].Start, "("), insert(e.End, ")"))
		}
	case e.Kind == syntax.Binary && strings.Contains(said, "binary "+op+" "), e.Kind == syntax.Index && strings.Contains(said, "subscript is not"):
		var casts []syntax.Change
		for _, kid := range e.Kids {
			if kid.Type.IsFloat() {
				casts = append(casts, put(kid.Span, "(int)"+m.operand(kid, "")))
			}
			if kid.Type.IsFloat() && kid.Variable != nil {
				m.retype(common+2, "int", kid.Variable)
			}
		}
		m.add(common, casts...)
	case e.Kind == syntax.Member:
		joint := syntax.Span{Start: e.Kids[0].End, End: e.Op.Start}
		m.add(common, put(joint, either(strings.Contains(m.Text(joint), "."), "->", ".")))
		if guess := suggestion.FindStringSubmatch(said); guess != nil && strings.Contains(said, "'"+op+"'") {
			m.add(classic, put(e.Op.Span, guess[1]))
		}
	case e.Kind == syntax.Call && strings.Contains(said, "called object") && e.Kids[0].Type.Base != "":
		m.add(common, insert(e.Op.Start, " * "))
		m.add(common, put(e.Op.Span, "["), put(syntax.Span{Start: e.End - 1, End: e.End}, "]"))
	case e.Callee() == m.name && strings.Contains(said, "too many") && len(e.Kids) > 1:
		m.add(common, put(syntax.Span{Start: max(e.Kids[len(e.Kids)-2].End, e.Op.End), End: e.End - 1}, ""))
	case e.Callee() == m.name && strings.Contains(said, "too few"):
		for _, v := range m.visible(func(*syntax.Variable) bool { return true }) {
			m.add(usual, insert(e.End-1, strings.Repeat(", ", min(len(e.Kids)-1, 1))+v.Name))
		}
	case e.Kind == syntax.Call && strings.Contains(said, "incompatible type"):
		for _, arg := range e.Kids[1:] {
			m.add(usual, insert(arg.Start, "&"))
			m.add(usual, insert(arg.Start, "*"))
		}
	case e.Kind == syntax.Call && strings.Contains(said, "void value"):
		for _, f := range m.Functions {
			if f.Name.Text == e.Callee() && f.Returns.Base == "void" {
				m.add(common, put(f.TypeSpan, "int"))
			}
		}
	}
}
