package facts

import (
	"slices"
	"strconv"
	"strings"
)

// rulerOf returns a line's numbers if they only count up, as over columns.
func rulerOf(l *line) string {
	var numbers []string
	first := 0
	for _, t := range l.tokens {
		if t.kind != number {
			continue
		}
		n, err := strconv.Atoi(t.text)
		if numbers == nil {
			first = n
		}
		if want := first + len(numbers); err != nil || n != want && n != want%10 {
			return ""
		}
		numbers = append(numbers, strconv.Itoa(n))
	}
	if len(numbers) < 3 {
		return ""
	}
	return strings.Join(numbers, " ")
}

// learnRuler finds a ruler that every page has above something else, and drops it.
func (m *Model) learnRuler(pages []*page) {
	if m.isThin() {
		return
	}
	headsRows := func(p *page, ruler string) bool {
		at := slices.IndexFunc(p.lines, func(l *line) bool { return rulerOf(l) == ruler })
		return at >= 0 && at+1 < len(p.lines)
	}
	at := slices.IndexFunc(pages[0].lines, func(l *line) bool { return rulerOf(l) != "" })
	if at < 0 {
		return
	}
	ruler := rulerOf(pages[0].lines[at])
	if slices.ContainsFunc(pages, func(p *page) bool { return !headsRows(p, ruler) }) {
		return
	}
	m.ruler = ruler
	for _, p := range pages {
		m.dropRuler(p, 0)
	}
}

// rulers returns the indexes of the lines that have the ruler's numbers.
func (m *Model) rulers(p *page) (at []int) {
	for i, l := range p.lines {
		if m.ruler != "" && rulerOf(l) == m.ruler {
			at = append(at, i)
		}
	}
	return at
}

// dropRuler drops the first, unless no more are there than the rows that look like it.
func (m *Model) dropRuler(p *page, rows int) {
	if at := m.rulers(p); len(at) > rows {
		p.lines = slices.Delete(p.lines, at[0], at[0]+1)
	}
}
