package format

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// A parser holds what one Parse has seen so far.
type parser struct {
	lines []sourceLine
	// numbers is the latest number of each name; texts are the other fields' names.
	numbers map[string]*node
	texts   map[string]bool
	// line and field are where the parser is.
	line  int
	field string
}

type sourceLine struct {
	number, indent int
	text           string
}

const (
	mostSource = 64 << 10
	mostDepth  = 20
)

// Parse reads a format, and makes sure that every input it allows can be made
// and is of a size that a case may have. Its error is an *Error.
func Parse(source string) (*Format, error) {
	if len(source) > mostSource {
		return nil, &Error{1, fmt.Sprintf("the format is over %d KB; shorten it with `repeat`", mostSource>>10)}
	}
	p := &parser{lines: splitLines(source), numbers: map[string]*node{}, texts: map[string]bool{}, line: 1}
	anyLayout := len(p.lines) > 0 && p.lines[0].text == AnyLayout
	if anyLayout {
		p.lines = p.lines[1:]
	}
	unended := len(p.lines) > 0 && p.lines[len(p.lines)-1].text == NoLastNewline
	if unended {
		p.lines = p.lines[:len(p.lines)-1]
	}
	if len(p.lines) == 0 {
		return nil, &Error{1, "the format is empty; describe a line of input, as in `{n: 1..20}`"}
	}
	root, err := p.block(p.lines[0].indent, 0)
	if err == nil && len(p.lines) > 0 {
		p.line, err = p.lines[0].number, errors.New("this line is indented less than the first; line them up")
	}
	if err != nil {
		return nil, &Error{p.line, err.Error()}
	}
	f := &Format{source: source, root: root, names: len(p.numbers), anyLayout: anyLayout, unended: unended}
	f.index()
	return f, f.check()
}

// fileHeading starts one of several input files; see suite.Bundle.
var fileHeading = regexp.MustCompile(`^==> (.+) <==$`)

// Files returns the names in the format's headings.
func (f *Format) Files() (names []string) {
	for _, line := range splitLines(f.source) {
		if m := fileHeading.FindStringSubmatch(line.text); m != nil {
			names = append(names, m[1])
		}
	}
	return names
}

// comment ends a line. What ends in a slash is a pattern that only looks like one.
var comment = regexp.MustCompile(`(^|[ \t]+)\{# [^{}]*[^{}/]\}$`)

// splitLines drops comments. It gives a blank line the indent of the line after it, and each
// heading but the first exactly one blank line before it.
func splitLines(source string) (lines []sourceLine) {
	blanks := 0
	for i, text := range strings.Split(source, "\n") {
		text = strings.TrimRight(text, " \t\r")
		if at := comment.FindStringIndex(text); at != nil {
			text = text[:at[0]]
			if text == "" {
				continue
			}
		}
		line := sourceLine{number: i + 1, text: strings.TrimLeft(text, " \t")}
		if line.indent = len(text) - len(line.text); text == "" {
			blanks++
			continue
		}
		if fileHeading.MatchString(line.text) {
			blanks = 1
		}
		if len(lines) == 0 || line.text == "or" {
			blanks = 0
		}
		for ; blanks > 0; blanks-- {
			lines = append(lines, sourceLine{number: line.number - 1, indent: line.indent})
		}
		lines = append(lines, line)
	}
	return lines
}

func (p *parser) block(indent, depth int) (*node, error) {
	if depth > mostDepth {
		return nil, fmt.Errorf("blocks are nested over %d deep; flatten them", mostDepth)
	}
	block := &node{kind: sequence, line: p.line}
	for len(p.lines) > 0 && p.lines[0].indent >= indent {
		line := p.lines[0]
		p.lines, p.line, p.field = p.lines[1:], line.number, ""
		var n *node
		var err error
		switch word, count, _ := strings.Cut(strings.TrimSuffix(line.text, ":"), " "); {
		case line.indent > indent:
			err = errors.New("this line is indented, but is not under `repeat`, `either` or `or`; line it up, or write {} before spaces that belong to the input")
		case word == "repeat":
			n, err = p.repeatBlock(count, indent, depth)
		case word == "either" && count == "":
			n, err = p.eitherBlock(indent, depth)
		case word == "or" && count == "":
			err = errors.New("this `or` has no `either` above it; line it up with one")
		default:
			n, err = p.textLine(line.text)
		}
		if err != nil {
			return nil, err
		}
		block.kids = append(block.kids, n)
	}
	return block, nil
}

func (p *parser) body(keyword string, indent, depth int) (*node, error) {
	if len(p.lines) == 0 || p.lines[0].indent <= indent {
		return nil, fmt.Errorf("`%s` has no lines under it; indent those that belong to it", keyword)
	}
	return p.block(p.lines[0].indent, depth+1)
}

func (p *parser) repeatBlock(count string, indent, depth int) (*node, error) {
	if count == "" {
		return nil, errors.New("`repeat` needs a count; write it like `repeat n` or `repeat 1..20`")
	}
	n, err := p.repeat(count, "..")
	if err != nil {
		return nil, err
	}
	body, err := p.body("repeat", indent, depth)
	n.kids = []*node{body}
	return n, err
}

// repeat reads a count or a range of counts, and leaves the kid to its caller.
func (p *parser) repeat(count, separator string) (*node, error) {
	n := &node{kind: repeat, line: p.line, field: p.field}
	if err := p.readBounds(n, count, separator); err != nil {
		return nil, err
	}
	if n.places > 0 {
		return nil, fmt.Errorf("the count %s has decimals; give a whole number", count)
	}
	return n, nil
}

func (p *parser) readBounds(n *node, written, separator string) (err error) {
	low, high, isRange := strings.Cut(written, separator)
	if n.low, err = p.expression(low); err != nil {
		return err
	}
	if n.high = n.low; isRange {
		if n.high, err = p.expression(high); err != nil {
			return err
		}
	}
	n.places = max(n.low.places, n.high.places)
	return nil
}

func (p *parser) eitherBlock(indent, depth int) (*node, error) {
	n := &node{kind: either, line: p.line}
	for keyword := "either"; ; keyword = "or" {
		branch, err := p.body(keyword, indent, depth)
		if err != nil {
			return nil, err
		}
		n.kids = append(n.kids, branch)
		if len(p.lines) == 0 || p.lines[0].indent != indent || strings.TrimSuffix(p.lines[0].text, ":") != "or" {
			break
		}
		p.lines, p.line = p.lines[1:], p.lines[0].number
	}
	if len(n.kids) == 1 {
		p.line = n.line
		return nil, errors.New("this `either` has no `or`; add one, lined up with it")
	}
	return n, nil
}

var (
	patternField = regexp.MustCompile(`^\{\s*([\pL_][\pL\d_]*)\s*(?:\[([^\]]*)\])?\s*:\s*/((?:\\.|\[(?:\\.|\[:\w+:\]|[^\]])+\]|[^/])*)/\s*\}`)
	numberField  = regexp.MustCompile(`^\{\s*([\pL_][\pL\d_]*)\s*(?:\[([^\]]*)\])?\s*:\s*([^{}/][^{}]*)\}`)
	dashedRange  = regexp.MustCompile(`^\s*\d+\s*(-|to)\s*\d+\s*$`)
	padded       = regexp.MustCompile(`(?:^|\.\.)\s*-?(0\d{1,18})`)
	valueField   = regexp.MustCompile(`^\{([^{}:]*)\}`)
)

func (p *parser) textLine(text string) (*node, error) {
	line := &node{kind: sequence}
	for text += "\n"; text != ""; {
		plain := len(text)
		if i := strings.IndexByte(text, '{'); i >= 0 {
			plain = i
		}
		n, size := &node{kind: literal, text: text[:plain]}, plain
		if strings.HasPrefix(text, "{{") {
			n.text, size = "{", 2
		} else if plain == 0 {
			var err error
			if n, err = p.readField(text); err != nil {
				return nil, err
			}
			size = len(p.field)
		}
		line.kids, text = append(line.kids, n), text[size:]
	}
	return line, nil
}

// readField reads the field that text starts with, and leaves it in p.field.
func (p *parser) readField(text string) (*node, error) {
	if m := valueField.FindStringSubmatch(text); m != nil {
		if p.field = m[0]; strings.TrimSpace(m[1]) == "" {
			return &node{kind: literal}, nil
		}
		n := &node{kind: number, line: p.line, field: p.field, slot: -1}
		return n, p.readBounds(n, m[1], "..")
	}
	m, isPattern := patternField.FindStringSubmatch(text), true
	if m == nil {
		m, isPattern = numberField.FindStringSubmatch(text), false
	}
	if m == nil || !isPattern && strings.HasPrefix(strings.TrimSpace(m[3]), "/") {
		return nil, errors.New("a field is malformed; write it like {n: 1..20}, {word: /[a-z]{1,9}/} or {marks[n]: 0..100}, and a brace of the input's own as {{")
	}
	p.field = m[0]
	var list, n *node
	var err error
	if strings.Contains(strings.SplitN(m[0], ":", 2)[0], "[") {
		if list, err = p.repeat(m[2], ".."); err != nil {
			return nil, err
		}
	}
	if isPattern {
		n, err = p.pattern(m[3])
		p.texts[m[1]] = true
	} else {
		n, err = p.number(m[1], m[3])
	}
	if err != nil {
		return nil, err
	}
	n.isValue = true
	if list != nil {
		list.kids, list.text, n = []*node{n}, " ", list
	}
	n.walk(func(part *node) { part.line, part.field, part.name = p.line, m[0], m[1] })
	return n, nil
}

func (p *parser) number(name, bounds string) (*node, error) {
	n := &node{kind: number, slot: len(p.numbers)}
	if !strings.Contains(bounds, "..") && dashedRange.MatchString(bounds) {
		return nil, fmt.Errorf("%q is not a range; put two dots between its ends, as in 1..20", bounds)
	}
	if err := p.readBounds(n, bounds, ".."); err != nil {
		return nil, err
	}
	for _, m := range padded.FindAllStringSubmatch(bounds, -1) {
		n.width = max(n.width, len(m[1]))
	}
	if earlier := p.numbers[name]; earlier != nil {
		if n.slot = earlier.slot; earlier.places != n.places {
			return nil, fmt.Errorf("%s has another number of decimals on line %d of the format; give this field its own name", name, earlier.line)
		}
	}
	p.numbers[name] = n
	return n, nil
}

// named returns the expression for a field's latest value.
func (p *parser) named(name string) (*expression, error) {
	switch n := p.numbers[name]; {
	case n != nil:
		return &expression{op: 'n', slot: n.slot, name: name, places: n.places}, nil
	case p.texts[name]:
		return nil, fmt.Errorf("%s is text, not a number; only a field such as {%[1]s: 1..20} can be used again", name)
	}
	return nil, fmt.Errorf("no field called %s comes before this; add one, as in {%[1]s: 1..20}, or mend the name", name)
}

// index numbers the nodes, and finds the numbers that count something.
func (f *Format) index() {
	counting := map[int]bool{}
	f.root.walk(func(n *node) {
		if n.kind != literal && n.kind != sequence {
			n.id, f.fields = f.fields, f.fields+1
		}
		for _, slot := range slices.Concat(n.low.slots(), n.high.slots()) {
			if counting[slot] = counting[slot] || n.kind == repeat; !slices.Contains(f.read, slot) {
				f.read = append(f.read, slot)
			}
		}
	})
	f.root.once = true
	f.root.walk(func(n *node) {
		n.counts = n.kind == number && counting[n.slot]
		for _, kid := range n.kids {
			kid.once = n.once && n.kind == sequence
		}
	})
}
