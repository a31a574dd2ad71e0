package program

import (
	"slices"
	"strings"
	"testing"
	"time"

	"grader/grader/config"
	"grader/grader/sandbox"
	"grader/grader/suite"
)

const forever = time.Hour

// A habit is how a pretend program behaves on a case: it prints its answer
// steadily from one time to another, and ends at a third.
type habit func(c suite.Case) (from, to, end time.Duration)

// paced runs 30 cases of growing size, and returns the runs and the time they took.
func paced(t *testing.T, terms Terms, h habit) (runs []Run, spent time.Duration) {
	terms.Limits = sandbox.Limits{CPU: time.Second, Wall: 1500 * time.Millisecond}
	var cases []suite.Case
	for i := range 30 {
		cases = append(cases, suite.Case{Input: strings.Repeat("i", i), Expected: strings.Repeat("o", 100+i)})
	}
	runs, err := (&pace{terms: terms}).runAll(cases, func(i int, limit time.Duration) (Run, error) {
		c := cases[i]
		from, to, end := h(c)
		r := Run{Case: c, Limit: limit}
		ran := min(end, limit, terms.Limits.CPU)
		r.Outcome = sandbox.Outcome{Elapsed: ran, Silent: max(ran-to, 0)}
		if ran > from {
			r.Outcome.Stdout = c.Expected[:len(c.Expected)*int(min(ran, to)-from)/int(to-from)]
		}
		if ran < end {
			r.Outcome.Ending, r.CutShort = sandbox.OutOfCPU, limit < terms.Limits.Wall
		}
		spent += ran
		return r, nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return runs, spent
}

func TestPace(t *testing.T) {
	const ms = time.Millisecond
	always := func(from, to, end time.Duration) habit {
		return func(suite.Case) (time.Duration, time.Duration, time.Duration) { return from, to, end }
	}
	loopsOnFirst := func(c suite.Case) (from, to, end time.Duration) {
		if c.Input == "" {
			return forever, forever, forever
		}
		return 0, 300 * ms, 300 * ms
	}
	for _, test := range []struct {
		name  string
		habit habit
		right int
		most  time.Duration
	}{
		{"quick", always(0, ms, ms), 30, 1},
		{"silent loop", always(forever, forever, forever), 0, 4},
		{"answers, then loops", always(0, ms, forever), 30, 4},
		{"sleeps, answers, then loops", always(100*ms, 101*ms, forever), 30, 9},
		{"needs longer for long cases, then loops", func(c suite.Case) (_, _, _ time.Duration) {
			return 0, time.Duration(1+4*len(c.Input)) * ms, forever
		}, 30, 12},
		{"slow, and loops on one case", loopsOnFirst, 29, 11},
	} {
		for _, followsSize := range []bool{true, false} {
			runs, spent := paced(t, Terms{Exam: &config.Exam{}, TimeFollowsSize: followsSize}, test.habit)
			right := len(slices.DeleteFunc(runs, func(r Run) bool { return r.Outcome.Stdout != r.Expected }))
			if right != test.right || spent > test.most*time.Second {
				t.Errorf("%s (time follows size: %v): %d right in %v, want %d within %ds", test.name, followsSize, right, spent, test.right, test.most)
			}
		}
	}
}

func TestNothingIsCutShortIfTheExamSaysSo(t *testing.T) {
	runs, spent := paced(t, Terms{Exam: &config.Exam{FullLimitAlways: true}}, func(suite.Case) (_, _, _ time.Duration) { return 0, 1, forever })
	if slices.ContainsFunc(runs, func(r Run) bool { return r.CutShort }) || spent != 30*time.Second {
		t.Errorf("30 cases took %v", spent)
	}
}
