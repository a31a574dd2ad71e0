package draft

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// field writes the values of one place. A list has its count, in brackets.
func (w *writer) field(column []*item, list string) string {
	first := column[0]
	if list == "" && all(column, func(it *item) bool { return it.fixed && it.text == first.text }) {
		return escaped(first.text)
	}
	if all(column, func(it *item) bool { return it.text == "" }) {
		return "{}"
	}
	rule := w.boundsFor(column)
	if rule == "" {
		rule = "/" + w.patternFor(column) + "/"
	} else if first.kind == integer && list == "" {
		w.earlier = append(slices.Clip(w.earlier), column)
	}
	return fmt.Sprintf("{%s%s: %s}", w.name(first), list, rule)
}

// evidence returns the values to learn from. For a command that no sample has, those are
// the ones that the same variable takes elsewhere.
func (w *writer) evidence(column []*item) []*item {
	own := slices.DeleteFunc(slices.Clone(column), func(it *item) bool { return it.invented })
	if len(own) > 0 && (own[0].kind != word || own[0].name == "" || own[0].ends) {
		return own
	}
	for _, r := range w.samples {
		for _, it := range valuesOf(r.items) {
			isNamesake := it.name == column[0].name && it.kind == column[0].kind && (len(own) == 0 || it.place != column[0].place)
			if isNamesake && !it.fixed && !slices.Contains(w.stops[it.place], it.text) {
				own = append(own, it)
			}
		}
	}
	if len(own) == 0 {
		return column
	}
	return own
}

// peers returns the samples' values of the numbers that are named like one, as n1 and n2 are.
func (w *writer) peers(value *item) (found []*item) {
	stem := func(it *item) string { return strings.TrimRight(it.name, "0123456789") }
	for _, r := range w.samples {
		for _, it := range valuesOf(r.items) {
			isAlike := it.name != value.name && stem(it) == stem(value) && it.kind == value.kind && isNumber(it.text)
			if isAlike && !w.isCounter(it.place) && !w.isCounter(value.place) {
				found = append(found, it)
			}
		}
	}
	return found
}

// A span is the least and the most of some numbers.
type span struct{ low, high float64 }

func spanOf(texts []string) span {
	s := span{math.Inf(1), math.Inf(-1)}
	for _, text := range texts {
		value, _ := strconv.ParseFloat(text, 64)
		s = span{min(s.low, value), max(s.high, value)}
	}
	return s
}

// mostExact is where a float64 stops holding every integer.
const mostExact = 1 << 53

// boundsFor returns a range such as 1..20, or "" for values that need a pattern.
func (w *writer) boundsFor(column []*item) string {
	values := w.evidence(column)
	first, texts := column[0], textsOf(values)
	seen := spanOf(texts)
	if first.kind > fraction || !all(texts, isNumber) || max(seen.high, -seen.low) > mostExact {
		return ""
	}
	places, width := 0, 0
	for _, text := range textsOf(slices.Concat(values, w.values[first.place])) {
		whole, decimals, _ := strings.Cut(strings.TrimLeft(text, "+-"), ".")
		places = max(places, len(decimals))
		if len(whole) > 1 && whole[0] == '0' {
			width = len(whole)
		}
	}
	// Zeros that only some samples have are a slip.
	if slices.ContainsFunc(texts, func(text string) bool { return len(text) < width }) {
		width = 0
	}
	spell := func(value float64) string { return fmt.Sprintf("%0*.*f", width, places, value) }
	if first.ends {
		w.guess("what ends the list")
		return spell(seen.low) + ".." + spell(seen.high)
	}
	if known, ok := w.calendarBounds(column, seen); ok {
		if all(texts, func(text string) bool { return len(text) == 2 }) {
			width = 2
		}
		return spell(known.low) + ".." + spell(known.high)
	}

	bounds, isGuess := w.widened(slices.Concat(values, w.peers(first)))
	if !w.isCounter(first.place) {
		bounds = w.survived(values, seen, bounds, spell)
	}
	bounds, isClear := w.clearOfStops(first, seen, bounds)
	if !isClear {
		return ""
	}
	if limit := w.limitedBy(values); limit != "" {
		w.guess("the bounds of " + w.name(first))
		return spell(min(max(bounds.low, 0), 1)) + ".." + limit
	}
	if isGuess {
		w.guess("the bounds of " + w.name(first))
	}
	return spell(bounds.low) + ".." + spell(bounds.high)
}

// widened returns bounds that the model's arrays give, or else guesses some from the samples
// and from the constants that the model tests the value against.
func (w *writer) widened(values []*item) (bounds span, isGuess bool) {
	// So many values for each that the range holds show that it is the whole range.
	const timesOver = 2
	first, seen := values[0], spanOf(textsOf(values))
	isCount := w.isCounter(first.place)
	isDigit := seen.low >= 0 && seen.high == 9 && len(values) >= 10
	isFull := float64(len(values)) >= timesOver*(seen.high-seen.low+2)
	if first.kind == integer && !isCount && (isDigit || isFull) {
		bounds = seen
	} else {
		bounds = span{min(math.Floor(seen.low), 1), float64(roundUp(int64(math.Ceil(max(seen.high, -seen.low))) + 1))}
		isRound := float64(roundUp(int64(seen.high))) == seen.high
		comesAgain := len(slices.DeleteFunc(textsOf(values), func(text string) bool { return spanOf([]string{text}).high != seen.high })) > 1
		if slices.Contains(w.keywords[first.name], fmt.Sprint(seen.high)) || isRound && (seen.high >= 100 || comesAgain) {
			bounds.high = seen.high // as 59 in `if (s == 59)`, or a mark of 100
		}
		if seen.low < 0 {
			bounds.low = -max(bounds.high, float64(roundUp(int64(math.Ceil(-seen.low)))))
		}
	}
	// Papers often rule out a size of 1, as for a drawing. A model that tests for it has it in mind.
	isTested := len(w.limits[first.name])+len(w.keywords[first.name]) > 0
	isSize := first.kind == integer && w.sizes[strings.ToLower(first.name)] && seen.low >= 0
	if isSize && !isCount && !isTested && seen.low > 1 {
		bounds.low = 2
	}
	for _, limit := range w.limits[first.name] {
		if limit > bounds.high && limit < mostExact {
			bounds.high = float64(roundUp(int64(limit) + 1))
		}
	}
	for _, keyword := range w.keywordsFor(values) {
		if named := spanOf([]string{keyword}); !isCount && named.low >= 0 && !w.worn[first.name] {
			bounds = span{min(bounds.low, named.low), max(bounds.high, named.high)}
		}
	}
	if size := w.indexes[first.name]; size != nil && float64(w.valueOf(size)) > seen.high && seen.low >= 0 && !isCount {
		return span{bounds.low, min(float64(w.valueOf(size)-1), max(bounds.high, usualTurns))}, false
	}
	if room := w.roomFor(first); float64(room) >= seen.high && room > 0 {
		// With no room to spare, the paper may say "fewer than" as well as "up to".
		isUnsure := stated(room) == room && float64(room) > seen.high && !slices.Contains(w.limits[first.name], float64(room))
		if isUnsure {
			return span{bounds.low, float64(room - 1)}, true
		}
		return span{bounds.low, max(float64(stated(room)), seen.high)}, false
	}
	// Up to 10, hardly any of what a loop counts would have two digits.
	if isCount || isSize && !isDigit && !isFull {
		bounds.high = max(bounds.high, usualTurns)
	}
	return bounds, true
}

// roomFor returns the size of the smallest array that a number counts the elements of, or 0.
func (w *writer) roomFor(number *item) (least int64) {
	for place, c := range w.counts {
		if c == nil || c.written != "%s" || c.numbers[0].place != number.place {
			continue
		}
		if room := w.roomIn(w.loops[place][0].loop); room > 0 && (least == 0 || room < least) {
			least = room
		}
	}
	return least
}

// survived takes back a bound beyond the samples if the model fails with the value there.
func (w *writer) survived(values []*item, seen, bounds span, spell func(float64) string) span {
	at := slices.IndexFunc(w.samples, func(r reading) bool { return slices.Contains(valuesOf(r.items), values[0]) })
	if at < 0 || w.answers == nil {
		return bounds
	}
	r := w.samples[at]
	answersWith := func(value float64) bool {
		return w.answers(r.sample, r.text[:values[0].start]+spell(value)+r.text[values[0].end:])
	}
	if bounds.low < seen.low && !answersWith(bounds.low) {
		bounds.low = seen.low
	}
	if bounds.high > seen.high && !answersWith(bounds.high) {
		bounds.high = seen.high
	}
	return bounds
}

// clearOfStops narrows bounds so that no value ends its loop early. It fails if that is at 0,
// between samples of both signs.
func (w *writer) clearOfStops(first *item, seen, bounds span) (span, bool) {
	for _, text := range w.stops[first.place] {
		switch stop := spanOf([]string{text}).low; {
		case stop < seen.low:
			bounds.low = min(max(bounds.low, stop+1), seen.low)
		case stop > seen.high:
			bounds.high = max(min(bounds.high, stop-1), seen.high)
		case stop == 0 && seen.low < 0 && seen.high > 0 && first.kind == integer:
			return bounds, false
		}
	}
	return bounds, true
}

// limitedBy returns an earlier number, or one less, that sizes an array which the values index.
// A count that many values stay within, and that one of them reaches, is taken for such a number.
func (w *writer) limitedBy(values []*item) string {
	const enough = 8
	first := values[0]
	if first.kind != integer || w.isCounter(first.place) {
		return ""
	}
	for _, column := range slices.Backward(w.earlier) {
		gaps := w.gapsBelow(values, column[0].place)
		if len(gaps) < len(values) || slices.Min(gaps) < 0 || spanOf(textsOf(values)).low < 0 || spanOf(textsOf(column)).low < 1 {
			continue
		}
		name, reaches := w.name(column[0]), slices.Min(gaps) == 0
		isIndex := mentions(w.indexes[first.name], column[0].name)
		looksLikeOne := len(values) >= enough && slices.Min(gaps) <= 1 && len(distinct(textsOf(column))) > 1 && spanOf(textsOf(values)).high > spanOf(textsOf(column)).low
		// A model that compares the two has either order in mind.
		looksLikeOne = looksLikeOne && !w.compared[[2]string{first.name, column[0].name}]
		switch {
		case !isIndex && !looksLikeOne:
		case reaches || spanOf(textsOf(values)).low > 0 && !isIndex:
			return name
		case spanOf(textsOf(values)).low == 0:
			return name + "-1"
		}
	}
	return ""
}

// gapsBelow returns by how much each of the values is below the latest number at a place.
func (w *writer) gapsBelow(values []*item, place string) (gaps []float64) {
	w.eachAfter(values, place, func(value, number *item) {
		gaps = append(gaps, spanOf([]string{number.text}).low-spanOf([]string{value.text}).low)
	})
	return gaps
}

// eachAfter visits those of the values that follow an item at a place, with the latest such item.
func (w *writer) eachAfter(values []*item, place string, visit func(value, earlier *item)) {
	isValue := map[*item]bool{}
	for _, it := range values {
		isValue[it] = true
	}
	for _, r := range w.samples {
		var latest *item
		for _, it := range valuesOf(r.items) {
			if it.place == place {
				latest = it
			} else if isValue[it] && latest != nil {
				visit(it, latest)
			}
		}
	}
}

// roundUp returns the next of 10, 20, 50, 100 and so on.
func roundUp(n int64) int64 {
	for unit := int64(10); unit < 1e18; unit *= 10 {
		for _, round := range []int64{unit, 2 * unit, 5 * unit} {
			if n <= round {
				return round
			}
		}
	}
	return n
}

// stated returns the size that a paper would give for an array with some room to spare, as 1000 for 1005.
func stated(size int64) int64 {
	const mostSpare = 10
	for unit := int64(1e9); unit >= 10; unit /= 10 {
		if size > unit && size%unit <= min(mostSpare, unit/10) {
			return size - size%unit
		}
	}
	return size
}
