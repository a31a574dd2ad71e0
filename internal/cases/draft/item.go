package draft

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"grader/internal/c/syntax"
	"grader/internal/run/reads"
)

type kind int

const (
	integer kind = iota
	fraction
	character
	word
	line
	loop
)

// An item is one value of an input, or a loop over some.
type item struct {
	kind kind
	// place is the same for the items that one part of the format stands for.
	place string
	name  string
	// site is nil for what the model was not seen to read. target is where it puts a value, or nil.
	site   *reads.Site
	target *syntax.Expr

	text       string
	start, end int
	// width is the most characters that scanf would take, or 0.
	width int
	// before and after are what stands beside it on its line, and belongs to no value.
	before, after string
	startsLine    bool
	// invented is true of a value that no sample has, and fixed of one that stands for itself.
	invented, fixed bool
	// keepsLength is true of a word that stands only for others of its length.
	keepsLength bool
	// ends is true in the last turn of a loop that has a sentinel.
	ends bool

	turns [][]*item
	// tries counts the turns, with any that found nothing to read. ranOut is true if a
	// read in the last found nothing, and stopped if the program ended within the loop.
	tries           int
	ranOut, stopped bool
}

// walk visits items and those in their turns, in the order of the input.
func walk(items []*item, visit func(*item)) {
	for _, it := range items {
		visit(it)
		for _, turn := range it.turns {
			walk(turn, visit)
		}
	}
}

func valuesOf(items []*item) (values []*item) {
	walk(items, func(it *item) {
		if it.kind != loop {
			values = append(values, it)
		}
	})
	return values
}

func textsOf(items []*item) (texts []string) {
	for _, it := range items {
		texts = append(texts, it.text)
	}
	return texts
}

func distinct(texts []string) []string { return slices.Compact(slices.Sorted(slices.Values(texts))) }

// A cutter turns the steps of a run into the items of its input.
type cutter struct {
	input string
	// at is where the last value ended. A second pass over the input adds nothing.
	at int
}

// items also reports whether a read found less than it asked for.
func (c *cutter) items(steps []reads.Step) (items []*item, ranOut bool) {
	for i, step := range steps {
		if step.Kind == reads.Loop {
			it := c.loop(step)
			items, ranOut = append(items, it), it.ranOut
			continue
		}
		// The character was put back, or the program is not the one that was built.
		isPeek := step.Kind == reads.Character && i+1 < len(steps) && steps[i+1].Kind != reads.Loop && steps[i+1].Start == step.Start && step.End > step.Start
		if isPeek || step.Start < c.at || step.Start > step.End || step.End > len(c.input) {
			continue
		}
		var values []*item
		values, ranOut = c.read(step)
		for j, it := range values {
			it.place, it.site, it.text = fmt.Sprint(step.Place, ".", j), step.Site, c.input[it.start:it.end]
			// A blank that is read by itself only gets the program to the next value.
			isFiller := strings.TrimSpace(it.text) == "" && (it.kind != line || it.start > 0 && c.input[it.start-1] != '\n')
			if !isFiller {
				items, c.at = append(items, it), it.end
			}
		}
	}
	return items, ranOut
}

func (c *cutter) loop(step reads.Step) *item {
	it := &item{kind: loop, place: step.Place, site: step.Site, stopped: !step.Ended}
	for _, steps := range step.Turns {
		turn, ranOut := c.items(steps)
		if len(valuesOf(turn)) > 0 {
			it.turns = append(it.turns, turn)
		} else if !ranOut {
			continue
		}
		it.tries, it.ranOut = it.tries+1, ranOut
	}
	return it
}

func (c *cutter) read(step reads.Step) (values []*item, ranOut bool) {
	if step.Kind == reads.Scan {
		return scanned(step, c.input[:step.End])
	}
	if step.Start == step.End {
		return nil, true
	}
	it := &item{kind: character, name: nameOf(step, 0), start: step.Start, end: step.End}
	if step.Kind == reads.Line {
		taken := c.input[step.Start:step.End]
		it.kind, it.end = line, step.Start+len(strings.TrimRight(taken, " \r\n"))
		if len(step.Targets) > 0 {
			it.target = step.Targets[0]
		}
	}
	return []*item{it}, false
}

var (
	directive     = regexp.MustCompile(`(?s)%(\*?)(\d*)[mhlLjzt]*(\[\^?\]?[^\]]*\]|.)|\s+|.`)
	integerPrefix = regexp.MustCompile(`^[-+]?\d+`)
	numberPrefix  = regexp.MustCompile(`^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?`)
	hexPrefix     = regexp.MustCompile(`^[-+]?(0[xX])?[[:xdigit:]]+`)
	wordPrefix    = regexp.MustCompile(`^\S+`)
)

// scanned goes through a scanf's format as the library did. The input ends where it stopped.
func scanned(step reads.Step, input string) (values []*item, ranOut bool) {
	at, stored := step.Start, 0
	skipBlanks := func() { at = len(input) - len(strings.TrimLeft(input[at:], " \t\r\n")) }
	for _, m := range directive.FindAllStringSubmatch(step.Format, -1) {
		whole, isStored, conversion := m[0], m[1] == "", m[3]
		switch {
		case strings.TrimSpace(whole) == "":
			skipBlanks()
			continue
		case conversion == "" || conversion == "%":
			at = min(at+1, len(input))
			continue
		case conversion == "n":
			continue
		case conversion != "c" && conversion[0] != '[':
			skipBlanks()
		}
		it := &item{start: at}
		it.width, _ = strconv.Atoi(m[2])
		rest := input[at:]
		if it.width > 0 {
			rest = rest[:min(len(rest), it.width)]
		}
		var taken string
		it.kind, taken = convert(conversion, rest, it.width)
		if isStored && (taken == "" || stored >= step.Count) {
			return values, true
		}
		at += len(taken)
		it.end = at
		if isStored && stored < len(step.Targets) {
			it.name, it.target = nameOf(step, stored), step.Targets[stored]
		}
		if isStored {
			stored++
		}
		values = append(values, it)
	}
	return values, false
}

// convert returns what one conversion takes from the start of a text.
func convert(conversion, text string, width int) (kind, string) {
	switch conversion[0] {
	case 'd', 'i', 'u', 'o':
		return integer, integerPrefix.FindString(text)
	case 'f', 'g', 'e', 'F', 'G', 'E':
		return fraction, numberPrefix.FindString(text)
	case 'x', 'X':
		return word, hexPrefix.FindString(text)
	case 'c':
		if width > 1 {
			return word, text
		}
		return character, text[:min(len(text), 1)]
	case '[':
		class, err := regexp.Compile("^" + strings.ReplaceAll(conversion, `\`, `\\`) + "*")
		if err == nil {
			return line, class.FindString(text)
		}
	}
	return word, wordPrefix.FindString(text)
}

// layOut notes what stands between the values, and returns what follows the last.
func layOut(items []*item, input string) (rest string) {
	previous := &item{}
	for i, it := range valuesOf(items) {
		gap := input[min(previous.end, it.start):it.start]
		first, last := strings.Index(gap, "\n"), strings.LastIndex(gap, "\n")
		it.startsLine = first >= 0 || i == 0
		if it.startsLine {
			previous.after, it.before = strings.TrimRight(gap[:max(first, 0)], " \t\r"), strings.TrimLeft(gap[last+1:], " \t")
		} else {
			it.before = gap
		}
		previous = it
	}
	rest = input[previous.end:]
	previous.after = closing.FindString(rest)
	return rest[len(previous.after):]
}

// closing is punctuation that a scanf may expect after its last value, such as a bracket.
var closing = regexp.MustCompile(`^( ?[)\]}>;.,%]+)?`)

// commonest returns what most items have, and of equals the first.
func commonest[T comparable](items []*item, of func(*item) T) (best T) {
	times := map[T]int{}
	for _, it := range items {
		times[of(it)]++
	}
	for i, it := range items {
		if i == 0 || times[of(it)] > times[best] {
			best = of(it)
		}
	}
	return best
}

// nameOf returns the name of the variable that takes one of a read's values.
func nameOf(step reads.Step, index int) string {
	var own string
	if index < len(step.Targets) {
		own = variableIn(step.Targets[index])
	} else {
		own = assignedBy(step.Site)
	}
	if step.Caller != nil && index == 0 { // as in `n = readInt()`
		return cmp.Or(assignedBy(step.Caller), own)
	}
	return own
}

// assignedBy returns the variable that is given what a call returns.
func assignedBy(site *reads.Site) string {
	for _, v := range site.Stmt.Declares {
		if v.Init == site.Call {
			return v.Name
		}
	}
	if parent := site.Call.Parent; parent != nil && parent.Kind == syntax.Assign {
		return variableIn(parent.Kids[0])
	}
	return ""
}
