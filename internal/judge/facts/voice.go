package facts

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"grader/internal/cases/cover"
)

// A voice is the way in which one program speaks: the kinds of line that it prints.
// The model has one and each student has one, and both are learned alike.
type voice struct {
	kinds map[string]*kind
	// ordered has them as they first came.
	ordered []*kind
	// pages counts the outputs that were not cut off.
	pages int
}

// A kind is a sentence with its data left out.
type kind struct {
	key string
	// example is its first line.
	example *line
	// count is how many lines have it, and pages on how many whole pages.
	count, pages int
	// steady is true if nearly every page has it, and equally often. If it has no
	// data, such a line says nothing.
	steady bool
	// implied is true of one without data that always comes with another.
	implied bool
	// choice is true if another kind could stand in its place.
	choice bool
	// slots describe its data, if nearly all of its lines have as many; listed is
	// true if they do not.
	slots  []slot
	listed bool
	// ink holds the symbols that come and go, such as the stars of a bar.
	ink string
	// stepped is true if its lines are indented to make a shape.
	stepped bool
	// singular is true if all of its lines have the number 1.
	singular bool
}

// A slot is one place for data. It is trivial if its values need no working out.
type slot struct {
	label                   string
	constant, counter, echo bool
}

func (s slot) trivial() bool { return s.constant || s.counter || s.echo }

const rowKey = "#"

func (k *kind) isRow() bool   { return k.key == rowKey }
func (k *kind) hasData() bool { return k.listed || len(k.slots) > 0 || k.ink != "" || k.isRow() }

func (l *line) key() string {
	if l.cells != nil {
		return rowKey
	}
	return keyOf(l.tokens)
}

// label gives each line of a page its kind and its data. It returns the kinds
// that the voice does not have.
func (v *voice) label(p *page) (unknown []*kind) {
	turns, others := map[*kind]int{}, map[string]*kind{}
	p.lines = slices.DeleteFunc(p.lines, func(l *line) bool {
		l.readData()
		key := l.key()
		if key == "" && l.data == nil {
			return true // a rule
		}
		if l.kind = cmp.Or(v.kinds[key], others[key]); l.kind == nil {
			l.kind = &kind{key: key, example: l, listed: l.data != nil}
			others[key], unknown = l.kind, append(unknown, l.kind)
		}
		l.turn = turns[l.kind]
		turns[l.kind]++
		return false
	})
	p.measureDepths()
	return unknown
}

// measureDepths counts the indents of lines of bare data in the page's own steps.
func (p *page) measureDepths() {
	var bare []*line
	least, step := math.MaxInt, 0
	for _, l := range p.lines {
		if l.cells == nil && l.data != nil {
			first := slices.IndexFunc(l.tokens, func(t token) bool { return t.data })
			l.depth = max(int(l.tokens[first].blanks)-min(first, 1), 0)
			if l.kind.key == "" || l == p.lines[0] {
				bare, least = append(bare, l), min(least, l.depth)
			}
		}
	}
	for _, l := range bare {
		for rest := l.depth - least; rest > 0; {
			step, rest = rest, step%rest
		}
	}
	for _, l := range bare {
		l.depth = (l.depth - least) / max(step, 1)
	}
}

// learnVoice takes as a rule what holds always: for the model that is every time,
// since a rare exception is an answer, and for a student's program most times.
func learnVoice(pages []*page, always func(part, whole int) bool) *voice {
	v := &voice{kinds: map[string]*kind{}}
	uses := map[*kind][]use{}
	for _, p := range pages {
		for _, k := range v.label(p) {
			v.kinds[k.key], v.ordered = k, append(v.ordered, k)
		}
		for _, l := range p.lines {
			uses[l.kind] = append(uses[l.kind], use{p, l})
		}
		if p.whole {
			v.pages++
		}
	}
	for _, k := range v.ordered {
		k.count = len(uses[k])
		k.learnHabits(uses[k], v.pages)
		if !k.isRow() {
			k.learnSlots(uses[k])
			k.learnInk(uses[k])
		}
	}
	v.learnNeighbours(pages, always)
	return v
}

type use struct {
	*page
	*line
}

// most reports whether part is nearly all of whole.
func most(part, whole int) bool { return whole > 0 && 10*part >= 9*whole }

func every(part, whole int) bool { return part == whole }

func (k *kind) learnHabits(uses []use, pages int) {
	perPage, often := map[*page]int{}, map[int]int{}
	starts, ends := map[int]bool{}, map[int]bool{}
	k.singular = true
	for _, u := range uses {
		if u.whole {
			perPage[u.page]++
		}
		k.singular = k.singular && slices.ContainsFunc(u.data, func(d datum) bool { return d.text == "1" })
		if k.key == "" {
			blanks := int(u.line.tokens[0].blanks)
			starts[blanks], ends[blanks+len(u.line.tokens[0].text)] = true, true
		}
	}
	for _, count := range perPage {
		often[count]++
		k.steady = k.steady || most(often[count], pages)
	}
	// A column keeps either its left edge or its right.
	k.pages, k.stepped = len(perPage), len(starts) > 2 && len(ends) > 2
}

func (k *kind) learnSlots(uses []use) {
	counts, usual := map[int]int{}, 0
	for _, u := range uses {
		if counts[len(u.data)]++; counts[len(u.data)] > counts[usual] {
			usual = len(u.data)
		}
	}
	const mostSlots = 16
	if k.listed = !most(counts[usual], len(uses)) || usual > mostSlots; k.listed {
		return
	}
	uses = slices.DeleteFunc(slices.Clone(uses), func(u use) bool { return len(u.data) != usual })
	repeated := slices.ContainsFunc(uses, func(u use) bool { return u.turn > 1 })
	for i, first := range uses[0].data {
		s := slot{label: first.label, constant: len(uses) > 1, counter: repeated, echo: len(uses) > 2}
		start, _ := strconv.Atoi(first.text)
		// An echo goes through the input in order, or always takes the same piece of it.
		at, places := 0, map[int]int{}
		for j, u := range uses {
			value := u.data[i].text
			s.constant = s.constant && value == first.text
			s.counter = s.counter && strings.TrimLeft(value, "0") == strings.TrimLeft(strconv.Itoa(start+u.turn), "0")
			if j > 0 && u.page != uses[j-1].page {
				at = 0
			}
			if !s.echo {
				continue
			}
			skip := slices.Index(u.input.tokens[at:], fold(value))
			s.echo, at = skip >= 0, at+skip+1
			for place, piece := range u.input.tokens[:min(len(u.input.tokens), mostSlots)] {
				if piece == fold(value) {
					places[place]++
				}
			}
		}
		s.echo = s.echo && (repeated || slices.Contains(slices.Collect(maps.Values(places)), len(uses)))
		k.slots = append(k.slots, s)
	}
}

func (k *kind) learnInk(uses []use) {
	counts := map[string]map[int]int{}
	for i, u := range uses {
		for _, t := range u.line.tokens {
			if t.kind != symbol {
				continue
			}
			if counts[t.text] == nil && len(counts) < mostSymbols {
				counts[t.text] = map[int]int{}
			}
			if count := counts[t.text]; count != nil {
				count[i]++
			}
		}
	}
	for _, text := range slices.Sorted(maps.Keys(counts)) {
		if !inStep(uses, counts[text]) {
			k.ink += text
		}
	}
}

// mostSymbols is more than any output draws with; further ones are passed over.
const mostSymbols = 64

// inStep reports whether a count, by use, rises evenly with the number of data.
func inStep(uses []use, count map[int]int) bool {
	// An empty list lacks no separator, so it is off the line.
	hasData := func(u use) bool { return len(u.data) > 0 }
	first := max(slices.IndexFunc(uses, hasData), 0)
	size := func(i int) int { return len(uses[i].data) - len(uses[first].data) }
	run, rise := 0, 0
	for i, u := range uses {
		if run == 0 && hasData(u) {
			run, rise = size(i), count[i]-count[first]
		}
	}
	for i, u := range uses {
		if more := count[i] - count[first]; (hasData(u) || rise == 0) && (size(i) == 0 && more != 0 || more*run != rise*size(i) || run == 0 && more != 0) {
			return false
		}
	}
	return true
}

// learnNeighbours finds the kinds that another implies, and those that are a choice.
func (v *voice) learnNeighbours(pages []*page, always func(part, whole int) bool) {
	follows, runs := map[[2]*kind]int{}, map[*kind]int{}
	for _, p := range pages {
		var last *kind
		for _, l := range p.lines {
			if follows[[2]*kind{last, l.kind}]++; l.kind != last {
				runs[l.kind]++
			}
			last = l.kind
		}
	}
	varied := map[*kind]int{}
	for pair, count := range follows {
		a, b := pair[0], pair[1]
		if !b.steady {
			varied[a]++
		}
		if a == nil || a == b || count < 2 {
			continue
		}
		a.implied = a.implied || !a.hasData() && always(count, a.count) && always(count, runs[b])
		b.implied = b.implied || !b.hasData() && a.hasData() && always(count, b.count) && always(count, runs[a])
	}
	// One of several bare replies to the same line is an answer, whatever follows it.
	replies := map[*kind]int{}
	isReply := func(k *kind) bool { return !k.steady && !k.hasData() }
	for pair := range follows {
		replies[pair[0]] += cover.Bit(isReply(pair[1]) && !pair[1].implied)
	}
	for pair := range follows {
		b := pair[1]
		b.implied = b.implied && !(isReply(b) && replies[pair[0]] > 0)
		b.choice = b.choice || !b.steady && !b.isRow() && (varied[pair[0]] > 1 || !b.hasData())
	}
}
