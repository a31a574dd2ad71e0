package cc

import (
	"slices"

	"grader/grader/csource"
)

// A definition is one thing that the student wrote outside any function: a function,
// or one declarator of a declaration, such as a variable or a typedef.
type definition struct {
	// place has a name only for a function.
	place
	// source is the file that gcc was compiling, which tells apart static names.
	source string
	tokens []expanded
	// hasValue is true of a variable that is filled where it is declared.
	hasValue bool
}

func (d *definition) isFunction() bool { return d.name != "" }

// text returns that of a token, or nothing beyond either end.
func (d *definition) text(i int) string {
	if i < 0 || i >= len(d.tokens) {
		return ""
	}
	return d.tokens[i].Text
}

// closing returns the index of the bracket that closes the one at i, or the last index.
func (d *definition) closing(i int) int {
	for depth := 0; i < len(d.tokens); i++ {
		depth += nesting(d.text(i))
		if depth <= 0 {
			return i
		}
	}
	return len(d.tokens) - 1
}

func nesting(token string) int {
	switch token {
	case "(", "[", "{":
		return 1
	case ")", "]", "}":
		return -1
	}
	return 0
}

// splitDefinitions divides the tokens of one compilation. Functions are the places
// at which gcc says that one is defined.
func splitDefinitions(source string, tokens []expanded, functions map[place]bool) (all []*definition) {
	for len(tokens) > 0 {
		d := &definition{source: source, tokens: tokens}
		d.line = tokens[0].Line
		size := d.readToEnd(functions)
		d.tokens, tokens = tokens[:size], tokens[size:]
		all = append(all, d)
	}
	return all
}

// readToEnd learns what the first of d's tokens define, and returns how many those are.
func (d *definition) readToEnd(functions map[place]bool) int {
	for i := 0; i < len(d.tokens); i++ {
		token := d.tokens[i]
		switch {
		case token.Text == "{":
			// gcc says nothing of an inline function that is never used.
			isBody := d.isFunction() || d.text(i-1) == ")" && !d.hasValue
			i = d.closing(i)
			if isBody {
				return i + 1
			}
		case d.isFunction(): // 1978's C has declarations before the body
		case token.Text == ";" || token.Text == ",":
			return i + 1
		case token.Text == "=":
			d.hasValue = true
		case token.Text == "[" || token.Text == "(" && (d.hasValue || !d.startsDeclarator(i, functions)):
			i = d.closing(i)
		case !d.hasValue && functions[place{token.Text, token.Line}] && !d.isPrototype(i):
			d.place = place{token.Text, token.Line}
		}
	}
	return len(d.tokens)
}

// startsDeclarator reports whether the bracket at i holds the name of a function, as
// in `int (*choose(int n))(void)`.
func (d *definition) startsDeclarator(i int, functions map[place]bool) bool {
	for i++; d.text(i) == "*" || d.text(i) == "("; {
		i++
	}
	return i < len(d.tokens) && functions[place{d.text(i), d.tokens[i].Line}]
}

// isPrototype reports whether the function that is named at i has no body there.
func (d *definition) isPrototype(i int) bool {
	for i++; d.text(i) == ")" || d.text(i) == "(" || d.text(i) == "["; {
		i = d.closing(i) + 1
	}
	return slices.Contains([]string{";", ",", "__attribute__"}, d.text(i))
}

// findOuterNames marks the tokens that name something outside the definition. Members,
// labels and whatever a local name hides do not. Locals are gcc's, by function.
func (d *definition) findOuterNames(locals map[local]bool, members map[place]bool) {
	var visible []string
	var blocks []int // how many names were visible at each open brace
	for i := range d.tokens {
		token, before := &d.tokens[i], d.text(i-1)
		here := place{token.Text, token.Line}
		switch {
		case token.Text == "{":
			blocks = append(blocks, len(visible))
		case token.Text == "}" && len(blocks) > 0:
			visible, blocks = visible[:blocks[len(blocks)-1]], blocks[:len(blocks)-1]
		case !token.isName():
		case before == "." || before == "->" || before == "goto" || d.isLabel(i):
		case before == "struct" || before == "union":
			token.outer = tagged(token.Text)
		case slices.Contains(visible, token.Text):
		case locals[local{d.name, here}]:
			visible = append(visible, token.Text)
		case members[here] && len(blocks) > 0 && d.followsType(i):
		default:
			token.outer = token.Text
		}
	}
}

// tagged keeps the name of a structure apart from a variable's.
func tagged(name string) string { return "struct " + name }

func (d *definition) followsType(i int) bool {
	return i > 0 && (d.tokens[i-1].Kind == csource.Word || d.text(i-1) == "*" || d.text(i-1) == ",")
}

func (d *definition) isLabel(i int) bool {
	startsStatement := slices.Contains([]string{";", "{", "}", ":", ")", "else", "do"}, d.text(i-1))
	return d.tokens[i].Kind == csource.Word && d.text(i+1) == ":" && startsStatement && !d.isInConditional(i)
}

// isInConditional tells the `x:` of `c ? (int) x : y` from a label.
func (d *definition) isInConditional(i int) bool {
	for ; i >= 0 && d.text(i) != ";" && d.text(i) != "{"; i-- {
		if d.text(i) == "?" {
			return true
		}
	}
	return false
}

// A symbol is a name as the linker knows it. Source is empty unless the name is static.
type symbol struct{ source, name string }

// symbolOf returns what a name means in one compilation.
func (v *unitView) symbolOf(source, name string) symbol {
	own := (symbol{source, name})
	if v.named[own] != nil {
		return own
	}
	return symbol{name: name}
}

// meaning returns the student's definitions that the token at i names, if it names any.
func (v *unitView) meaning(d *definition, i int) []*definition {
	if d.tokens[i].outer == "" {
		return nil
	}
	return v.named[v.symbolOf(d.source, d.tokens[i].outer)]
}

// addDefinitions joins the tokens of one compilation to its debugging data.
func (v *unitView) addDefinitions(source string, tokens []expanded, data *declarations) {
	unmatched := data.outer
	for _, d := range splitDefinitions(source, tokens, data.functions) {
		d.findOuterNames(data.locals, data.members)
		v.definitions = append(v.definitions, d)
		if d.name == "main" && (v.given.defines["main"] || v.ownMain() != nil) {
			v.spareMains = append(v.spareMains, d)
		} else if d.isFunction() {
			v.name(d, d.name, data.external[d.name])
		}
		for i, token := range d.tokens {
			here := place{token.outer, token.Line}
			isMereTag := token.outer != token.Text && d.text(i+1) != "{"
			declared, ok := unmatched[here]
			if ok && !d.isFunction() && !isMereTag {
				delete(unmatched, here)
				v.name(d, here.name, data.external[here.name])
				if declared.isVariable {
					v.globals = append(v.globals, global{declared, here, d})
				}
			}
			if data.arrays[local{d.name, place{token.Text, token.Line}}] {
				d.tokens[i].isArray = true
			}
		}
	}
}

func (v *unitView) name(d *definition, name string, isExternal bool) {
	key := symbol{d.source, name}
	if isExternal {
		key.source = ""
	}
	v.named[key] = append(v.named[key], d)
}
