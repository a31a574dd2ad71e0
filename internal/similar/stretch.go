package similar

import (
	"cmp"
	"slices"

	"grader/internal/c/outline"
)

// A Stretch is a part of each work of a pair, where they match.
type Stretch struct{ A, B Excerpt }

// An Excerpt is one side of a stretch.
type Excerpt struct {
	outline.Place
	// Telling holds the lines that match and are uncommon in the class.
	Telling map[int]bool
}

// In statements: what a stretch must have, and may pass over.
const shortestStretch, longestGap = 3, 5

// A run is statements of the same shapes, from a in one program and from b in the other.
type run struct{ a, b, length int }

// Stretches returns those of one of the pairs, in the order of its first work.
// They are worked out anew, because keeping every outline would take much memory.
func (c *Comparison) Stretches(pair Pair) (stretches []Stretch) {
	a, b := outline.Live(pair.A.sources()), outline.Live(pair.B.sources())
	inB := map[outline.Hash]int{}
	for _, t := range traitsOf(b) {
		inB[t.hash] = t.at
	}
	var seeds []run
	telling := map[outline.Hash]bool{}
	for _, t := range traitsOf(a) {
		if at, ok := inB[t.hash]; ok && c.weights[t.hash] > 0 {
			seeds, telling[a[t.at].Shape] = append(seeds, run{t.at, at, 1}), true
		}
	}
	for runs := tile(a, b, seeds); len(runs) > 0; {
		n := 1
		for n < len(runs) && isNear(a, runs[n-1].a+runs[n-1].length, runs[n].a) && isNear(b, runs[n-1].b+runs[n-1].length, runs[n].b) {
			n++
		}
		var left, right []outline.Statement
		for _, r := range runs[:n] {
			left, right = append(left, a[r.a:r.a+r.length]...), append(right, b[r.b:r.b+r.length]...)
		}
		if len(left) >= shortestStretch {
			stretches = append(stretches, Stretch{excerptOf(left, telling), excerptOf(right, telling)})
		}
		runs = runs[n:]
	}
	return stretches
}

// tile grows the seeds within their functions, and keeps the longest runs that do
// not overlap, in the order of a.
func tile(a, b []outline.Statement, seeds []run) (runs []run) {
	// continues reports whether statements i and j match, and so do those before them.
	continues := func(i, j int) bool {
		return i < len(a) && j < len(b) && a[i].Within >= 0 && b[j].Within >= 0 && a[i].Shape == b[j].Shape && a[i-1].Shape == b[j-1].Shape
	}
	var grown []run
	takenA, takenB := make([]bool, len(a)), make([]bool, len(b))
	for _, r := range seeds {
		if takenA[r.a] && takenB[r.b] {
			continue
		}
		for continues(r.a, r.b) {
			r = run{r.a - 1, r.b - 1, r.length + 1}
		}
		for continues(r.a+r.length, r.b+r.length) {
			r.length++
		}
		for i := range r.length {
			takenA[r.a+i], takenB[r.b+i] = true, true
		}
		grown = append(grown, r)
	}
	slices.SortFunc(grown, func(x, y run) int { return cmp.Or(y.length-x.length, x.a-y.a, x.b-y.b) })

	clear(takenA)
	clear(takenB)
	for _, r := range grown {
		for r.length > 0 && (takenA[r.a] || takenB[r.b]) {
			r = run{r.a + 1, r.b + 1, r.length - 1}
		}
		free := 0
		for ; free < r.length && !takenA[r.a+free] && !takenB[r.b+free]; free++ {
			takenA[r.a+free], takenB[r.b+free] = true, true
		}
		if free > 0 {
			runs = append(runs, run{r.a, r.b, free})
		}
	}
	slices.SortFunc(runs, func(x, y run) int { return x.a - y.a })
	return runs
}

// isNear reports whether statement next comes soon after end, in the same function.
func isNear(statements []outline.Statement, end, next int) bool {
	return end <= next && next-end <= longestGap &&
		!slices.ContainsFunc(statements[end:next+1], func(s outline.Statement) bool { return s.Within < 0 })
}

func excerptOf(statements []outline.Statement, telling map[outline.Hash]bool) Excerpt {
	e := Excerpt{statements[0].Place, map[int]bool{}}
	for _, s := range statements {
		if s.File != e.File {
			continue
		}
		e.First, e.Last = min(e.First, s.First), max(e.Last, s.Last)
		for line := s.First; line <= s.Last && telling[s.Shape]; line++ {
			e.Telling[line] = true
		}
	}
	return e
}
