package format

import (
	"strconv"
	"strings"
)

// AnyLayout, as a format's first line, lets a case differ from the format in the ways
// that scanf does not notice. Generated inputs are still laid out as it is written.
const AnyLayout = "{any layout}"

// NoLastNewline, as a format's last line, ends every input without one.
const NoLastNewline = "{no last newline}"

// A strictness is how closely a text must follow a format.
type strictness int

const (
	exactly strictness = iota
	// butForLineEnds forgives blanks at the ends of lines and of the text.
	butForLineEnds
	// inAnyLayout takes any blanks and line breaks for any others, and a number in any spelling.
	inAnyLayout
)

const blanks = " \t\r\n"

func isBlank(c byte) bool { return strings.IndexByte(blanks, c) >= 0 }

func (m *matcher) afterBlanks(at int) int {
	return len(m.text) - len(strings.TrimLeft(m.text[at:], blanks))
}

// respaced returns where want ends, if the text has it at the given place with any blanks for its own.
func (m *matcher) respaced(want string, at int) (end int, ok bool) {
	for i := range len(want) {
		// The blank before an empty list has taken the one after it too.
		isApart := at == 0 || isBlank(m.text[at-1]) || at < len(m.text) && isBlank(m.text[at])
		switch {
		case isBlank(want[i]) && isApart:
			at = m.afterBlanks(at)
		case isBlank(want[i]):
			return 0, m.expect(at, "a blank")
		case at < len(m.text) && m.text[at] == want[i]:
			at++
		default:
			return 0, m.expect(at, strconv.Quote(strings.TrimSpace(want[i:])))
		}
	}
	return at, true
}

// separator returns where the text between two items of a list ends.
func (m *matcher) separator(want string, at int) (end int, ok bool) {
	if m.fit == inAnyLayout {
		end = m.afterBlanks(at)
		return end, end > at
	}
	return at + len(want), strings.HasPrefix(m.text[at:], want)
}

// spell writes a value of a number's.
func (n *node) spell(value int64) string {
	digits, negative := strings.CutPrefix(decimal(value, n.places), "-")
	whole, _, _ := strings.Cut(digits, ".")
	digits = strings.Repeat("0", max(n.width-len(whole), 0)) + digits
	if negative {
		return "-" + digits
	}
	return digits
}

// valueOf reads a number. Its leading zeros may always be missing, as they are from the
// cases that earlier releases generated.
func (m *matcher) valueOf(n *node, written string) (value int64, ok bool) {
	whole, fraction, _ := strings.Cut(written, ".")
	if len(fraction) > n.places || !strings.ContainsAny(written, "0123456789") {
		return 0, false
	}
	value, err := strconv.ParseInt(whole+fraction+strings.Repeat("0", n.places-len(fraction)), 10, 64)
	return value, err == nil && (m.fit == inAnyLayout || written == n.spell(value) || written == decimal(value, n.places))
}
