//go:build linux

package classes_test

import (
	. "grader/internal/rig"

	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// BenchmarkFunctions marks 100 right answers to five functions on the same 250 calls: once
// under `functions:`, and once as one program under a driver that an examiner has written.
func BenchmarkFunctions(b *testing.B) {
	f, r := NewFolder(b), race{}
	f.Env = []string{"GRADER_CACHE=" + f.Path("cache")}
	for _, name := range []string{"five.c", "five.h", "driver.c", "grader.yaml", "driven.yaml"} {
		f.Write(name, ReadFile(b, Testdata("five-functions", name)))
	}
	for i := range 100 {
		f.Write(fmt.Sprintf("class/u%04d/five.c", i), fmt.Sprintf("%s\nint student_%d;\n", f.Read("five.c"), i))
	}
	f.Run("gen-cases", "--exam", "five", "--seed", "1")
	calls, _ := filepath.Glob(f.Path("cases/five/*/*.in"))
	for i, path := range calls {
		f.Write(fmt.Sprintf("cases/driven/%d.in", i), forDriver(ReadFile(b, path)))
	}
	for b.Loop() {
		forget(f)
		r.time("functions", func() { markClass(f) })
		forget(f)
		r.time("one-driver", func() { markClass(f, "--config", "driven.yaml") })
	}
	r.report(b)
}

var number = regexp.MustCompile(`-?\d+`)

// forDriver writes a call as its function's name, and then its string or its numbers.
func forDriver(call string) string {
	name, arguments, _ := strings.Cut(call, "(")
	if strings.HasPrefix(arguments, `"`) {
		return name + "\n" + strings.Split(arguments, `"`)[1] + "\n"
	}
	return name + "\n" + strings.Join(number.FindAllString(arguments, -1), " ") + "\n"
}
