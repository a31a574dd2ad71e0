// Package cc is what the grader asks of gcc: programs, diagnostics, banned
// constructs and sanitizer reports.
package cc

import (
	"context"
	"crypto/sha256"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"grader/grader/sandbox"
	"grader/internal/run/batch"
)

//go:embed runtime/keep_output.c
var keepOutputSource string

//go:embed runtime/scratch_files.c
var scratchFilesSource string

// A Toolchain is the machine's gcc.
type Toolchain struct {
	// Path is the driver, with links resolved.
	Path    string
	Version string
	// Identity changes whenever gcc, the libraries or our runtime may have.
	Identity string
	target   string
	Abilities
	// watchers holds the objects that watcher has made, by name.
	watchers sync.Map
}

// Abilities are what Probe finds out. They hold for as long as Identity does.
type Abilities struct {
	// Options lists the optional flags that this gcc takes.
	Options []string
	// Runtime is the object file of runtime/keep_output.c and batch.Runtime.
	Runtime string
	// ScratchFiles is that of runtime/scratch_files.c.
	ScratchFiles string
	// Tools are the folders of the assembler and the linker.
	Tools []string
	// Specs is a spec file that makes linking quicker, or is empty.
	Specs string
}

const (
	zeroInit    = "-ftrivial-auto-var-init=zero" // from gcc 12
	patternInit = "-ftrivial-auto-var-init=pattern"
	permissive  = "-fpermissive"  // from gcc 14, which otherwise refuses 1989's C
	goldLinker  = "-fuse-ld=gold" // the faster linker, where it is installed
)

const emptyProgram = "int main(void) { return 0; }"

// Find locates gcc. The Toolchain is of use once it has its Abilities.
func Find(ctx context.Context) (*Toolchain, error) {
	path, err := exec.LookPath("gcc")
	if err != nil {
		return nil, errors.New("gcc is not on the PATH; install it " +
			"(Debian and Ubuntu: `sudo apt install build-essential`; Fedora: `sudo dnf install gcc`)")
	}
	t := &Toolchain{Path: path}
	about, err := t.runUnconfined(ctx, "", "-v")
	if err != nil {
		return nil, fmt.Errorf("%s does not run; reinstall gcc: %w", path, err)
	}
	for line := range strings.Lines(about) {
		line = strings.TrimSpace(line)
		if driver, ok := strings.CutPrefix(line, "COLLECT_GCC="); ok && filepath.IsAbs(driver) {
			t.Path = driver // the real one, behind ccache and its like
		} else if target, ok := strings.CutPrefix(line, "Target: "); ok {
			t.target = target
		} else if version, ok := strings.CutPrefix(line, "gcc version "); ok {
			t.Version = "gcc " + version
		}
	}
	if t.Version == "" {
		return nil, fmt.Errorf("%s is not GNU gcc; install that, and put it first on the PATH", path)
	}
	if t.Path, err = filepath.EvalSymlinks(t.Path); err != nil {
		return nil, err
	}
	identity := sha256.New()
	fmt.Fprint(identity, about, keepOutputSource, batch.Runtime, scratchFilesSource)
	for _, file := range []string{t.Path, "/etc/ld.so.cache", "/usr/include"} {
		if info, err := os.Stat(file); err == nil {
			fmt.Fprint(identity, file, info.Size(), info.ModTime().UnixNano())
		}
	}
	t.Identity = fmt.Sprintf("%x", identity.Sum(nil))
	return t, nil
}

// Probe tries the optional flags and builds the runtime.
func (t *Toolchain) Probe(ctx context.Context) (Abilities, error) {
	dir, err := os.MkdirTemp("", "grader-probe-")
	if err != nil {
		return Abilities{}, err
	}
	defer os.RemoveAll(dir)
	var a Abilities
	for _, try := range [][]string{
		{zeroInit, "-fsyntax-only"}, {permissive, "-fsyntax-only"}, {goldLinker, "-o", filepath.Join(dir, "program")},
	} {
		if _, err := t.runUnconfined(ctx, emptyProgram, append(try, "-Werror", "-xc", "-")...); err == nil {
			a.Options = append(a.Options, try[0])
		}
	}
	for _, tool := range []string{"as", "ld"} {
		name, _ := t.runUnconfined(ctx, "", "-print-prog-name="+tool)
		if path, err := exec.LookPath(strings.TrimSpace(name)); err == nil {
			a.Tools = append(a.Tools, filepath.Dir(path))
		}
	}
	if slices.Contains(a.Options, goldLinker) {
		a.Specs = t.quickSpecs(ctx, dir)
	}
	if a.Runtime, err = t.object(ctx, dir, keepOutputSource+batch.Runtime); err == nil {
		a.ScratchFiles, err = t.object(ctx, dir, scratchFilesSource)
	}
	return a, err
}

// object compiles a source of our own in dir.
func (t *Toolchain) object(ctx context.Context, dir, source string) (string, error) {
	path := filepath.Join(dir, "runtime.o")
	if _, err := t.runUnconfined(ctx, source, "-std=gnu11", "-O1", "-fPIC", "-c", "-o", path, "-xc", "-"); err != nil {
		return "", fmt.Errorf("%s cannot compile; install the C library's headers "+
			"(Debian and Ubuntu: `sudo apt install build-essential`): %w", t.Path, err)
	}
	object, err := os.ReadFile(path)
	return string(object), err
}

// ZeroesVariables reports whether uninitialised variables can be made repeatable.
func (t *Toolchain) ZeroesVariables() bool { return slices.Contains(t.Options, zeroInit) }

// runUnconfined is for our own source only.
func (t *Toolchain) runUnconfined(ctx context.Context, source string, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, t.Path, args...)
	cmd.Env = []string{"LC_ALL=C", "PATH=" + os.Getenv("PATH"), "TMPDIR=" + os.TempDir()}
	cmd.Stdin = strings.NewReader(source)
	output, err := cmd.CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("%w\n%s", err, output)
	}
	return string(output), nil
}

// ProgramView is what a compiled program needs to run: libraries, and no shell.
func (t *Toolchain) ProgramView() sandbox.View {
	readable := []string{"/lib", "/lib64", "/usr/lib", "/usr/lib64", "/etc/ld.so.cache"}
	return sandbox.View{Readable: append(readable, t.installed("lib", "lib64", t.target)...)}
}

// CompilerView is what gcc needs to run.
func (t *Toolchain) CompilerView() sandbox.View {
	readable := slices.Concat(t.ProgramView().Readable, t.searchPath(), t.installed("libexec", "include"), []string{
		t.Path, "/usr/include", "/usr/libexec", "/etc/alternatives", "/etc/ld.so.conf", "/etc/ld.so.conf.d",
	})
	return sandbox.View{Readable: readable, Trusted: true}
}

// installed returns folders beside gcc's own bin, wherever that is.
func (t *Toolchain) installed(names ...string) []string {
	var paths []string
	for _, name := range names {
		if name != "" {
			paths = append(paths, filepath.Join(t.Path, "../..", name))
		}
	}
	return paths
}

func (t *Toolchain) searchPath() []string {
	return slices.Concat(t.Tools, []string{filepath.Dir(t.Path), "/usr/bin", "/bin"})
}
