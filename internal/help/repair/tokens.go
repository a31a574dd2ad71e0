package repair

import (
	"slices"
	"strings"
	"unicode"

	"grader/grader/csource"
	"grader/internal/c/syntax"
)

// This file has the edits of single tokens in a file that does not parse. A distance is
// from where the parser is stuck, and adds to the rarity.

var (
	// keywords are those that students use enough to misspell.
	keywords = strings.Fields("if else for while do switch case break continue return int float double char long void struct typedef const unsigned sizeof default")
	// meantBy has what a token may have been typed for.
	meantBy = map[string][]string{
		",": {";", "."}, ";": {",", ":", ")"}, ":": {";"}, ".": {",", ";"}, "%": {"&"},
		"(": {"[", "{", ")"}, "[": {"(", "{"}, "{": {"(", "}"},
		")": {"]", "}", "("}, "]": {")", "}"}, "}": {")", "]", "{"},
		"and": {"&&"}, "AND": {"&&"}, "or": {"||"}, "OR": {"||"}, "not": {"!"}, "mod": {"%"},
		"elif": {"else if"}, "elseif": {"else if"},
	}
)

// missingToken offers `x = 1;` for `x = 1`, and other marks after token i.
func (ed *editor) missingToken(i, distance int) {
	end := ed.Tokens[i].End
	if ed.endsLine(i) {
		ed.add(classic+distance, insert(end, ";"))
	} else {
		ed.add(common+distance, insert(end, ";"))
	}
	for _, missing := range []string{")", "]", ",", ");"} {
		ed.add(common+distance, insert(end, missing))
	}
	for _, missing := range []string{":", " =", " *", " &&", " ==", " +", " }", "()"} {
		ed.add(unusual+distance, insert(end, missing))
	}
	if !ed.endsLine(i) {
		ed.add(common+distance, insert(ed.Tokens[i+1].Start, "("))
		ed.add(usual+distance, insert(ed.Tokens[i+1].Start, "["))
	}
}

// commasInFor offers `for (i = 0; i < n; i++)` for `for (i = 0, i < n, i++)`. It changes
// two commas at once, since the first alone gets the parser no further.
func (ed *editor) commasInFor(keyword int) {
	// No loop's head has more tokens.
	const longestHead = 40
	if ed.Tokens[keyword].Text != "for" {
		return
	}
	var commas []syntax.Span
	for _, t := range ed.Tokens[keyword:min(keyword+longestHead, len(ed.Tokens))] {
		if t.Text != "," || t.Line != ed.Tokens[keyword].Line {
			continue
		}
		for _, earlier := range commas {
			ed.add(common, replace(earlier, ";"), replace(t.Span, ";"))
		}
		commas = append(commas, t.Span)
	}
}

// bareCondition offers `if (x > 1) {` for `if x > 1 {`.
func (ed *editor) bareCondition(keyword int) {
	// No condition has more tokens, with its keyword.
	const longestHead = 60
	if !slices.Contains([]string{"if", "while", "switch", "for"}, ed.Tokens[keyword].Text) {
		return
	}
	condition := ed.Tokens[keyword+1 : min(keyword+longestHead, len(ed.Tokens))]
	for _, last := range condition {
		rest := strings.TrimLeft(ed.Source[last.End:], " \t")
		bodyMayFollow := strings.HasPrefix(rest, "{") || strings.HasPrefix(rest, "\n")
		if bodyMayFollow && last.Text != "{" {
			ed.add(common, insert(condition[0].Start, "("), insert(last.End, ")"))
		}
	}
}

// wrongToken offers `f(x);` for `f(x));` and for `f(x];`.
func (ed *editor) wrongToken(t syntax.Token, distance int) {
	// A mark is more often mistyped than left out, and more often left out than added.
	const mistyped, extraMark = common - 2, common + 2
	if t.Kind == csource.Punctuation {
		ed.add(extraMark+distance, remove(t.Span))
	} else {
		ed.add(rare+distance, remove(t.Span))
	}
	for _, meant := range meantBy[t.Text] {
		ed.add(mistyped+distance, replace(t.Span, meant))
	}
}

// wrongPair offers `<=` for `=<` and for `< =`, and `!=` for `<>`.
func (ed *editor) wrongPair(i, distance int) {
	if i+1 == len(ed.Tokens) {
		return
	}
	first, second := ed.Tokens[i], ed.Tokens[i+1]
	if first.Kind != csource.Punctuation || second.Kind != csource.Punctuation {
		return
	}
	both := spanOf(first.Start, second.End)
	ed.add(usual+distance, replace(both, second.Text+first.Text))
	ed.add(usual+distance, replace(both, strings.Replace(first.Text+second.Text, "<>", "!=", 1)))
}

// impliedProduct offers `2 * x` for `2x`.
func (ed *editor) impliedProduct(t syntax.Token, distance int) {
	digits := strings.TrimRightFunc(t.Text, unicode.IsLetter)
	if t.Kind == csource.Number && digits != t.Text {
		ed.add(common+distance, insert(t.Start+len(digits), " * "))
	}
}

// misspeltKeyword offers `return` for `retrun`, and `int x` for `intx`.
func (ed *editor) misspeltKeyword(t syntax.Token, distance int) {
	if t.Kind != csource.Word || csource.IsKeyword(t.Text) || len(t.Text) <= 1 {
		return
	}
	for _, keyword := range nearestNames(t.Text, keywords) {
		ed.add(common+distance, replace(t.Span, keyword))
	}
	for _, keyword := range keywords {
		if rest, ok := strings.CutPrefix(t.Text, keyword); ok {
			ed.add(usual+distance, replace(t.Span, keyword+" "+rest))
		}
	}
}
