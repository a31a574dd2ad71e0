package repair

import (
	"slices"
	"strconv"

	"grader/grader/config"
	"grader/internal/c/syntax"
	"grader/internal/run/trial"
)

const (
	// rarityIfUnsuspected is added to an edit of a statement whose suspicion is 0. It is
	// over a grade, so that the right place can outweigh a likelier kind of mistake.
	rarityIfUnsuspected = 14
	// mostVisible is how many variables are offered in place of another.
	mostVisible = 14
	// enoughTests is how many make it unlikely that an edit passes them all by luck.
	enoughTests = 12
)

// An editor offers the edits of one file. For a file that does not compile, only File is set.
type editor struct {
	*syntax.File
	exam *config.Exam
	// suspicion is nil until the program has been watched.
	suspicion map[*syntax.Stmt]float64
	wording   Wording
	// numbers and characters are the constants that the file has. The numbers are those
	// above 0, and the characters are as it spells them.
	numbers    []int
	characters []string
	// hasEnoughTests allows the edits that often pass a few tests by luck.
	hasEnoughTests bool
	// stmt is the statement in hand, whose suspicion and scope an edit takes. It is nil
	// for the edits that belong to no one statement.
	stmt *syntax.Stmt
	// edits are those offered so far.
	edits []edit
}

func (s *search) newEditor(tree *syntax.File) *editor {
	ed := &editor{File: tree, exam: s.Terms.Exam, wording: s.wording, hasEnoughTests: len(s.tests) >= enoughTests}
	// These are worth trying even in a file that has none of them.
	ed.characters = []string{`'\n'`, `' '`, `'\0'`, `'0'`}
	for _, t := range tree.Tokens {
		n, err := strconv.Atoi(t.Text)
		isPositiveDecimal := err == nil && t.Text[0] != '0'
		if isPositiveDecimal && !slices.Contains(ed.numbers, n) {
			ed.numbers = append(ed.numbers, n)
		}
		if _, ok := characterOf(t.Text); ok && !slices.Contains(ed.characters, t.Text) {
			ed.characters = append(ed.characters, t.Text)
		}
	}
	return ed
}

// switchable returns the edits that can be built behind a switch, the likeliest first.
func (ed *editor) switchable() []edit {
	ed.edits = nil
	ed.Walk(func(s *syntax.Stmt) {
		if !ed.isReached(s) {
			return
		}
		ed.stmt = s
		eachOwnExpr(s, ed.expression)
		ed.statement(s)
	})
	ed.stmt = nil
	ed.wholeProgram()
	return ed.sorted()
}

func (ed *editor) isReached(s *syntax.Stmt) bool { return ed.suspicion[s] != unreached }

// rarityOfPlace is what an edit's rarity owes to its statement, which may be nil.
func (ed *editor) rarityOfPlace(s *syntax.Stmt) int {
	if s == nil || ed.suspicion == nil {
		return 0
	}
	return int(rarityIfUnsuspected * (1 - ed.suspicion[s]))
}

func (ed *editor) sorted() []edit {
	slices.SortStableFunc(ed.edits, func(a, b edit) int { return a.rarity - b.rarity })
	return ed.edits
}

// add offers one edit that makes all the changes. With no changes it offers nothing.
func (ed *editor) add(rarity int, changes ...syntax.Change) {
	ed.addSwitched(rarity, changes, changes, trial.Pick{})
}

// addDeletion is add for a change that does away with what the statement in hand does.
func (ed *editor) addDeletion(rarity int, change syntax.Change) {
	ed.add(rarity, change)
	ed.edits[len(ed.edits)-1].deletes = true
}

// addSwitched is add for an edit that a trial must build in another way than it is shown.
func (ed *editor) addSwitched(rarity int, changes, switched []syntax.Change, pick trial.Pick) {
	if len(changes) == 0 {
		return
	}
	ed.edits = append(ed.edits, edit{
		changes:   changes,
		switched:  switched,
		pick:      pick,
		rarity:    rarity + ed.rarityOfPlace(ed.stmt),
		needsTrim: ed.stmt == nil && len(changes) > 1,
		stmt:      ed.stmt,
	})
}

// addChoice offers shown in place of a span. A trial builds it as code that reads the
// pick, through grader_number or grader_text, so that many choices share one switch.
func (ed *editor) addChoice(rarity int, span syntax.Span, shown, code string, pick trial.Pick) {
	if shown != ed.Text(span) {
		ed.addSwitched(rarity, []syntax.Change{replace(span, shown)}, []syntax.Change{replace(span, code)}, pick)
	}
}

// addNumber offers shown, whose value is n, in place of an expression.
func (ed *editor) addNumber(rarity int, e *syntax.Expr, shown string, n int) {
	ed.addChoice(rarity, e.Span, shown, "grader_number", trial.Pick{Number: n})
}

// addString offers another literal in place of a string, unless it is empty or malformed.
func (ed *editor) addString(rarity int, e *syntax.Expr, literal string) {
	if value, err := strconv.Unquote(literal); err == nil && value != "" {
		ed.addChoice(rarity, e.Span, literal, "grader_text", trial.Pick{Text: value})
	}
}

// addSwap offers two expressions in each other's place.
func (ed *editor) addSwap(rarity int, a, b *syntax.Expr) {
	if ed.code(a) != ed.code(b) {
		ed.add(rarity, replace(a.Span, ed.code(b)), replace(b.Span, ed.code(a)))
	}
}

// visible returns the variables that fit and are in scope at ed.stmt, the nearest first.
func (ed *editor) visible(fits func(*syntax.Variable) bool) (all []*syntax.Variable) {
	hidden := map[string]bool{}
	for _, v := range slices.Backward(ed.stmt.Scope) {
		if !hidden[v.Name] && fits(v) && len(all) < mostVisible {
			all = append(all, v)
		}
		hidden[v.Name] = true
	}
	return all
}
