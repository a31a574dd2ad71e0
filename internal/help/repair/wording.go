package repair

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"grader/grader/suite"
	"grader/internal/mark"
)

// These bound the work of comparing every string with the wording.
const (
	mostWordingBytes   = 24 << 10
	mostWordingLines   = 40
	longestWordingLine = 159
)

// Wording is what the visible cases expect, less their data.
type Wording struct {
	// lines are templates, the commonest first. See dataMark.
	lines []string
	// words are those of the lines, sorted.
	words []string
	// all is the expected output as it is.
	all string
}

// dataMark is on both sides of each place for data in a template. Between the marks is
// the precision, if any: with | for the mark, "Mean 2.50" becomes "Mean |.2|".
const dataMark = "\x00"

var (
	numeral = regexp.MustCompile(`-?\d+(\.\d+)?`)
	// wordLike needs a vowel beside another letter, which a row such as "x Q x" lacks.
	wordLike = regexp.MustCompile(`\pL*[aeiouy]\pL|\pL[aeiouy]|[AEIOU]\p{Lu}|\p{Lu}[AEIOU]|[^\x00-\x7f]`)
	// wordOrEscape matches \n and %d too, so that their letters are not taken for words.
	wordOrEscape = regexp.MustCompile(`\\.|%[-+ #0-9.]*[a-zA-Z]+|\pL+`)
)

// ReadWording returns that of an exam's visible cases.
func ReadWording(exam mark.Exam) (w Wording) {
	counts := map[string]int{}
	for _, i := range suite.ShortestFirst(exam.Cases) {
		c := exam.Cases[i]
		if exam.IsHidden(c.Name) || len(w.all)+sizeOf(c) > mostWordingBytes {
			continue
		}
		w.all += c.Expected
		for _, template := range templatesOf(c) {
			if len(template) <= longestWordingLine && !isDrawing(template) {
				counts[template]++
			}
		}
	}
	w.lines = slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
	w.lines = w.lines[:min(len(w.lines), mostWordingLines)]
	w.words = sortedSet(wordOrEscape.FindAllString(strings.Join(w.lines, " "), -1))
	return w
}

// templatesOf returns one for each expected line. Numbers are data, and so are the
// words that the input has too.
func templatesOf(c suite.Case) (templates []string) {
	inInput := map[string]bool{}
	for _, word := range wordOrEscape.FindAllString(strings.ToLower(c.Input), -1) {
		inInput[word] = true
	}
	markNumber := func(number string) string {
		if _, decimals, ok := strings.Cut(number, "."); ok {
			return dataMark + "." + strconv.Itoa(len(decimals)) + dataMark
		}
		return dataMark + dataMark
	}
	markWord := func(word string) string {
		if len(word) > 1 && inInput[strings.ToLower(word)] {
			return dataMark + dataMark
		}
		return word
	}
	for line := range strings.Lines(c.Expected) {
		line = strings.ReplaceAll(line, "%", "%%")
		line = numeral.ReplaceAllStringFunc(line, markNumber)
		templates = append(templates, wordOrEscape.ReplaceAllStringFunc(line, markWord))
	}
	return templates
}

// isDrawing is true of a line such as a row of a board. There are many, and none is wording.
func isDrawing(template string) bool {
	return !strings.Contains(template, dataMark) && !wordLike.MatchString(template)
}

// withConversions returns a template as C spells it, with conversions for its data, or
// "" if there are not as many.
func withConversions(template string, conversions []string) string {
	// This is what a plain %f prints.
	const defaultPrecision = ".6"
	// Words and places for data take turns.
	parts := strings.Split(template, dataMark)
	if len(parts) != 2*len(conversions)+1 {
		return ""
	}
	for i, code := range conversions {
		place := 2*i + 1
		c, expected := parseConversion(code), parts[place]
		precisionDiffers := expected != "" && expected != cmp.Or(c.precision, defaultPrecision)
		if strings.ContainsAny(c.verb, "fF") && precisionDiffers {
			code = "%" + c.width + expected + c.letters()
		}
		parts[place] = code
	}
	return withoutQuotes(strconv.Quote(strings.Join(parts, "")))
}

func withoutQuotes(literal string) string { return literal[1 : len(literal)-1] }

// respelt returns a literal with each line that is nearly an expected one made so.
func (w Wording) respelt(literal string) string {
	lines := strings.Split(withoutQuotes(literal), `\n`)
	for i, line := range lines {
		if !strings.Contains(w.all, line) {
			lines[i] = w.nearestLine(line)
		}
	}
	return `"` + strings.Join(lines, `\n`) + `"`
}

// nearestLine returns the expected line that differs least from a line of a format, or
// the line itself if each differs in half of it.
func (w Wording) nearestLine(line string) string {
	conversions := slices.DeleteFunc(conversionPattern.FindAllString(line, -1), func(c string) bool { return c == "%%" })
	best, least := line, len(line)/2
	for _, template := range w.lines {
		format := strings.TrimSuffix(withConversions(template, conversions), `\n`)
		if distance := editDistance(line, format); format != "" && distance < least {
			best, least = format, distance
		}
	}
	return best
}

// nearestWord returns the expected word that a word is a slip for, or else the word.
func (w Wording) nearestWord(word string) string {
	// "Totl" may be "Total", but "no" may not be "on".
	const lettersPerSlip = 3
	isEscape := !unicode.IsLetter([]rune(word)[0])
	if isEscape || slices.Contains(w.words, word) {
		return word
	}
	best, least := word, 1+len(word)/lettersPerSlip
	for _, other := range w.words {
		if distance := editDistance(strings.ToLower(word), strings.ToLower(other)); distance < least {
			best, least = other, distance
		}
	}
	return best
}

// precision is that of the first expected decimal, as in ".2", or "" if there is none.
func (w Wording) precision() string {
	_, rest, _ := strings.Cut(strings.Join(w.lines, ""), dataMark+".")
	if digits, _, ok := strings.Cut(rest, dataMark); ok {
		return "." + digits
	}
	return ""
}
