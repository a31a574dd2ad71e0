//go:build linux

package acceptance

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	// These are here so that go test runs again when they change.
	_ "grader/grader/cli"
	_ "grader/reference/checkers"

	"grader/grader/report"
	"grader/grader/result"
)

// TestMain builds the binary where any user can run it, and puts it on the PATH.
func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "grader-test-")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	os.Chmod(dir, 0o755)
	if output, err := exec.Command("go", "build", "-o", filepath.Join(dir, "grader"), "../..").CombinedOutput(); err != nil {
		panic(fmt.Sprintf("%v\n%s", err, output))
	}
	os.Setenv("PATH", dir+string(os.PathListSeparator)+os.Getenv("PATH"))
	os.Setenv("GRADER_CACHE", filepath.Join(dir, "cache"))
	m.Run()
}

// unavailable skips a test that this machine cannot run, except in CI, which
// must run them all.
func unavailable(t testing.TB, why string) {
	t.Helper()
	if os.Getenv("GRADER_REQUIRE_ALL") != "" {
		t.Fatal(why)
	}
	t.Skip(why)
}

// A folder is an examiner's working directory, which other users can enter.
type folder struct {
	t   testing.TB
	dir string
	env []string
	// uid, if not 0, is the user who runs the commands.
	uid uint32
}

func newFolder(t testing.TB) *folder {
	dir, err := os.MkdirTemp("", "exam-")
	check(t, err)
	t.Cleanup(func() { os.RemoveAll(dir) })
	check(t, os.Chmod(dir, 0o777))
	return &folder{t: t, dir: dir}
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (f *folder) path(name string) string { return filepath.Join(f.dir, name) }

func (f *folder) write(name, content string) {
	f.t.Helper()
	check(f.t, os.MkdirAll(filepath.Dir(f.path(name)), 0o777))
	check(f.t, os.WriteFile(f.path(name), []byte(content), 0o666))
}

func (f *folder) read(name string) string {
	f.t.Helper()
	return readFile(f.t, f.path(name))
}

func readFile(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	check(t, err)
	return string(data)
}

func (f *folder) command(args ...string) *exec.Cmd {
	cmd := exec.Command("grader", args...)
	cmd.Dir, cmd.Env = f.dir, append(os.Environ(), f.env...)
	if f.uid != 0 {
		cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: f.uid, Gid: f.uid}}
	}
	return cmd
}

// try runs the grader and returns all that it printed, and its exit status.
func (f *folder) try(args ...string) (string, int) {
	f.t.Helper()
	var output bytes.Buffer
	cmd := f.command(args...)
	cmd.Stdout, cmd.Stderr = &output, &output
	if err := cmd.Run(); err != nil {
		if _, exited := errors.AsType[*exec.ExitError](err); !exited {
			f.t.Fatal(err)
		}
	}
	return output.String(), cmd.ProcessState.ExitCode()
}

func (f *folder) run(args ...string) string {
	f.t.Helper()
	output, status := f.try(args...)
	if status != 0 {
		f.t.Fatalf("grader %s: exit status %d\n%s", strings.Join(args, " "), status, output)
	}
	return output
}

func (f *folder) result(exam, student string) *result.Result {
	f.t.Helper()
	r, err := report.Read(f.path("reports"), exam, student)
	check(f.t, err)
	return r
}

// practice returns a path inside the practice class.
func practice(t testing.TB, parts ...string) string {
	dir, err := filepath.Abs("../../reference/testdata/practice-class")
	check(t, err)
	return filepath.Join(append([]string{dir}, parts...)...)
}

func practiceSource(t testing.TB, id string) string {
	files, _ := filepath.Glob(practice(t, "submissions", id, "*.c"))
	return readFile(t, files[0])
}

// replaced fails the test if there is nothing to replace.
func replaced(t testing.TB, s, old, with string) string {
	t.Helper()
	if !strings.Contains(s, old) {
		t.Fatalf("%q is not in the text", old)
	}
	return strings.Replace(s, old, with, 1)
}

// verdicts lists a result's distinct verdicts in the order they come.
func verdicts(r *result.Result) string {
	var seen []string
	for _, c := range r.Cases {
		if !slices.Contains(seen, string(c.Verdict)) {
			seen = append(seen, string(c.Verdict))
		}
	}
	return strings.Join(seen, " ")
}
