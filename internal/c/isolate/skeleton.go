package isolate

import (
	"regexp"
	"slices"
	"strings"

	"grader/grader/csource"
)

var blankLines = regexp.MustCompile(`\n(?:[ \t]*\n){2,}`)

// WithBodies gives some functions other bodies. It leaves out the rest, with their
// prototypes and the comments above them.
func (f File) WithBodies(bodies map[string]string) string {
	texts := make([]string, len(f.all))
	for i, t := range f.all {
		texts[i] = t.Text
	}
	for _, d := range slices.Concat(f.Definitions, f.prototypes) {
		body, isKept := bodies[d.Name]
		opening := slices.IndexFunc(f.all[d.first:d.last+1], func(t csource.Token) bool { return t.Text == "{" })
		switch {
		case !isKept:
			clear(texts[f.withCommentsAbove(d.first) : d.last+1])
		case opening >= 0:
			clear(texts[d.first+opening : d.last+1])
			texts[d.last] = body
		}
	}
	return strings.TrimSpace(blankLines.ReplaceAllString(strings.Join(texts, ""), "\n\n")) + "\n"
}

// withCommentsAbove returns where the comments start that run up to a token with no blank line.
func (f File) withCommentsAbove(first int) int {
	for at := first - 1; at >= 0; at-- {
		switch t := f.all[at]; {
		case t.Kind == csource.Comment:
			first = at
		case t.Kind != csource.Space || strings.Count(t.Text, "\n") > 1:
			return first
		}
	}
	return first
}
