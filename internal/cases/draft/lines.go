package draft

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// What the model takes in one piece may have parts, which only the samples show: the lines
// of a text, the words of a line, the numbers of a date.

// A split takes a piece of text apart.
type split func(whole *item) []*item

// mostFields is the most numbers on a line that are not taken for a list.
const mostFields = 4

var (
	anyLine   = regexp.MustCompile(`(?m)^(?:[^\n]*[^\n \t\r])?`)
	anyWord   = regexp.MustCompile(`\S+`)
	anyDigits = regexp.MustCompile(`\d+`)
	// anyField is one of a line such as `Ann Lee,70`.
	anyField = regexp.MustCompile(`[^,;|\s]([^,;|]*[^,;|\s])?`)
	// stamp is a date, a time or the like.
	stamp = regexp.MustCompile(`^\d{1,4}([-/:]\d{1,4})+$`)

	plainInteger = regexp.MustCompile(`^[-+]?\d{1,18}$`)
	plainDecimal = regexp.MustCompile(`^[-+]?(\d{1,9}\.\d{0,9}|\.\d{1,9})$`)
)

func isInteger(text string) bool { return plainInteger.MatchString(text) }
func isNumber(text string) bool  { return isInteger(text) || plainDecimal.MatchString(text) }

func all[T any](list []T, holds func(T) bool) bool {
	return !slices.ContainsFunc(list, func(x T) bool { return !holds(x) })
}

// splitFor returns how to take apart the values of one place, or nil to leave them whole.
func (s *source) splitFor(values []*item) split {
	first, texts := values[0], textsOf(values)
	hasAsMany := func(part *regexp.Regexp) bool {
		count := len(part.FindAllString(texts[0], -1))
		return all(texts, func(text string) bool { return len(part.FindAllString(text, -1)) == count })
	}
	words := strings.Fields(strings.Join(texts, " "))
	isParsed := s.parses || first.site == nil
	switch {
	case first.kind != line && first.kind != word || len(words) == 0:
		return nil
	case slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(text, "\n") }):
		return intoList(anyLine, line)
	case all(texts, stamp.MatchString) && hasAsMany(anyDigits):
		return intoFields(anyDigits, integer)
	case first.kind == word && isParsed && all(words, isInteger):
		return intoFields(anyWord, integer)
	case first.kind == word && isParsed && all(words, isNumber):
		return intoFields(anyWord, fraction)
	case first.kind == word:
		return nil
	case all(words, isNumber) && (!hasAsMany(anyWord) || len(words) > mostFields*len(texts)):
		return intoList(anyWord, word)
	case s.startsCommands(texts) && len(words) > len(texts):
		return intoCommand
	case isParsed && hasAsMany(anyField) && len(anyField.FindAllString(texts[0], -1)) > 1:
		return intoFields(anyField, line)
	case hasAsMany(anyWord) && (all(words, isNumber) || isParsed && slices.ContainsFunc(words, startsWithDigit)):
		return intoFields(anyWord, word)
	}
	return nil
}

func startsWithDigit(text string) bool { return integerPrefix.MatchString(text) }

func partsOf(whole *item, part *regexp.Regexp, of kind) (parts []*item) {
	for _, span := range part.FindAllStringIndex(whole.text, -1) {
		parts = append(parts, &item{
			kind: of, place: whole.place + "*", name: whole.name, site: whole.site, invented: whole.invented,
			text: whole.text[span[0]:span[1]], start: whole.start + span[0], end: whole.start + span[1],
		})
	}
	return parts
}

func intoList(part *regexp.Regexp, of kind) split {
	return func(whole *item) []*item {
		list := &item{kind: loop, place: whole.place + "+"}
		for _, it := range partsOf(whole, part, of) {
			it.target = whole.target
			list.turns = append(list.turns, []*item{it})
		}
		list.tries = len(list.turns)
		return []*item{list}
	}
}

func intoFields(part *regexp.Regexp, of kind) split {
	return func(whole *item) []*item {
		parts := partsOf(whole, part, of)
		names := scannedNames(whole, len(parts))
		for i, it := range parts {
			it.place += fmt.Sprint(i)
			if len(parts) > 1 {
				it.name = names[i]
			}
		}
		return parts
	}
}

// intoCommand gives each command's words places of their own.
func intoCommand(whole *item) []*item {
	parts := partsOf(whole, anyWord, word)
	for i, it := range parts[min(len(parts), 1):] {
		it.place, it.name = fmt.Sprint(it.place, parts[0].text, i), ""
	}
	return parts
}

// splitAll returns the items with those of some places taken apart.
func splitAll(items []*item, splits map[string]split) (parts []*item) {
	for _, it := range items {
		for i, turn := range it.turns {
			it.turns[i] = splitAll(turn, splits)
		}
		if apart := splits[it.place]; apart != nil {
			parts = append(parts, splitAll(apart(it), splits)...)
		} else {
			parts = append(parts, it)
		}
	}
	return parts
}
