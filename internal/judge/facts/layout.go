package facts

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"grader/internal/judge/scan"
)

// An output can be right in a way that no sentence explains: a board with its rows
// numbered, or 1 and 0 for "yes" and "no". Such a program is not marked down in silence.
// A few of its whole outputs go to the examiner, beside the expected ones.

// mostLayouts is how many outputs are shown, each with another answer.
const mostLayouts = 2

// layouts returns the wordings for a program whose layout needs a person, or nil.
func (f *findings) layouts(r *Reading, p Program) (wordings []Wording) {
	doubtful := f.unexplained
	// A layout shows in most outputs, or in all that are wrong. A bug gives the right data only by luck.
	isThroughout := 2*len(f.unread) >= len(p.Answers) && 3*len(f.unread) >= 2*f.wrong
	if (isThroughout || len(f.unread) == f.wrong) && r.tellsAnswersApart(f.unread) {
		doubtful = slices.Concat(f.unread, doubtful)
	}
	pairOf := func(a Answer) Pair { return Pair{They: shown(a.Output), Model: shown(a.Expected)} }
	isRuled := func(a Answer) bool {
		return slices.ContainsFunc(p.Rulings, func(ruling Ruling) bool { return slices.Contains(ruling.Pairs, pairOf(a)) })
	}
	// Those that the examiner has seen come first, so that a ruling outlives new cases.
	var ruled, others []Answer
	for _, a := range doubtful {
		if isRuled(a) {
			ruled = append(ruled, a)
		} else {
			others = append(others, a)
		}
	}
	// The very shortest outputs show too little of a layout.
	slices.SortStableFunc(others, func(a, b Answer) int { return cmp.Compare(len(a.Expected), len(b.Expected)) })
	others = slices.Concat(others[len(others)/4:], others[:len(others)/4])
	seen := map[string]bool{}
	for _, a := range slices.Concat(ruled, others) {
		if answer := answerIn(r.model.expectedFor(a)); !seen[answer] && len(wordings) < mostLayouts {
			seen[answer] = true
			wordings = append(wordings, Wording{Pair: pairOf(a), Example: pairOf(a)})
		}
	}
	return wordings
}

// tellsAnswersApart is false if one output is given for two answers.
func (r *Reading) tellsAnswersApart(answers []Answer) bool {
	answerFor := map[string]string{}
	for _, a := range answers {
		answer := answerIn(r.model.expectedFor(a))
		if first, isKnown := answerFor[a.Output]; isKnown && first != answer {
			return false
		}
		answerFor[a.Output] = answer
	}
	return true
}

// mayBeRight reports whether an answer that was read as wrong could be right in a layout of its own.
func (r *Reading) mayBeRight(s *sheet) bool {
	if s.Stopped || s.overflows || strings.TrimSpace(s.text) == "" {
		return false
	}
	return r.codes[s.Output] == answerIn(s.expected) || s.hasSameCharacters() || r.hasOwnLayout(s) && r.holdsAllValues(s) || r.isRecast(s)
}

// learnCodes finds a program that has an output of its own for each of a few answers,
// such as "yes" for 1 and "no" for 0.
func (r *Reading) learnCodes(answers []Answer) {
	codes, outputs, expected := map[string]string{}, map[string]string{}, map[string]bool{}
	for _, a := range answers {
		answer := answerIn(r.model.expectedFor(a))
		if cmp.Or(codes[a.Output], answer) != answer || cmp.Or(outputs[answer], a.Output) != a.Output {
			return
		}
		codes[a.Output], outputs[answer], expected[strings.TrimSpace(a.Expected)] = answer, a.Output, true
	}
	for output := range codes {
		// The model's own answers, exchanged, are simply wrong. So are other numbers for its numbers.
		if expected[strings.TrimSpace(output)] || !r.hasOwnLayout(r.compare(r.open(answers[slices.IndexFunc(answers, func(a Answer) bool { return a.Output == output })]))) {
			return
		}
	}
	if len(codes) > 1 && 2*len(codes) <= len(answers) {
		r.codes = codes
	}
}

// hasOwnLayout reports whether what is wrong with an answer is in lines that are not the
// model's. A line in the model's own words, in the wrong place, is a plain mistake.
func (r *Reading) hasOwnLayout(s *sheet) bool {
	var strays []*printedStatement
	for _, m := range s.marks {
		if m.got != nil && !m.isRight() && m.got.key != nothing {
			strays = append(strays, m.got)
		}
	}
	for i := range s.surplus {
		strays = append(strays, &s.surplus[i].printedStatement)
	}
	isOwn := func(st *printedStatement) bool {
		isEcho := slices.Contains(s.input.texts, st.text) && s.surplus != nil
		hasMoreFigures := st.words != nil && st.form == figures && len(st.values) > len(st.copied)
		return st.own != nil || st.group == nil || isEcho || hasMoreFigures
	}
	return slices.ContainsFunc(strays, isOwn) && !slices.ContainsFunc(strays, func(st *printedStatement) bool { return !isOwn(st) && st.words != nil })
}

// holdsAllValues reports whether the values that must be worked out are all printed, in order.
func (r *Reading) holdsAllValues(s *sheet) bool {
	var printed []string
	for l := range scan.Lines(s.text) {
		for _, t := range l.Tokens {
			printed = append(printed, t.Text)
		}
	}
	for _, st := range s.expected {
		for i, value := range st.values {
			if i < len(st.copied) && st.copied[i] {
				continue
			}
			for _, t := range scan.Tokens(value) {
				at := slices.IndexFunc(printed, func(got string) bool { return r.model.style.SameValue(t.Text, got) })
				if at < 0 {
					return false
				}
				printed = printed[at+1:]
			}
		}
	}
	return true
}

// hasSameCharacters reports whether each line of data alone is right but for its spacing,
// its numbering or its frame, and every other line is right. Where the blanks draw a
// shape, they may only be stretched.
func (s *sheet) hasSameCharacters() bool {
	var want, got []placed
	row := 0
	for _, m := range s.marks {
		switch {
		case m.want.isHeading:
		case m.want.words != nil || m.want.key == nothing:
			if !m.isRight() {
				return false
			}
		default:
			want = append(want, m.want.characters(m.want.text, row)...)
			if m.got != nil {
				got = append(got, m.want.characters(m.got.text, row)...)
			}
			row++
		}
	}
	for _, extra := range s.surplus {
		isRuler := extra.words == nil && !strings.ContainsFunc(extra.text, isLetter) && extra.form == drawing && !extra.couldDraw(extra.text)
		if !isRuler {
			return false
		}
	}
	return want != nil && slices.EqualFunc(want, got, func(a, b placed) bool { return a.character == b.character && a.row == b.row }) && isStretched(want, got)
}

// A placed character is one of a line of data. Its column is -1 where that does not matter.
type placed struct {
	character   rune
	row, column int
}

func (s *sentence) characters(text string, row int) (all []placed) {
	for column, r := range []rune(text) {
		isData := unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune(s.symbols, r) || s.form == prose && !unicode.IsSpace(r)
		if s.form == drawing && !strings.ContainsRune(s.symbols, r) {
			isData = unicode.IsLetter(r)
		}
		if !s.isIndented && s.form != prose {
			column = -1
		}
		if isData || r == '-' && s.form != drawing {
			all = append(all, placed{r, row, column})
		}
	}
	return all
}

// isStretched reports whether each character's column is the same function of the expected one, a·column + b.
func isStretched(want, got []placed) bool {
	first := slices.IndexFunc(want, func(p placed) bool { return p.column >= 0 })
	if first < 0 {
		return true
	}
	other := slices.IndexFunc(want, func(p placed) bool { return p.column >= 0 && p.column != want[first].column })
	if other < 0 {
		return false
	}
	wantSpan, gotSpan := want[other].column-want[first].column, got[other].column-got[first].column
	for i := range want {
		if want[i].column >= 0 && (got[i].column-got[first].column)*wantSpan != (want[i].column-want[first].column)*gotSpan {
			return false
		}
	}
	return wantSpan*gotSpan > 0
}
