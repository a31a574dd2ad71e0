package exam

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"grader/grader/config"
	"grader/grader/machine"
	"grader/grader/suite"
	"grader/internal/c/isolate"
	"grader/internal/call"
	"grader/internal/program"
	"grader/reference"
)

// addFunction works out from the model how to call the question's function.
func (e *Exam) addFunction(ctx context.Context, open func() (*machine.Machine, error)) error {
	asked := e.Function
	if e.GivesMain() {
		return fmt.Errorf("%s: the grader writes the main that calls %s; take yours out of `provided:`, or remove `functions:`", e.Origin, asked.Name)
	}
	unit, paths, err := e.solution("model", append([]*config.Program{e.Model}, e.ModelOthers...))
	if err != nil {
		return err
	}
	m, err := open()
	if err != nil {
		return err
	}
	runners := m.Runners("signature" + e.Name + unit.Text())
	e.saves = append(e.saves, runners.Save)
	signature, build, err := program.Signature(ctx, runners, unit, asked.Name)
	switch {
	case errors.Is(err, call.ErrNoFunction):
		return fmt.Errorf("%s: the model %s has no function %s; check its spelling", e.Origin, paths[0], asked.Name)
	case err != nil:
		return err
	case build.Failure != "":
		return fmt.Errorf("%s: mend the model %s. %s\n%s", e.Model.Origin, paths[0], build.Failure, build.Output)
	}
	e.call, err = call.New(signature, call.Settings{Call: asked.Call, Room: asked.Room, Lengths: asked.Lengths, Sorted: asked.Sorted})
	if _, isRefused := errors.AsType[call.Refusal](err); isRefused {
		return fmt.Errorf("%s: the grader cannot call %s: %w. Set it under `questions:`, with a main of your own under `provided:`", e.Origin, signature.Header, err)
	}
	if err != nil {
		return fmt.Errorf("%s: function %s: %w", e.Origin, asked.Name, err)
	}
	e.driver, err = runners.Object(ctx, "grader-call.c", e.call.Driver())
	return err
}

// validateCall accepts any call that fits the signature, since the examiner's own may
// go beyond the bounds of `call:`.
func (e *Exam) validateCall(input string) error {
	_, err := e.call.Clean(input)
	if err != nil {
		return &reference.InputError{Reason: err.Error()}
	}
	return nil
}

// ownCalls returns those under `calls:` as cases.
func (e *Exam) ownCalls() (cases []suite.Case) {
	if e.Function == nil {
		return nil
	}
	for i, own := range e.Function.Calls {
		cases = append(cases, suite.Case{Name: fmt.Sprint(ownCallName, i+1), Path: own.Origin, Input: own.Text})
	}
	return cases
}

const ownCallName = "sample-call-"

// checkModelsCall refuses an outcome that no student should be held to.
func (e *Exam) checkModelsCall(output string) error {
	outcome := call.ReadOutcome(output)
	if !outcome.CameBack {
		return fmt.Errorf("mend %s: %s ends the program instead of returning; narrow `call:` if it may", e.model.name, e.call.Name)
	}
	if argument := cmp.Or(outcome.WrotePast, outcome.ReadPast); argument != "" {
		return fmt.Errorf("mend %s: %s goes past the end of %s; if that needs more space, say how much, as in `room: {%[3]s: 100}`", e.model.name, e.call.Name, argument)
	}
	for _, r := range outcome.Results {
		if r.Fault() != "" && !r.IsFreed() {
			return fmt.Errorf("mend %s: after %s, %s holds %s", e.model.name, e.call.Name, r.Name, r.Fault())
		}
	}
	return nil
}

// Samples returns the cases that students may try. A function without any gets a few
// short calls that are none of its cases.
func (e *Exam) Samples(ctx context.Context) ([]suite.Case, error) {
	samples := slices.DeleteFunc(slices.Clone(e.Cases), func(c suite.Case) bool {
		isOwnCall := e.call != nil && strings.HasPrefix(c.Name, ownCallName) && !e.IsHidden(c.Name)
		return c.Name != SampleName && !isOwnCall
	})
	if len(samples) > 0 || e.call == nil {
		return samples, nil
	}
	var taken []string
	for _, c := range e.Cases {
		taken = append(taken, c.Input)
	}
	const seed, drawn = 1, 40
	pool, err := e.Draw(ctx, seed, drawn, taken)
	for i, c := range call.Telling(pool) {
		c.Name = fmt.Sprint(ownCallName, i+1)
		samples = append(samples, c)
	}
	return samples, err
}

// LeftOut says that a student's file plainly has no answer for the question's function.
// It is empty if there is anything that might be one, for a person to look at.
func (e *Exam) LeftOut(source string) string {
	if e.call == nil {
		return ""
	}
	name, file := e.call.Name, isolate.Read(source)
	isWritten := func(name string) bool {
		own := strings.Fields(file.Text(name))
		return len(own) > 0 && !slices.Equal(own, strings.Fields(e.handedOut.Text(name)))
	}
	switch {
	case isWritten(name) || !slices.ContainsFunc(e.Function.All, isWritten) || e.call.Strays(source, e.Function.All) != nil:
		return ""
	case file.Text(name) != "":
		return fmt.Sprintf("The function %s is still as it was handed out.", name)
	case !isolate.MayDefine(source, name):
		return program.NoFunction(name)
	}
	return ""
}
