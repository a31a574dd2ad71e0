package similar

import (
	"maps"
	"math"
	"slices"

	"grader/internal/similar/outline"
)

// A codeIndex says how much unusual code any two works have in common.
type codeIndex struct {
	// weights has each trait that counts for anything and is in several works.
	weights  map[outline.Hash]float64
	programs []program
	// luck is the weight that independent programs may well have in common.
	luck float64
}

// A program is one work's part in the index.
type program struct {
	shared []*sharedTrait
	// weight is that of all its traits, shared or not.
	weight float64
	// own counts its statements that have any weight, apart from declarations.
	own int
}

type sharedTrait struct {
	weight  float64
	holders []holder
}

// A holder is a work with a trait, and the statement that has it; -1 for a declaration.
type holder struct{ work, statement int32 }

// These lengths are in statements.
const (
	// Programs with no more than bare of their own are never alike, and those with
	// fewer than ample only in part: there are too few ways to write them.
	bare, ample = 2, 10
	// No two people write a long program the same by chance.
	long = 30
)

func indexCode(works []*Work, skeleton []string) *codeIndex {
	holders, votes := holdersOf(works, skeleton)
	class := 0.0
	for _, vote := range votes {
		class += vote
	}
	// A small class shows little of what is rare, and a large one has more pairs to be lucky.
	index := &codeIndex{weights: map[outline.Hash]float64{}, programs: make([]program, len(works)), luck: 200 + 4*weight(2, class)}
	own := map[holder]bool{}
	// The order is fixed because sums of floats depend on it.
	for _, hash := range slices.Sorted(maps.Keys(holders)) {
		t, held := &sharedTrait{holders: holders[hash]}, 0.0
		for _, h := range t.holders {
			held += votes[h.work]
		}
		if t.weight = weight(held, class); t.weight == 0 {
			continue
		}
		for _, h := range t.holders {
			p := &index.programs[h.work]
			if p.weight += t.weight; len(t.holders) > 1 {
				p.shared, index.weights[hash] = append(p.shared, t), t.weight
			}
			if p.own < ample && h.statement >= 0 && !own[h] {
				own[h] = true
				p.own++
			}
		}
	}
	return index
}

// holdersOf finds who has each trait that is not the skeleton's. A work's vote is
// how far it makes its traits common: copies of one long program have less than a
// vote each, or a large ring would hide itself.
func holdersOf(works []*Work, skeleton []string) (holders map[outline.Hash][]holder, votes []float64) {
	given := map[outline.Hash]bool{}
	for _, source := range skeleton {
		// Much of a skeleton is dead until a student has filled it in.
		for _, t := range append(traitsOf(outline.Whole([]string{source})), traitsOf(outline.Live([]string{source}))...) {
			given[t.hash] = true
		}
	}
	holders, votes = map[outline.Hash][]holder{}, slices.Repeat([]float64{1}, len(works))
	copies := map[outline.Hash][]int{}
	for i, work := range works {
		statements := outline.Live(work.sources())
		var whole outline.Hash
		for _, t := range traitsOf(statements) {
			if whole = whole.With(t.hash); statements[t.at].Declares {
				t.at = -1
			}
			if !given[t.hash] {
				holders[t.hash] = append(holders[t.hash], holder{int32(i), int32(t.at)})
			}
		}
		if len(statements) >= long {
			copies[whole] = append(copies[whole], i)
		}
	}
	for _, same := range copies {
		for _, i := range same {
			votes[i] = 1 / math.Sqrt(float64(len(same)))
		}
	}
	return holders, votes
}

// weight grows with the surprise that two programs have a trait, judging by all the
// others, and is nothing once half of those have it. The share starts from four
// unseen programs, so that even a class of two has one. Squaring lets one oddity
// outweigh several idioms.
func weight(holders, class float64) float64 {
	share := (max(holders-2, 0) + 0.5) / (max(class-2, 0) + 4)
	bits := max(math.Log2(0.5/share), 0)
	return bits * bits
}

// likeness returns how alike each work's code is to a's, from 0 to 1.
func (x *codeIndex) likeness(a int) []float64 {
	alike, p := make([]float64, len(x.programs)), x.programs[a]
	for _, t := range p.shared {
		for _, h := range t.holders {
			alike[h.work] += t.weight
		}
	}
	for b, common := range alike {
		if q := x.programs[b]; common > 0 {
			// The size is nearer the smaller program's, so that padding hides little.
			lesser, greater := min(p.weight, q.weight), max(p.weight, q.weight)
			size := lesser * math.Sqrt(math.Sqrt(greater/lesser))
			beyondLuck := 1 - math.Exp(-common/x.luck)
			length := float64(max(min(p.own, q.own)-bare, 0)) / (ample - bare)
			alike[b] = common / size * beyondLuck * length
		}
	}
	return alike
}
