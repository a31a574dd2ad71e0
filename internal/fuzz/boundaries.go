package fuzz

import (
	"context"
	"maps"
	"slices"

	"grader/internal/format"
	"grader/internal/run/probe"
)

// A value that the model works out, such as the minutes between two times, meets a boundary
// too seldom by chance. So an input is changed step by step, keeping whatever comes nearer.

const (
	nudgesPerStep = 24
	// A climb ends after so many steps in a row that come no nearer.
	mostIdleSteps = 3
	mostNudges    = 1500
	// A comparison whose difference takes fewer values hardly depends on the input's numbers.
	leastGaps = 4
)

// approachBoundaries looks for inputs on which each comparison finds its numbers equal, and
// next to each other, where none in the pool does yet.
func (s *search) approachBoundaries(ctx context.Context) error {
	gaps := map[probe.Site]map[int64]bool{}
	shortest := map[probe.Site]*candidate{}
	for _, c := range s.pool {
		for site, gap := range c.gaps {
			if gaps[site] == nil {
				gaps[site] = map[int64]bool{}
			}
			gaps[site][gap] = true
			if shortest[site] == nil || len(c.Text) < len(shortest[site].Text) {
				shortest[site] = c
			}
		}
	}
	nudges, mostWork := 0, s.work+mostWork/4
	for _, want := range []int64{0, -1, 1} {
		for _, site := range slices.Sorted(maps.Keys(gaps)) {
			idle := 0
			for len(gaps[site]) >= leastGaps && !s.known[site.Meeting(want)] && idle < mostIdleSteps && nudges < mostNudges && s.work < mostWork {
				nearer, err := s.stepToward(ctx, shortest[site], site, want)
				if err != nil {
					return err
				}
				nudges, idle = nudges+nudgesPerStep, idle+1
				if nearer != shortest[site] {
					shortest[site], idle = nearer, 0
				}
			}
		}
	}
	return nil
}

// stepToward returns the candidate, of from and some like it, whose gap at a site is nearest to want.
func (s *search) stepToward(ctx context.Context, from *candidate, site probe.Site, want int64) (*candidate, error) {
	distance := func(c *candidate) int64 { return max(c.gaps[site]-want, want-c.gaps[site]) }
	var inputs []format.Input
	for range nudgesPerStep {
		if in, ok := s.Format.Nudge(from.Input, s.options, distance(from)); ok {
			inputs = append(inputs, in)
		}
	}
	before := len(s.pool)
	err := s.try(ctx, inputs)
	for _, c := range s.pool[before:] {
		if _, reaches := c.gaps[site]; reaches && distance(c) < distance(from) {
			from = c
		}
	}
	return from, err
}
