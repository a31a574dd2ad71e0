package cc

import (
	"cmp"
	"context"
	"debug/elf"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"grader/grader/result"
	"grader/grader/sandbox"
	"grader/grader/text"
)

// A Compiler builds untrusted source, with gcc itself in the sandbox.
type Compiler struct {
	*Toolchain
	Run sandbox.Runner
}

// A Build is the outcome of compiling.
type Build struct {
	// Unit has the flags that were used in the end.
	Unit Unit
	// Binary is empty exactly when Failure says, in a sentence, why.
	Binary, Failure string
	// Output is what gcc printed, and Diagnostics the same by line.
	Output      string
	Diagnostics []result.Message
	// Strict is true if the program compiles only as standard C.
	Strict bool
	// Shared names the variables that several files define, and that were taken for one.
	Shared []string
	// Imports are the library's symbols that the program uses.
	Imports []string
	// StaticSize is the memory that its code and global variables take.
	StaticSize int64
}

// Compile builds a program. Source that does not compile is a Build with a
// Failure; an error means that the grader could not tell.
func (c Compiler) Compile(ctx context.Context, unit Unit) (Build, error) {
	for i, file := range unit.Files() {
		if what := notC(file.Content); what != "" && (i == 0 || IsBinary(file.Content)) {
			return Build{Unit: unit, Failure: strings.Replace(what, "The file", cmp.Or(unit.shown(file.Name), "The file"), 1)}, nil
		}
	}
	build, err := c.linkApart(ctx, unit)
	if err != nil || build.Failure == "" || len(build.Diagnostics) == 0 || !strings.HasPrefix(standard(unit.Flags), "gnu") {
		return build, err
	}
	// Today's C library declares names, such as getline and y1, that were free
	// when the program was written; the standard's own headers do not. An exam
	// that asks for a standard without GNU's additions has those already.
	strict := unit
	strict.Flags = append(slices.Clone(unit.Flags), "-std=c"+strings.TrimPrefix(standard(unit.Flags), "gnu"), "-fgnu89-inline")
	second, err := c.link(ctx, strict, mathsLibrary)
	if err != nil || second.Failure == "" {
		second.Strict = true
		return second, err
	}
	return build, nil
}

// Attempt is Compile with one run of gcc, for programs that may well not compile.
func (c Compiler) Attempt(ctx context.Context, unit Unit) (Build, error) {
	if unit.mentions("math.h") || unit.mentions("sqrt") || unit.mentions("pow") {
		return c.link(ctx, unit, mathsLibrary)
	}
	return c.link(ctx, unit)
}

// Flags returns all that gcc is given for an exam's flags, which come last and win.
func (t *Toolchain) Flags(exam []string) []string {
	options := slices.Clone(t.Options)
	if slices.Contains(exam, "-pedantic-errors") {
		options = slices.DeleteFunc(options, func(option string) bool { return option == permissive })
	}
	if !slices.ContainsFunc(exam, func(flag string) bool { return strings.HasPrefix(flag, "-std=") }) {
		options = append(options, "-std=gnu17")
	}
	alikeEverywhere := []string{"-fsigned-char", "-fno-stack-protector", "-U_FORTIFY_SOURCE", "-no-pie"}
	quick := []string{"-fno-use-linker-plugin", "-static-libgcc", "-fmax-errors=20"}
	return slices.Concat(options, alikeEverywhere, quick, exam)
}

const mathsLibrary = "-lm"

// linkSparingly leaves out the maths library unless the program needs it, since
// the linker is slow to read it.
func (c Compiler) linkSparingly(ctx context.Context, unit Unit) (Build, error) {
	if !unit.mentions("math.h") {
		if build, err := c.link(ctx, unit); err != nil || build.Failure == "" || build.Diagnostics == nil {
			return build, err
		}
	}
	return c.link(ctx, unit, mathsLibrary)
}

func (c Compiler) link(ctx context.Context, unit Unit, libraries ...string) (Build, error) {
	objects := append(c.scratchFiles(unit), sandbox.File{Name: "grader-runtime.o", Content: c.Runtime})
	extra := slices.Concat(libraries, threadsFlag(unit), []string{"-o", "program"})
	outcome, err := c.gcc(ctx, unit, extra, []string{"program"}, objects...)
	if err != nil {
		return Build{}, err
	}
	output := unit.withoutGivenText(unit.withoutFolders(tidyOutput(outcome.Stderr)))
	build := Build{Unit: unit, Output: text.Clip(output, 200, 16<<10), Diagnostics: parseDiagnostics(output, unit)}
	if !outcome.Succeeded() {
		if build.Failure = exhaustion(outcome); build.Failure != "" {
			build.Diagnostics = nil
		} else {
			build.Failure = firstError(build.Diagnostics)
		}
		return build, nil
	}
	build.Binary = outcome.Files[0]
	file, err := elf.NewFile(strings.NewReader(build.Binary))
	if err != nil {
		return Build{}, fmt.Errorf("gcc made no program (do the flags stop it short of linking?): %w", err)
	}
	symbols, _ := file.DynamicSymbols() // a static program has none
	build.Imports = undefinedNames(symbols)
	for _, segment := range file.Progs {
		if segment.Type == elf.PT_LOAD {
			build.StaticSize += int64(segment.Memsz)
		}
	}
	return build, nil
}

// scratchFiles returns the object of runtime/scratch_files.c, if unit may need it.
func (c Compiler) scratchFiles(unit Unit) []sandbox.File {
	if !unit.mentions("tmpfile") && !unit.mentions("tmpnam") {
		return nil
	}
	return []sandbox.File{{Name: "grader-scratch.o", Content: c.ScratchFiles}}
}

// threadsFlag tells runtime/keep_output.c if unit may start threads, by itself or through a library.
func threadsFlag(unit Unit) []string {
	bringsThreads := func(flag string) bool {
		return strings.HasPrefix(flag, "-l") && flag != mathsLibrary || strings.HasPrefix(flag, "-fopen") || strings.Contains(flag, "thread")
	}
	if unit.mentions("thread") || unit.mentions("thrd_") || slices.ContainsFunc(unit.Flags, bringsThreads) {
		return []string{"-Wl,--defsym=grader_has_threads=1"}
	}
	return nil
}

// gcc runs the driver on unit and any objects, with extra after the flags.
func (c Compiler) gcc(ctx context.Context, unit Unit, extra, wanted []string, objects ...sandbox.File) (sandbox.Outcome, error) {
	files, args := unit.layOut(objects)
	if c.Specs != "" {
		files, args = append(files, sandbox.File{Name: specsFile, Content: c.Specs}), append(args, "-specs=./"+specsFile)
	}
	outcome, err := c.Run(ctx, sandbox.Job{
		Args:   slices.Concat([]string{c.Path}, args, c.Flags(unit.Flags), extra),
		Env:    []string{"PATH=" + strings.Join(c.searchPath(), ":"), "TMPDIR=.", "LC_ALL=C", "SOURCE_DATE_EPOCH=0", fewerPageFaults},
		Files:  files,
		Wanted: wanted,
		Limits: sandbox.Limits{
			CPU: compileSeconds * time.Second, Wall: time.Minute,
			Memory: compileMegabytes << 20, Stack: 64 << 20, Output: 1 << 20, Disk: programMegabytes << 20,
		},
	})
	if err == nil && broke(outcome) {
		err = errors.New("gcc itself failed; check the machine's disk, memory and load: " + text.Line(text.Clip(outcome.Stderr, 3, 300)))
	}
	return outcome, err
}

// fewerPageFaults has gcc's heap grow in large pages, where glibc can.
const fewerPageFaults = "GLIBC_TUNABLES=glibc.malloc.top_pad=8000000:glibc.malloc.hugetlb=1"

// gcc's limits. A real exam answer needs a hundredth of each.
const (
	compileSeconds   = 10
	compileMegabytes = 1024
	programMegabytes = 64
)

// standard returns the name of the C that flags ask for, such as gnu17 or c90.
func standard(flags []string) string {
	name := "gnu17"
	for _, flag := range flags {
		if flag = strings.TrimLeft(flag, "-"); flag == "ansi" {
			name = "c90"
		} else if asked, ok := strings.CutPrefix(flag, "std="); ok {
			name = asked
		}
	}
	return name
}

// undefinedNames returns the library's symbols by the names that C gives them.
func undefinedNames(symbols []elf.Symbol) []string {
	var names []string
	for _, symbol := range symbols {
		if symbol.Section == elf.SHN_UNDEF && symbol.Name != "" {
			names = append(names, plainName(symbol.Name))
		}
	}
	return names
}

func plainName(symbol string) string {
	if symbol == "__assert_fail" {
		return "assert" // what that macro calls
	}
	for _, prefix := range []string{"__isoc99_", "__isoc23_", "__builtin_", "__libc_", "__xpg_", "__"} {
		if name, ok := strings.CutPrefix(symbol, prefix); ok {
			return name
		}
	}
	return symbol
}

// Object compiles a source of the grader's own, for the Others of a Unit.
func (c Compiler) Object(ctx context.Context, name, source string) (sandbox.File, error) {
	object := strings.TrimSuffix(name, ".c") + ".o"
	outcome, err := c.gcc(ctx, Unit{Name: name, Source: source, Flags: []string{"-O1"}}, []string{"-c"}, []string{object})
	if err != nil {
		return sandbox.File{}, err
	}
	if !outcome.Succeeded() {
		return sandbox.File{}, fmt.Errorf("gcc cannot compile the grader's %s: %s", name, text.Clip(tidyOutput(outcome.Stderr), 5, 500))
	}
	return sandbox.File{Name: object, Content: outcome.Files[0]}, nil
}
