//go:build linux

package rig

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	// These are here so that go test runs again when they change.
	_ "grader/grader/cli"
	_ "grader/reference/checkers"
	_ "grader/reference/scrabble"
)

// Main builds the binary where any user can run it, puts it on the PATH, and runs a
// package's tests. It returns the exit status. Under -short it does nothing.
func Main(m *testing.M) int {
	flag.Parse()
	if testing.Short() {
		return 0
	}
	dir, err := os.MkdirTemp("", "grader-test-")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	os.Chmod(dir, 0o777)
	if err := provide(filepath.Join(dir, "grader")); err != nil {
		panic(err)
	}
	os.Setenv("PATH", dir+string(os.PathListSeparator)+os.Getenv("PATH"))
	os.Setenv("GRADER_CACHE", filepath.Join(dir, "cache"))
	// Tests kill servers, whose exit status then says nothing of a race.
	os.Setenv("GORACE", "atexit_sleep_ms=0 log_path="+filepath.Join(dir, "race"))

	status := m.Run()
	races, _ := filepath.Glob(filepath.Join(dir, "race.*"))
	for _, path := range races {
		report, _ := os.ReadFile(path)
		fmt.Printf("FAIL: the grader has a data race:\n%s", report)
		status = 1
	}
	return status
}

// provide builds the binary, unless GRADER_BINARY names one: for a machine that has no Go,
// or with the race detector.
func provide(path string) error {
	built := os.Getenv("GRADER_BINARY")
	if built != "" {
		return os.Symlink(built, path)
	}
	build := exec.Command("go", "build", "-buildvcs=false", "-o", path, ".")
	build.Dir = Repository()
	output, err := build.CombinedOutput()
	if err != nil {
		return fmt.Errorf("%w\n%s", err, output)
	}
	return nil
}

// Repository returns the folder of go.mod, above that of the test.
func Repository() string {
	dir, _ := os.Getwd()
	for filepath.Dir(dir) != dir {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			break
		}
		dir = filepath.Dir(dir)
	}
	return dir
}
