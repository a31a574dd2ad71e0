// Package reads watches a program read its input: which call takes which bytes, and
// in which turn of which loop.
package reads

import (
	"context"
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"grader/grader/config"
	"grader/grader/sandbox"
	"grader/grader/suite"
	"grader/internal/c/syntax"
	"grader/internal/program"
)

//go:embed runtime/reads.c
var runtimeSource string

// A Watcher is a program rebuilt to report its reads.
type Watcher struct {
	// Files are the program's sources, as they were written.
	Files []*syntax.File
	sites []*Site
	built *program.Program
}

// Watch rebuilds a program that compiles. It returns nil if that cannot be done, as for
// one that needs its macros expanded to be parsed.
func Watch(ctx context.Context, p *program.Program) (*Watcher, error) {
	unit := p.Unit
	all := slices.Concat(unit.Files(), unit.Given)
	var headers []string
	var sources []*sandbox.File
	for i, file := range all {
		if i == 0 || strings.HasSuffix(file.Name, ".c") {
			sources = append(sources, &all[i])
		} else if strings.HasSuffix(file.Name, ".h") {
			headers = append(headers, file.Content)
		}
	}
	w := &Watcher{}
	for _, file := range sources {
		tree := syntax.Parse(file.Content, headers...)
		if tree.Stuck >= 0 {
			return nil, nil
		}
		w.Files = append(w.Files, tree)
	}
	r := newRewriter(w.Files)
	for i, file := range sources {
		file.Content = r.rewrite(w.Files[i])
	}
	w.sites = r.sites

	runtime, err := p.Runners.Object(ctx, "grader-reads.c", runtimeSource)
	if err != nil {
		return nil, err
	}
	own := len(unit.Files())
	unit.Source, unit.Own, unit.Given = partNames(p.Terms.Input)+all[0].Content, all[1:own], all[own:]
	unit.Others = append(slices.Clone(unit.Others), runtime)
	unit.Flags = append(slices.Clone(unit.Flags), "-w", "-O0")
	w.built, err = program.Build(ctx, p.Terms, p.Runners, unit)
	if err != nil || w.built.Failure != "" {
		return nil, err
	}
	return w, nil
}

// partNames defines the runtime's grader_parts.
func partNames(parts []string) string {
	var names strings.Builder
	for _, part := range parts {
		if part == config.Stdin {
			part = ""
		}
		fmt.Fprintf(&names, "%q, ", part)
	}
	return "const char *grader_parts[] = {" + names.String() + "0};\n"
}

// Run returns what the program reads of an input, as far as it gets.
func (w *Watcher) Run(ctx context.Context, input string) ([]Step, error) {
	job := w.built.Job(suite.Case{Input: input})
	job.Wanted = []string{"grader-reads"}
	outcome, err := w.built.Runners.Run(ctx, job)
	if err != nil || len(outcome.Files) == 0 {
		return nil, err
	}
	return parseTrace(outcome.Files[0], w.sites), nil
}
