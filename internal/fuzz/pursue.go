package fuzz

import (
	"context"
	"errors"
	"math/rand/v2"

	"grader/internal/format"
	"grader/internal/program"
	"grader/internal/run/probe"
)

// Pursue searches another program as Generate does the model, starting from some
// inputs and from the program's own constants. It yields each input that makes the
// program do something new. They fit the format, but are held to nothing else.
func (f *Fuzzer) Pursue(ctx context.Context, p *program.Program, seed uint64, runs int, from []string, yield func(input string) (more bool, err error)) error {
	watched, err := probe.New(ctx, p, false)
	if errors.Is(err, probe.ErrCannotWatch) {
		return nil
	} else if err != nil {
		return err
	}
	o := format.Options{Rand: rand.New(rand.NewPCG(seed, 1)), Constants: constantsOf(p.Unit.Text())}
	var corpus []format.Input
	known, seen := map[uint64]bool{}, map[string]bool{}
	for run, work := 0, uint64(0); run < runs && work < mostWork/4; run++ {
		in, ok := f.Format.DrawAround(o)
		if run < len(from) {
			in, err = f.Format.Read(from[run])
			ok = err == nil
		} else if len(corpus) > 0 && o.IntN(3) > 0 {
			// What was found last is likeliest to lead on.
			in, ok = f.Format.Mutate(corpus[max(o.IntN(len(corpus)), o.IntN(len(corpus)), o.IntN(len(corpus)))], o)
		}
		if !ok || seen[in.Text] {
			continue
		}
		t, err := watched.Run(ctx, in.Text, mostOutput)
		if err != nil {
			return err
		}
		before := len(known)
		for _, e := range t.Events {
			known[e.Key] = true
		}
		if seen[in.Text], work = true, work+t.Steps(); len(known) == before && t.Verdict == "" {
			continue
		}
		corpus = append(corpus, in)
		if more, err := yield(in.Text); !more || err != nil || t.Outcome.TimedOut() {
			return err
		}
	}
	return nil
}
