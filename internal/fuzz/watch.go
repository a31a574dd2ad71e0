package fuzz

import (
	"context"
	"errors"
	"slices"

	"grader/grader/sandbox"
	"grader/grader/suite"
	"grader/internal/format"
	"grader/internal/run/probe"
	"grader/reference"
)

// A model that averages fewer steps than this takes longer to start than to run.
const quickSteps = 200_000

// traceAll runs the model on each input. One that the validator refuses has no trace.
func (s *search) traceAll(ctx context.Context, inputs []format.Input) ([]*probe.Trace, error) {
	// A slow model gains nothing from batches, and small shares keep every processor busy.
	share := 1
	if s.work <= quickSteps*uint64(s.tried) {
		share = probe.Together
	}
	shares := slices.Collect(slices.Chunk(inputs, share))
	traces := make([][]*probe.Trace, len(shares))
	err := s.Each(len(shares), func(i int) (err error) {
		var texts []string
		for _, in := range shares[i] {
			texts = append(texts, in.Text)
		}
		traces[i], err = s.watch(ctx, texts...)
		for _, t := range traces[i] {
			if err == nil && t != nil && t.Abandoned {
				t.Outcome, err = s.finish(ctx, t.Input)
			}
		}
		return err
	})
	return slices.Concat(traces...), err
}

// finish runs the model, unwatched, on an input that takes long. It gets half its time, which
// leaves room for a right program that is slower.
func (f *Fuzzer) finish(ctx context.Context, input string) (sandbox.Outcome, error) {
	job := f.Model.Job(suite.Case{Input: input})
	job.Limits.CPU, job.Limits.Output = job.Limits.CPU/2, mostOutput
	return f.Model.Do(ctx, f.Model.Runners.Fresh, job)
}

// watch returns a trace for each input, which is nil if the validator refuses it.
func (f *Fuzzer) watch(ctx context.Context, inputs ...string) ([]*probe.Trace, error) {
	var valid []string
	var places []int
	for i, input := range inputs {
		err := f.Validate(input)
		_, isInvalid := errors.AsType[*reference.InputError](err)
		if err == nil {
			valid, places = append(valid, input), append(places, i)
		} else if !isInvalid {
			return nil, err
		}
	}
	traces := make([]*probe.Trace, len(inputs))
	if len(valid) == 0 {
		return traces, nil
	}
	watched, err := f.watchedModel(ctx)
	if err != nil {
		return nil, err
	}
	ran, err := watched.RunAll(ctx, valid, mostOutput)
	for i := range ran {
		traces[places[i]] = &ran[i]
	}
	return traces, err
}

func (f *Fuzzer) watchedModel(ctx context.Context) (*probe.Probe, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.probe != nil {
		return f.probe, nil
	}
	watched, err := probe.New(ctx, f.Model, true)
	if err == nil {
		f.probe = watched
	}
	return f.probe, err
}
