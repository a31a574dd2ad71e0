package render

import (
	"math"
	"slices"

	"grader/grader/result"
	"grader/internal/cases/cover"
)

// statistics are of the students who have a mark.
type statistics struct {
	Name                            string
	Students, Marked, Full, Passing int
	Max, PassMark, Mean, Deviation  result.Points
	// Quartiles go from the lowest mark to the highest, with the median at 2.
	Quartiles [5]result.Points
	Histogram []bar
}

type bar struct {
	Label         string
	Count, Height int
}

func (s statistics) Median() result.Points { return s.Quartiles[2] }

// PassRate is a percentage.
func (s statistics) PassRate() int { return (200*s.Passing + s.Marked) / (2 * s.Marked) }

// statisticsOf works as a spreadsheet's QUARTILE.INC and STDEV.S do.
func statisticsOf(name string, rows []*row) statistics {
	s := statistics{Name: name, Students: len(rows), Max: rows[0].MaxScore, PassMark: rows[0].passMark}
	var scores []float64
	var total, squares float64
	// Ten bars, and one more for full marks.
	bars, tallest := make([]bar, 11), 0
	for _, r := range rows {
		if r.Score != nil {
			b := &bars[min(10**r.Score/s.Max, 10)]
			b.Count++
			scores, total, tallest = append(scores, float64(*r.Score)), total+float64(*r.Score), max(tallest, b.Count)
			s.Passing += cover.Bit(*r.Score >= r.passMark)
		}
	}
	if s.Marked = len(scores); s.Marked == 0 {
		return s
	}
	for i := range bars {
		bars[i].Label, bars[i].Height = (s.Max * result.Points(i) / 10).String(), 100*bars[i].Count/tallest
	}
	rounded := func(hundredths float64) result.Points { return result.Points(math.Round(hundredths)) }
	mean := total / float64(s.Marked)
	for _, score := range scores {
		squares += (score - mean) * (score - mean)
	}
	s.Histogram, s.Full, s.Mean, s.Deviation = bars, bars[10].Count, rounded(mean), rounded(math.Sqrt(squares/float64(max(s.Marked-1, 1))))
	slices.Sort(scores)
	for i := range s.Quartiles {
		below, part := math.Modf(float64(i*(s.Marked-1)) / 4)
		s.Quartiles[i] = rounded(scores[int(below)]*(1-part) + scores[min(int(below)+1, s.Marked-1)]*part)
	}
	return s
}
