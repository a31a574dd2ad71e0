package syntax

import (
	"cmp"
	"slices"
	"strings"
)

// A Change puts text in place of a span, which may be empty.
type Change struct {
	Span
	Text string
}

// At returns the empty span at an offset.
func At(offset int) Span { return Span{offset, offset} }

// Apply returns a part of source with the changes that lie within it. Of two
// that overlap, the first is made.
func Apply(source string, part Span, changes []Change) string {
	sorted := slices.SortedStableFunc(slices.Values(changes), func(a, b Change) int { return cmp.Or(a.Start-b.Start, a.End-b.End) })
	var out strings.Builder
	at := part.Start
	for _, c := range sorted {
		if part.Holds(c.Span) && c.Start >= at {
			out.WriteString(source[at:c.Start] + c.Text)
			at = c.End
		}
	}
	return out.String() + source[at:part.End]
}

// Changed returns the whole source with the changes made.
func (f *File) Changed(changes ...Change) string {
	return Apply(f.Source, Span{0, len(f.Source)}, changes)
}

// LineAround returns the line that has an offset, without its newline.
func (f *File) LineAround(offset int) Span {
	line := Span{strings.LastIndexByte(f.Source[:offset], '\n') + 1, len(f.Source)}
	if n := strings.IndexByte(f.Source[offset:], '\n'); n >= 0 {
		line.End = offset + n
	}
	return line
}

// Indent returns the blanks that start the line which has an offset.
func (f *File) Indent(offset int) string {
	line := f.Text(f.LineAround(offset))
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}
