package cc

import (
	"cmp"
	"context"
	_ "embed"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"grader/grader/result"
	"grader/grader/sandbox"
	"grader/grader/text"
)

//go:embed runtime/misuse.c
var misuseSource string

// A MisuseFinder is a program rebuilt to stop at its first use of memory out of
// bounds, after free or through a bad pointer.
type MisuseFinder struct{ built *Sanitized }

// FindMisuse returns ErrNoSanitizers if gcc lacks them.
func (c Compiler) FindMisuse(ctx context.Context, unit Unit) (*MisuseFinder, error) {
	watcher, err := c.watcher(ctx, "grader-misuse.c", misuseSource)
	if err != nil {
		return nil, err
	}
	// Unlike bounds-strict, bounds lets a structure's last array run on into a larger block.
	checks := []string{"-fsanitize=address,bounds", "-fno-sanitize-recover=all", "-fno-omit-frame-pointer", "-U__SANITIZE_ADDRESS__", "-Wl,--wrap=malloc,--wrap=calloc"}
	built, err := c.sanitize(ctx, unit, checks, watcher)
	if err != nil {
		return nil, err
	}
	return &MisuseFinder{built}, nil
}

// Run repeats a job of the plain program, and returns its first memory error or nil.
// The error has line 0 if none of the author's lines has a part in it. Run reports
// whether it could follow the program as far as an error or the end, and returns
// ErrNoSanitizers if they did not start.
func (f *MisuseFinder) Run(ctx context.Context, run sandbox.Runner, job sandbox.Job) (misuse *result.Message, followed bool, err error) {
	const sanitizersOwnMemory = 128 << 20
	limits := job.Limits
	job.Program, job.Wanted = f.built.Binary, []string{"grader-misuse"}
	job = f.built.adapt(job, "halt_on_error=1:detect_stack_use_after_return=1")
	job.Limits.CPU, job.Limits.Wall = watchedSlowdown*limits.CPU, watchedSlowdown*limits.Wall
	job.Limits.Memory += sanitizersOwnMemory
	job.Limits.Disk += reportSize
	outcome, err := run(ctx, job)
	if err != nil {
		return nil, false, err
	}
	report, started := strings.CutPrefix(outcome.Files[0], "started\n")
	if !started && outcome.Ending == sandbox.Finished {
		return nil, false, ErrNoSanitizers
	}
	misuse = f.read(report)
	// ASan's own troubles are on standard error alone, as is a report whose file could not be written.
	sanitizerSpoke := strings.Contains(outcome.Stderr, "AddressSanitizer") || runtimeError.MatchString(outcome.Stderr)
	gaveUp := outcome.ExitStatus != 0 && sanitizerSpoke
	reachedEnd := report == "" && outcome.Ending == sandbox.Finished && outcome.Signal == 0 && !gaveUp
	return misuse, misuse != nil || reachedEnd, nil
}

var (
	isAccess    = regexp.MustCompile(`(READ|WRITE) of size`)
	blockBounds = regexp.MustCompile(`0x([0-9a-f]+) is located .* of (\d+)-byte region \[0x([0-9a-f]+),`)
)

// isMisuse is false of what else ASan reports, such as a division by zero or a full stack.
func isMisuse(kind string) bool {
	isOutOfBounds := strings.Contains(kind, "-buffer-") || kind == "negative-size-param"
	isAfterFree := strings.Contains(kind, "use-after") || kind == "double-free"
	isBadPointer := slices.Contains([]string{"SEGV", "BUS", "free", "unknown-crash"}, kind)
	return isOutOfBounds || isAfterFree || isBadPointer
}

func (f *MisuseFinder) read(report string) *result.Message {
	index := runtimeError.FindStringSubmatch(report)
	if index != nil {
		return f.readIndex(index[1], index[2], index[3])
	}
	report = asOverrunOfEmptyBlock(report)
	kind := addressError.FindStringSubmatch(report)
	if kind == nil || !isMisuse(kind[1]) {
		return nil
	}
	used, freed, allocated := f.built.firstOwnLine(report), f.lineAfter(report, "freed by thread"), f.lineAfter(report, "allocated by thread")
	message := explainAddressError(kind[1], f.withoutGivenNames(report)) + describeBlock(report, freed, allocated)
	if used.Line == 0 {
		message = "The examiner's code goes wrong on what your code left it: it" + strings.TrimPrefix(message, "This")
	}
	at := cmp.Or(used, freed, allocated)
	at.Message = result.Text(text.Clip(text.Line(message), 1, 400))
	return &at
}

// asOverrunOfEmptyBlock rewords the report of the one byte that runtime/misuse.c poisons.
func asOverrunOfEmptyBlock(report string) string {
	const poisoned = "use-after-poison"
	if !strings.Contains(report, poisoned) {
		return report
	}
	return strings.NewReplacer(poisoned, "heap-buffer-overflow", " 1-byte region", " 0-byte region").Replace(report)
}

// readIndex reads UBSan's report of an index that is outside an array.
func (f *MisuseFinder) readIndex(file, line, message string) *result.Message {
	unit := f.built.unit
	message = text.Clip(text.Line(explainRuntimeError(message)), 1, 300)
	number, _ := strconv.Atoi(line)
	own := unit.fileIndex(file)
	if own < 0 || number > strings.Count(unit.Files()[own].Content, "\n")+1 {
		return &result.Message{Message: result.Text("The examiner's code goes wrong on what your code left it. " + message)}
	}
	return new(unit.Place(own, number, message))
}

// lineAfter returns the author's line in the stack trace under a heading, or line 0.
func (f *MisuseFinder) lineAfter(report, heading string) result.Message {
	_, trace, _ := strings.Cut(report, heading)
	return f.built.firstOwnLine(trace)
}

// withoutGivenNames keeps the names of the examiner's variables from the student.
func (f *MisuseFinder) withoutGivenNames(report string) string {
	own := Unit{Source: f.built.unit.Source, Own: f.built.unit.Own}
	return nearVariable.ReplaceAllStringFunc(report, func(mention string) string {
		m := nearVariable.FindStringSubmatch(mention)
		if regexp.MustCompile(`\b` + m[1] + m[2] + `\b`).MatchString(own.Text()) {
			return mention
		}
		return ""
	})
}

// describeBlock says where a bad access falls in a block from malloc, and what became of the block.
func describeBlock(report string, freed, allocated result.Message) string {
	bounds := blockBounds.FindStringSubmatch(report)
	if bounds == nil {
		return ""
	}
	address, _ := strconv.ParseInt(bounds[1], 16, 64)
	size, _ := strconv.Atoi(bounds[2])
	start, _ := strconv.ParseInt(bounds[3], 16, 64)
	said := " The block has " + text.Count(size, "byte")
	if allocated.Line > 0 {
		said += ", from " + result.Place(allocated.File, allocated.Line)
	}
	if freed.Line > 0 {
		said += ", and was freed on " + result.Place(freed.File, freed.Line)
	} else if isAccess.MatchString(report) {
		said += fmt.Sprintf(", and the access is at offset %d", address-start)
	}
	return said + "."
}
