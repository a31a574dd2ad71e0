package similar

import (
	"fmt"
	"maps"
	"slices"

	"grader/grader/text"
)

// A ClueKind is a sort of evidence other than the code.
type ClueKind string

const (
	WrongAnswers ClueKind = "wrong_answers"
	Misspelling  ClueKind = "misspelling"
	Comment      ClueKind = "comment"
)

// strength is the part of the distance to a similarity of 1 that a kind of clue
// covers, if no third work has it. Since two people can make the same slips, no
// kind alone reaches Listed, and all together stay below Unusual.
func (k ClueKind) strength() float64 {
	if k == Comment {
		return 0.1
	}
	return 0.15
}

// A Clue is an oddity that a pair has in common with few others.
type Clue struct {
	Kind ClueKind
	// Text is the word or comment, and Usual how others spell the word.
	Text, Usual string
	// Others counts the works beyond the pair that have it.
	Others int
}

// String is a sentence that is safe to print.
func (c Clue) String() string {
	others := "no other program"
	if c.Others > 0 {
		others = text.Count(c.Others, "other program")
	}
	quoted := text.Line(text.Clip(c.Text, 1, 100))
	switch c.Kind {
	case WrongAnswers:
		return fmt.Sprintf("The same wrong answers on every case, shared with %s.", others)
	case Misspelling:
		return fmt.Sprintf("The spelling “%s”, shared with %s; “%s” is usual.", quoted, others, text.Line(c.Usual))
	}
	return fmt.Sprintf("The comment “%s”, shared with %s.", quoted, others)
}

// mostOfAKind is how many clues of one kind are told for a pair.
const mostOfAKind = 3

// A clueIndex lists, for each work, its rare oddities that another has too: by kind,
// and the rarest first.
type clueIndex [][]*oddity

type oddity struct {
	Clue
	// works are in rising order.
	works []int
}

func indexClues(works []*Work, skeleton []string) clueIndex {
	answers, words, comments := map[string][]int{}, map[string][]int{}, map[string][]int{}
	given := proseOf(skeleton)
	for i, work := range works {
		if work.WrongAnswers != "" {
			answers[work.WrongAnswers] = append(answers[work.WrongAnswers], i)
		}
		own := proseOf(work.sources())
		for word := range own.words {
			words[word] = append(words[word], i)
		}
		for comment := range own.comments {
			if !given.comments[comment] {
				comments[comment] = append(comments[comment], i)
			}
		}
	}

	index := make(clueIndex, len(works))
	add := func(holders map[string][]int, clue func(string) (Clue, bool)) {
		keys := slices.Sorted(maps.Keys(holders))
		slices.SortStableFunc(keys, func(a, b string) int { return len(holders[a]) - len(holders[b]) })
		for _, key := range keys {
			if !isRare(len(holders[key]), len(works)) {
				continue
			}
			if c, ok := clue(key); ok {
				c.Others = len(holders[key]) - 2
				o := &oddity{c, holders[key]}
				for _, i := range o.works {
					index[i] = append(index[i], o)
				}
			}
		}
	}
	usual := usualSpellings(words, given.words)
	add(answers, func(string) (Clue, bool) { return Clue{Kind: WrongAnswers}, true })
	add(words, func(word string) (Clue, bool) {
		right := usual.of(word, len(words[word]))
		return Clue{Kind: Misspelling, Text: word, Usual: right}, right != "" && !given.words[word]
	})
	add(comments, func(comment string) (Clue, bool) { return Clue{Kind: Comment, Text: comment}, true })
	return index
}

// isRare reports whether two works have something, and at most a tenth of the others.
func isRare(holders, class int) bool {
	const mostOthers = 8
	return holders >= 2 && holders-2 <= min(class/10, mostOthers)
}

// doubtsLeft returns, for each work, the part of its distance from a that their
// clues leave. Only the rarest clue of each kind counts.
func (x clueIndex) doubtsLeft(a int) []float64 {
	left, counted := slices.Repeat([]float64{1}, len(x)), make([]ClueKind, len(x))
	for _, o := range x[a] {
		for _, b := range o.works {
			if counted[b] != o.Kind {
				counted[b] = o.Kind
				left[b] *= 1 - o.Kind.strength()/float64(1+o.Others)
			}
		}
	}
	return left
}

func (x clueIndex) between(a, b int) (clues []Clue) {
	told := map[ClueKind]int{}
	for _, o := range x[a] {
		if slices.Contains(o.works, b) && told[o.Kind] < mostOfAKind {
			told[o.Kind]++
			clues = append(clues, o.Clue)
		}
	}
	return clues
}
