package facts

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"grader/grader/text"
	"grader/reference"
)

// A mistake is the first wrong fact of an answer, in plain words.
type mistake struct {
	reason     string
	boards     *reference.Boards
	unfamiliar bool
}

func quote(l *line) string {
	shown := l.text
	if l.cells == nil {
		shown = strings.TrimLeft(shown, " ")
	}
	return "“" + text.Visible(text.Clip(shown, 1, 90)) + "”"
}

func (r *Reading) firstMistake(s *sheet) *mistake {
	at := slices.IndexFunc(s.marks, func(m mark) bool { return !m.perfect() })
	// reached is the last printed line before the wrong one.
	reached := 0
	for _, m := range s.marks[:max(at, 0)] {
		reached = max(reached, m.got.number)
	}
	switch {
	case len(s.surplus) > 0 && (at < 0 || s.surplus[0].got.number < reached):
		extra := s.surplus[0].got
		return &mistake{reason: fmt.Sprintf("Line %d, %s, should not be there.", extra.number, quote(extra)), unfamiliar: extra.kind.count == 0}
	case at < 0 && s.printed.overflows:
		return &mistake{reason: "The output goes on far longer than it should."}
	case at < 0 && strings.Contains(s.Output, "\xff") && !strings.Contains(s.Expected, "ÿ") && !strings.Contains(s.Expected, "\xff"):
		return &mistake{reason: "The output has the byte \\xff in it, which is what printing EOF gives."}
	case at < 0:
		return nil
	}
	m := s.marks[at]
	found := &mistake{unfamiliar: !m.said && m.want.kind.count == 0}
	later := slices.ContainsFunc(s.marks[at:], func(m mark) bool { return m.got != nil })
	switch {
	case strings.TrimSpace(s.Output) == "":
		found.reason = "The program printed nothing."
	case m.got == nil && m.want.file != "" && !slices.ContainsFunc(s.printed.lines, func(l *line) bool { return l.file == m.want.file }):
		found.reason = fmt.Sprintf("Nothing was written to %s, which should have %s.", m.want.file, quote(m.want))
	case m.got == nil && !later:
		found.reason = fmt.Sprintf("The output ends where %s should follow.", quote(m.want))
	case m.got == nil && reached > 0:
		found.reason = fmt.Sprintf("After line %d, %s is missing.", reached, quote(m.want))
	case m.got == nil:
		found.reason = fmt.Sprintf("At the start, %s is missing.", quote(m.want))
	default:
		found.reason = fmt.Sprintf("Line %d is %s where %s is expected", m.got.number, quote(m.got), quote(m.want)) + r.detail(m) + "."
	}
	if m.want.cells != nil {
		r.draw(s, at, found)
	}
	return found
}

// detail picks the wrong value out of a line that has several.
func (r *Reading) detail(m mark) string {
	i := slices.Index(m.right, false)
	switch k := m.want.kind; {
	case !m.said || i < 0 || len(m.right) < 2 || k.isRow() || len(m.want.tokens) == 1 && i == 0:
		return ""
	case i < len(m.want.data) && m.values[i] == "":
		return fmt.Sprintf(": %s is missing", text.Visible(text.Clip(m.want.data[i].text, 1, 40)))
	case i < len(m.want.data):
		return fmt.Sprintf(": you printed %s; it should be %s", text.Visible(text.Clip(m.values[i], 1, 40)), text.Visible(text.Clip(m.want.data[i].text, 1, 40)))
	case k.stepped && i == len(m.right)-1:
		return ": it is indented wrongly"
	case utf8.RuneCountInString(k.ink) == 1 && !k.listed:
		return fmt.Sprintf(": it has %d of %s; it should have %d", utf8.RuneCountInString(m.values[i]), text.Visible(k.ink), len(m.want.picture(k.ink)))
	}
	return ""
}

// draw pictures the drawing that a wrong row is in, if it is of a size to show.
func (r *Reading) draw(s *sheet, wrong int, found *mistake) {
	const largest = 32
	joined := func(a, b int) bool {
		return a >= 0 && b < len(s.marks) && s.marks[a].want.cells != nil && s.marks[b].want.cells != nil && s.marks[a].want.number+1 == s.marks[b].want.number
	}
	first, last, width := wrong, wrong, 0
	for joined(first-1, first) {
		first--
	}
	for joined(last, last+1) {
		last++
	}
	rows := s.marks[first : last+1]
	for _, m := range rows {
		if width = max(width, len(m.want.cells)); m.said {
			width = max(width, len(m.got.cells))
		}
	}
	if len(rows) < 2 || len(rows) > largest || width > largest {
		return
	}
	// A board has a byte for each square, and a dot for an empty one.
	row := func(cells []rune, translate func(rune) rune) string {
		squares := bytes.Repeat([]byte{'.'}, width)
		for i, cell := range cells {
			if cell = translate(cell); cell > '~' {
				squares[i] = '?'
			} else if cell != ' ' {
				squares[i] = byte(cell)
			}
		}
		return string(squares)
	}
	found.boards = &reference.Boards{Caption: "The drawing, with rows and columns counted from 0."}
	for _, m := range rows {
		found.boards.Expected = append(found.boards.Expected, row(m.want.cells, func(cell rune) rune { return cell }))
		if found.boards.Actual = append(found.boards.Actual, row(nil, nil)); m.said {
			found.boards.Actual[len(found.boards.Actual)-1] = row(m.got.cells, r.translate)
		}
	}
	if !slices.ContainsFunc(rows, func(m mark) bool { return m.said }) {
		found.boards.Actual = nil
	}
	if m := s.marks[wrong]; m.said && len(m.got.cells) == len(m.want.cells) {
		column := slices.Index(m.right, false)
		found.reason = fmt.Sprintf("The drawing has “%s” in row %d, column %d, where it should have “%s”.",
			text.Line(string(m.got.cells[column])), wrong-first, column, text.Line(string(m.want.cells[column])))
	}
}

// doubtMistakes asks for a person where a program's mistakes may be the judge's own.
func (r *Reading) doubtMistakes(sheets []*sheet) {
	wrong, misread := 0, 0
	var aside *line
	for _, s := range sheets {
		if aside = cmp.Or(aside, s.aside); s.mistake == nil || s.Stopped {
			continue
		}
		wrong++
		if s.strange || s.lacking && s.aside != nil || r.inOwnLayout(s) && holdsAllData(s) {
			misread++
		}
	}
	switch {
	case r.Doubt != "":
	case 2*misread > wrong:
		r.Doubt = "Its answers look wrong, but it words or lays them out in a way of its own; check that they were read rightly."
	case aside != nil:
		r.Doubt = fmt.Sprintf("It prints figures that the paper does not ask for, as in %s; they were passed over.", quote(aside))
	}
}

// inOwnLayout reports whether some wrong line has other wording or more values than the model's.
func (r *Reading) inOwnLayout(s *sheet) bool {
	return slices.ContainsFunc(s.marks, func(m mark) bool {
		return !m.perfect() && (m.got == nil && m.want.kind.hasData() && len(s.surplus) > 0 || m.said && (m.got.kind.key != m.want.kind.key || len(m.got.data) != len(m.want.data)))
	})
}

// holdsAllData reports whether the expected digits and squares are all there, in order.
func holdsAllData(s *sheet) bool {
	rest := s.Output
	for _, l := range s.expected.lines {
		for _, value := range l.values(&kind{}, "") {
			for piece := range strings.SplitSeq(value.text, ".") {
				var found bool
				if _, rest, found = strings.Cut(rest, piece); !found {
					return false
				}
			}
		}
	}
	return true
}
