package call

import (
	"debug/dwarf"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// fields are a `call:` as it was written, in pieces that can be added to.
type fields struct{ pieces []*piece }

// A piece is a field, or else the text between two.
type piece struct {
	text string
	// name has two underscores where a dot was written, since a format allows no dot.
	name, rule string
	// counts are those in its square brackets.
	counts []string
	// isRepeated is true if it is in a repeat block.
	isRepeated bool
}

const dot = "__"

var (
	fieldText  = regexp.MustCompile(`\{\s*([\pL_][\pL\d_.]*)\s*((?:\[[^\]]*\]\s*)*):\s*(/(?:\\.|\[(?:\\.|\[:\w+:\]|[^\]])+\]|[^/])*/|[^{}/][^{}]*)\s*\}`)
	memberName = regexp.MustCompile(`([\pL_][\pL\d_]*)\.([\pL_])`)
	repeatLine = regexp.MustCompile(`(?m)^\s*repeat\b`)
)

func withoutDots(s string) string {
	for memberName.MatchString(s) {
		s = memberName.ReplaceAllString(s, "${1}"+dot+"${2}")
	}
	return s
}

func readFields(call string) (*fields, error) {
	f, at := &fields{}, 0
	for _, m := range fieldText.FindAllStringSubmatchIndex(call, -1) {
		line := call[strings.LastIndex(call[:m[0]], "\n")+1:]
		field := &piece{name: withoutDots(call[m[2]:m[3]]), rule: strings.TrimSpace(call[m[6]:m[7]])}
		field.isRepeated = strings.HasPrefix(line, " ") && repeatLine.MatchString(call[:m[0]])
		if !field.isPattern() {
			field.rule = withoutDots(field.rule)
		}
		for _, count := range bracketed.FindAllStringSubmatch(call[m[4]:m[5]], -1) {
			field.counts = append(field.counts, withoutDots(strings.TrimSpace(count[1])))
		}
		f.pieces, at = append(f.pieces, &piece{text: withoutDots(call[at:m[0]])}, field), m[1]
	}
	if len(f.pieces) == 0 && strings.TrimSpace(call) != "" {
		return nil, errors.New("`call:` has no field; write it like \"{n: 0..50} {a[n]: -99..99}\", and give calls of your own under `calls:`")
	}
	f.pieces = append(f.pieces, &piece{text: withoutDots(strings.TrimRight(call[at:], " \n"))})
	return f, nil
}

func (p *piece) isPattern() bool { return strings.HasPrefix(p.rule, "/") }

// of returns the first field that gives values to a parameter or to a member of it, or nil.
func (f *fields) of(name string) *piece {
	at := slices.IndexFunc(f.pieces, func(p *piece) bool { return p.name == name || strings.HasPrefix(p.name, name+dot) })
	if at < 0 {
		return nil
	}
	return f.pieces[at]
}

func (f *fields) named(name string) *piece {
	at := slices.IndexFunc(f.pieces, func(p *piece) bool { return p.name == name })
	if at < 0 {
		return nil
	}
	return f.pieces[at]
}

// isMany reports whether the fields give a pointer several items, and not one structure with an array in it.
func (f *fields) isMany(name string, item dwarf.Type) bool {
	first := f.of(name)
	t, err := typeOf(item)
	holdsSequence := err == nil && t.kind == structure && t.has((*dataType).isSequence)
	again := slices.ContainsFunc(f.pieces, func(p *piece) bool { return p != first && p.name == first.name })
	return !holdsSequence && (first.counts != nil || first.isRepeated || again)
}

// columnsOf returns what a field suggests for the length of a row: c, in [r][c], in [r*c], or in a repeated [c].
func (f *fields) columnsOf(name string) []string {
	field := f.of(name)
	if field == nil || field.counts == nil {
		return nil
	}
	count := field.counts[len(field.counts)-1]
	_, columns, isProduct := strings.Cut(count, "*")
	switch {
	case isProduct:
		return []string{strings.TrimSpace(columns)}
	case len(field.counts) > 1, field.isRepeated:
		return []string{count}
	}
	return nil
}

// add puts a field at the end.
func (f *fields) add(field *piece) *piece {
	gap := " "
	if slices.ContainsFunc(f.pieces, func(p *piece) bool { return strings.Contains(strings.TrimLeft(p.text, " "), "\n") }) {
		gap = "\n"
	}
	f.pieces = append(f.pieces, &piece{text: gap}, field)
	return field
}

// addBeside puts a field just before or after another.
func (f *fields) addBeside(other, field *piece, isAfter bool) {
	at := slices.Index(f.pieces, other)
	if isAfter {
		f.pieces = slices.Insert(f.pieces, at+1, &piece{text: " "}, field)
	} else {
		f.pieces = slices.Insert(f.pieces, at, field, &piece{text: " "})
	}
}

// text returns the fields as an input_format, or else as an examiner would write them.
func (f *fields) text(forFormat bool) string {
	var out strings.Builder
	for _, p := range f.pieces {
		name, counts := p.name, ""
		switch {
		case p.counts == nil:
		case forFormat && len(p.counts) > 1:
			counts = "[(" + strings.Join(p.counts, ")*(") + ")]"
		default:
			counts = "[" + strings.Join(p.counts, "][") + "]"
		}
		if name == "" {
			out.WriteString(p.text)
			continue
		}
		if !forFormat {
			name, counts = strings.ReplaceAll(name, dot, "."), strings.ReplaceAll(counts, dot, ".")
		}
		fmt.Fprintf(&out, "{%s%s: %s}", name, counts, p.rule)
	}
	return strings.TrimSpace(out.String())
}
