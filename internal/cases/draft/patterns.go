package draft

import (
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// patternFor returns one that the values of a place match.
func (w *writer) patternFor(column []*item) string {
	values := w.evidence(column)
	first, texts := column[0], textsOf(values)
	keywords := slices.DeleteFunc(slices.Clone(w.keywordsFor(values)), func(k string) bool { return slices.Contains(w.stops[first.place], k) })
	switch {
	case first.kind <= fraction && all(texts, isNumber):
		w.guess("the bounds of " + w.name(first))
		return numberPattern(texts, len(w.stops[first.place]) > 0)
	case first.keepsLength:
		return fmt.Sprintf("%s{%d}", classOf(textsOf(w.values[first.place]), false), utf8.RuneCountInString(first.text))
	case first.kind == character:
		return w.characterClass(values, keywords)
	case len(keywords) > 0 || isFewWords(texts):
		if len(keywords) == 0 {
			w.guess("that there is no other " + w.name(first))
		}
		given := slices.DeleteFunc(slices.Clone(column), func(it *item) bool { return it.invented })
		if len(given) == 0 {
			given = values
		}
		return oneOf(distinct(slices.Concat(keywords, textsOf(given))))
	case all(values, func(it *item) bool { return it.invented }):
		texts = []string{"abcdef"}
	}
	if length := w.lengthOf(values); length != "" {
		return classOf(texts, isFewLetters(texts)) + "{" + length + "}"
	}
	w.guess("what " + w.name(first) + " may hold")
	if chain := chainOf(texts); chain != "" {
		return chain
	}
	marks := w.heededMarks(texts)
	if forms := formsOf(texts, marks); marks != "" && len(forms) <= mostForms {
		return strings.Join(forms, "|")
	}
	return w.textPattern(first, texts)
}

// isFewWords is true of values that come again so often that there are hardly others.
func isFewWords(texts []string) bool {
	const timesEach, least = 3, 6
	return len(texts) >= max(timesEach*len(distinct(texts)), least)
}

// isFewLetters is true of the rows of a grid, which are drawn with a few characters.
func isFewLetters(texts []string) bool {
	return isFewWords(strings.Split(strings.Join(texts, ""), ""))
}

func (w *writer) characterClass(values []*item, keywords []string) string {
	texts := textsOf(values)
	if len(keywords) > 0 {
		return classOf(slices.Concat(texts, keywords), true)
	}
	w.guess("what " + w.name(values[0]) + " may be")
	return classOf(texts, isFewWords(texts))
}

var hasLeadingZero = regexp.MustCompile(`^-?0\d`)

func numberPattern(texts []string, withoutZero bool) string {
	sign, digits, places := "", 1, 0
	for _, text := range texts {
		if text[0] == '-' {
			sign = "-?"
		}
		whole, decimals, _ := strings.Cut(strings.TrimLeft(text, "+-"), ".")
		digits, places = max(digits, len(whole)), max(places, len(decimals))
	}
	pattern := fmt.Sprintf("[1-9][0-9]{0,%d}", max(digits-1, 1))
	if slices.ContainsFunc(texts, hasLeadingZero.MatchString) {
		pattern = fmt.Sprintf("[0-9]{1,%d}", digits)
	} else if !withoutZero && (places > 0 || slices.Contains(texts, "0")) {
		pattern = "(0|" + pattern + ")"
	}
	if places > 0 {
		pattern += fmt.Sprintf(`(\.[0-9]{1,%d})?`, places)
	}
	return sign + pattern
}

// lengthOf returns an earlier number that gives the length of every value, or the one
// length that many values have, or "".
func (w *writer) lengthOf(values []*item) string {
	const enough = 3
	length := func(it *item) string { return strconv.Itoa(utf8.RuneCountInString(it.text)) }
	for _, column := range slices.Backward(w.earlier) {
		agreeing := 0
		w.eachAfter(values, column[0].place, func(value, number *item) {
			if length(value) == number.text {
				agreeing++
			}
		})
		if agreeing == len(values) && agreeing > 1 && len(values[0].text) > 1 {
			return w.name(column[0])
		}
	}
	isSame := all(values, func(it *item) bool { return length(it) == length(values[0]) })
	if isSame && len(distinct(textsOf(values))) >= enough && (values[0].kind == word || !strings.Contains(values[0].text, " ")) {
		w.guess("the length of " + w.name(values[0]))
		return length(values[0])
	}
	return ""
}

// textPattern allows the kinds of character that the samples have, up to the length that the
// model has room for. A word's buffer is mostly far larger than its paper says.
func (w *writer) textPattern(first *item, texts []string) string {
	const mostLine = 1000
	shortest, longest := 1, int64(1)
	for _, text := range texts {
		shortest, longest = min(shortest, len(text)), max(longest, int64(utf8.RuneCountInString(text)))
	}
	most := roundUp(longest)
	room := int64(first.width)
	if size := w.sizeOf(first.target); size != nil && w.valueOf(size) > 0 {
		room = w.valueOf(size) - int64(len("\n\x00"))
	}
	if room > 0 && (first.kind == line || room < most) {
		most = max(min(room, mostLine), longest)
	}
	inner := classOf(texts, false)
	if all(texts, isInteger) && all(texts, func(text string) bool { return text[0] > '0' }) {
		return fmt.Sprintf("[1-9][0-9]{0,%d}", most-1)
	}
	isTrimmed := all(texts, func(text string) bool { return text != "" && text == strings.TrimSpace(text) })
	if !strings.Contains(strings.Join(texts, ""), " ") || !isTrimmed || most < 3 {
		return fmt.Sprintf("%s{%d,%d}", inner, shortest, most)
	}
	// A blank at either end is seldom meant.
	outer := classOf(strings.Fields(strings.Join(texts, " ")), false)
	if letters, words, ok := wordsWithin(texts, most, room > 0); ok {
		return fmt.Sprintf("%s{1,%d}( %[1]s{1,%[2]d}){0,%d}", outer, letters, words-1)
	}
	return fmt.Sprintf("%s(%s{0,%d}%[1]s)?", outer, inner, most-2)
}

// wordsWithin shares out the length of a line among words, if the texts have one blank between
// theirs, as a paper may promise. It fails if they need more, and the length is a firm one.
func wordsWithin(texts []string, length int64, isFirm bool) (letters, words int64, ok bool) {
	for _, text := range texts {
		own := strings.Split(text, " ")
		if slices.Contains(own, "") {
			return 0, 0, false
		}
		words = max(words, int64(len(own)))
		for _, word := range own {
			letters = max(letters, int64(utf8.RuneCountInString(word)))
		}
	}
	fitting := (length + 1) / (letters + 1)
	return letters, max(fitting, words), fitting >= words || !isFirm
}

// heededMarks returns the punctuation in some texts that the model tests for. It then has
// rules, such as that quotes come in pairs, which characters at random would break.
func (w *writer) heededMarks(texts []string) (marks string) {
	joined := strings.Join(texts, "")
	for _, keyword := range slices.Concat(slices.Collect(maps.Values(w.keywords))...) {
		if len(keyword) == 1 && !isLetterOrDigit(rune(keyword[0])) && strings.Contains(joined, keyword) {
			marks += keyword
		}
	}
	return marks
}

func isLetterOrDigit(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// chainOf returns a pattern for texts such as `8 + 1 - 30`, which have numbers and marks in turn, or "".
func chainOf(texts []string) string {
	var numbers, marks []string
	least, most := math.MaxInt, 0
	for _, text := range texts {
		if !chain.MatchString(text) {
			return ""
		}
		between := anyDigits.Split(text, -1)
		numbers, marks = append(numbers, anyDigits.FindAllString(text, -1)...), append(marks, between[1:len(between)-1]...)
		least, most = min(least, len(between)-2), max(most, len(between)-2)
	}
	if least == most {
		return ""
	}
	return fmt.Sprintf("%s((%s)%[1]s){%[3]d,%d}", numberPattern(numbers, false), oneOf(distinct(marks)), least, roundUp(int64(most)))
}

var chain = regexp.MustCompile(`^\d+( ?[^\s\w.] ?\d+)*$`)

const mostForms = 12

// formsOf returns each text with its marks kept, and any text or number for what stands between them.
func formsOf(texts []string, marks string) (forms []string) {
	const shortText = 8
	others := "[^" + strings.TrimPrefix(classOf([]string{marks}, true), "[")
	for _, text := range texts {
		forms = append(forms, regexp.MustCompile(others+"+|.").ReplaceAllStringFunc(text, func(part string) string {
			if strings.ContainsFunc(part, unicode.IsLetter) {
				return fmt.Sprintf("%s{1,%d}", classOf([]string{part}, false), max(len(part), shortText))
			}
			return anyDigits.ReplaceAllStringFunc(quoted(part), func(digits string) string { return numberPattern([]string{digits}, false) })
		}))
	}
	return distinct(forms)
}

func oneOf(texts []string) string {
	var alternatives []string
	for _, text := range texts {
		alternatives = append(alternatives, quoted(text))
	}
	return strings.Join(alternatives, "|")
}

func quoted(text string) string { return strings.ReplaceAll(regexp.QuoteMeta(text), "/", `\/`) }

// classOf returns the characters of some texts. Unless it is to be exact, one letter or digit
// stands for all of its kind.
func classOf(texts []string, isExact bool) string {
	var parts []string
	joined := strings.Join(texts, "")
	for _, r := range joined {
		part := string(r)
		switch {
		case 'a' <= r && r <= 'z' && !isExact:
			part = "a-z"
		case 'A' <= r && r <= 'Z' && !isExact:
			part = "A-Z"
		case '0' <= r && r <= '9' && !isExact:
			part = "0-9"
		case strings.ContainsRune(`\[]^-/`, r):
			part = `\` + part
		case !unicode.IsPrint(r):
			part = fmt.Sprintf(`\x{%x}`, r)
		}
		if !slices.Contains(parts, part) {
			parts = append(parts, part)
		}
	}
	if !strings.ContainsFunc(joined, unicode.IsPrint) {
		parts = append(parts, "a-z") // or there would be nothing to generate
	}
	slices.Sort(parts)
	return "[" + strings.Join(parts, "") + "]"
}
