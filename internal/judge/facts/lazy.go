package facts

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A lazy program always gives the same answer, or copies the input, or is the examiner's
// skeleton. Each figure of each group is a question, with lazy programs of its own. If
// "Largest" is the first number of the input in 20 cases of 50, and 0 in 3, then it has
// two, and its work is the 30 cases that the better of them gets wrong.

// A question is one figure of a group, and of one line if the group always has the same few.
type question struct {
	*group
	index, turn int
}

// An ease is a fact's question, by its number, and the lazy programs that get it right.
type ease struct {
	question int
	lazy     uint64
}

// skeletonsWay is the name of the skeleton among the lazy programs.
const skeletonsWay = "skeleton"

// A candidate is one expected fact, with the names of the lazy programs that get it right.
type candidate struct {
	question
	ways []string
	// weight is its case's, shared among the group's facts in that case.
	weight float64
	ease   *ease
}

const (
	// A lazy program that gets no more than leastLazyShare of a question right is of no account.
	leastLazyShare = 0.02
	mostLazy       = 64 // the bits of ease.lazy
)

// A tally is the weight of a question's facts, and of those that each lazy program gets right.
type tally struct {
	number int
	all    float64
	byWay  map[string]float64
	// ways are those that count, the best first.
	ways []string
}

func (m *Model) findEasyFacts() {
	skeleton := m.readSkeleton()
	var questions []question
	tallies := map[question]*tally{}
	// The candidates are made twice rather than kept, since there is one for every fact.
	for _, c := range m.exam.Cases {
		for _, fact := range m.candidates(c, skeleton) {
			if tallies[fact.question] == nil {
				questions = append(questions, fact.question)
				tallies[fact.question] = &tally{number: len(questions), byWay: map[string]float64{}}
			}
			t := tallies[fact.question]
			t.all += fact.weight
			for _, way := range fact.ways {
				t.byWay[way] += fact.weight
			}
		}
	}
	notGiven := map[*group]float64{}
	for _, q := range questions {
		t := tallies[q]
		q.work += t.rank()
		notGiven[q.group] += t.all - t.byWay[skeletonsWay]
	}
	for _, c := range m.exam.Cases {
		for _, fact := range m.candidates(c, skeleton) {
			t := tallies[fact.question]
			fact.ease.question = t.number
			for bit, way := range t.ways {
				if slices.Contains(fact.ways, way) {
					fact.ease.lazy |= 1 << bit
				}
			}
		}
	}
	for _, g := range m.groups {
		// What never varies in these cases must still be printed. It counts like a copy.
		if g.work == 0 && notGiven[g] > 0 {
			g.weight, g.work = copiedWeight, notGiven[g]
		}
	}
}

// rank picks the lazy programs that count, and returns the weight that the best gets wrong.
func (t *tally) rank() (work float64) {
	for way, weight := range t.byWay {
		if weight > leastLazyShare*t.all {
			t.ways = append(t.ways, way)
		}
	}
	if t.ways == nil {
		return t.all
	}
	slices.SortFunc(t.ways, func(a, b string) int { return cmp.Or(cmp.Compare(t.byWay[b], t.byWay[a]), cmp.Compare(a, b)) })
	t.ways = t.ways[:min(len(t.ways), mostLazy)]
	return t.all - t.byWay[t.ways[0]]
}

// candidates returns a case's facts.
func (m *Model) candidates(c Case, skeleton *Reading) (all []candidate) {
	statements, in := m.casesStatements(c), readInput(c.Input)
	var skeletons *sheet
	if c.Skeleton != nil {
		skeletons = skeleton.compare(skeleton.open(Answer{Name: c.Name, Input: c.Input, Expected: c.Expected, Output: *c.Skeleton}))
	}
	lines := map[*group]int{}
	for _, st := range statements {
		lines[st.group]++
	}
	turns, valuesBefore := map[*group]int{}, map[*group]int{}
	for i := range statements {
		st := &statements[i]
		if st.isHeading {
			continue
		}
		slots := st.facts()
		if st.eases == nil {
			st.eases = make([]ease, len(slots))
		}
		for index, slot := range slots {
			fact := candidate{question: question{group: st.group, index: index}, ease: &st.eases[index]}
			fact.weight = float64(c.Weight) / float64(lines[st.group]*len(slots))
			if st.perCase > 1 && st.perCase <= mostFigures && st.form != drawing {
				fact.turn = turns[st.group]
			}
			fact.ways = st.lazyWays(slot, in, valuesBefore[st.group], turns[st.group])
			if slot >= 0 && len(statements) > mostSkipped && st.perCase == 0 && st.values[slot] == strconv.Itoa(i+1) {
				fact.ways = append(fact.ways, "counting the lines")
			}
			if skeletons != nil && skeletons.marks[i].lost[index] == 0 {
				fact.ways = append(fact.ways, skeletonsWay)
			}
			all = append(all, fact)
		}
		turns[st.group]++
		valuesBefore[st.group] += len(st.values)
	}
	return all
}

func (m *Model) readSkeleton() *Reading {
	var answers []Answer
	for _, c := range m.exam.Cases {
		if c.Skeleton != nil {
			answers = append(answers, Answer{Name: c.Name, Input: c.Input, Expected: c.Expected, Output: *c.Skeleton})
		}
	}
	return m.newReading(Program{Answers: answers})
}

// mostSkipped is how many values a copy of the input may leave out first, such as a count.
const mostSkipped = 2

// lazyWays names the lazy programs that get a fact right. The statement is its group's
// line of that turn, and so many values come before it.
func (st *statement) lazyWays(slot int, in input, before, turn int) (ways []string) {
	isOnlySentence := len(st.group.sentences) == 1
	switch {
	case !st.worksOut() && isOnlySentence:
		return nil // it has only to be there, in the right place
	case st.isBare() && len(in.values) <= mostSkipped && slices.ContainsFunc(st.group.sentences, func(s *sentence) bool { return s.form == list }):
		return []string{"=" + st.key, "line"} // a copy of an empty list says that there is none
	case !st.worksOut():
		return []string{"=" + st.key}
	case slot >= 0:
		ways = []string{"=" + st.key + "\n" + st.values[slot]}
		for skipped := range mostSkipped + 1 {
			if at := before + slot + skipped; at < len(in.values) && in.values[at] == st.values[slot] {
				ways = append(ways, fmt.Sprint("value ", skipped))
			}
		}
		if len(in.values) > 0 && in.values[len(in.values)-1] == st.values[slot] {
			ways = append(ways, "last value")
		}
		return ways
	}
	ways = []string{"=" + st.key + "\n" + strings.Join(st.values, " ")}
	if slices.ContainsFunc(st.copiesOf(in, turn), func(given []string) bool { return slices.Equal(given, st.values) }) || st.labelsACopy(in) {
		ways = append(ways, "line")
	}
	return ways
}

// copiesOf returns what a program that copies the input, or any one part of it, could print for a list.
func (st *statement) copiesOf(in input, turn int) (copies [][]string) {
	for skipped := range mostSkipped + 1 {
		for _, start := range append([]int{0}, in.partStarts...) {
			at := start + turn + skipped
			if st.form == prose && at < len(in.texts) {
				copies = append(copies, strings.Split(in.texts[at], " "))
			} else if at < len(in.lines) {
				copies = append(copies, in.lines[at])
			}
		}
		if st.perCase == 1 && skipped <= len(in.values) {
			copies = append(copies, in.values[skipped:])
		}
	}
	return copies
}

// labelsACopy reports whether a line of text only puts an argument before a line of the input.
func (st *statement) labelsACopy(in input) bool {
	return st.form == prose && slices.ContainsFunc(in.arguments, func(argument string) bool {
		rest, isLabelled := strings.CutPrefix(st.text, argument)
		return isLabelled && (rest == "" || in.hasLine[strings.TrimSpace(rest)])
	})
}
