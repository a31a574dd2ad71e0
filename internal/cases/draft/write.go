package draft

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// A writer lays rows of items over each other, and writes what they have in common. A row
// is a whole sample, or one turn of a loop.
type writer struct {
	*study
	lines []string
	// open is the line in hand, and guesses are what its comment will say.
	open    string
	guesses []string
	indent  string
	// names are those given so far, by place.
	names map[string]string
	// earlier holds the columns of integers that a bound may use.
	earlier [][]*item
	// stops are the values that would end the loop in hand, by place.
	stops map[string][]string
}

func (s *study) write() string {
	w := &writer{study: s, names: map[string]string{}, stops: map[string][]string{}}
	var rows [][]*item
	for _, r := range s.samples {
		rows = append(rows, r.items)
	}
	w.rows(append(rows, s.extra[""]...))
	w.endLine()
	return strings.Join(w.lines, "")
}

func (w *writer) guess(what string) {
	if !slices.Contains(w.guesses, what) {
		w.guesses = append(w.guesses, what)
	}
}

func (w *writer) endLine() {
	if w.open == "" {
		return
	}
	// A line of the input's own must not be read as a word of the format, or as an indent.
	first, _, _ := strings.Cut(strings.TrimSuffix(w.open, ":"), " ")
	if slices.Contains([]string{"repeat", "either", "or", ""}, first) {
		w.open = "{}" + w.open
	}
	w.heading(w.open)
	w.open = ""
}

func (w *writer) heading(text string) {
	if len(w.guesses) > 0 {
		text += "  {# guessed: " + strings.Join(w.guesses, ", ") + "}"
	}
	w.lines, w.guesses = append(w.lines, w.indent+text+"\n"), nil
}

// block writes a heading, and below it what body does.
func (w *writer) block(heading string, body func()) {
	w.heading(heading)
	indent, earlier := w.indent, w.earlier
	w.indent += "  "
	body()
	w.endLine()
	w.indent, w.earlier = indent, earlier
}

func columnOf(rows [][]*item, i int) (column []*item) {
	for _, row := range rows {
		column = append(column, row[i])
	}
	return column
}

// placeAt returns "" beyond the row's end.
func placeAt(row []*item, i int) string {
	if i < len(row) {
		return row[i].place
	}
	return ""
}

func (w *writer) rows(rows [][]*item) {
	shared := 0
	for len(rows) > 0 && shared < len(rows[0]) && all(rows, func(row []*item) bool { return placeAt(row, shared) == rows[0][shared].place }) {
		shared++
	}
	if len(rows) > 0 && !all(rows, func(row []*item) bool { return len(row) == shared }) {
		w.choice(rows, shared)
		return
	}
	if ways := byLength(rows); ways != nil {
		w.endLine()
		w.guess("that the words are equally long")
		w.either(ways)
		return
	}
	w.columns(rows, shared)
}

// byLength sorts rows of words by their length, if those of each row are equally long, as the
// operands of long arithmetic may be. It returns nil for any other rows.
func byLength(rows [][]*item) map[string][][]*item {
	const enoughRows = 3
	ways := map[string][][]*item{}
	for _, row := range rows {
		areAlike := all(row, func(it *item) bool { return it.kind == word && !it.keepsLength && len(it.text) == len(row[0].text) })
		if len(row) < 2 || !areAlike {
			return nil
		}
		way := fmt.Sprintf("%9d", len(row[0].text))
		ways[way] = append(ways[way], row)
	}
	if len(rows) < enoughRows || len(ways) < 2 {
		return nil
	}
	for _, it := range slices.Concat(rows...) {
		it.keepsLength = true
	}
	return ways
}

func (w *writer) columns(rows [][]*item, count int) {
	for i := range count {
		if column := columnOf(rows, i); column[0].kind == loop {
			w.loop(column)
		} else {
			w.place(column, func() string { return w.field(column, "") })
		}
	}
}

// place writes a field where most samples have it: on a new line, or after what they have before it.
func (w *writer) place(column []*item, field func() string) {
	startsLine := commonest(column, func(it *item) bool { return it.startsLine })
	alike := slices.DeleteFunc(slices.Clone(column), func(it *item) bool { return it.startsLine != startsLine })
	before := commonest(alike, func(it *item) string { return it.before })
	if startsLine {
		w.endLine()
	}
	if w.open == "" {
		before = strings.TrimLeft(before, " \t")
	}
	w.open += escaped(before) + field() + escaped(commonest(column, func(it *item) string { return it.after }))
}

func escaped(text string) string { return strings.ReplaceAll(text, "{", "{{") }

// choice writes rows that part ways after some shared items. The ways start with the
// line of the keyword that decides between them.
func (w *writer) choice(rows [][]*item, shared int) {
	decider, keywords := w.decider(rows, shared)
	start := shared
	if decider >= 0 {
		start = decider
	}
	for start > 0 && rows[0][start-1].kind != loop && continuesLine(rows, start) {
		start--
	}
	ways := map[string][][]*item{}
	for _, row := range rows {
		way := "\x00" + placeAt(row, shared)
		if decider >= 0 && (slices.Contains(keywords, row[decider].text) || row[decider].kind != integer) {
			way, row[decider].fixed = row[decider].text, true
		}
		if len(row) > start {
			ways[way] = append(ways[way], row[start:])
		}
	}
	w.columns(rows, start)
	w.endLine()
	if decider < 0 {
		w.guess("when this comes")
	}
	if slices.ContainsFunc(rows, func(row []*item) bool { return len(row) == start }) {
		w.block("repeat 0..1", func() { w.either(ways) })
	} else {
		w.either(ways)
	}
}

func continuesLine(rows [][]*item, i int) bool {
	var next []*item
	for _, row := range rows {
		values := valuesOf(row[min(i, len(row)):])
		next = append(next, values[:min(len(values), 1)]...)
	}
	return !commonest(next, func(it *item) bool { return it.startsLine })
}

func (w *writer) either(ways map[string][][]*item) {
	heading := "either"
	for _, way := range slices.Sorted(maps.Keys(ways)) {
		if len(ways) == 1 {
			w.rows(ways[way])
			return
		}
		w.block(heading, func() { w.rows(ways[way]) })
		heading = "or"
	}
}

// decider returns the latest shared column whose keywords tell what comes next, or -1.
func (w *writer) decider(rows [][]*item, shared int) (column int, keywords []string) {
	for i := shared - 1; i >= 0; i-- {
		values := columnOf(rows, i)
		if values[0].kind == loop || len(distinct(textsOf(values))) == 1 || w.isCounter(values[0].place) {
			continue
		}
		next := map[string]string{}
		tells := all(rows, func(row []*item) bool {
			next[row[i].text] = cmp.Or(next[row[i].text], "."+placeAt(row, shared))
			return next[row[i].text] == "."+placeAt(row, shared)
		})
		if keywords := w.keywordsFor(values); tells && len(keywords) > 0 {
			return i, keywords
		}
	}
	return -1, nil
}

func (w *writer) isCounter(place string) bool {
	for _, c := range w.counts {
		if c != nil && slices.ContainsFunc(c.numbers, func(it *item) bool { return it.place == place }) {
			return true
		}
	}
	return false
}

// name returns the model's for a value. It gets a number where two would be mixed up, but
// words keep theirs, so that a lookup finds what was stored.
func (w *writer) name(it *item) string {
	if w.names[it.place] != "" {
		return w.names[it.place]
	}
	own := cmp.Or(it.name, []string{"n", "x", "c", "word", "text"}[it.kind])
	name := own
	for i := 2; it.kind <= fraction && slices.Contains(slices.Collect(maps.Values(w.names)), name); i++ {
		name = fmt.Sprint(own, i)
	}
	w.names[it.place] = name
	return name
}
