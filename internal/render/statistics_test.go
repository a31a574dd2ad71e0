package render

import (
	"testing"

	"grader/grader/result"
)

// The figures are those of a spreadsheet's AVERAGE, STDEV.S and QUARTILE.INC.
func TestStatisticsLeaveOutThoseWithNoMark(t *testing.T) {
	rows := []*row{{Summary: result.Summary{MaxScore: 10000}, passMark: 5000}}
	for _, score := range []result.Points{0, 4999, 5000, 7001, 9050, 10000} {
		rows = append(rows, &row{Summary: result.Summary{Score: &score, MaxScore: 10000}, passMark: 5000})
	}
	s := statisticsOf("q", rows)
	if s.Students != 7 || s.Marked != 6 || s.Full != 1 || s.Mean != 6008 || s.Deviation != 3586 || s.PassRate() != 67 ||
		s.Quartiles != [5]result.Points{0, 4999, 6001, 8538, 10000} {
		t.Errorf("the statistics are %+v", s)
	}
	for i, want := range []int{1, 0, 0, 0, 1, 1, 0, 1, 0, 1, 1} {
		if s.Histogram[i].Count != want {
			t.Errorf("bar %d counts %d, want %d", i, s.Histogram[i].Count, want)
		}
	}
}
