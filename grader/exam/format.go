package exam

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"grader/grader/suite"
	"grader/grader/text"
	"grader/internal/format"
	"grader/internal/fuzz"
	"grader/internal/run/probe"
	"grader/reference"
)

// addFormat gives the paper a validator, and with a model makes the format its
// generator and shrinker. A validator that there is already narrows it.
func (e *Exam) addFormat(ctx context.Context, inputs *format.Format, validate func(string) error) {
	narrow := e.Paper.Validate
	if narrow == nil {
		narrow = func(string) error { return nil }
	}
	e.Paper.Validate = func(input string) error {
		if err := validate(input); err != nil {
			return err
		}
		return narrow(input)
	}
	if e.model == nil {
		return
	}
	setting := "input_format"
	if e.Function != nil {
		setting = "call"
	}
	e.fuzzer = &fuzz.Fuzzer{
		Format: inputs, Setting: setting, Model: e.model.Program, Validate: narrow, Solve: e.Paper.Solve, Each: e.Each,
		Warn:    func(warning string) { e.Warnings = append(e.Warnings, fmt.Sprintf("exam %q: %s", e.Name, warning)) },
		Mutants: func() ([]fuzz.Mutant, error) { return e.fuzzer.Unexposed(nil) },
		Unexposed: func(chosen []suite.Case) ([]fuzz.Mutant, error) {
			mutants, _, err := e.buildUnexposed(ctx, e.planMutants(mutantsToGuide), chosen)
			guides := make([]fuzz.Mutant, len(mutants))
			for i, m := range mutants {
				guides[i] = fuzz.Mutant{Program: m.built, Line: m.Line}
			}
			return guides, err
		},
	}
	e.Paper.Generate = func(seed uint64, count int, taken []string) ([]reference.Case, error) {
		return e.fuzzer.Generate(ctx, seed, count, taken)
	}
	e.Paper.Shrink = func(input string, budget int, fails func(string) bool) string {
		return inputs.Shrink(input, budget, func(input string) bool {
			fit, _ := e.fuzzer.Fit(ctx, input)
			return fit
		}, fails)
	}
}

// mutantsToGuide keeps gen-cases quick, since a mutant may cost a compilation.
const mutantsToGuide = 110

// Fuzzer returns nil unless the exam has both an input_format and a model.
func (e *Exam) Fuzzer() *fuzz.Fuzzer { return e.fuzzer }

// Shortfalls says which sizes of the input_format none of the cases reaches.
func (e *Exam) Shortfalls(cases []suite.Case) []string {
	if e.InputFormat == nil {
		return nil
	}
	sizes := format.Sizes{}
	for _, c := range cases {
		if in, err := e.InputFormat.Read(c.Input); err == nil {
			sizes.Add(in.Sizes())
		}
	}
	return sizes.Shortfalls()
}

// Unreached returns the lines of the model that none of the cases runs, each as
// PATH:LINE: TEXT.
func (e *Exam) Unreached(ctx context.Context, cases []suite.Case) (lines []string, err error) {
	if e.model == nil {
		return nil, nil
	}
	watched, err := probe.New(ctx, e.model.Program, false)
	if err != nil {
		return nil, err
	}
	traces := make([]probe.Trace, len(cases))
	err = e.Each(len(cases), func(i int) error {
		t, err := watched.Run(ctx, cases[i].Input, suite.MaxFileSize)
		traces[i].Events = t.Events
		return err
	})
	for i, file := range e.model.Unit.Files() {
		numbers, errLines := watched.Unreached(file.Name, traces)
		if err = cmp.Or(err, errLines); err != nil {
			return nil, err
		}
		source := strings.Split(file.Content, "\n")
		for _, number := range numbers {
			if number <= len(source) && strings.Trim(source[number-1], "{} \t") != "" {
				lines = append(lines, fmt.Sprintf("%s:%d: %s", e.model.paths[i], number, text.Line(text.Clip(strings.TrimSpace(source[number-1]), 1, 80))))
			}
		}
	}
	return lines, nil
}

func (e *Exam) drawFromFormat(ctx context.Context, seed uint64, count int, taken []string) ([]suite.Case, error) {
	if e.fuzzer == nil {
		return nil, nil
	}
	inputs, err := e.fuzzer.Explore(ctx, seed, count, taken)
	if err != nil {
		return nil, err
	}
	return e.solved(inputs), ctx.Err()
}

// solved returns a case for each input that the model answers.
func (e *Exam) solved(inputs []string) []suite.Case {
	cases := make([]suite.Case, len(inputs))
	e.Each(len(inputs), func(i int) error {
		if expected, err := e.Paper.Solve(inputs[i]); err == nil {
			cases[i] = suite.Case{Name: fmt.Sprint("drawn-", i), Input: inputs[i], Expected: expected}
		}
		return nil // an input that the model fails on is no case
	})
	return slices.DeleteFunc(cases, func(c suite.Case) bool { return c.Name == "" })
}
