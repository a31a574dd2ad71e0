package repair

import (
	"strings"

	"grader/grader/csource"
	"grader/internal/c/syntax"
)

// openQuotes offers edits for each line near the stuck token that has half a string.
func (ed *editor) openQuotes(stuck int) {
	// Each byte of the line may give edits, so a very long one is cut short.
	const longestLine = 400
	for _, half := range ed.Tokens[max(stuck-reachToQuote, 0):min(stuck+reachToQuote, len(ed.Tokens))] {
		if half.Kind != csource.Literal || syntax.IsClosed(half.Text) {
			continue
		}
		line := ed.LineAround(half.Start)
		for at := line.Start; at < min(line.End, line.Start+longestLine); at++ {
			switch c := rune(ed.Source[at]); {
			case c == '"':
				ed.wrongQuote(at, "'")
			case c == '\'':
				ed.wrongQuote(at, `"`)
			case at > half.Start && strings.ContainsRune(",);", c):
				ed.missingClosingQuote(half, at)
			case at < half.Start && strings.ContainsRune("(,=", c):
				ed.missingOpeningQuote(half, at)
			}
		}
	}
}

// wrongQuote offers `"yes"` for `"yes'`, and to delete or escape the quote at an offset.
func (ed *editor) wrongQuote(at int, other string) {
	quote := spanOf(at, at+1)
	ed.add(common, replace(quote, other))
	ed.add(usual, remove(quote))
	ed.add(usual, insert(at, `\`))
}

// missingClosingQuote offers `printf("%d", n);` for `printf("%d, n);`.
func (ed *editor) missingClosingQuote(half syntax.Token, at int) {
	// A format has all its conversions inside it, and a comma after it only if it has some.
	hasConversions := strings.Contains(ed.Source[half.Start:at], "%")
	leavesConversions := strings.Contains(ed.Source[at:ed.LineAround(half.Start).End], "%")
	commaFollows := ed.Source[at] == ','
	rarity := common
	if commaFollows == hasConversions && !leavesConversions {
		rarity = classic
	}
	ed.add(rarity, insert(at, half.Text[:1]))
}

// missingOpeningQuote offers `puts("yes");` for `puts(yes");`.
func (ed *editor) missingOpeningQuote(half syntax.Token, after int) {
	// The closing quote is the one more often left out.
	const unopened = classic + 2
	lineEnd := ed.LineAround(half.Start).End
	rest := strings.TrimLeft(ed.Source[after+1:lineEnd], " ")
	ed.add(unopened, insert(lineEnd-len(rest), half.Text[:1]))
}

// openComment offers `/* note */` for a `/* note` that runs to the end of the file.
func (ed *editor) openComment() {
	tokens := csource.Tokens(ed.Source)
	if len(tokens) == 0 {
		return
	}
	last := tokens[len(tokens)-1].Text
	if inside, ok := strings.CutPrefix(last, "/*"); ok && !strings.HasSuffix(inside, "*/") {
		start := len(ed.Source) - len(last)
		ed.add(classic, insert(ed.LineAround(start).End, " */"))
	}
}
