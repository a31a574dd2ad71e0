package repair

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"grader/internal/c/syntax"
	"grader/internal/cases/cover"
)

// declarations returns the edits of sizes, types and global values, the likeliest
// first. No switch can make these, so each costs a compilation.
func (d *editor) declarations(seen symptoms) []edit {
	d.edits, d.at = nil, nil
	when := func(holds bool, oddness int) int { return oddness + 30*cover.Bit(!holds) }
	d.sizes(when(seen.crashes || seen.onlyLong, common))
	counts, holdsCharacter, holdsFraction := map[*syntax.Variable]bool{}, map[*syntax.Variable]bool{}, map[*syntax.Variable]bool{}
	d.eachExpr(func(e *syntax.Expr) {
		if e.Kind == syntax.Index || e.Op.Text == "%" || e.Kind == syntax.Postfix {
			e.Kids[len(e.Kids)-1].Walk(func(inner *syntax.Expr) { counts[inner.Variable] = true })
		}
		if e.Kind == syntax.Assign {
			v := root(e.Kids[0])
			holdsCharacter[v] = holdsCharacter[v] || strings.Contains(e.Kids[1].Callee(), "getc")
			holdsFraction[v] = holdsFraction[v] || e.Kids[1].Type.IsFloat()
		}
	})
	var floats, ints []*syntax.Variable
	for _, v := range d.Variables {
		switch base := (syntax.Type{Base: v.Base}); {
		case v.Base == "float":
			floats = append(floats, v)
		case v.Base == "char" && v.Depth == 0 && !holdsCharacter[v]:
			d.retype(desperate, "int", v)
		case strings.Contains(v.Base, "unsigned"), v.Base == "short":
			d.retype(usual, "int", v)
		case base.IsInteger() && v.Base != "char":
			if ints = append(ints, v); !counts[v] && seen.decimals {
				d.retype(when(holdsFraction[v] || v.Init != nil && v.Init.Type.IsFloat(), common)-10, "double", v)
			}
			if !counts[v] && seen.largeNumbers {
				d.retype(common, "long long", v)
			}
		}
		if was, err := strconv.Atoi(d.Text(cmp.Or(v.Init, &syntax.Expr{}).Span)); err == nil && !v.Automatic {
			d.add(usual, put(v.Init.Span, strconv.Itoa(was+1)))
			d.add(usual, put(v.Init.Span, strconv.Itoa(was-1)))
		}
	}
	d.retype(usual, "double", floats...)
	if seen.largeNumbers {
		d.retype(usual, "long long", ints...)
	}
	for _, f := range d.Functions {
		if f.Returns.IsInteger() && f.Name.Text != "main" && seen.decimals && f.TypeSpan.End > 0 {
			d.add(unusual, put(f.TypeSpan, "double"))
		}
	}
	return d.sorted()
}

// root returns the variable that an element or a name is of, or nil.
func root(e *syntax.Expr) *syntax.Variable {
	for e.Kind == syntax.Index || e.Kind == syntax.Prefix && e.Op.Text == "&" {
		e = e.Kids[0]
	}
	return e.Variable
}

// sizes makes all arrays larger at once. A repair is later trimmed to those that matter.
func (d *editor) sizes(oddness int) {
	for i, grow := range []func(int) int{func(n int) int { return max(10*n, 100) }, func(n int) int { return n + 1 }} {
		var changes []syntax.Change
		for _, v := range d.Variables {
			for _, size := range v.Sizes {
				if size == nil {
					continue
				}
				literal := size.Span
				// One more for a string's end must not move the bounds that share the name.
				if at := slices.IndexFunc(d.Defines, func(def syntax.Define) bool { return def.Name == d.code(size) }); at >= 0 && i == 0 {
					literal = d.Defines[at].Value.Span
				}
				if n, err := strconv.Atoi(d.Text(literal)); err == nil && len(v.Sizes)*(1-i) < 2 && n < 100_000 {
					changes = append(changes, put(literal, strconv.Itoa(grow(n))))
				} else if i == 1 {
					changes = append(changes, insert(size.End, " + 1"))
				}
			}
		}
		d.add(oddness-i, changes...)
	}
	// A size that is written out is written out in the bounds too.
	for _, v := range d.Variables {
		if n, err := strconv.Atoi(d.Text(cmp.Or(cmp.Or(v.Sizes...), &syntax.Expr{}).Span)); err == nil && n >= 10 && n < 100_000 {
			var changes []syntax.Change
			for _, t := range d.Tokens {
				if t.Text == strconv.Itoa(n) {
					changes = append(changes, put(t.Span, t.Text+"00"))
				}
			}
			if len(changes) > 1 && len(changes) < 5 {
				d.add(oddness+1, changes...)
			}
		}
	}
	for _, define := range d.Defines {
		if n, err := strconv.Atoi(define.Value.Text); err == nil && n >= 8 && n < 100_000 {
			d.add(oddness+2, put(define.Value.Span, strconv.Itoa(10*n)))
		}
	}
}

// retype gives variables another type, and their formats the letters for it.
func (d *editor) retype(oddness int, base string, variables ...*syntax.Variable) {
	var changes []syntax.Change
	for _, v := range variables {
		var fellows []*syntax.Variable
		for _, other := range d.Variables {
			if other.TypeSpan == v.TypeSpan {
				fellows = append(fellows, other)
			}
		}
		if len(variables) > 1 || len(fellows) == 1 {
			changes = append(changes, put(v.TypeSpan, base))
			continue
		}
		// It leaves the declaration that it shares, for one of its own on the same line.
		own := "; " + base + " " + d.Source[v.Start:endOf(v)]
		changes = append(changes, put(withComma(fellows, slices.Index(fellows, v)), ""), insert(endOf(fellows[len(fellows)-1]), own))
	}
	d.eachExpr(func(e *syntax.Expr) {
		if formatOf(e) == nil {
			return
		}
		for _, f := range d.fields(e, formatOf(e)) {
			if f.arg != nil && slices.Contains(variables, root(f.arg)) {
				precision := f.precision
				if !reads(e) && base == "double" && precision == "" && !strings.Contains(f.letters, "f") {
					precision = d.wording.precision()
				}
				changes = append(changes, put(f.Span, "%"+f.width+precision+lettersFor(syntax.Type{Base: base}, reads(e))))
			}
		}
	})
	d.add(oddness, changes...)
}

func endOf(v *syntax.Variable) int { return max(v.End, cmp.Or(v.Init, &syntax.Expr{}).End) }

// withComma returns what one of several variables takes up in their declaration.
func withComma(fellows []*syntax.Variable, i int) syntax.Span {
	if i == 0 {
		return syntax.Span{Start: fellows[0].Start, End: fellows[1].Start}
	}
	return syntax.Span{Start: endOf(fellows[i-1]), End: endOf(fellows[i])}
}

// precision is that of the first expected decimal, as in ".2".
func (w wording) precision() string {
	_, rest, _ := strings.Cut(strings.Join(w.lines, ""), numberMark+".")
	if digits, _, ok := strings.Cut(rest, numberMark); ok {
		return "." + digits
	}
	return ""
}
