package facts

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"grader/grader/text"
)

// A Part is a share of the marks, for some of the expected lines.
type Part struct {
	Name string
	// Marks count only in proportion to the other parts'.
	Marks int64
	// Lines is nil for the part that takes what no other does.
	Lines *regexp.Regexp
}

// Parts returns the paper's own parts, or else those that were found.
func (m *Model) Parts() []Part { return m.parts }

// learnParts gives each figure that always comes a part, and puts together the
// lines that come and go between the same two figures.
func (m *Model) learnParts(pages []*page) {
	if m.parts = m.exam.Parts; m.parts == nil {
		m.partOf = map[*kind]int{}
		after := map[*kind]int{}
		var lines []int
		for _, p := range pages {
			var anchor *kind
			for _, l := range p.lines {
				k := l.kind
				if _, placed := m.partOf[k]; !placed {
					part, shared := after[anchor]
					if k.steady || k.isRow() || !shared {
						part, lines = len(m.parts), append(lines, 0)
						m.parts = append(m.parts, Part{Name: k.describe()})
					}
					if m.partOf[k] = part; !k.steady && !k.isRow() {
						after[anchor] = part
					}
				}
				if lines[m.partOf[k]]++; k.steady {
					anchor = k
				}
			}
		}
		m.weighParts(lines, len(pages))
		m.absorbRareParts(pages, lines)
	}
	for _, p := range pages {
		m.assignParts(p)
	}
}

// absorbRareParts gives the lines of a part that hardly occurs to a part beside it,
// so that one or two cases do not carry a part's marks.
func (m *Model) absorbRareParts(pages []*page, lines []int) {
	isRare := func(l *line) bool { return 10*lines[m.partOf[l.kind]] < len(pages) }
	for _, p := range pages {
		for i, l := range p.lines {
			beside := slices.DeleteFunc(slices.Clone(p.lines[max(i-1, 0):min(i+2, len(p.lines))]), isRare)
			if isRare(l) && len(beside) > 0 {
				m.partOf[l.kind] = m.partOf[beside[len(beside)-1].kind]
			}
		}
	}
	inUse := slices.Compact(slices.Sorted(maps.Values(m.partOf)))
	for k, part := range m.partOf {
		m.partOf[k] = slices.Index(inUse, part)
	}
	for i, part := range inUse {
		m.parts[i] = m.parts[part]
	}
	m.parts = m.parts[:len(inUse)]
}

// weighParts gives a part of many lines three times the marks of a single figure.
func (m *Model) weighParts(lines []int, pages int) {
	members := map[int]int{}
	for _, part := range m.partOf {
		members[part]++
	}
	for i := range m.parts {
		if m.parts[i].Marks = 1; lines[i] > 2*pages {
			m.parts[i].Marks = 3
		}
		if members[i] > 1 {
			m.parts[i].Name += " and the like"
		}
	}
}

var afterGap = regexp.MustCompile(`…[:,]+( |$)`)

// describe shows a kind's wording, with … for its data.
func (k *kind) describe() string {
	switch {
	case k.isRow():
		return "the drawing"
	case k.key == "":
		return "the values"
	}
	var shown strings.Builder
	for _, t := range k.example.tokens {
		if t.data || t.kind == symbol && strings.Contains(k.ink, t.text) {
			if t.text = "…"; strings.HasSuffix(strings.TrimRight(shown.String(), " ,:"), "…") {
				continue
			}
		}
		shown.WriteString(strings.Repeat(" ", int(min(t.blanks, 1))) + t.text)
	}
	return "“" + text.Line(text.Clip(afterGap.ReplaceAllString(strings.TrimSpace(shown.String()), "…$1"), 1, 60)) + "”"
}

func (m *Model) assignParts(p *page) {
	rest := slices.IndexFunc(m.parts, func(part Part) bool { return part.Lines == nil })
	for _, l := range p.lines {
		if m.exam.Parts == nil {
			if part, known := m.partOf[l.kind]; known {
				l.part = part
			}
		} else if l.part = slices.IndexFunc(m.parts, func(part Part) bool { return part.Lines != nil && part.Lines.MatchString(l.text) }); l.part < 0 {
			l.part = rest
		}
	}
}

// A Survey is what a Model takes for what, for the examiner to check.
type Survey struct {
	// Wording are the lines that state nothing.
	Wording []string
	// Sentences holds those that do, by the index of their part; -1 is for none.
	Sentences map[int][]string
	// Cases counts, by part, the cases in which it occurs.
	Cases map[int]int
}

// Survey describes the model.
func (m *Model) Survey() Survey {
	s := Survey{Sentences: map[int][]string{}, Cases: map[int]int{}}
	stated := map[string]bool{}
	for _, c := range m.exam.Cases {
		inCase := map[int]bool{}
		for _, l := range m.expected(c).lines {
			if sentence := l.kind.describe(); !slices.Contains(s.Sentences[l.part], sentence) {
				s.Sentences[l.part] = append(s.Sentences[l.part], sentence)
			}
			inCase[l.part], stated[strings.TrimSpace(l.text)] = true, true
		}
		for part := range inCase {
			s.Cases[part]++
		}
		for text := range strings.Lines(legible(c.Expected)) {
			if text = strings.TrimSpace(text); text != "" && !strings.HasPrefix(text, "==> ") && !stated[text] && !slices.Contains(s.Wording, text) {
				s.Wording = append(s.Wording, text)
			}
		}
	}
	return s
}
