package draft

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// usualTurns is the most turns that a loop gets if nothing says otherwise.
const usualTurns = 20

// loop writes the runs of one loop: with a count, up to a sentinel, or up to the end.
func (w *writer) loop(runs []*item) {
	first := runs[0]
	counted := w.counts[first.place]
	var turns, endings [][]*item
	least, most := 1, 0
	for _, run := range runs {
		own := run.turns
		if counted == nil && run.site != nil && !run.ranOut && len(own) > 0 {
			endings, own = append(endings, own[len(own)-1]), own[:len(own)-1]
		}
		turns, least, most = append(turns, own...), min(least, len(own)), max(most, len(own))
	}
	mayEndUnmarked := len(endings) < len(runs)
	if len(endings) == 0 && counted == nil {
		endings = w.extra[first.place+ending]
		mayEndUnmarked = false
	}
	for _, it := range valuesOf(slices.Concat(endings...)) {
		w.stops[it.place] = append(w.stops[it.place], it.text)
	}
	turns = append(turns, w.extra[first.place]...)

	switch {
	case len(turns) == 0:
	case counted != nil:
		w.turns(turns, w.formula(*counted), "")
	case w.roomIn(first) >= int64(most) && w.roomIn(first) > 0:
		w.turns(turns, fmt.Sprintf("%d..%d", least, max(stated(w.roomIn(first)-int64(min(len(endings), 1))), int64(most))), "")
	default:
		w.turns(turns, fmt.Sprintf("%d..%d", least, max(roundUp(int64(most)), usualTurns)), "how many")
	}
	if len(endings) > 0 {
		w.ending(endings, mayEndUnmarked)
	}
}

func (w *writer) roomIn(run *item) int64 {
	if run.site == nil || run.site.Call != nil {
		return 0
	}
	return w.room(run.site.Stmt)
}

func (w *writer) formula(c count) string {
	written := c.written
	for _, number := range c.numbers {
		written = strings.Replace(written, "%s", w.name(number), 1)
		written = strings.ReplaceAll(written, "%[1]s", w.name(number))
	}
	return written
}

// ending writes the last turns of a loop, whose values stand for themselves where the samples agree.
func (w *writer) ending(rows [][]*item, isOptional bool) {
	byPlace := map[string][]*item{}
	for _, it := range valuesOf(slices.Concat(rows...)) {
		byPlace[it.place] = append(byPlace[it.place], it)
	}
	for place, values := range byPlace {
		delete(w.stops, place)
		for _, it := range values {
			it.fixed = len(distinct(textsOf(values))) == 1 && !it.invented || it.invented && it == rows[0][0]
			it.ends = true
		}
	}
	if isOptional {
		w.endLine()
		w.block("repeat 0..1", func() { w.rows(rows) })
	} else {
		w.rows(rows)
	}
}

// turns writes a loop's body as a list on one line, if the samples have it so, or else as a block.
func (w *writer) turns(turns [][]*item, count, guess string) {
	values := valuesOf(slices.Concat(turns...))
	isOneValue := all(turns, func(turn []*item) bool { return len(turn) == 1 && turn[0].place == values[0].place })
	firsts, later := w.firstsAndLater(values)
	if !isOneValue || len(later) == 0 || commonest(later, func(it *item) bool { return it.startsLine }) {
		w.endLine()
		if guess != "" {
			w.guess(guess)
		}
		w.block("repeat "+count, func() { w.rows(turns) })
		return
	}
	later = slices.DeleteFunc(later, func(it *item) bool { return it.startsLine })
	gap := commonest(later, func(it *item) string { return it.before })
	w.place(firsts, func() string {
		if guess != "" {
			w.guess(guess)
		}
		if gap != "" && strings.TrimSpace(gap) == "" {
			return w.field(values, "["+count+"]")
		}
		return w.joined(values, gap, count)
	})
}

// firstsAndLater parts the values that start a run of their loop from the others.
func (w *writer) firstsAndLater(values []*item) (firsts, later []*item) {
	starts := map[*item]bool{}
	for _, seen := range w.loops {
		for _, s := range seen {
			if len(s.loop.turns) > 0 {
				starts[s.loop.turns[0][0]] = true
			}
		}
	}
	for _, it := range values {
		if starts[it] {
			firsts = append(firsts, it)
		} else {
			later = append(later, it)
		}
	}
	return firsts, later
}

// joined writes a list whose values have something other than a blank between them.
func (w *writer) joined(values []*item, gap, count string) string {
	one := w.patternFor(values)
	low, high, isRange := strings.Cut(count, "..")
	if gap == "" {
		return fmt.Sprintf("{%s: /%s{%s}/}", w.name(values[0]), grouped(one), strings.Replace(count, "..", ",", 1))
	}
	more := low + "-1"
	if isRange {
		more += "," + high + "-1"
	}
	return fmt.Sprintf("{%s: /%s(%s%[2]s){%[4]s}/}", w.name(values[0]), grouped(one), quoted(gap), more)
}

var oneClass = regexp.MustCompile(`^\[(\\.|[^\]])+\]$`)

func grouped(pattern string) string {
	if oneClass.MatchString(pattern) {
		return pattern
	}
	return "(" + pattern + ")"
}
