package repair

import (
	"strings"

	"grader/internal/c/syntax"
)

// How far from the token where the parser is stuck a mistake is looked for, in tokens.
const (
	// A token is changed up to reachBack before it, or reachBackOnLine on the same line.
	reachBack, reachBackOnLine = 6, 40
	// An edit is rarer by 1 for each token of distance, up to mostDistance, which is
	// less than a grade.
	mostDistance = 9
	// reachToIf is from an else back to its if, and reachToQuote either way to half a string.
	reachToIf, reachToQuote = 80, 30
)

// punctuation offers small changes near the place where the parser is stuck.
func (ed *editor) punctuation() {
	// The parser may be stuck at the end of the file, which is no token.
	stuck := min(ed.Stuck, len(ed.Tokens)-1)
	if stuck < 0 {
		return
	}
	ed.nearbyTokens(stuck)
	ed.elseWithoutIf(stuck)
	ed.elseIfWithoutCondition(stuck)
	ed.prose(stuck)
	ed.openQuotes(stuck)
	ed.openComment()
	ed.unbalancedBraces()
}

// nearbyTokens offers to add, change or delete one token, going back from the stuck one.
func (ed *editor) nearbyTokens(stuck int) {
	isNear := func(i int) bool {
		if i >= stuck-reachBack {
			return true
		}
		return i >= stuck-reachBackOnLine && ed.Tokens[i].Line == ed.Tokens[stuck].Line
	}
	for i := min(ed.Stuck+1, len(ed.Tokens)); i >= 0 && isNear(i); i-- {
		distance := min(max(ed.Stuck-i, i-ed.Stuck), mostDistance)
		if i > 0 {
			ed.missingToken(i-1, distance)
			ed.commasInFor(i - 1)
			ed.bareCondition(i - 1)
		}
		if i < len(ed.Tokens) {
			ed.wrongToken(ed.Tokens[i], distance)
			ed.wrongPair(i, distance)
			ed.impliedProduct(ed.Tokens[i], distance)
			ed.misspeltKeyword(ed.Tokens[i], distance)
		}
	}
}

// endsLine reports whether token i is the last on its line.
func (ed *editor) endsLine(i int) bool {
	return i+1 == len(ed.Tokens) || ed.Tokens[i+1].Line > ed.Tokens[i].Line
}

// elseWithoutIf offers `if (x) a(); else` for `if (x); a(); else`, and
// `if (x) { a(); b(); } else` for the same without braces.
func (ed *editor) elseWithoutIf(stuck int) {
	if ed.Tokens[stuck].Text != "else" {
		return
	}
	for i := max(stuck-reachToIf, 1); i < stuck; i++ {
		switch t := ed.Tokens[i]; {
		case t.Text == ";" && ed.Tokens[i-1].Text == ")":
			ed.add(common, remove(t.Span))
		case t.Text == ")" && ed.endsLine(i):
			ed.add(common, insert(t.End, " {"), insert(ed.Tokens[stuck].Start, "} "))
		}
	}
}

// elseIfWithoutCondition offers `else {` for `else if {`.
func (ed *editor) elseIfWithoutCondition(stuck int) {
	if stuck < 2 {
		return
	}
	if first, second := ed.Tokens[stuck-2], ed.Tokens[stuck-1]; first.Text == "else" && second.Text == "if" {
		ed.add(common, remove(spanOf(first.End, second.End)))
	}
}

// prose offers to delete a line such as `Question 2`, but none that does something.
func (ed *editor) prose(stuck int) {
	for _, t := range ed.Tokens[max(stuck-1, 0) : stuck+1] {
		if line := ed.LineAround(t.Start); !strings.ContainsAny(ed.Text(line), "({};") {
			ed.add(desperate, remove(line))
		}
	}
}

// unbalancedBraces offers a brace more or less at every line, since the parser may get
// stuck far from the place.
func (ed *editor) unbalancedBraces() {
	// A brace is more often forgotten than typed twice.
	const extraBrace = common + 2
	unclosed := 0
	for _, t := range ed.Tokens {
		unclosed += nesting(t)
	}
	for i, t := range ed.Tokens[:min(ed.Stuck+1, len(ed.Tokens))] {
		switch {
		case unclosed > 0 && t.Text == "{", unclosed < 0 && t.Text == "}":
			ed.add(extraBrace, remove(t.Span))
		case unclosed > 0:
			ed.missingClosingBrace(i)
		case unclosed < 0:
			ed.missingOpeningBrace(i)
		}
	}
}

// nesting is how a token changes the number of open blocks.
func nesting(t syntax.Token) int {
	switch t.Text {
	case "{":
		return 1
	case "}":
		return -1
	}
	return 0
}

// missingOpeningBrace offers `if (x) {` for a line `if (x)` that ends with token i.
func (ed *editor) missingOpeningBrace(i int) {
	t := ed.Tokens[i]
	mayStartBody := t.Text == ")" || t.Text == "else" || t.Text == "do"
	if mayStartBody && ed.endsLine(i) {
		ed.add(common, insert(t.End, " {"))
	}
}

// missingClosingBrace offers a line `}` after token i, if the indentation allows a block to end there.
func (ed *editor) missingClosingBrace(i int) {
	// The file's last brace is the likeliest to be lost.
	const lastBrace = common - 1
	t := ed.Tokens[i]
	endsStatement := t.Text == ";" || t.Text == "}"
	if !endsStatement || !ed.endsLine(i) {
		return
	}
	own, outer := ed.Indent(t.Start), ed.openerIndent(i)
	brace := insert(ed.LineAround(t.Start).End, "\n"+outer+"}")
	if i+1 == len(ed.Tokens) {
		ed.add(lastBrace, brace)
		return
	}
	nextIsLessIndented := len(ed.Indent(ed.Tokens[i+1].Start)) < len(own)
	if nextIsLessIndented || own == outer {
		ed.add(common, brace)
	}
}

// openerIndent returns the indentation of the line that opens the block which token i is in.
func (ed *editor) openerIndent(i int) string {
	for opened := 0; i >= 0; i-- {
		opened += nesting(ed.Tokens[i])
		if opened > 0 {
			return ed.Indent(ed.Tokens[i].Start)
		}
	}
	return ""
}
