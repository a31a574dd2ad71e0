package repair

import (
	"slices"
	"strings"

	"github.com/xrash/smetrics"
)

// nearestNames returns the few names that a word could be a slip for, the closest first.
func nearestNames(word string, names []string) []string {
	const (
		// Any word may have one slip, and a long one such as "studentCount" more.
		lettersPerExtraSlip = 5
		mostNames           = 3
	)
	mostSlips := 1 + len(word)/lettersPerExtraSlip
	near := slices.DeleteFunc(sortedSet(names), func(name string) bool { return name == word || slips(word, name) > mostSlips })
	slices.SortStableFunc(near, func(a, b string) int { return slips(word, a) - slips(word, b) })
	return near[:min(len(near), mostNames)]
}

// slips counts the mistakes of typing between two names, whatever their case. Letters in
// the wrong order, as in "pritnf", are one mistake.
func slips(a, b string) int {
	a, b = strings.ToLower(a), strings.ToLower(b)
	if a != b && isAnagram(a, b) {
		return 1
	}
	return editDistance(a, b)
}

func isAnagram(a, b string) bool {
	sorted := func(s string) []byte { return slices.Sorted(slices.Values([]byte(s))) }
	return len(a) == len(b) && slices.Equal(sorted(a), sorted(b))
}

// editDistance counts the bytes to add, take out or change to make one string the other.
func editDistance(a, b string) int { return smetrics.WagnerFischer(a, b, 1, 1, 1) }

// sortedSet returns a sorted copy without repeats.
func sortedSet(words []string) []string { return slices.Compact(slices.Sorted(slices.Values(words))) }
