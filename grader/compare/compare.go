// Package compare decides whether an output is right, in the way an exam asks.
package compare

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"grader/grader/config"
	"grader/grader/result"
	"grader/grader/text"
	"grader/reference"
)

// An Outcome is Pass, Whitespace, Misformat or Wrong, with the credit earned.
type Outcome struct {
	Verdict result.Verdict
	reference.Judgement
}

// A Func compares an output with the expected one. An error is the examiner's.
type Func func(ctx context.Context, input, expected, output string) (Outcome, error)

// Right returns the Outcome of an output that earns all its credit.
func Right(verdict result.Verdict, reason string) Outcome {
	return Outcome{verdict, reference.Judgement{Earned: 1, Possible: 1, Reason: reason}}
}

// Wrong returns the Outcome of an output that earns nothing.
func Wrong(reason string) Outcome {
	return Outcome{result.Wrong, reference.Judgement{Possible: 1, Reason: reason}}
}

// New returns the exam's comparison, unless that is a checker program. The
// expected outputs of all its cases tell wording from answers.
func New(exam *config.Exam, paper reference.Paper, expected []string) Func {
	switch exam.Compare {
	case config.Exact:
		return allOrNothing(func(expected, output string) bool { return false })
	case config.Tokens:
		return allOrNothing(func(expected, output string) bool {
			return slices.Equal(strings.FieldsFunc(expected, isSpace), strings.FieldsFunc(output, isSpace))
		})
	case config.Numbers:
		return allOrNothing(func(expected, output string) bool { return near(exam.Tolerance, expected, output) })
	case config.Pattern:
		return byPattern(exam.Pattern, exam.Tolerance)
	}
	if paper.Judge != nil {
		return tiers(func(input, _, output string) reference.Judgement { return paper.Judge(input, output) })
	}
	return tiers(newWording(expected).judge)
}

// Data returns a reference.Paper's Parse for an exam that has none.
func Data(exam *config.Exam) func(string) string {
	return func(output string) string {
		if exam.Pattern != nil {
			return strings.Join(pick(exam.Pattern, output), "\n")
		}
		return strings.Join(lex(output), " ")
	}
}

func allOrNothing(same func(expected, output string) bool) Func {
	return func(_ context.Context, _, expected, output string) (Outcome, error) {
		if output == expected || same(expected, output) {
			return Right(result.Pass, ""), nil
		}
		return Wrong(sentence(firstDifference(expected, output, same))), nil
	}
}

func tiers(judge func(input, expected, output string) reference.Judgement) Func {
	return func(_ context.Context, input, expected, output string) (Outcome, error) {
		if output == expected {
			return Right(result.Pass, ""), nil
		}
		if LookAlike(expected, output) {
			return Right(result.Whitespace, "Only blanks differ: "+firstDifference(expected, output, nil)+"."), nil
		}
		judgement := judge(input, expected, output)
		if judgement.Right() {
			reason := "The answers are right, but " + firstDifference(expected, output, LookAlike) + "."
			return Right(result.Misformat, reason), nil
		}
		judgement.Reason = sentence(judgement.Reason)
		return Outcome{result.Wrong, judgement}, nil
	}
}

// LookAlike reports whether two outputs differ only in what paper would not
// show: blanks and CR at the ends of lines, and blank lines at either end.
func LookAlike(a, b string) bool {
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
			return fmt.Sprintf("the output should end before line %d, but goes on with %s", number, quote(got))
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
