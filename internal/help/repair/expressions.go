package repair

import (
	"fmt"
	"slices"
	"strings"

	"grader/internal/c/syntax"
	"grader/internal/cases/cover"
	"grader/internal/run/trial"
)

func (d *editor) expression(e *syntax.Expr) {
	switch e.Kind {
	case syntax.Binary:
		d.binary(e)
	case syntax.Assign:
		d.assignment(e)
	case syntax.Prefix, syntax.Postfix:
		d.unary(e)
	case syntax.Number:
		d.number(e)
	case syntax.Character:
		d.character(e)
	case syntax.Name:
		d.name(e)
	case syntax.Call:
		d.call(e)
	case syntax.Member:
		for _, field := range d.FieldsLike(e.Op.Text) {
			d.add(usual, put(e.Op.Span, field))
		}
	case syntax.Index:
		if row := e.Kids[0]; row.Kind == syntax.Index {
			d.exchange(usual, row.Kids[1], e.Kids[1])
		}
	case syntax.Conditional:
		d.exchange(usual, e.Kids[1], e.Kids[2])
	case syntax.Cast:
		if e.Type.IsNumber() {
			d.add(unusual, put(e.Span, d.code(e.Kids[0])))
		}
	}
	d.offByOne(e)
}

func (d *editor) exchange(oddness int, a, b *syntax.Expr) {
	if d.code(a) != d.code(b) {
		d.add(oddness, put(a.Span, d.code(b)), put(b.Span, d.code(a)))
	}
}

func (d *editor) operators(e *syntax.Expr, oddness int, others string) {
	for op := range strings.FieldsSeq(others) {
		integral := strings.HasPrefix(op, "%") && !(e.Kids[0].Type.IsInteger() && e.Kids[1].Type.IsInteger())
		if op != e.Op.Text && !integral {
			d.add(oddness, put(e.Op.Span, op))
		}
	}
}

func (d *editor) binary(e *syntax.Expr) {
	left, right := e.Kids[0], e.Kids[1]
	switch op := e.Op.Text; {
	case e.IsComparison():
		d.comparison(e)
	case op == "&&", op == "||":
		d.operators(e, common, "&& ||")
		d.add(unusual, put(e.Span, d.code(left)))
		d.add(unusual, put(e.Span, d.code(right)))
		d.exchange(usual, left, right)
		if left.IsComparison() && !right.IsComparison() && len(right.Kids) == 0 {
			d.add(classic, insert(right.Start, d.code(left.Kids[0])+" "+left.Op.Text+" "))
		}
	case op == "&", op == "|":
		d.add(usual, put(e.Op.Span, op+op))
	case op == ",":
		d.add(usual, put(e.Op.Span, " &&"))
	case left.Type.Depth+right.Type.Depth == 0:
		d.arithmetic(e)
	}
	for _, kid := range e.Kids {
		// As in a + b / 2, and c = getchar() != EOF.
		if kid.Kind == syntax.Binary && syntax.Precedence(kid.Op.Text) > syntax.Precedence(e.Op.Text) && !kid.IsComparison() && !e.IsComparison() {
			if kid == right {
				d.add(usual, insert(left.Start, "("), insert(kid.Kids[0].End, ")"))
			} else {
				d.add(usual, insert(kid.Kids[1].Start, "("), insert(right.End, ")"))
			}
		}
	}
}

func (d *editor) arithmetic(e *syntax.Expr) {
	left, right := e.Kids[0], e.Kids[1]
	if e.Parent == nil && (d.at.Kind == syntax.Simple || e == d.at.Step) && (left.Variable != nil || left.Kind == syntax.Index) {
		d.add(classic, insert(e.Op.End, "="))
	}
	d.operators(e, usual, map[string]string{"+": "-", "-": "+", "*": "/ +", "/": "% *", "%": "/", "^": "*"}[e.Op.Text])
	d.operators(e, rare, map[string]string{"+": "*", "-": "/ %", "*": "-", "/": "-", "%": "-"}[e.Op.Text])
	d.add(usual+5*cover.Bit(right.Kind != syntax.Number), put(e.Span, d.code(left)))
	d.add(rare, put(e.Span, d.code(right)))
	if strings.Contains("-/%", e.Op.Text) && len(left.Kids) == 0 {
		d.exchange(unusual, left, right)
	}
	if e.Op.Text == "/" && left.Type.IsInteger() && right.Type.IsInteger() && mayBeFraction(e) {
		d.add(common, put(left.Span, "(double)"+d.operand(left, "*")))
	}
	if e.Op.Text == "*" && e.Type == (syntax.Type{Base: "int"}) {
		d.add(unusual, put(left.Span, "(long long)"+d.operand(left, "*")))
	}
	if e.Op.Text == "-" && e.Type.IsInteger() {
		d.add(unusual, put(e.Span, "abs("+d.code(e)+")"))
	}
	if e.Op.Text == "/" && e.Type.IsFloat() {
		d.add(usual, put(e.Span, "(int)("+d.code(e)+")"))
	}
}

// mayBeFraction is false of what goes into an index, an address or a remainder.
func mayBeFraction(e *syntax.Expr) bool {
	p := e.Parent
	return p == nil || p.Kind != syntax.Index && p.Type.Depth == 0 && !slices.Contains(strings.Fields("% %= << >> & | ^"), p.Op.Text) && mayBeFraction(p)
}

// comparisons are in the order of the runtime's grader_compare.
var comparisons = []string{"<", "<=", ">", ">=", "==", "!="}

func (d *editor) comparison(e *syntax.Expr) {
	left, right := e.Kids[0], e.Kids[1]
	if d.at.Kind == syntax.Simple && e.Parent == nil && left.Kind != syntax.Call {
		d.add(classic, put(e.Op.Span, "="))
	}
	if left.Type.Depth > 0 || right.Type.Depth > 0 || d.code(right) == "NULL" || d.code(left) == "NULL" {
		d.operators(e, usual, "== !=")
		if chars := (syntax.Type{Base: "char", Depth: 1}); left.Type == chars && right.Type == chars {
			d.add(classic, put(e.Span, fmt.Sprintf("strcmp(%s, %s) %s 0", d.code(left), d.code(right), e.Op.Text)))
		} else if right.Kind == syntax.String && left.Type.IsInteger() && len(d.code(right)) <= 4 {
			d.add(classic, put(right.Span, strings.ReplaceAll(d.code(right), `"`, "'")))
		}
		return
	}
	was := slices.Index(comparisons, e.Op.Text)
	for i, op := range comparisons {
		if i != was {
			oddness := either(i/2 == was/2 && i < 4, common-5, usual+5)
			code := fmt.Sprintf("grader_compare(%s,%s)", d.code(left), d.code(right))
			d.addPick(oddness, []syntax.Change{put(e.Op.Span, op)}, []syntax.Change{put(e.Span, code)}, trial.Pick{Number: i})
		}
	}
	if left.IsComparison() {
		d.add(classic, insert(left.End, " && "+d.code(left.Kids[1])))
	}
	// A loop over characters that misses one of the ways in which they end.
	read := left
	for read.Kind == syntax.Brackets || read.Kind == syntax.Assign {
		read = read.Kids[0]
	}
	if isEnd := right.Kind == syntax.Character || d.code(right) == "EOF"; isEnd && read.Kind != syntax.Call && was >= 4 {
		join := map[string]string{"==": "||", "!=": "&&"}[e.Op.Text]
		for _, end := range []string{"EOF", `'\n'`, `'\0'`, `' '`} {
			if end != d.code(right) {
				d.add(usual, put(e.Span, inPlaceOf(e, join, fmt.Sprintf("%s %s %s %s %s", d.code(e), join, d.code(read), e.Op.Text, end))))
			}
		}
	}
}

func (d *editor) assignment(e *syntax.Expr) {
	left, right := e.Kids[0], e.Kids[1]
	if isValue := e.Parent != nil && e.Parent.Op.Text != "," && e.Parent.Kind != syntax.Assign || d.at.Kind != syntax.Simple && e == d.at.Expr; isValue && e.Op.Text == "=" {
		d.add(classic, put(e.Op.Span, "=="))
		if right.Kind == syntax.Binary {
			first := right
			for first.Kind == syntax.Binary {
				first = first.Kids[0]
			}
			d.add(classic, insert(e.Start, "("), insert(first.End, ")"))
		}
	}
	if left.Type.IsNumber() && (right.Kind != syntax.Name || right.Variable != nil) {
		d.operators(e, usual, either(e.Op.Text == "=", "+=", "= += -="))
		d.operators(e, rare, "-= *= /= %=")
		if e.Op.Text == "=" && right.Kind == syntax.Prefix && strings.Contains("+-", right.Op.Text) && right.Start == e.Op.End {
			d.add(classic, put(syntax.Span{Start: e.Op.Start, End: right.Op.End}, right.Op.Text+"="))
		}
	}
	if e.Op.Text == "=" && left.Type.Depth == 0 && (right.Variable != nil || right.Kind == syntax.Index || right.Kind == syntax.Member) {
		d.exchange(usual, left, right)
	}
}

func (d *editor) unary(e *syntax.Expr) {
	op, inner := e.Op.Text, d.code(e.Kids[0])
	switch op {
	case "++", "--":
		d.add(usual, put(e.Op.Span, map[string]string{"++": "--", "--": "++"}[op]))
		if e.Parent != nil && e.Parent.Op.Text != "," {
			d.add(usual, put(e.Span, either(e.Kind == syntax.Prefix, inner+op, op+inner)))
			d.add(usual, put(e.Span, inner))
			d.add(usual, put(e.Span, inPlaceOf(e, "+", inner+" "+op[:1]+" 1")))
		} else if e.Kids[0].Type.IsNumber() {
			d.add(rare, put(e.Span, inner+" "+op[:1]+"= 2"))
		}
	case "!", "-":
		d.add(usual, put(e.Op.Span, ""))
	case "*":
		if step := e.Kids[0]; step.Kind == syntax.Postfix {
			d.add(common, insert(e.Start, "("), insert(step.Op.Start, ")"))
		}
	}
}

// offByOne adds or takes one where a bound, an index or a result is used.
func (d *editor) offByOne(e *syntax.Expr) {
	p := e.Parent
	isResult := p == nil && (d.at.Kind == syntax.Return || e != d.at.Expr && e != d.at.Init && e != d.at.Step)
	isOperand := p != nil && (p.IsComparison() || p.Kind == syntax.Binary && syntax.Precedence(p.Op.Text) == syntax.Multiplying)
	isArgument := p != nil && p.Kind != syntax.Binary && len(p.Kids) > 1 && p.Kids[0] != e
	isWhole := isResult || isOperand || isArgument
	endsInNumber := e.Kind == syntax.Number || e.Kind == syntax.Binary && syntax.Precedence(e.Op.Text) == syntax.Adding && e.Kids[1].Kind == syntax.Number
	isState := e.Kind == syntax.Name && e.Variable == nil && p != nil && (p.Kind == syntax.Assign && d.at.Kind != syntax.For || syntax.Precedence(p.Op.Text) == syntax.Equality)
	isInner := p != nil && (syntax.Precedence(p.Op.Text) == syntax.Multiplying || p.IsComparison() && p.Kids[0] == e)
	if !isWhole || isState || isInner && !d.hasEvidence || !e.Type.IsNumber() || endsInNumber || e.IsWritten() || e.Kind == syntax.Character || e.Kind == syntax.Assign || e.Kind == syntax.Binary && syntax.Precedence(e.Op.Text) < syntax.Adding {
		return
	}
	oddness := usual - 2 + 10*cover.Bit(isInner)
	for i, by := range []string{" - 1", " + 1"} {
		d.choice(oddness, e.Span, inPlaceOf(e, "+", d.operand(e, "+")+by), "(("+d.code(e)+")+grader_number)", trial.Pick{Number: 2*i - 1})
	}
	if e.Type.Base == "char" || e.Type.IsInteger() && strings.Contains(d.Source, "getchar") && e.Kind == syntax.Name {
		d.choice(oddness, e.Span, inPlaceOf(e, "+", d.operand(e, "+")+" - '0'"), "(("+d.code(e)+")+grader_number)", trial.Pick{Number: -'0'})
	}
}
