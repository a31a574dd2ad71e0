package repair

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"grader/grader/text"
	"grader/internal/c/syntax"
	"grader/internal/run/trial"
)

// wholeProgram offers the edits that belong to no one statement.
func (ed *editor) wholeProgram() {
	ed.unopenedInput()
	ed.prompts()
	ed.allSpellings()
	ed.allSeparators()
	ed.allComparisons()
	for _, define := range ed.Defines {
		ed.otherDefinitions(define)
	}
}

// unopenedInput offers `freopen("in.txt", "r", stdin);` to a program that opens no file.
func (ed *editor) unopenedInput() {
	for _, f := range ed.Functions {
		files := ed.exam.InputFiles()
		if !isMain(f) || len(files) != 1 || strings.Contains(ed.Source, "fopen") {
			continue
		}
		if first := slices.IndexFunc(f.Body.Kids, func(s *syntax.Stmt) bool { return !isDeclaration(s) }); first >= 0 {
			ed.add(classic, ed.into(gap{f.Body, first}, fmt.Sprintf(`freopen(%q, "r", stdin);`, files[0])))
		}
	}
}

// prompts offers to delete every statement such as `printf("Enter a number: ");` at once.
func (ed *editor) prompts() {
	var changes []syntax.Change
	ed.Walk(func(s *syntax.Stmt) {
		inBlock := s.Parent != nil && s.Parent.Kind == syntax.Block
		if inBlock && ed.isReached(s) && ed.isPrompt(s) {
			changes = append(changes, remove(s.Span))
		}
	})
	ed.add(common, changes...)
}

// isPrompt reports whether a statement prints only words that no case expects.
func (ed *editor) isPrompt(s *syntax.Stmt) bool {
	prints := s.Kind == syntax.Simple && (s.Expr.Callee() == "printf" || s.Expr.Callee() == "puts")
	if !prints {
		return false
	}
	args := argumentsOf(s.Expr)
	if len(args) != 1 || args[0].Kind != syntax.String {
		return false
	}
	printed, _ := strconv.Unquote(text.AsUTF8(ed.code(args[0])))
	printed = strings.TrimSpace(printed)
	hasWords := len(printed) > 1 && strings.ContainsFunc(printed, unicode.IsLetter)
	return hasWords && !strings.Contains(ed.wording.all, printed)
}

// allSpellings offers `"Successful"` for `"Succesful"`, in every string at once.
func (ed *editor) allSpellings() {
	var changes []syntax.Change
	ed.eachExpr(func(e *syntax.Expr) {
		isForInput := isScanf(e.Parent) || e.Parent.Callee() == "fopen"
		if e.Kind != syntax.String || isForInput {
			return
		}
		if respelt := ed.wording.respelt(ed.code(e)); respelt != ed.code(e) {
			changes = append(changes, replace(e.Span, respelt))
		}
	})
	ed.add(common, changes...)
}

// allSeparators offers `"%d %d"` for `"%d\t%d"`, and the reverse, in every printf at once.
func (ed *editor) allSeparators() {
	for _, pair := range [][2]string{{`\t`, " "}, {" ", `\t`}} {
		var changes []syntax.Change
		ed.eachExpr(func(call *syntax.Expr) {
			format := formatOf(call)
			if format != nil && !isScanf(call) && strings.Contains(ed.code(format), pair[0]) {
				changes = append(changes, replace(format.Span, strings.ReplaceAll(ed.code(format), pair[0], pair[1])))
			}
		})
		if len(changes) > 1 {
			ed.add(common, changes...)
		}
	}
}

// otherDefinitions offers `#define N 9` for `#define N 8`.
func (ed *editor) otherDefinitions(define syntax.Define) {
	// It is as likely as a wrong name.
	const wrongDefinition = usual + 2
	// A directive cannot be switched, so the trial changes each use.
	var uses []syntax.Change
	ed.eachExpr(func(e *syntax.Expr) {
		if e.Kind == syntax.Name && e.Op.Text == define.Name {
			uses = append(uses, replace(e.Span, "grader_number"))
		}
	})
	was, isInteger := ed.integerIn(define.Value.Span)
	if !isInteger || uses == nil {
		return
	}
	for _, n := range []int{was - 1, was + 1, 0, 1} {
		if n >= 0 && n != was {
			shown := replace(define.Value.Span, strconv.Itoa(n))
			ed.addSwitched(wrongDefinition, []syntax.Change{shown}, uses, trial.Pick{Number: n})
		}
	}
}
