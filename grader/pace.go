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
	// overruns counts the runs that used up most of the full limit.
	overruns int
	// slowest is the longest time that a finished run took, per unit of work.
	slowest float64
}

func (p *pace) note(r run) {
	if r.outcome.Ending == sandbox.Finished {
		p.slowest = max(p.slowest, float64(r.outcome.Elapsed+1)/work(r.Case))
	} else if r.limit == p.exam.Limits.Wall && r.outcome.Elapsed > p.exam.Limits.CPU/8 {
		p.overruns++
	}
}

func (p *pace) limit(c suite.Case) time.Duration {
	full := p.exam.Limits
	switch {
	case p.overruns == 0:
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
