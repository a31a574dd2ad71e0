package cc

import (
	"iter"
	"maps"
	"slices"
)

// A scope is the part of a program that the rules hold for.
type scope struct {
	*unitView
	has map[*definition]bool
	// isWhole is true if the exam names no functions.
	isWhole bool
}

func (v *unitView) whole() scope {
	s := scope{v, map[*definition]bool{}, true}
	for _, d := range v.definitions {
		s.has[d] = true
	}
	return s
}

// answer is the whole, less a spare main and whatever serves only that.
func (v *unitView) answer() scope {
	s := v.whole()
	spare := v.reach(v.spareMains)
	others := slices.DeleteFunc(s.covered(), func(d *definition) bool { return spare.has[d] || !d.isFunction() })
	needed := v.reach(append(others, v.entries()...))
	maps.DeleteFunc(s.has, func(d *definition, _ bool) bool { return spare.has[d] && !needed.has[d] })
	return s
}

// reach returns some definitions with all that they name, and so on. That takes in
// the functions whose address is taken, and the variables and types that are used.
func (v *unitView) reach(from []*definition) scope {
	has := closure(from, func(d *definition) (named []*definition) {
		for i := range d.tokens {
			named = append(named, v.meaning(d, i)...)
		}
		return named
	})
	return scope{unitView: v, has: has}
}

// closure returns from, and all that can be reached from there by steps of next.
func closure(from []*definition, next func(*definition) []*definition) map[*definition]bool {
	seen := map[*definition]bool{}
	for waiting := slices.Clone(from); len(waiting) > 0; waiting = waiting[1:] {
		d := waiting[0]
		if !seen[d] {
			seen[d] = true
			waiting = append(waiting, next(d)...)
		}
	}
	return seen
}

// covered returns the definitions in the order of the source.
func (s scope) covered() []*definition {
	return slices.DeleteFunc(slices.Clone(s.definitions), func(d *definition) bool { return !s.has[d] })
}

// tokens yields each one as its definition and its index there.
func (s scope) tokens() iter.Seq2[*definition, int] {
	return func(yield func(*definition, int) bool) {
		for _, d := range s.covered() {
			for i := range d.tokens {
				if !yield(d, i) {
					return
				}
			}
		}
	}
}

// lines returns where the student wrote word, in person or through a macro.
func (s scope) lines(word string) (lines []int) {
	for d, i := range s.tokens() {
		token := d.tokens[i]
		if token.Text == word && !token.fromLibrary {
			lines = append(lines, token.Line)
		}
	}
	return lines
}

// functionsCalled returns the student's functions of that name. Several can be static.
func (v *unitView) functionsCalled(name string) []*definition {
	external := v.named[symbol{name: name}]
	if external != nil && external[0].isFunction() {
		return external
	}
	return slices.DeleteFunc(slices.Clone(v.definitions), func(d *definition) bool { return d.name != name })
}

// ownMain returns the student's main if that is the one that runs.
func (v *unitView) ownMain() []*definition { return v.named[symbol{name: "main"}] }

// entries returns the student's functions and variables that are used from outside their files.
func (v *unitView) entries() []*definition {
	entries := slices.Clone(v.ownMain())
	for _, d := range v.definitions {
		if d.isFunction() && d.name != "main" && v.given.names[d.name] && !v.given.defines[d.name] {
			entries = append(entries, d)
		}
	}
	for _, g := range v.globals {
		if v.given.names[g.name] {
			entries = append(entries, g.in)
		}
	}
	return entries
}

// withCallbacks adds the functions that the program hands to any of named, as in
// `largest(a, n, compare)`.
func (v *unitView) withCallbacks(named []*definition) []*definition {
	all := slices.Clone(named)
	isNamed := func(d *definition) bool { return slices.Contains(named, d) }
	for d, i := range v.reach(v.entries()).tokens() {
		if d.text(i+1) != "(" || !slices.ContainsFunc(v.meaning(d, i), isNamed) {
			continue
		}
		// What is in further brackets is handed to some other function.
		for at, end := i+2, d.closing(i+1); at < end; at = d.closing(at) + 1 {
			all = append(all, v.pointedTo(d, at)...)
		}
	}
	return all
}

// pointedTo returns the functions that the token at i names without calling them.
func (v *unitView) pointedTo(d *definition, i int) []*definition {
	meant := v.meaning(d, i)
	if meant == nil || !meant[0].isFunction() || d.text(i+1) == "(" {
		return nil
	}
	return meant
}

// widened adds what s might call through a pointer that is set somewhere else.
func (s scope) widened() scope {
	if !s.callsThroughPointer() {
		return s
	}
	from := s.covered()
	for d, i := range s.reach(s.entries()).tokens() {
		from = append(from, s.pointedTo(d, i)...)
	}
	return s.reach(from)
}

// callsThroughPointer reports whether s calls anything but a function by its name.
// It takes a cast such as `(long)(n)` for a call too, so it can only raise a doubt.
func (s scope) callsThroughPointer() bool {
	for d, i := range s.tokens() {
		token := d.tokens[i]
		if d.text(i+1) != "(" || token.fromLibrary {
			continue
		}
		meant := s.meaning(d, i)
		isVariable := token.isName() && token.outer == "" || meant != nil && !meant[0].isFunction()
		if isVariable || token.Text == ")" || token.Text == "]" {
			return true
		}
	}
	return false
}
