package facts

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"grader/internal/cases/cover"
)

// The scores by which lines are paired.
const (
	forKind = 3.0
	forData = 3.0
	// forPlace lets any two lines pair up if they stand in the same place.
	forPlace = 0.25
)

// evidence is how often two kinds were paired before anything was known of them.
type evidence struct {
	link
	// count is the pairs, and agreed those among them whose data agreed.
	count, agreed int
	samples       [][2]*line
}

// learnMeanings finds which of the model's kinds each of the program's stands for.
// The model's own sentences mean what they say; any other means what it
// consistently stands in place of.
func (r *Reading) learnMeanings(samples []sample) {
	r.means, r.mapped = map[link]*meaning{}, map[*kind]*kind{}
	all, cells := r.gather(samples)
	r.learnSymbols(cells)
	owners, spoken := map[*kind][]*kind{}, map[*kind][]*kind{}
	paired := map[*kind]int{}
	for _, e := range all {
		paired[e.model] += e.count
	}
	accept := func(e *evidence) {
		r.means[e.link], r.mapped[e.own] = r.learnSlots(e), cmp.Or(r.mapped[e.own], e.model)
		owners[e.own], spoken[e.model] = append(owners[e.own], e.model), append(spoken[e.model], e.own)
	}
	for _, own := range r.voice.ordered {
		if model := r.model.voice.kinds[own.key]; model != nil && own.key != "" {
			e := &evidence{link: link{own, model}}
			if i := slices.IndexFunc(all, func(other *evidence) bool { return other.link == e.link }); i >= 0 {
				e = all[i]
			}
			accept(e)
		}
	}
	for _, e := range all {
		if r.means[e.link] == nil && r.mayMean(e, owners[e.own], spoken[e.model], paired[e.model]) {
			accept(e)
		}
	}
	r.checkExchanges(spoken)
}

// gather pairs lines by their data, their likeness and their place. It returns the
// evidence, strongest first, and how often each symbol stood for each of the model's.
func (r *Reading) gather(samples []sample) ([]*evidence, map[[2]rune]int) {
	found, cells, alike := map[link]*evidence{}, map[[2]rune]int{}, map[link]float64{}
	var all []*evidence
	for _, s := range samples {
		want, got := s.expected.lines, s.printed.lines
		for _, p := range align(len(want), len(got), forKind+forData, func(i, j int) float64 { return r.guess(want[i], got[j], alike) }) {
			w, g := want[p.want], got[p.got]
			l := link{g.kind, w.kind}
			if found[l] == nil {
				found[l] = &evidence{link: l}
				all = append(all, found[l])
			}
			e := found[l]
			if e.count++; r.overlap(w, g) == 1 {
				e.agreed++
			}
			if len(e.samples) < 200 {
				e.samples = append(e.samples, [2]*line{w, g})
			}
			if a, b := w.picture(w.kind.ink), g.picture(g.kind.ink); len(a) == len(b) {
				for i := range a {
					cells[[2]rune{b[i], a[i]}]++
				}
			}
		}
	}
	slices.SortStableFunc(all, func(a, b *evidence) int { return b.count + b.agreed - a.count - a.agreed })
	return all, cells
}

// picture returns a row's squares, or those of a line's symbols that are ink.
func (l *line) picture(ink string) []rune {
	if l.cells != nil || ink == "" {
		return l.cells
	}
	var drawn []rune
	for _, t := range l.tokens {
		if t.kind == symbol && strings.Contains(ink, t.text) {
			drawn = append(drawn, []rune(t.text)...)
		}
	}
	return drawn
}

// guess scores two lines when nothing is known of the program's wording.
func (r *Reading) guess(want, got *line, alike map[link]float64) float64 {
	w, g := want.kind, got.kind
	if want.file != got.file {
		return 0
	}
	if w.isRow() || g.isRow() {
		return r.scoreRows(want, got)
	}
	like, known := alike[link{g, w}]
	if !known {
		// A program can have as many kinds as lines, and those seen once teach little.
		if like = float64(cover.Bit(w.key == g.key)); g.count > 1 || len(r.voice.ordered) < 100 {
			like = likeness(w.key, g.key)
			alike[link{g, w}] = like
		}
	}
	own := r.model.voice.kinds[g.key]
	switch {
	case own != nil && own != w && g.key != "":
		return forPlace * float64(cover.Bit(own.choice && w.choice))
	case want.data == nil && got.data == nil && !g.hasData() && g.steady && !w.steady:
		return forKind * max(like-0.5, 0) // it is a banner, unless it sounds like the answer
	case want.data == nil && !w.hasData():
		return forPlace + forKind*like*like + forData*float64(cover.Bit(got.data == nil))/float64(1+cover.Bit(like < 1))
	case got.data == nil && !g.hasData():
		return forKind * max(like-0.5, 0)
	}
	return forPlace*float64(cover.Bit(like < 1)) + forKind*like*like + forData*r.overlap(want, got)/(1+0.1*math.Abs(float64(len(got.data)-len(want.data))))
}

func (r *Reading) scoreRows(want, got *line) float64 {
	if want.cells == nil || got.cells == nil {
		return 0
	}
	same := 0
	for i := range min(len(want.cells), len(got.cells)) {
		same += cover.Bit(want.cells[i] == r.translate(got.cells[i]))
	}
	longer := float64(max(len(want.cells), len(got.cells)))
	if same == int(longer) {
		return forKind + forData
	}
	// Rows keep their places in a drawing, however wrong they are.
	score := 2.5 + 2*float64(min(len(want.cells), len(got.cells)))/longer + float64(same)/longer
	if r.banners[got.text] && same == 0 {
		score /= 4
	}
	return score
}

// overlap is the share of the expected line's data that the printed one has.
func (r *Reading) overlap(want, got *line) float64 {
	if want.data == nil {
		return float64(cover.Bit(got.data == nil))
	}
	const enough = 12
	wanted, found, used := want.data[:min(len(want.data), enough)], 0, 0
	for _, w := range wanted {
		for j, g := range got.data[:min(len(got.data), 2*enough)] {
			if used&(1<<j) == 0 && r.sameValue(w, g) {
				found, used = found+1, used|1<<j
				break
			}
		}
	}
	return float64(found) / float64(len(wanted))
}

// mayMean decides on a further link, given what each end is linked to already.
func (r *Reading) mayMean(e *evidence, owners, spoken []*kind, paired int) bool {
	own, model := e.own, e.model
	like := likeness(own.key, model.key)
	// A sentence for one of something is the same sentence.
	plural := func(a, b *kind) bool { return (a.singular || b.singular) && likeness(a.key, b.key) > 0.8 }
	reliable := 2*e.agreed > e.count
	for _, other := range owners {
		// Two sentences merged into one lose a fact, unless one of them always comes.
		merges := !model.steady && !other.steady || own.key != "" && own.key == other.key || !reliable || !model.hasData()
		if merges && !plural(model, other) {
			return false
		}
	}
	for _, other := range spoken {
		always := (own.steady || other.steady || model.steady) && own.hasData() && other.hasData() && reliable && 2*e.count > own.count
		if !always && !plural(own, other) {
			return false
		}
	}
	switch {
	case own.key == model.key:
		return true
	case r.model.distinct < 2:
		return like >= 0.85 || own.key == "" || model.key == "" && model.hasData()
	case r.isMisspelt(own, model):
		return false
	}
	return spoken != nil || 4*e.count >= paired && 4*e.count >= own.count || reliable && own.hasData() && e.count > 1
}

// isMisspelt reports whether own is plainly another of the model's sentences than this one.
func (r *Reading) isMisspelt(own, model *kind) bool {
	like := likeness(own.key, model.key)
	return slices.ContainsFunc(r.model.voice.ordered[:min(len(r.model.voice.ordered), 200)], func(other *kind) bool {
		rival := likeness(own.key, other.key)
		return other != model && other.key != "" && rival >= 0.9 && 1-rival < (1-like)/2 && other.hasData() == own.hasData()
	})
}

// checkExchanges looks at each two reworded sentences that could be each other's.
// Only their sound can tell a program that is always right from one that never is.
func (r *Reading) checkExchanges(spoken map[*kind][]*kind) {
	var reworded []link
	for _, model := range r.model.voice.ordered {
		if own := spoken[model]; len(own) > 0 && own[0].key != model.key && !r.model.isWording(model) {
			reworded = append(reworded, link{own[0], model})
		}
	}
	for i, a := range reworded[:min(len(reworded), 50)] {
		like := likeness(a.own.key, a.model.key)
		switch evident := r.model.distinct >= 5 && a.model.count > 2; {
		case like < 0.75 && !evident && a.own.key != "" && a.model.key != "":
			r.doubt("too few cases show that %s means %s", a)
		case like < 0.5 && a.model.choice && !a.model.hasData():
			r.doubt("only its place says that %s means %s", a)
		}
		for _, b := range reworded[i+1 : min(len(reworded), 50)] {
			if a.model.choice != b.model.choice || len(a.model.slots) != len(b.model.slots) || a.own == b.own || a.own.key == "" || b.own.key == "" {
				continue
			}
			straight := like + likeness(b.own.key, b.model.key)
			crossed := likeness(a.own.key, b.model.key) + likeness(b.own.key, a.model.key)
			if crossed > straight+0.25 && crossed > 1.1 {
				delete(r.means, a)
				delete(r.means, b)
				r.means[link{a.own, b.model}], r.means[link{b.own, a.model}] = &meaning{}, &meaning{}
				r.doubt("it seems to say %s where it should say %s", a)
			} else if a.model.choice && crossed > straight-0.05 {
				r.doubt("only its place says that %s means %s", a)
			}
		}
	}
}

func (r *Reading) doubt(reason string, l link) {
	if r.Doubt == "" {
		r.Doubt = "Check how its wording was read: " + fmt.Sprintf(reason, l.own.describe(), l.model.describe()) + "."
	}
}

// learnSlots finds where a kind of the program's has each of the model's values.
func (r *Reading) learnSlots(e *evidence) *meaning {
	want, got := e.model.slots, e.own.slots
	if e.model.listed || e.own.listed || len(want)+len(got) == 0 {
		return &meaning{}
	}
	slots := slices.Repeat([]int{-1}, len(want))
	// Values that keep the model's labels go by them, in whatever order.
	for i, w := range want {
		sameLabel := func(s slot) bool { return s.label == w.label }
		if w.label != "" && slices.IndexFunc(want, sameLabel) == i && !slices.ContainsFunc(want[i+1:], sameLabel) {
			slots[i] = slices.IndexFunc(got, sameLabel)
		}
	}
	if len(want) == len(got) {
		if missing := slices.Index(slots, -1); missing >= 0 && !slices.Contains(slots[missing+1:], -1) {
			slots[missing] = slices.IndexFunc(got, func(s slot) bool { return !slices.ContainsFunc(want, func(w slot) bool { return w.label == s.label }) })
		}
		if slices.Contains(slots, -1) {
			slots = nil
		}
		return &meaning{slots}
	}
	slots = slices.Repeat([]int{-1}, len(want))
	for _, p := range align(len(want), len(got), math.Inf(1), func(i, j int) (agreed float64) {
		for _, lines := range e.samples {
			if w, g := lines[0].data, lines[1].data; len(w) == len(want) && len(g) == len(got) && r.sameValue(w[i], g[j]) {
				agreed++
			}
		}
		return agreed + 0.5*float64(cover.Bit(want[i].trivial() == got[j].trivial())) + 0.1
	}) {
		slots[p.want] = p.got
	}
	return &meaning{slots}
}

// learnSymbols translates a symbol that the model never draws into the one that
// it stands for, if the program never draws that one.
func (r *Reading) learnSymbols(cells map[[2]rune]int) {
	r.symbols = map[rune]rune{}
	drawn, used := map[rune]int{}, map[rune]int{}
	for pair, count := range cells {
		drawn[pair[1]] += count
		used[pair[0]] += count
	}
	for pair, count := range cells {
		own, model := pair[0], pair[1]
		hasOwnMeaning := unicode.IsDigit(own) || own == ' ' || !unicode.IsPrint(own) || strings.ContainsRune("<>", own)
		if drawn[own] == 0 && used[model] == 0 && !hasOwnMeaning && 2*count > drawn[model] && 2*count > used[own] {
			r.symbols[own] = model
		}
	}
}

func (r *Reading) translate(own rune) rune { return cmp.Or(r.symbols[own], own) }
