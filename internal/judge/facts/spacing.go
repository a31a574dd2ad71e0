package facts

import (
	"regexp"
	"slices"

	"grader/internal/cases/cover"
)

var printsBlank = regexp.MustCompile(`[ \t]|\\t|%-?[1-9*]`)

// learnSpacing finds the exams that are about blanks and line breaks: those whose
// output is the input's own words, and those whose model has no blank of its own.
func (m *Model) learnSpacing(pages []*page) {
	echoes, hasBlanks := 0, false
	for _, p := range pages {
		var said []string
		for _, l := range p.lines {
			for _, t := range l.tokens {
				if hasBlanks = hasBlanks || t.blanks > 0; t.kind != symbol {
					said = append(said, fold(t.text))
				}
			}
		}
		echoes += cover.Bit(slices.Equal(said, p.input.tokens))
	}
	copiesBlanks := hasBlanks && m.exam.Strings != nil && !slices.ContainsFunc(m.exam.Strings, printsBlank.MatchString)
	m.spaced = copiesBlanks || hasSeveralWords(pages) && most(echoes, len(pages))
}

func hasSeveralWords(pages []*page) bool {
	return slices.ContainsFunc(pages, func(p *page) bool { return len(p.input.tokens) > 1 })
}

// spacedAlike reports whether two lines have the same gaps before their data.
func spacedAlike(want, got *line) bool {
	gaps := func(l *line) (all []int32) {
		for _, t := range l.tokens {
			if t.data {
				all = append(all, t.blanks)
			}
		}
		return all
	}
	return slices.Equal(gaps(want), gaps(got))
}
