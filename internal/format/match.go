package format

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"grader/grader/suite"
	"grader/grader/text"
	"grader/reference"
)

// Read returns the choices behind a text, or a *reference.InputError. If the text does
// not fit as it stands, blanks that an editor may leave or drop at the ends of lines and
// of the text are forgiven, and are as the format has them in the Input.
func (f *Format) Read(text string) (Input, error) {
	if f.spelling != nil {
		return f.readSpelt(text)
	}
	in, err := f.readAs(text, butForLineEnds)
	if err != nil && f.anyLayout {
		return f.readAs(text, inAnyLayout)
	}
	if err != nil || in.Text == text {
		return in, err
	}
	if exact, err := f.readAs(text, exactly); err == nil {
		return exact, nil
	}
	return in, nil
}

func (f *Format) readAs(text string, fit strictness) (Input, error) {
	m := &matcher{format: f, text: text, fit: fit, scope: make(scope, f.names), steps: 1<<20 + 100*len(text), furthest: -1}
	if !strings.HasSuffix(text, "\n") && text != "" {
		m.text += "\n"
	}
	var root *choice
	start := 0
	if fit == inAnyLayout {
		start = m.afterBlanks(0)
	}
	fits := m.match(f.root, start, func(c *choice, at int) bool {
		root = c
		return at == len(m.text) || fit != exactly && strings.Trim(m.text[at:], " \t\n") == "" || m.expect(at, "the end of the input")
	})
	if !fits {
		return Input{}, m.failure()
	}
	b := f.newBuilder(suite.MaxFileSize)
	return b.input(root)
}

// A matcher tries every way to read a text, longest first, until one fits.
type matcher struct {
	format *Format
	text   string
	fit    strictness
	scope  scope
	steps  int
	// expected is what would have fitted at the furthest place reached.
	furthest int
	expected []string
}

// A sequel takes a choice and where it ends, and reports whether the rest fits.
type sequel func(c *choice, at int) bool

func (m *matcher) expect(at int, what string) bool {
	if at > m.furthest {
		m.furthest, m.expected = at, nil
	}
	if at == m.furthest && len(m.expected) < 8 && !slices.Contains(m.expected, what) {
		m.expected = append(m.expected, what)
	}
	return false
}

func (m *matcher) failure() error {
	at := max(m.furthest, 0)
	found, _, _ := strings.Cut(m.text[at:], "\n")
	switch {
	case at == len(m.text):
		found = "the input ends"
	case found == "":
		found = "the line ends"
	default:
		found = fmt.Sprintf("it has %q", text.Clip(found, 1, 30))
	}
	return &reference.InputError{
		Line:   strings.Count(m.text[:at], "\n") + 1,
		Reason: fmt.Sprintf("%s where `input_format` expects %s; mend the case or the format", found, strings.Join(m.expected, ", or ")),
	}
}

func (m *matcher) match(n *node, at int, then sequel) bool {
	if m.steps--; m.steps < 0 {
		return false
	}
	switch n.kind {
	case literal:
		end, ok := m.literal(n, n.text, at)
		return ok && then(&choice{node: n}, end)
	case letter:
		r, size := utf8.DecodeRuneInString(m.text[at:])
		if size == 0 || r == utf8.RuneError || !n.allows(r) {
			return m.expect(at, n.field)
		}
		return then(&choice{node: n, value: int64(r)}, at+size)
	case number:
		return m.number(n, at, then)
	case either:
		for i, kid := range n.kids {
			if m.match(kid, at, func(c *choice, at int) bool { return then(&choice{node: n, value: int64(i), kids: []*choice{c}}, at) }) {
				return true
			}
		}
		return false
	case repeat:
		return m.repeat(n, at, then)
	}
	return m.sequence(&choice{node: n, kids: make([]*choice, len(n.kids))}, 0, at, then)
}

func (m *matcher) sequence(c *choice, i, at int, then sequel) bool {
	if i == len(c.kids) {
		return then(c, at)
	}
	return m.match(c.node.kids[i], at, func(kid *choice, at int) bool {
		c.kids[i] = kid
		return m.sequence(c, i+1, at, then)
	})
}

// literal returns where want ends, if the text has it at the given place.
func (m *matcher) literal(n *node, want string, at int) (end int, ok bool) {
	switch m.fit {
	case exactly:
		return at + len(want), strings.HasPrefix(m.text[at:], want)
	case inAnyLayout:
		return m.respaced(want, at)
	}
	body, endsLine := strings.CutSuffix(want, "\n")
	rest, ok := strings.CutPrefix(m.text[at:], body)
	if !ok && strings.HasPrefix(m.text[at:], strings.TrimRight(body, " ")+"\n") && strings.HasSuffix(body, " ") {
		rest, ok = m.text[at+len(strings.TrimRight(body, " ")):], true // as before an empty list
	}
	if !ok {
		return 0, m.expect(at, cmp.Or(n.field, strconv.Quote(body)))
	}
	if endsLine && rest != "" { // a last line that is empty may have been lost
		after, ok := strings.CutPrefix(strings.TrimLeft(rest, " \t"), "\n")
		if !ok {
			return 0, m.expect(len(m.text)-len(rest), "the end of the line")
		}
		rest = after
	}
	return len(m.text) - len(rest), true
}

func (m *matcher) number(n *node, at int, then sequel) bool {
	low, high, err := n.bounds(m.scope)
	if err != nil {
		return m.expect(at, n.field)
	}
	const longest = 21
	end := at
	for end < len(m.text) && end < at+longest && strings.IndexByte("+-.0123456789", m.text[end]) >= 0 {
		end++
	}
	for ; end > at; end-- {
		written := m.text[at:end]
		value, ok := m.valueOf(n, written)
		if !ok || value < low || value > high {
			continue
		}
		c, furthest, expected := &choice{node: n, value: value}, m.furthest, m.expected
		if m.assign(c, end, then) {
			return true
		}
		// Part of a longer number is no progress: the whole is what is wrong.
		if m.furthest == end && end < len(m.text) && strings.IndexByte(".0123456789", m.text[end]) >= 0 {
			m.furthest, m.expected = furthest, expected
		}
	}
	if low == high {
		return m.expect(at, decimal(low, n.places))
	}
	return m.expect(at, fmt.Sprintf("%s from %s to %s", cmp.Or(n.name, "a number"), n.spell(low), n.spell(high)))
}

func (m *matcher) assign(c *choice, end int, then sequel) bool {
	slot := c.node.slot
	if slot < 0 {
		return then(c, end)
	}
	was := m.scope[slot]
	if m.scope[slot] = c; then(c, end) {
		return true
	}
	m.scope[slot] = was
	return false
}

// repeat tries the most items first.
func (m *matcher) repeat(n *node, at int, then sequel) bool {
	low, high, err := n.bounds(m.scope)
	if err != nil {
		return m.expect(at, cmp.Or(n.field, "a count that is not negative"))
	}
	c := &choice{node: n}
	item := func(i, at int, then sequel) bool {
		if i > 0 && n.text != "" {
			end, ok := m.separator(n.text, at)
			if !ok {
				return m.expect(at, "more of "+n.field)
			}
			at = end
		}
		return m.match(n.kids[0], at, func(kid *choice, end int) bool {
			c.kids = append(c.kids[:i], kid)
			return (end > at || int64(i) < low) && then(kid, end)
		})
	}
	// Ways of reading that meet in the same state fail alike.
	failed := map[string]bool{}
	var from func(i, at int) bool
	from = func(i, at int) bool {
		state := m.state(i, at)
		if failed[state] {
			return false
		}
		if int64(i) < high && item(i, at, func(_ *choice, end int) bool { return from(i+1, end) }) {
			return true
		}
		failed[state], c.kids = true, c.kids[:i]
		return int64(i) >= low && then(c, at)
	}
	// The stack grows with every choice that can be undone, so far from the end
	// of a long text, items are read in the first way that lets another follow.
	const undoable = 32 << 10
	count, before := 0, slices.Clone(m.scope)
	for ; len(m.text)-at > undoable && int64(count) < high && m.fitsAhead(item, count, at); count++ {
		item(count, at, func(_ *choice, end int) bool { at = end; return true })
	}
	if from(count, at) {
		return true
	}
	copy(m.scope, before)
	return false
}

// fitsAhead reports whether two more items can be read, without reading them.
func (m *matcher) fitsAhead(item func(int, int, sequel) bool, count, at int) bool {
	before := slices.Clone(m.scope)
	defer copy(m.scope, before)
	return item(count, at, func(_ *choice, end int) bool { return item(count+1, end, func(*choice, int) bool { return true }) })
}

func (m *matcher) state(count, at int) string {
	state := binary.AppendVarint(binary.AppendVarint(nil, int64(count)), int64(at))
	for _, slot := range m.format.read {
		if c := m.scope[slot]; c != nil {
			state = binary.AppendVarint(state, c.value)
		}
	}
	return string(state)
}
