package repair

import (
	"slices"
	"strconv"
	"strings"

	"grader/internal/c/syntax"
)

// declarations returns the edits of sizes, types and global values, and new variables, the likeliest
// first. No switch can make these, so each costs a compilation.
func (ed *editor) declarations(seen symptoms) []edit {
	ed.edits, ed.stmt = nil, nil
	ed.sizes(seen)
	for i := range ed.edits {
		ed.edits[i].makesRoom = true
	}
	uses := ed.readUses()
	for _, v := range ed.Variables {
		ed.otherTypes(v, uses, seen)
		ed.globalValue(v)
	}
	ed.widerTypes(seen)
	ed.spentCounts()
	if seen.decimals {
		ed.fractionalResults()
	}
	return ed.sorted()
}

// variableUses says what the program does with each variable.
type variableUses struct {
	// counts has those in `a[i]`, `n % k` and `i++`, which are rightly small integers.
	counts map[*syntax.Variable]bool
	// holdsCharacter has those set from getchar or its like, and holdsFraction those set from a float.
	holdsCharacter, holdsFraction map[*syntax.Variable]bool
}

func (ed *editor) readUses() variableUses {
	uses := variableUses{
		counts:         map[*syntax.Variable]bool{},
		holdsCharacter: map[*syntax.Variable]bool{},
		holdsFraction:  map[*syntax.Variable]bool{},
	}
	ed.eachExpr(func(e *syntax.Expr) {
		if e.Kind == syntax.Index || e.Op.Text == "%" || e.Kind == syntax.Postfix {
			e.Kids[len(e.Kids)-1].Walk(func(inner *syntax.Expr) { uses.counts[inner.Variable] = true })
		}
		if e.Kind != syntax.Assign {
			return
		}
		v, value := rootVariable(e.Kids[0]), e.Kids[1]
		if readsCharacter(value) {
			uses.holdsCharacter[v] = true
		}
		if value.Type.IsFloat() {
			uses.holdsFraction[v] = true
		}
	})
	return uses
}

func readsCharacter(e *syntax.Expr) bool { return strings.Contains(e.Callee(), "getc") }

func isUnsignedOrShort(v *syntax.Variable) bool {
	return strings.Contains(v.Base, "unsigned") || v.Base == "short"
}

// isIntOrLong is true of their arrays and pointers too.
func isIntOrLong(v *syntax.Variable) bool {
	return syntax.Type{Base: v.Base}.IsInteger() && v.Base != "char" && !isUnsignedOrShort(v)
}

// otherTypes offers `double sum` and `long long sum` for `int sum`, and `int n` for `unsigned n`.
func (ed *editor) otherTypes(v *syntax.Variable, uses variableUses, seen symptoms) {
	switch {
	case v.Type == syntax.Type{Base: "char"} && seen.byteLikeEOF && (uses.holdsCharacter[v] || v.Init != nil && readsCharacter(v.Init)):
		ed.addRetype(classic, "int", v)
	case v.Type == syntax.Type{Base: "char"} && strings.Contains(ed.Source, "EOF"):
		ed.addRetype(unusual, "int", v)
	case v.Type == syntax.Type{Base: "char"} && !uses.holdsCharacter[v]:
		ed.addRetype(desperate, "int", v)
	case isUnsignedOrShort(v):
		ed.addRetype(usual, "int", v)
	case isIntOrLong(v) && !uses.counts[v]:
		if seen.decimals {
			rarity := unusual
			startsAsFraction := v.Init != nil && v.Init.Type.IsFloat()
			if startsAsFraction || uses.holdsFraction[v] {
				rarity = classic
			}
			ed.addRetype(rarity, "double", v)
		}
		if seen.largeNumbers {
			ed.addRetype(common, "long long", v)
		}
	}
}

// globalValue offers `int turn = 1;` for `int turn = 0;`, if it is global or static.
func (ed *editor) globalValue(v *syntax.Variable) {
	if v.Automatic || v.Init == nil {
		return
	}
	if was, ok := ed.integerIn(v.Init.Span); ok {
		ed.add(usual, replace(v.Init.Span, strconv.Itoa(was+1)))
		ed.add(usual, replace(v.Init.Span, strconv.Itoa(was-1)))
	}
}

// widerTypes offers `double` for every `float` at once, and `long long` for every `int`.
func (ed *editor) widerTypes(seen symptoms) {
	var floats, ints []*syntax.Variable
	for _, v := range ed.Variables {
		switch {
		case v.Base == "float":
			floats = append(floats, v)
		case isIntOrLong(v):
			ints = append(ints, v)
		}
	}
	ed.addRetype(usual, "double", floats...)
	if seen.largeNumbers {
		ed.addRetype(usual, "long long", ints...)
	}
}

// fractionalResults offers `double mean(...)` for `int mean(...)`.
func (ed *editor) fractionalResults() {
	for _, f := range ed.Functions {
		namesItsType := f.TypeSpan.End > 0
		if f.Returns.IsInteger() && namesItsType && !isMain(f) {
			ed.add(unusual, replace(f.TypeSpan, "double"))
		}
	}
}

// addRetype offers another base type for variables, with the conversions to suit it.
func (ed *editor) addRetype(rarity int, base string, variables ...*syntax.Variable) {
	var changes []syntax.Change
	if len(variables) == 1 {
		changes = ed.retypeAlone(variables[0], base)
	} else {
		for _, v := range variables {
			changes = append(changes, replace(v.TypeSpan, base))
		}
	}
	ed.add(rarity, append(changes, ed.retypeFormats(variables, base)...)...)
}

// retypeAlone makes `int n; double sum;` of `int sum, n;`.
func (ed *editor) retypeAlone(v *syntax.Variable, base string) []syntax.Change {
	var together []*syntax.Variable
	for _, other := range ed.Variables {
		if other.TypeSpan == v.TypeSpan {
			together = append(together, other)
		}
	}
	if len(together) == 1 {
		return []syntax.Change{replace(v.TypeSpan, base)}
	}
	last := together[len(together)-1]
	return []syntax.Change{
		remove(spanWithComma(together, slices.Index(together, v))),
		insert(endOf(last), "; "+base+" "+ed.Source[v.Start:endOf(v)]),
	}
}

// retypeFormats makes `%.2f` of each `%d` that prints one of the variables.
func (ed *editor) retypeFormats(variables []*syntax.Variable, base string) (changes []syntax.Change) {
	ed.eachExpr(func(call *syntax.Expr) {
		format := formatOf(call)
		if format == nil {
			return
		}
		for _, f := range ed.fields(call, format) {
			if f.arg == nil || !slices.Contains(variables, rootVariable(f.arg)) {
				continue
			}
			precision := f.precision
			gainsDecimals := base == "double" && !strings.Contains(f.letters(), "f")
			if gainsDecimals && precision == "" && !isScanf(call) {
				precision = ed.wording.precision()
			}
			changes = append(changes, replace(f.Span, "%"+f.width+precision+lettersFor(syntax.Type{Base: base}, call)))
		}
	})
	return changes
}

// endOf returns where a variable ends in its declaration, with any initial value.
func endOf(v *syntax.Variable) int {
	if v.Init == nil {
		return v.End
	}
	return max(v.End, v.Init.End)
}

// spanWithComma returns what the ith of several variables takes up in their declaration.
func spanWithComma(together []*syntax.Variable, i int) syntax.Span {
	if i == 0 {
		return spanOf(together[0].Start, together[1].Start)
	}
	return spanOf(endOf(together[i-1]), endOf(together[i]))
}
