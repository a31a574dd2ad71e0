// Package stream joins a program's standard output, the files that it wrote and its
// exit status into one text, so that they are judged, cached and shown like any output.
package stream

import (
	"regexp"
	"strconv"
	"strings"
)

// Stdout names the first part.
const Stdout = "stdout"

const arrow, escapedArrow = "==> ", `==>\ `

var heading = regexp.MustCompile(`(?m)^==> (\S+) <==$`)

// Name returns a file's name as a heading can hold it, whatever a program has called the file.
func Name(file string) string {
	quoted := strconv.Quote(file)
	return strings.ReplaceAll(quoted[1:len(quoted)-1], " ", `\x20`)
}

// Join reads as `tail -n +1` prints. A line that could pass for a heading gets a
// backslash, so that a program cannot print its way into another part.
func Join(names, contents []string) string {
	var all strings.Builder
	for i, name := range names {
		if i > 0 {
			all.WriteByte('\n')
		}
		all.WriteString("==> " + name + " <==\n" + strings.ReplaceAll(contents[i], arrow, escapedArrow))
	}
	return all.String()
}

// Split undoes Join, but for the backslashes. It returns no names for any other text.
func Split(text string) (names, contents []string) {
	if !strings.HasPrefix(text, "==> "+Stdout+" <==\n") {
		return nil, []string{text}
	}
	found := heading.FindAllStringSubmatchIndex(text, -1)
	for i, at := range found {
		end := len(text)
		if i+1 < len(found) {
			end = found[i+1][0] - 1
		}
		names, contents = append(names, text[at[2]:at[3]]), append(contents, text[min(at[1]+1, end):end])
	}
	return names, contents
}

// Heading returns the name of the part that a line opens, if it is a heading.
func Heading(line string) (name string, ok bool) {
	if !strings.HasPrefix(line, "==> ") {
		return "", false
	}
	if m := heading.FindStringSubmatch(line); m != nil {
		return m[1], true
	}
	return "", false
}

// Outputs is Split for any text, and takes the backslashes out again.
func Outputs(text string) (names, contents []string) {
	names, contents = Split(text)
	if names == nil {
		return []string{Stdout}, contents
	}
	for i, content := range contents {
		contents[i] = strings.ReplaceAll(content, escapedArrow, arrow)
	}
	return names, contents
}
