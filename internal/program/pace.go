package program

import (
	"time"

	"grader/grader/sandbox"
	"grader/grader/suite"
	"grader/internal/judge"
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
	// warmUp is the least limit under which the program is known to print all
	// that it does under the full one, if the shortest limit is not enough.
	warmUp time.Duration
}

// Short limits are fractions of the limit on processor time.
const (
	neverFinishedShare = 100
	leastShare         = 20
	// A run that is stopped sooner than this met some limit other than time's.
	noticeableShare = 8
	// headroom is how many times slower than its slowest run a program may be.
	headroom = 10
	// raise is the factor by which a short limit grows when it proves too short.
	raise = 4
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
		return p.capped(max(full.CPU/neverFinishedShare, p.warmUp))
	case !p.terms.TimeFollowsSize:
		return full.Wall // "35" may take a second
	}
	// Doubling keeps the limit, and so the cache's keys, the same between runs.
	limit := full.CPU / leastShare
	for float64(limit) < headroom*p.slowest*work(c) {
		limit *= 2
	}
	return p.capped(max(limit, p.warmUp))
}

// capped turns a limit that saves nothing into the full one.
func (p *pace) capped(limit time.Duration) time.Duration {
	if limit >= p.terms.Limits.CPU {
		return p.terms.Limits.Wall
	}
	return limit
}

// retryLimit is more than the run's own limit if that may have cost it something.
func (p *pace) retryLimit(r Run) time.Duration {
	unfinished := len(r.Outcome.Stdout) < 2*len(r.Expected) && !judge.LookAlike(r.Expected, r.Outcome.Stdout)
	switch {
	case !p.patienceSpent():
		return p.terms.Limits.Wall
	case unfinished && (stillPrinting(r) || r.Limit == p.warmUp):
		return p.capped(max(raise*r.Limit, p.limit(r.Case)))
	}
	return p.limit(r.Case)
}

func stillPrinting(r Run) bool {
	return r.Outcome.Stdout != "" && r.Outcome.Silent < min(r.Limit, r.Outcome.Elapsed)/2
}

// measureWarmUp repeats a run that met the full limit under ever longer short
// ones, until it prints as much.
func (p *pace) measureWarmUp(i int, full Run, run runner) error {
	if full.Outcome.Stdout == "" || stillPrinting(full) {
		return nil
	}
	for limit := p.limit(full.Case); limit < full.Limit; limit = p.warmUp {
		short, err := run(i, limit)
		if err != nil || len(short.Outcome.Stdout) >= len(full.Outcome.Stdout) {
			return err
		}
		p.warmUp = p.capped(raise * limit)
	}
	return nil
}

// work is a case's size, with an allowance for starting the program.
func work(c suite.Case) float64 { return float64(len(c.Input) + len(c.Expected) + 64<<10) }

// A runner runs case i.
type runner func(i int, limit time.Duration) (Run, error)

// runAll gives each case its run.
func (p *pace) runAll(cases []suite.Case, run runner) ([]Run, error) {
	runs := make([]Run, len(cases))
	attempt := func(i int, limit time.Duration) (err error) {
		if runs[i], err = run(i, limit); err != nil {
			return err
		}
		if p.note(runs[i]); runs[i].Outcome.TimedOut() && !runs[i].CutShort {
			return p.measureWarmUp(i, runs[i], run)
		}
		return nil
	}
	for i, c := range cases {
		if err := attempt(i, p.limit(c)); err != nil {
			return nil, err
		}
	}
	for again := p.wasted > 0; again; {
		again = false
		for _, i := range p.likeliestFirst(cases) {
			if limit := p.retryLimit(runs[i]); runs[i].CutShort && runs[i].Limit < limit {
				if err := attempt(i, limit); err != nil {
					return nil, err
				}
				again = true
			}
		}
	}
	return runs, nil
}
