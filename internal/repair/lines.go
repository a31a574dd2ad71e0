package repair

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"grader/grader/cc"
	"grader/grader/diff"
	"grader/grader/result"
	"grader/grader/text"
)

// Between returns the edits that turn one program's files into another's.
func Between(was, now cc.Unit) (edits []result.Edit) {
	for i, file := range was.Files() {
		edits = append(edits, Edits(file.Name, file.Content, now.Files()[i].Content)...)
	}
	return edits
}

// Edits returns those that turn one source into another. A line that is added goes
// with the line before it.
func Edits(name, was, now string) (edits []result.Edit) {
	old := strings.Split(was, "\n")
	lines := slices.Clone(old)
	for _, c := range diff.Changes(old, strings.Split(now, "\n")) {
		added := slices.DeleteFunc(c.Added, func(line string) bool { return strings.TrimSpace(line) == "" })
		switch {
		case c.Removed > 0:
			paired := min(len(added), c.Removed-1)
			clear(lines[c.Start : c.Start+c.Removed])
			copy(lines[c.Start:], added[:paired])
			lines[c.Start+paired] = strings.Join(added[paired:], "\n")
		case c.Start == 0:
			lines[0] = strings.Join(append(added, lines[0]), "\n")
		default:
			lines[c.Start-1] = strings.Join(append([]string{lines[c.Start-1]}, added...), "\n")
		}
	}
	for i, line := range lines {
		if strings.TrimRight(line, " \t") != strings.TrimRight(old[i], " \t") {
			edits = append(edits, result.Edit{File: name, Line: i + 1, Was: storable(old[i]), Now: storable(strings.TrimRight(line, " \t"))})
		}
	}
	return edits
}

// storable makes a line what it will be once it has been through YAML.
func storable(line string) result.Quoted {
	if !utf8.ValidString(line) {
		line = text.Safe(line)
	}
	return result.Quoted(line)
}

// Apply returns a program with edits made. Lines that are deleted stay as empty ones.
func Apply(unit cc.Unit, edits []result.Edit) (cc.Unit, error) {
	made := 0
	for i, file := range unit.Files() {
		lines := strings.Split(file.Content, "\n")
		for _, e := range edits {
			if cmp.Or(e.File, unit.Name) == file.Name && 0 < e.Line && e.Line <= len(lines) {
				lines[e.Line-1], made = string(e.Now), made+1
			}
		}
		unit = unit.With(i, strings.Join(lines, "\n"))
	}
	if made < len(edits) {
		return unit, errors.New("an edit is for a file or a line that the program does not have; check its `file:` and `line:`")
	}
	return unit, nil
}
