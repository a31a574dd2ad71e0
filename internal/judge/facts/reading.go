package facts

import (
	"bytes"
	"crypto/sha256"
	"maps"
	"regexp"
	"slices"
	"strings"

	"grader/internal/judge/harmless"
	"grader/internal/judge/scan"
	"grader/reference"
)

// A Program is what is known of one that is to be judged.
type Program struct {
	// Answers are to the cases that count.
	Answers []Answer
	// Source is empty if it is not known.
	Source string
	// Rulings are the examiner's on wordings, oldest first.
	Rulings []Ruling
	// IsPlain reports whether an answer looks like the expected one, so that there is nothing to read. It may be nil.
	IsPlain func(Answer) bool
	// AllOrNothing is true if a wrong case earns nothing, so that its wording does not matter.
	AllOrNothing bool
}

// A Reading is how one program words its answers. It is safe for concurrent use.
type Reading struct {
	model      *Model
	prompts    prompts
	vocabulary vocabulary
	// banners are the lines that it prints whatever the input.
	banners map[string]bool
	// symbols turns the program's own into those that the model draws with, or is nil.
	symbols *strings.Replacer
	// own are its sentences that are not the model's, by their keys.
	own map[string]*ownSentence
	// unsaid counts the expected lines of each sentence that it has not printed in the model's words.
	unsaid map[*sentence]int
	// misses counts the studied outputs that have each of the model's sentences wrong.
	misses map[*sentence]int
	// codes gives the answer for each output, if it has one of its own for each of a few.
	codes map[string]string
	// finished is how many of its runs a line must be in to be always there.
	finished int
	// seesVariety is false if its cases all have one answer, so that nothing shows what its words depend on.
	seesVariety bool
	// layout is the examiner's word on the outputs that could not be read or checked.
	layout   State
	verdicts map[Answer]Verdict

	// Wordings are the guesses that its mark rests on.
	Wordings []Wording
}

// A Verdict is how one answer did.
type Verdict struct {
	// Right is true if all its data is. That may rest on one of the Reading's Wordings.
	Right  bool
	Shares []Share
	// Reason and Boards describe the first mistake.
	Reason string
	Boards *reference.Boards
	// Unfamiliar is true if that mistake is in a sentence that no case has shown.
	Unfamiliar bool
}

// A printout is an answer, read into lines.
type printout struct {
	Answer
	input    input
	expected []statement
	// text is the output without its prompts, in the model's notation.
	text string
	// mayBeData are the words that the input or the expected values explain.
	mayBeData map[string]bool
	// overflows is true if there was far more than is worth reading.
	overflows bool
	// remarks are the own sentences that translate has passed over.
	remarks []*ownSentence
}

// Read studies a program's answers together, and judges each.
func (m *Model) Read(p Program) *Reading {
	r := m.newReading(p)
	var checked, unchecked []Answer
	for _, a := range p.Answers {
		switch {
		case p.IsPlain != nil && p.IsPlain(a):
		case r.isHarmless(r.open(a)):
			checked = append(checked, a)
		default:
			unchecked = append(unchecked, a)
		}
	}
	for _, a := range checked {
		r.verdicts[a] = Verdict{Right: true, Shares: m.FullShares(a)}
	}
	if unchecked != nil {
		r.guess(p, checked, unchecked)
	}
	r.refuseSharedOutputs(p.Answers)
	return r
}

func (m *Model) newReading(p Program) *Reading {
	r := &Reading{model: m, own: map[string]*ownSentence{}, unsaid: map[*sentence]int{}, verdicts: map[Answer]Verdict{}}
	// With no whole output to go by, the broken ones must do.
	finished := slices.DeleteFunc(slices.Clone(p.Answers), func(a Answer) bool { return a.Stopped })
	if len(finished) == 0 {
		finished = p.Answers
	}
	samples, distinct := make([]sample, len(finished)), map[string]bool{}
	for i, a := range finished {
		samples[i], distinct[a.Expected] = sample{input: a.Input, output: m.prompts.strip(worthReading(a))}, true
	}
	r.finished = min(len(finished), mostStudiedCases)
	own := readSource(p.Source)
	r.prompts = learnPrompts(own, samples, m.states)
	samples = r.prompts.stripAll(samples)
	r.vocabulary = m.vocabulary.with(learnVocabulary(own, samples))
	r.seesVariety = len(distinct) > 1
	if r.seesVariety {
		r.learnBanners(samples)
	}
	return r
}

// states reports whether an expected line has some text, which is then no prompt.
func (m *Model) states(text *regexp.Regexp) bool {
	return slices.ContainsFunc(m.inOrder, func(s *sentence) bool { return text.MatchString(s.example.Text) })
}

// worthReading is no more of an output than could be an answer, so that a flood costs little.
func worthReading(a Answer) string {
	const allowance = 16 << 10
	return a.Output[:min(len(a.Output), 8*(len(a.Expected)+len(a.Input))+allowance)]
}

// learnBanners finds the lines that are in every output, and that the model could not print.
func (r *Reading) learnBanners(samples []sample) {
	var common map[string]bool
	for _, s := range samples {
		here := map[string]bool{}
		for text := range strings.Lines(s.output) {
			if text = strings.TrimRight(text, " \t\r\n"); common == nil || common[text] {
				here[text] = true
			}
		}
		common = here
	}
	r.banners = map[string]bool{}
	for _, text := range slices.Sorted(maps.Keys(common)) {
		for scanned := range scan.Lines(text) {
			l := r.vocabulary.read(scanned, nil)
			hasWords := slices.ContainsFunc(l.words, func(word string) bool { return strings.ContainsFunc(word, isLetter) })
			isRule := hasOnlySymbols(scanned) && !r.model.isRow(text) && !slices.ContainsFunc(l.Tokens, func(t scan.Token) bool { return t.Kind == scan.Operator })
			r.banners[text] = isRule || hasWords && !r.model.hasWordsOf(l)
		}
	}
}

// isRow reports whether a line could be a row of one of the model's drawings.
func (m *Model) isRow(text string) bool {
	return !m.rules[text] && slices.ContainsFunc(m.bare, func(s *sentence) bool {
		return s.couldDraw(text) || s.form == prose
	})
}

// shortestStem is how many letters two words must start with to be forms of one.
const shortestStem = 4

// hasWordsOf reports whether a line is one of the model's sentences or the start of one, or
// speaks of what a verdict does. "All passed" may be an answer where the model prints "pass".
func (m *Model) hasWordsOf(l line) bool {
	isEchoed := func(word string) bool {
		return len(word) >= shortestStem && slices.ContainsFunc(l.words, func(own string) bool { return strings.HasPrefix(own, word) })
	}
	return slices.ContainsFunc(m.inOrder, func(s *sentence) bool {
		if !s.worksOut() && !s.isHeading && slices.ContainsFunc(s.words, isEchoed) {
			return true
		}
		isLabel := len(l.words) < len(s.words) && !s.isBare() && m.style.SameWords(s.words[:len(l.words)], l.words) == len(l.words)
		return s.words != nil && (isLabel || m.style.SameWords(s.words, l.words) == len(l.words))
	})
}

func (r *Reading) open(a Answer) *printout {
	output := worthReading(a)
	p := &printout{Answer: a, input: readInput(a.Input), expected: r.model.expectedFor(a), overflows: len(output) < len(a.Output)}
	p.text = r.model.style.InNotationOf(a.Expected, r.prompts.strip(r.model.prompts.strip(output)))
	p.mayBeData = p.input.has
	for _, st := range p.expected {
		for _, value := range st.values {
			if !strings.ContainsFunc(value, isLetter) {
				continue
			}
			for _, t := range scan.Tokens(value) {
				p.mayBeData[t.Text] = p.mayBeData[t.Text] || t.Kind == scan.Word
			}
		}
	}
	return p
}

// isHarmless asks the check, and nothing else.
func (r *Reading) isHarmless(p *printout) bool {
	m := r.model
	read := func(scanned scan.Line) line { return r.vocabulary.read(scanned, p.mayBeData) }
	var expected []harmless.Expected
	for i, l := range m.expectedLines(p.Expected, readInput(p.Input)) {
		follows := i > 0 && p.expected[i-1].key == p.expected[i].key
		expected = append(expected, m.asExpected(l, p.expected[i], follows, read))
	}
	var printed []harmless.Printed
	for l := range scan.Lines(p.text) {
		isRow := hasOnlySymbols(l) && m.isRow(l.Text)
		printed = append(printed, harmless.Printed{Line: l, IsBanner: r.banners[l.Text] || m.rules[l.Text], IsRow: isRow})
	}
	return !p.overflows && m.style.Check(expected, printed)
}

// Weigh judges one of the answers that were read, or any further one of the same program.
func (r *Reading) Weigh(a Answer) Verdict {
	if verdict, known := r.verdicts[a]; known {
		return verdict
	}
	p := r.open(a)
	if r.isHarmless(p) {
		return Verdict{Right: true, Shares: r.model.FullShares(a)}
	}
	return r.verdictOn(r.compare(p))
}

// verdictOn is for an answer that the check has not accepted.
func (r *Reading) verdictOn(s *sheet) Verdict {
	switch {
	case s.isRight() && r.layout == Rejected && !s.usesOwnWording():
		return r.refusal(s.Answer, "The examiner does not accept the way that the answers are laid out.")
	case s.isRight(), r.layout == Accepted && r.mayBeRight(s):
		return Verdict{Right: true, Shares: r.model.FullShares(s.Answer)}
	}
	verdict := r.firstMistake(s)
	verdict.Shares = s.shares()
	return verdict
}

func (r *Reading) refusal(a Answer, reason string) Verdict {
	shares := r.model.FullShares(a)
	for i := range shares {
		shares[i] = shares[i].Lost()
	}
	return Verdict{Shares: shares, Reason: reason}
}

// answerIn is a digest of what an expected output says, apart from what only repeats the input.
func answerIn(expected []statement) string {
	var answer bytes.Buffer
	for _, st := range expected {
		answer.WriteString(st.key)
		for i, value := range st.values {
			if i >= len(st.copied) || !st.copied[i] {
				answer.WriteString("\x00" + value)
			}
		}
		answer.WriteByte('\n')
	}
	digest := sha256.Sum256(answer.Bytes())
	return string(digest[:])
}

// refuseSharedOutputs is the last guard: an output that is the same for cases with
// different answers is right for none of them, unless it is the expected one itself.
func (r *Reading) refuseSharedOutputs(answers []Answer) {
	if r.model.style.Near != nil {
		return // one number may be near enough to two
	}
	answerFor, isShared := map[string]string{}, map[string]bool{}
	claim := func(output string, a Answer) {
		answer := answerIn(r.model.expectedFor(a))
		first, isKnown := answerFor[output]
		isShared[output] = isShared[output] || isKnown && first != answer
		answerFor[output] = answer
	}
	for _, a := range answers {
		if r.verdicts[a].Right {
			claim(a.Output, a)
		}
	}
	for _, a := range answers {
		if _, isClaimed := answerFor[a.Expected]; isClaimed {
			claim(a.Expected, a)
		}
	}
	for _, a := range answers {
		if r.verdicts[a].Right && isShared[a.Output] {
			r.verdicts[a] = r.refusal(a, "The same output would have to stand for two different answers.")
		}
	}
}
