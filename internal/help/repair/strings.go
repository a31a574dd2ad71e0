package repair

import (
	"strings"

	"grader/internal/c/syntax"
)

// rewordings offers other blanks and words for a string that is printed or compared.
// Only a format has fields.
func (ed *editor) rewordings(e *syntax.Expr, fields []field) {
	var conversions []string
	for _, f := range fields {
		conversions = append(conversions, ed.Text(f.Span))
	}
	ed.otherBlanks(e)
	ed.otherSpellings(e)
	ed.onlyData(e, conversions)
	ed.expectedLines(e, conversions)
}

// addWords is addString for a literal without its quotes.
func (ed *editor) addWords(rarity int, e *syntax.Expr, words string) {
	ed.addString(rarity, e, `"`+words+`"`)
}

func (ed *editor) wordsOf(e *syntax.Expr) string { return strings.Trim(ed.code(e), `"`) }

// otherBlanks offers `"%d\n"` and `"%d "` for `"%d"`.
func (ed *editor) otherBlanks(e *syntax.Expr) {
	words := ed.wordsOf(e)
	unended := strings.TrimSuffix(words, `\n`)
	for _, other := range []string{
		words + `\n`,
		unended,
		unended + " ",
		`\n` + words,
		strings.TrimPrefix(words, `\n`),
		strings.TrimSpace(words),
		unended + `\t`,
		" " + words,
		strings.ReplaceAll(words, " ", ""),
		strings.ReplaceAll(words, ` \n`, `\n`),
		strings.ReplaceAll(words, `\n `, `\n`),
		strings.ReplaceAll(words, " ", `\n`),
		strings.ReplaceAll(words, " ", `\t`),
		strings.ReplaceAll(words, `\t`, " "),
		strings.ReplaceAll(words, "/n", `\n`),
		strings.Replace(words, `\n`, " ", 1),
	} {
		ed.addWords(common, e, other)
	}
}

// otherSpellings offers `"Total: %d"` for `"totl: %d"`, word by word and line by line.
func (ed *editor) otherSpellings(e *syntax.Expr) {
	ed.addWords(common, e, wordOrEscape.ReplaceAllStringFunc(ed.wordsOf(e), ed.wording.nearestWord))
	ed.addString(common, e, ed.wording.respelt(ed.code(e)))
}

// onlyData offers `"%d %d\n"` for `"From %d to %d\n"`.
func (ed *editor) onlyData(e *syntax.Expr, conversions []string) {
	if len(conversions) == 0 {
		return
	}
	for _, separator := range []string{" ", `\n`, ""} {
		data := strings.Join(conversions, separator)
		ed.addWords(usual, e, data+`\n`)
		ed.addWords(usual, e, data)
	}
}

// expectedLines offers each expected line that has as many data, such as `"Total: %d\n"`
// for `"The sum is %d\n"`.
func (ed *editor) expectedLines(e *syntax.Expr, conversions []string) {
	// Most lines are printed with their newline.
	const unended = usual + 1
	for _, template := range ed.wording.lines {
		if format := withConversions(template, conversions); format != "" {
			ed.addWords(usual, e, format)
			ed.addWords(unended, e, strings.TrimSuffix(format, `\n`))
		}
	}
}
