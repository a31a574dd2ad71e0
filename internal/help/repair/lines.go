package repair

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/xrash/smetrics"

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
			copy(lines[c.Start:], paired(old[c.Start:c.Start+c.Removed], added))
		case c.Start == 0:
			lines[0] = strings.Join(append(added, lines[0]), "\n")
		case strings.TrimSpace(lines[c.Start-1]) == "":
			lines[c.Start-1] = strings.Join(added, "\n")
		default:
			lines[c.Start-1] = strings.Join(append([]string{lines[c.Start-1]}, added...), "\n")
		}
	}
	for i, line := range lines {
		line = strings.TrimRight(line, " \t")
		if line != strings.TrimRight(old[i], " \t") {
			edits = append(edits, result.Edit{File: name, Line: i + 1, Was: storable(old[i]), Now: storable(line)})
		}
	}
	return edits
}

// paired returns what becomes of each of the removed lines. If there are fewer added,
// each takes the place of the one most like it.
func paired(removed, added []string) []string {
	// These bound the cost of comparing lines, which is quadratic.
	const mostSkipped, comparedBytes = 20, 200
	// Changing a letter costs as much as taking it out and putting another in.
	const insertion, deletion, substitution = 1, 1, 2

	lines := make([]string, len(removed))
	if len(added) >= len(removed) {
		last := len(removed) - 1
		copy(lines, added)
		lines[last] = strings.Join(added[last:], "\n")
		return lines
	}
	next := 0
	for i, line := range added {
		distance := func(at int) int {
			was, now := text.Clip(removed[at], 1, comparedBytes), text.Clip(line, 1, comparedBytes)
			return smetrics.WagnerFischer(was, now, insertion, deletion, substitution)
		}
		// The added lines that follow need a place each too.
		latest := len(removed) - len(added) + i
		best := next
		for at := next + 1; at <= min(latest, next+mostSkipped); at++ {
			if distance(at) < distance(best) {
				best = at
			}
		}
		lines[best], next = line, best+1
	}
	return lines
}

// storable makes a line what it will be once it has been through YAML.
func storable(line string) result.Quoted {
	if !utf8.ValidString(line) {
		line = text.Safe(line)
	}
	return result.Quoted(line)
}

// ErrMisfit means that edits are not for the program.
var ErrMisfit = errors.New("an edit is for a file or a line that the program does not have; check its `file:` and `line:`")

// Apply returns a program with edits made. Lines that are deleted stay as empty ones.
func Apply(unit cc.Unit, edits []result.Edit) (cc.Unit, error) {
	made := 0
	for i, file := range unit.Files() {
		lines := strings.Split(file.Content, "\n")
		for _, e := range edits {
			isForFile := cmp.Or(e.File, unit.Name) == file.Name
			if isForFile && 0 < e.Line && e.Line <= len(lines) {
				lines[e.Line-1] = string(e.Now)
				made++
			}
		}
		unit = unit.With(i, strings.Join(lines, "\n"))
	}
	if made < len(edits) {
		return unit, ErrMisfit
	}
	return unit, nil
}

// OriginalLine returns the line of was that a line of now stands in place of. An added
// line goes with the one before it.
func OriginalLine(was, now string, line int) int {
	shift := 0
	for _, c := range diff.Changes(strings.Split(was, "\n"), strings.Split(now, "\n")) {
		intoChange := line - (c.Start + shift)
		if intoChange <= 0 {
			break
		}
		if intoChange <= len(c.Added) {
			return max(c.Start+min(intoChange, c.Removed), 1)
		}
		shift += len(c.Added) - c.Removed
	}
	return line - shift
}
