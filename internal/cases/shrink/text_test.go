package shrink

import (
	"fmt"
	"strings"
	"testing"
)

func TestShrinkKeepsACountInStep(t *testing.T) {
	valid := func(s string) bool {
		words := strings.Fields(s)
		return len(words) > 0 && words[0] == fmt.Sprint(len(words)-1)
	}
	for input, want := range map[string]string{
		"6\n10 20 -300 40 50 60\n":  "1\n-1\n",
		"6 10 20 -300 40 50 60":     "1 -1",
		"5\n10\n20\n-300\n40\n50\n": "1\n-1\n",
	} {
		runs := 0
		got := Text(input, 50, valid, func(s string) bool {
			if runs++; !valid(s) {
				t.Errorf("ran the invalid %q", s)
			}
			return strings.Contains(s, "-")
		})
		if got != want || runs > 50 {
			t.Errorf("%q shrank to %q in %d runs, want %q", input, got, runs, want)
		}
	}
}
