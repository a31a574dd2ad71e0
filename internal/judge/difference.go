package judge

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"grader/grader/text"
	"grader/internal/judge/stream"
)

// LookAlike reports whether two outputs differ only in what paper would not
// show: blanks and CR at the ends of lines, and blank lines at either end.
func LookAlike(a, b string) bool {
	namesA, partsA := stream.Split(a)
	namesB, partsB := stream.Split(b)
	return slices.Equal(namesA, namesB) && slices.EqualFunc(partsA, partsB, partsLookAlike)
}

func partsLookAlike(a, b string) bool {
	a, b = trimBlankLines(a), trimBlankLines(b)
	for a != "" && b != "" {
		var lineA, lineB string
		lineA, a, _ = strings.Cut(a, "\n")
		lineB, b, _ = strings.Cut(b, "\n")
		if strings.Trim(strings.TrimRight(lineA, blanks), "\r") != strings.Trim(strings.TrimRight(lineB, blanks), "\r") {
			return false
		}
	}
	return a == b
}

const blanks = " \t\r"

func trimBlankLines(s string) string {
	s = strings.TrimRight(s, blanks+"\n")
	leading := len(s) - len(strings.TrimLeft(s, blanks+"\n"))
	return s[strings.LastIndexByte(s[:leading], '\n')+1:]
}

// firstDifference describes the first line that differs, passing over lines
// and leading blank lines that are the same in the given sense, if any.
func firstDifference(expected, output string, same func(expected, output string) bool) string {
	number := 1
	if same != nil && same("\n", "") {
		expected = trimBlankLines(expected)
		rest := trimBlankLines(output)
		number += strings.Count(output[:strings.Index(output, rest)], "\n")
		output = rest
	}
	if output == "" {
		return "the program printed nothing"
	}
	for ; ; number++ {
		want, moreWanted, wantedNewline := strings.Cut(expected, "\n")
		got, moreGot, gotNewline := strings.Cut(output, "\n")
		switch {
		case output == "" && expected == "":
			return "its lines are broken in other places"
		case output == "":
			return fmt.Sprintf("the output ends after line %d, where %s should follow", number-1, quote(want))
		case expected == "":
			return fmt.Sprintf("the output goes on with %[2]s on line %[1]d, where it should have ended", number, quote(got))
		case want != got && (same == nil || !same(want, got)):
			return fmt.Sprintf("line %d is %s where %s is expected", number, quote(got), quote(want))
		case gotNewline && !wantedNewline && moreGot == "":
			return fmt.Sprintf("line %d should not end in a newline", number)
		case wantedNewline && !gotNewline && moreWanted == "":
			return fmt.Sprintf("line %d lacks its newline", number)
		}
		expected, output = moreWanted, moreGot
	}
}

func quote(line string) string {
	if line == "" {
		return "a blank line"
	}
	return "“" + text.Visible(text.Clip(line, 1, 90)) + "”"
}

// sentence gives a clause its capital and its full stop, if it lacks them.
func sentence(clause string) string {
	first, size := utf8.DecodeRuneInString(clause)
	if size == 0 {
		return "The answers are wrong."
	}
	return string(unicode.ToUpper(first)) + strings.TrimSuffix(clause[size:], ".") + "."
}

func isSpace(r rune) bool { return r == ' ' || '\t' <= r && r <= '\r' }
