package facts

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// A sentence of the program's own is guessed to mean whichever of the model's it comes
// with. If "The rest is 2, and it goes 3 times" comes where "Quotient: 3" and
// "Remainder: 2" are expected, and so on in other cases, then its first value is the
// remainder and its second the quotient. Its words count only to break a tie.

// An ownSentence is all of a program's lines that have one wording, which is not the model's.
type ownSentence struct {
	sentence
	// lines counts those that were studied, and arity their values.
	lines int
	arity spread
	// inCases counts the finished runs that have it, and turns how often each run does.
	inCases int
	turns   spread
	votes   map[*sentence]*votes
	// means is empty if it stands for nothing. isRemark is then true if it may be passed over.
	means    []meaning
	isRemark bool
	// isChecked is true if it occurs in an output that the check has accepted.
	isChecked bool
}

// A meaning is one of the model's sentences that an own one states, or some of.
type meaning struct {
	*sentence
	// from gives the own value for each of the model's, or -1. It is nil if they simply go in order.
	from []int
}

// votes count an own sentence's lines by how they agree with those of one of the model's.
type votes struct {
	// together is how many have such a line in their case, and whole one with all the same values.
	together, whole int
	// values counts by the own value's index, and then the model's.
	values [mostFigures][mostFigures]int
}

// Only the start of the first outputs is studied, so that the work has a bound.
const (
	mostStudiedCases = 200
	mostStudiedLines = 60
	mostOwnSentences = 200
)

// study counts how one output's own sentences agree with the expected ones. It
// returns how often each comes.
func (r *Reading) study(p *printout) (turns map[*ownSentence]int) {
	lines := r.linesOf(p)
	lines = lines[:min(len(lines), mostStudiedLines)]
	// What the program says in the model's words is not there to be meant again.
	saidPlainly := map[*sentence]int{}
	for _, l := range lines {
		saidPlainly[l.said]++
	}
	open := map[*sentence][]statement{}
	for _, st := range p.expected[:min(len(p.expected), mostStudiedLines)] {
		open[st.sentence] = append(open[st.sentence], st)
	}
	for s, statements := range open {
		if saidPlainly[s] >= len(statements) || s.key == nothing {
			delete(open, s)
		} else {
			r.unsaid[s] += len(statements) - saidPlainly[s]
		}
	}
	turns = map[*ownSentence]int{}
	for _, l := range lines {
		own := r.ownSentenceOf(l)
		if own == nil {
			continue
		}
		own.lines++
		own.arity.add(len(own.valuesOf(l.line, false)))
		for s, statements := range open {
			r.vote(own, l, s, statements, turns[own])
		}
		turns[own]++
	}
	return turns
}

// ownSentenceOf returns nil for a line in the model's words, and once there are too many.
func (r *Reading) ownSentenceOf(l printedLine) *ownSentence {
	if l.said == nil && r.own[l.ownKey] == nil && len(r.own) < mostOwnSentences {
		r.own[l.ownKey] = &ownSentence{sentence: sentence{key: l.ownKey, words: l.words, form: list, example: l.line}, votes: map[*sentence]*votes{}}
	}
	return r.own[l.ownKey]
}

func (r *Reading) vote(own *ownSentence, l printedLine, s *sentence, statements []statement, turn int) {
	if s.example.File != l.File {
		return
	}
	if own.votes[s] == nil {
		own.votes[s] = &votes{}
	}
	v := own.votes[s]
	if turn < len(statements) {
		v.together++
	}
	asWhole := statement{values: s.valuesOf(l.line, false)}
	if slices.ContainsFunc(statements, func(want statement) bool { return r.sameValues(&want, &asWhole) }) {
		v.whole++
	}
	values := own.valuesOf(l.line, false)
	for i, value := range values[:min(len(values), mostFigures)] {
		for slot := range s.copied {
			if slices.ContainsFunc(statements, func(want statement) bool { return r.model.style.SameValue(want.values[slot], value) }) {
				v.values[i][slot]++
			}
		}
	}
}

// A proposal is that an own sentence means one of the model's, or one value of it.
type proposal struct {
	own  *ownSentence
	said *sentence
	// value is the own one's index and slot the model's, or both are -1 for the whole.
	value, slot int
	// agreement is from 0 to 1, and is 1 if neither ever comes without the other.
	agreement float64
}

const (
	// leastAgreement is low, since a program in its own words may be right in few cases.
	// Whatever is proposed goes to the examiner.
	leastAgreement = 0.2
	// A sentence with no figure to bear it out must mostly come where the model's does.
	leastBareShare = 0.5
)

func (r *Reading) proposals() (all []proposal) {
	for _, key := range slices.Sorted(maps.Keys(r.own)) {
		own := r.own[key]
		for _, s := range r.model.inOrder {
			v := own.votes[s]
			if v == nil || r.model.contradicts(own, s) {
				continue
			}
			propose := func(value, slot, votes int) {
				agreement := 2 * float64(votes) / float64(own.lines+r.unsaid[s])
				// Several own sentences may share one of the model's, as "1 day" and "2 days" do.
				if agreement >= leastAgreement || votes == own.lines && s.worksOut() {
					all = append(all, proposal{own: own, said: s, value: value, slot: slot, agreement: agreement})
				}
			}
			isBanner := r.banners[own.example.Text] && !own.turns.varies()
			switch {
			case s.isHeading != isBanner && !s.worksOut():
			case !s.worksOut() && own.arity.most == 0:
				if r.seesVariety && float64(v.together) >= leastBareShare*float64(own.lines) {
					propose(-1, -1, v.together)
				}
			case s.isBare():
				// Its figures must be no more than wording, as 1 is for "yes".
			default:
				propose(-1, -1, v.whole)
			}
			if own.arity.varies() || isBanner {
				continue
			}
			for value := range min(own.arity.most, mostFigures) {
				for slot := range s.copied {
					propose(value, slot, v.values[value][slot])
				}
			}
		}
	}
	slices.SortStableFunc(all, func(a, b proposal) int {
		return cmp.Or(cmp.Compare(b.rank(), a.rank()), sharedWords(b.own, b.said)-sharedWords(a.own, a.said))
	})
	return all
}

// contradicts reports whether an own sentence is unlikely to mean one of the model's,
// whatever its values: it has another operator, or only the words of another sentence.
func (m *Model) contradicts(own *ownSentence, s *sentence) bool {
	operators := func(s *sentence) []string {
		return slices.DeleteFunc(slices.Clone(s.words), func(word string) bool { return !strings.ContainsAny(word, "<>=") })
	}
	if theirs, ours := operators(&own.sentence), operators(s); len(theirs) > 0 && len(ours) > 0 && !slices.Equal(theirs, ours) {
		return true
	}
	return sharedWords(own, s) == 0 && own.words != nil && slices.ContainsFunc(m.inOrder, func(other *sentence) bool {
		return sharedWords(own, other) == len(own.words) && other.group != s.group && len(other.copied) == len(s.copied) && !other.isHeading
	})
}

// rank puts a whole sentence before its values, and a worked-out value before a copy,
// unless they agree much less.
func (p proposal) rank() float64 {
	switch {
	case p.slot < 0:
		return p.agreement
	case p.said.copied[p.slot] && p.said.worksOut():
		return 0.1 * p.agreement
	}
	return 0.9 * p.agreement
}

func sharedWords(own *ownSentence, s *sentence) (count int) {
	for _, word := range own.words {
		if slices.Contains(s.words, word) {
			count++
		}
	}
	return count
}

// chooseMeanings takes the best proposals that do not clash.
func (r *Reading) chooseMeanings() {
	type place struct {
		*sentence
		slot int
	}
	taken := map[place]int{}
	for _, p := range r.proposals() {
		slots := []int{p.slot}
		if p.slot < 0 {
			slots = p.said.facts()
		}
		isFull := slices.ContainsFunc(slots, func(slot int) bool {
			already := taken[place{p.said, slot}]
			return already > 0 && already+p.own.lines/2 > r.unsaid[p.said] || p.slot >= 0 && taken[place{p.said, -1}] >= r.unsaid[p.said]
		})
		if !isFull && p.own.accept(p) {
			for _, slot := range slots {
				taken[place{p.said, slot}] += p.own.lines
			}
		}
	}
	for _, own := range r.own {
		slices.SortStableFunc(own.means, func(a, b meaning) int {
			return slices.Index(r.model.inOrder, a.sentence) - slices.Index(r.model.inOrder, b.sentence)
		})
	}
}

// learnMeanings studies some printouts. The check has accepted all but the first so many.
func (r *Reading) learnMeanings(printouts []*printout, unchecked int) {
	finished := 0
	for i, p := range printouts {
		for own, count := range r.study(p) {
			own.turns.add(count)
			own.isChecked = own.isChecked || i >= unchecked
			if !p.Stopped {
				own.inCases++
			}
		}
		if !p.Stopped {
			finished++
		}
	}
	r.chooseMeanings()
	// Beside a verdict that never varies, another line might be the opposite one.
	mayRemark := r.seesVariety || !slices.ContainsFunc(r.model.inOrder, (*sentence).isBare)
	for _, own := range r.own {
		// A line that comes whatever the answer is may be a prompt, or a step of the working.
		isAlways := mayRemark && own.inCases == finished && finished >= r.finished && own.words != nil
		own.isRemark = own.means == nil && (isAlways || r.banners[own.example.Text])
	}
}

// accept adds a proposal to the sentence's meanings, unless it contradicts them.
func (own *ownSentence) accept(p proposal) bool {
	if p.slot < 0 {
		isFirst := own.means == nil
		if isFirst {
			own.means = []meaning{{sentence: p.said}}
		}
		return isFirst
	}
	isUsed := slices.ContainsFunc(own.means, func(m meaning) bool { return m.from == nil || slices.Contains(m.from, p.value) })
	at := slices.IndexFunc(own.means, func(m meaning) bool { return m.sentence == p.said })
	switch {
	case isUsed, at >= 0 && own.means[at].from[p.slot] >= 0:
		return false
	case at >= 0:
		own.means[at].from[p.slot] = p.value
	case p.said.copied[p.slot] && (p.said.worksOut() || own.means != nil):
		return false // a copy of the input is no sign of which sentence is meant
	default:
		from := slices.Repeat([]int{-1}, len(p.said.copied))
		from[p.slot] = p.value
		own.means = append(own.means, meaning{sentence: p.said, from: from})
	}
	return true
}
