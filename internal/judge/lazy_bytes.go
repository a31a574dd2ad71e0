package judge

import (
	"slices"
	"strings"

	"grader/grader/config"
	"grader/grader/suite"
	"grader/internal/judge/stream"
)

// The lazy programs of a paper with binary outputs.
const (
	writesNothing uint64 = 1 << iota
	writesCommonest
	writesInput
	writesAsSkeleton
)

// lazyBytes returns, for each case, the lazy programs that get all its binary outputs right.
func lazyBytes(exam *config.Exam, evidence Evidence) map[string]uint64 {
	uses, commonest := map[string]int{}, ""
	for _, c := range evidence.Cases {
		if exam.Weight(c.Name) == 0 {
			continue
		}
		all := strings.Join(binaryContents(exam, c.Expected), "")
		uses[all]++
		if uses[all] > max(uses[commonest], 1) {
			commonest = all
		}
	}
	lazy := map[string]uint64{}
	for i, c := range evidence.Cases {
		all := strings.Join(binaryContents(exam, c.Expected), "")
		inputs, _ := suite.Unbundle(exam.Input, c.Input)
		ways := map[uint64]bool{writesNothing: all == "", writesCommonest: all == commonest, writesInput: slices.Contains(inputs, all)}
		if evidence.Skeleton != nil {
			printed, _ := stream.CutStatus(evidence.Skeleton[i])
			ways[writesAsSkeleton] = all == strings.Join(binaryContents(exam, printed), "")
		}
		for way, isRight := range ways {
			if isRight {
				lazy[c.Name] |= way
			}
		}
	}
	return lazy
}

func binaryContents(exam *config.Exam, joined string) (binary []string) {
	names, contents := outputsOf(exam, joined)
	for i, name := range names {
		if exam.IsBinary(name) {
			binary = append(binary, contents[i])
		}
	}
	return binary
}
