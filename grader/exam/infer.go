package exam

import (
	"context"
	"errors"
	"slices"

	"grader/grader/suite"
	"grader/internal/cases/draft"
	"grader/internal/format"
	"grader/internal/fuzz"
	"grader/internal/run/probe"
)

// A format is inferred from so many of the cases, none larger than so many bytes.
const mostSamples, largestSample = 24, 8 << 10

// DrawInferred is Draw for an exam that has a model and no way to generate inputs. They come
// from a format that is inferred from how the model reads the cases. That is a guess, so they
// may test a repair, but are never to be marked on. There are none if it cannot be inferred.
func (e *Exam) DrawInferred(ctx context.Context, seed uint64, count int) ([]suite.Case, error) {
	samples := e.samples()
	if e.model == nil || len(samples) == 0 || len(e.BinaryInputs()) > 0 {
		return nil, nil
	}
	drafted, err := draft.Format(ctx, e.model.Program, samples)
	if err != nil || !drafted.Watched {
		return nil, err
	}
	inferred, err := format.Parse(drafted.Text)
	if err != nil {
		return nil, nil // its parts together allow too large an input
	}
	fuzzer := &fuzz.Fuzzer{Format: inferred, Model: e.model.Program, Validate: e.Validate, Each: e.Each, Brief: true}
	inputs, err := fuzzer.Explore(ctx, seed, count, samples)
	if errors.Is(err, fuzz.ErrTooSlow) || errors.Is(err, probe.ErrCannotWatch) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	isTaken := func(input string) bool {
		return slices.ContainsFunc(e.Cases, func(c suite.Case) bool { return c.Input == input })
	}
	return e.solved(slices.DeleteFunc(inputs, isTaken)), ctx.Err()
}

// samples returns the inputs of some cases, spread evenly from the shortest up.
func (e *Exam) samples() (some []string) {
	var inputs []string
	for _, c := range e.Cases {
		if len(c.Input) <= largestSample {
			inputs = append(inputs, c.Input)
		}
	}
	slices.SortStableFunc(inputs, func(a, b string) int { return len(a) - len(b) })
	count := min(len(inputs), mostSamples)
	for i := range count {
		some = append(some, inputs[i*(len(inputs)-1)/max(count-1, 1)])
	}
	return some
}
