package render

import (
	"cmp"
	"fmt"
	"html"
	"html/template"
	"maps"
	"math"
	"slices"
	"strings"

	"grader/grader/csource"
	"grader/grader/result"
	"grader/grader/text"
	"grader/internal/c/isolate"
)

// A page shows this much of a source file; the YAML has all of it.
const (
	mostSourceLines = 3000
	mostSourceBytes = 60 << 10
)

// sourceHTML highlights the lines from first to last, with remarks under them.
func sourceHTML(r *result.Result, file result.SourceFile, first, last int) template.HTML {
	// Lines before the first count for nothing, but may open a comment.
	first = max(first, 1)
	skipped := len(text.Clip(string(file.Source), first-1, math.MaxInt))
	source := text.Safe(text.AsUTF8(text.Clip(string(file.Source), last, skipped+mostSourceBytes)))
	lines := highlight(source)
	if len(lines) < first {
		return ""
	}
	remarks := remarksByLine(r, file.Name)
	var out strings.Builder
	out.WriteString(`<div class="source">`)
	for i, line := range lines[first-1 : min(len(lines), last)] {
		number := first + i
		if remark, isFlagged := remarks[number]; !isFlagged {
			fmt.Fprintf(&out, "<p data-n=%d>%s</p>\n", number, line)
		} else {
			fmt.Fprintf(&out, "<p data-n=%d class=flagged>%s</p>\n%s", number, line, remark)
		}
	}
	out.WriteString("</div>")
	return template.HTML(out.String())
}

// functionHTML shows a question's function and those that it needs. It is empty if the
// whole file should be shown, as when something is said about another line.
func functionHTML(r *result.Result, file result.SourceFile) (shown template.HTML) {
	if r.Submission.Function == "" || len(file.Source) > mostSourceBytes {
		return ""
	}
	kept := isolate.Read(string(file.Source)).Keep(r.Submission.Function)
	lineAt := func(offset int) int { return 1 + strings.Count(kept[:offset], "\n") }
	unshown := remarksByLine(r, file.Name)
	delete(unshown, 0)
	last := 0
	for _, d := range isolate.Read(kept).Definitions {
		first := max(lineAt(d.Start), last+1)
		last = lineAt(d.End - 1)
		shown += sourceHTML(r, file, first, last)
		maps.DeleteFunc(unshown, func(line int, _ string) bool { return first <= line && line <= last })
	}
	if len(unshown) > 0 {
		return ""
	}
	return shown
}

// excerptHTML is sourceHTML under a caption, so that its lines are not taken for an output's.
func excerptHTML(r *result.Result, file result.SourceFile, first, last int) template.HTML {
	lines := sourceHTML(r, file, first, last)
	if lines == "" {
		return ""
	}
	caption := html.EscapeString(cmp.Or(file.Name, "the source"))
	return template.HTML("<figure class=excerpt><figcaption>In "+caption+"</figcaption>") + lines + "</figure>"
}

// numberedHTML shows an input with line numbers, by which reasons refer to it.
func numberedHTML(input result.Quoted) template.HTML {
	var out strings.Builder
	out.WriteString(`<div class="source input" tabindex=0>`)
	number := 0
	for line := range strings.Lines(text.Clip(string(input), 1200, 24<<10)) {
		number++
		fmt.Fprintf(&out, "<p data-n=%d>%s</p>", number, html.EscapeString(text.Safe(strings.TrimSuffix(line, "\n"))))
	}
	return template.HTML(out.String() + "</div>")
}

func remarksByLine(r *result.Result, name string) map[int]string {
	remarks := map[int]string{}
	add := func(class, label string, m result.Message) {
		if m.File == name {
			remarks[m.Line] += fmt.Sprintf("<aside class=%s><strong>%s:</strong> <bdi>%s</bdi></aside>\n", class, label, html.EscapeString(string(m.Message)))
		}
	}
	// A line that the repair changes is picked out, with no remark.
	shownRepair := cmp.Or(r.Mended, r.Repair, &result.Repair{})
	for _, e := range shownRepair.Edits {
		if name == "" || e.File == name {
			remarks[e.Line] = ""
		}
	}
	for _, c := range r.Comments {
		add("note", "Comment", result.Message{File: c.File, Line: c.Line, Message: c.Text})
	}
	if r.EndlessLoop != nil {
		add("bad", "Endless", *r.EndlessLoop)
	}
	for _, m := range r.MemoryErrors {
		add("bad", "Memory error", m)
	}
	for _, m := range r.Leaks {
		add("warn", "Leak", m)
	}
	for _, v := range slices.Concat(r.Violations, shownRepair.Violations) {
		class := "bad"
		if r.Status == result.Graded {
			class = "warn" // the ban has been lifted, or only costs a deduction
		}
		add(class, violationLabel(v), result.Message{File: v.File, Line: v.Line, Message: v.Message})
	}
	for _, m := range r.UndefinedBehaviour {
		add("bad", "Fault", m)
	}
	for _, m := range r.Diagnostics {
		if m.Severity == "error" {
			add("bad", "Error", m)
		} else {
			add("warn", "Warning", m)
		}
	}
	return remarks
}

// highlight returns each line as HTML. The tags are single letters because a
// page has hundreds: b for keywords, i for comments, q for strings, u for numbers.
func highlight(source string) []string {
	var lines []string
	var line strings.Builder
	for _, token := range csource.Tokens(source) {
		tag := ""
		switch {
		case token.Kind == csource.Comment:
			tag = "i"
		case token.Kind == csource.Literal:
			tag = "q"
		case token.Kind == csource.Number:
			tag = "u"
		case token.Kind == csource.Word && csource.IsKeyword(token.Text):
			tag = "b"
		}
		for i, part := range strings.Split(token.Text, "\n") {
			if i > 0 {
				lines = append(lines, line.String())
				line.Reset()
			}
			if part = html.EscapeString(part); tag != "" && part != "" {
				part = "<" + tag + ">" + part + "</" + tag + ">"
			}
			line.WriteString(part)
		}
	}
	if line.Len() > 0 {
		lines = append(lines, line.String())
	}
	return lines
}
