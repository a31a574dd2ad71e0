package suite

import (
	"fmt"
	"strings"
)

// An input of several parts is one text, so that it can be generated, shrunk
// and shown like any other. It reads as `tail -n +1 a.txt b.txt` prints:
//
//	==> a.txt <==
//	1 2
//
//	==> b.txt <==
//	3 4

func heading(part string) string { return "\n==> " + part + " <==\n" }

// Bundle joins the contents of the named parts. One part needs no heading.
func Bundle(parts, contents []string) string {
	if len(parts) == 1 {
		return contents[0]
	}
	var bundle strings.Builder
	for i, part := range parts {
		bundle.WriteString(heading(part) + contents[i])
	}
	return bundle.String()[1:]
}

// Unbundle undoes Bundle. Without the blank line before a heading, the part
// above it has no final newline.
func Unbundle(parts []string, input string) ([]string, error) {
	if len(parts) == 1 {
		return []string{input}, nil
	}
	var contents []string
	rest := "\n" + input
	for i, part := range parts {
		if strings.HasPrefix(rest, heading(part)[1:]) { // the part above is empty
			rest = "\n" + rest
		}
		before, after, found := strings.Cut(rest, heading(part))
		if !found || i == 0 && before != "" {
			return nil, fmt.Errorf("the line `%s` is missing or out of place; start each of %s with such a line, in that order",
				strings.TrimSpace(heading(part)), strings.Join(parts, ", "))
		}
		contents, rest = append(contents, before), after
	}
	return append(contents[1:], rest), nil
}
