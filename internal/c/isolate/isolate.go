// Package isolate cuts one function, with all that it needs, out of a file of several. It
// works on code that does not compile, so that one function's mistake is not another's.
package isolate

import (
	"regexp"
	"slices"
	"strings"

	"grader/grader/csource"
)

// A token is one that is neither blank, nor a comment, nor part of a directive.
type token struct {
	csource.Token
	// index is its place among all the tokens.
	index int
}

// A Definition is a function's first line and body.
type Definition struct {
	Name string
	// Start and End are offsets in the source. Its first line ends at HeaderEnd.
	Start, HeaderEnd, End int
	// first and last are places among all the tokens.
	first, last int
}

// A File is a source, split into definitions.
type File struct {
	Definitions []Definition
	prototypes  []Definition
	all         []csource.Token
}

// Read finds each definition by its first line, and not by counting braces, so that a
// brace too many or too few spoils only the function that it is in.
func Read(source string) File {
	f := File{all: csource.Tokens(source)}
	var code []token
	offsets := make([]int, len(f.all)+1)
	for i, t := range f.all {
		offsets[i+1] = offsets[i] + len(t.Text)
		if t.Kind != csource.Space && t.Kind != csource.Comment && !t.Directive {
			code = append(code, token{t, i})
		}
	}
	depth, isOpen := 0, false // isOpen is true until the last definition has closed its body
	end := func(index int) {
		d := &f.Definitions[len(f.Definitions)-1]
		d.last, d.End = index, offsets[index+1]
	}
	for i := 0; i < len(code); i++ {
		h, isHead := headAt(code, i, depth)
		switch {
		case isHead:
			if isOpen {
				end(code[h.start].index - 1)
			}
			first := code[h.start].index
			f.Definitions = append(f.Definitions, Definition{Name: code[i].Text, Start: offsets[first], HeaderEnd: offsets[code[h.end].index+1], first: first})
			i, depth, isOpen = h.end, 0, true
		case depth == 0 && !isOpen && h.isPrototype:
			f.prototypes = append(f.prototypes, Definition{Name: code[i].Text, first: code[h.start].index, last: code[h.end+1].index})
		case code[i].Text == "{":
			depth++
		case code[i].Text == "}":
			// A brace too many shows that the last function went on for longer.
			if f.Definitions != nil && (depth == 0 || depth == 1 && isOpen) {
				end(code[i].index)
				isOpen = false
			}
			depth = max(depth-1, 0)
		}
	}
	if isOpen {
		end(len(f.all) - 1)
	}
	return f
}

// A head is the tokens from a function's type to the end of its parameters.
type head struct {
	start, end  int
	isPrototype bool
}

// headAt reports whether the token at i names a function that is being defined.
func headAt(code []token, i, depth int) (h head, ok bool) {
	text := func(at int) string {
		if at < 0 || at >= len(code) {
			return ""
		}
		return code[at].Text
	}
	if code[i].Kind != csource.Word || csource.IsKeyword(text(i)) || text(i+1) != "(" || strings.HasPrefix(text(i), "__") {
		return h, false
	}
	h.start = i
	for h.start > 0 && isOfType(code[h.start-1]) && code[h.start-1].Line >= code[i].Line-1 {
		h.start--
	}
	// The type may stand on the line above, but only if it has that line to itself.
	if h.start > 0 && code[h.start].Line < code[i].Line && code[h.start-1].Line == code[h.start].Line {
		for code[h.start].Line < code[i].Line {
			h.start++
		}
	}
	startsStatement := h.start == 0 || code[h.start-1].Line < code[h.start].Line || strings.Contains(";}", text(h.start-1))
	hasType := h.start < i && text(h.start) != "*"
	h.end = i + 1
	for brackets := 1; brackets > 0 && h.end+1 < len(code) && !strings.Contains("{};", text(h.end+1)); {
		h.end++
		brackets += strings.Count(text(h.end), "(") - strings.Count(text(h.end), ")")
	}
	next := text(h.end + 1)
	switch {
	case !startsStatement:
		return h, false
	case next == "{":
		return h, hasType || depth == 0
	case next == ";":
		h.isPrototype = hasType && !isStatement(code, h.start)
		return h, hasType && depth == 0 && text(h.end+2) == "{"
	}
	// The opening brace is missing, or the parameters' types follow in the old style.
	goesOnDeclaring := next == "" || strings.Contains(",([=", next) || strings.HasPrefix(next, "__")
	return h, hasType && depth == 0 && !goesOnDeclaring && !isStatement(code, h.start)
}

func isOfType(t token) bool {
	isStatementWord := slices.Contains([]string{"return", "else", "do", "goto", "case", "sizeof", "typedef"}, t.Text)
	return t.Text == "*" || t.Kind == csource.Word && !isStatementWord
}

func isStatement(code []token, start int) bool {
	return start > 0 && !strings.Contains(";}", code[start-1].Text)
}

// Find returns the first definition of a function.
func (f File) Find(name string) (Definition, bool) {
	at := slices.IndexFunc(f.Definitions, func(d Definition) bool { return d.Name == name })
	if at < 0 {
		return Definition{}, false
	}
	return f.Definitions[at], true
}

// Unused returns the functions that nothing else in the file names.
func (f File) Unused() (names []string) {
	for _, d := range f.Definitions {
		isNamed := func(t csource.Token) bool { return t.Text == d.Name }
		if !slices.ContainsFunc(f.all[:d.first], isNamed) && !slices.ContainsFunc(f.all[d.last+1:], isNamed) {
			names = append(names, d.Name)
		}
	}
	return names
}

// Keep returns the source with no functions but the named ones and those that they need.
// Every line keeps its number.
func (f File) Keep(names ...string) string {
	needed := map[string]bool{}
	waiting := slices.Concat(names, f.namedOutside())
	for ; len(waiting) > 0; waiting = waiting[1:] {
		name := waiting[0]
		if needed[name] || name == "main" {
			continue
		}
		needed[name] = true
		for _, d := range f.Definitions {
			if d.Name == name {
				waiting = append(waiting, wordsOf(f.all[d.first:d.last+1])...)
			}
		}
	}
	return f.without(func(name string) bool { return !needed[name] })
}

// WithoutMain is Keep for every function but main.
func (f File) WithoutMain() string {
	return f.without(func(name string) bool { return name == "main" })
}

// namedOutside returns the words of macros and of global variables' values, which may be functions.
func (f File) namedOutside() (words []string) {
	isValue, next := false, 0
	for i := 0; i < len(f.all); i++ {
		t := f.all[i]
		for next < len(f.Definitions) && f.Definitions[next].last < i {
			next++
		}
		isInside := next < len(f.Definitions) && f.Definitions[next].first <= i
		if !t.Directive {
			isValue = !isInside && (t.Text == "=" || isValue && t.Text != ";")
		}
		if t.Kind == csource.Word && (t.Directive || isValue) {
			words = append(words, t.Text)
		}
	}
	return words
}

func wordsOf(tokens []csource.Token) (words []string) {
	for _, t := range tokens {
		if t.Kind == csource.Word {
			words = append(words, t.Text)
		}
	}
	return words
}

func (f File) without(isDropped func(name string) bool) string {
	dropped := make([]bool, len(f.all))
	for _, d := range slices.Concat(f.Definitions, f.prototypes) {
		for i := d.first; i <= d.last && isDropped(d.Name); i++ {
			dropped[i] = !f.all[i].Directive
		}
	}
	var kept strings.Builder
	for i, t := range f.all {
		if dropped[i] {
			t.Text = strings.Repeat("\n", strings.Count(t.Text, "\n"))
		}
		kept.WriteString(t.Text)
	}
	return kept.String()
}

// Text returns a function as it is written, or "".
func (f File) Text(name string) string {
	d, isThere := f.Find(name)
	if !isThere {
		return ""
	}
	var text strings.Builder
	for _, t := range f.all[d.first : d.last+1] {
		text.WriteString(t.Text)
	}
	return text.String()
}

// MayDefine reports whether anything looks at all like a function's definition, even in a comment.
func MayDefine(source, name string) bool {
	return regexp.MustCompile(`(?m)^[^=(\n]*\b` + regexp.QuoteMeta(name) + `\s*\([^;]*\{`).MatchString(source)
}
