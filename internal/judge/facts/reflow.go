package facts

import (
	"slices"
	"strings"

	"grader/internal/cases/cover"
)

// reflow breaks a program's lines where the expected ones break, if it has as much
// data. It returns nil if that changes nothing or cannot be done.
func reflow(expected, printed *page) []*line {
	// before says, for each datum, whether it starts an expected line and has a label
	// there, and how many lines without data come before that. The last entry is for the page's end.
	type boundary struct {
		starts, labelled bool
		dataless         int
	}
	var before []boundary
	dataless := 0
	for _, l := range expected.lines {
		if l.cells == nil && l.data == nil {
			dataless++
		}
		for i := range l.data {
			before, dataless = append(before, boundary{i == 0, l.data[i].label != "", dataless}), 0
		}
	}
	before = append(before, boundary{true, false, dataless})
	count := 0
	for _, l := range printed.lines {
		count += len(dataText(l.tokens))
	}
	if count != len(before)-1 {
		return nil
	}

	var lines []*line
	// gap holds what has come since the last datum, a piece for each of its lines.
	var gap []*line
	datum := 0
	closeGap := func(withNext bool) {
		b := before[datum]
		if !b.starts && !slices.ContainsFunc(gap, func(l *line) bool { return l.cells != nil || l.file != gap[0].file }) {
			for _, piece := range gap[1:] {
				gap[0].tokens = append(gap[0].tokens, piece.tokens...)
			}
			gap = gap[:1]
			return
		}
		wanted := b.dataless + min(datum, 1) + cover.Bit(withNext)
		// A label may have a line to itself.
		if last := len(gap) - 1; b.labelled && len(gap) > wanted && keyOf(gap[last].tokens) == "" && keyOf(gap[last-1].tokens) != "" {
			gap = gap[:last]
		}
		for len(gap) < wanted {
			var ok bool
			if gap, ok = breakOnce(gap, datum > 0, withNext); !ok {
				break
			}
		}
	}
	for _, l := range printed.lines {
		gap = append(gap, &line{number: l.number, text: l.text, file: l.file, cells: l.cells, part: -1})
		for _, t := range l.tokens {
			if t.data {
				closeGap(true)
				lines, gap, datum = append(lines, gap[:len(gap)-1]...), gap[len(gap)-1:], datum+1
			}
			last := gap[len(gap)-1]
			last.tokens = append(last.tokens, t)
		}
	}
	closeGap(false)
	if lines = append(lines, gap...); len(lines) == len(printed.lines) {
		return nil
	}
	return lines
}

// breakOnce breaks one more line out of a gap: after the end of a sentence if
// there is one, and otherwise straight after the last datum.
func breakOnce(gap []*line, afterData, beforeData bool) ([]*line, bool) {
	split := func(i, at int) ([]*line, bool) {
		head, tail := *gap[i], *gap[i]
		head.tokens, tail.tokens = slices.Clip(head.tokens[:at]), slices.Clone(tail.tokens[at:])
		return slices.Concat(gap[:i], []*line{&head, &tail}, gap[i+1:]), true
	}
	isWord := func(t token) bool { return t.kind == word }
	afterLastDatum := func(l *line) (at int) {
		for at = len(l.tokens); at > 0 && !l.tokens[at-1].data; at-- {
		}
		return at
	}
	for i, l := range gap {
		for at := max(afterLastDatum(l), 1); at < len(l.tokens); at++ {
			if t := l.tokens[at]; t.kind == symbol && strings.Contains(".!;,:?。", t.text) && slices.ContainsFunc(l.tokens[at:], isWord) {
				return split(i, at+1)
			}
		}
	}
	if !afterData || len(gap) == 0 {
		return gap, false
	}
	at := afterLastDatum(gap[0])
	if slices.ContainsFunc(gap[0].tokens[at:], isWord) || len(gap) == 1 && beforeData {
		return split(0, at)
	}
	return gap, false
}
