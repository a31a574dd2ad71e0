package render

import (
	"math"
	"slices"

	"grader/grader/result"
)

// statistics are of the students who have a mark.
type statistics struct {
	Name                            string
	Students, Marked, Full, Passing int
	// Max is the greatest maximum, and LeastMax the least. They differ if settings are mixed.
	Max, LeastMax             result.Points
	PassMark, Mean, Deviation result.Points
	// Quartiles go from the lowest mark to the highest, with the median at 2.
	Quartiles [5]result.Points
	Histogram []bar
}

type bar struct {
	Label string
	// Height is a percentage of the tallest bar's.
	Count, Height int
}

func (s statistics) Median() result.Points { return s.Quartiles[2] }

// PassRate is a percentage, rounded to the nearest.
func (s statistics) PassRate() int { return (200*s.Passing + s.Marked) / (2 * s.Marked) }

// statisticsOf works as a spreadsheet's QUARTILE.INC and STDEV.S do.
func statisticsOf(name string, rows []*row) statistics {
	s := statistics{Name: name, Students: len(rows), LeastMax: rows[0].MaxScore, PassMark: rows[0].passMark}
	var scores []float64
	for _, r := range rows {
		s.Max, s.LeastMax = max(s.Max, r.MaxScore), min(s.LeastMax, r.MaxScore)
		if r.Score == nil {
			continue
		}
		scores = append(scores, float64(*r.Score))
		if *r.Score >= r.passMark {
			s.Passing++
		}
		if *r.Score >= r.MaxScore {
			s.Full++
		}
	}
	s.Marked = len(scores)
	if s.Marked == 0 {
		return s
	}
	slices.Sort(scores)
	mean, deviation := meanAndDeviation(scores)
	s.Mean, s.Deviation, s.Histogram = rounded(mean), rounded(deviation), histogram(scores, s.Max)
	for i := range s.Quartiles {
		s.Quartiles[i] = rounded(quantile(scores, float64(i)/4))
	}
	return s
}

func rounded(hundredths float64) result.Points { return result.Points(math.Round(hundredths)) }

func meanAndDeviation(scores []float64) (mean, deviation float64) {
	var total, squares float64
	for _, score := range scores {
		total += score
	}
	mean = total / float64(len(scores))
	for _, score := range scores {
		squares += (score - mean) * (score - mean)
	}
	return mean, math.Sqrt(squares / float64(max(len(scores)-1, 1)))
}

// quantile interpolates between the two sorted scores around a fraction of the way up.
func quantile(sorted []float64, fraction float64) float64 {
	whole, part := math.Modf(fraction * float64(len(sorted)-1))
	below := int(whole)
	return sorted[below]*(1-part) + sorted[min(below+1, len(sorted)-1)]*part
}

// histogram has a bar for each tenth of the maximum, and one more for full marks.
func histogram(scores []float64, most result.Points) []bar {
	const tenths = 10
	bars, tallest := make([]bar, tenths+1), 0
	for _, score := range scores {
		b := &bars[min(tenths*result.Points(score)/most, tenths)]
		b.Count++
		tallest = max(tallest, b.Count)
	}
	for i := range bars {
		bars[i].Label = (most * result.Points(i) / tenths).String()
		bars[i].Height = 100 * bars[i].Count / tallest
	}
	return bars
}
