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

	"grader/grader/suite"
	"grader/grader/text"
	"grader/internal/c/syntax"
)

// wording is what the visible cases expect, less their data.
type wording struct {
	// lines are formats, with a conversion for each number, the commonest first.
	lines []string
	words []string
	all   string
}

var (
	numeral  = regexp.MustCompile(`-?\d+(\.\d+)?`)
	saysWord = regexp.MustCompile(`\pL*[aeiouy]\pL|\pL[aeiouy]|[AEIOU]\p{Lu}|\p{Lu}[AEIOU]|[^\x00-\x7f]`)
	letters  = regexp.MustCompile(`\\.|%[-+ #0-9.]*[a-zA-Z]+|\pL+`)
)

// numberMark is on either side of a datum's precision, which stands for it in a line of wording.
const numberMark = "\x00"

func (s *search) readWording() (w wording) {
	counts := map[string]int{}
	for _, i := range suite.ShortestFirst(s.Exam.Cases) {
		c := s.Exam.Cases[i]
		if s.Terms.IsHidden(c.Name) || len(w.all)+size(c) > 24<<10 {
			continue
		}
		w.all += c.Expected
		said := map[string]bool{}
		for _, word := range letters.FindAllString(strings.ToLower(c.Input), -1) {
			said[word] = true
		}
		for line := range strings.Lines(c.Expected) {
			line = numeral.ReplaceAllStringFunc(strings.ReplaceAll(line, "%", "%%"), func(n string) string {
				if _, decimals, ok := strings.Cut(n, "."); ok {
					return fmt.Sprintf("%s.%d%s", numberMark, len(decimals), numberMark)
				}
				return numberMark + numberMark
			})
			// What the input says too is data.
			line = letters.ReplaceAllStringFunc(line, func(word string) string {
				if len(word) > 1 && said[strings.ToLower(word)] {
					return numberMark + numberMark
				}
				return word
			})
			if len(line) < 160 {
				counts[line]++
			}
		}
	}
	w.lines = slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
	// A drawing has many lines, and none of them is wording.
	w.lines = slices.DeleteFunc(w.lines, func(line string) bool { return !strings.Contains(line, numberMark) && !saysWord.MatchString(line) })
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
	d.retext(common, e, d.wording.respelt(d.code(e)))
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
		if format := withConversions(line, bareFields); format != "" {
			offer(usual, format)
			offer(usual+1, strings.TrimSuffix(format, `\n`))
		}
	}
}

// withConversions returns a line of wording as C spells it, with conversions for its
// data, or "" if there are not as many.
func withConversions(line string, conversions []string) string {
	parts := strings.Split(line, numberMark)
	if len(parts) != 2*len(conversions)+1 {
		return ""
	}
	for i, c := range conversions {
		if m := conversion.FindStringSubmatch(c); strings.ContainsAny(m[5], "fF") && parts[2*i+1] != "" && cmp.Or(m[3], ".6") != parts[2*i+1] {
			c = "%" + m[2] + parts[2*i+1] + m[4] + m[5]
		}
		parts[2*i+1] = c
	}
	literal := strconv.Quote(strings.Join(parts, ""))
	return literal[1 : len(literal)-1]
}

// respelt returns a literal with each line that is nearly an expected one made so.
func (w wording) respelt(literal string) string {
	lines := strings.Split(literal[1:len(literal)-1], `\n`)
	for i, line := range lines {
		conversions := slices.DeleteFunc(conversion.FindAllString(line, -1), func(c string) bool { return c == "%%" })
		least := len(line) / 2
		for _, expected := range w.lines {
			format := strings.TrimSuffix(withConversions(expected, conversions), `\n`)
			if distance := smetrics.WagnerFischer(line, format, 1, 1, 1); format != "" && distance < least && !strings.Contains(w.all, line) {
				lines[i], least = format, distance
			}
		}
	}
	return `"` + strings.Join(lines, `\n`) + `"`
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
