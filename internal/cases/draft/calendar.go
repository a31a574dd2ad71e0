package draft

import (
	"slices"
	"strings"
)

// calendarBounds returns the bounds of a number in a time such as 09:30 or a date such as
// 05/09/2021, which a few samples would never show.
func (w *writer) calendarBounds(column []*item, seen span) (span, bool) {
	parts := w.stampAround(column[0])
	if len(parts) < 2 || len(parts) > 3 {
		return span{}, false
	}
	// A day stops at 28, unless the samples go further, so that every date exists.
	hour, minute, month, day := span{0, 23}, span{0, 59}, span{1, 12}, span{1, max(28, min(seen.high, 31))}
	year := span{min(seen.low, 1990), max(seen.high, 2030)}
	highest := func(i int) float64 { return spanOf(textsOf(w.values[parts[i].place])).high }
	var all []span
	switch {
	case parts[1].before == ":":
		all = []span{hour, minute, minute}
	case len(parts) == 2:
		return span{}, false
	case len(parts[0].text) == 4:
		all = []span{year, month, day}
	case len(parts[2].text) != 4:
		return span{}, false
	case highest(1) > month.high || strings.HasPrefix(parts[0].name, "m"):
		all = []span{month, day, year}
	default:
		all = []span{day, month, year}
	}
	known := all[slices.Index(parts, column[0])]
	if known == year {
		w.guess("the years")
	}
	return known, known.low <= seen.low && seen.high <= known.high
}

// stampAround returns the integers that one mark joins to a value, with that value.
func (w *writer) stampAround(value *item) []*item {
	for _, r := range w.samples {
		values := valuesOf(r.items)
		at := slices.Index(values, value)
		for _, mark := range []string{":", "/", "-"} {
			isJoined := func(i int) bool {
				return i > 0 && i < len(values) && values[i].before == mark && values[i].kind == integer && values[i-1].kind == integer
			}
			start, end := at, at+1
			for isJoined(start) {
				start--
			}
			for isJoined(end) {
				end++
			}
			if at >= 0 && end-start > 1 {
				return values[start:end]
			}
		}
	}
	return nil
}
