//go:build linux

// Package rig runs the built binary in an examiner's folder, for the acceptance tests.
package rig

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"grader/grader/report"
	"grader/grader/result"
)

// Unavailable skips a test that this machine cannot run, except in CI, which
// must run them all.
func Unavailable(t testing.TB, why string) {
	t.Helper()
	if os.Getenv("GRADER_REQUIRE_ALL") != "" {
		t.Fatal(why)
	}
	t.Skip(why)
}

// Lengthy skips a test that takes too long for every change, unless GRADER_LENGTHY is set.
func Lengthy(t testing.TB) {
	t.Helper()
	if os.Getenv("GRADER_LENGTHY") == "" {
		t.Skip("it is lengthy; set GRADER_LENGTHY=1 to run it")
	}
}

// A Folder is an examiner's working directory, which other users can enter.
type Folder struct {
	T   testing.TB
	Dir string
	Env []string
	// UID, if not 0, is the user who runs the commands.
	UID uint32
}

func NewFolder(t testing.TB) *Folder {
	dir, err := os.MkdirTemp("", "exam-")
	Check(t, err)
	t.Cleanup(func() { os.RemoveAll(dir) })
	Check(t, os.Chmod(dir, 0o777))
	return &Folder{T: t, Dir: dir}
}

func Check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (f *Folder) Path(name string) string { return filepath.Join(f.Dir, name) }

func (f *Folder) Write(name, content string) {
	f.T.Helper()
	Check(f.T, os.MkdirAll(filepath.Dir(f.Path(name)), 0o777))
	Check(f.T, os.WriteFile(f.Path(name), []byte(content), 0o666))
}

func (f *Folder) Read(name string) string {
	f.T.Helper()
	return ReadFile(f.T, f.Path(name))
}

func ReadFile(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	Check(t, err)
	return string(data)
}

func (f *Folder) Command(args ...string) *exec.Cmd {
	cmd := exec.Command("grader", args...)
	cmd.Dir, cmd.Env = f.Dir, append(os.Environ(), f.Env...)
	if f.UID != 0 {
		cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: f.UID, Gid: f.UID}}
	}
	return cmd
}

// Try runs the grader and returns all that it printed, and its exit status.
func (f *Folder) Try(args ...string) (string, int) {
	f.T.Helper()
	var output bytes.Buffer
	cmd := f.Command(args...)
	cmd.Stdout, cmd.Stderr = &output, &output
	if err := cmd.Run(); err != nil {
		if _, exited := errors.AsType[*exec.ExitError](err); !exited {
			f.T.Fatal(err)
		}
	}
	return output.String(), cmd.ProcessState.ExitCode()
}

func (f *Folder) Run(args ...string) string {
	f.T.Helper()
	output, status := f.Try(args...)
	if status != 0 {
		f.T.Fatalf("grader %s: exit status %d\n%s", strings.Join(args, " "), status, output)
	}
	return output
}

func (f *Folder) Result(exam, student string) *result.Result {
	f.T.Helper()
	r, err := report.Read(f.Path("reports"), exam, student)
	Check(f.T, err)
	return r
}

// Practice returns a path inside the practice class.
func Practice(parts ...string) string {
	return filepath.Join(Repository(), "reference/testdata/practice-class", filepath.Join(parts...))
}

// Testdata returns a path inside the acceptance tests' data.
func Testdata(parts ...string) string {
	return filepath.Join(Repository(), "grader/acceptance/testdata", filepath.Join(parts...))
}

func PracticeSource(t testing.TB, id string) string {
	files, _ := filepath.Glob(Practice("submissions", id, "*.c"))
	return ReadFile(t, files[0])
}

// Replaced fails the test if there is nothing to replace.
func Replaced(t testing.TB, s, old, with string) string {
	t.Helper()
	if !strings.Contains(s, old) {
		t.Fatalf("%q is not in the text", old)
	}
	return strings.Replace(s, old, with, 1)
}

// Verdicts lists a result's distinct verdicts in the order they come.
func Verdicts(r *result.Result) string {
	var seen []string
	for _, c := range r.Cases {
		if !slices.Contains(seen, string(c.Verdict)) {
			seen = append(seen, string(c.Verdict))
		}
	}
	return strings.Join(seen, " ")
}

// EchoExam is an exam e whose answer to the input 3 is 3, with further settings.
func EchoExam(t testing.TB, settings string) *Folder {
	f := NewFolder(t)
	f.Write("grader.yaml", "exams: {e: {source: e.c, "+settings+"}}\n")
	f.Write("cases/e/a.in", "3\n")
	f.Write("cases/e/a.out", "3\n")
	return f
}

// Program is a program that reads n and then does body.
func Program(body string) string {
	return "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n#include <time.h>\n#include <unistd.h>\n" +
		"int main(void)\n{\nint n;\nscanf(\"%d\", &n);\n" + body + "\nreturn 0;\n}\n"
}

const Echo = `printf("%d\n", n);`

// Row returns a student's status and mark, and "review" if they are in the queue.
func (f *Folder) Row(exam, student string) string {
	f.T.Helper()
	for line := range strings.Lines(f.Read("reports/marks.csv")) {
		if cells := strings.Split(line, ","); cells[0] == student && cells[1] == exam {
			return strings.Join(strings.Fields(cells[2]+" "+cells[3]+" "+map[string]string{"true": "review"}[cells[6]]), " ")
		}
	}
	return "no row"
}

// Want checks pairs of a student and their row in the exam e.
func (f *Folder) Want(pairs ...string) {
	f.T.Helper()
	for pair := range slices.Chunk(pairs, 2) {
		if got := f.Row("e", pair[0]); got != pair[1] {
			f.T.Errorf("%s: got %q, want %q", pair[0], got, pair[1])
		}
	}
}

func Says(t testing.TB, text string, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(text, phrase) {
			t.Errorf("%q is not in:\n%s", phrase, text)
		}
	}
}

// Refuses runs a command that must stop with status 2, and checks what it says.
func (f *Folder) Refuses(phrase string, args ...string) {
	f.T.Helper()
	if output, status := f.Try(args...); status != 2 || !strings.Contains(output, phrase) {
		f.T.Errorf("exit status %d, want 2 and %q:\n%s", status, phrase, output)
	}
}

// Shell runs a script in the folder, and returns what it printed.
func (f *Folder) Shell(script string) string {
	cmd := exec.Command("sh", "-c", script)
	cmd.Dir, cmd.Env = f.Dir, append(os.Environ(), f.Env...)
	output, _ := cmd.CombinedOutput()
	return string(output)
}

// Privately is shell with mounts and process ids of its own, which needs root.
func (f *Folder) Privately(script string) string {
	f.T.Helper()
	if exec.Command("unshare", "-mpf", "--mount-proc", "true").Run() != nil {
		Unavailable(f.T, "private mounts need root")
	}
	f.Write("private.sh", script)
	return f.Shell("unshare -mpf --mount-proc sh private.sh")
}

// ReviewedClass has two banned programs, two that do not compile, and a right one.
func ReviewedClass(t testing.TB, settings string) *Folder {
	f := NewFolder(t)
	f.Write("grader.yaml", "roster: roster.csv\nexams:\n  q: {source: q.c, banned: [goto], "+settings+"}\n")
	f.Write("roster.csv", "id,name,section\nban1,Test Alpha,A\nban2,Test Bravo,B\nslip,Test Charlie,A\nlost,Test Delta,B\ngood,Test Echo,B\n")
	for _, n := range []string{"1", "2"} {
		f.Write("cases/q/"+n+".in", n+"\n")
		f.Write("cases/q/"+n+".out", n+"\n")
	}
	const right = "#include <stdio.h>\nint main(void)\n{\n\tint n;\n\tscanf(\"%d\", &n);\n\tprintf(\"%d\\n\", n);\n\treturn 0;\n}\n"
	banned := strings.Replace(right, "\treturn", "\tgoto end; end: return", 1)
	for student, source := range map[string]string{
		"ban1": banned, "ban2": banned, "good": right + "// By Test Echo </textarea><script>console.log(1)</script>\n",
		"slip": strings.Replace(right, "&n);", "&n)", 1), "lost": strings.Replace(right, "printf", "show_the_answer", 1),
	} {
		f.Write("class/"+student+"/q.c", source)
	}
	f.Run("run", "class", "--exam", "q")
	return f
}

// FaultyLines returns the source lines that the sanitizers blame.
func FaultyLines(r *result.Result) string {
	lines := strings.Split("\n"+string(r.Submission.Source), "\n")
	var blamed []string
	for _, m := range r.UndefinedBehaviour {
		blamed = append(blamed, lines[m.Line])
	}
	return strings.Join(blamed, "\n")
}

func WaitFor(t testing.TB, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(15 * time.Second); !done(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("gave up waiting for " + what)
		}
	}
}

func Timed(work func()) float64 {
	start := time.Now()
	work()
	return time.Since(start).Seconds()
}
