package diff

import "regexp"

// A Change puts Added in place of the Removed lines from index Start.
type Change struct {
	Start, Removed int
	Added          []string
}

// Changes returns the fewest that turn one list of lines into another.
func Changes(was, now []string) (changes []Change) {
	at := 0
	for edits := shortestEdits(was, now); len(edits) > 0; {
		removed, added := change(edits)
		if len(removed)+len(added) == 0 {
			at, edits = at+1, edits[1:]
			continue
		}
		c := Change{Start: at, Removed: len(removed)}
		for _, e := range added {
			c.Added = append(c.Added, e.line)
		}
		at, edits, changes = at+len(removed), edits[len(removed)+len(added):], append(changes, c)
	}
	return changes
}

// Words marks the words and signs in which two texts differ.
func Words(was, now string) (before, after []Span) {
	for _, e := range shortestEdits(word.FindAllString(was, -1), word.FindAllString(now, -1)) {
		if e.mark != '+' {
			before = extend(before, e.line, e.mark == '-')
		}
		if e.mark != '-' {
			after = extend(after, e.line, e.mark == '+')
		}
	}
	return before, after
}

var word = regexp.MustCompile(`(?s)\w+|[<>=!+*/%-]=|&&|\|\||\+\+|--|.`)
