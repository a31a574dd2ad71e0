package facts

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"grader/internal/cases/cover"
)

// A sheet is one answer, compared fact by fact.
type sheet struct {
	sample
	marks []mark
	// surplus are the printed lines that should not be there, with the part that each is nearest.
	surplus []mark
	// mistake is the first, or nil.
	mistake *mistake
	// strange is true if the program said something that stands for nothing known,
	// and lacking if it left something out.
	strange, lacking bool
	// aside is a harmless line with figures of the program's own, or nil.
	aside *line
}

// A mark is one expected line, with what the program has for each of its facts.
type mark struct {
	want, got *line
	// said is true if got is the right sentence.
	said bool
	// meant is the key of the sentence that it is instead, if that is known.
	meant string
	// values are what got has for want's values; right says which will do.
	values []string
	right  []bool
	// extra counts its values that should not be there.
	extra int
}

func (m mark) perfect() bool { return m.said && m.extra == 0 && !slices.Contains(m.right, false) }

// values returns the facts that a line states besides its kind.
func (l *line) values(k *kind, ink string) (values []datum) {
	for _, cell := range l.cells {
		values = append(values, datum{text: string(cell)})
	}
	if k.ink != "" {
		values = append(values, datum{text: l.drawn(ink, k.listed)})
	}
	if k.stepped {
		values = append(values, datum{text: strconv.Itoa(l.depth)})
	}
	return slices.Concat(l.data, values)
}

// drawn returns a line's ink; in running text, with a blank for each datum.
func (l *line) drawn(ink string, placed bool) string {
	var drawn strings.Builder
	for i, t := range l.tokens {
		if t.kind == symbol && (strings.Contains(ink, t.text) || strings.ContainsAny(ink, "<>=") && inComparison(l.tokens, i)) {
			drawn.WriteString(t.text)
		} else if t.data && placed {
			drawn.WriteByte(' ')
		}
	}
	return strings.TrimRight(drawn.String(), " ")
}

// inComparison reports whether a token is half of one such as <=.
func inComparison(tokens []token, i int) bool {
	joined := func(a, b int) bool {
		return a >= 0 && b < len(tokens) && tokens[b].blanks == 0 && tokens[b].text == "=" && strings.Contains("<>!=", tokens[a].text)
	}
	return joined(i-1, i) || joined(i, i+1)
}

func (r *Reading) stands(got, want *line) bool {
	return r.means[link{got.kind, want.kind}] != nil || got.kind.key == want.kind.key && (got.kind.key != "" || r.mapped[got.kind] == nil)
}

// score pairs lines once the program's wording is known.
func (r *Reading) score(want, got *line) float64 {
	switch {
	case want.file != got.file:
		return 0
	case want.cells != nil || got.cells != nil:
		return r.scoreRows(want, got)
	case r.stands(got, want):
		// Equal data in another order is no reason to stop looking.
		inPlace := len(want.data) == 0 || len(got.data) > 0 && r.sameValue(want.data[0], got.data[0])
		return forKind + forData*r.overlap(want, got) - 0.01*float64(cover.Bit(!inPlace))
	case r.isHarmless(got):
		return 0
	}
	return forPlace + r.overlap(want, got)
}

// isHarmless reports whether a printed line that stands for nothing may be there:
// a banner, a heading, a frame or a remark that the program always makes.
func (r *Reading) isHarmless(l *line) bool {
	k := l.kind
	if model := r.model.voice.kinds[k.key]; model != nil && r.model.isWording(model) && l.data == nil {
		return true
	}
	switch {
	case k.isRow():
		drawn := []rune(strings.Map(r.translate, strings.ReplaceAll(string(l.cells), " ", "")))
		return !slices.ContainsFunc(drawn, func(cell rune) bool { return r.model.canvas.alphabet[cell] }) && onlySymbols(l.text) ||
			r.banners[l.text] && !r.model.canvas.widths[len(drawn)] && len(slices.Compact(drawn)) == 1
	case k.key == "":
		return r.model.canvas != nil && (strings.HasPrefix(rulerOf(l), "0 ") || strings.HasPrefix(rulerOf(l), "1 "))
	case r.mapped[k] != nil:
		return false
	case r.model.distinct < 2:
		return l.data == nil && endsPrompt(l.tokens[len(l.tokens)-1]) || l.data == nil && !r.answersInWords()
	}
	return most(k.pages, r.voice.pages) || k.implied
}

// answersInWords reports whether the model has a sentence that is itself the answer.
func (r *Reading) answersInWords() bool {
	return slices.ContainsFunc(r.model.voice.ordered, func(k *kind) bool { return !k.hasData() })
}

func (r *Reading) compare(s sample) *sheet {
	want, got := s.expected.lines, s.printed.lines
	sh := &sheet{sample: s, marks: make([]mark, len(want))}
	used := make([]bool, len(got))
	for _, p := range align(len(want), len(got), forKind+forData, func(i, j int) float64 { return r.score(want[i], got[j]) }) {
		sh.marks[p.want].got, used[p.got] = got[p.got], true
	}
	r.findMoved(sh, used)
	for i, l := range want {
		sh.marks[i] = r.mark(l, sh.marks[i].got, s.expected.input)
		m := sh.marks[i]
		sh.lacking = sh.lacking || !m.said
		sh.strange = sh.strange || m.got != nil && !m.said && r.isStrange(m.got.kind)
	}
	next := 0 // the first mark whose line comes later
	for j, l := range got {
		for next < len(want) && (sh.marks[next].got == nil || sh.marks[next].got.number < l.number) {
			next++
		}
		switch {
		case used[j]:
		case !r.isHarmless(l):
			surplus := mark{got: l}
			if len(want) > 0 {
				surplus.want = r.nearest(want, next, l)
			}
			sh.surplus, sh.strange = append(sh.surplus, surplus), sh.strange || r.isStrange(l.kind)
		case l.kind.listed || slices.ContainsFunc(l.kind.slots, func(s slot) bool { return !s.trivial() }):
			if l.kind.key != "" && slices.ContainsFunc(l.data, func(d datum) bool { return !s.expected.input.has[fold(d.text)] }) {
				sh.aside = l
			}
		}
	}
	sh.mistake = r.firstMistake(sh)
	return sh
}

// isStrange is true of a sentence that stands for nothing known. One that comes in
// a single output of many is more likely garbled data than wording.
func (r *Reading) isStrange(k *kind) bool {
	return r.mapped[k] == nil && (k.pages > 1 || r.voice.pages < 5)
}

// findMoved finds labelled figures that the program prints in another order.
func (r *Reading) findMoved(sh *sheet, used []bool) {
	index := map[*line]int{}
	var labelled []*line
	for j, l := range sh.printed.lines {
		if l.kind.steady && l.turn == 0 && l.kind.key != "" && l.data != nil && r.mapped[l.kind] != nil && len(labelled) < 100 {
			index[l], labelled = j, append(labelled, l)
		}
	}
	taken := map[*line]bool{}
	for i, m := range sh.marks {
		if m.got != nil && r.stands(m.got, sh.expected.lines[i]) {
			taken[m.got] = true
		}
	}
	for i, want := range sh.expected.lines {
		m := &sh.marks[i]
		if !want.kind.steady || want.kind.count > want.kind.pages || taken[m.got] {
			continue
		}
		at := slices.IndexFunc(labelled, func(l *line) bool { return !taken[l] && r.stands(l, want) && l.file == want.file })
		if at < 0 {
			continue
		}
		if m.got != nil {
			used[slices.Index(sh.printed.lines, m.got)] = false
		}
		for other := range sh.marks {
			if sh.marks[other].got == labelled[at] {
				sh.marks[other].got = nil
			}
		}
		m.got, used[index[labelled[at]]], taken[labelled[at]] = labelled[at], true, true
	}
}

// nearest returns the expected line, near the given one, that a surplus line is most like.
func (r *Reading) nearest(want []*line, at int, surplus *line) *line {
	const reach = 12
	around := want[max(at-reach, 0):min(at+reach, len(want))]
	if i := slices.IndexFunc(around, func(l *line) bool { return r.stands(surplus, l) }); i >= 0 {
		return around[i]
	}
	if surplus.kind.choice || r.mapped[surplus.kind] == nil {
		if i := slices.IndexFunc(around, func(l *line) bool { return l.kind.choice }); i >= 0 {
			return around[i]
		}
	}
	return want[min(at, len(want)-1)]
}

func (r *Reading) mark(want, got *line, in *input) mark {
	k := want.kind
	wanted := want.values(k, k.ink)
	m := mark{want: want, got: got, values: make([]string, len(wanted)), right: make([]bool, len(wanted))}
	if m.said = got != nil && r.stands(got, want); !m.said {
		if got != nil && r.mapped[got.kind] != nil {
			m.meant = r.mapped[got.kind].key
		}
		return m
	}
	ink := cmp.Or(got.kind.ink, k.ink)
	given := got.values(k, ink)
	set := func(i, j int) {
		if m.values[i] = given[j].text; i >= len(want.data) {
			m.values[i] = strings.Map(r.translate, given[j].text)
			m.right[i] = m.values[i] == wanted[i].text
		} else {
			m.right[i] = r.sameValue(wanted[i], given[j]) && r.sameSpelling(wanted[i], given[j], in)
		}
	}
	for i := len(want.data); i < len(wanted) && i-len(want.data)+len(got.data) < len(given); i++ {
		set(i, i-len(want.data)+len(got.data))
	}
	m.extra = max(len(got.cells)-len(want.cells), 0)
	if k.ink == "" && got.kind.key == "" && got.drawn(got.kind.ink, false) != "" && got.drawn(got.kind.ink, false) != want.drawn(got.kind.ink, false) &&
		strings.ContainsFunc(got.drawn(got.kind.ink, false), func(r rune) bool { return !strings.ContainsRune(".,;:|>", r) }) {
		m.extra++
	}
	m.extra += cover.Bit(r.model.spaced && len(want.data) == len(got.data) && !spacedAlike(want, got))
	meaning := r.means[link{got.kind, k}]
	switch {
	case meaning != nil && meaning.slots != nil && len(want.data) == len(k.slots) && len(got.data) == len(got.kind.slots):
		for i, j := range meaning.slots {
			if m.right[i] = k.slots[i].constant && !k.steady || k.slots[i].counter && k.key != "" && len(k.slots) > 1; j >= 0 {
				set(i, j)
			}
		}
		for j, s := range got.kind.slots {
			if !slices.Contains(meaning.slots, j) && (!s.trivial() || got.kind.key == "" && !s.counter || got.kind.key == k.key && !s.counter) {
				m.extra++
			}
		}
	case len(want.data) == len(got.data) && !k.listed:
		for i := range want.data {
			set(i, i)
		}
	default:
		pairs := align(len(want.data), len(got.data), 1, func(i, j int) float64 {
			return max(float64(cover.Bit(r.sameValue(want.data[i], got.data[j]))), 0.01)
		})
		for _, p := range pairs {
			set(p.want, p.got)
		}
		m.extra += len(got.data) - len(pairs)
	}
	return m
}
