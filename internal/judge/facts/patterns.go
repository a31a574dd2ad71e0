package facts

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"grader/internal/judge/scan"
)

// An examiner who pastes the parts into the settings must get the same marks. So each part
// has a pattern, which is tried here on every expected line as it would be there. "." for
// the bare words of a list would also take "Total: 3", so that part goes after the total's,
// or takes the rest. Groups that no pattern tells apart share one part.

// A draft is a part in the making.
type draft struct {
	// lead gives it its name.
	lead    *group
	groups  []*group
	percent float64
	// lines are its expected ones, as an examiner's pattern meets them.
	lines []string
	// pattern is empty if it takes the rest.
	pattern string
}

func (d *draft) absorb(other *draft) {
	d.groups, d.lines = append(d.groups, other.groups...), append(d.lines, other.lines...)
	d.percent += other.percent
}

// writtenLines returns the different lines of each group.
func (m *Model) writtenLines() map[*group][]string {
	lines := map[*group][]string{}
	for _, c := range m.exam.Cases {
		written := strings.Split(scan.Legible(c.Expected), "\n")
		for _, st := range m.casesStatements(c) {
			if !st.isHeading {
				lines[st.group] = append(lines[st.group], st.lineIn(written))
			}
		}
	}
	for g, own := range lines {
		slices.Sort(own)
		lines[g] = slices.Compact(own)
	}
	return lines
}

// lineIn returns the statement's line among those of its expected output. Silence is an empty one.
func (st statement) lineIn(written []string) string {
	if st.number == 0 {
		return ""
	}
	return strings.TrimRight(written[st.number-1], " \t\r")
}

// arranged gives the drafts their patterns, in an order in which each gets just its own
// lines. The one that takes the rest is the given one, unless only another will do.
func arranged(drafts []*draft, rest *draft) []*draft {
	placed, stuck := place(drafts, rest)
	if len(stuck) > 0 {
		// What is hardest to pick out may be easy to leave over.
		otherPlaced, otherStuck := place(drafts, stuck[0])
		if len(otherStuck) < len(stuck) {
			rest = stuck[0]
			placed, stuck = otherPlaced, otherStuck
		} else {
			placed, stuck = place(drafts, rest)
		}
	}
	for _, d := range stuck {
		rest.absorb(d)
	}
	rest.pattern = ""
	return slices.Insert(placed, min(slices.Index(drafts, rest), len(placed)), rest)
}

// place keeps taking the first draft that has a pattern for its lines and for none that are left.
func place(drafts []*draft, rest *draft) (placed, stuck []*draft) {
	stuck = slices.DeleteFunc(slices.Clone(drafts), func(d *draft) bool { return d == rest })
	for {
		at := slices.IndexFunc(stuck, func(d *draft) bool { return d.findPattern(append(slices.Clip(stuck), rest)) })
		if at < 0 {
			return placed, stuck
		}
		placed, stuck = append(placed, stuck[at]), slices.Delete(stuck, at, at+1)
	}
}

// findPattern reports whether it has found one that tells d from the others.
func (d *draft) findPattern(others []*draft) bool {
	var alternatives []string
	for _, g := range d.groups {
		alternatives = append(alternatives, g.pattern())
	}
	loose := strings.Join(alternatives, "|")
	for _, pattern := range []string{loose, "(?i)" + loose, `^\PL*(` + loose + `)\PL*$`} {
		compiled, err := regexp.Compile(pattern)
		if err != nil {
			continue
		}
		missesOwn := slices.ContainsFunc(d.lines, func(line string) bool { return !compiled.MatchString(line) })
		takesFrom := func(other *draft) bool { return other != d && slices.ContainsFunc(other.lines, compiled.MatchString) }
		if !missesOwn && !slices.ContainsFunc(others, takesFrom) {
			d.pattern = pattern
			return true
		}
	}
	return false
}

// pattern matches the group's lines by their wording, or failing that by what they are made of.
func (g *group) pattern() string {
	var alternatives []string
	for _, s := range g.sentences {
		var words []string
		for i, t := range s.example.Tokens {
			if s.example.isWording[i] {
				words = append(words, regexp.QuoteMeta(t.Text))
			}
		}
		switch {
		case words != nil:
			alternatives = append(alternatives, s.wordsPattern(words))
		case s.form == drawing:
			alternatives = append(alternatives, fmt.Sprintf("^[ |%s]+$", strings.ReplaceAll(regexp.QuoteMeta(s.symbols), "-", `\-`)))
		case strings.HasSuffix(s.key, bareNumbers):
			alternatives = append(alternatives, `^\PL*\d\PL*$`)
		case s.key == nothing:
			alternatives = append(alternatives, "^$")
		default:
			alternatives = append(alternatives, s.shapePattern())
		}
	}
	return strings.Join(alternatives, "|")
}

// wordsPattern leaves a gap between two words only where the example has more than a blank.
func (s *sentence) wordsPattern(words []string) string {
	pattern, last := words[0], slices.Index(s.example.isWording, true)
	for i := last + 1; len(words) > 1; i++ {
		if !s.example.isWording[i] {
			continue
		}
		gap := ".*"
		if i == last+1 {
			gap = " *"
		}
		pattern, words, last = pattern+gap+words[1], words[1:], i
	}
	return pattern
}

// shapePattern is for a line of data alone, which is known by any punctuation that it starts with.
func (s *sentence) shapePattern() string {
	if first := s.example.Tokens[0]; first.Kind == scan.Punctuation && s.form == figures {
		return `^ *` + regexp.QuoteMeta(first.Text)
	}
	return "."
}
