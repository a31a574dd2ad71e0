package shrink

import (
	"iter"
	"math/bits"
	"slices"
	"strconv"
	"strings"
)

// Text is a reference.Paper's Shrink for inputs that only a validator knows.
func Text(input string, budget int, valid, fails func(string) bool) string {
	return by(smaller, input, budget, valid, fails)
}

// Bytes is Text for a binary input.
func Bytes(input string, budget int, valid, fails func(string) bool) string {
	return by(fewerBytes, input, budget, valid, fails)
}

// fewerBytes cuts out runs of 2ⁿ bytes, counted from the end, since records tend to have
// such sizes and to follow a header.
func fewerBytes(input string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for size := 1 << bits.Len(uint(len(input))) / 2; size > 0; size /= 2 {
			for end := len(input); end >= size; end -= size {
				if !yield(input[:end-size] + input[end:]) {
					return
				}
			}
		}
	}
}

// by takes the first smaller input that is valid and fails, again and again.
func by(smaller func(string) iter.Seq[string], input string, budget int, valid, fails func(string) bool) string {
	lines := func(s string) []string { return slices.Collect(strings.Lines(s)) }
	search := New(lines(input), func(lines []string) string { return strings.Join(lines, "") }, budget, fails)
	search.MayBeEmpty = true
	// Most candidates are invalid, and asking costs a run of the validator.
	questions, asked := 5*budget, map[string]bool{}
	for improved := true; improved; {
		improved = false
		for candidate := range smaller(search.Result()) {
			if search.Left() == 0 || len(asked) == questions {
				break
			}
			if !asked[candidate] {
				asked[candidate] = true
				if improved = valid(candidate) && search.Try(lines(candidate)); improved {
					break
				}
			}
		}
	}
	return search.Result()
}

// smaller yields inputs with lines gone, then words gone, then numbers nearer
// to zero and words cut short; the boldest of each kind first.
func smaller(input string) iter.Seq[string] {
	return func(yield func(string) bool) {
		lines := slices.Collect(strings.Lines(input))
		for start, end := range spans(len(lines)) {
			if !yieldRecounted(yield, lines[:start], strings.Join(lines[end:], ""), end-start) {
				return
			}
		}
		for i, line := range lines {
			words, rest := strings.Fields(line), strings.Join(lines[i+1:], "")
			withWords := func(words []string) string {
				return strings.Join(words, " ") + line[len(strings.TrimSuffix(line, "\n")):] + rest
			}
			for start, end := range spans(len(words)) {
				if !yieldRecounted(yield, lines[:i], withWords(slices.Concat(words[:start], words[end:])), end-start) {
					return
				}
				// The count may open the line itself.
				if count, err := strconv.Atoi(words[0]); err == nil && start > 0 && count >= end-start {
					recounted := slices.Concat([]string{strconv.Itoa(count - (end - start))}, words[1:start], words[end:])
					if !yield(strings.Join(lines[:i], "") + withWords(recounted)) {
						return
					}
				}
			}
			for j, word := range words {
				for _, simpler := range simplerWords(word) {
					if !yield(strings.Join(lines[:i], "") + withWords(slices.Concat(words[:j], []string{simpler}, words[j+1:]))) {
						return
					}
				}
			}
		}
	}
}

// yieldRecounted yields an input from which items were removed, and the same
// with a count on the first or the previous line lowered to match.
func yieldRecounted(yield func(string) bool, before []string, after string, removed int) bool {
	for _, i := range []int{0, len(before) - 1} {
		if len(before) == 0 {
			break
		}
		rest := strings.TrimLeft(before[i], "0123456789")
		if count, err := strconv.Atoi(strings.TrimSuffix(before[i], rest)); err == nil && count >= removed {
			lines := slices.Clone(before)
			lines[i] = strconv.Itoa(count-removed) + rest
			if !yield(strings.Join(lines, "") + after) {
				return false
			}
		}
	}
	whole := strings.Join(before, "") + after
	return whole == "" || yield(whole)
}

// spans yields halves of 0 to n, then quarters, and so on, each from the end.
func spans(n int) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for size := n / 2; size > 0; size /= 2 {
			for end := n; end > 0; end -= size {
				if !yield(max(end-size, 0), end) {
					return
				}
			}
		}
	}
}

func simplerWords(word string) []string {
	n, err := strconv.Atoi(word)
	if err != nil {
		if letters := []rune(word); len(letters) > 1 {
			return []string{string(letters[:len(letters)/2]), string(letters[len(letters)/2:])}
		}
		return nil
	}
	var simpler []string
	for _, m := range []int{0, 1, -1, n / 10, n / 2} {
		if max(m, -m) < max(n, -n) {
			simpler = append(simpler, strconv.Itoa(m))
		}
	}
	return simpler
}
