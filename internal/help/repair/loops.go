package repair

import (
	"fmt"
	"slices"
	"strings"

	"grader/internal/c/syntax"
)

// loop offers the edits of a while, do or for statement.
func (ed *editor) loop(s *syntax.Stmt) {
	ed.missingBraces(s, s.Body)
	if s.Expr == nil {
		return
	}
	ed.nullGuards(s)
	if s.Kind == syntax.While {
		ed.ifForWhile(s)
		ed.missingReread(s)
	}
	ed.otherOrigin(s)
	ed.readAsCondition(s)
	ed.uncheckedReads(s)
}

// otherOrigin offers `for (i = 1; i <= n; i++)` for `for (i = 0; i < n; i++)`, and the reverse.
// As one edit, it comes before an `i + 1` in the body that would make up for it.
func (ed *editor) otherOrigin(s *syntax.Stmt) {
	var start *syntax.Expr
	if s.Init != nil && s.Init.Op.Text == "=" {
		start = s.Init.Kids[1]
	} else if len(s.Declares) > 0 {
		start = s.Declares[0].Init
	}
	if start == nil || !s.Expr.IsComparison() {
		return
	}
	switch ed.code(start) + s.Expr.Op.Text {
	case "0<":
		ed.add(common+5, replace(start.Span, "1"), replace(s.Expr.Op.Span, "<="))
	case "1<=":
		ed.add(common+5, replace(start.Span, "0"), replace(s.Expr.Op.Span, "<"))
	}
}

// ifForWhile offers `if (n > 9)` for `while (n > 9)`.
func (ed *editor) ifForWhile(s *syntax.Stmt) {
	if !ed.mayJump(s.Body) {
		ed.add(unusual, replace(spanOf(s.Start, s.Start+len("while")), "if"))
	}
}

// missingReread repeats `c = getchar();` in the body of `c = getchar(); while (c != EOF) n++;`.
func (ed *editor) missingReread(s *syntax.Stmt) {
	i := slices.Index(s.Parent.Kids, s)
	if i <= 0 || s.Body.Kind != syntax.Simple {
		return
	}
	before := s.Parent.Kids[i-1]
	mayRead := before.Kind == syntax.Simple && strings.Contains(ed.Text(before.Span), "(")
	if mayRead {
		ed.add(common, replace(s.Body.Span, "{ "+ed.Text(s.Body.Span)+" "+ed.Text(before.Span)+" }"))
	}
}

// successTest returns the test that a call to scanf or fgets has read something, and ""
// for any other expression.
func (ed *editor) successTest(call *syntax.Expr) string {
	if format := formatOf(call); format != nil && isScanf(call) {
		return fmt.Sprintf("%s == %d", ed.code(call), len(ed.fields(call, format)))
	}
	if call.Callee() == "fgets" {
		return ed.code(call) + " != NULL"
	}
	return ""
}

// readAsCondition offers `while (scanf("%d", &n) == 1)` for `while (scanf("%d", &n))`,
// and for any other comparison of its result.
func (ed *editor) readAsCondition(s *syntax.Stmt) {
	read, rarity := s.Expr, classic
	if s.Expr.IsComparison() {
		read, rarity = s.Expr.Kids[0], common
	}
	if test := ed.successTest(read); test != "" {
		ed.add(rarity, replace(s.Expr.Span, test))
	}
}

// uncheckedReads offers `while (fgets(...) != NULL) {` for `while (!feof(f)) { fgets(...);`,
// and `if (fgets(...) == NULL) break;` for any read in a loop's body.
func (ed *editor) uncheckedReads(s *syntax.Stmt) {
	asksFeof := s.Kind == syntax.While && strings.Contains(ed.code(s.Expr), "feof")
	for i, read := range s.Body.Kids {
		if read.Kind != syntax.Simple {
			continue
		}
		succeeds := ed.successTest(read.Expr)
		if succeeds == "" {
			continue
		}
		// The condition could not see what the body declares.
		if asksFeof && !slices.ContainsFunc(s.Body.Kids[:i], isDeclaration) {
			ed.add(classic, replace(s.Expr.Span, succeeds), remove(read.Span))
		}
		fails := strings.NewReplacer(") == ", ") != ", ") != NULL", ") == NULL").Replace(succeeds)
		ed.add(common, replace(read.Span, "if ("+fails+") break;"))
	}
}
