package explain

import (
	"context"
	"fmt"
	"slices"

	"grader/grader/cc"
	"grader/grader/result"
	"grader/grader/suite"
	"grader/internal/program"
)

// watchedShrinkRuns is the budget for shrinking where each run is watched, and so slower.
const watchedShrinkRuns = 60

// smallestMisuse shows a memory error on the smallest input, with the values on its line.
func smallestMisuse(ctx context.Context, p *pass) ([]Finding, error) {
	i := slices.IndexFunc(p.visible, func(r program.Run) bool { return r.Memory.Misuse != nil })
	if i < 0 {
		return nil, nil
	}
	smallest, m := p.shrinkWatched(p.visible[i].Case, *p.visible[i].Memory.Misuse, func(c suite.Case) ([]result.Message, bool) {
		misuse, followed, err := p.program.Misuse(ctx, p.program.PacedJob(c))
		if misuse == nil {
			return nil, followed && err == nil
		}
		return []result.Message{*misuse}, true
	})
	m, err := p.withValues(ctx, p.sharpened(m), program.Run{Case: smallest})
	found := findingAt(Misuse, m)
	found.Input = smallest.Input
	return []Finding{found}, err
}

// smallestLeak shows a leak that costs marks on the smallest input.
func smallestLeak(ctx context.Context, p *pass) ([]Finding, error) {
	i := slices.IndexFunc(p.visible, func(r program.Run) bool { return len(r.Memory.Leaks) > 0 })
	if i < 0 || p.exam.Deductions.Leak.Points == 0 {
		return nil, nil
	}
	first := program.WithAmount(p.visible[i].Memory.Leaks[0])
	smallest, m := p.shrinkWatched(p.visible[i].Case, first, func(c suite.Case) (lines []result.Message, followed bool) {
		left, err := p.program.Leaks(ctx, p.program.PacedJob(c))
		for _, leak := range left.Leaks {
			lines = append(lines, program.WithAmount(leak))
		}
		return lines, !left.LeaksUnknown && err == nil
	})
	found := findingAt(Leak, m)
	found.Input = smallest.Input
	return []Finding{found}, ctx.Err()
}

// shrinkWatched returns the smallest case found on which watch blames the line of first,
// and what it says there.
func (p *pass) shrinkWatched(from suite.Case, first result.Message, watch func(suite.Case) (blamed []result.Message, followed bool)) (suite.Case, result.Message) {
	paper := p.exam.Paper
	if paper.Shrink == nil || paper.Solve == nil {
		return from, first
	}
	smallest, said, left := from, first, watchedShrinkRuns
	paper.Shrink(from.Input, watchedShrinkRuns, func(input string) bool {
		if left <= 0 || p.hidden[inputKey(input)] {
			return false
		}
		expected, err := paper.Solve(input)
		if err != nil {
			return false
		}
		c := suite.Case{Name: "smallest", Input: input, Expected: expected}
		blamed, followed := watch(c)
		left--
		if !followed {
			left -= watchedShrinkRuns / 2 // it may have used up all its time
		}
		i := slices.IndexFunc(blamed, func(m result.Message) bool { return program.SamePlace(m, first) })
		if i >= 0 {
			smallest, said = c, blamed[i]
		}
		return i >= 0
	})
	return smallest, said
}

// isMisuse reports whether a line is shown as a memory error already.
func (p *pass) isMisuse(m result.Message) bool {
	return slices.ContainsFunc(p.visible, func(r program.Run) bool { return r.Memory.Misuse != nil && program.SamePlace(*r.Memory.Misuse, m) })
}

// mostLeftovers is how many lines get a remark for memory that is not freed.
const mostLeftovers = 3

// freeLeftovers remarks on memory that is not freed, where the exam does not count that as a leak.
func freeLeftovers(_ context.Context, p *pass) (notes []Finding, _ error) {
	// A line that leaks is shown as a leak.
	var told []cc.Leak
	for _, r := range p.visible {
		told = append(told, r.Memory.Leaks...)
	}
	for _, r := range p.visible {
		for _, leftover := range r.Memory.Leftovers {
			isTold := slices.ContainsFunc(told, func(other cc.Leak) bool { return program.SamePlace(other.At, leftover.At) })
			if !isTold && len(notes) < mostLeftovers {
				told, notes = append(told, leftover), append(notes, Finding{Message: leftoverNote(leftover.At)})
			}
		}
	}
	return notes, nil
}

func leftoverNote(at result.Message) string {
	if at.Line == 0 {
		return "Memory that the examiner's code allocated is never freed. That costs nothing here, but check whether your code should have freed it."
	}
	return fmt.Sprintf("Memory that is allocated on %s is never freed. That costs nothing here.", result.Place(at.File, at.Line))
}
