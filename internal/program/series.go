package program

import (
	"context"

	"grader/grader/sandbox"
	"grader/grader/suite"
	"grader/internal/run/batch"
)

// A Series is a list of cases for a program to run in order. The runs are those that it
// would have one by one, but quick ones are done in batches. It is for one goroutine.
type Series struct {
	program *Program
	cases   []suite.Case
	queue   *batch.Queue
}

// Series runs nothing yet.
func (p *Program) Series(cases []suite.Case) *Series {
	s := &Series{program: p, cases: cases}
	s.queue = batch.NewQueue(p.Runners.Fresh, p.Imports, s.following)
	return s
}

// following keeps hidden cases and others apart, or a program could print the one in the other.
func (s *Series) following(i int) (jobs []sandbox.Job) {
	terms := s.program.Terms
	isHidden := terms.IsHidden(s.cases[i].Name)
	for _, c := range s.cases[i+1 : min(i+batch.Size, len(s.cases))] {
		if terms.IsHidden(c.Name) != isHidden {
			break
		}
		jobs = append(jobs, s.program.Job(c))
	}
	return jobs
}

func (s *Series) runner(i int) sandbox.Runner {
	if s.program.Runners.Remembering == nil {
		return s.program.Runners.Run
	}
	return s.program.Runners.Remembering(s.queue.Runner(i))
}

// Run is Program.Run for case i, under the exam's limits.
func (s *Series) Run(ctx context.Context, i int) (Run, error) {
	return s.program.run(ctx, s.runner(i), s.cases[i], s.program.Job(s.cases[i]))
}

// Probe is Program.Probe for case i.
func (s *Series) Probe(ctx context.Context, i int) (Run, error) {
	return s.program.probe(ctx, s.runner(i), s.cases[i])
}
