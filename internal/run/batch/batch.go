// Package batch saves the cost of starting a program, which is most of what a quick run
// costs. Several runs become one sandboxed job, in which runtime/batch.c forks for each.
//
// A program could take over that job, so it must gain nothing by it. The job holds no answers,
// and has a part of the time of one run. Only runs that exit well within every limit count,
// whether they are right or not; any other is run alone, where the launcher says how it ends.
package batch

import (
	"context"
	_ "embed"
	"encoding/binary"
	"regexp"
	"slices"
	"strings"
	"time"

	"grader/grader/sandbox"
)

// Runtime is the C source that every program is linked with.
//
//go:embed runtime/batch.c
var Runtime string

const (
	// Size is the most runs in a batch.
	Size = 20
	// A batch has this share of one run's time. It is lost if a run never ends.
	timeShare = 4
	mostTime  = 250 * time.Millisecond
	// Under a shorter limit, a batch would run out of time.
	leastLimit = 100 * time.Millisecond
	// A forked run seems to take a little less memory, so one that comes near the limit does not count.
	memoryShare = 2
	mostInput   = 1 << 20
	// mostStderr is as much as the launcher keeps.
	mostStderr = 64 << 10
)

// suits reports whether a program with these imports is alike in a batch and alone. One that lists its
// folder would see a file more, and a batch does not time sleep. A static program has no imports to go by.
func suits(imports []string) bool {
	return len(imports) > 0 && !slices.ContainsFunc(imports, listsOrSleeps.MatchString)
}

// listsOrSleeps matches families of names, such as opendir, scandir64, usleep and nanosleep.
var listsOrSleeps = regexp.MustCompile(`dir|dents|glob|ftw|fts_|sleep|poll|select`)

// together runs the first jobs as one, and returns the outcomes of those that ended plainly, up
// to the first that did not.
func together(ctx context.Context, run sandbox.Runner, jobs []sandbox.Job) ([]sandbox.Outcome, error) {
	whole := jobs[0]
	whole.Batch, whole.Stdin, whole.Wanted = true, "", []string{"grader-outcomes"}
	whole.Files = []sandbox.File{{Name: "grader-batch", Content: plan(jobs)}}
	whole.Limits.CPU = min(timeLimit(jobs[0])/timeShare, mostTime)
	whole.Limits.Wall = whole.Limits.CPU
	whole.Limits.Processes = 1 + len(jobs)
	for _, job := range jobs {
		whole.Limits.Output = max(whole.Limits.Output, job.Limits.Output)
	}
	outcome, err := run(ctx, whole)
	// On a busy machine, the launcher may stop a job late.
	if err != nil || outcome.Elapsed > timeLimit(jobs[0]) {
		return nil, err
	}
	return readOutcomes(outcome.Files[0], jobs), nil
}

func timeLimit(job sandbox.Job) time.Duration { return min(job.Limits.CPU, job.Limits.Wall) }

// joinable counts the first jobs that can be a batch. Arguments lie on the stack, so they must be the same.
func joinable(jobs []sandbox.Job) int {
	first := jobs[0]
	hasPattern := slices.ContainsFunc(first.Wanted, func(name string) bool { return strings.Contains(name, "*") })
	// Under Landlock, only the first process may read its own folder there.
	readsProc := strings.Contains(first.Program, "/proc")
	if hasPattern || readsProc || first.Limits.Sparse || timeLimit(first) < leastLimit {
		return 0
	}
	input := 0
	for i, job := range jobs {
		input += len(job.Stdin)
		for _, file := range job.Files {
			input += len(file.Content)
		}
		if input > mostInput || !slices.Equal(job.Args, first.Args) {
			return i
		}
	}
	return len(jobs)
}

const wordSize = 8

func plan(jobs []sandbox.Job) string {
	var b []byte
	number := func(n int) { b = binary.NativeEndian.AppendUint64(b, uint64(n)) }
	text := func(s string) {
		number(len(s))
		b = append(append(b, s...), make([]byte, wordSize-len(s)%wordSize)...)
	}
	number(len(jobs[0].Wanted))
	for _, name := range jobs[0].Wanted {
		text(name)
	}
	for _, job := range jobs {
		text(job.Stdin)
		number(len(job.Files))
		for _, file := range job.Files {
			text(file.Name)
			text(file.Content)
		}
	}
	return string(b)
}

// readOutcomes stops at a record that is broken, or that the job's limits would not allow.
func readOutcomes(records string, jobs []sandbox.Job) (outcomes []sandbox.Outcome) {
	r := &reader{rest: records}
	for _, job := range jobs {
		const highestStatus = 255
		var o sandbox.Outcome
		o.ExitStatus = int(r.number(highestStatus))
		o.Elapsed = time.Duration(r.number(job.Limits.CPU.Microseconds())) * time.Microsecond
		o.PeakMemory = r.number(job.Limits.Memory/memoryShare>>10) << 10
		o.Stdout = r.text(job.Limits.Output)
		o.Stderr = r.text(min(job.Limits.Disk, mostStderr))
		room := job.Limits.Disk
		for range job.Wanted {
			content := r.text(room)
			o.Files, room = append(o.Files, content), room-int64(len(content))
		}
		if r.failed {
			break
		}
		outcomes = append(outcomes, o)
	}
	return outcomes
}

// A reader fails for good at a value above the most that it is given, and then reads zeros.
type reader struct {
	rest   string
	failed bool
}

func (r *reader) take(size int64) string {
	r.failed = r.failed || size > int64(len(r.rest))
	if r.failed {
		return ""
	}
	taken := r.rest[:size]
	r.rest = r.rest[size:]
	return taken
}

func (r *reader) number(most int64) int64 {
	var word [wordSize]byte
	copy(word[:], r.take(wordSize))
	n := int64(binary.NativeEndian.Uint64(word[:]))
	r.failed = r.failed || n < 0 || n > most
	if r.failed {
		return 0
	}
	return n
}

// text returns a copy, which does not keep the other records in memory.
func (r *reader) text(most int64) string {
	size := r.number(most)
	text := r.take(size)
	r.take(wordSize - size%wordSize)
	return strings.Clone(text)
}
