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

// echoExam is an exam e whose answer to the input 3 is 3, with further settings.
func echoExam(t testing.TB, settings string) *folder {
	f := newFolder(t)
	f.write("grader.yaml", "exams: {e: {source: e.c, "+settings+"}}\n")
	f.write("cases/e/a.in", "3\n")
	f.write("cases/e/a.out", "3\n")
	return f
}

// cProgram is a program that reads n and then does body.
func cProgram(body string) string {
	return "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n#include <time.h>\n#include <unistd.h>\n" +
		"int main(void)\n{\nint n;\nscanf(\"%d\", &n);\n" + body + "\nreturn 0;\n}\n"
}

const echo = `printf("%d\n", n);`

// row returns a student's status and mark, and "review" if they are in the queue.
func (f *folder) row(exam, student string) string {
	f.t.Helper()
	for line := range strings.Lines(f.read("reports/marks.csv")) {
		if cells := strings.Split(line, ","); cells[0] == student && cells[1] == exam {
			return strings.Join(strings.Fields(cells[2]+" "+cells[3]+" "+map[string]string{"true": "review"}[cells[6]]), " ")
		}
	}
	return "no row"
}

// want checks pairs of a student and their row in the exam e.
func (f *folder) want(pairs ...string) {
	f.t.Helper()
	for pair := range slices.Chunk(pairs, 2) {
		if got := f.row("e", pair[0]); got != pair[1] {
			f.t.Errorf("%s: got %q, want %q", pair[0], got, pair[1])
		}
	}
}

func says(t testing.TB, text string, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(text, phrase) {
			t.Errorf("%q is not in:\n%s", phrase, text)
		}
	}
}

// refuses runs a command that must stop with status 2, and checks what it says.
func (f *folder) refuses(phrase string, args ...string) {
	f.t.Helper()
	if output, status := f.try(args...); status != 2 || !strings.Contains(output, phrase) {
		f.t.Errorf("exit status %d, want 2 and %q:\n%s", status, phrase, output)
	}
}

// shell runs a script in the folder, and returns what it printed.
func (f *folder) shell(script string) string {
	cmd := exec.Command("sh", "-c", script)
	cmd.Dir, cmd.Env = f.dir, append(os.Environ(), f.env...)
	output, _ := cmd.CombinedOutput()
	return string(output)
}

// privately is shell with mounts and process ids of its own, which needs root.
func (f *folder) privately(script string) string {
	f.t.Helper()
	if exec.Command("unshare", "-mpf", "--mount-proc", "true").Run() != nil {
		unavailable(f.t, "private mounts need root")
	}
	f.write("private.sh", script)
	return f.shell("unshare -mpf --mount-proc sh private.sh")
}
