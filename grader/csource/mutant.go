package csource

import (
	"fmt"
	"strconv"
	"strings"
)

// A Mutant is a program with one small mechanical change. It may not compile.
type Mutant struct {
	Line int
	// Change says what was done, as in "< became <=".
	Change string
	Source string
}

// Mutants changes each operator and constant of source in turn, and drops each
// simple statement. Every mutant keeps the line numbers of source.
func Mutants(source string) []Mutant {
	var mutants []Mutant
	offset, braces, parens := 0, 0, 0
	statement := -1 // the offset of the statement being read, if it can be dropped
	statementLine, atStart, inDefine := 0, false, false
	previous := ""
	for _, token := range Tokens(source) {
		start, end := offset, offset+len(token.Text)
		offset = end
		if token.Kind == Space || token.Kind == Comment {
			continue
		}
		if token.Directive && previous == "#" {
			inDefine = token.Text == "define"
		}
		if !token.Directive || inDefine {
			for _, other := range replacements(token, previous) {
				change := token.Text + " became " + other
				mutants = append(mutants, Mutant{token.Line, change, source[:start] + other + source[end:]})
			}
		}
		previous = token.Text
		if token.Directive {
			continue
		}
		if atStart && braces > 0 && canDrop(token) {
			statement, statementLine = start, token.Line
		}
		atStart = false
		switch token.Text {
		case "(":
			parens++
		case ")":
			parens--
			atStart = parens == 0 && statement < 0 // after the head of an if or a loop
		case "{":
			braces++
			atStart, statement = true, -1
		case "}":
			braces--
			atStart, statement = true, -1
		case "else", "do", ":":
			atStart = parens == 0 && statement < 0
		case ";":
			if parens == 0 && statement >= 0 {
				dropped := source[statement:end]
				rest := ";" + strings.Repeat("\n", strings.Count(dropped, "\n")) + source[end:]
				change := strings.Join(strings.Fields(dropped), " ") + " was dropped"
				mutants = append(mutants, Mutant{statementLine, change, source[:statement] + rest})
			}
			if parens == 0 {
				atStart, statement = true, -1
			}
		}
	}
	return mutants
}

func canDrop(first Token) bool {
	switch first.Text {
	case "break", "continue", "return", "*", "++", "--", "(":
		return true
	}
	return first.Kind == Word && !IsKeyword(first.Text) && first.Text != "FILE" && !strings.HasSuffix(first.Text, "_t")
}

func replacements(token Token, previous string) []string {
	if n, err := strconv.Atoi(token.Text); err == nil {
		return []string{strconv.Itoa(n + 1), signed(n - 1)}
	}
	if t := token.Text; token.Kind == Literal && len(t) == 3 && t[0] == '\'' {
		var neighbours []string
		for _, c := range []byte{t[1] + 1, t[1] - 1} {
			neighbours = append(neighbours, strconv.QuoteRuneToASCII(rune(c)))
		}
		return neighbours
	}
	switch token.Text {
	case "<":
		return []string{"<=", ">"}
	case "<=":
		return []string{"<", "=="}
	case ">":
		return []string{">=", "<"}
	case ">=":
		return []string{">", "=="}
	case "==":
		return []string{"!=", "<=", ">="}
	case "!=":
		return []string{"==", "<", ">"}
	case "*":
		if startsDeclaration(previous) || strings.ContainsAny(previous, "(,;{}=") || previous == "FILE" {
			return nil // a pointer, not a product
		}
		return []string{"+"}
	}
	for _, swap := range [][2]string{
		{"+", "-"}, {"++", "--"}, {"+=", "-="}, {"/", "%"}, {"&&", "||"}, {"true", "false"}, {"break", "continue"},
	} {
		for i, text := range swap {
			if token.Text == text {
				return []string{swap[1-i]}
			}
		}
	}
	if token.Text == "!" {
		return []string{"!!"}
	}
	return nil
}

// signed keeps a minus sign from joining the operator before it.
func signed(n int) string {
	if n < 0 {
		return fmt.Sprintf("(%d)", n)
	}
	return strconv.Itoa(n)
}
