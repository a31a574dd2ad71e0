package cc

import (
	"context"
	"debug/dwarf"
	"debug/elf"
	"errors"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"grader/grader/result"
	"grader/grader/sandbox"
	"grader/grader/text"
)

// ErrNoSanitizers means that gcc's sanitizer libraries are missing.
var ErrNoSanitizers = errors.New("gcc's sanitizer libraries are missing or do not start " +
	"(Fedora: `sudo dnf install libasan libubsan`; Debian and Ubuntu: `sudo apt install build-essential`)")

// Sanitized is a program built with ASan and UBSan, whose uninitialised
// variables hold a pattern instead of zero.
type Sanitized struct {
	Binary string
	unit   *Unit
	debug  *dwarf.Data
}

// Sanitize builds a unit that compiles once more, to find its undefined behaviour.
func (c Compiler) Sanitize(ctx context.Context, unit Unit) (*Sanitized, error) {
	return c.sanitize(ctx, unit, []string{"-fsanitize=address,undefined,bounds-strict", "-fsanitize-recover=address"})
}

func (c Compiler) sanitize(ctx context.Context, unit Unit, checks []string, objects ...sandbox.File) (*Sanitized, error) {
	// Position-independent programs hang in ASan on some kernels.
	flags := slices.Concat([]string{"-w", "-O0", "-g", "-fno-pie", "-no-pie", "-fno-common"}, checks, []string{mathsLibrary, "-o", "program"})
	if c.ZeroesVariables() {
		flags = append(flags, patternInit)
	}
	outcome, err := c.gcc(ctx, unit, flags, []string{"program"}, append(c.scratchFiles(unit), objects...)...)
	switch {
	case err != nil:
		return nil, err
	case lacksLibrary(outcome):
		return nil, ErrNoSanitizers
	case !outcome.Succeeded():
		return nil, errors.New("the program does not build with the sanitizers")
	}
	debug, err := debugData(outcome.Files[0])
	return &Sanitized{Binary: outcome.Files[0], unit: &unit, debug: debug}, err
}

// Adapt gives a job the room and the settings that the sanitizers need.
func (s *Sanitized) Adapt(job sandbox.Job) sandbox.Job { return s.adapt(job, "halt_on_error=0") }

func (s *Sanitized) adapt(job sandbox.Job, options string) sandbox.Job {
	job.Env = append(slices.Clone(job.Env), "ASAN_OPTIONS=detect_leaks=0:"+options+":symbolize=0:handle_abort=1:"+
		"allocator_may_return_null=1:print_legend=0:quarantine_size_mb=16")
	job.Limits.CPU *= 3
	job.Limits.Wall *= 3
	job.Limits.Memory *= 2
	job.Limits.Stack *= 2
	// Only one process's memory can be watched.
	job.Limits.Sparse, job.Limits.Processes = true, 1
	return job
}

var (
	runtimeError = regexp.MustCompile(`([^\s:]+):(\d+):\d+: runtime error: (.*)`)
	addressError = regexp.MustCompile(`ERROR: AddressSanitizer: (?:attempting )?([\w-]+)`)
	anyError     = regexp.MustCompile(runtimeError.String() + "|" + addressError.String())
	stackFrame   = regexp.MustCompile(`#\d+ 0x([0-9a-f]+)`)
	nearVariable = regexp.MustCompile(`global variable '(\w+)'|'(\w+)' \(line \d+\) <==`)
	badIndex     = regexp.MustCompile(`^index (-?\d+) out of bounds for type '[^\[]*\[(\d+|\*)\]`)
	anyAddress   = regexp.MustCompile(`( to| at)?( address)? 0x[0-9a-f]+`)
)

// FailedToStart reports whether the sanitizers themselves could not run.
func (s *Sanitized) FailedToStart(outcome sandbox.Outcome) bool {
	return outcome.Stdout == "" && slices.ContainsFunc(
		[]string{"error while loading shared libraries", "CHECK failed", "ReserveShadowMemoryRange failed", "Shadow memory range"},
		func(sign string) bool { return strings.Contains(outcome.Stderr, sign) })
}

// Findings reads what the sanitizers wrote to standard error, one message a line. They
// are in the order in which they happened, except that an overrun may be harmless, so
// the line at which the program died comes first.
func (s *Sanitized) Findings(stderr string) []result.Message {
	var findings []result.Message
	add := func(at result.Message, message string) int {
		known := slices.IndexFunc(findings, func(m result.Message) bool { return m.Line == at.Line && m.File == at.File })
		if known < 0 && len(findings) < mostFindings && (at.Line > 0 || findings == nil) {
			at.Message = result.Text(text.Clip(text.Line(message), 1, 300))
			known, findings = len(findings), append(findings, at)
		}
		return known
	}
	starts := anyError.FindAllStringIndex(stderr, 10*mostFindings)
	for i, start := range starts {
		report := stderr[start[0]:]
		if i+1 < len(starts) {
			report = stderr[start[0]:starts[i+1][0]]
		}
		if m := addressError.FindStringSubmatch(report); m != nil {
			at := add(s.firstOwnLine(report), explainAddressError(m[1], report))
			if at > 0 && slices.Contains([]string{"SEGV", "FPE", "stack-overflow"}, m[1]) {
				findings[0], findings[at] = findings[at], findings[0]
			}
		} else if m := runtimeError.FindStringSubmatch(report); m != nil && s.unit.fileIndex(m[1]) >= 0 {
			line, _ := strconv.Atoi(m[2])
			add(result.Message{File: s.unit.shown(path.Base(m[1])), Line: line}, explainRuntimeError(m[3]))
		}
	}
	return findings
}

// firstOwnLine finds the innermost frame of a stack trace in the student's files.
func (s *Sanitized) firstOwnLine(report string) result.Message {
	trace, _, _ := strings.Cut(report, "\n\n")
	for _, m := range stackFrame.FindAllStringSubmatch(trace, -1) {
		address, _ := strconv.ParseUint(m[1], 16, 64)
		if at := s.unit.lineAt(s.debug, address); at.Line > 0 {
			return at
		}
	}
	return result.Message{}
}

func debugData(binary string) (*dwarf.Data, error) {
	file, err := elf.NewFile(strings.NewReader(binary))
	if err != nil {
		return nil, err
	}
	return file.DWARF()
}

// lineAt returns the author's line that has the code at an address, or line 0.
func (u Unit) lineAt(debug *dwarf.Data, address uint64) result.Message {
	compiled, err := debug.Reader().SeekPC(address)
	if err != nil {
		return result.Message{}
	}
	var entry dwarf.LineEntry
	if lines, _ := debug.LineReader(compiled); lines == nil || lines.SeekPC(address, &entry) != nil || entry.File == nil || u.fileIndex(entry.File.Name) < 0 {
		return result.Message{}
	}
	return result.Message{File: u.shown(path.Base(entry.File.Name)), Line: entry.Line}
}

// patternAsInt is what an int holds when gcc has filled it with its pattern.
const patternAsInt = "-16843010"

func explainRuntimeError(message string) string {
	m := badIndex.FindStringSubmatch(message)
	switch {
	case strings.Contains(message, patternAsInt), strings.Contains(message, "0xfefefefe"):
		return "A variable is used here before it has been given a value."
	case m != nil && m[2] == "*":
		return "Index " + m[1] + " is outside the array."
	case m != nil:
		size, _ := strconv.Atoi(m[2])
		return "Index " + m[1] + " is outside the array, whose indexes run from 0 to " + strconv.Itoa(size-1) + "."
	case strings.Contains(message, "null pointer"):
		return "A null pointer is used. Check where it got its value."
	case strings.Contains(message, "division by zero"):
		return "A number is divided by zero."
	case strings.Contains(message, "signed integer overflow"):
		return "The result is too large for its type: " + strings.TrimPrefix(message, "signed integer overflow: ") + "."
	}
	return "Undefined behaviour: " + anyAddress.ReplaceAllString(message, "") + "."
}

func explainAddressError(kind, report string) string {
	access := "reads"
	if strings.Contains(report, "WRITE") {
		access = "writes"
	}
	switch {
	case strings.HasSuffix(kind, "buffer-overflow"), strings.HasSuffix(kind, "buffer-underflow"):
		array := "an array"
		if m := nearVariable.FindStringSubmatch(report); m != nil {
			array = "'" + m[1] + m[2] + "'"
		}
		return "This " + access + " outside " + array + ". Check its size and the index; a string needs one more byte for its '\\0'."
	case kind == "stack-overflow":
		return "The stack runs out here, through endless recursion or a huge local array."
	case strings.Contains(kind, "use-after"):
		return "This " + access + " memory that has been freed or has gone out of scope."
	case strings.Contains(kind, "free"):
		return "This frees memory that is already free, or never came from malloc."
	case strings.HasSuffix(kind, "overlap"):
		return "This copies between two places that overlap."
	case kind == "FPE":
		return "A number is divided by zero."
	case kind == "ABRT":
		return "The program aborts here."
	case strings.Contains(report, "zero page"):
		return "This " + access + " through a null pointer. Check what fopen or strtok returned, and that scanf is given addresses (&x)."
	}
	return "This " + access + " through a pointer that points at nothing valid."
}

// Uninitialised asks gcc's optimiser where variables may be read before they are set.
func (c Compiler) Uninitialised(ctx context.Context, unit Unit) ([]result.Message, error) {
	flags := []string{"-S", "-O2", "-Wno-error", "-Wuninitialized", "-Wmaybe-uninitialized"}
	outcome, err := c.gcc(ctx, unit, flags, nil)
	var found []result.Message
	for _, d := range parseDiagnostics(unit.withoutGivenText(tidyOutput(outcome.Stderr)), unit) {
		if variable, _, ok := strings.Cut(string(d.Message), " "); ok && strings.HasSuffix(string(d.Message), "uninitialized]") {
			message := variable + " is read uninitialised, before it has been given a value."
			found = append(found, result.Message{File: d.File, Line: d.Line, Message: result.Text(message)})
		}
	}
	return found, err
}
