// Package probe watches a program from inside: which of its blocks a run enters,
// and how its comparisons come out.
package probe

import (
	"context"
	_ "embed"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

	"grader/grader/sandbox"
	"grader/grader/suite"
	"grader/internal/program"
	"grader/internal/run/batch"
)

//go:embed runtime/probe.c
var runtimeSource string

// A Probe is a program rebuilt to report on itself. It is safe for concurrent use.
type Probe struct{ built *program.Program }

// ErrCannotWatch means that a program clashes with the code that would watch it.
var ErrCannotWatch = errors.New("cannot be built for watching")

// New rebuilds a program that compiles. If strict, it crashes on arithmetic or
// indexing that C leaves undefined, reports its divisions too, and gives up after MostSteps.
func New(ctx context.Context, p *program.Program, strict bool) (*Probe, error) {
	unit, mostSteps := p.Unit, 0
	if strict {
		unit, mostSteps = withDivisionsWatched(unit), MostSteps
	}
	runtime, err := p.Runners.Object(ctx, "grader-probe.c", fmt.Sprintf("#define MOST_STEPS %d\n%s", mostSteps, runtimeSource))
	if err != nil {
		return nil, err
	}
	unit.Others = append(slices.Clone(unit.Others), runtime)
	unit.Flags = append(slices.Clone(unit.Flags), "-w", "-O0", "-g", "-fno-pie", "-fsanitize-coverage=trace-pc,trace-cmp")
	if strict {
		unit.Flags = append(unit.Flags, "-fsanitize="+traps, "-fsanitize-undefined-trap-on-error")
	}
	built, err := program.Build(ctx, p.Terms, p.Runners, unit)
	if err == nil && built.Failure != "" {
		err = fmt.Errorf("%s %w: %s", unit.Name, ErrCannotWatch, built.Failure)
	}
	return &Probe{built}, err
}

// MostSteps is a fraction of a second's work.
const MostSteps = 10_000_000

const traps = "signed-integer-overflow,integer-divide-by-zero,float-divide-by-zero,float-cast-overflow,shift,bounds,vla-bound"

// A Trace is what one run did. It has no Events unless the program exited.
type Trace struct {
	program.Run
	Events []Event
	// Gaps holds, for each comparison of whole numbers, the difference that was nearest to 0.
	Gaps map[Site]int64
	// Abandoned is true if the run was ended for its length, so that its outcome says nothing.
	Abandoned bool
}

// A Site is a place in the program that compares two numbers.
type Site uint64

// Meeting returns the Key of the event that the numbers differ by -1, 0 or 1.
func (s Site) Meeting(difference int64) uint64 {
	return comparison<<56 | uint64(s)<<3 | uint64(difference+2)
}

// An Event is something that happened Count times.
type Event struct{ Key, Count uint64 }

// The kinds of event, which are a Key's first byte, as in runtime/probe.c.
const (
	block = iota + 1
	path
	comparison
	rounding
	gap
	abandoned
)

func (e Event) kind() uint64 { return e.Key >> 56 }

// IsBlock reports whether the event is the entry into a stretch of code with no branch in it.
func (e Event) IsBlock() bool { return e.kind() == block }

// IsPath reports whether the event is three blocks entered in a row.
func (e Event) IsPath() bool { return e.kind() == path }

// IsBoundary reports whether the event is a comparison of numbers that are equal or next to each other.
func (e Event) IsBoundary() bool { return e.kind() == comparison && e.Key&7 >= 1 && e.Key&7 <= 3 }

// slowdown is how many times slower a watched program may be.
const slowdown = 10

// Run watches the program on an input, and lets it print at most so many bytes.
func (p *Probe) Run(ctx context.Context, input string, mostOutput int64) (Trace, error) {
	// Traces are many, and are wanted only once.
	return p.trace(ctx, p.built.Runners.Fresh, input, p.job(input, mostOutput))
}

// RunAll is Run for a few inputs in turn, and is quicker.
func (p *Probe) RunAll(ctx context.Context, inputs []string, mostOutput int64) (traces []Trace, err error) {
	var jobs []sandbox.Job
	for _, input := range inputs {
		jobs = append(jobs, p.job(input, mostOutput))
	}
	queue := batch.QueueOf(p.built.Runners.Fresh, p.built.Imports, jobs)
	traces = make([]Trace, len(inputs))
	for i, input := range inputs {
		traces[i], err = p.trace(ctx, queue.Runner(i), input, jobs[i])
		if err != nil {
			return nil, err
		}
	}
	return traces, nil
}

// Together is a good number of inputs for RunAll: one that shows the program to be quick, and a batch.
const Together = 1 + batch.Size

func (p *Probe) job(input string, mostOutput int64) sandbox.Job {
	job := p.built.Job(suite.Case{Input: input})
	job.Wanted, job.Limits.Output = append(job.Wanted, "grader-events"), mostOutput
	job.Limits.CPU, job.Limits.Wall = slowdown*job.Limits.CPU, slowdown*job.Limits.Wall
	return job
}

func (p *Probe) trace(ctx context.Context, run sandbox.Runner, input string, job sandbox.Job) (Trace, error) {
	outcome, err := p.built.Do(ctx, run, job)
	if err != nil {
		return Trace{}, err
	}
	t := Trace{Run: program.Run{Case: suite.Case{Input: input}, Outcome: outcome}, Gaps: map[Site]int64{}}
	t.Verdict, t.Stop = p.built.Stop(outcome, job.Limits)
	for data := []byte(outcome.Files[0]); len(data) >= 16; data = data[16:] {
		t.add(Event{binary.NativeEndian.Uint64(data), binary.NativeEndian.Uint64(data[8:])})
	}
	t.Outcome.Files = nil
	return t, nil
}

func (t *Trace) add(e Event) {
	site, size := Site(e.Key&(1<<56-1)), int64(e.Count-1)/2
	switch {
	case e.kind() == abandoned:
		t.Abandoned = true
	case e.kind() == gap && e.Count%2 == 1:
		t.Gaps[site] = -size
	case e.kind() == gap:
		t.Gaps[site] = size
	default:
		t.Events = append(t.Events, e)
	}
}

// Steps measures the run's work, alike on every machine.
func (t Trace) Steps() (steps uint64) {
	for _, e := range t.Events {
		if e.kind() == block {
			steps += e.Count
		}
	}
	return steps
}

// RoundsHalfway reports whether the run printed a number that lies between two
// roundings, so that its last digit depends on how it was worked out.
func (t Trace) RoundsHalfway() bool {
	return slices.ContainsFunc(t.Events, func(e Event) bool { return e.kind() == rounding })
}
