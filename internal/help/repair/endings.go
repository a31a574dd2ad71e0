package repair

import (
	"fmt"
	"slices"
	"strings"

	"grader/internal/c/syntax"
)

// This file has the edits for a program that mishandles the end of its input.

// characterReadIn returns the variable that a statement sets from getchar or its like, or nil.
func characterReadIn(s *syntax.Stmt) (v *syntax.Variable) {
	eachExprIn(s, func(e *syntax.Expr) {
		if v == nil && e.Op.Text == "=" && readsCharacter(e.Kids[1]) {
			v = e.Kids[0].Variable
		}
	})
	return v
}

func mentions(e *syntax.Expr, v *syntax.Variable) (found bool) {
	e.Walk(func(part *syntax.Expr) { found = found || part.Variable == v })
	return found
}

// lastItem offers `if (inWord) words++;` after a loop that does so only when it reads a blank,
// and therefore misses a word that the input ends in.
func (ed *editor) lastItem(g gap) {
	loop := g.previous()
	if loop == nil || !loop.IsLoop() {
		return
	}
	read := characterReadIn(loop)
	if read == nil {
		return
	}
	loop.Body.Walk(func(s *syntax.Stmt) {
		if s.Kind != syntax.Simple || s.Expr.Op.Text == "=" || mentions(s.Expr, read) {
			return
		}
		tests := testsAbove(s, loop)
		needs := outerVariablesOf(s)
		var codes []string
		for _, test := range slices.DeleteFunc(tests, func(e *syntax.Expr) bool { return mentions(e, read) }) {
			codes = append(codes, ed.operand(test, "&&"))
			test.Walk(func(e *syntax.Expr) { needs = append(needs, e.Variable) })
		}
		if codes != nil && canSee(g, slices.DeleteFunc(needs, func(v *syntax.Variable) bool { return v == nil })) {
			ed.add(usual-1, ed.into(g, fmt.Sprintf("if (%s) %s", strings.Join(codes, " && "), ed.Text(s.Span))))
		}
	})
}

// testsAbove returns what the ifs between a loop and a statement in it have found true.
func testsAbove(s, loop *syntax.Stmt) (tests []*syntax.Expr) {
	for ; s != loop; s = s.Parent {
		if s.Parent.Kind == syntax.If && s.Parent.Body == s {
			tests = append(conjuncts(s.Parent.Expr), tests...)
		}
	}
	return tests
}

func conjuncts(e *syntax.Expr) []*syntax.Expr {
	switch {
	case e.Kind == syntax.Brackets:
		return conjuncts(e.Kids[0])
	case e.Kind == syntax.Binary && e.Op.Text == "&&":
		return slices.Concat(conjuncts(e.Kids[0]), conjuncts(e.Kids[1]))
	}
	return []*syntax.Expr{e}
}

// uncheckedCharacter offers `if (c == EOF) break;` after a `c = getchar();` in a loop.
func (ed *editor) uncheckedCharacter(g gap) {
	read := g.previous()
	if read == nil || read.Kind != syntax.Simple || read.Expr.Op.Text != "=" || !readsCharacter(read.Expr.Kids[1]) || !inLoop(g.block) {
		return
	}
	character := ed.code(read.Expr.Kids[0])
	// A test in the loop's condition is the better cure, where that has one to add to.
	ed.add(unusual, ed.into(g, fmt.Sprintf("if (%s == EOF) break;", character)))
	ed.add(unusual+1, ed.into(g, fmt.Sprintf(`if (%s == EOF || %[1]s == '\n') break;`, character)))
}

// keptNewline offers to take the newline off what `fgets(s, ...);` has read.
func (ed *editor) keptNewline(g gap) {
	read := g.previous()
	if read != nil && read.Kind == syntax.Simple && read.Expr.Callee() == "fgets" && len(read.Expr.Kids) > 1 && strings.Contains(ed.Source, "string.h") {
		ed.add(common, ed.into(g, fmt.Sprintf(`%s[strcspn(%[1]s, "\n")] = '\0';`, ed.code(read.Expr.Kids[1]))))
	}
}

// printedEOF offers `if (c != EOF) putchar(c);` for `putchar(c);`.
func (ed *editor) printedEOF(s *syntax.Stmt) {
	prints := s.Expr.Callee() == "putchar" || s.Expr.Callee() == "printf"
	if !prints || s.Parent.Kind != syntax.Block {
		return
	}
	printed := s.Expr.Kids[len(s.Expr.Kids)-1].Variable
	if printed != nil && printed == characterReadIn(functionBodyOf(s)) {
		ed.add(usual, replace(s.Span, fmt.Sprintf("if (%s != EOF) %s", printed.Name, ed.Text(s.Span))))
	}
}

// mayBeEOF is false of a character that is compared with an array's element, where no EOF is kept.
func mayBeEOF(character *syntax.Expr) bool {
	return character.Parent == nil || character.Parent.Kids[0].Kind != syntax.Index
}
