package facts

import (
	"fmt"
	"slices"
	"strings"

	"grader/grader/text"
	"grader/internal/judge/scan"
	"grader/internal/judge/stream"
	"grader/reference"
)

// quotable leaves out an indent that means nothing.
func quotable(st *statement) string {
	if !st.isIndented && st.form != prose {
		return strings.TrimLeft(st.text, " ")
	}
	return st.text
}

func quote(st *statement) string { return scan.Quote(quotable(st)) }

func brief(value string) string { return text.Visible(text.Clip(value, 1, 40)) }

// firstMistake says, in plain words, what is first wrong with an answer.
func (r *Reading) firstMistake(s *sheet) (v Verdict) {
	at := slices.IndexFunc(s.marks, func(m mark) bool { return !m.isRight() })
	switch {
	case strings.Contains(s.Output, "\xff") && !strings.Contains(s.Expected, "ÿ") && !strings.Contains(s.Expected, "\xff"):
		return Verdict{Reason: "The output has the byte \\xff in it, which is what printing EOF gives."}
	case len(s.surplus) > 0 && (at < 0 || s.surplus[0].before <= at):
		extra := &s.surplus[0].printedStatement
		return Verdict{Reason: fmt.Sprintf("Line %d of the output, %s, should not be there.", extra.number, quote(&extra.statement)), Unfamiliar: r.isUnfamiliar(extra)}
	case at < 0:
		return Verdict{Reason: "The output goes on far longer than it should."}
	}
	m := s.marks[at]
	v.Reason = r.describe(s, at)
	v.Unfamiliar = m.want.group == nil && (m.got == nil || m.got.key != m.want.key) || m.got != nil && r.isUnfamiliar(m.got)
	if m.want.form == drawing {
		s.draw(at, &v)
	}
	return v
}

// isUnfamiliar is true of a line in words that the program has used for no case.
func (r *Reading) isUnfamiliar(got *printedStatement) bool {
	return got.words != nil && got.own == nil && strings.HasPrefix(got.key, ownPrefix)
}

func (r *Reading) describe(s *sheet, at int) string {
	m, says := s.marks[at], func(m mark) bool { return m.got != nil && m.got.key != nothing }
	file := m.want.example.File
	// reached is the last printed line before the wrong one.
	reached := 0
	for _, earlier := range s.marks[:at] {
		if says(earlier) {
			reached = earlier.got.number
		}
	}
	switch {
	case strings.TrimSpace(s.Output) == "":
		return "The program printed nothing."
	case m.want.key == nothing && says(m):
		return fmt.Sprintf("Line %d of the output, %s, should not be there.", m.got.number, quote(&m.got.statement))
	case file != "" && file != stream.Stdout && !s.wroteTo(file):
		return fmt.Sprintf("Nothing was written to %s, which should have %s.", file, quote(m.want))
	case says(m):
		got, want := scan.QuoteApart(quotable(&m.got.statement), quotable(m.want))
		return fmt.Sprintf("Line %d of the output is %s where %s is expected%s.", m.got.number, got, want, r.detail(m))
	case !slices.ContainsFunc(s.marks[at:], says):
		return fmt.Sprintf("The output ends where %s should follow.", quote(m.want))
	case reached > 0:
		return fmt.Sprintf("After line %d of the output, %s is missing.", reached, quote(m.want))
	}
	return fmt.Sprintf("At the start, %s is missing.", quote(m.want))
}

func (p *printout) wroteTo(file string) bool {
	for l := range scan.Lines(p.text) {
		if l.File == file {
			return true
		}
	}
	return false
}

// detail picks the wrong value out of a line that has several.
func (r *Reading) detail(m mark) string {
	want, got := m.want, &m.got.statement
	if got.key != want.key || len(want.values) < 2 || want.form == drawing {
		return ""
	}
	if want.form == list && len([]rune(want.symbols)) == 1 {
		count := func(st *statement) int { return strings.Count(strings.Join(st.values, ""), want.symbols) }
		if count(want) != count(got) {
			return fmt.Sprintf(": it has %d of %s; it should have %d", count(got), brief(want.symbols), count(want))
		}
	}
	if len(want.values) != len(got.values) {
		return ""
	}
	for i := range want.values {
		switch {
		case r.hasValue(want, got, i):
		case i == 0 && want.isIndented:
			return ": it is indented wrongly"
		case got.values[i] == unstated:
			return fmt.Sprintf(": %s is missing", brief(want.values[i]))
		case strings.TrimSpace(want.values[i]) == "" || strings.TrimSpace(got.values[i]) == "":
			return ""
		default:
			return fmt.Sprintf(": you printed %s; it should be %s", brief(got.values[i]), brief(want.values[i]))
		}
	}
	return ""
}

// largestDrawing is the most rows and columns that are pictured.
const largestDrawing = 32

// draw pictures the drawing that a wrong row is in, if it is of a size to show.
func (s *sheet) draw(wrong int, v *Verdict) {
	isRow := func(i int) bool { return i >= 0 && i < len(s.marks) && s.marks[i].want.key == s.marks[wrong].want.key }
	first, last := wrong, wrong
	for isRow(first-1) && s.marks[first-1].want.number+1 == s.marks[first].want.number {
		first--
	}
	for isRow(last+1) && s.marks[last].want.number+1 == s.marks[last+1].want.number {
		last++
	}
	rows := s.marks[first : last+1]
	isDrawn := func(m mark) bool { return m.got != nil && m.got.key == m.want.key }
	width := 0
	for _, m := range rows {
		width = max(width, len(m.want.values))
		if isDrawn(m) {
			width = max(width, len(m.got.values))
		}
	}
	if len(rows) < 2 || len(rows) > largestDrawing || width > largestDrawing {
		return
	}
	// Without a row that matches none of the model's, the picture would not be what was printed.
	for _, extra := range s.surplus {
		if extra.key == rows[0].want.key && first <= extra.before && extra.before <= last+1 {
			return
		}
	}
	v.Boards = &reference.Boards{Caption: "The drawing, with rows and columns counted from 0.", Unicode: true}
	for _, m := range rows {
		v.Boards.Expected = append(v.Boards.Expected, boardRow(m.want.values, width))
		if isDrawn(m) {
			v.Boards.Actual = append(v.Boards.Actual, boardRow(m.got.values, width))
		} else if slices.ContainsFunc(rows, isDrawn) {
			v.Boards.Actual = append(v.Boards.Actual, boardRow(nil, width))
		}
	}
	if m := s.marks[wrong]; isDrawn(m) && len(m.got.values) == len(m.want.values) {
		column := 0
		for m.got.values[column] == m.want.values[column] {
			column++
		}
		v.Reason = fmt.Sprintf("The drawing has “%s” in row %d, column %d, where it should have “%s”.",
			text.Line(m.got.values[column]), wrong-first, column, text.Line(m.want.values[column]))
	}
}

// boardRow has a character for each square, and a dot for an empty one.
func boardRow(squares []string, width int) string {
	row := slices.Repeat([]rune{'.'}, width)
	for i, square := range squares {
		characters := []rune(square)
		switch {
		case strings.TrimSpace(square) == "":
		case len(characters) == 1:
			row[i] = characters[0]
		default:
			row[i] = '?'
		}
	}
	return string(row)
}
