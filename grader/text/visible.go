package text

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Safe returns s with everything escaped that could upset a terminal, a page
// or a YAML file: control characters, invalid bytes and invisible Unicode.
// Newlines and tabs stay.
func Safe(s string) string {
	return escape(s, func(r rune) bool { return r == '\n' || r == '\t' || unicode.IsPrint(r) })
}

// Line is Safe for text that must stay on one line, such as a name.
func Line(s string) string {
	return escape(s, unicode.IsPrint)
}

// Visible returns one line of output so that no difference can hide in it:
// as Line, with trailing spaces drawn as dots. Text that looks like one of
// those escapes is itself escaped.
func Visible(line string) string {
	body := strings.TrimRight(line, " ")
	dots := strings.Repeat("·", len(line)-len(body))
	body = strings.ReplaceAll(body, `\`, `\\`)
	return escape(body, func(r rune) bool {
		return unicode.IsPrint(r) && r != '·' && !unicode.Is(unicode.Mn, r)
	}) + dots
}

func escape(s string, keep func(rune) bool) string {
	var out strings.Builder
	out.Grow(len(s))
	var last rune
	for len(s) > 0 {
		r, size := utf8.DecodeRuneInString(s)
		switch {
		case r == utf8.RuneError && size == 1:
			fmt.Fprintf(&out, `\x%02x`, s[0])
		case keep(r), isPartOfWord(last, r, s[size:]):
			out.WriteString(s[:size])
		case r == '\t':
			out.WriteString(`\t`)
		case r == '\r':
			out.WriteString(`\r`)
		case r == '\n':
			out.WriteString(`\n`)
		case r < utf8.RuneSelf:
			fmt.Fprintf(&out, `\x%02x`, r)
		case r <= 0xffff:
			fmt.Fprintf(&out, `\u%04x`, r)
		default:
			fmt.Fprintf(&out, `\U%08x`, r)
		}
		last, s = r, s[size:]
	}
	return out.String()
}

// isPartOfWord is true of the joiners and marks that scripts such as Persian and Thai
// are spelt with. Next to a Latin letter they could only hide a difference.
func isPartOfWord(before, r rune, rest string) bool {
	isOfScript := func(r rune) bool {
		return (unicode.IsLetter(r) || unicode.IsMark(r)) && !unicode.In(r, unicode.Latin, unicode.Greek, unicode.Cyrillic, unicode.Inherited, unicode.Common)
	}
	if r == '\u200c' || r == '\u200d' {
		after, _ := utf8.DecodeRuneInString(rest)
		return isOfScript(before) && isOfScript(after)
	}
	return unicode.Is(unicode.Mn, r) && isOfScript(before)
}

// Clip returns the start of s: at most maxLines lines and maxBytes bytes, and
// then an ellipsis if there was more.
func Clip(s string, maxLines, maxBytes int) string {
	end := 0
	for line := range strings.Lines(s) {
		if maxLines--; maxLines < 0 {
			break
		}
		end += len(line)
	}
	if end > maxBytes {
		end = maxBytes
		for back := 1; back < utf8.UTFMax && end > 0 && !utf8.RuneStart(s[end]); back++ {
			end--
		}
	}
	if end == len(s) {
		return s
	}
	return s[:end] + "…"
}

// Count returns n with its noun, which takes an s in the plural.
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
