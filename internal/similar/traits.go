package similar

import (
	"cmp"
	"slices"

	"grader/internal/c/outline"
)

// A trait is one thing that a program may have in common with another: a statement,
// alone or with one that it is tied to. An insertion or a move spoils few of them.
type trait struct {
	hash outline.Hash
	// at is the index of the statement.
	at int
}

// The ties between a statement and an earlier one.
const (
	alone outline.Hash = iota
	asWritten
	follows
	governedBy
	// usesAfter ties it to the last statement of its function that has one of its
	// names, or else to the name's declaration.
	usesAfter
)

// traitsOf returns each distinct trait once, in the order of the hashes.
func traitsOf(statements []outline.Statement) (traits []trait) {
	declared := map[int]int{}
	for i, s := range statements {
		if s.Declares {
			declared[s.Names[0]] = i
		}
	}
	lastUse, previous := map[int]int{}, -1
	for i, s := range statements {
		tie := func(how outline.Hash, other int) {
			earlier := statements[other]
			traits = append(traits, trait{how.With(s.Shape).With(earlier.Shape).With(pattern(s.Names, earlier.Names)), i})
		}
		if s.Within < 0 {
			lastUse, previous = map[int]int{}, -1
		}
		traits = append(traits, trait{alone.With(s.Shape).With(pattern(s.Names, nil)), i})
		if s.Declares {
			continue
		}
		traits = append(traits, trait{asWritten.With(s.Written), i})
		if previous >= 0 {
			tie(follows, previous)
		}
		if s.Within >= 0 {
			tie(governedBy, s.Within)
		}
		for _, name := range s.Names {
			if last, ok := lastUse[name]; ok && last != i {
				tie(usesAfter, last)
			} else if last, known := declared[name]; known && !ok {
				tie(usesAfter, last)
			}
			lastUse[name] = i
		}
		previous = i
	}
	slices.SortStableFunc(traits, func(a, b trait) int { return cmp.Compare(a.hash, b.hash) })
	return slices.CompactFunc(traits, func(a, b trait) bool { return a.hash == b.hash })
}

// pattern says which of the names in two statements are the same, but not what they are.
func pattern(a, b []int) (h outline.Hash) {
	names := slices.Concat(a, b)
	for _, name := range names {
		h = h.With(outline.Hash(slices.Index(names, name)))
	}
	return h
}

// wholeOf is equal for programs that are written the same throughout, in any order of functions.
func wholeOf(statements []outline.Statement) (sum outline.Hash) {
	var part outline.Hash
	for i, s := range statements {
		if s.Within < 0 {
			sum, part = sum+part, 0
		} else {
			part = part.With(outline.Hash(i - s.Within)).With(pattern(s.Names, statements[i-1].Names))
		}
		part = part.With(s.Written)
	}
	return sum + part
}
