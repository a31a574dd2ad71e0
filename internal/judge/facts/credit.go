package facts

import (
	"slices"
	"strings"

	"grader/internal/judge/scan"
)

// A Share is what one case has at stake in one part.
type Share struct {
	Part   int
	Stakes []Stake
}

// A Stake is those of a share's facts that answer one question, and that the same lazy
// programs get right.
type Stake struct {
	// Question is the same in every case for one figure of one group of sentences.
	Question int
	// Lazy has a bit for each of the question's lazy programs that gets these facts right.
	Lazy uint64
	// Weight is out of Whole for all the share's stakes, and Lost is no more than Weight.
	Weight, Lost int
}

// IsRight reports whether nothing was lost.
func (s Share) IsRight() bool {
	return !slices.ContainsFunc(s.Stakes, func(stake Stake) bool { return stake.Lost > 0 })
}

// Earned is what was not lost, out of Whole.
func (s Share) Earned() (earned int) {
	for _, stake := range s.Stakes {
		earned += stake.Weight - stake.Lost
	}
	return earned
}

// Lost returns the share with all of it lost.
func (s Share) Lost() Share {
	s.Stakes = slices.Clone(s.Stakes)
	for i, stake := range s.Stakes {
		s.Stakes[i].Lost = stake.Weight
	}
	return s
}

// expectedFor returns an answer's expected statements. Those of a case are shared by
// all programs, and must not be changed.
func (m *Model) expectedFor(a Answer) []statement {
	statements, isCase := m.expected[[2]string{a.Input, a.Expected}]
	if isCase {
		return statements
	}
	return m.orSilence(m.statementsOf(m.expectedLines(a.Expected, readInput(a.Input))))
}

// blankMarks returns a mark for each of an answer's expected statements, with its part.
func (m *Model) blankMarks(a Answer, expected []statement) []mark {
	var written []string
	if m.exam.PartOf != nil {
		written = strings.Split(scan.Legible(a.Expected), "\n")
	}
	marks := make([]mark, len(expected))
	for i, st := range expected {
		marks[i].want = &expected[i]
		switch {
		case m.exam.PartOf != nil:
			marks[i].part = m.exam.PartOf(a.Name, st.lineIn(written))
		case st.group != nil:
			marks[i].part = st.group.part
		}
	}
	return marks
}

// FullShares returns those of an answer that is right.
func (m *Model) FullShares(a Answer) []Share {
	s := &sheet{printout: &printout{}, marks: m.blankMarks(a, m.expectedFor(a))}
	for i, right := range s.marks {
		if !right.want.isHeading {
			s.marks[i].lost = make([]int, len(right.want.facts()))
		}
	}
	return s.shares()
}

// lineWeight can be shared evenly among up to mostFigures facts.
const lineWeight = 840

func (st statement) weight() int64 {
	if st.group == nil {
		return lineWeight * workedWeight
	}
	return lineWeight * int64(st.group.weight)
}

// leastLoss is the share of a question that any mistake in it costs: a fifth.
const leastLoss = 5

// An account is the weight of some facts, and Whole times the weight that was lost of them.
type account struct{ weight, lost int64 }

// A topic is one group's facts in one part.
type topic struct {
	part int
	*group
}

// shares adds the facts up. A surplus line costs its topic as much as a missing one
// would, so printing every possible answer earns nothing.
func (s *sheet) shares() (shares []Share) {
	type place struct {
		topic
		ease
	}
	var places []place
	accounts, topics, parts := map[place]account{}, map[topic]account{}, map[int]int64{}
	isSpoilt := map[int]bool{}
	for _, m := range s.marks {
		for i, lost := range m.lost {
			at := place{topic: m.topic()}
			if m.want.eases != nil {
				at.ease = m.want.eases[i]
			}
			if accounts[at].weight == 0 {
				places = append(places, at)
			}
			weight := m.want.weight() / int64(len(m.lost))
			accounts[at] = account{accounts[at].weight + weight, accounts[at].lost + weight*int64(lost)}
			topics[at.topic] = account{weight: topics[at.topic].weight + weight}
			parts[at.part] += weight
			isSpoilt[at.question] = isSpoilt[at.question] || lost > 0
		}
	}
	s.chargeSurplus(topics)
	for _, at := range places {
		own, all := accounts[at], topics[at.topic]
		lost := ceilingOf(own.lost, own.weight) + ceilingOf(all.lost, all.weight)
		if isSpoilt[at.question] || all.lost > 0 {
			lost = min(max(lost, Whole/leastLoss), Whole)
		}
		weight := max(own.weight*Whole/parts[at.part], 1)
		i := slices.IndexFunc(shares, func(share Share) bool { return share.Part == at.part })
		if i < 0 {
			i, shares = len(shares), append(shares, Share{Part: at.part})
		}
		shares[i].Stakes = append(shares[i].Stakes, Stake{Question: at.question, Lazy: at.lazy, Weight: int(weight), Lost: int(ceilingOf(weight*lost, Whole))})
	}
	return shares
}

// ceilingOf rounds a quotient up, which keeps the smallest loss from vanishing.
func ceilingOf(amount, divisor int64) int64 { return (amount + divisor - 1) / divisor }

func (m mark) topic() topic { return topic{m.part, m.want.group} }

// chargeSurplus puts each surplus line to its own group if the case has that, and
// otherwise to the statement before it.
func (s *sheet) chargeSurplus(topics map[topic]account) {
	ofGroup := map[*group]topic{}
	// nearest is the last topic before each mark, or failing that the first of all.
	nearest := make([]topic, len(s.marks)+1)
	nearest[0] = s.marks[slices.IndexFunc(s.marks, func(m mark) bool { return !m.want.isHeading })].topic()
	for i, m := range s.marks {
		nearest[i+1] = nearest[i]
		if !m.want.isHeading {
			nearest[i+1], ofGroup[m.want.group] = m.topic(), m.topic()
		}
	}
	for _, extra := range s.surplus {
		at, hasItsGroup := ofGroup[extra.group]
		if !hasItsGroup || extra.group == nil {
			at = nearest[extra.before]
		}
		topics[at] = account{topics[at].weight, topics[at].lost + extra.weight()*Whole}
	}
	if last := nearest[len(s.marks)]; s.overflows {
		topics[last] = account{topics[last].weight, topics[last].weight * Whole}
	}
}
