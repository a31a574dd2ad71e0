// Package shrink keeps the books of a search for a small failing input.
package shrink

import (
	"cmp"
	"strings"
)

// A Search holds the smallest failing input so far, as a list of lines.
type Search[Line any] struct {
	Best []Line
	// MayBeEmpty lets an input of no lines be tried.
	MayBeEmpty bool

	text   string
	write  func([]Line) string
	fails  func(string) bool
	budget int
	passed map[string]bool
}

// New starts from lines that are known to fail. The search calls fails at
// most budget times, with what write makes of the lines it is offered.
func New[Line any](lines []Line, write func([]Line) string, budget int, fails func(string) bool) *Search[Line] {
	return &Search[Line]{Best: lines, text: write(lines), write: write, fails: fails, budget: budget, passed: map[string]bool{}}
}

// Result is the smallest failing input so far.
func (s *Search[Line]) Result() string { return s.text }

// Left is the number of runs still allowed.
func (s *Search[Line]) Left() int { return max(0, s.budget) }

// Try reports whether valid lines became the best. It spends a run only on
// ones that are new and would be an improvement.
func (s *Search[Line]) Try(lines []Line) bool {
	if s.budget <= 0 || len(lines) == 0 && !s.MayBeEmpty || len(lines) > len(s.Best) {
		return false
	}
	text := s.write(lines)
	order := cmp.Or(cmp.Compare(len(lines), len(s.Best)), cmp.Compare(len(text), len(s.text)), plainer(text, s.text))
	if order >= 0 || s.passed[text] {
		return false
	}
	s.budget--
	if !s.fails(text) {
		s.passed[text] = true
		return false
	}
	s.Best, s.text = lines, text
	return true
}

// plainer puts small numbers and early letters first, then lower case.
func plainer(a, b string) int {
	return cmp.Or(strings.Compare(strings.ToLower(a), strings.ToLower(b)), strings.Compare(b, a))
}

// Prefix cuts the input where it starts to fail. It tries the shortest
// lengths first, since most programs go wrong early.
func (s *Search[Line]) Prefix() {
	passes := 0
	for n := 1; n < len(s.Best) && !s.Try(s.Best[:n]); n *= 4 {
		passes = n
	}
	for passes+1 < len(s.Best) {
		if n := (passes + len(s.Best)) / 2; !s.Try(s.Best[:n]) {
			passes = n
		}
	}
}
