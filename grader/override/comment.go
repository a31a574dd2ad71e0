package override

import (
	"fmt"
	"slices"
	"strings"

	"grader/grader/result"
	"grader/grader/text"
)

// longestContext is how much of a line is kept to know it again.
const longestContext = 120

// contextLines returns a file's lines without their layout, between two empty ones.
func contextLines(r *result.Result, file string) []result.Quoted {
	lines := []result.Quoted{""}
	for _, own := range r.Submission.Files() {
		if own.Name != file {
			continue
		}
		for line := range strings.Lines(text.AsUTF8(string(own.Source))) {
			code := strings.Join(strings.Fields(line), " ")
			lines = append(lines, result.Quoted(text.Line(text.Clip(code, 1, longestContext))))
		}
	}
	return append(lines, "")
}

// Context returns what a comment on a line of r records as its Context, or nil if there is no such line.
func Context(r *result.Result, file string, line int) []result.Quoted {
	lines := contextLines(r, file)
	if line < 1 || line+1 >= len(lines) {
		return nil
	}
	return slices.Clone(lines[line-1 : line+2])
}

// lineIn finds a comment's line in a file that has changed, or returns 0. A line such as
// "}" is in many places, so a neighbour must agree too, and no other place as well.
func (o Override) lineIn(r *result.Result) int {
	if len(o.Context) != 3 {
		return 0
	}
	lines := contextLines(r, o.File)
	var withBoth, withOne []int
	for n := 1; n+1 < len(lines); n++ {
		before, after := lines[n-1] == o.Context[0], lines[n+1] == o.Context[2]
		switch {
		case lines[n] != o.Context[1]:
		case before && after:
			withBoth = append(withBoth, n)
		case before || after:
			withOne = append(withOne, n)
		}
	}
	if len(withBoth) == 1 {
		return withBoth[0]
	}
	if withBoth == nil && len(withOne) == 1 {
		return withOne[0]
	}
	return 0
}

// comment returns o's as a report has it. In a source that has changed, it follows its
// line or else says that it has lost it.
func (o Override) comment(r *result.Result, sourceChanged bool) result.Comment {
	c := result.Comment{File: o.File, Line: o.Line, Text: result.Text(text.Safe(string(o.Comment))), By: o.signature()}
	if !sourceChanged || o.Line == 0 {
		return c
	}
	c.Line = o.lineIn(r)
	if c.Line == 0 {
		c.File = ""
		c.Text += result.Text(fmt.Sprintf(" (This was on %s, before the file changed.)", result.Place(text.Line(o.File), o.Line)))
	}
	return c
}
