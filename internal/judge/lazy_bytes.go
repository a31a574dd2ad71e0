package judge

import (
	"slices"
	"strings"

	"grader/grader/config"
	"grader/grader/suite"
	"grader/internal/judge/facts"
	"grader/internal/judge/stream"
)

// The lazy programs of a paper with binary outputs.
const (
	writesNothing uint64 = 1 << iota
	writesCommonest
	writesInput
	writesAsSkeleton
)

// binaryStakes returns each case's. The cases that a lazy program gets right are worth no more than
// mostUnworked percent between them, so only what they have beyond that is marked as lazy.
func binaryStakes(exam *config.Exam, evidence Evidence) map[string][]facts.Stake {
	lazy := lazyBytes(exam, evidence)
	var all int64
	byWay := map[uint64]int64{}
	for _, c := range evidence.Cases {
		weight := int64(exam.Weight(c.Name))
		all += weight
		for way := writesNothing; way <= writesAsSkeleton; way <<= 1 {
			if lazy[c.Name]&way != 0 {
				byWay[way] += weight
			}
		}
	}
	stakes := map[string][]facts.Stake{}
	for name, ways := range lazy {
		kept := int64(facts.Whole)
		for way, weight := range byWay {
			if ways&way != 0 && weight > 0 {
				kept = min(kept, facts.Whole*(all-weight)*mostUnworked/(weight*(100-mostUnworked)))
			}
		}
		stakes[name] = slices.DeleteFunc([]facts.Stake{
			{Question: binaryQuestion, Weight: int(kept)},
			{Question: binaryQuestion, Weight: facts.Whole - int(kept), Lazy: ways},
		}, func(s facts.Stake) bool { return s.Weight == 0 })
	}
	return stakes
}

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
