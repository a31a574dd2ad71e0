package repair

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"grader/internal/c/syntax"
	"grader/internal/run/trial"
)

// comparisons are in the order of the runtime's grader_compare.
var comparisons = []string{"<", "<=", ">", ">=", "==", "!="}

func (ed *editor) comparison(e *syntax.Expr) {
	ed.discardedComparison(e)
	if ed.isPointer(e.Kids[0]) || ed.isPointer(e.Kids[1]) {
		ed.addOperators(usual, e, "== !=")
		ed.stringComparison(e)
		return
	}
	ed.otherComparisons(e)
	ed.chainedComparison(e)
	ed.missedEnding(e)
}

func (ed *editor) isPointer(e *syntax.Expr) bool { return e.Type.Depth > 0 || ed.code(e) == "NULL" }

// discardedComparison offers `x = 1;` for `x == 1;`.
func (ed *editor) discardedComparison(e *syntax.Expr) {
	isDiscarded := ed.stmt.Kind == syntax.Simple && e.Parent == nil
	if isDiscarded && e.Kids[0].Kind != syntax.Call {
		ed.add(classic, replace(e.Op.Span, "="))
	}
}

// stringComparison offers `strcmp(s, t) == 0` for `s == t`, and `c == 'y'` for `c == "y"`.
func (ed *editor) stringComparison(e *syntax.Expr) {
	left, right := e.Kids[0], e.Kids[1]
	stringType := syntax.Type{Base: "char", Depth: 1}
	mayBeOneCharacter := right.Kind == syntax.String && len(ed.code(right)) <= len(`"\n"`)
	switch {
	case left.Type == stringType && right.Type == stringType:
		ed.add(classic, replace(e.Span, fmt.Sprintf("strcmp(%s, %s) %s 0", ed.code(left), ed.code(right), e.Op.Text)))
	case left.Type.IsInteger() && mayBeOneCharacter:
		ed.add(classic, replace(right.Span, strings.ReplaceAll(ed.code(right), `"`, "'")))
	}
}

// otherComparisons offers `i <= n` for `i < n`, and less readily `i > n` and the rest.
func (ed *editor) otherComparisons(e *syntax.Expr) {
	const (
		wrongBound      = common - 5 // `<` and `<=` are mixed up more than any other pair.
		exactlyForBound = common + 4 // `n < 1` for `n != 1`, where "at least" was read as "exactly".
		wrongDirection  = usual + 5
	)
	otherBound := map[string]string{"<": "<=", "<=": "<", ">": ">=", ">=": ">"}[e.Op.Text]
	loosened := map[string][]string{"==": {"<=", ">="}, "!=": {"<", ">"}}
	code := fmt.Sprintf("grader_compare(%s,%s)", ed.code(e.Kids[0]), ed.code(e.Kids[1]))
	for i, op := range comparisons {
		ordersAMark := !isEquality(op) && isEquality(e.Op.Text) && isMark(ed.code(e.Kids[1]))
		if op == e.Op.Text || ordersAMark {
			continue
		}
		rarity := wrongDirection
		if op == otherBound {
			rarity = wrongBound
			if op == "<=" && e.Kids[1].Callee() == "strlen" { // Only a copy needs the terminator.
				rarity = unusual
			}
		} else if e.Kids[1].Kind == syntax.Number && slices.Contains(loosened[e.Op.Text], op) {
			rarity = exactlyForBound
		}
		ed.addSwitched(rarity, []syntax.Change{replace(e.Op.Span, op)}, []syntax.Change{replace(e.Span, code)}, trial.Pick{Number: i})
	}
}

// allComparisons offers `a >= b` for `a > b` in every if at once, for a program that forgot
// ties, and `a < b` for one that has the order backwards.
func (ed *editor) allComparisons() {
	var loosened, reversed []syntax.Change
	ed.Walk(func(s *syntax.Stmt) {
		if s.Kind != syntax.If {
			return
		}
		s.Expr.Walk(func(e *syntax.Expr) {
			ordersValues := e.IsComparison() && !isEquality(e.Op.Text) && isPlace(e.Kids[0]) && isPlace(e.Kids[1])
			if !ordersValues {
				return
			}
			reversed = append(reversed, replace(e.Op.Span, strings.NewReplacer("<", ">", ">", "<").Replace(e.Op.Text)))
			if !strings.HasSuffix(e.Op.Text, "=") {
				loosened = append(loosened, replace(e.Op.Span, e.Op.Text+"="))
			}
		})
	})
	if len(loosened) > 1 {
		ed.add(usual, loosened...)
	}
	if len(reversed) > 1 {
		ed.add(unusual, reversed...)
	}
}

func isEquality(op string) bool { return op == "==" || op == "!=" }

// isMark is true of a character such as '"', whose place among the others means nothing to a student.
func isMark(literal string) bool {
	c, isCharacter := characterOf(literal)
	return isCharacter && !isDigit(c) && !unicode.IsLetter(rune(c))
}

// chainedComparison offers `0 < x && x < 9` for `0 < x < 9`.
func (ed *editor) chainedComparison(e *syntax.Expr) {
	if left := e.Kids[0]; left.IsComparison() {
		ed.add(classic, insert(left.End, " && "+ed.code(left.Kids[1])))
	}
}

// missedEnding offers `c != '\n' && c != EOF` for `c != '\n'`.
func (ed *editor) missedEnding(e *syntax.Expr) {
	// What is tested in `(c = getchar()) != EOF` is c.
	tested, ending := e.Kids[0], e.Kids[1]
	for tested.Kind == syntax.Brackets || tested.Kind == syntax.Assign {
		tested = tested.Kids[0]
	}
	join := map[string]string{"==": "||", "!=": "&&"}[e.Op.Text]
	isEnding := ending.Kind == syntax.Character || ed.code(ending) == "EOF"
	// In `c != EOF || c != '\n'` the mistake is the operator between.
	isMisjoined := e.Parent != nil && e.Parent.Op.Text == "||" && join == "&&"
	if isMisjoined || !isEquality(e.Op.Text) || !isEnding || tested.Kind == syntax.Call {
		return
	}
	for _, other := range []string{"EOF", `'\n'`, `'\0'`, `' '`} {
		if other != ed.code(ending) {
			both := fmt.Sprintf("%s %s %s %s %s", ed.code(e), join, ed.code(tested), e.Op.Text, other)
			ed.add(usual, replace(e.Span, inPlaceOf(e, join, both)))
		}
	}
}
