package repair

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"grader/internal/c/syntax"
	"grader/internal/cases/cover"
	"grader/internal/run/trial"
)

// far stands for a start that no input will pass.
const far = 1_000_000_000

func (d *editor) number(e *syntax.Expr) {
	was, err := strconv.Atoi(d.code(e))
	if err != nil {
		d.fraction(e)
		return
	}
	offer := func(oddness int, values ...int) {
		for _, n := range values {
			if n >= 0 || e.Parent == nil || e.Parent.Kind != syntax.Prefix && syntax.Precedence(e.Parent.Op.Text) != syntax.Adding {
				d.choice(oddness, e.Span, strconv.Itoa(n), "grader_number", trial.Pick{Number: n})
			}
		}
	}
	if p := e.Parent; p != nil && p.Type.Depth > 0 && p.Kind == syntax.Assign || p == nil && d.at.Kind == syntax.Return && d.inMain() && !d.terms.NonzeroExitFails {
		return
	} else if was == 1 && p != nil && syntax.Precedence(p.Op.Text) == syntax.Adding && p.Kind == syntax.Binary {
		offer(common+3, 2) // without it is another edit
	} else {
		offer(common+3, was-1, was+1)
		offer(usual+3, 0, 1)
	}
	offer(unusual, was*10, was/10, was+2, max(was-2, 0))
	for _, other := range d.numbers[:min(len(d.numbers), 20)] {
		if n, _ := strconv.Atoi(other); d.hasEvidence {
			offer(unusual, n)
		}
	}
	if d.isStart(e) {
		offer(unusual-5, far, -far)
	}
	if p := e.Parent; p != nil && p.Op.Text == "/" && p.Type.IsInteger() && mayBeFraction(p) {
		d.add(common-1, insert(e.End, ".0"))
	}
	d.otherValues(unusual-2, e)
}

func (d *editor) inMain() bool {
	return slices.ContainsFunc(d.Functions, func(f *syntax.Function) bool { return f.Name.Text == "main" && f.Body.Holds(d.at.Span) })
}

// isStart reports whether e is all that a variable is set to.
func (d *editor) isStart(e *syntax.Expr) bool {
	return e.Parent == nil && d.at.Kind == syntax.Declaration || e.Parent != nil && e.Parent.Op.Text == "=" && d.at.Kind == syntax.Simple
}

func (d *editor) fraction(e *syntax.Expr) {
	was, err := strconv.ParseFloat(strings.TrimRight(d.code(e), "fF"), 64)
	if err != nil {
		return
	}
	values := []float64{was + 1, was - 1, was * 10, was / 10}
	if d.isStart(e) {
		values = append(values, 0, far, -far)
	}
	for _, x := range values {
		if shown := strconv.FormatFloat(x, 'f', -1, 32); x != was {
			d.add(unusual-5, put(e.Span, shown+either(strings.Contains(shown, "."), "", ".0")))
		}
	}
	d.otherValues(unusual, e)
}

func (d *editor) character(e *syntax.Expr) {
	was, _ := characterOf(d.code(e))
	others := d.characters[:min(len(d.characters), 20)]
	for _, n := range []int{was - 1, was + 1, was ^ 0x20} {
		if unicode.IsLetter(rune(n)) && n < 128 || '0' <= n && n <= '9' {
			others = append(slices.Clip(others), strconv.QuoteRune(rune(n)))
		}
	}
	for _, other := range others {
		n, _ := characterOf(other)
		d.choice(usual+5, e.Span, other, "grader_number", trial.Pick{Number: n})
	}
	d.choice(usual, e.Span, "EOF", "grader_number", trial.Pick{Number: -1})
	if '0' <= was && was <= '9' {
		d.choice(usual, e.Span, string(rune(was)), "grader_number", trial.Pick{Number: was - '0'})
	}
}

func (d *editor) name(e *syntax.Expr) {
	switch v := e.Variable; {
	case v == nil && e.Op.Text == "EOF":
		d.character(e)
	case v == nil && e.Type.IsNumber():
		d.otherValues(usual+2, e)
	case v == nil:
	case v.IsNumber() && !e.IsWritten():
		d.otherValues(usual+2, e)
	case e.IsWritten() && e.Parent.Op.Text == "&" && !d.hasEvidence:
	default:
		// A parameter is a pointer, however it is written.
		like := d.visible(func(other *syntax.Variable) bool {
			return other != v && other.Type == v.Type && (v.Depth == 0 || len(other.Sizes) == len(v.Sizes) && other.Automatic == v.Automatic)
		})
		var addresses []string
		for _, other := range like {
			addresses = append(addresses, "&"+other.Name)
		}
		for i, other := range like {
			code := fmt.Sprintf("(*(__typeof__(%s)*[]){%s}[grader_number])", v.Name, strings.Join(addresses, ","))
			d.choice(usual+2, e.Span, other.Name, code, trial.Pick{Number: i})
		}
	}
}

// otherValues offers, for a number that is read, the variables and named constants of
// its kind, and the elements of arrays that the function uses.
func (d *editor) otherValues(oddness int, e *syntax.Expr) {
	fits := func(t syntax.Type) bool {
		return t.IsNumber() && (t.Base == "char") == (e.Type.Base == "char") && (t.IsFloat() == e.Type.IsFloat() || e.Kind == syntax.Number && d.isStart(e) && t.IsFloat())
	}
	groups := map[bool][]string{}
	offer := func(t syntax.Type, code string) {
		if fits(t) && code != d.code(e) && !slices.Contains(groups[t.IsFloat()], code) {
			groups[t.IsFloat()] = append(groups[t.IsFloat()], code)
		}
	}
	for _, v := range d.visible(func(v *syntax.Variable) bool { return fits(v.Type) }) {
		offer(v.Type, v.Name)
	}
	for _, define := range d.Defines[:min(len(d.Defines), 8)] {
		if _, err := strconv.Atoi(define.Value.Text); err == nil && define.Value.End < e.Start {
			offer(syntax.Type{Base: "int"}, define.Name)
		}
	}
	if e.Kind != syntax.Number {
		offer(e.Type, "0")
		offer(e.Type, "1")
	}
	for _, isFloat := range []bool{false, true} {
		base := "int"
		if isFloat {
			base = "double"
		} else if strings.Contains(e.Type.Base, "long") {
			base = e.Type.Base
		}
		code := fmt.Sprintf("((%s[]){%s}[grader_number])", base, strings.Join(groups[isFloat], ","))
		for i, other := range groups[isFloat] {
			d.choice(oddness+8*cover.Bit(other == "0" || other == "1"), e.Span, other, code, trial.Pick{Number: i})
		}
	}
	d.elements(oddness+10, e)
}

// elements offers what else the statement is about: its own elements and members, and
// for a starting value the first element of an array.
func (d *editor) elements(oddness int, e *syntax.Expr) {
	var offered []string
	if e.Kind == syntax.Number && d.isStart(e) && d.at.Kind != syntax.Declaration {
		for _, v := range d.visible(func(v *syntax.Variable) bool { return len(v.Sizes) == 1 && v.Depth == 1 }) {
			offered = append(offered, v.Name+"[0]")
		}
	}
	for _, whole := range d.at.Exprs() {
		whole.Walk(func(other *syntax.Expr) {
			if (other.Kind == syntax.Index || other.Kind == syntax.Member) && other.Type == e.Type && e.Kind == syntax.Name && !other.Holds(e.Span) && !slices.Contains(offered, d.code(other)) {
				offered = append(offered, d.code(other))
			}
		})
	}
	for _, code := range offered[:min(len(offered), 3)] {
		d.add(oddness, put(e.Span, code))
	}
}
