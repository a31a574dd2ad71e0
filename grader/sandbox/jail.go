package sandbox

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
)

// A Jail runs jobs that share a View. It is safe for concurrent use, and starts
// as many launchers as there are jobs at once.
type Jail struct {
	sandbox *Sandbox
	view    View
	paths   func() []string

	mu   sync.Mutex
	idle []*launcher
}

// NewJail returns a Jail, which must be closed.
func (s *Sandbox) NewJail(view View) *Jail {
	return &Jail{sandbox: s, view: view, paths: sync.OnceValue(func() []string { return view.paths(s.hidden) })}
}

// ErrMachine is in every error of Run that no change to the job would mend.
var ErrMachine = errors.New("sandbox")

// Run is a Runner. What may be the machine's doing is tried a second time.
func (j *Jail) Run(ctx context.Context, job Job) (Outcome, error) {
	if job.Batch && j.sandbox.Kind == None {
		return Outcome{Files: make([]string, len(job.Wanted))}, ctx.Err()
	}
	a, err := j.attempt(ctx, job)
	if ctx.Err() == nil && (err != nil || a.loadCouldExplain(job) && !job.Batch) {
		a, err = j.attempt(ctx, job)
	}
	switch {
	case ctx.Err() != nil:
		return Outcome{}, ctx.Err()
	case err != nil:
		return Outcome{}, fmt.Errorf("%w: %w", ErrMachine, err)
	case a.Ending == stalled:
		return Outcome{}, fmt.Errorf("%w: the machine is too busy to run programs; try again later, or with fewer --jobs", ErrMachine)
	}
	return a.Outcome, nil
}

// loadCouldExplain reports whether the machine may have ended the job. A process
// that waits for its starved children looks asleep.
func (a answer) loadCouldExplain(job Job) bool {
	return a.Ending == stalled || a.Killed() || a.Ending == OutOfWall && (a.forks > 0 || a.queued > job.Limits.Wall/4)
}

func (j *Jail) attempt(ctx context.Context, job Job) (answer, error) {
	if err := ctx.Err(); err != nil {
		return answer{}, err
	}
	l, err := j.take(job.Program)
	if err != nil {
		return answer{}, err
	}
	stop := context.AfterFunc(ctx, l.hangUp)
	a, err := l.run(job)
	if !stop() || err != nil {
		l.close()
		return a, err
	}
	j.mu.Lock()
	defer j.mu.Unlock()
	j.idle = append(j.idle, l)
	return a, nil
}

// take prefers the idle launcher that holds the program already.
func (j *Jail) take(program string) (*launcher, error) {
	j.mu.Lock()
	if len(j.idle) > 0 {
		defer j.mu.Unlock()
		i := max(slices.IndexFunc(j.idle, func(l *launcher) bool { return l.program == program }), 0)
		l := j.idle[i]
		j.idle = slices.Delete(j.idle, i, i+1)
		return l, nil
	}
	j.mu.Unlock()
	return j.sandbox.start(j.view, j.paths())
}

// Close ends the launchers. No job may be running.
func (j *Jail) Close() {
	j.mu.Lock()
	defer j.mu.Unlock()
	for _, l := range j.idle {
		l.hangUp()
	}
	for _, l := range j.idle {
		l.close()
	}
	j.idle = nil
}
