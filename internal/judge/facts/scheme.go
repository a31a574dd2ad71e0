package facts

import (
	"cmp"
	"slices"
	"strings"

	"grader/grader/text"
)

// Marks go to what must be worked out. Of
//
//	Testing 7
//	Prime
//
// the first line only repeats the input, so it is worth little. "Prime" and "Not prime"
// answer one question, so they are one group, and whichever is commoner is easy: a
// program that always prints it has done no work.

// A group is the sentences that answer one question.
type group struct {
	sentences []*sentence
	// weight is that of each of its lines, against other groups' lines.
	weight int
	// work is the weight of the cases that it occurs in, each by the share of its facts that is not easy.
	work float64
	part int
}

const (
	copiedWeight = 1
	workedWeight = 4
)

// A Part is a share of the marks that Learn has found.
type Part struct {
	// Name has no text that only hidden cases hold.
	Name string
	// Percent is its share. Those of all parts add up to 100.
	Percent int
	// Lines matches its expected lines, and none of a later part or of the one that has
	// all other lines, for which it is empty.
	Lines string
}

// Parts returns those that Learn has found, whether or not the exam has its own.
func (m *Model) Parts() []Part { return m.parts }

func (m *Model) learnScheme() {
	m.silence = &sentence{key: nothing}
	for key, statements := range m.expected {
		m.expected[key] = m.orSilence(statements)
	}
	m.groupSentences()
	m.findEasyFacts()
	m.shareMarks()
}

// orSilence adds a statement that nothing is said, if none says anything.
func (m *Model) orSilence(statements []statement) []statement {
	if slices.ContainsFunc(statements, func(st statement) bool { return !st.isHeading }) {
		return statements
	}
	return append(statements, statement{sentence: m.silence})
}

// mostCompared bounds the pairs of sentences that are tried. Any further ones join the last group.
const mostCompared = 100

func (m *Model) groupSentences() {
	var sentences []*sentence
	follows, casesOf := map[*sentence]map[*sentence]bool{}, map[*sentence]map[int]bool{}
	for i, c := range m.exam.Cases {
		var previous *sentence
		for _, st := range m.casesStatements(c) {
			if st.isHeading {
				continue
			}
			if casesOf[st.sentence] == nil {
				casesOf[st.sentence], sentences = map[int]bool{}, append(sentences, st.sentence)
			}
			casesOf[st.sentence][i] = true
			addTo(follows, st.sentence, previous)
			previous = st.sentence
		}
	}
	areAlternatives := func(a, b *sentence) bool {
		haveOnePlace := overlap(follows[a], follows[b])
		if haveOnePlace && !overlap(casesOf[a], casesOf[b]) {
			return true
		}
		areVerdicts := !a.worksOut() && !b.worksOut() && len(a.copied) == len(b.copied) && (a.perCase == 0 || b.perCase == 0)
		return areVerdicts && (a.isBare() && haveOnePlace || shareHalfTheirWords(a, b))
	}
	for i, s := range sentences {
		s.group = &group{sentences: []*sentence{s}}
		for _, other := range sentences[:min(i, mostCompared)] {
			if other.group != s.group && (areAlternatives(other, s) || i >= mostCompared && other == sentences[mostCompared-1]) {
				join(other.group, s.group)
			}
		}
	}
	for _, s := range sentences {
		if !slices.Contains(m.groups, s.group) {
			m.groups = append(m.groups, s.group)
		}
	}
	for _, g := range m.groups {
		g.weight = workedWeight
		if only := g.sentences[0]; len(g.sentences) == 1 && !only.worksOut() && !only.isBare() {
			g.weight = copiedWeight
		}
	}
}

func overlap[T comparable](a, b map[T]bool) bool {
	for member := range a {
		if b[member] {
			return true
		}
	}
	return false
}

func shareHalfTheirWords(a, b *sentence) bool {
	shared := 0
	for _, word := range a.words {
		if slices.Contains(b.words, word) {
			shared++
		}
	}
	return shared > 0 && 2*shared >= min(len(a.words), len(b.words))
}

func join(into, from *group) {
	for _, s := range from.sentences {
		s.group, into.sentences = into, append(into.sentences, s)
	}
}

const (
	// mostForCopying is the percentage that lines which only repeat the input can have between them.
	mostForCopying = 40
	// A group with less than leastPercent is too small for a part of its own.
	leastPercent = 2
)

// shareMarks gives each group marks in proportion to its work. A rare sentence is
// therefore worth little, and no single case can change the shares by much.
func (m *Model) shareMarks() {
	var worked, copied float64
	for _, g := range m.groups {
		if g.weight == copiedWeight {
			copied += g.work
		} else {
			worked += g.work * workedWeight
		}
	}
	shrink := 1.0
	if most := worked * mostForCopying / (100 - mostForCopying); worked > 0 && copied > most {
		shrink, copied = most/copied, most
	}
	percentOf := func(g *group) float64 {
		if worked+copied == 0 {
			return 100 / float64(len(m.groups))
		}
		if g.weight == copiedWeight {
			return 100 * g.work * shrink / (worked + copied)
		}
		return 100 * g.work * workedWeight / (worked + copied)
	}
	if len(m.groups) == 0 {
		return
	}
	largest := slices.MaxFunc(m.groups, func(a, b *group) int { return cmp.Compare(percentOf(a), percentOf(b)) })
	lines := m.writtenLines()
	var drafts []*draft
	rest := &draft{lead: largest}
	for _, g := range m.groups {
		d := rest
		if g != largest && percentOf(g) >= leastPercent {
			d = &draft{lead: g}
		}
		if d.lead == g {
			drafts = append(drafts, d)
		}
		d.absorb(&draft{groups: []*group{g}, percent: percentOf(g), lines: lines[g]})
	}
	// Rounding the running sum makes the shares add up.
	sum, given := 0.0, 0
	for i, d := range arranged(drafts, rest) {
		sum += d.percent
		part := Part{Name: d.lead.name(), Percent: int(sum+0.5) - given, Lines: d.pattern}
		m.parts, given = append(m.parts, part), given+part.Percent
		for _, g := range d.groups {
			g.part = i
		}
	}
}

// name is the wording of the group's commonest sentence that a visible case has.
func (g *group) name() string {
	visible := slices.DeleteFunc(slices.Clone(g.sentences), func(s *sentence) bool { return s.label == "" })
	if len(visible) == 0 {
		return "other lines"
	}
	commonest := slices.MaxFunc(visible, func(a, b *sentence) int { return a.cases - b.cases })
	name := commonest.describe(commonest.label)
	if len(visible) > 1 {
		name += " and the like"
	}
	return name
}

func (s *sentence) describe(template string) string {
	switch {
	case s.key == nothing:
		return "no output"
	case s.words != nil:
		return "“" + text.Line(text.Clip(template, 1, 60)) + "”"
	case s.form == drawing:
		return "the drawing"
	case strings.HasSuffix(s.key, bareText):
		return "the text"
	}
	return "the numbers"
}

// A Survey is what a Model takes for what, for the examiner to check.
type Survey struct {
	// Headings are the lines that state nothing.
	Headings []string
	// Sentences holds those that do, by the index of their part; -1 is for none.
	Sentences map[int][]string
}

// Add lists a sentence in a part, once.
func (s Survey) Add(part int, sentence string) {
	if !slices.Contains(s.Sentences[part], sentence) {
		s.Sentences[part] = append(s.Sentences[part], sentence)
	}
}

// Survey describes the model, hidden cases and all.
func (m *Model) Survey() Survey {
	survey := Survey{Sentences: map[int][]string{}}
	type placed struct {
		*sentence
		part int
	}
	seen := map[placed]bool{}
	for _, c := range m.exam.Cases {
		for _, blank := range m.blankMarks(Answer{Name: c.Name, Expected: c.Expected}, m.casesStatements(c)) {
			st, part := blank.want, blank.part
			if seen[placed{st.sentence, part}] {
				continue
			}
			seen[placed{st.sentence, part}] = true
			described := st.describe(st.template(st.example))
			if !st.isHeading {
				survey.Sentences[part] = append(survey.Sentences[part], described)
			} else if !slices.Contains(survey.Headings, described) {
				survey.Headings = append(survey.Headings, described)
			}
		}
	}
	return survey
}
