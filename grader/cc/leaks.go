package cc

import (
	"context"
	"debug/dwarf"
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"grader/grader/result"
	"grader/grader/sandbox"
)

//go:embed runtime/leaks.c
var leaksSource string

// Allocates reports whether the author's code may get memory from the library.
func (b Build) Allocates() bool {
	return slices.ContainsFunc(allocators(), func(name string) bool {
		return slices.Contains(b.Imports, name) && slices.ContainsFunc(b.Unit.Files(), func(f sandbox.File) bool { return strings.Contains(f.Content, name) })
	})
}

// A LeakFinder is a program rebuilt to say what memory it loses.
type LeakFinder struct {
	binary string
	unit   Unit
	debug  *dwarf.Data
}

// FindLeaks returns nil if the program clashes with the code that would watch it.
func (c Compiler) FindLeaks(ctx context.Context, unit Unit) (*LeakFinder, error) {
	watcher, err := c.Object(ctx, "grader-leaks.c", leaksSource)
	if err != nil {
		return nil, err
	}
	flags := []string{"-w", "-O0", "-g", "-fno-pie", "-fno-builtin", "-Wl,--wrap=exit", mathsLibrary, "-o", "program"}
	outcome, err := c.gcc(ctx, unit, flags, []string{"program"}, append(c.scratchFiles(unit), watcher)...)
	if err != nil || !outcome.Succeeded() {
		return nil, err
	}
	debug, err := debugData(outcome.Files[0])
	return &LeakFinder{outcome.Files[0], unit, debug}, err
}

// Run repeats a job of the plain program, and returns the author's lines that
// allocated what was lost.
func (f *LeakFinder) Run(ctx context.Context, run sandbox.Runner, job sandbox.Job) (leaks []result.Message, err error) {
	const tableSize = 64 << 20
	job.Program, job.Wanted = f.binary, []string{"grader-leaks"}
	job.Limits.CPU, job.Limits.Wall, job.Limits.Memory = 3*job.Limits.CPU, 3*job.Limits.Wall, job.Limits.Memory+tableSize
	outcome, err := run(ctx, job)
	if err != nil {
		return nil, err
	}
	seen := map[uint64]bool{}
	for line := range strings.Lines(outcome.Files[0]) {
		var call, size uint64
		if _, err := fmt.Sscan(line, &call, &size); err != nil || seen[call] || len(seen) == mostFindings {
			continue
		}
		// The address is where the call returns to, which may be the next line's.
		at := f.unit.lineAt(f.debug, call-1)
		if seen[call] = true; at.Line > 0 {
			at.Message = "Memory that is allocated here is never freed, and nothing points to it when the program ends."
			leaks = append(leaks, at)
		}
	}
	return leaks, nil
}
