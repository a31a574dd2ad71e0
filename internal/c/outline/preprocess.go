package outline

import (
	"slices"

	"grader/grader/csource"
)

// Limits that keep a huge file, or macros that multiply, from taking the machine.
const (
	mostTokens     = 100_000
	longestToken   = 400
	mostMacroDepth = 16
	mostParameters = 32
)

type token struct {
	kind       csource.Kind
	text       string
	file, line int
}

func newToken(t csource.Token, file int) token {
	return token{t.Kind, t.Text[:min(len(t.Text), longestToken)], file, t.Line}
}

type macro struct {
	takesArguments bool
	parameters     []string
	body           []token
	expanding      bool
}

// A preprocessor knows only the program's own macros; it opens no header.
type preprocessor struct {
	macros map[string]*macro
	// conditions are the open #ifs, and skipping counts those that are not taken.
	conditions []condition
	skipping   int
	// budget is how many more tokens may be read or made.
	budget int
	out    []token
}

type condition struct{ active, decided bool }

// preprocess returns the code of all the files in turn, with macros expanded.
func preprocess(files []string) []token {
	p := &preprocessor{macros: map[string]*macro{}, budget: mostTokens}
	for file, source := range files {
		p.conditions, p.skipping = nil, 0
		var code []token
		for tokens := csource.Tokens(source); len(tokens) > 0; {
			n := 1
			if t := tokens[0]; t.Directive {
				for n < len(tokens) && tokens[n].Directive {
					n++
				}
				p.expand(code, 0)
				code = code[:0]
				p.directive(tokens[1:n])
			} else if p.skipping == 0 && isCode(t) && len(code) < mostTokens {
				code = append(code, newToken(t, file))
			}
			tokens = tokens[n:]
		}
		p.expand(code, 0)
	}
	return p.out
}

func isCode(t csource.Token) bool { return t.Kind != csource.Space && t.Kind != csource.Comment }

// directive takes what follows the #.
func (p *preprocessor) directive(line []csource.Token) {
	var words []token
	takesArguments := false
	for i, t := range line {
		if isCode(t) {
			takesArguments = takesArguments || len(words) == 2 && t.Text == "(" && isCode(line[i-1])
			words = append(words, newToken(t, 0))
		}
	}
	if len(words) == 0 {
		return
	}
	subject := ""
	if len(words) > 1 {
		subject = words[1].text
	}
	switch name, open := words[0].text, len(p.conditions) > 0; {
	case name == "if" || name == "ifdef" || name == "ifndef":
		p.conditions = append(p.conditions, condition{active: true})
		p.branch(p.holds(name, subject))
	case open && (name == "elif" || name == "else"):
		p.branch(p.holds(name, subject))
	case open && name == "endif":
		if !p.conditions[len(p.conditions)-1].active {
			p.skipping--
		}
		p.conditions = p.conditions[:len(p.conditions)-1]
	case p.skipping > 0 || subject == "":
	case name == "define":
		p.macros[subject] = newMacro(words[2:], takesArguments)
	case name == "undef":
		delete(p.macros, subject)
	}
}

// holds takes any condition for true that is not plainly false.
func (p *preprocessor) holds(directive, subject string) bool {
	m := p.macros[subject]
	if directive == "ifdef" || directive == "ifndef" {
		return (m != nil) == (directive == "ifdef")
	}
	if m != nil && len(m.body) == 1 {
		subject = m.body[0].text
	}
	return subject != "0"
}

// branch enters the next branch of the innermost condition.
func (p *preprocessor) branch(holds bool) {
	c := &p.conditions[len(p.conditions)-1]
	if !c.active {
		p.skipping--
	}
	if c.active = holds && !c.decided; !c.active {
		p.skipping++
	}
	c.decided = c.decided || holds
}

func newMacro(rest []token, takesArguments bool) *macro {
	m := &macro{takesArguments: takesArguments, body: rest}
	if takesArguments {
		parameters, length := arguments(rest)
		for _, parameter := range parameters {
			if len(parameter) > 0 && len(m.parameters) < mostParameters {
				m.parameters = append(m.parameters, parameter[0].text)
			}
		}
		m.body = rest[length:]
	}
	return m
}

// arguments splits the bracketed list that tokens start with, and says how many
// tokens it takes up.
func arguments(tokens []token) (list [][]token, length int) {
	depth, start := 0, 1
	for i, t := range tokens {
		if t.text == "(" {
			depth++
		} else if depth == 1 && (t.text == "," || t.text == ")") {
			list, start = append(list, tokens[start:i]), i+1
		}
		if t.text == ")" {
			if depth--; depth == 0 {
				return list, i + 1
			}
		}
	}
	return list, len(tokens)
}

func (p *preprocessor) expand(tokens []token, depth int) {
	for i := 0; i < len(tokens) && p.budget > 0; i++ {
		p.budget--
		use := tokens[i]
		m := p.macros[use.text]
		called := i+1 < len(tokens) && tokens[i+1].text == "("
		if m == nil || m.expanding || depth == mostMacroDepth || m.takesArguments && !called {
			p.out = append(p.out, use)
			continue
		}
		var given [][]token
		if m.takesArguments {
			var length int
			given, length = arguments(tokens[i+1:])
			i += length
		}
		// Only a macro without arguments is kept from its own expansion, so that
		// MAX(a, MAX(b, c)) works. The depth stops any other.
		m.expanding = !m.takesArguments
		p.expand(m.replacement(use, given, p.budget), depth+1)
		m.expanding = false
		p.budget -= len(m.body)
	}
}

// replacement returns the macro's body, or about limit tokens of it, at the place of its use.
func (m *macro) replacement(use token, given [][]token, limit int) (out []token) {
	for _, t := range m.body {
		if len(out) > limit {
			break
		}
		if at := slices.Index(m.parameters, t.text); at >= 0 && at < len(given) {
			out = append(out, given[at]...)
		} else {
			out = append(out, token{t.kind, t.text, use.file, use.line})
		}
	}
	return out
}
