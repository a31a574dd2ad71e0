package facts

import (
	"maps"
	"slices"
	"strings"

	"grader/internal/cases/cover"
)

// A Reading is how one program words its answers. It is safe for concurrent use.
type Reading struct {
	model   *Model
	phrases phrasebook
	prompts prompts
	manner
	// mayAsk is true if the program has an opening that manner.asks would decide.
	mayAsk bool
	voice  *voice
	// means holds each of the program's kinds with a kind of the model's that it stands for.
	means map[link]*meaning
	// mapped holds the first of those, for each of the program's kinds that has one.
	mapped map[*kind]*kind
	// symbols translates the program's own symbols into the model's.
	symbols map[rune]rune
	// banners are the rows that come on every page.
	banners map[string]bool
	// luck is, for each class of fact, how much of its being right is chance.
	luck   map[class]float64
	judged map[Answer]*sheet

	// Doubt says why a person should look at how the program was read, if at all.
	Doubt string
}

type link struct{ own, model *kind }

// A meaning says how one of the program's kinds stands for one of the model's.
type meaning struct {
	// slots gives, for each of the model's, the program's slot or -1. It is nil if
	// they simply go in order.
	slots []int
}

// A sample is an answer with both of its pages.
type sample struct {
	Answer
	expected, printed *page
}

func (m *Model) Read(answers []Answer) *Reading {
	best := m.read(answers, manner{})
	try := func(applies func(*sheet) bool, change func(*manner)) {
		if best.rightCount() == len(best.judged) || !slices.ContainsFunc(slices.Collect(maps.Values(best.judged)), applies) {
			return
		}
		other := best.manner
		change(&other)
		if r := m.read(answers, other); r.rightCount() > best.rightCount() {
			best = r
		}
	}
	for _, numerals := range []numerals{decimalCommas, thousands} {
		try(func(s *sheet) bool {
			return numerals.plain(s.Output) != s.Output && numerals.plain(s.Expected) == s.Expected
		}, func(o *manner) { o.numerals = numerals })
	}
	try(func(*sheet) bool { return best.mayAsk }, func(o *manner) { o.asks = true })
	try(func(s *sheet) bool { return !m.spaced && reflow(s.expected, s.printed) != nil }, func(o *manner) { o.reflowed = true })
	return best
}

func (r *Reading) rightCount() (count int) {
	for _, s := range r.judged {
		count += cover.Bit(s.mistake == nil)
	}
	return count
}

func (m *Model) read(answers []Answer, how manner) *Reading {
	r := &Reading{model: m, phrases: phrasebook{}, manner: how, judged: map[Answer]*sheet{}}
	samples, pages := make([]sample, len(answers)), make([]*page, len(answers))
	// With no whole output to go by, the broken ones must do.
	someWhole := slices.ContainsFunc(answers, func(a Answer) bool { return !a.Stopped })
	for i, a := range answers {
		samples[i] = r.open(a)
		pages[i] = samples[i].printed
		pages[i].whole = !a.Stopped || !someWhole
		r.phrases.learn(pages[i], r.roleIn(samples[i]))
	}
	for _, s := range samples {
		r.phrases.mark(s.printed, r.roleIn(s))
	}
	r.prompts = learnPrompts(pages, func(key string, asks bool) bool {
		doubtful := asks && !m.prompts[key]
		r.mayAsk = r.mayAsk || doubtful
		return m.prompts[key] || doubtful && r.asks
	})
	for key, isPrompt := range m.prompts {
		// What labels the model's data is no prompt, though the program leaves it empty.
		r.prompts[key] = isPrompt || r.prompts[key] && m.voice.kinds[key] == nil
	}
	for _, s := range samples {
		r.tidy(s)
	}
	r.voice = learnVoice(pages, most)
	r.learnBanners(pages)
	r.learnMeanings(samples)
	sheets := make([]*sheet, len(samples))
	for i, s := range samples {
		sheets[i] = r.compare(s)
		r.judged[s.Answer] = sheets[i]
	}
	r.learnLuck(sheets)
	r.doubtMistakes(sheets)
	return r
}

// open reads no more of an output than could be an answer, so that a flood costs little.
func (r *Reading) open(a Answer) sample {
	expected := r.model.expected(a)
	size := len(a.Expected) + len(a.Input)
	printed := readPage(r.numerals.plain(a.Output), expected.input, 12*(strings.Count(a.Expected, "\n")+len(expected.input.tokens))+200, 20*size+16<<10)
	r.model.canvas.findRows(printed, true)
	printed.tokenize()
	return sample{a, expected, printed}
}

// roleIn takes a word for data if it could be the data that is expected, or a copy
// of the input. Any other is the program's own wording.
func (r *Reading) roleIn(s sample) func(string) role {
	if !r.model.copiesWords {
		return func(string) role { return wording }
	}
	expected := map[string]bool{}
	for _, l := range s.expected.lines {
		for _, d := range l.data {
			expected[fold(d.text)] = true
		}
	}
	return func(word string) role {
		folded := fold(word)
		if expected[folded] || s.expected.input.has[folded] && !r.model.commands[folded] {
			return unclear
		}
		return wording
	}
}

func (r *Reading) tidy(s sample) {
	r.prompts.strip(s.printed)
	r.model.dropRuler(s.printed, len(r.model.rulers(s.expected)))
	if r.reflowed {
		if lines := reflow(s.expected, s.printed); lines != nil {
			s.printed.lines = lines
		}
	}
}

func (r *Reading) learnBanners(pages []*page) {
	on := map[string]int{}
	for _, p := range pages {
		seen := map[string]bool{}
		for _, l := range p.lines {
			if !seen[l.text] && p.whole {
				seen[l.text] = true
				on[l.text]++
			}
		}
	}
	r.banners = map[string]bool{}
	for text, count := range on {
		const shortest = 8
		if count > 1 && most(count, r.voice.pages) && len(text) >= shortest {
			r.banners[text] = true
		}
	}
}

// Weigh judges one of the answers that were read, or another of the same program's.
func (r *Reading) Weigh(a Answer) Verdict {
	s := r.judged[a]
	if s == nil {
		fresh := r.open(a)
		r.phrases.mark(fresh.printed, r.roleIn(fresh))
		r.tidy(fresh)
		r.voice.label(fresh.printed)
		s = r.compare(fresh)
	}
	return r.verdict(s)
}
