// Package similar finds the programs of a class that are unusually alike. What two
// have in common counts by how rare it is among the rest, so that a skeleton, an
// idiom or the one way to solve a short problem counts for nothing.
package similar

import (
	"cmp"
	"maps"
	"math"
	"path"
	"slices"
	"strings"

	"grader/internal/c/outline"
)

// A pair is listed from a similarity of Listed. From Unusual, which independent
// work seldom reaches, it stands out and is put in a group.
const Listed, Unusual = 0.2, 0.5

// A Pair is two works that are alike. A is always of this class.
type Pair struct {
	A, B *Work
	// Similarity is from 0 to 1, in thousandths. Code is what it would be without the Clues.
	Similarity, Code float64
	Clues            []Clue
	// Twins are the same throughout, apart from what an outline leaves out.
	Twins bool
	// Group counts from 1 through Comparison.Groups. It is 0 if the pair does not stand out.
	Group int
}

// A Group is the works that unusual pairs join, directly or through others.
type Group struct {
	Works []*Work
	// Similarity is that of its closest pair.
	Similarity float64
}

// A Comparison is what was found among the answers to one exam or question.
type Comparison struct {
	// Question is empty for an exam that has none.
	Exam, Question string
	// Pairs and Groups are the most alike first.
	Pairs  []Pair
	Groups []Group
	// Closest holds, in rising order, each student's similarity to their closest match.
	Closest []float64
	// Earlier counts the works of earlier classes.
	Earlier int

	weights map[outline.Hash]float64
}

// Task returns EXAM or EXAM/QUESTION.
func (c *Comparison) Task() string { return path.Join(c.Exam, c.Question) }

// mostPartners is how many of a work's pairs are sure to be listed. Without a
// limit, a large group would have pairs by the hundred thousand.
const mostPartners = 10

// Compare looks among the answers to a task, which is EXAM or EXAM/QUESTION. The
// skeleton is the source code that the examiner handed out.
func Compare(task string, works []*Work, skeleton []string) *Comparison {
	works = oneForEachTeam(works)
	code, clues := indexCode(works, skeleton), indexClues(works, skeleton)
	c := &Comparison{weights: code.weights}
	c.Exam, c.Question, _ = strings.Cut(task, "/")
	groups, listed := newPartition(len(works)), map[match]bool{}
	for a, work := range works {
		closest, matches := matchesOf(a, works, code, clues)
		if work.Earlier == "" {
			c.Closest = append(c.Closest, closest)
		} else {
			c.Earlier++
		}
		for rank, m := range matches {
			if m.similarity >= Unusual && groups.join(m.a, m.b) || rank < mostPartners {
				listed[m] = true
			}
		}
	}
	slices.Sort(c.Closest)

	numbers := map[int]int{}
	for _, m := range slices.SortedFunc(maps.Keys(listed), mostAlikeFirst) {
		pair := Pair{A: works[m.a], B: works[m.b], Similarity: m.similarity, Code: m.code, Clues: clues.between(m.a, m.b)}
		pair.Twins = code.programs[m.a].whole == code.programs[m.b].whole
		if root := groups.find(m.a); m.similarity >= Unusual {
			if numbers[root] == 0 {
				c.Groups = append(c.Groups, Group{Similarity: m.similarity})
				numbers[root] = len(c.Groups)
			}
			pair.Group = numbers[root]
		}
		c.Pairs = append(c.Pairs, pair)
	}
	for i, work := range works {
		if n := numbers[groups.find(i)]; n > 0 {
			c.Groups[n-1].Works = append(c.Groups[n-1].Works, work)
		}
	}
	return c
}

// A match is a pair by the indexes of its works, of which a is the lower.
type match struct {
	a, b             int
	similarity, code float64
}

func mostAlikeFirst(x, y match) int {
	return cmp.Or(cmp.Compare(y.similarity, x.similarity), cmp.Compare(x.a, y.a), cmp.Compare(x.b, y.b))
}

// matchesOf compares one work with every other, but no two of earlier classes. It
// returns the highest similarity, and in order the matches that can be listed.
func matchesOf(a int, works []*Work, code *codeIndex, clues clueIndex) (closest float64, matches []match) {
	thousandths := func(x float64) float64 { return math.Round(1000*x) / 1000 }
	doubts := clues.doubtsLeft(a)
	for b, alike := range code.likeness(a) {
		if a == b || works[a].Earlier != "" && works[b].Earlier != "" {
			continue
		}
		similarity := thousandths(1 - (1-alike)*doubts[b])
		if closest = max(closest, similarity); similarity >= Listed {
			matches = append(matches, match{min(a, b), max(a, b), similarity, thousandths(alike)})
		}
	}
	slices.SortFunc(matches, mostAlikeFirst)
	return closest, matches
}
