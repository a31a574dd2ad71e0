package facts

import (
	"slices"
	"strings"
	"unicode"
)

// A bug spoils some cases, but a layout spoils them all. If a sentence is hardly ever
// right, and yet its worked-out values are always there, it may only have been recast:
//
//	Row 0 sum: 9        for   Row 1 sum: 9
//	Time: 13.44.39      for   Time: 13:44:39

// leastMissed is the share of its cases in which a recast sentence is wrong.
const leastMissed = 0.8

func (r *Reading) countMisses(printouts []*printout) {
	r.misses = map[*sentence]int{}
	for _, p := range printouts {
		missed := map[*sentence]bool{}
		for _, m := range r.compare(p).marks {
			if !m.isRight() {
				missed[m.want.sentence] = true
			}
		}
		for s := range missed {
			r.misses[s]++
		}
	}
}

// isRecast reports whether all that is wrong with an answer could be of that kind.
func (r *Reading) isRecast(s *sheet) bool {
	// strays are what it printed that is not right where it stands.
	var strays []*statement
	var wanted []statement
	for _, m := range s.marks {
		if m.isRight() {
			continue
		}
		wanted = append(wanted, *m.want)
		if m.got != nil {
			strays = append(strays, &m.got.statement)
		}
	}
	for i := range s.surplus {
		strays = append(strays, &s.surplus[i].statement)
	}
	if wanted == nil || len(wanted) > mostStudiedLines || len(strays) > 2*len(wanted) {
		return false
	}
	return !slices.ContainsFunc(wanted, func(want statement) bool {
		isUsuallyMissed := float64(r.misses[want.sentence]) >= leastMissed*float64(min(want.cases, mostStudiedCases))
		return !isUsuallyMissed || !slices.ContainsFunc(strays, want.isRecastAs)
	})
}

// isRecastAs reports whether a printed line has the letters and digits of an expected one's answer.
func (want statement) isRecastAs(got *statement) bool {
	isOtherSentence := got.key != want.key && got.group != nil && got.words != nil
	switch {
	case isOtherSentence, want.form == drawing, want.key == nothing, got.key == nothing:
		return false
	case !want.worksOut():
		return got.key == want.key
	case want.form != figures:
		// A list with one value more is a common bug, and text may be about its blanks.
		isSpacingAsked := want.form == prose && got.key == want.key || want.symbols != ""
		return !isSpacingAsked && characters(strings.Join(want.values, "")) == characters(strings.Join(got.values, "")) && want.values != nil
	}
	return !slices.ContainsFunc(want.facts(), func(slot int) bool {
		return !strings.Contains(characters(got.text), strings.TrimLeft(characters(want.values[slot]), "0"))
	})
}

// characters keeps only letters and digits.
func characters(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, text)
}
