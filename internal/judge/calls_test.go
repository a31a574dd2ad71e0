package judge

import (
	"testing"

	"grader/internal/call"
)

func TestAWrongSequenceEarnsOnlyForTheChangeThatItMakes(t *testing.T) {
	value := func(text string) call.Value {
		return call.ReadOutcome("==> after the call <==\na = " + text + "\n").Result("a")
	}
	for _, e := range []struct {
		before, want, got string
		earned            int
	}{
		{"{5, 4, 3, 2, 1, 0}", "{0, 1, 2, 3, 4, 5}", "{5, 4, 3, 2, 1, 0}", 0},
		{"{5, 4, 3, 2, 1, 0}", "{0, 1, 2, 3, 4, 5}", "{0, 1, 2, 3, 4, 4}", 40},
		{"{5, 4, 3, 2, 1, 0}", "{0, 1, 2, 3, 4, 5}", "{0, 1, 3, 2, 4, 5}", 30},
		{"?", "{0, 0, 0, 0, 7}", "{0, 0, 0, 0, 0}", 0},
		{"1 -> 2 -> 3 -> NULL", "1 -> 2 -> NULL", "1 -> 3 -> NULL", 0},
		{"1 -> 2 -> 3 -> NULL", "3 -> 2 -> 1 -> NULL", "3 -> 2 -> 1 -> <a cycle>", 0},
		{`"abcd"`, `"ABCD"`, `"ABCd"`, 37},
		{"&1", "5", "4", 0},
	} {
		if got := partlyRight(100, value(e.before), value(e.want), value(e.got)); got != e.earned {
			t.Errorf("%+v earns %d", e, got)
		}
	}
}
