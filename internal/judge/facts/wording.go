package facts

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"grader/grader/text"
	"grader/internal/judge/scan"
)

// No program can tell "Deficit" from "Gain" in every language, so each guess is put to
// the examiner as a pair:
//
//	They print      The model prints
//	deficit {1}     profit {1}
//
// One ruling on a pair holds for every program that has it.

// A Pair is something that a program prints, and what the model prints in its place.
// Its texts are the same for all programs that have the wording, in every run.
type Pair struct{ They, Model string }

// A State is the examiner's word on a pair.
type State string

const (
	Open     State = ""
	Accepted State = "right"
	Rejected State = "wrong"
)

// A Wording is a guess that a mark rests on.
type Wording struct {
	Pair
	// Example is the same as it was printed for one case, which may be a hidden one.
	Example Pair
	State   State
}

// A Ruling says that some pairs are right or wrong.
type Ruling struct {
	State State
	Pairs []Pair
}

// States returns the last word on each of a program's pairs. That several are right
// holds for each. That several are wrong may be the fault of one, so it holds only for
// a program that has them all.
func States(pairs []Pair, rulings []Ruling) []State {
	states := make([]State, len(pairs))
	for _, ruling := range rulings {
		lacksOne := slices.ContainsFunc(ruling.Pairs, func(p Pair) bool { return !slices.Contains(pairs, p) })
		for i, p := range pairs {
			if slices.Contains(ruling.Pairs, p) && (ruling.State == Accepted || !lacksOne) {
				states[i] = ruling.State
			}
		}
	}
	return states
}

// guess judges the answers that the check has not accepted, and lists what that rests on.
func (r *Reading) guess(p Program, checked, unchecked []Answer) {
	var studied []*printout
	for _, a := range slices.Concat(unchecked[:min(len(unchecked), mostStudiedCases)], checked[:min(len(checked), mostStudiedCases)]) {
		studied = append(studied, r.open(a))
	}
	symbols := r.learnSymbols(studied)
	r.useSymbols(symbols)
	r.learnMeanings(studied, min(len(unchecked), mostStudiedCases))
	r.learnCodes(p.Answers)
	r.countMisses(studied[:min(len(unchecked), mostStudiedCases)])

	found := findings{used: map[*ownSentence]Pair{}}
	for _, a := range unchecked {
		s := r.compare(r.open(a))
		r.verdicts[a] = r.verdictOn(s)
		found.note(r, s, p.AllOrNothing)
	}
	var owners []*ownSentence
	for _, key := range slices.Sorted(maps.Keys(r.own)) {
		if example, isUsed := found.used[r.own[key]]; isUsed && !r.own[key].isChecked {
			owners = append(owners, r.own[key])
			r.Wordings = append(r.Wordings, Wording{Pair: r.own[key].pair(), Example: example})
		}
	}
	if !found.earnsAnything {
		symbols = nil
	}
	for _, pair := range symbols {
		r.Wordings = append(r.Wordings, Wording{Pair: pair, Example: pair})
	}
	layouts := found.layouts(r, p)
	r.Wordings = append(r.Wordings, layouts...)
	if r.obey(p.Rulings, owners, symbols, len(layouts)) {
		for _, a := range unchecked {
			r.verdicts[a] = r.verdictOn(r.compare(r.open(a)))
		}
	}
}

// obey gives each wording its state, and reports whether that may change a verdict.
// The wordings are those of the owners, of the symbols and of so many layouts, in that order.
func (r *Reading) obey(rulings []Ruling, owners []*ownSentence, symbols []Pair, layouts int) (matters bool) {
	pairs := make([]Pair, len(r.Wordings))
	for i, w := range r.Wordings {
		pairs[i] = w.Pair
	}
	states := States(pairs, rulings)
	for i, state := range states {
		r.Wordings[i].State = state
	}
	for i, own := range owners {
		if states[i] == Rejected {
			own.means, own.isRemark = nil, false
		}
	}
	r.useSymbols(slices.DeleteFunc(symbols, func(pair Pair) bool { return states[slices.Index(pairs, pair)] == Rejected }))
	ofLayout := states[len(states)-layouts:]
	if slices.Contains(ofLayout, Rejected) {
		r.layout = Rejected
	} else if layouts > 0 && !slices.Contains(ofLayout, Open) {
		r.layout = Accepted
	}
	return slices.Contains(states, Rejected) || r.layout == Accepted
}

// findings are what a program's unchecked answers show.
type findings struct {
	// used has an example of each own sentence that earns credit, or is passed over.
	used          map[*ownSentence]Pair
	earnsAnything bool
	// unexplained are right for no reason that a sentence gives, and unread are wrong but
	// may be right. wrong counts all that are wrong.
	unexplained, unread []Answer
	wrong               int
}

func (f *findings) note(r *Reading, s *sheet, allOrNothing bool) {
	switch {
	case s.isRight() && !s.usesOwnWording() && r.symbols == nil:
		f.unexplained = append(f.unexplained, s.Answer)
	case !s.isRight() && !s.Stopped:
		f.wrong++
		if r.mayBeRight(s) {
			f.unread = append(f.unread, s.Answer)
		}
	}
	if allOrNothing && !s.isRight() {
		return
	}
	use := func(own *ownSentence, example Pair) {
		if _, isKnown := f.used[own]; !isKnown && own != nil {
			f.used[own] = Pair{They: shown(example.They), Model: shown(example.Model)}
		}
	}
	earns := false
	for _, m := range s.marks {
		if m.got == nil || m.got.key != m.want.key || !m.want.isHeading && slices.Min(m.lost) == Whole {
			continue
		}
		earns = earns || !m.want.isHeading
		use(m.got.own, Pair{They: m.got.text, Model: m.want.text})
		for _, own := range m.got.also {
			use(own, Pair{They: own.example.Text, Model: m.want.text})
		}
	}
	for _, own := range s.remarks {
		if earns && !r.banners[own.example.Text] {
			use(own, Pair{They: own.example.Text})
		}
	}
	f.earnsAnything = f.earnsAnything || earns
}

func shown(output string) string {
	const mostLines, mostBytes = 12, 600
	return text.Safe(text.Clip(strings.TrimRight(output, "\n"), mostLines, mostBytes))
}

// usesOwnWording reports whether some sentence is listed for the examiner.
func (s *sheet) usesOwnWording() bool {
	isListed := func(own *ownSentence) bool { return own != nil && !own.isChecked }
	return slices.ContainsFunc(s.remarks, isListed) || slices.ContainsFunc(s.marks, func(m mark) bool {
		return m.got != nil && (isListed(m.got.own) || slices.ContainsFunc(m.got.also, isListed))
	})
}

// pair writes both sentences in lower case, with a number for each value that they share.
func (own *ownSentence) pair() Pair {
	isList := own.arity.varies() || len(own.means) == 1 && own.means[0].form != figures
	they := own.outline(isList, func(value int) string { return fmt.Sprintf("{%d}", value+1) })
	if own.words == nil {
		they = own.key + ": " + they
	}
	var model []string
	for _, m := range own.means {
		model = append(model, m.outline(isList || m.form != figures, func(slot int) string {
			switch {
			case m.from == nil && own.arity.most > 0:
				return fmt.Sprintf("{%d}", slot+1)
			case m.from != nil && m.from[slot] >= 0:
				return fmt.Sprintf("{%d}", m.from[slot]+1)
			}
			return "{}"
		}))
	}
	return Pair{They: they, Model: strings.Join(model, " / ")}
}

// outline is a sentence's wording, with a name for each value, or with … for a list of them.
func (s *sentence) outline(isList bool, name func(value int) string) string {
	var pieces []string
	values := 0
	for i, t := range s.example.Tokens {
		switch {
		case s.example.isWording[i]:
			pieces = append(pieces, scan.Fold(t.Text))
		case !isList && s.isValue(s.example, i):
			pieces = append(pieces, name(values))
			values++
		}
	}
	if isList {
		pieces = append(pieces, "…")
	}
	return text.Line(strings.Join(pieces, " "))
}
