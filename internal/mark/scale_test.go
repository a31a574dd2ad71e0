package mark

import (
	"fmt"
	"testing"
)

func TestTheStrictestScale(t *testing.T) {
	const alwaysNo, alwaysYes = 1, 2
	// answers are 30 that are "no" and 20 that are "yes", of which so many are wrong.
	answers := func(wrongNo, wrongYes int) (all []stake) {
		add := func(count, wrong int, lazy uint64) {
			for i := range count {
				s := stake{name: fmt.Sprint(len(all)), lazy: lazy, weight: 1}
				if i < wrong {
					s.lost = 1
				}
				all = append(all, s)
			}
		}
		add(30, wrongNo, alwaysNo)
		add(20, wrongYes, alwaysYes)
		return all
	}
	for _, test := range []struct {
		wrongNo, wrongYes int
		loss              string
	}{{0, 0, "0"}, {0, 5, "1/4"}, {3, 0, "1/10"}, {3, 5, "1/4"}, {0, 20, "1"}, {30, 0, "1"}, {15, 10, "1/2"}} {
		stakes := answers(test.wrongNo, test.wrongYes)
		if got := strictestScale(stakes).loss(stakes).RatString(); got != test.loss {
			t.Errorf("%+v: it loses %s", test, got)
		}
	}
}
