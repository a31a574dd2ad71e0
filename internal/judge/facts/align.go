package facts

import "slices"

// A pair is an index into each of two sequences.
type pair struct{ want, got int }

// align pairs two sequences in order, for the greatest sum of scores that it can
// find in linear time. A score of 0 is no pair, and a perfect one is taken on sight.
func align(wants, gots int, perfect float64, score func(want, got int) float64) (pairs []pair) {
	// It looks less far ahead in a long output, where one line matters less.
	window := 48
	if wants+gots > 1000 {
		window = 12
	}
	mostWideWindow := 10 * window
	var best []float64
	for i, j := 0, 0; i < wants && j < gots; {
		if score(i, j) >= perfect {
			pairs, i, j = append(pairs, pair{i, j}), i+1, j+1
			continue
		}
		// The longer side gets the longer window.
		height := min(wants-i, max(window, min(window*(wants-i)/(gots-j), mostWideWindow)))
		width := min(gots-j, max(window, min(window*(gots-j)/(wants-i), mostWideWindow)))
		best = slices.Grow(best[:0], (height+1)*(width+1))[:(height+1)*(width+1)]
		clear(best)
		at := func(a, b int) *float64 { return &best[a*(width+1)+b] }
		for a := height - 1; a >= 0; a-- {
			for b := width - 1; b >= 0; b-- {
				*at(a, b) = max(*at(a+1, b), *at(a, b+1), *at(a+1, b+1)+score(i+a, j+b))
			}
		}
		// Only the first half is trusted, unless the window reaches both ends.
		trustedHeight, trustedWidth := (height+1)/2, (width+1)/2
		if i+height == wants && j+width == gots {
			trustedHeight, trustedWidth = height, width
		}
		a, b := 0, 0
		for a < trustedHeight && b < trustedWidth {
			const noise = 1e-9
			switch s := score(i+a, j+b); {
			case s > 0 && *at(a+1, b+1)+s > *at(a, b)-noise:
				pairs, a, b = append(pairs, pair{i + a, j + b}), a+1, b+1
			case *at(a, b+1) > *at(a, b)-noise && (gots-j-b >= wants-i-a || *at(a+1, b) < *at(a, b)-noise):
				b++
			default:
				a++
			}
		}
		i, j = i+a, j+b
	}
	return pairs
}
