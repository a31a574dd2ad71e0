package cc

import (
	"cmp"
	"context"
	"debug/dwarf"
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"grader/grader/result"
	"grader/grader/sandbox"
	"grader/grader/text"
)

//go:embed runtime/leaks.c
var leaksSource string

// Allocates reports whether the author's code may get memory from the library.
func (b Build) Allocates() bool {
	return slices.ContainsFunc(allocators(), func(name string) bool {
		return slices.Contains(b.Imports, name) && slices.ContainsFunc(b.Unit.Files(), func(f sandbox.File) bool { return strings.Contains(f.Content, name) })
	})
}

// A LeakFinder is a program rebuilt to say what it leaves behind.
type LeakFinder struct {
	binary string
	unit   Unit
	debug  *dwarf.Data
}

// A Leak is what one line allocated or opened, and was still there when a run ended.
type Leak struct {
	// At is the author's line, or line 0 if only the examiner's code led to it.
	// Its message holds nothing that depends on the input.
	At result.Message
	// Amount is a sentence that says how much was left. It is empty for a file.
	Amount string
	// Lost is true if the author's own code got it from malloc, calloc, realloc, strdup
	// or strndup, and nothing points to it.
	Lost bool
	// IsUnreachable is true of any block that nothing points to, whoever allocated it.
	IsUnreachable bool
	// IsFile is true of a file that was left open.
	IsFile bool
}

// FindLeaks returns nil if the program clashes with the code that would watch it.
func (c Compiler) FindLeaks(ctx context.Context, unit Unit) (*LeakFinder, error) {
	watcher, err := c.watcher(ctx, "grader-leaks.c", leaksSource)
	if err != nil {
		return nil, err
	}
	flags := []string{"-w", "-O0", "-g", "-fno-pie", "-fno-builtin", "-fno-omit-frame-pointer", "-Wl,--wrap=exit,--wrap=_exit,--wrap=_Exit", mathsLibrary, "-o", "program"}
	outcome, err := c.gcc(ctx, unit, flags, []string{"program"}, append(c.scratchFiles(unit), watcher)...)
	if err != nil || !outcome.Succeeded() {
		return nil, err
	}
	debug, err := debugData(outcome.Files[0])
	return &LeakFinder{outcome.Files[0], unit, debug}, err
}

// watcher is Object, compiled once for all the programs that a toolchain builds.
func (c Compiler) watcher(ctx context.Context, name, source string) (sandbox.File, error) {
	made, ok := c.watchers.Load(name)
	if ok {
		return made.(sandbox.File), nil
	}
	object, err := c.Object(ctx, name, source)
	if err == nil {
		c.watchers.Store(name, object)
	}
	return object, err
}

// Run repeats a job of the plain program, and returns the author's lines that
// allocated what was lost.
func (f *LeakFinder) Run(ctx context.Context, run sandbox.Runner, job sandbox.Job) (lines []result.Message, err error) {
	leaks, _, err := f.All(ctx, run, job)
	for _, leak := range leaks {
		if leak.Lost {
			lines = append(lines, leak.At)
		}
	}
	return lines, err
}

// A watched run has this many times the exam's time, so that whether it ends does not
// depend on the machine, and this much more room for its report.
const (
	watchedSlowdown = 10
	reportSize      = 1 << 20
)

// All repeats a job of the plain program, and returns everything that it left behind.
// It reports whether the run could be followed to its end.
func (f *LeakFinder) All(ctx context.Context, run sandbox.Runner, job sandbox.Job) (leaks []Leak, followed bool, err error) {
	const tableAndPadding = 96 << 20
	job.Program, job.Wanted = f.binary, []string{"grader-leaks"}
	job.Limits.CPU *= watchedSlowdown
	job.Limits.Wall *= watchedSlowdown
	job.Limits.Memory += tableAndPadding
	job.Limits.Disk += reportSize
	outcome, err := run(ctx, job)
	if err != nil {
		return nil, false, err
	}
	report, followed := strings.CutSuffix(outcome.Files[0], "end\n")
	if !followed {
		return nil, false, nil
	}
	return f.read(report), true, nil
}

// These are the kinds of line that runtime/leaks.c writes.
const (
	lostBlock   = "lost"   // asked for directly, and nothing points to it
	handedBlock = "handed" // handed over by a function such as getline, and nothing points to it
	keptBlock   = "kept"   // the program still points to it
	openFile    = "open"
	// mostOfAKind is the runtime's MOST_LINES.
	mostOfAKind = 1000
)

// A site is the calls that led to a block, innermost first, and what became of it.
type site struct {
	kind  string
	calls [3]uint64
}

// read makes one Leak of all the blocks of a kind that come from one line.
func (f *LeakFinder) read(report string) []Leak {
	type total struct{ blocks, bytes int }
	var leaks []Leak
	totals, known := map[Leak]total{}, map[site]Leak{}
	lines := strings.SplitN(report, "\n", 5*mostOfAKind)
	for _, line := range lines {
		var s site
		var size int
		_, err := fmt.Sscan(line, &s.kind, &size, &s.calls[0], &s.calls[1], &s.calls[2])
		if err != nil {
			continue
		}
		leak, ok := known[s]
		if !ok {
			leak = f.describe(s)
			known[s] = leak
		}
		before, ok := totals[leak]
		if !ok {
			leaks = append(leaks, leak)
		}
		totals[leak] = total{before.blocks + 1, before.bytes + size}
	}
	atLeast := ""
	if len(lines) > mostOfAKind {
		atLeast = "at least "
	}
	for i, leak := range leaks {
		if !leak.IsFile {
			leaks[i].Amount = fmt.Sprintf("That is %s%s in %s.", atLeast, text.Count(totals[leak].bytes, "byte"), text.Count(totals[leak].blocks, "block"))
		}
	}
	// The runtime's order is that of addresses, which some sandboxes cannot fix.
	slices.SortStableFunc(leaks, func(a, b Leak) int {
		return cmp.Or(cmp.Compare(a.At.File, b.At.File), a.At.Line-b.At.Line, cmp.Compare(a.At.Message, b.At.Message))
	})
	return leaks
}

func (f *LeakFinder) describe(s site) Leak {
	leak := Leak{IsFile: s.kind == openFile, IsUnreachable: s.kind == lostBlock || s.kind == handedBlock}
	for depth, call := range s.calls {
		// The address is where the call returns to, which may be the next line's.
		leak.At = f.unit.lineAt(f.debug, call-1)
		if leak.At.Line > 0 {
			leak.Lost = s.kind == lostBlock && depth == 0
			break
		}
	}
	switch hasLine := leak.At.Line > 0; {
	case leak.IsFile && hasLine:
		leak.At.Message = "A file that is opened here is never closed."
	case leak.IsFile:
		leak.At.Message = "A file is still open when the program ends."
	case !hasLine:
		leak.At.Message = "Memory that the examiner's code allocated is never freed. Look for a block that your code is given and then drops."
	case s.kind == keptBlock:
		leak.At.Message = "Memory that is allocated here is never freed, although the program still points to it when it ends."
	case s.kind == handedBlock:
		leak.At.Message = "This call allocates memory for its caller, which is never freed."
	default:
		leak.At.Message = "Memory that is allocated here is never freed, and nothing points to it when the program ends."
	}
	return leak
}
