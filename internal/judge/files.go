package judge

import (
	"context"
	"fmt"
	"slices"

	"grader/grader/text"
	"grader/internal/judge/facts"
	"grader/internal/judge/stream"
)

// WrongFiles is the Kind of an answer that lacks a file, or has one too many.
const WrongFiles = "files"

// withFileNames has a case earn nothing unless just the expected files are written.
func withFileNames(j Judge) Judge {
	read := j.Read
	j.Read = func(p Program) (Reading, []facts.Wording) {
		p.Answers = slices.DeleteFunc(slices.Clone(p.Answers), func(a Answer) bool { return wrongFiles(a) != "" })
		weigh, wordings := read(p)
		return func(ctx context.Context, a Answer) (Outcome, error) {
			reason := wrongFiles(a)
			if reason == "" {
				return weigh(ctx, a)
			}
			// The right answer has all the stakes that this one loses.
			a.Output = a.Expected
			outcome, err := weigh(ctx, a)
			return outcome.Forfeit(WrongFiles, reason), err
		}, wordings
	}
	return j
}

// FileNames returns those of the files in an output.
func FileNames(joined string) []string {
	names, _ := stream.Split(joined)
	return names[min(len(names), 1):]
}

// wrongFiles says which files are missing or surplus, and is empty if none is.
func wrongFiles(a Answer) string {
	expected, written := FileNames(a.Expected), FileNames(a.Output)
	missing, surplus := without(expected, written), without(written, expected)
	switch {
	case len(missing) > 0 && len(surplus) > 0:
		return fmt.Sprintf("The program should write %s, and instead writes %s.", firstOf(missing), firstOf(surplus))
	case len(missing) > 0:
		return fmt.Sprintf("The program does not write %s.", firstOf(missing))
	case len(surplus) > 0:
		return fmt.Sprintf("The program writes %s, which it should not.", firstOf(surplus))
	}
	return ""
}

func without(names, others []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return slices.Contains(others, name) })
}

// firstOf names two files, or the first of many.
func firstOf(names []string) string {
	first := text.Clip(names[0], 1, 60)
	switch len(names) {
	case 1:
		return first
	case 2:
		return first + " and " + text.Clip(names[1], 1, 60)
	}
	return fmt.Sprintf("%s and %d more files", first, len(names)-1)
}
