package repair

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/xrash/smetrics"

	"grader/grader/text"
	"grader/internal/syntax"
)

// wording is what the visible cases expect, less their data.
type wording struct {
	// lines are formats, with a conversion for each number, the commonest first.
	lines []string
	words []string
	all   string
}

var (
	numeral = regexp.MustCompile(`-?\d+(\.\d+)?`)
	letters = regexp.MustCompile(`\\.|%[-+ #0-9.]*[a-zA-Z]+|\pL+`)
)

// numberMark stands for a number in a line of wording, and is followed by its format.
const numberMark = "\x00"

func (s *search) wording() (w wording) {
	counts := map[string]int{}
	for _, c := range s.Cases[:min(len(s.Cases), 60)] {
		if s.Terms.IsHidden(c.Name) || len(c.Expected) > 32<<10 {
			continue
		}
		w.all += c.Expected
		for line := range strings.Lines(c.Expected) {
			line = numeral.ReplaceAllStringFunc(strings.ReplaceAll(line, "%", "%%"), func(n string) string {
				if _, decimals, ok := strings.Cut(n, "."); ok {
					return fmt.Sprintf("%s.%d%s", numberMark, len(decimals), numberMark)
				}
				return numberMark + numberMark
			})
			// What the input says too is data.
			isData := slices.ContainsFunc(letters.FindAllString(line, -1), func(word string) bool {
				return len(word) > 1 && strings.Contains(strings.ToLower(c.Input), strings.ToLower(word))
			})
			if !isData && len(line) < 120 {
				counts[line]++
			}
		}
	}
	w.lines = slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
	w.lines = w.lines[:min(len(w.lines), 40)]
	w.words = slices.Compact(slices.Sorted(slices.Values(letters.FindAllString(strings.Join(w.lines, " "), -1))))
	return w
}

// rewordings offers other blanks and spellings for a string that is printed or compared.
func (d *editor) rewordings(e *syntax.Expr, fields []field) {
	inner := strings.Trim(d.code(e), `"`)
	offer := func(oddness int, s string) { d.retext(oddness, e, `"`+s+`"`) }
	bare := strings.TrimSuffix(inner, `\n`)
	for _, s := range []string{
		inner + `\n`, bare, bare + " ", `\n` + inner, strings.TrimPrefix(inner, `\n`), strings.TrimSpace(inner), bare + `\t`, " " + inner,
		strings.ReplaceAll(inner, " ", ""), strings.ReplaceAll(inner, ` \n`, `\n`), strings.ReplaceAll(inner, `\n `, `\n`),
		strings.ReplaceAll(inner, " ", `\n`), strings.ReplaceAll(inner, " ", `\t`), strings.ReplaceAll(inner, `\t`, " "),
		strings.ReplaceAll(inner, "/n", `\n`), strings.Replace(inner, `\n`, " ", 1),
	} {
		offer(common, s)
	}
	offer(common, letters.ReplaceAllStringFunc(inner, d.wording.nearest))
	var bareFields []string
	for _, f := range fields {
		bareFields = append(bareFields, d.Text(f.Span))
	}
	for _, between := range []string{" ", `\n`, ""} {
		if fields != nil {
			offer(usual, strings.Join(bareFields, between)+`\n`)
			offer(usual, strings.Join(bareFields, between))
		}
	}
	for _, line := range d.wording.lines {
		parts := strings.Split(line, numberMark)
		hasWords := strings.ContainsFunc(line, unicode.IsLetter)
		// Without words or numbers a line is a drawing, and that is data.
		if len(parts) != 2*len(fields)+1 || !hasWords && fields == nil {
			continue
		}
		for i, f := range fields {
			parts[2*i+1] = "%" + f.width + parts[2*i+1] + f.letters
		}
		literal := strconv.Quote(strings.Join(parts, ""))
		offer(usual, literal[1:len(literal)-1])
		offer(usual+1, strings.TrimSuffix(literal[1:len(literal)-1], `\n`))
	}
}

// nearest returns the expected word that a word is a slip for, or else the word.
func (w wording) nearest(word string) string {
	best, least := word, 1+len(word)/3
	if !unicode.IsLetter([]rune(word)[0]) || slices.Contains(w.words, word) {
		return word
	}
	for _, other := range w.words {
		if distance := smetrics.WagnerFischer(strings.ToLower(word), strings.ToLower(other), 1, 1, 1); distance < least {
			best, least = other, distance
		}
	}
	return best
}

// isPrompt reports whether a statement prints only words that no case expects.
func (d *editor) isPrompt(s *syntax.Stmt) bool {
	if s.Kind != syntax.Simple || s.Expr.Callee() != "printf" && s.Expr.Callee() != "puts" || len(s.Expr.Kids) != 2 || s.Expr.Kids[1].Kind != syntax.String {
		return false
	}
	said, _ := strconv.Unquote(text.AsUTF8(d.code(s.Expr.Kids[1])))
	return len(strings.TrimSpace(said)) > 1 && strings.ContainsFunc(said, unicode.IsLetter) && !strings.Contains(d.wording.all, strings.TrimSpace(said))
}
