package facts

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"grader/internal/judge/harmless"
	"grader/internal/judge/scan"
)

// What never varies among a sentence's lines is layout, and what varies is data. From
//
//	Day 1 |**
//	Day 2 |*****
//
// it follows that the bar is punctuation and the stars are data. Blanks, line breaks and
// letter case are judged in the same way.

func (m *Model) learnSentences(s *source) {
	m.learnRules()
	m.dropWordsThatAreData()
	m.style = harmless.Style{Words: m.vocabulary.words, Near: m.exam.Near}
	m.surveySentences()
	m.learnNotation(s)
	m.learnEchoes()
	for _, c := range m.exam.Cases {
		lines := m.expectedLines(c.Expected, readInput(c.Input))
		statements := m.statementsOf(lines)
		m.expected[[2]string{c.Input, c.Expected}] = statements
		for i, l := range lines {
			if said := statements[i]; said.label == "" && !c.Hidden {
				said.label = said.template(l)
			}
		}
	}
	m.learnHeadings()
	m.learnCopies()
	m.learnWhetherLabelsAreOptional()
}

func (m *Model) casesStatements(c Case) []statement {
	return m.expected[[2]string{c.Input, c.Expected}]
}

func hasOnlySymbols(l scan.Line) bool {
	return !slices.ContainsFunc(l.Tokens, func(t scan.Token) bool { return t.Kind == scan.Word || t.Kind == scan.Number })
}

// learnRules finds the lines, such as "-----", that only decorate. Each is in every case,
// and has a symbol that no row of a drawing has. The "*" at the top of every triangle does not.
func (m *Model) learnRules() {
	casesWith := map[string]int{}
	for _, c := range m.exam.Cases {
		seen := map[string]bool{}
		for l := range scan.Lines(m.prompts.strip(c.Expected)) {
			if hasOnlySymbols(l) && !seen[l.Text] {
				seen[l.Text] = true
				casesWith[l.Text]++
			}
		}
	}
	drawnWith := map[rune]bool{' ': true}
	for text, count := range casesWith {
		for _, r := range text {
			drawnWith[r] = drawnWith[r] || count < len(m.exam.Cases)
		}
	}
	m.rules = map[string]bool{}
	for text, count := range casesWith {
		const shortestRule = 3
		isNew := strings.ContainsFunc(text, func(r rune) bool { return !drawnWith[r] })
		m.rules[text] = m.distinct > 1 && count == len(m.exam.Cases) && isNew && len(text) >= shortestRule
	}
}

func (m *Model) expectedLines(expected string, in input) []line {
	lines := make([]line, 0, strings.Count(expected, "\n"))
	for scanned := range scan.Lines(m.prompts.strip(expected)) {
		if !m.rules[scanned.Text] {
			lines = append(lines, m.vocabulary.read(scanned, in.has))
		}
	}
	return lines
}

// mostRepeats is how often a word of wording may come in one line. "Fizz" in
// "1 2 Fizz 4 Buzz Fizz 7 8 Fizz" is one of a list's values.
const mostRepeats = 2

// dropWordsThatAreData takes out of the vocabulary the words of lists, and any whose
// letter case or accents are all that tells two expected lines apart.
func (m *Model) dropWordsThatAreData() {
	spellings, isData := map[string][]string{}, map[string]bool{}
	counts := map[string]*spread{}
	for _, c := range m.exam.Cases {
		for _, l := range m.expectedLines(c.Expected, readInput(c.Input)) {
			var spelt []string
			repeats := map[string]int{}
			for i, t := range l.Tokens {
				if l.isWording[i] {
					spelt = append(spelt, t.Text)
					repeats[scan.Fold(t.Text)]++
				}
			}
			for word, count := range repeats {
				if count > mostRepeats {
					spreadOf(counts, word).add(count)
				}
			}
			first := spellings[l.key()]
			if first == nil {
				spellings[l.key()] = spelt
			}
			for i := range first {
				isData[l.words[i]] = isData[l.words[i]] || first[i] != spelt[i]
			}
		}
	}
	for word, count := range counts {
		isData[word] = isData[word] || count.varies()
	}
	maps.DeleteFunc(isData, func(_ string, is bool) bool { return !is })
	m.vocabulary.data = isData
}

func (m *Model) surveySentences() {
	surveys := map[*sentence]*survey{}
	for _, c := range m.exam.Cases {
		in, counts := readInput(c.Input), map[*sentence]int{}
		var previous *sentence
		for _, l := range m.expectedLines(c.Expected, in) {
			said := m.sentences[l.key()]
			if said == nil {
				said = &sentence{key: l.key(), words: l.words, example: l}
				m.sentences[said.key], m.inOrder, surveys[said] = said, append(m.inOrder, said), newSurvey()
			}
			surveys[said].add(l, said == previous, func(symbol string) bool { return in.has[symbol] && !m.vocabulary.symbols[symbol] })
			counts[said]++
			previous = said
		}
		for said, count := range counts {
			surveys[said].perCase.add(count)
			said.cases++
		}
	}
	for _, said := range m.inOrder {
		surveys[said].conclude(said)
		if said.words == nil {
			m.bare = append(m.bare, said)
		}
	}
}

// sentenceOf returns the model's, or one made up on the spot for a line of a further case.
func (m *Model) sentenceOf(l line) *sentence {
	if known := m.sentences[l.key()]; known != nil {
		return known
	}
	said, only := &sentence{key: l.key(), words: l.words, example: l}, newSurvey()
	only.add(l, false, func(string) bool { return false })
	only.conclude(said)
	return said
}

// statementsOf returns one for each line, or one that stands for there being none.
func (m *Model) statementsOf(lines []line) []statement {
	statements := make([]statement, len(lines))
	for i, l := range lines {
		said := m.sentenceOf(l)
		follows := i > 0 && statements[i-1].key == said.key
		statements[i] = statement{sentence: said, values: said.valuesOf(l, follows), text: l.Text, number: l.Number}
	}
	return statements
}

var (
	zeroFlag  = regexp.MustCompile(`%0[\d*]|%\.\d+l*[dui]`)
	hexFormat = regexp.MustCompile(`%[-0-9]*l*[xX]|(?i:abcdef)`)
	// clockField is two digits beside a colon, a slash or a dash.
	clockField = regexp.MustCompile(`\b0\d[:/-]\d|\d[:/-]0\d\b`)
)

func (m *Model) learnNotation(s *source) {
	if s == nil {
		m.style.PadsWithZeros = slices.ContainsFunc(m.exam.Cases, func(c Case) bool { return clockField.MatchString(c.Expected) })
		return
	}
	m.style.PadsWithZeros = slices.ContainsFunc(s.literals, zeroFlag.MatchString)
	m.style.PrintsHex = slices.ContainsFunc(s.literals, hexFormat.MatchString)
}

// learnEchoes finds an exam whose output is mostly its input's own numbers. It can only
// be about their layout, so that is held to the letter.
func (m *Model) learnEchoes() {
	numbers := m.sentences[bareNumbers]
	if numbers == nil {
		return
	}
	echoes, lists := 0, 0
	for _, c := range m.exam.Cases {
		given := readInput(c.Input).values
		if len(given) > 1 {
			lists++
		}
		isSameNumber := func(a, b string) bool { return strings.TrimLeft(a, "0") == strings.TrimLeft(b, "0") }
		if len(given) > 1 && slices.EqualFunc(given, readInput(m.prompts.strip(c.Expected)).values, isSameNumber) {
			echoes++
		}
	}
	if lists > 1 && 10*echoes >= 9*lists {
		numbers.form, numbers.copied, numbers.isAlone = prose, nil, true
	}
}

// learnHeadings finds the bare sentences that state nothing: those that every case has
// equally often, and those that always and alone come before some sentence with values.
func (m *Model) learnHeadings() {
	before, after := map[*sentence]map[*sentence]bool{}, map[*sentence]map[*sentence]bool{}
	for _, c := range m.exam.Cases {
		var previous *sentence
		for _, st := range append(slices.Clip(m.casesStatements(c)), statement{}) {
			if st.sentence != previous || previous != nil && previous.isBare() {
				addTo(before, st.sentence, previous)
				addTo(after, previous, st.sentence)
			}
			previous = st.sentence
		}
	}
	for _, s := range m.inOrder {
		if !s.isBare() || m.distinct < 2 {
			continue
		}
		s.isHeading = s.cases == len(m.exam.Cases) && s.perCase > 0
		for next := range after[s] {
			isItsLabel := len(after[s]) == 1 && next != nil && next.words == nil && len(before[next]) == 1
			s.isHeading = s.isHeading || isItsLabel
		}
	}
}

func addTo(sets map[*sentence]map[*sentence]bool, key, member *sentence) {
	if sets[key] == nil {
		sets[key] = map[*sentence]bool{}
	}
	sets[key][member] = true
}

// leastToShowCopying is how many lines it takes to believe that a value is always a copy.
const leastToShowCopying = 3

// learnCopies finds the values that take no working out. In a sentence that comes once,
// such a value is always at the same place in the input; the largest of a list is not. In
// one that repeats, it is anywhere in the input, or counts the lines.
func (m *Model) learnCopies() {
	type slot struct {
		*sentence
		index int
	}
	type origins struct {
		lines, inInput int
		// by counts the lines whose value is at each place in the input, or so far from their turn.
		// Turns are counted among its own lines, and among all that start with its first word.
		byPlace, byTurn, bySharedTurn map[int]int
	}
	all := map[slot]*origins{}
	for _, c := range m.exam.Cases {
		in, turns, sharedTurns := readInput(c.Input), map[*sentence]int{}, map[string]int{}
		for _, st := range m.casesStatements(c) {
			firstWord, _, _ := strings.Cut(st.key, " ")
			for i := range st.copied {
				if all[slot{st.sentence, i}] == nil {
					all[slot{st.sentence, i}] = &origins{byPlace: map[int]int{}, byTurn: map[int]int{}, bySharedTurn: map[int]int{}}
				}
				o, value := all[slot{st.sentence, i}], st.values[i]
				o.lines++
				if in.has[value] {
					o.inInput++
				}
				for place, given := range in.values[:min(len(in.values), mostFigures)] {
					if given == value {
						o.byPlace[place]++
					}
				}
				if number, err := strconv.Atoi(value); err == nil {
					o.byTurn[number-turns[st.sentence]]++
					o.bySharedTurn[number-sharedTurns[firstWord]]++
				}
			}
			turns[st.sentence]++
			sharedTurns[firstWord]++
		}
	}
	for at, o := range all {
		repeats := at.perCase != 1 && o.lines > at.cases
		counts := repeats && max(o.byTurn[0], o.byTurn[1], o.bySharedTurn[0], o.bySharedTurn[1]) == o.lines
		hasOnePlace := slices.Contains(slices.Collect(maps.Values(o.byPlace)), o.lines)
		isListed := repeats && o.inInput == o.lines && at.perCase == 0
		isWholeAnswer := at.words == nil && len(at.copied) == 1
		at.copied[at.index] = o.lines >= leastToShowCopying && (counts || hasOnePlace || isListed) && !isWholeAnswer
	}
}

// learnWhetherLabelsAreOptional looks whether every case with values has the same
// sentences for them, in the same order. "Profit: 3" and "Loss: 3" need their labels.
func (m *Model) learnWhetherLabelsAreOptional() {
	var first []*sentence
	m.labelsAreOptional = true
	for _, c := range m.exam.Cases {
		var order []*sentence
		for _, st := range m.casesStatements(c) {
			if !st.isBare() {
				order = append(order, st.sentence)
			}
		}
		order = slices.Compact(order)
		if first == nil {
			first = order
		}
		m.labelsAreOptional = m.labelsAreOptional && (order == nil || slices.Equal(order, first))
	}
	// Nothing would show where one list ends and the next begins.
	lists := slices.DeleteFunc(slices.Clone(first), func(s *sentence) bool { return s.isAlone || s.form == figures && s.perCase > 0 })
	m.labelsAreOptional = m.labelsAreOptional && len(lists) < 2
}
