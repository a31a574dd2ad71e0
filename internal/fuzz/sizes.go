package fuzz

import (
	"context"
	"maps"
	"slices"

	"grader/internal/format"
)

// largest returns inputs that take each count as far as the model can follow, where the
// exam's cases do not. Nothing else shows an array that is too small, or a method too slow.
func (s *search) largest(ctx context.Context, most int) (chosen []*candidate, err error) {
	before := len(s.pool)
	for _, share := range []float64{1, 0.5, 0.2, 0.1, 0.03, 0.01} {
		inputs := slices.DeleteFunc(s.Format.Large(s.options, share), func(in format.Input) bool { return s.seen[in.Text] })
		if err := s.try(ctx, inputs); err != nil {
			return nil, err
		}
		if len(s.pool) > before || len(inputs) == 0 {
			break
		}
	}
	// Those just drawn come first, since a slow method may be quick on a list that is all alike.
	offered := slices.Concat(s.pool[before:], s.pool[:before])
	reached := sizesOf(s.existing)
	for _, id := range slices.Sorted(maps.Keys(sizesOf(offered))) {
		var best *candidate
		value := reached[id].Value
		for _, c := range offered {
			if c.sizes[id].Value > value && !c.halfway {
				best, value = c, c.sizes[id].Value
			}
		}
		if best != nil && len(chosen) < most {
			chosen = append(chosen, best)
			reached.Add(best.sizes)
		}
	}
	s.pool = slices.DeleteFunc(s.pool, func(c *candidate) bool { return slices.Contains(chosen, c) })
	return chosen, nil
}

func sizesOf(candidates []*candidate) format.Sizes {
	sizes := format.Sizes{}
	for _, c := range candidates {
		sizes.Add(c.sizes)
	}
	return sizes
}
