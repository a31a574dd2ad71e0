package fuzz

import (
	"testing"

	"grader/internal/run/probe"
)

func TestCopiesInput(t *testing.T) {
	for _, tc := range []struct {
		input, output string
		want          bool
	}{
		{"26\nattack at dawn\n", "Cipher: attack at dawn\n", true},
		{"26 attack\n", "attack\n", true},
		{"3\nattack at dawn\n", "Cipher: dwwdfn dw gdzq\n", false},
		{"3\n1 2 3\n", "1 2 3\n", true},
		{"3\n2 1 3\n", "1 2 3\n", false},
		{"7\n", "7 is prime\n", false},
		{"add apple\nadd pear\nfind pear\n", "pear\n", false},
	} {
		if copiesInput(tc.input, tc.output) != tc.want {
			t.Errorf("%q for %q copies it: %t", tc.output, tc.input, !tc.want)
		}
	}
}

func TestLookupsMatterOnlyWhereTheyGiveTheModelWork(t *testing.T) {
	const loop, found = 1, 2
	// drawn makes 20 candidates, of which the first few enter the block that finds something.
	drawn := func(finding int, answers uint64) (candidates []*candidate) {
		for i := range 20 {
			c := &candidate{answer: uint64(i) % answers, blocks: []probe.Event{{Key: loop, Count: 10}}}
			if i < finding {
				c.blocks = append(c.blocks, probe.Event{Key: found, Count: 1})
			}
			candidates = append(candidates, c)
		}
		return candidates
	}
	for name, tc := range map[string]struct {
		unrelated, recalling []*candidate
		want                 bool
	}{
		"a branch that chance seldom takes": {drawn(1, 20), drawn(12, 20), true},
		"a branch that chance takes too":    {drawn(10, 20), drawn(12, 20), false},
		"a branch that is rare either way":  {drawn(0, 20), drawn(1, 20), false},
		"no branch, but always one answer":  {drawn(0, 1), drawn(0, 5), true},
		"nothing else to choose":            {drawn(0, 1), nil, false},
	} {
		if lookupsMatter(tc.unrelated, tc.recalling) != tc.want {
			t.Errorf("%s: lookups matter is %t", name, !tc.want)
		}
	}
}
