package cc

import (
	"slices"

	"grader/grader/csource"
)

// A global is a variable that is declared outside any function.
type global struct {
	declaration
	place
	in *definition
}

// globals lets constants be global, and tables of strings that are filled where they
// are declared and never changed. A pointer to constants is itself a variable.
func (i *inspection) globals(s scope) {
	for _, g := range s.globals {
		if !s.has[g.in] || g.isConstant {
			continue
		}
		if !g.pointsToConstants || !g.in.hasValue || s.isChanged(g) {
			i.violate(Globals, g.line, "'"+g.name+"' is a global variable")
		}
	}
}

// isChanged reports whether any function of the program assigns to a variable, steps
// it or takes its address.
func (v *unitView) isChanged(g global) bool {
	for _, d := range v.definitions {
		for i, token := range d.tokens {
			if token.outer == g.name && d.isFunction() && slices.Contains(v.meaning(d, i), g.in) && d.changes(i, g.dimensions) {
				return true
			}
		}
	}
	return false
}

// changes reports whether the pointer, or table of pointers, that is named at i is changed there.
func (d *definition) changes(i, dimensions int) bool {
	before, after, subscripts := i-1, i+1, 0
	for {
		if d.text(after) == "[" {
			after, subscripts = d.closing(after)+1, subscripts+1
		} else if d.text(after) == ")" && d.isGrouping(before) {
			before, after = before-1, after+1
		} else {
			break
		}
	}
	if slices.Contains([]string{"=", "+=", "-=", "++", "--"}, d.text(after)) {
		return true
	}
	// `&names[i][0]` and `mask & names[i][0]` are about a constant.
	isVariable := subscripts <= dimensions && d.text(after) != "->"
	return isVariable && slices.Contains([]string{"++", "--", "&"}, d.text(before))
}

// isGrouping reports whether the token at i opens brackets that belong to no call and no statement.
func (d *definition) isGrouping(i int) bool {
	if i < 1 || d.text(i) != "(" {
		return false
	}
	return d.tokens[i-1].Kind != csource.Word || slices.Contains([]string{"return", "else", "do"}, d.text(i-1))
}
