package repair

import (
	"cmp"
	"context"
	"math"
	"slices"

	"grader/grader/result"
	"grader/grader/suite"
	"grader/internal/c/syntax"
	"grader/internal/cases/cover"
	"grader/internal/program"
	"grader/internal/run/trial"
)

// A test is a case that edits are tried on.
type test struct {
	suite.Case
	// verdict is the student's own, or empty for a generated case.
	verdict result.Verdict
	right   bool
}

// A fitness is how a program did on all the tests.
type fitness struct {
	right, wrong, closeness int
	endless                 bool
}

func weigh(results []trial.Result) (f fitness) {
	for _, r := range results {
		if f.closeness, f.endless = f.closeness+r.Closeness, f.endless || r.Endless; r.Closeness < trial.Alike {
			f.wrong++
		} else {
			// Blanks count only as the same or not, so that they never outweigh a likelier edit.
			f.right, f.closeness = f.right+1, f.closeness-r.Closeness%trial.Whole+cover.Bit(r.Closeness < trial.Whole)*trial.Alike
		}
	}
	return f
}

func size(c suite.Case) int { return len(c.Input) + len(c.Expected) }

// ampleSteps is more than a right program is likely to need.
func ampleSteps(c suite.Case) int { return min(20_000+50*size(c), 1_000_000) }

// tests returns the smallest failure, and then cases from the shortest up. It is
// sparing with a program that runs on for ever.
func (s *search) tests() (all []test, err error) {
	runs := program.ShortestFirst(s.Runs)
	if s.Example != nil && !slices.ContainsFunc(runs, func(r program.Run) bool { return r.Input == s.Example.Input }) {
		runs = slices.Insert(runs, 0, *s.Example)
	}
	counts := map[result.Verdict]int{}
	for _, r := range runs {
		endless := r.Verdict == result.Timeout || r.Verdict == result.OutputLimit
		if counts[r.Verdict]++; counts[r.Verdict] <= 40 && (!endless || counts[r.Verdict] <= 6) && size(r.Case) < 64<<10 {
			all = append(all, test{r.Case, r.Verdict, r.IsRight()})
		}
	}
	fresh, err := s.Fresh()
	if counts[result.Timeout]+counts[result.OutputLimit] > 0 {
		fresh = fresh[:min(len(fresh), 12)]
	}
	for _, c := range fresh {
		all = append(all, test{Case: c})
	}
	return all, err
}

// A sieve holds what one program does on the tests, for its edits to be measured against.
type sieve struct {
	tests []test
	base  []trial.Result
	// failing and passing are indexes, the most telling first.
	failing, passing []int
}

func newSieve(tests []test, base []trial.Result) *sieve {
	v := &sieve{tests: tests, base: base}
	// Wrong data comes before wording, and that before blanks.
	for _, fails := range []func(test, trial.Result) bool{
		func(t test, r trial.Result) bool { return r.Closeness < trial.Alike && t.verdict != "" && !t.right },
		func(_ test, r trial.Result) bool { return r.Closeness < trial.Alike },
		func(t test, r trial.Result) bool { return r.Closeness < trial.Whole && t.verdict != "" },
	} {
		for i, t := range tests {
			if fails(t, base[i]) {
				v.failing = append(v.failing, i)
			}
		}
		if v.failing != nil {
			break
		}
	}
	for i, t := range tests {
		if !slices.Contains(v.failing, i) && (t.right || base[i].Closeness >= trial.Alike) {
			v.passing = append(v.passing, i)
		}
	}
	return v
}

// suspicion is from 0 to 1 for each statement: how much the failing runs, and they
// alone, go through it (Ochiai's measure). It is -1 for one that they never come near.
func (v *sieve) suspicion(statements []*syntax.Stmt) map[*syntax.Stmt]float64 {
	all := map[*syntax.Stmt]float64{}
	for place, s := range statements {
		through := func(indexes []int) (n float64) {
			for _, i := range indexes {
				// Of an endless run only the later steps are counted.
				n += float64(cover.Bit(v.base[i].Counts[place] > 0)) + 0.3*float64(cover.Bit(v.base[i].Counts[place] == 0 && v.base[i].Endless))
			}
			return n
		}
		if failed := through(v.failing); failed > 0 {
			all[s] = failed / math.Sqrt(float64(len(v.failing))*(failed+through(v.passing)))
		} else {
			all[s] = -1
		}
	}
	return all
}

func (v *sieve) trialOf(i, floor int) trial.Case {
	c, base := v.tests[i].Case, v.base[i]
	steps := 3_000 + 20*size(c)
	if !base.Endless {
		steps = 3*base.Steps + 10*size(c) + 600
	}
	return trial.Case{Case: c, Steps: steps, Floor: floor}
}

// spread returns up to n of the indexes, evenly from the first.
func spread(indexes []int, n int) (some []int) {
	n = min(n, len(indexes))
	for i := range n {
		some = append(some, indexes[i*len(indexes)/n])
	}
	return some
}

func keptFloors(results []trial.Result, cases []trial.Case) bool {
	return len(results) == len(cases) && (len(cases) == 0 || results[len(cases)-1].Closeness >= cases[len(cases)-1].Floor)
}

// A sifted edit is one that helps.
type sifted struct {
	edit
	fitness
}

// sift returns the edits that bring the program closer. Each stage has more cases
// and fewer edits than the last.
func (v *sieve) sift(ctx context.Context, bench *trial.Bench, edits []edit, work int) (kept []sifted, err error) {
	for _, e := range edits {
		kept = append(kept, sifted{edit: e})
	}
	stage := func(most int, indexes []int, floor func(int) int) {
		var cases []trial.Case
		var base []trial.Result
		cost := 1
		for _, i := range indexes {
			cases, base = append(cases, v.trialOf(i, floor(i))), append(base, v.base[i])
			cost += min(v.base[i].Steps, cases[len(cases)-1].Steps) + 4*size(v.tests[i].Case) + 200
		}
		picks := make([]trial.Pick, min(len(kept), most, max(work/cost, 4)))
		for i := range picks {
			picks[i] = kept[i].pick
		}
		var results [][]trial.Result
		if err == nil {
			results, err = bench.Run(ctx, picks, cases)
		}
		before, next := weigh(base), kept[:0]
		for i, r := range results {
			if f := weigh(r); keptFloors(r, cases) && (f.closeness > before.closeness || f.right > before.right) {
				next = append(next, sifted{kept[i].edit, f})
			}
		}
		kept = next
		slices.SortStableFunc(kept, func(a, b sifted) int { return cmp.Or(b.right-a.right, b.closeness-a.closeness, a.oddness-b.oddness) })
	}
	unharmed := func(i int) int {
		return cover.Bit(slices.Contains(v.passing, i)) * min(v.base[i].Closeness, trial.Alike)
	}
	// A second case lets through an edit for another fault, where that is cheap.
	first := spread(v.failing[:(len(v.failing)+1)/2+cover.Bit(len(v.failing) == 2)], 2)
	if last := first[len(first)-1]; len(kept)*(v.base[last].Steps+4*size(v.tests[last].Case)) > work/8 {
		first = first[:1]
	}
	stage(len(kept), first, unharmed)
	stage(work/100_000, slices.Concat(spread(v.passing, 8), spread(v.failing, 8)), unharmed)
	var rest []int
	for i := range v.tests {
		if !slices.Contains(v.passing, i) {
			rest = append(rest, i)
		}
	}
	work *= 2
	stage(min(work/3_000_000, 30), slices.Concat(v.passing, rest), func(i int) int { return unharmed(i) * cover.Bit(v.base[i].Closeness >= trial.Alike) })
	return kept, err
}
