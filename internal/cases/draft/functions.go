package draft

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"grader/grader/cc"
	"grader/grader/csource"
	"grader/grader/machine"
	"grader/internal/c/isolate"
	"grader/internal/call"
	"grader/internal/format"
	"grader/internal/program"
)

// A Function is one of a model's, as it could be set.
type Function struct {
	call.Signature
	// Fields are for `call:`, and Example is a call that they allow.
	Fields, Example string
	// Obstacle says why it cannot be set as it stands, or is nil.
	Obstacle error
}

// Functions drafts a question of each function that the provided headers declare, or
// if they declare none, of each that is not static.
func Functions(ctx context.Context, runners machine.Runners, model cc.Unit) (functions []Function, err error) {
	for _, name := range askedFor(model) {
		signature, build, err := program.Signature(ctx, runners, model, name)
		if build.Failure != "" {
			return nil, errors.New(build.Failure)
		}
		if errors.Is(err, call.ErrNoFunction) { // it is under #if 0, or the like
			continue
		}
		if err != nil {
			return nil, fmt.Errorf("cannot read the function %s: %w", name, err)
		}
		drafted := Function{Signature: signature}
		f, err := call.New(signature, call.Settings{})
		if err == nil {
			drafted.Fields, drafted.Example = f.Fields, exampleOf(f)
		}
		drafted.Obstacle = err
		functions = append(functions, drafted)
	}
	return functions, nil
}

func askedFor(model cc.Unit) []string {
	var public, declared []string
	prototypes := csource.Functions(cc.Unit{Given: model.Given}.Text())
	for _, d := range isolate.Read(model.Source).Definitions {
		if slices.Contains(strings.Fields(model.Source[d.Start:d.HeaderEnd]), "static") || slices.Contains(public, d.Name) {
			continue
		}
		public = append(public, d.Name)
		if slices.ContainsFunc(prototypes, func(f csource.Function) bool { return f.Name == d.Name }) {
			declared = append(declared, d.Name)
		}
	}
	if declared != nil {
		return declared
	}
	return public
}

// exampleOf returns a call that is short, but not so short as to show nothing.
func exampleOf(f *call.Function) string {
	const draws = 12
	options := format.Options{Rand: rand.New(rand.NewPCG(1, 0))}
	var calls []string
	for range draws {
		in, _ := f.Format.DrawLookups(options)
		calls = append(calls, strings.TrimSpace(in.Text))
	}
	slices.SortStableFunc(calls, func(a, b string) int { return len(a) - len(b) })
	return calls[draws/3]
}

// Skeleton returns the model with the functions left to be written, and without its helpers.
func Skeleton(model string, functions []Function) string {
	bodies := map[string]string{}
	for _, f := range functions {
		bodies[f.Name] = f.Stub()
	}
	return isolate.Read(model).WithBodies(bodies)
}
