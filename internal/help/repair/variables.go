package repair

import (
	"fmt"
	"slices"
	"strings"

	"grader/internal/c/syntax"
	"grader/internal/run/trial"
)

// wrongName is the rarity of `j` for `i`. There are many such edits, so they follow
// the other usual ones.
const wrongName = usual + 2

func (ed *editor) name(e *syntax.Expr) {
	v := e.Variable
	if v == nil {
		ed.namedConstant(e)
		return
	}
	if v.IsNumber() && !e.IsWritten() {
		ed.otherValues(wrongName, e)
		ed.undividedTotal(e)
		return
	}
	// Reading into another variable often passes a few tests by luck.
	isReadInto := e.IsWritten() && e.Parent.Op.Text == "&"
	if !isReadInto || ed.hasEnoughTests {
		ed.otherVariables(e)
	}
}

// namedConstant offers `'\n'` for `EOF`, and `n` for `MAX`.
func (ed *editor) namedConstant(e *syntax.Expr) {
	switch {
	case e.Op.Text == "EOF":
		ed.character(e)
	case e.Type.IsNumber():
		ed.otherValues(wrongName, e)
	}
}

// otherVariables offers `j = 0` for `i = 0`, and `b[i]` for `a[i]`.
func (ed *editor) otherVariables(e *syntax.Expr) {
	v := e.Variable
	others := ed.visible(func(other *syntax.Variable) bool {
		// A parameter is a pointer, however it is written, so it cannot stand for a local array.
		sameShape := v.Depth == 0 || len(other.Sizes) == len(v.Sizes) && other.Automatic == v.Automatic
		return other != v && other.Type == v.Type && sameShape
	})
	var addresses []string
	for _, other := range others {
		addresses = append(addresses, "&"+other.Name)
	}
	// The choice goes through an address, so that it can be assigned to.
	code := fmt.Sprintf("(*(__typeof__(%s)*[]){%s}[grader_number])", v.Name, strings.Join(addresses, ","))
	for i, other := range others {
		ed.addChoice(wrongName, e.Span, other.Name, code, trial.Pick{Number: i})
	}
}

// otherValues offers `j`, `MAX`, `0` and `a[i]` for an `i` that is read.
func (ed *editor) otherValues(rarity int, e *syntax.Expr) {
	integers, floats := ed.valuesLike(e)
	integerType := "int"
	if strings.Contains(e.Type.Base, "long") {
		integerType = e.Type.Base
	}
	ed.addValues(rarity, e, integerType, integers)
	ed.addValues(rarity, e, "double", floats)
	ed.elements(rarity+grade, e)
}

// valuesLike returns the variables and constants that could stand in place of a number.
func (ed *editor) valuesLike(e *syntax.Expr) (integers, floats []string) {
	// Later macros are left out, to keep the switch small.
	const mostDefines = 8
	// As in `double best = 0`, where the 0 is an integer only in its spelling.
	mayBeFloat := e.Kind == syntax.Number && ed.isStartingValue(e)
	fits := func(t syntax.Type) bool {
		agreesOnChar := (t.Base == "char") == (e.Type.Base == "char")
		agreesOnFloat := t.IsFloat() == e.Type.IsFloat() || t.IsFloat() && mayBeFloat
		return t.IsNumber() && agreesOnChar && agreesOnFloat
	}
	collect := func(t syntax.Type, code string) {
		values := &integers
		if t.IsFloat() {
			values = &floats
		}
		// A name that is compared with itself only switches the test off.
		isOtherSide := e.Parent != nil && e.Parent.IsComparison() && (code == ed.code(e.Parent.Kids[0]) || code == ed.code(e.Parent.Kids[1]))
		if fits(t) && code != ed.code(e) && !isOtherSide && !slices.Contains(*values, code) {
			*values = append(*values, code)
		}
	}
	for _, v := range ed.visible(func(v *syntax.Variable) bool { return fits(v.Type) }) {
		collect(v.Type, v.Name)
	}
	for _, define := range ed.Defines[:min(len(ed.Defines), mostDefines)] {
		if _, ok := ed.integerIn(define.Value.Span); ok && define.Value.End < e.Start {
			collect(syntax.Type{Base: "int"}, define.Name)
		}
	}
	if e.Kind != syntax.Number {
		collect(e.Type, "0")
		collect(e.Type, "1")
	}
	return integers, floats
}

// addValues offers each of some values of one C type in place of e, all through one switch.
func (ed *editor) addValues(rarity int, e *syntax.Expr, cType string, values []string) {
	// A name is less often a slip for a constant than for another name.
	const rarerIfConstant = 8
	code := fmt.Sprintf("((%s[]){%s}[grader_number])", cType, strings.Join(values, ","))
	for i, value := range values {
		own := rarity
		if value == "0" || value == "1" {
			own += rarerIfConstant
		}
		ed.addChoice(own, e.Span, value, code, trial.Pick{Number: i})
	}
}

// elements offers `max = a[0];` for `max = 0;`, and `a[i]` for an `i` whose statement has both.
func (ed *editor) elements(rarity int, e *syntax.Expr) {
	// Each of these needs a switch of its own.
	const mostElements = 3
	var codes []string
	switch {
	case e.Kind == syntax.Name:
		eachOwnExpr(ed.stmt, func(other *syntax.Expr) {
			isElement := other.Kind == syntax.Index || other.Kind == syntax.Member
			fits := other.Type == e.Type && !other.Holds(e.Span)
			if isElement && fits && !slices.Contains(codes, ed.code(other)) {
				codes = append(codes, ed.code(other))
			}
		})
	case e.Kind == syntax.Number && ed.isStartingValue(e) && ed.stmt.Kind != syntax.Declaration:
		for _, v := range ed.visible(func(v *syntax.Variable) bool { return len(v.Sizes) == 1 && v.Depth == 1 }) {
			codes = append(codes, v.Name+"[0]")
		}
	}
	for _, code := range codes[:min(len(codes), mostElements)] {
		ed.add(rarity, replace(e.Span, code))
	}
}

// mixedNames offers `a[j] = i * j` for `a[i] = j * i`, and `a[k] = k` for `a[i] = i`.
func (ed *editor) mixedNames(s *syntax.Stmt) {
	// The pairs grow as the square of the names.
	const mostNames = 4
	names, uses := numbersUsedBy(s)
	rename := func(from, to *syntax.Variable) (changes []syntax.Change) {
		for _, e := range uses[from] {
			changes = append(changes, replace(e.Span, to.Name))
		}
		return changes
	}
	for i, a := range names[:min(len(names), mostNames)] {
		// Other edits see to the names that are used once.
		isRepeated := len(uses[a]) > 1
		for _, b := range names[:i] {
			if a.Type == b.Type && (isRepeated || len(uses[b]) > 1) {
				ed.add(unusual, slices.Concat(rename(a, b), rename(b, a))...)
			}
		}
		if !isRepeated {
			continue
		}
		for _, unused := range ed.visible(func(b *syntax.Variable) bool { return b.Type == a.Type && uses[b] == nil }) {
			ed.add(rare, rename(a, unused)...)
		}
	}
}

// numbersUsedBy returns the numeric variables that a statement uses but does not declare,
// in order of their first use.
func numbersUsedBy(s *syntax.Stmt) (names []*syntax.Variable, uses map[*syntax.Variable][]*syntax.Expr) {
	uses = map[*syntax.Variable][]*syntax.Expr{}
	eachOwnExpr(s, func(e *syntax.Expr) {
		v := e.Variable
		if v == nil || !v.IsNumber() || slices.Contains(s.Declares, v) {
			return
		}
		if uses[v] == nil {
			names = append(names, v)
		}
		uses[v] = append(uses[v], e)
	})
	return names, uses
}
