package facts

import "slices"

// What a program said is lined up with what was expected, and then each fact is right or lost.
//
//	Expected                 Printed
//	Min: 2, max: 9           Min: 2, max: 7    one fact of two is lost
//	Sorted: 2 5 7 9          Sorted: 2 7 5 9   the fact is lost, or some of it
//	                         Done 4            surplus

// Whole is all of a fact, or of a case's share in a part.
const Whole = 1_000_000

// A sheet is the comparison of one answer.
type sheet struct {
	*printout
	// marks has one for each expected statement.
	marks   []mark
	surplus []surplus
}

// A mark is how one expected statement was answered.
type mark struct {
	want *statement
	part int
	// got is what stands in its place, or nil.
	got *printedStatement
	// lost says how much of each fact, out of Whole.
	lost []int
}

func (m mark) isRight() bool {
	return !slices.ContainsFunc(m.lost, func(lost int) bool { return lost > 0 })
}

// A surplus statement comes before the mark of that index, which may be past the last.
type surplus struct {
	printedStatement
	before int
}

func (s *sheet) isRight() bool {
	return len(s.surplus) == 0 && !s.overflows && !slices.ContainsFunc(s.marks, func(m mark) bool { return !m.isRight() })
}

// How alike two statements are. Any two may be paired, so that a wrong line costs
// only itself, but a heading stands for nothing else.
const (
	unlike = 1 + iota
	sameGroup
	sameSentence
	sameStart
	sameStatement = 7
)

func (r *Reading) likeness(want, got *statement) int {
	switch {
	case want.key != got.key && (want.isHeading || got.isHeading):
		return 0
	case want.key != got.key && want.group != nil && want.group == got.group:
		return sameGroup
	case want.key != got.key:
		return unlike
	case r.sameValues(want, got):
		return sameStatement
	case len(want.values) > 0 && len(got.values) > 0 && want.values[0] == got.values[0]:
		return sameStart
	}
	return sameSentence
}

func (r *Reading) sameValues(want, got *statement) bool {
	if len(want.values) != len(got.values) {
		return false
	}
	for i := range want.values {
		if !r.hasValue(want, got, i) {
			return false
		}
	}
	return true
}

// hasValue lets a program's own sentence leave out what only repeats the input.
func (r *Reading) hasValue(want, got *statement, i int) bool {
	switch {
	case want.values[i] == got.values[i]:
		return true
	case got.values[i] == unstated:
		return i < len(want.copied) && want.copied[i]
	}
	return want.form != prose && want.form != drawing && r.model.style.SameValue(want.values[i], got.values[i])
}

func (r *Reading) compare(p *printout) *sheet {
	said := r.translate(p)
	partners := align(len(p.expected), len(said), sameStatement, func(i, j int) int { return r.likeness(&p.expected[i], &said[j].statement) })
	s := &sheet{printout: p, marks: r.model.blankMarks(p.Answer, p.expected)}
	next, turns := 0, map[*group]int{}
	addSurplus := func(upTo, before int) {
		for ; next < upTo; next++ {
			if said[next].key != nothing {
				s.surplus = append(s.surplus, surplus{said[next], before})
			}
		}
	}
	for i, want := range p.expected {
		if j := partners[i]; j >= 0 {
			addSurplus(j, i)
			s.marks[i].got, next = &said[j], j+1
		}
		if !want.isHeading {
			s.marks[i].lost = r.lost(&want, s.marks[i].got, p.input, turns[want.group])
			turns[want.group]++
		}
	}
	addSurplus(len(said), len(p.expected))
	return s
}

// lost says how much of each of a statement's facts is wrong. The words and inputs
// around a figure earn nothing themselves, but must be right for it to count.
func (r *Reading) lost(want *statement, got *printedStatement, in input, turn int) []int {
	slots := want.facts()
	lost := slices.Repeat([]int{Whole}, len(slots))
	switch {
	case got == nil || got.key != want.key:
	case r.sameValues(want, &got.statement):
		clear(lost)
	case want.form == list && want.symbols == "":
		lost[0] = r.lostOfList(want, &got.statement, in, turn)
	case want.form == figures && len(got.values) == len(want.values):
		for i, isCopied := range want.copied {
			if isCopied && !r.hasValue(want, &got.statement, i) {
				return lost
			}
		}
		for i, slot := range slots {
			if slot >= 0 && r.hasValue(want, &got.statement, slot) {
				lost[i] = 0
			}
		}
	}
	return lost
}

// leastListLoss is what a list that is nearly right loses.
const leastListLoss = Whole / 4

// lostOfList gives a wrong list the share of its values that are right, but no more than
// the share of the way that it has come from a copy of the input.
func (r *Reading) lostOfList(want, got *statement, in input, turn int) int {
	same := want.sameValue(r.model.style)
	effortless := max(len(want.values), len(got.values))
	for _, given := range want.copiesOf(in, turn) {
		fromCopy := distance(want.values, given, same)
		if isAlike := fromCopy < max(len(want.values), len(given)); isAlike && fromCopy > 0 {
			effortless = min(effortless, fromCopy)
		}
	}
	lost := Whole * distance(want.values, got.values, same) / effortless
	return min(max(lost, leastListLoss), Whole)
}
