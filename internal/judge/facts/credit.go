package facts

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"grader/internal/cases/cover"
	"grader/reference"
)

// A Verdict says how much of an answer is right.
type Verdict struct {
	// Right is true if all the data is, however it is worded.
	Right bool
	// Shares has one for each part that occurs in the case.
	Shares []Share
	// Reason and Boards tell of the first mistake.
	Reason string
	Boards *reference.Boards
	// Unfamiliar is true if the mistake is about a sentence that no case has shown.
	Unfamiliar bool
}

// A Share is what an answer earns of one part, out of Whole.
type Share struct {
	Part int
	// Luck is how much of Earned the program would get by chance alone.
	Earned, Luck int
}

// Whole is all of a Share.
const Whole = 10000

const (
	// A part with any mistake earns at most this much of what is right in it.
	flawed = 0.8
	// A fact that is only copied from the input counts this much.
	copied = 0.1
	// What follows a whole answer of several lines costs at most this much of it.
	mostTrailing = 0.25
)

// A class is one sort of fact: a kind's slot, or with no kind, which sentence comes.
type class struct {
	kind       *kind
	slot, part int
}

// A place is a class, narrowed to one line and square where every page has that.
type place struct {
	class
	turn, column int
}

// A fact is one thing that an expected line states.
type fact struct {
	place
	weight    float64
	want, got string
	right     bool
}

// facts lists a marked line's. The weights of a line that takes work add up to 1.
func (m *Model) facts(mk mark) (all []fact) {
	l, k := mk.want, mk.want.kind
	if k.choice || !k.hasData() {
		f := fact{place: place{class: class{part: l.part}}, weight: 1, want: k.key, right: mk.said}
		if f.got = "?"; mk.said {
			f.got = k.key
		} else if mk.got != nil {
			f.got = cmp.Or(mk.meant, "?")
		}
		all = append(all, f)
	}
	for i, value := range l.values(k, k.ink) {
		f := fact{place: place{class: class{k, i, l.part}}, weight: 1, want: value.text, got: "?"}
		if mk.said {
			if f.got, f.right = mk.values[i], mk.right[i]; f.right {
				f.got = f.want
			}
		}
		if k.steady {
			f.turn, f.column = l.turn, i
		}
		switch {
		case k.isRow(), k.listed && i < len(l.data):
			f.slot = 0
		case i >= len(l.data):
			f.slot = -1
		case i < len(k.slots) && k.slots[i].counter && (len(k.slots) > 1 || k.ink != ""):
			f.weight = 0
		case i < len(k.slots) && k.slots[i].echo:
			f.weight = copied
		}
		if !m.isThin() && len(m.usual[f.place]) == 1 && k.count > 2 {
			f.weight = 0
		}
		all = append(all, f)
	}
	total, heaviest := 0.0, 0.0
	for _, f := range all {
		total, heaviest = total+f.weight, max(heaviest, f.weight)
	}
	for i := range all {
		if total > 0 {
			all[i].weight *= heaviest / total
		}
	}
	return all
}

func (m *Model) countValues(pages []*page) {
	usual := map[place]map[string]int{}
	for _, p := range pages {
		for _, l := range p.lines {
			for _, f := range m.facts(mark{want: l}) {
				if usual[f.place] == nil {
					usual[f.place] = map[string]int{}
				}
				// Two values are enough to show that it varies.
				if len(usual[f.place]) < 2 {
					usual[f.place][f.want]++
				}
			}
		}
	}
	m.usual = usual
}

// learnLuck holds how often the program is right, in each class of fact, against
// how often it would be if it gave the same answers to other cases. This is Cohen's
// kappa: a constant or a coin has none, and a program that is always right has all.
func (r *Reading) learnLuck(sheets []*sheet) {
	type tally struct {
		total, right int64
		want, got    map[string]int64
	}
	tallies := map[place]*tally{}
	var places []place
	for _, s := range sheets {
		var all []fact
		weights := map[int]float64{}
		for _, mk := range s.marks {
			for _, f := range r.model.facts(mk) {
				all, weights[f.part] = append(all, f), weights[f.part]+f.weight
			}
		}
		for _, f := range all {
			// What was not attempted is no guess.
			if f.weight == 0 || f.got == "?" {
				continue
			}
			if tallies[f.place] == nil {
				tallies[f.place], places = &tally{want: map[string]int64{}, got: map[string]int64{}}, append(places, f.place)
			}
			t, weight := tallies[f.place], int64(1e6*f.weight/weights[f.part])+1
			t.total, t.right = t.total+weight, t.right+weight*int64(cover.Bit(f.right))
			t.want[f.want] += weight
			t.got[f.got] += weight
		}
	}
	type sums struct{ total, right, chance float64 }
	classes := map[class]sums{}
	for _, p := range places {
		t, sum := tallies[p], classes[p.class]
		for _, value := range slices.Sorted(maps.Keys(t.want)) {
			sum.chance += float64(t.want[value]) * float64(t.got[value]) / float64(t.total)
		}
		classes[p.class] = sums{sum.total + float64(t.total), sum.right + float64(t.right), sum.chance}
	}
	r.luck = map[class]float64{}
	for c, sum := range classes {
		if sum.right > 0 && sum.right < sum.total && sum.chance < sum.total {
			r.luck[c] = 1 - max(sum.right-sum.chance, 0)/(sum.total-sum.chance)*sum.total/sum.right
		}
	}
}

// account is a part's sums in one case.
type account struct {
	possible, right, skilled, surplus, trailing float64
	lines                                       int
	flawed                                      bool
}

func (r *Reading) verdict(s *sheet) Verdict {
	v := Verdict{Right: s.mistake == nil}
	if !v.Right {
		v.Reason, v.Boards, v.Unfamiliar = s.mistake.reason, s.mistake.boards, s.mistake.unfamiliar
	}
	accounts := r.accounts(s)
	// A mistake outside every part must still cost something.
	blamed := slices.ContainsFunc(accounts, func(a account) bool { return a.flawed })
	for part, a := range accounts {
		if a.lines == 0 {
			continue
		}
		share, skill := float64(cover.Bit(!a.flawed)), 1.0
		if a.possible > 0 {
			if a.possible >= 3 {
				a.trailing = min(a.trailing, mostTrailing*a.possible)
			}
			share = max(a.right-a.surplus-a.trailing, 0) / a.possible
		}
		if a.right > 0 {
			skill = a.skilled / a.right
		}
		if a.flawed || !v.Right && !blamed {
			share *= flawed
		}
		v.Shares = append(v.Shares, Share{part, int(math.Round(Whole * share)), int(math.Round(Whole * share * (1 - skill)))})
	}
	return v
}

func (r *Reading) accounts(s *sheet) []account {
	accounts := make([]account, len(r.model.parts))
	weights, last := map[*line]float64{}, 0
	// stake is what surplus can cancel: a figure that always comes has its own.
	stakes := map[class]float64{}
	stakeOf := func(l *line) class {
		if l.kind.steady {
			return class{kind: l.kind, part: l.part}
		}
		return class{part: l.part}
	}
	for _, mk := range s.marks {
		if mk.got != nil {
			last = max(last, mk.got.number)
		}
		if mk.want.part < 0 {
			continue
		}
		a := &accounts[mk.want.part]
		a.lines, a.flawed = a.lines+1, a.flawed || !mk.perfect()
		for _, f := range r.model.facts(mk) {
			a.possible, weights[mk.want] = a.possible+f.weight, weights[mk.want]+f.weight
			if f.right {
				a.right, a.skilled = a.right+f.weight, a.skilled+f.weight*(1-r.luck[f.class])
				stakes[stakeOf(mk.want)] += f.weight
			}
		}
		a.surplus += weights[mk.want] * min(float64(mk.extra)/float64(max(len(mk.right), 1)), 1)
	}
	// Each surplus line cancels a right one, so that printing every answer earns nothing.
	for _, extra := range s.surplus {
		if extra.want == nil || extra.want.part < 0 {
			continue
		}
		a, cost := &accounts[extra.want.part], weights[extra.want]
		if r.mapped[extra.got.kind] == nil {
			cost *= copied
		}
		cost = min(cost, stakes[stakeOf(extra.want)])
		stakes[stakeOf(extra.want)] -= cost
		if a.flawed = true; extra.got.number > last {
			a.trailing += cost
		} else {
			a.surplus += cost
		}
	}
	return accounts
}

// FullShares returns the shares of an answer that is right, from a program that always is.
func (m *Model) FullShares(a Answer) (shares []Share) {
	occurs := make([]bool, len(m.parts))
	for _, l := range m.expected(a).lines {
		if l.part >= 0 {
			occurs[l.part] = true
		}
	}
	for part := range occurs {
		if occurs[part] {
			shares = append(shares, Share{Part: part, Earned: Whole})
		}
	}
	return shares
}
