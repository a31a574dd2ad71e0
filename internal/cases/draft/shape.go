// Package draft makes a first guess at an exam's settings, from its model and a
// few sample inputs, for the examiner to correct.
package draft

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"grader/internal/cases/cover"
)

// A field is what has been seen in one place of the input.
type field struct {
	// keyword is a word that the model spells out, and so stands for itself.
	keyword string
	values  []string
	// counts is true of a number that says how many of something follow.
	counts bool
}

// A shape is a line or a block of lines, as far as the samples show it.
type shape struct {
	fields []*field
	// listed is true if the last field comes several times; counter then says how
	// many, or else least and most do. The same goes for a block's lines.
	listed      bool
	counter     *field
	least, most int
	// kinds are the different lines of a block.
	kinds []*shape
}

var (
	integer = regexp.MustCompile(`^(0|-?[1-9]\d{0,17})$`)
	decimal = regexp.MustCompile(`^-?(0|[1-9]\d{0,8})\.\d{1,9}$`)
)

func isNumber(word string) bool { return integer.MatchString(word) || decimal.MatchString(word) }

// sort is the same for words that one field could give.
func (f *field) sort() string {
	if f.keyword != "" {
		return strconv.Quote(f.keyword)
	}
	return strconv.FormatBool(isNumber(f.values[0]))
}

// key is the same for shapes that can be merged.
func (s *shape) key() string {
	key := fmt.Sprint(s.listed, s.counter != nil, s.kinds != nil)
	for _, f := range s.fields {
		key += f.sort()
	}
	return key
}

func (s *shape) merge(other *shape) {
	for i, f := range s.fields {
		f.values = append(f.values, other.fields[i].values...)
	}
	s.least, s.most = min(s.least, other.least), max(s.most, other.most)
	for _, kind := range other.kinds {
		s.addKind(kind)
	}
}

func (s *shape) addKind(line *shape) {
	if i := slices.IndexFunc(s.kinds, func(kind *shape) bool { return kind.key() == line.key() }); i >= 0 {
		s.kinds[i].merge(line)
	} else {
		s.kinds = append(s.kinds, line)
	}
}

// A reader finds the shapes of one sample. How boldly it takes numbers for counts
// and like things for lists is up to its guess.
type reader struct {
	guess
	keywords map[string]bool
	// numbers are those so far that could be a count.
	numbers []*field
}

type guess struct {
	// counted has a number count what follows, where it can; leastCount is the
	// smallest that is believed. leastList is the fewest like things that make a list.
	counted               bool
	leastCount, leastList int
}

// counterFor returns the first number so far that equals n.
func (r *reader) counterFor(n int) *field {
	i := slices.IndexFunc(r.numbers, func(f *field) bool { return f.values[0] == strconv.Itoa(n) })
	if i < 0 || !r.counted || n < r.leastCount {
		return nil
	}
	r.numbers[i].counts = true
	return r.numbers[i]
}

func (r *reader) words(line string) (fields []*field) {
	for _, word := range strings.Fields(line) {
		f := &field{values: []string{word}}
		if r.keywords[word] && !isNumber(word) {
			f.keyword = word
		}
		fields = append(fields, f)
	}
	return fields
}

// line gathers the like words that end a line into a list, if they seem to be one.
func (r *reader) line(text string, isFirst bool) *shape {
	s := &shape{fields: r.words(text)}
	end := len(s.fields)
	start := end
	for start > 0 && s.fields[start-1].keyword == "" && s.fields[start-1].sort() == s.fields[end-1].sort() {
		start--
	}
	if start == end {
		return s
	}
	if s.counter = r.counterFor(end - start); s.counter == nil {
		// A line may count its own items.
		for first := max(start, 1); first < end && first <= start+1 && r.counted && isFirst; first++ {
			if own := s.fields[first-1]; own.values[0] == strconv.Itoa(end-first) && end-first >= r.leastCount {
				s.counter, own.counts, start = own, true, first
				break
			}
		}
	}
	if s.listed = s.counter != nil || end-start >= r.leastList; s.listed {
		for _, f := range s.fields[start+1:] {
			s.fields[start].values = append(s.fields[start].values, f.values...)
		}
		s.fields, s.least, s.most = s.fields[:start+1], end-start, end-start
	}
	return s
}

// alike reports whether two lines could come from one block: both are commands,
// or both have the same sorts of word.
func (r *reader) alike(a, b string) bool {
	x, y := r.words(a), r.words(b)
	if len(x) > 0 && len(y) > 0 && x[0].keyword != "" && y[0].keyword != "" {
		return true
	}
	return slices.EqualFunc(x, y, func(x, y *field) bool { return x.sort() == y.sort() })
}

func (r *reader) read(sample string) (shapes []*shape) {
	lines := strings.Split(strings.TrimRight(sample, " \n"), "\n")
	for i := 0; i < len(lines); {
		run := 1
		for i+run < len(lines) && r.alike(lines[i], lines[i+run]) {
			run++
		}
		last := lines[i+run-1]
		if words := r.words(last); run > 1 && i+run == len(lines) && len(words) == 1 && words[0].keyword != "" && !slices.Contains(lines[:len(lines)-1], last) {
			run-- // it ends the input
		}
		if first := strings.Fields(lines[i]); r.counted && i == 0 && len(first) > 0 && first[0] == strconv.Itoa(run-1) {
			run = 1 // it counts the others
		}
		block := &shape{counter: r.counterFor(run), least: run, most: run}
		if run == 1 && (len(strings.Fields(lines[i])) > 1 && r.counterFor(len(strings.Fields(lines[i]))) != nil || block.counter == nil) || run == 2 && block.counter == nil && r.leastList > 2 {
			s := r.line(lines[i], true)
			shapes, i = append(shapes, s), i+1
			r.numbers = append(r.numbers, s.fields[:len(s.fields)-cover.Bit(s.listed)]...)
			continue
		}
		inner := *r
		inner.leastCount = max(r.leastCount, 3) // pairs are common, and so is a count of 2
		for _, line := range lines[i : i+run] {
			block.addKind(inner.line(line, false))
		}
		shapes, i = append(shapes, block), i+run
	}
	return shapes
}
