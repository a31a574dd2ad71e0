package mark

import (
	"iter"
	"math/big"
	"slices"
)

// A part earns the share of its answers that are right, but what a lazy program gets
// right must earn nothing. So each question is also marked on only the cases that one
// of its lazy programs gets wrong, for each of them in turn, and the lowest mark counts.
//
// Say that 30 answers of 50 are "no". A program that is right on all of those, and on 15
// of the 20 that are "yes", earns 15/20: that is less than 45/50, and less than 30/30.
// Every lazy program earns 0, a right answer never lowers a mark, and nothing depends on
// which answer happens to be the commonest.

// A scale says what share of a part each unit of a stake's weight is.
type scale struct {
	byQuestion map[int]rate
	// leavesOut is true if some stakes do not count.
	leavesOut bool
}

// A rate is a question's. The stakes that the lazy program gets right do not count.
type rate struct {
	lazy    uint64
	perUnit *big.Rat
}

func (sc scale) share(stakes []stake, amount func(stake) int64) *big.Rat {
	amounts := map[int]int64{}
	for _, s := range stakes {
		if s.lazy&sc.byQuestion[s.question].lazy == 0 {
			amounts[s.question] += amount(s)
		}
	}
	total := new(big.Rat)
	for question, amount := range amounts {
		total.Add(total, new(big.Rat).Mul(big.NewRat(amount, 1), sc.byQuestion[question].perUnit))
	}
	return total
}

func (sc scale) loss(stakes []stake) *big.Rat {
	return sc.share(stakes, func(s stake) int64 { return s.lost })
}

// worth is the loss if they were wholly wrong.
func (sc scale) worth(stakes []stake) *big.Rat {
	return sc.share(stakes, func(s stake) int64 { return s.weight })
}

func strictestScale(stakes []stake) scale {
	plain := plainScale(stakes)
	forWork := scaleForWork(stakes, func(a, b view) bool {
		return big.NewRat(a.lost, a.weight).Cmp(big.NewRat(b.lost, b.weight)) > 0
	})
	if forWork.loss(stakes).Cmp(plain.loss(stakes)) > 0 {
		return forWork
	}
	return plain
}

// plainScale counts every stake alike.
func plainScale(stakes []stake) scale {
	weight, _ := sum(stakes)
	sc, same := scale{byQuestion: map[int]rate{}}, rate{perUnit: big.NewRat(1, weight)}
	for _, s := range stakes {
		sc.byQuestion[s.question] = same
	}
	return sc
}

// A view is a question's stakes, less those that one lazy program, or none, gets right.
type view struct {
	lazy         uint64
	weight, lost int64
}

// scaleForWork marks each question on the view of it that isStricter picks. Questions
// count by their work, which is what their best lazy program gets wrong.
func scaleForWork(stakes []stake, isStricter func(a, b view) bool) scale {
	byQuestion := map[int][]stake{}
	for _, s := range stakes {
		byQuestion[s.question] = append(byQuestion[s.question], s)
	}
	chosen, work, allWork := map[int]view{}, map[int]int64{}, int64(0)
	for question, own := range byQuestion {
		views := viewsOf(own)
		chosen[question], work[question] = views[0], views[0].weight
		for _, v := range views {
			work[question] = min(work[question], v.weight)
			if v.weight > 0 && isStricter(v, chosen[question]) {
				chosen[question] = v
			}
		}
		allWork += work[question]
	}
	if allWork == 0 {
		return plainScale(stakes)
	}
	sc := scale{byQuestion: map[int]rate{}, leavesOut: true}
	for question, v := range chosen {
		perUnit := big.NewRat(work[question], allWork)
		sc.byQuestion[question] = rate{lazy: v.lazy, perUnit: perUnit.Quo(perUnit, big.NewRat(v.weight, 1))}
	}
	return sc
}

// viewsOf returns first the view that leaves nothing out.
func viewsOf(stakes []stake) []view {
	var everyLazy uint64
	for _, s := range stakes {
		everyLazy |= s.lazy
	}
	views := []view{{}}
	for lazy := uint64(1); lazy != 0; lazy <<= 1 {
		if everyLazy&lazy != 0 {
			views = append(views, view{lazy: lazy})
		}
	}
	for i := range views {
		for _, s := range stakes {
			if s.lazy&views[i].lazy == 0 {
				views[i].weight += s.weight
				views[i].lost += s.lost
			}
		}
	}
	return views
}

func sum(stakes []stake) (weight, lost int64) {
	for _, s := range stakes {
		weight, lost = weight+s.weight, lost+s.lost
	}
	return weight, lost
}

// byCase yields each case's stakes, which stand together.
func byCase(stakes []stake) iter.Seq[[]stake] {
	return func(yield func([]stake) bool) {
		for len(stakes) > 0 {
			end := slices.IndexFunc(stakes, func(s stake) bool { return s.name != stakes[0].name })
			if end < 0 {
				end = len(stakes)
			}
			if !yield(stakes[:end]) {
				return
			}
			stakes = stakes[end:]
		}
	}
}
