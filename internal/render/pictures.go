package render

import (
	"fmt"
	"html"
	"html/template"
	"slices"
	"strings"
	"unicode/utf8"

	"grader/grader/diff"
	"grader/grader/result"
	"grader/grader/text"
	"grader/reference"
)

// context is how many equal lines stay in view beside a change.
const context = 3

// leastFolded is the fewest equal lines that are worth a fold.
const leastFolded = 3

// diffHTML draws a unified diff side by side, with equal stretches folded.
func diffHTML(unified result.Text) template.HTML {
	var out strings.Builder
	out.WriteString(`<div class=diff><p class=head><span>Expected</span><span>Your output</span></p>`)
	rows := diff.Rows(string(unified))
	for afterChange := false; len(rows) > 0; {
		end := slices.IndexFunc(rows, func(r diff.Row) bool { return r.Changed || r.Note != "" })
		if end < 0 {
			end = len(rows)
		}
		// Of the equal rows up to end, those beside a change stay in view.
		foldStart, foldEnd := 0, end
		if afterChange {
			foldStart += context
		}
		if end < len(rows) && rows[end].Changed {
			foldEnd -= context
		}
		if foldEnd-foldStart < leastFolded {
			foldEnd = 0
		} else {
			writeRows(&out, rows[:foldStart])
			fmt.Fprintf(&out, "<details><summary>%s</summary>", text.Count(foldEnd-foldStart, "equal line"))
			writeRows(&out, rows[foldStart:foldEnd])
			out.WriteString("</details>")
		}
		end = min(end+1, len(rows))
		writeRows(&out, rows[foldEnd:end])
		afterChange, rows = rows[end-1].Changed, rows[end:]
	}
	out.WriteString("</div>")
	return template.HTML(out.String())
}

func writeRows(out *strings.Builder, rows []diff.Row) {
	for _, row := range rows {
		switch {
		case row.Note != "":
			fmt.Fprintf(out, "<p class=gap>%s</p>\n", html.EscapeString(row.Note))
			continue
		case row.Changed:
			out.WriteString("<p class=changed>")
		default:
			out.WriteString("<p>")
		}
		for _, side := range []diff.Side{row.Expected, row.Actual} {
			if side.Number == 0 {
				out.WriteString("<span></span>")
				continue
			}
			fmt.Fprintf(out, "<span data-n=%d>", side.Number)
			if row.Changed && !slices.ContainsFunc(side.Spans, func(s diff.Span) bool { return s.Text != "" }) {
				out.WriteString("<em>blank line</em>")
			}
			for _, span := range side.Spans {
				if span.Differs && span.Text != "" {
					out.WriteString("<mark>" + html.EscapeString(strings.ReplaceAll(span.Text, " ", "·")) + "</mark>")
				} else if row.Changed {
					out.WriteString(html.EscapeString(span.Text))
				} else {
					out.WriteString(html.EscapeString(strings.TrimRight(span.Text, "·")))
				}
			}
			out.WriteString("</span>")
		}
		out.WriteString("</p>\n")
	}
}

// boardsHTML draws the expected board beside the printed one.
func boardsHTML(boards *result.Boards) template.HTML {
	var out strings.Builder
	out.WriteString("<figure class=boards><div>")
	writeBoard(&out, "Expected", boards.Expected, boards.Actual, boards)
	if len(boards.Actual) > 0 {
		writeBoard(&out, "Your board", boards.Actual, boards.Expected, boards)
	}
	fmt.Fprintf(&out, "</div><figcaption>%s", html.EscapeString(string(boards.Caption)))
	if len(boards.Focus) > 0 {
		out.WriteString(` <span class=key><span class=f></span> in question</span>`)
	}
	if len(boards.Actual) > 0 && !slices.Equal(boards.Expected, boards.Actual) {
		out.WriteString(` <span class=key><span class=x></span> differs</span>`)
	}
	out.WriteString("</figcaption></figure>")
	return template.HTML(out.String())
}

// mostNumbered is the most columns that each have room for their number on a phone.
const mostNumbered = 16

func writeBoard(out *strings.Builder, title string, rows, other []result.Quoted, boards *result.Boards) {
	class, columns := "board", 0
	if boards.Chequered {
		class += " chequered"
	}
	for _, row := range rows {
		columns = max(columns, utf8.RuneCountInString(string(row)))
	}
	fmt.Fprintf(out, `<table class="%s" style="--columns:%d"><caption>%s</caption><tr><th>`, class, columns, title)
	for c := range columns {
		out.WriteString("<th>")
		if columns <= mostNumbered || c%5 == 0 {
			fmt.Fprint(out, c)
		}
	}
	for r, row := range rows {
		var opposite []rune
		if r < len(other) {
			opposite = []rune(other[r])
		}
		fmt.Fprintf(out, "\n<tr><th>%d", r)
		for c, square := range []rune(row) {
			var classes []string
			if square != '.' {
				classes = append(classes, "t")
			}
			if slices.Contains(boards.Focus, reference.Square{Row: r, Col: c}) {
				classes = append(classes, "f")
			}
			if c < len(opposite) && opposite[c] != square {
				classes = append(classes, "x")
			}
			if classes == nil {
				out.WriteString("<td>")
			} else {
				fmt.Fprintf(out, `<td class="%s">`, strings.Join(classes, " "))
			}
			if square != '.' {
				out.WriteString(html.EscapeString(string(square)))
			}
		}
	}
	out.WriteString("</table>")
}
