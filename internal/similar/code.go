package similar

import (
	"maps"
	"math"
	"slices"

	"grader/internal/c/outline"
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
	// whole is equal for twins, which are the same throughout. twins counts this one too.
	whole outline.Hash
	twins int
	// length counts all its statements. own leaves out declarations and what is
	// skeleton, and stops at ample.
	length, own int
	shared      []*sharedTrait
	// weight is that of all its traits, shared or not.
	weight float64
}

type sharedTrait struct {
	weight  float64
	holders []holder
}

// A holder is a work with a trait, and the statement that has it; -1 for a declaration.
type holder struct{ work, statement int32 }

const (
	// Programs with no more than bare statements of their own are never alike, and
	// those with fewer than ample only in part: there are too few ways to write them.
	bare, ample = 3, 8
	// No two people write a long program the same by chance.
	long = 30
	// What this share of a class has is taken for a skeleton.
	skeletonShare = 0.75
	// twinLift is the part of the distance to 1 that being the only twins covers.
	// Common statements can still make a rare whole.
	twinLift = 0.45
)

func indexCode(works []*Work, skeleton []string) *codeIndex {
	programs, holders := readPrograms(works, skeleton)
	class := 0.0
	for _, p := range programs {
		class += p.vote()
	}
	// A small class shows little of what is rare, and a large one has more pairs to be lucky.
	index := &codeIndex{weights: map[outline.Hash]float64{}, programs: programs, luck: 200 + 4*weight(2, class)}
	counted := map[holder]bool{}
	// The order is fixed because sums of floats depend on it.
	for _, hash := range slices.Sorted(maps.Keys(holders)) {
		t, held := &sharedTrait{holders: holders[hash]}, 0.0
		for _, h := range t.holders {
			held += programs[h.work].vote()
		}
		if t.weight = weight(held, class); t.weight == 0 && held > skeletonShare*class {
			continue
		}
		for _, h := range t.holders {
			p := &programs[h.work]
			if p.weight += t.weight; t.weight > 0 && len(t.holders) > 1 {
				p.shared, index.weights[hash] = append(p.shared, t), t.weight
			}
			if p.own < ample && h.statement >= 0 && !counted[h] {
				counted[h] = true
				p.own++
			}
		}
	}
	return index
}

// readPrograms finds the twins, and who has each trait that is not the skeleton's.
func readPrograms(works []*Work, skeleton []string) ([]program, map[outline.Hash][]holder) {
	given := map[outline.Hash]bool{}
	for _, source := range skeleton {
		// Much of a skeleton is dead until a student has filled it in.
		for _, t := range append(traitsOf(outline.Whole([]string{source})), traitsOf(outline.Live([]string{source}))...) {
			given[t.hash] = true
		}
	}
	programs, holders, twins := make([]program, len(works)), map[outline.Hash][]holder{}, map[outline.Hash]int{}
	for i, work := range works {
		statements := outline.Live(work.sources())
		programs[i] = program{whole: wholeOf(statements), length: len(statements)}
		twins[programs[i].whole]++
		for _, t := range traitsOf(statements) {
			if statements[t.at].Declares {
				t.at = -1
			}
			if !given[t.hash] {
				holders[t.hash] = append(holders[t.hash], holder{int32(i), int32(t.at)})
			}
		}
	}
	for i := range programs {
		programs[i].twins = twins[programs[i].whole]
	}
	return programs, holders
}

// vote is how far a program makes its traits common. Long twins have less than a
// vote each, or a large ring would hide itself.
func (p *program) vote() float64 {
	if p.length < long {
		return 1
	}
	return 1 / math.Sqrt(float64(p.twins))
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

// ceiling is the most that a program can be like another. Many twins of a short
// one show that it is simply the way to write it.
func (p *program) ceiling() float64 {
	if p.own == ample {
		return 1
	}
	return float64(max(p.own-bare, 0)) / (ample - bare) * min(3/float64(p.twins), 1)
}

// likeness returns how alike each other work's code is to a's, from 0 to 1.
func (x *codeIndex) likeness(a int) []float64 {
	alike, p := make([]float64, len(x.programs)), &x.programs[a]
	for _, t := range p.shared {
		for _, h := range t.holders {
			alike[h.work] += t.weight
		}
	}
	for b, common := range alike {
		q := &x.programs[b]
		if common > 0 {
			// The size is nearer the smaller program's, so that padding hides little.
			lesser, greater := min(p.weight, q.weight), max(p.weight, q.weight)
			size := lesser * math.Sqrt(math.Sqrt(greater/lesser))
			alike[b] = common / size * (1 - math.Exp(-common/x.luck))
		}
		if p.whole == q.whole && a != b {
			alike[b] += (1 - alike[b]) * twinLift / float64(p.twins-1)
		}
		alike[b] *= min(p.ceiling(), q.ceiling())
	}
	return alike
}
