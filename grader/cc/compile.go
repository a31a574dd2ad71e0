package cc

import (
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

// A Unit is one source file and the exam's flags for it.
type Unit struct {
	Name string
	// Source comes from Normalise.
	Source string
	Flags  []string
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
	// Imports are the library's symbols that the program uses.
	Imports []string
	// StaticSize is the memory that its code and global variables take.
	StaticSize int64
}

// Normalise returns a saved source file as gcc should see it. Line numbers stay.
func Normalise(data []byte) string {
	return strings.TrimRight(text.Normalise(data), "\x1a") // DOS's end-of-file mark
}

// Compile builds a program. Source that does not compile is a Build with a
// Failure; an error means that the grader could not tell.
func (c Compiler) Compile(ctx context.Context, unit Unit) (Build, error) {
	if what := notC(unit.Source); what != "" {
		return Build{Unit: unit, Failure: what}, nil
	}
	build, err := c.link(ctx, unit)
	if err != nil || build.Failure == "" || len(build.Diagnostics) == 0 {
		return build, err
	}
	// Today's C library declares names, such as getline and y1, that were free
	// when the program was written; the standard's own headers do not.
	strict := unit
	strict.Flags = append(slices.Clone(unit.Flags), strictStandard(unit.Flags), "-fgnu89-inline")
	second, err := c.link(ctx, strict)
	if err != nil || second.Failure == "" {
		second.Strict = true
		return second, err
	}
	return build, nil
}

// CheckFlags returns an error if flags would fail even a faultless program.
func (c Compiler) CheckFlags(ctx context.Context, flags []string) error {
	build, err := c.link(ctx, Unit{Name: "empty.c", Source: "int main(void)\n{\n\treturn 0;\n}\n", Flags: flags})
	if err == nil && build.Failure != "" {
		err = fmt.Errorf("gcc cannot build even an empty program with these flags:\n%s", build.Output)
	}
	return err
}

// Flags returns all that gcc is given for an exam's flags, which come last and win.
func (t *Toolchain) Flags(exam []string) []string {
	options := slices.Clone(t.Options)
	if slices.Contains(exam, "-pedantic-errors") {
		options = slices.DeleteFunc(options, func(option string) bool { return option == permissive })
	}
	return slices.Concat(options, []string{"-fmax-errors=20"}, exam)
}

func (c Compiler) link(ctx context.Context, unit Unit) (Build, error) {
	runtime := sandbox.File{Name: "grader-runtime.o", Content: c.Runtime}
	outcome, err := c.gcc(ctx, unit, []string{"-o", "program"}, []string{"program"}, runtime)
	if err != nil {
		return Build{}, err
	}
	build := Build{Unit: unit, Output: tidyOutput(outcome.Stderr)}
	build.Diagnostics = parseDiagnostics(build.Output, unit)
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

// gcc runs the driver on unit and any objects, with extra after the flags.
func (c Compiler) gcc(ctx context.Context, unit Unit, extra, wanted []string, objects ...sandbox.File) (sandbox.Outcome, error) {
	files := append([]sandbox.File{{Name: unit.Name, Content: unit.Source}}, objects...)
	args := []string{c.Path}
	for _, file := range files {
		args = append(args, file.Name)
	}
	outcome, err := c.Run(ctx, sandbox.Job{
		Args:   slices.Concat(args, c.Flags(unit.Flags), extra),
		Env:    []string{"PATH=" + strings.Join(c.searchPath(), ":"), "TMPDIR=.", "LC_ALL=C", "SOURCE_DATE_EPOCH=0"},
		Files:  files,
		Wanted: wanted,
		Limits: sandbox.Limits{
			CPU: compileSeconds * time.Second, Wall: time.Minute,
			Memory: compileMegabytes << 20, Stack: 64 << 20, Output: 1 << 20, Disk: programMegabytes << 20,
		},
	})
	if err == nil && Broke(outcome) {
		err = errors.New("gcc itself failed; check the machine's disk, memory and load: " + text.Line(text.Clip(outcome.Stderr, 3, 300)))
	}
	return outcome, err
}

// gcc's limits. A real exam answer needs a hundredth of each.
const (
	compileSeconds   = 10
	compileMegabytes = 1024
	programMegabytes = 64
)

// Broke reports whether a run of gcc failed for the machine's reasons.
func Broke(outcome sandbox.Outcome) bool {
	if !outcome.Repeatable() {
		return true
	}
	return outcome.Ending == sandbox.Finished && !outcome.Succeeded() && gccSays(outcome,
		"Killed signal terminated program", "terminated with signal 9", ": cannot execute '", ": No space left on device",
		": Disk quota exceeded", ": Resource temporarily unavailable", ": Too many open files\n", ": Input/output error")
}

// gccSays reports whether any of the phrases is in gcc's own words, as opposed
// to what it quotes of the source.
func gccSays(outcome sandbox.Outcome, phrases ...string) bool {
	for line := range strings.Lines(outcome.Stderr) {
		quotes := strings.HasPrefix(line, " ") || strings.Contains(line, "#")
		if !quotes && slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(line, phrase) }) {
			return true
		}
	}
	return false
}

// exhaustion says which of gcc's limits the source ran into, if any. gcc calls
// these internal errors.
func exhaustion(outcome sandbox.Outcome) string {
	switch {
	case outcome.Ending == sandbox.OutOfCPU:
		return fmt.Sprintf("Compiling it takes more than %d seconds.", compileSeconds)
	case outcome.Ending == sandbox.TooMuchOutput:
		return "Compiling it prints messages without end."
	case outcome.Ending == sandbox.TooMuchDisk, gccSays(outcome, "File size limit exceeded"):
		return fmt.Sprintf("The compiled program would be over %d MB; look for a huge array with initial values.", programMegabytes)
	case gccSays(outcome, "out of memory allocating", "memory exhausted"):
		return fmt.Sprintf("Compiling it takes more than %d MB of memory; look for a huge array or #include.", compileMegabytes)
	case gccSays(outcome, "relocation truncated to fit", "relocation overflow"):
		return "Its global variables take over 2 GB; look for a huge array."
	}
	return ""
}

// strictStandard returns the flag for the same C without GNU's additions.
func strictStandard(flags []string) string {
	standard := "17"
	for _, flag := range flags {
		if name, ok := strings.CutPrefix(flag, "-std="); ok && !strings.HasPrefix(name, "iso") {
			standard = strings.TrimPrefix(strings.TrimPrefix(name, "gnu"), "c")
		}
	}
	return "-std=c" + standard
}

// notC says what a file is, if that is plainly not C.
func notC(source string) string {
	if strings.TrimSpace(source) == "" {
		return "The file is empty."
	}
	for _, format := range [][2]string{
		{"PK\x03\x04", "a Word document or a zip archive"}, {"\xd0\xcf\x11\xe0", "a Word document"},
		{`{\rtf`, "a rich-text document"}, {"%PDF-", "a PDF document"}, {"\x7fELF", "a compiled program"},
	} {
		if strings.HasPrefix(source, format[0]) {
			return "The file is " + format[1] + ", not C source saved as plain text."
		}
	}
	if IsBinary(source) {
		return "The file holds binary data, not C source saved as plain text."
	}
	return ""
}

// IsBinary reports whether source is too full of control bytes to be text.
func IsBinary(source string) bool {
	source = strings.TrimRight(source, "\x00") // padding, which gcc passes over
	controls := 0
	for i := range len(source) {
		if c := source[i]; c < '\t' || '\r' < c && c < ' ' {
			controls++
		}
	}
	return controls*20 > len(source)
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
	for _, prefix := range []string{"__isoc99_", "__isoc23_", "__builtin_", "__libc_", "__xpg_", "__"} {
		if name, ok := strings.CutPrefix(symbol, prefix); ok {
			return name
		}
	}
	return symbol
}
