package render

import (
	"cmp"
	"fmt"
	"html"
	"html/template"
	"io"
	"slices"

	"grader/grader/result"
)

// MemoryErrorExcerpts shows the lines that misuse memory, with no other remarks.
func (p studentPage) MemoryErrorExcerpts() template.HTML {
	return excerpts(&result.Result{Submission: p.Submission, MemoryErrors: p.MemoryErrors}, p.MemoryErrors)
}

// LeakExcerpts shows the lines that leak, with no other remarks.
func (p studentPage) LeakExcerpts() template.HTML {
	return excerpts(&result.Result{Submission: p.Submission, Leaks: p.Leaks}, p.Leaks)
}

// MisuseInput is the input to show with the memory errors.
func (p studentPage) MisuseInput() result.Quoted { return misuseInput(p.Result) }

// misuseInput is empty if the smallest failure shows the same input.
func misuseInput(r *result.Result) result.Quoted {
	if r.MemoryErrorInput == r.SmallestFailingInput {
		return ""
	}
	return r.MemoryErrorInput
}

// excerpts shows the source around some messages. Excerpts that would meet are joined,
// so that no line is shown twice.
func excerpts(r *result.Result, messages []result.Message) (all template.HTML) {
	const before, after = 2, 1
	for _, m := range messages {
		if m.Line == 0 {
			all += template.HTML("<p class=notice>" + html.EscapeString(string(m.Message)) + "</p>\n")
		}
	}
	for _, file := range r.Submission.Files() {
		left := slices.DeleteFunc(slices.Clone(messages), func(m result.Message) bool { return m.Line == 0 || m.File != file.Name })
		slices.SortFunc(left, func(a, b result.Message) int { return cmp.Compare(a.Line, b.Line) })
		for len(left) > 0 {
			first, last := left[0].Line-before, left[0].Line+after
			for len(left) > 0 && left[0].Line-before <= last+1 {
				last, left = left[0].Line+after, left[1:]
			}
			all += excerptHTML(r, file, first, last)
		}
	}
	return all
}

// printMemory prints memory errors or leaks, and under the first the input that shows it.
func printMemory(w io.Writer, label string, messages []result.Message, input result.Quoted) {
	for i, m := range messages {
		paragraph(w, fmt.Sprintf("%s%s: %s", label, onLine(m.File, m.Line), m.Message))
		if i == 0 && input != "" {
			block(w, "The smallest input that shows it", string(input))
		}
	}
}
