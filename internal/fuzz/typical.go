package fuzz

import (
	"context"
	"slices"

	"grader/internal/format"
)

// typical returns inputs that lean no way, and leaves them out of the pool. With
// corner cases alone, a bug that shows on most inputs could cost little.
func (s *search) typical(ctx context.Context, count int) ([]*candidate, error) {
	unrelated, err := s.drawPlain(ctx, count, s.Format.DrawPlain)
	if err != nil {
		return nil, err
	}
	recalling, err := s.drawPlain(ctx, count, s.Format.DrawLookups)
	if lookupsMatter(unrelated, recalling) {
		return withVariedAnswers(recalling, count), err
	}
	return withVariedAnswers(unrelated, count), err
}

// drawPlain returns several times count candidates, if the model is quick enough.
func (s *search) drawPlain(ctx context.Context, count int, draw func(format.Options) (format.Input, bool)) ([]*candidate, error) {
	const drawsPerTypical = 8
	before, mostWork := len(s.pool), s.work+mostWork/4
	var err error
	for draws := 0; draws < drawsPerTypical && s.work < mostWork && err == nil; draws++ {
		var inputs []format.Input
		for range count {
			in, ok := draw(s.options)
			if ok {
				inputs = append(inputs, in)
			}
		}
		err = s.try(ctx, inputs)
	}
	drawn := slices.DeleteFunc(slices.Clone(s.pool[before:]), func(c *candidate) bool { return c.halfway || c.steps >= mostSteps })
	for _, c := range drawn {
		c.traits = nil
	}
	s.pool = s.pool[:before]
	return drawn, err
}

// lookupsMatter reports whether the model has work that it seldom does unless a value comes again.
// If it has none, equal values are only a boundary, and too many would overcharge a slip there.
func lookupsMatter(unrelated, recalling []*candidate) bool {
	const timesAsOften = 3
	byChance, answers := map[uint64]uint64{}, map[uint64]int{}
	for _, c := range unrelated {
		answers[c.answer]++
		for _, block := range c.blocks {
			byChance[block.Key] += block.Count
		}
	}
	for _, times := range answers {
		if 2*times > len(unrelated) {
			return len(recalling) > 0
		}
	}
	entries, inputs := map[uint64]uint64{}, map[uint64]int{}
	for _, c := range recalling {
		for _, block := range c.blocks {
			entries[block.Key] += block.Count
			inputs[block.Key]++
		}
	}
	for block, times := range entries {
		isCommon := 4*inputs[block] >= len(recalling)
		if isCommon && times*uint64(len(unrelated)) >= timesAsOften*byChance[block]*uint64(len(recalling)) {
			return true
		}
	}
	return false
}

// withVariedAnswers returns the first count candidates, but as far as it can, no more than
// a fifth of them with one answer, which a lazy program could print, and none that it could copy.
func withVariedAnswers(drawn []*candidate, count int) []*candidate {
	times, excess := map[uint64]int{}, map[*candidate]int{}
	for _, c := range drawn {
		times[c.answer]++
		excess[c] = max(times[c.answer]-max(count/5, 1), 0)
		if c.copies {
			excess[c]++
		}
	}
	slices.SortStableFunc(drawn, func(a, b *candidate) int { return excess[a] - excess[b] })
	return drawn[:min(len(drawn), count)]
}
