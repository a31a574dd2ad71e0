package grader

import (
	"time"

	"grader/grader/exam"
	"grader/grader/sandbox"
	"grader/grader/suite"
)

// A pace chooses the time limit for a program's next run. A program that loops
// on every case would otherwise cost as much as hundreds of correct ones. So
// once it has overrun the full limit, it gets a short one that follows from
// its own finished runs, and runCases goes back over what that cut short.
type pace struct {
	exam *exam.Exam
	// wasted is the time of the runs that were stopped under the full limit.
	wasted time.Duration
	// slowest is the longest time that a finished run took, per unit of work.
	slowest float64
}

func (p *pace) note(r run) {
	if r.outcome.Ending == sandbox.Finished {
		p.slowest = max(p.slowest, float64(r.outcome.Elapsed+1)/work(r.Case))
	} else if r.limit == p.exam.Limits.Wall && r.outcome.Elapsed > p.exam.Limits.CPU/8 {
		p.wasted += r.outcome.Elapsed
	}
}

// sure reports whether enough full limits have been met in vain to believe that
// the program never ends. An examiner's exam may have slow cases, so takes more.
func (p *pace) sure() bool {
	if p.exam.InGo() {
		return p.wasted >= 2*p.exam.Limits.CPU
	}
	return p.wasted >= 3*p.exam.Limits.CPU
}

// likeliestFirst orders the cases by their chance of showing that the program
// is only slow. The longest and the middle one are tried early on an examiner's
// exam, where a program may well loop on just the smallest inputs.
func (p *pace) likeliestFirst() []int {
	order := suite.ShortestFirst(p.exam.Cases)
	if p.exam.InGo() {
		return order
	}
	return append([]int{order[len(order)-1], order[len(order)/2]}, order...)
}

func (p *pace) limit(c suite.Case) time.Duration {
	full := p.exam.Limits
	switch {
	case p.wasted == 0 || p.exam.FullLimitAlways:
		return full.Wall
	case p.slowest == 0:
		return full.CPU / 100
	case !p.exam.InGo():
		// Nothing says that time follows size here: "35" may take a second.
		return full.Wall
	}
	// Doubling keeps the limit, and so the cache's keys, the same between runs.
	limit := full.CPU / 20
	for float64(limit) < 10*p.slowest*work(c) {
		limit *= 2
	}
	if limit >= full.CPU {
		return full.Wall
	}
	return limit
}

// work is a case's size, with an allowance for starting the program.
func work(c suite.Case) float64 { return float64(len(c.Input) + len(c.Expected) + 64<<10) }
