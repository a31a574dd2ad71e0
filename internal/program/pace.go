package program

import (
	"time"

	"grader/grader/sandbox"
	"grader/grader/suite"
)

// A pace chooses the time limit for a program's next run. A program that loops
// on every case would otherwise cost as much as hundreds of correct ones. So
// once it has overrun the full limit, it gets a short one that follows from
// its own finished runs, and runAll goes back over what that cut short.
type pace struct {
	terms Terms
	// wasted is the time of the runs that were stopped under the full limit.
	wasted time.Duration
	// slowest is the longest time that a finished run took, per unit of work.
	slowest float64
}

// Short limits are fractions of the limit on processor time.
const (
	neverFinishedShare = 100
	leastShare         = 20
	// A run that is stopped sooner than this met some limit other than time's.
	noticeableShare = 8
	// headroom is how many times slower than its slowest run a program may be.
	headroom = 10
)

func (p *pace) note(r Run) {
	if r.Outcome.Ending == sandbox.Finished {
		p.slowest = max(p.slowest, float64(r.Outcome.Elapsed+1)/work(r.Case))
	} else if r.Limit == p.terms.Limits.Wall && r.Outcome.Elapsed > p.terms.Limits.CPU/noticeableShare {
		p.wasted += r.Outcome.Elapsed
	}
}

// patienceSpent reports whether enough full limits have been met in vain to believe that
// the program never ends. Where a short case may be slow, it takes more.
func (p *pace) patienceSpent() bool {
	if p.terms.TimeFollowsSize {
		return p.wasted >= 2*p.terms.Limits.CPU
	}
	return p.wasted >= 3*p.terms.Limits.CPU
}

// likeliestFirst orders the cases by their chance of showing that the program
// is only slow. The longest and the middle one are tried early unless time
// follows size, since a program may well loop on just the smallest inputs.
func (p *pace) likeliestFirst(cases []suite.Case) []int {
	order := suite.ShortestFirst(cases)
	if p.terms.TimeFollowsSize {
		return order
	}
	return append([]int{order[len(order)-1], order[len(order)/2]}, order...)
}

func (p *pace) limit(c suite.Case) time.Duration {
	full := p.terms.Limits
	switch {
	case p.wasted == 0 || p.terms.FullLimitAlways:
		return full.Wall
	case p.slowest == 0:
		return full.CPU / neverFinishedShare
	case !p.terms.TimeFollowsSize:
		// Nothing says that time follows size here: "35" may take a second.
		return full.Wall
	}
	// Doubling keeps the limit, and so the cache's keys, the same between runs.
	limit := full.CPU / leastShare
	for float64(limit) < headroom*p.slowest*work(c) {
		limit *= 2
	}
	if limit >= full.CPU {
		return full.Wall
	}
	return limit
}

// work is a case's size, with an allowance for starting the program.
func work(c suite.Case) float64 { return float64(len(c.Input) + len(c.Expected) + 64<<10) }

// runAll gives each case its run.
func (p *pace) runAll(cases []suite.Case, run func(suite.Case, time.Duration) (Run, error)) ([]Run, error) {
	runs := make([]Run, len(cases))
	attempt := func(i int, limit time.Duration) (err error) {
		if runs[i], err = run(cases[i], limit); err == nil {
			p.note(runs[i])
		}
		return err
	}
	for i, c := range cases {
		if err := attempt(i, p.limit(c)); err != nil {
			return nil, err
		}
	}
	// What was cut short runs again: at the full limit while patience lasts,
	// and whenever a finished run has since raised the short one.
	for again := p.wasted > 0; again; {
		again = false
		for _, i := range p.likeliestFirst(cases) {
			limit := p.limit(cases[i])
			if !p.patienceSpent() {
				limit = p.terms.Limits.Wall
			}
			if runs[i].CutShort && runs[i].Limit < limit {
				if err := attempt(i, limit); err != nil {
					return nil, err
				}
				again = true
			}
		}
	}
	return runs, nil
}
