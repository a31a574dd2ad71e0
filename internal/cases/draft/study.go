package draft

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"grader/internal/c/syntax"
	"grader/internal/run/reads"
)

// A reading is one input, cut into the values that the model takes.
type reading struct {
	// sample is the index of the sample that it is, or was made from.
	sample int
	text   string
	items  []*item
}

// A study is all that is known about one part of the input.
type study struct {
	*source
	// steps returns what the model reads when the part is text, and the others are a sample's.
	steps func(sample int, text string) []reads.Step
	// answers reports whether it then ends well, having done nothing undefined.
	answers func(sample int, text string) bool

	samples []reading
	splits  map[string]split
	// values holds the samples' items by their place, and loops every run of each loop.
	values map[string][]*item
	loops  map[string][]sighting
	counts map[string]*count
	// extra holds the turns of commands that no sample has, by the place of their loop,
	// or by "" if they are in none.
	extra map[string][][]*item
}

// mostSplits allows for a text of lines, a line of words, a word that is a date, and one more.
const mostSplits = 4

// learn cuts up the samples, and then varies them to see what controls each loop.
func (s *study) learn(texts []string, cut func(text string, sample int) []*item) {
	s.samples, s.splits = nil, map[string]split{}
	for i, text := range texts {
		s.samples = append(s.samples, reading{i, text, cut(text, i)})
	}
	for range mostSplits {
		s.gather()
		for place, values := range s.values {
			s.splits[place] = s.splitFor(values)
		}
		for i, r := range s.samples {
			s.samples[i].items = splitAll(r.items, s.splits)
		}
	}
	s.gather()
	s.loops, s.counts, s.extra = map[string][]sighting{}, map[string]*count{}, map[string][][]*item{}
	for _, r := range s.samples {
		layOut(r.items, r.text)
		sightings(r.items, nil, false, s.loops)
	}
	if s.steps != nil {
		s.tryKeywords()
		s.varyCounts()
	}
	for place, seen := range s.loops {
		s.counts[place] = countOf(seen)
	}
}

func (s *study) gather() {
	s.values = map[string][]*item{}
	for _, r := range s.samples {
		for _, it := range valuesOf(r.items) {
			s.values[it.place] = append(s.values[it.place], it)
		}
	}
}

// watched cuts a sample where the model does. What it leaves unread is a last item.
func (s *study) watched(text string, sample int) []*item {
	items, _ := (&cutter{input: text}).items(s.steps(sample, text))
	rest := layOut(items, text)
	start := len(text) - len(strings.TrimLeft(rest, " \t\r\n"))
	unread := &item{kind: line, place: "unread", name: "unread", text: strings.TrimSpace(rest), start: start}
	unread.end = start + len(unread.text)
	if unread.text == "" || len(items) > 0 && finish(items[len(items)-1], unread) {
		return items
	}
	return append(items, unread)
}

// finish gives unread words to a `for` loop that the model left once it had its answer.
func finish(last, unread *item) bool {
	if last.kind != loop || len(last.turns) == 0 || last.site.Stmt.Kind != syntax.For || last.site.Stmt.Expr == nil {
		return false
	}
	like, words := last.turns[0], partsOf(unread, anyWord, word)
	if len(words)%len(like) != 0 || slices.ContainsFunc(like, func(it *item) bool { return it.kind == loop }) {
		return false
	}
	for turn := range slices.Chunk(words, len(like)) {
		for i, it := range turn {
			it.kind, it.place, it.name, it.site, it.target = like[i].kind, like[i].place, like[i].name, like[i].site, like[i].target
		}
		last.turns = append(last.turns, turn)
	}
	return true
}

// varied returns the items of a sample with one span replaced.
func (s *study) varied(r reading, start, end int, with string) reading {
	text := r.text[:start] + with + r.text[end:]
	items, _ := (&cutter{input: text}).items(s.steps(r.sample, text))
	items = splitAll(items, s.splits)
	layOut(items, text)
	return reading{r.sample, text, items}
}

// timesVaried is in how many samples each number and each loop is varied.
const timesVaried = 2

// varyCounts lowers each number that comes before a loop, which shortens the loop if it
// counts it. It also doubles each loop's first turn, which lengthens one that has no count.
func (s *study) varyCounts() {
	mayCount := map[string]bool{}
	for _, seen := range s.loops {
		for _, number := range seen[0].numbers {
			mayCount[number.place] = true
		}
	}
	times, found := map[string]int{}, map[string][]sighting{}
	for _, r := range s.samples {
		done := map[string]bool{}
		walk(r.items, func(it *item) {
			start, end, with, ok := variation(it, r.text)
			if ok && (it.kind == loop || mayCount[it.place]) && !done[it.place] && times[it.place] < timesVaried {
				done[it.place] = true
				times[it.place]++
				sightings(s.varied(r, start, end, with).items, nil, true, found)
			}
		})
	}
	for place := range s.loops {
		s.loops[place] = append(s.loops[place], found[place]...)
	}
}

func variation(it *item, text string) (start, end int, with string, ok bool) {
	if it.kind == integer {
		n, err := strconv.Atoi(it.text)
		return it.start, it.end, strconv.Itoa(n - 1), err == nil && n > 0
	}
	if len(it.turns) == 0 || it.site == nil {
		return 0, 0, "", false
	}
	first := valuesOf(it.turns[0])
	start, end = first[0].start, first[len(first)-1].end
	gap := "\n"
	if len(it.turns) > 1 {
		gap = text[end:valuesOf(it.turns[1])[0].start]
	}
	return start, start, text[start:end] + gap, true
}

// mostKeywords bounds the runs that one place's keywords cost.
const mostKeywords = 30

// tryKeywords gives the model each keyword that the samples lack, to see what it reads next.
func (s *study) tryKeywords() {
	for _, place := range slices.Sorted(maps.Keys(s.values)) {
		values := s.values[place]
		keywords := s.keywordsFor(values)
		for _, keyword := range keywords[:min(len(keywords), mostKeywords)] {
			isPartOfLine := strings.Contains(place, "*")
			if !slices.Contains(textsOf(values), keyword) && !isPartOfLine {
				s.tryKeyword(values[0], keyword)
			}
		}
	}
}

// tryKeyword puts a keyword in place of a sample's value, with a filler after it that any
// conversion takes.
func (s *study) tryKeyword(value *item, keyword string) {
	const fillers = 40
	r := s.samples[slices.IndexFunc(s.samples, func(r reading) bool { return slices.Contains(valuesOf(r.items), value) })]
	own := valuesOf(r.items)
	gap := " "
	// Where the sample has each value on a line of its own, so has the filler.
	if all(own, func(it *item) bool { return it.startsLine }) && len(own) > 1 || value.kind == line {
		gap = "\n"
	}
	tried := s.varied(r, value.start, len(r.text), keyword+strings.Repeat(gap+"2", fillers)+"\n")
	for _, it := range valuesOf(tried.items) {
		it.invented = it.start > value.start || it.start == value.start && it.kind == integer
	}
	within, turn := turnWith(&item{turns: [][]*item{tried.items}}, value.start)
	if turn == nil {
		return
	}
	found := map[string][]sighting{}
	sightings(tried.items, nil, false, found)
	for place, seen := range found {
		if s.loops[place] == nil {
			s.loops[place] = seen
		}
	}
	endsLoop := within.place != "" && slices.Equal(within.turns[len(within.turns)-1], turn) && within.tries == len(within.turns)
	place := within.place
	if endsLoop && !onlyCounts(within.site) {
		place += ending
	}
	s.extra[place] = append(s.extra[place], turn)
}

// ending follows the place of a loop, to stand for its last turn.
const ending = "$"

// turnWith returns the innermost turn that has a value at an offset, and its loop.
func turnWith(outer *item, offset int) (*item, []*item) {
	for _, turn := range outer.turns {
		for _, it := range turn {
			if it.kind != loop && it.start == offset {
				return outer, turn
			}
			if inner, found := turnWith(it, offset); found != nil {
				return inner, found
			}
		}
	}
	return nil, nil
}
