package judge

import (
	"regexp"
	"testing"

	"grader/grader/config"
	"grader/grader/result"
)

func TestTheSignOfANaNNeverCounts(t *testing.T) {
	exams := everyComparison()
	exams["partial"] = &config.Exam{Compare: config.Partial}
	exams["any order"] = &config.Exam{Compare: config.Exact, AnyOrder: true}
	exams["pattern"].Pattern = regexp.MustCompile(`:(.*)`)
	for name, exam := range exams {
		for _, pair := range [][2]string{
			{"Mean: -nan\n", "Mean: nan\n"}, {"Mean:-NAN%\n", "Mean:NAN%\n"}, {"Mean: -nan\n", "Mean: +nan\n"},
			{"Mean:   -nan|\n", "Mean:    nan|\n"}, {"Mean: -nan  |\n", "Mean: nan   |\n"},
			{"Roots: -nan nan\nSum: -nan\n", "Roots: nan -nan\nSum: nan\n"},
			{"Roots:  -nan  -nan\n", "Roots:   nan   nan\n"}, {"Roots: -nan  -nan  |\n", "Roots: nan   nan   |\n"},
		} {
			for i := range pair {
				if got := verdict(t, exam, "0\n", pair[i], pair[1-i]); got != result.Pass {
					t.Errorf("%s: %q for %q is %s", name, pair[1-i], pair[i], got)
				}
			}
		}
	}
}

func TestWhatOnlyLooksLikeTheSignOfANaNCounts(t *testing.T) {
	for _, a := range []Answer{
		{Expected: "-inf\n", Output: "inf\n"}, {Expected: "-nanny\n", Output: "nanny\n"}, {Expected: "my-nan\n", Output: "my nan\n"},
		{Expected: "-nan\n", Output: "0.00\n"}, {Expected: "-nan\n", Output: "NAN\n"}, {Expected: "a -nan\n", Output: "a    nan\n"},
		{Expected: "-nan\n", Output: "nan nan\n"}, {Input: "-nan\n", Expected: "-nan\n", Output: "nan\n"},
	} {
		if got := verdict(t, everyComparison()["exact"], a.Input, a.Expected, a.Output); got != result.Wrong {
			t.Errorf("%q for %q is %s", a.Output, a.Expected, got)
		}
	}
}
