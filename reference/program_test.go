package reference_test

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"grader/reference"
)

// A workshop builds and runs C programs for one paper, one at a time.
type workshop struct {
	t     *testing.T
	paper reference.Paper
	dir   string
}

func skipIfShort(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds and runs many programs")
	}
}

func newWorkshop(t *testing.T, p reference.Paper) *workshop {
	t.Helper()
	skipIfShort(t)
	w := &workshop{t, p, t.TempDir()}
	if out, err := exec.Command("gcc", "-c", "testdata/limits.c", "-o", w.path("limits.o")).CombinedOutput(); err != nil {
		t.Fatalf("gcc: %v\n%s", err, out)
	}
	return w
}

func (w *workshop) path(name string) string { return filepath.Join(w.dir, name) }

// build replaces the workshop's program. Its error holds gcc's messages.
func (w *workshop) build(source string) error {
	gcc := exec.Command("gcc", "-w", "-std=gnu17", "-fpermissive", "-x", "c", "-", "-x", "none", w.path("limits.o"), "-o", w.path("program"), "-lm")
	gcc.Stdin = strings.NewReader(source)
	if out, err := gcc.CombinedOutput(); err != nil {
		return errors.New(string(out))
	}
	return nil
}

func (w *workshop) buildFile(path string) {
	w.t.Helper()
	if err := w.build(readFile(w.t, path)); err != nil {
		w.t.Fatalf("%s: %v", path, err)
	}
}

// run returns what the program printed, and whether a signal ended it.
func (w *workshop) run(input string) (output string, killed bool) {
	name := map[string]string{"scrabble": "scrabble.txt", "checkers": "moves1.txt"}[w.paper.Name]
	if err := os.WriteFile(w.path(name), []byte(input), 0o644); err != nil {
		w.t.Fatal(err)
	}
	stdout, err := os.Create(w.path("stdout"))
	if err != nil {
		w.t.Fatal(err)
	}
	defer stdout.Close()
	program := exec.Command(w.path("program"))
	program.Dir, program.Stdout = w.dir, stdout
	if err := program.Run(); program.ProcessState == nil {
		w.t.Fatal(err)
	}
	return readFile(w.t, stdout.Name()), !program.ProcessState.Exited()
}

// fails reports whether the program would lose marks on an input for more
// than its format.
func (w *workshop) fails(input string) bool {
	output, killed := w.run(input)
	return killed || !w.paper.Judge(input, output).Right()
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// author names a program by its folder.
func author(path string) string { return filepath.Base(filepath.Dir(path)) }
