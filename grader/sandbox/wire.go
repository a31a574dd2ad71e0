package sandbox

import (
	"bufio"
	"encoding/binary"
	"errors"
	"io"
	"slices"
	"strings"
	"syscall"
	"time"
)

// appendJob encodes a job as launcher/wire.h reads it, for a launcher that
// holds the given program already.
func appendJob(b []byte, job Job, held string) []byte {
	l := job.Limits
	for _, n := range []int64{int64(l.CPU), int64(l.Wall), l.Memory, l.Stack, l.Output, l.Disk, int64(l.Processes), flag(l.Sparse)} {
		b = appendNumber(b, n)
	}
	for _, list := range [][]string{job.Args, job.Env, job.Wanted} {
		b = appendNumber(b, int64(len(list)))
		for _, item := range list {
			b = appendText(b, item)
		}
	}
	b = appendNumber(b, flag(job.Batch))
	b = appendNumber(b, flag(job.Program != ""))
	if job.Program == held {
		job.Program = ""
	}
	b = appendText(appendText(b, job.Program), job.Stdin)
	b = appendNumber(b, int64(len(job.Files)))
	for _, file := range job.Files {
		b = appendText(appendText(b, file.Name), file.Content)
	}
	return b
}

func flag(set bool) int64 {
	if set {
		return 1
	}
	return 0
}

func appendNumber(b []byte, n int64) []byte { return binary.NativeEndian.AppendUint64(b, uint64(n)) }
func appendText(b []byte, s string) []byte  { return append(appendNumber(b, int64(len(s))), s...) }

// An answer is an Outcome with what it takes to decide whether to trust it.
type answer struct {
	Outcome
	queued time.Duration
	forks  int64
}

// answerReader keeps the first error, after which it reads zeros.
type answerReader struct {
	from *bufio.Reader
	err  error
}

func (r *answerReader) number() int64 {
	var b [8]byte
	if r.err == nil {
		_, r.err = io.ReadFull(r.from, b[:])
	}
	return int64(binary.NativeEndian.Uint64(b[:]))
}

func (r *answerReader) text() string {
	left := int(r.number())
	if r.err != nil {
		return ""
	}
	var s strings.Builder
	s.Grow(left)
	for left > 0 && r.err == nil {
		var chunk []byte
		chunk, r.err = r.from.Peek(min(left, r.from.Size()))
		s.Write(chunk)
		left -= len(chunk)
		r.from.Discard(len(chunk))
	}
	return s.String()
}

func readAnswer(from *bufio.Reader, wanted int) (answer, error) {
	r := answerReader{from: from}
	if failure := r.text(); failure != "" {
		return answer{}, errors.New(failure)
	}
	var a answer
	a.Ending = Ending(r.number())
	status := r.number()
	a.Signal, a.ExitStatus = syscall.Signal(status&0x7f), int(status>>8&0xff)
	a.Elapsed = time.Duration(r.number() + r.number())
	a.queued = time.Duration(r.number())
	a.PeakMemory, a.forks = r.number(), r.number()
	a.Silent = time.Duration(r.number())
	a.Stdout, a.Stderr, a.Made = r.text(), r.text(), r.text()
	for range wanted {
		a.Files = append(a.Files, r.text())
	}
	if r.err != nil {
		return answer{}, errors.New("the launcher ended without an answer")
	}
	return a, nil
}

// Matched returns, in order of name, the files that a pattern in Job.Wanted has brought back.
func Matched(packed string) (files []File) {
	r := answerReader{from: bufio.NewReader(strings.NewReader(packed))}
	for {
		file := File{Name: r.text(), Content: r.text()}
		if r.err != nil {
			break
		}
		files = append(files, file)
	}
	slices.SortFunc(files, func(a, b File) int { return strings.Compare(a.Name, b.Name) })
	return files
}
