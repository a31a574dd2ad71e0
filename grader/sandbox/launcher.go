package sandbox

import (
	"bufio"
	"cmp"
	"context"
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
)

//go:embed launcher
var launcherSource embed.FS

// Version changes whenever the launcher's source does.
func Version() string {
	hash := sha256.New()
	entries, _ := launcherSource.ReadDir("launcher")
	for _, entry := range entries {
		content, _ := launcherSource.ReadFile("launcher/" + entry.Name())
		hash.Write(content)
	}
	return hex.EncodeToString(hash.Sum(nil))
}

// BuildLauncher compiles the launcher with the given gcc and returns the
// binary. gcc runs unconfined, on our own source.
func BuildLauncher(ctx context.Context, gcc string) (string, error) {
	dir, err := os.MkdirTemp("", "grader-build-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(dir)
	source, _ := fs.Sub(launcherSource, "launcher")
	if err := os.CopyFS(dir, source); err != nil {
		return "", err
	}
	build := exec.CommandContext(ctx, gcc, "-std=gnu11", "-pipe", "-w", "-o", "launcher", "launcher.c")
	build.Dir = dir
	if output, err := build.CombinedOutput(); err != nil {
		return "", fmt.Errorf("%s cannot build programs; install the C library's and the kernel's headers "+
			"(Debian and Ubuntu: `sudo apt install build-essential`): %v\n%s", gcc, err, output)
	}
	binary, err := os.ReadFile(filepath.Join(dir, "launcher"))
	return string(binary), err
}

// A launcher is one running copy of the C program.
type launcher struct {
	cmd      *exec.Cmd
	requests io.WriteCloser
	answers  *bufio.Reader
	dir      string // empty in the namespaces, which need none
	program  string // the last one sent, which it keeps
	buffer   []byte
}

func (s *Sandbox) start(view View, paths []string) (_ *launcher, err error) {
	l := &launcher{}
	if s.Kind != Namespaces {
		if l.dir, err = os.MkdirTemp(scratchDir(), "grader-"); err != nil {
			return nil, err
		}
		if l.dir, err = filepath.Abs(l.dir); err != nil {
			return nil, err
		}
		defer func() {
			if err != nil {
				os.Remove(l.dir)
			}
		}()
	}
	trust := "untrusted"
	if view.Trusted {
		trust = "trusted"
	}
	uid := spareUID()
	if l.cmd, err = launcherCommand(s.launcher, s.Kind, uid); err != nil {
		return nil, err
	}
	defer l.cmd.ExtraFiles[0].Close()
	l.cmd.Args = append([]string{"grader-launcher", string(s.Kind), strconv.Itoa(uid), trust, l.dir}, paths...)
	l.cmd.Env = []string{}
	if l.requests, err = l.cmd.StdinPipe(); err != nil {
		return nil, err
	}
	answers, err := l.cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	// Fd makes reads block. The answer then wakes its reader directly, and not through
	// Go's poller, which leaves a processor idle meanwhile.
	answers.(*os.File).Fd()
	l.answers = bufio.NewReaderSize(answers, 64<<10)
	if err := l.cmd.Start(); err != nil {
		if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
			err = pathErr.Err // the path is a descriptor's, and says nothing
		}
		return nil, fmt.Errorf("start the launcher: %w", err)
	}
	return l, nil
}

func (l *launcher) run(job Job) (answer, error) {
	l.buffer = appendJob(l.buffer[:0], job, l.program)
	l.program = cmp.Or(job.Program, l.program)
	// If the launcher has failed, the write fails too, but its answer says why.
	l.requests.Write(l.buffer)
	if cap(l.buffer) > 1<<20 {
		l.buffer = nil // a huge job is no reason to hold its memory
	}
	return readAnswer(l.answers, len(job.Wanted))
}

// hangUp makes the launcher end its job, clean up and exit. The grader's death
// closes the same pipe, so nothing outlives it.
func (l *launcher) hangUp() { l.requests.Close() }

func (l *launcher) close() {
	l.hangUp()
	io.Copy(io.Discard, l.answers)
	l.cmd.Wait()
	if l.dir != "" {
		os.RemoveAll(l.dir)
	}
}
