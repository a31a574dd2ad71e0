package repair

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"grader/grader/config"
	"grader/internal/c/syntax"
	"grader/internal/cases/cover"
	"grader/internal/run/trial"
)

// An edit is one small change, which may touch several places.
type edit struct {
	// changes are as a student would write them, and switched as they are built for a
	// trial. Edits that differ only in their pick share the code of a switch.
	changes, switched []syntax.Change
	pick              trial.Pick
	// oddness grows as the mistake that it would mend gets rarer, or its place less suspect.
	oddness int
	// sweeping is true if it may change more places than need it.
	sweeping bool
}

// How common a mistake is. Suspicion adds up to one step.
const (
	classic = 10 * iota
	common
	usual
	unusual
	rare
	desperate
)

// An editor proposes the edits of one file.
type editor struct {
	*syntax.File
	terms     *config.Exam
	suspicion map[*syntax.Stmt]float64
	wording   wording
	// numbers and characters are the constants that the file has, as it spells them.
	numbers, characters []string
	// hasEvidence is true if there are enough tests for edits that often pass a few by luck.
	hasEvidence bool
	// at is the statement in hand.
	at    *syntax.Stmt
	edits []edit
}

func (s *search) newEditor(tree *syntax.File, suspicion map[*syntax.Stmt]float64) *editor {
	d := &editor{File: tree, terms: s.Terms.Exam, suspicion: suspicion, wording: s.wording, characters: []string{`'\n'`, `' '`, `'\0'`, `'0'`}}
	for _, t := range tree.Tokens {
		if _, err := strconv.Atoi(t.Text); err == nil && t.Text[0] != '0' && !slices.Contains(d.numbers, t.Text) {
			d.numbers = append(d.numbers, t.Text)
		} else if _, ok := characterOf(t.Text); ok && !slices.Contains(d.characters, t.Text) {
			d.characters = append(d.characters, t.Text)
		}
	}
	return d
}

func characterOf(literal string) (int, bool) {
	if literal == `'\0'` {
		return 0, true
	}
	s, err := strconv.Unquote(literal)
	if err != nil || literal[0] != '\'' || len(s) != 1 {
		return 0, false
	}
	return int(s[0]), true
}

// switchable returns the edits within functions, the likeliest first.
func (d *editor) switchable() []edit {
	d.edits = nil
	d.Walk(func(s *syntax.Stmt) {
		if d.at = s; d.suspicion[s] < 0 {
			return
		}
		for _, whole := range s.Exprs() {
			whole.Walk(d.expression)
		}
		d.statement(s)
	})
	d.at = nil
	d.wholeProgram()
	return d.sorted()
}

func (d *editor) sorted() []edit {
	slices.SortStableFunc(d.edits, func(a, b edit) int { return a.oddness - b.oddness })
	return d.edits
}

func (d *editor) add(oddness int, changes ...syntax.Change) {
	d.addPick(oddness, changes, changes, trial.Pick{})
}

func (d *editor) addPick(oddness int, changes, switched []syntax.Change, pick trial.Pick) {
	if d.at != nil {
		oddness += int(14 * (1 - d.suspicion[d.at]))
	}
	if len(changes) > 0 {
		d.edits = append(d.edits, edit{changes, switched, pick, oddness, d.at == nil && len(changes) > 1})
	}
}

// choice is an edit of one span, built as code that reads the pick.
func (d *editor) choice(oddness int, span syntax.Span, shown, code string, pick trial.Pick) {
	if shown != d.Text(span) {
		d.addPick(oddness, []syntax.Change{put(span, shown)}, []syntax.Change{put(span, code)}, pick)
	}
}

func either[T string | int](holds bool, yes, no T) T {
	if holds {
		return yes
	}
	return no
}

func put(span syntax.Span, text string) syntax.Change { return syntax.Change{Span: span, Text: text} }

func insert(offset int, text string) syntax.Change { return put(syntax.At(offset), text) }

func (d *editor) code(e *syntax.Expr) string { return d.Text(e.Span) }

// operand returns e's code, in brackets unless it binds at least as tightly as op.
// With no op, it is for a unary operator.
func (d *editor) operand(e *syntax.Expr, op string) string {
	if e.Kind == syntax.Assign || e.Kind == syntax.Conditional || e.Kind == syntax.Binary && syntax.Precedence(e.Op.Text) < cmp.Or(syntax.Precedence(op), math.MaxInt) {
		return "(" + d.code(e) + ")"
	}
	return d.code(e)
}

// inPlaceOf returns code whose loosest operator is op, in brackets if e's place needs them.
func inPlaceOf(e *syntax.Expr, op, code string) string {
	if p := e.Parent; p != nil && (p.Kind == syntax.Prefix || p.Kind == syntax.Cast ||
		p.Kind == syntax.Binary && syntax.Precedence(p.Op.Text)+cover.Bit(p.Kids[1] == e && syntax.Precedence(op) > syntax.And) > syntax.Precedence(op)) {
		return "(" + code + ")"
	}
	return code
}

// each visits every expression in a statement and in those within it.
func each(s *syntax.Stmt, visit func(*syntax.Expr)) {
	s.Walk(func(s *syntax.Stmt) {
		for _, whole := range s.Exprs() {
			whole.Walk(visit)
		}
	})
}

func (d *editor) eachExpr(visit func(*syntax.Expr)) {
	for _, f := range d.Functions {
		each(f.Body, visit)
	}
}

// visible returns the variables in scope that have a type, the nearest first.
func (d *editor) visible(fits func(*syntax.Variable) bool) (all []*syntax.Variable) {
	hidden := map[string]bool{}
	for _, v := range slices.Backward(d.at.Scope) {
		if !hidden[v.Name] && fits(v) && len(all) < 14 {
			all = append(all, v)
		}
		hidden[v.Name] = true
	}
	return all
}
