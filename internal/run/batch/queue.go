package batch

import (
	"context"
	"time"

	"grader/grader/sandbox"
)

const (
	// quick is the longest run of which starting the program is a good part.
	quick = 5 * time.Millisecond
	// leastRuns is the fewest that are worth a batch.
	leastRuns = 3
	// A program runs alone once it has ended so many batches before they had paid.
	mostSetbacks = 2
)

// A Queue runs one program's numbered jobs, which are asked for in rising order. While the
// program is quick, it does the jobs that follow along with the one that it is asked for.
type Queue struct {
	run       sandbox.Runner
	following func(i int) []sandbox.Job
	ready     map[int]sandbox.Outcome
	// upset is the job that ended the last batch, which must therefore run alone.
	upset    int
	isSuited bool
	isQuick  bool
	setbacks int
}

// NewQueue returns a Queue for one goroutine, and a program with these imports. following returns fewer
// than Size jobs that come after job i and may share its batch. They differ from it only in their cases and limits.
func NewQueue(run sandbox.Runner, imports []string, following func(i int) []sandbox.Job) *Queue {
	return &Queue{run: run, following: following, ready: map[int]sandbox.Outcome{}, upset: -1, isSuited: suits(imports)}
}

// QueueOf is NewQueue for jobs that may all share batches.
func QueueOf(run sandbox.Runner, imports []string, jobs []sandbox.Job) *Queue {
	return NewQueue(run, imports, func(i int) []sandbox.Job { return jobs[i+1 : min(i+Size, len(jobs))] })
}

// Runner returns what runs job i.
func (q *Queue) Runner(i int) sandbox.Runner {
	return func(ctx context.Context, job sandbox.Job) (outcome sandbox.Outcome, err error) {
		_, isReady := q.ready[i]
		mayPay := q.isSuited && q.isQuick && i != q.upset && q.setbacks < mostSetbacks
		if !isReady && mayPay {
			err = q.runAhead(ctx, i, job)
		}
		outcome, isReady = q.ready[i]
		delete(q.ready, i)
		// The job may have less time than was foreseen.
		isInTime := outcome.Elapsed < timeLimit(job)
		if (!isReady || !isInTime) && err == nil {
			outcome, err = q.run(ctx, job)
		}
		q.isQuick = outcome.Ending == sandbox.Finished && outcome.Signal == 0 && outcome.Elapsed < quick
		return outcome, err
	}
}

func (q *Queue) runAhead(ctx context.Context, i int, job sandbox.Job) error {
	jobs := append([]sandbox.Job{job}, q.following(i)...)
	jobs = jobs[:joinable(jobs)]
	if len(jobs) < leastRuns {
		return nil
	}
	outcomes, err := together(ctx, q.run, jobs)
	for n, outcome := range outcomes {
		q.ready[i+n] = outcome
	}
	if len(outcomes) < len(jobs) {
		q.upset = i + len(outcomes)
	}
	if len(outcomes) < leastRuns {
		q.setbacks++
	}
	return err
}
