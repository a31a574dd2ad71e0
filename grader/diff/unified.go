// Package diff shows how an output differs from the expected one. It is for
// display only; no mark depends on it.
package diff

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/sergi/go-diff/diffmatchpatch"

	"grader/grader/text"
)

// A Size says how much of a difference to show.
type Size struct {
	// Context is the number of equal lines around a change, Lines the most in all.
	Context, Lines int
}

const (
	// window bounds the lines compared, since go-diff's cost is quadratic.
	window = 300
	// lineWidth is how much of a long line is shown, around its difference.
	lineWidth = 160

	header    = "--- expected\n+++ actual\n"
	noNewline = "∎"
	cutShort  = `\ More differences follow`
)

type edit struct {
	mark byte // ' ', '-' or '+'
	line string
}

// Unified returns a unified diff of the first differences, with lines as
// text.Visible shows them and ∎ ending a last line that has no newline. It is
// empty exactly when the outputs are equal.
func Unified(expected, actual string, size Size) string {
	if expected == actual {
		return ""
	}
	start := strings.LastIndexByte(expected[:commonPrefix(expected, actual)], '\n') + 1
	for range size.Context {
		start = strings.LastIndexByte(expected[:max(start-1, 0)], '\n') + 1
	}
	skipped := strings.Count(expected[:start], "\n")
	compared := min(window, 4*size.Lines)
	want, moreWanted := firstLines(expected[start:], compared)
	got, moreGot := firstLines(actual[start:], compared)
	edits := lineEdits(want, got)
	if moreWanted != "" || moreGot != "" {
		edits = dropWindowEdge(edits)
	}
	shortenLongLines(edits)
	body, whole := hunks(edits, skipped, size)
	if !whole || moreWanted != moreGot {
		body += cutShort + "\n"
	}
	return header + body
}

func commonPrefix(a, b string) int {
	n := 0
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	return n
}

func firstLines(s string, n int) (lines []string, rest string) {
	for line := range strings.Lines(s) {
		if len(lines) == n {
			break
		}
		lines, s = append(lines, line), s[len(line):]
	}
	return lines, s
}

// lineEdits gives each distinct line a rune, which spares go-diff invalid bytes.
func lineEdits(want, got []string) []edit {
	// Outputs such as boards repeat their lines, and the shortest diff slides
	// them about. Where lines match in place, that is the truer picture.
	if edits, ok := inPlace(want, got); ok {
		return edits
	}
	return shortestEdits(want, got)
}

func shortestEdits(want, got []string) []edit {
	var lines []string
	runes := map[string]rune{}
	encode := func(side []string) []rune {
		encoded := make([]rune, len(side))
		for i, line := range side {
			if _, ok := runes[line]; !ok {
				runes[line], lines = rune(len(lines)), append(lines, line)
			}
			encoded[i] = runes[line]
		}
		return encoded
	}
	var edits []edit
	for _, d := range differ().DiffMainRunes(encode(want), encode(got), false) {
		for _, r := range d.Text {
			edits = append(edits, edit{"- +"[d.Type-diffmatchpatch.DiffDelete], lines[r]})
		}
	}
	return edits
}

// inPlace pairs line with line, if every pair is equal or much alike.
func inPlace(want, got []string) ([]edit, bool) {
	if len(want) != len(got) {
		return nil, false
	}
	var edits, added []edit
	for i := range want {
		if want[i] == got[i] {
			edits, added = append(append(edits, added...), edit{' ', want[i]}), nil
			continue
		}
		if len(want[i]) != len(got[i]) && strings.TrimSpace(want[i]) != strings.TrimSpace(got[i]) {
			return nil, false
		}
		edits, added = append(edits, edit{'-', want[i]}), append(added, edit{'+', got[i]})
	}
	return append(edits, added...), true
}

func differ() *diffmatchpatch.DiffMatchPatch {
	d := diffmatchpatch.New()
	d.DiffTimeout = 0 // a time-out would make the same diff vary
	return d
}

// dropWindowEdge removes the last change, which may only be where the window
// cut the two outputs at different places.
func dropWindowEdge(edits []edit) []edit {
	end := len(edits)
	for end > 0 && edits[end-1].mark != ' ' {
		end--
	}
	if slices.ContainsFunc(edits[:end], func(e edit) bool { return e.mark != ' ' }) {
		return edits[:end]
	}
	return edits
}

// shortenLongLines keeps the part of each changed line in which it first
// differs from its partner.
func shortenLongLines(edits []edit) {
	for start := 0; start < len(edits); {
		removed, added := change(edits[start:])
		for i := range min(len(removed), len(added)) {
			if skip := commonPrefix(removed[i].line, added[i].line) - lineWidth/2; skip > lineWidth/4 {
				for skip > 0 && !utf8.RuneStart(removed[i].line[skip]) {
					skip--
				}
				removed[i].line, added[i].line = "…"+removed[i].line[skip:], "…"+added[i].line[skip:]
			}
		}
		start += max(len(removed)+len(added), 1)
	}
}

// change returns the removed lines at the start of edits, and the added ones after them.
func change(edits []edit) (removed, added []edit) {
	run := func(edits []edit, mark byte) int {
		n := 0
		for n < len(edits) && edits[n].mark == mark {
			n++
		}
		return n
	}
	n := run(edits, '-')
	return edits[:n], edits[n : n+run(edits[n:], '+')]
}

// hunks writes edits as far as size allows, and reports whether that was all.
func hunks(edits []edit, skipped int, size Size) (string, bool) {
	var out, hunk strings.Builder
	first, count := [2]int{skipped + 1, skipped + 1}, [2]int{}
	flush := func() {
		if hunk.Len() > 0 {
			fmt.Fprintf(&out, "@@ -%d,%d +%d,%d @@\n%s", first[0], count[0], first[1], count[1], &hunk)
		}
		first, count = [2]int{first[0] + count[0], first[1] + count[1]}, [2]int{}
		hunk.Reset()
	}
	write := func(edits []edit) {
		for _, e := range edits {
			hunk.WriteString(e.String())
			if e.mark != '+' {
				count[0]++
			}
			if e.mark != '-' {
				count[1]++
			}
		}
	}
	room, changed := size.Lines, false
	for i := 0; i < len(edits); {
		removed, added := change(edits[i:])
		if n := len(removed) + len(added); n > 0 {
			// The first change is always shown, and both its sides.
			side := max(room/2, 1)
			if changed && room < 2 {
				flush()
				return out.String(), false
			}
			write(removed[:min(len(removed), side)])
			write(added[:min(len(added), side)])
			if max(len(removed), len(added)) > side {
				flush()
				return out.String(), false
			}
			i, room, changed = i+n, room-n, true
			continue
		}
		near := edits[max(i-size.Context, 0):min(i+size.Context+1, len(edits))]
		if room > 0 && slices.ContainsFunc(near, func(e edit) bool { return e.mark != ' ' }) {
			write(edits[i : i+1])
			room--
		} else {
			flush()
			first = [2]int{first[0] + 1, first[1] + 1}
		}
		i++
	}
	flush()
	return out.String(), true
}

// String leaves an equal blank line without its space, so YAML can show it in a block.
func (e edit) String() string {
	line, hasNewline := strings.CutSuffix(e.line, "\n")
	shown := strings.ReplaceAll(text.Visible(text.Clip(line, 1, lineWidth)), noNewline, `\u220e`)
	if !hasNewline {
		shown += noNewline
	}
	return strings.TrimRight(string(e.mark)+shown, " ") + "\n"
}
