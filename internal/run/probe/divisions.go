package probe

import (
	"fmt"
	"slices"
	"strings"

	"grader/grader/cc"
	"grader/internal/c/syntax"
)

// withDivisionsWatched has each division by a constant reported to the runtime. A result such
// as (minutes + 59) / 60 has a boundary at every multiple, though nothing is compared.
func withDivisionsWatched(unit cc.Unit) cc.Unit {
	for i, file := range unit.Files() {
		tree := syntax.Parse(file.Content)
		if tree.Stuck >= 0 || i > 0 && !strings.HasSuffix(file.Name, ".c") {
			continue
		}
		var changes []syntax.Change
		tree.Walk(func(s *syntax.Stmt) {
			for _, whole := range s.Exprs() {
				whole.Walk(func(e *syntax.Expr) { changes = append(changes, watchDivision(tree, e)...) })
			}
		})
		unit = unit.With(i, tree.Changed(changes...))
	}
	return unit
}

func watchDivision(tree *syntax.File, e *syntax.Expr) []syntax.Change {
	if e.Kind != syntax.Binary || e.Op.Text != "/" && e.Op.Text != "%" {
		return nil
	}
	dividend, divisor := e.Kids[0], tree.Text(e.Kids[1].Span)
	isDefined := slices.ContainsFunc(tree.Defines, func(d syntax.Define) bool { return d.Name == divisor })
	// What is no variable's may be a macro that only makes sense where it stands.
	hasVariable := false
	dividend.Walk(func(part *syntax.Expr) { hasVariable = hasVariable || part.Variable != nil })
	if e.Kids[1].Kind != syntax.Number && !isDefined || !hasVariable {
		return nil
	}
	return []syntax.Change{
		{Span: syntax.At(dividend.Start), Text: " __extension__ ({ void grader_divide(double, double); __auto_type grader_dividend = +("},
		{Span: syntax.At(dividend.End), Text: fmt.Sprintf("); grader_divide(grader_dividend, %s); grader_dividend; })", divisor)},
	}
}
