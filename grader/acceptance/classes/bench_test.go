//go:build linux

package classes_test

import (
	. "grader/internal/rig"

	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sync/errgroup"

	"grader/reference/scrabble"
)

const benchJobs = 2

// benchClass makes distinct correct Scrabble programs, and 60 short cases with
// their expected outputs, the sample among them.
func benchClass(b *testing.B, students int) *Folder {
	f := NewFolder(b)
	f.Env = []string{"GRADER_CACHE=" + f.Path("cache")}
	correct := []string{"s04", "s07", "s13", "s14", "s26", "s29", "s30"}
	for i := range students {
		f.Write(fmt.Sprintf("class/u%04d/scrabble.c", i), fmt.Sprintf("%s\nint student_%d;\n", PracticeSource(b, correct[i%len(correct)]), i))
	}
	f.Run("gen-cases", "--exam", "scrabble", "--count", "200", "--seed", "1", "--cases", "pool", "--with-expected")
	inputs, _ := filepath.Glob(f.Path("pool/scrabble/*.in"))
	inputs = slices.DeleteFunc(inputs, func(path string) bool { return strings.Count(ReadFile(b, path), "\n") > 20 })
	for i, path := range inputs[:59] {
		f.Write(fmt.Sprintf("cases/scrabble/%d.in", i), ReadFile(b, path))
		f.Write(fmt.Sprintf("cases/scrabble/%d.out", i), ReadFile(b, strings.TrimSuffix(path, ".in")+".out"))
	}
	f.Write("cases/scrabble/sample.in", scrabble.Paper().Sample)
	f.Write("cases/scrabble/sample.out", f.Run("solve", "scrabble", "cases/scrabble/sample.in"))
	return f
}

// mark runs the grader on a class that must get full marks.
func markClass(f *Folder, flags ...string) {
	f.Run(append([]string{"run", "class", "--jobs", fmt.Sprint(benchJobs)}, flags...)...)
	if marks := f.Read("reports/marks.csv"); strings.Count(marks, ",graded,100,") != strings.Count(marks, "\n")-1 {
		f.T.Fatalf("not all correct:\n%s", marks)
	}
}

// forget removes the reports and the cache, the grader's own tools included.
func forget(f *Folder) {
	Check(f.T, os.RemoveAll(f.Path("reports")))
	Check(f.T, os.RemoveAll(f.Path("cache")))
}

// shellLoop is the script that an examiner would write, with each run of a
// program put behind wrapper.
func shellLoop(f *Folder, wrapper string) {
	f.Write("mark.sh", `d=$(mktemp -d); here=$PWD; gcc -w -o $d/program $1/scrabble.c -lm; cd $d
for c in $here/cases/scrabble/*.in; do
	cp $c scrabble.txt; timeout 1 `+wrapper+` ./program > got; diff -q got ${c%.in}.out || exit 255
done
rm -r $d`)
	cmd := exec.Command("sh", "-c", fmt.Sprintf("ls -d class/* | xargs -n1 -P%d sh mark.sh", benchJobs))
	cmd.Dir = f.Dir
	if output, err := cmd.CombinedOutput(); err != nil {
		f.T.Fatalf("%v\n%s", err, output)
	}
}

const bubblewrap = "bwrap --unshare-all --die-with-parent --ro-bind /usr /usr --ro-bind /lib /lib --ro-bind-try /lib64 /lib64 --bind . /job --chdir /job"

// floor is plain gcc and bare runs, with no sandbox, no limits and no reports.
func floor(f *Folder) {
	inputs, _ := filepath.Glob(f.Path("cases/scrabble/*.in"))
	var cases [][2]string
	for _, path := range inputs {
		cases = append(cases, [2]string{ReadFile(f.T, path), ReadFile(f.T, strings.TrimSuffix(path, ".in")+".out")})
	}
	sources, _ := filepath.Glob(f.Path("class/*/scrabble.c"))
	var workers errgroup.Group
	workers.SetLimit(benchJobs)
	for _, source := range sources {
		dir := f.T.TempDir()
		workers.Go(func() error {
			if err := exec.Command("gcc", "-w", "-o", dir+"/program", source, "-lm").Run(); err != nil {
				return err
			}
			for _, c := range cases {
				// A new file each time, since ext4 flushes one that is truncated.
				os.Remove(dir + "/scrabble.txt")
				os.WriteFile(dir+"/scrabble.txt", []byte(c[0]), 0o666)
				cmd := exec.Command("./program")
				cmd.Dir = dir
				if output, _ := cmd.Output(); string(output) != c[1] {
					return fmt.Errorf("%s is wrong", source)
				}
			}
			return nil
		})
	}
	Check(f.T, workers.Wait())
}

// A race times rivals in turn within each round, so that they meet the same
// noise, and reports the median of each.
type race map[string][]float64

func (r race) time(name string, work func()) { r[name] = append(r[name], Timed(work)) }

func (r race) report(b *testing.B) {
	b.ReportMetric(0, "ns/op")
	for name, seconds := range r {
		b.Logf("%s: %.2f", name, seconds)
		slices.Sort(seconds)
		b.ReportMetric(seconds[len(seconds)/2], name+"-s")
	}
}

func BenchmarkClass(b *testing.B) {
	f, r := benchClass(b, 40), race{}
	f.Write("model.c", PracticeSource(b, "s04"))
	f.Write("own.yaml", "exams:\n  scrabble: {model: model.c, compare: partial}\n")
	for b.Loop() {
		forget(f)
		r.time("first-ever", func() { markClass(f) })
		r.time("again", func() { markClass(f) })
		for name, kind := range map[string]string{"no-cache": "auto", "landlock": "landlock"} {
			Check(b, os.RemoveAll(f.Path("reports")))
			r.time(name, func() { markClass(f, "--no-cache", "--sandbox", kind) })
		}
		Check(b, os.RemoveAll(f.Path("reports")))
		r.time("repair-off", func() { markClass(f, "--no-cache", "--repair", "off") })
		Check(b, os.RemoveAll(f.Path("reports")))
		r.time("own-exam", func() { markClass(f, "--no-cache", "--config", "own.yaml") })
		if other := os.Getenv("GRADER_RIVAL"); other != "" {
			rival := exec.Command(other, "run", "class", "--jobs", fmt.Sprint(benchJobs), "--no-cache", "--out", b.TempDir())
			rival.Dir = f.Dir
			r.time("rival", func() { Check(b, rival.Run()) })
		}
		r.time("floor", func() { floor(f) })
		r.time("shell", func() { shellLoop(f, "") })
	}
	// Last, because the kernel is busy clearing its namespaces long afterwards.
	if _, err := exec.LookPath("bwrap"); err == nil {
		r.time("bubblewrap", func() { shellLoop(f, bubblewrap) })
	}
	r.report(b)
}

func BenchmarkRunaway(b *testing.B) {
	f, r := benchClass(b, 1), race{}
	markClass(f)
	for b.Loop() {
		for name, body := range map[string]string{"loops": "alarm(20); for (;;);", "sleeps": "sleep(20);"} {
			f.Write("class/u0000/scrabble.c", "#include <unistd.h>\nint main(void) { "+body+" }")
			r.time(name, func() { f.Run("run", "class", "--jobs", "1", "--no-cache") })
			if got := f.Result("scrabble", "u0000"); Verdicts(got) != "timeout" || len(got.Cases) != 60 {
				b.Fatalf("%s: %d cases: %s", name, len(got.Cases), Verdicts(got))
			}
		}
	}
	r.report(b)
}

func BenchmarkScale(b *testing.B) {
	for _, students := range []int{200, 2000} {
		b.Run(fmt.Sprint(students), func(b *testing.B) {
			f, r := benchClass(b, students), race{}
			for b.Loop() {
				forget(f)
				cmd := f.Command("run", "class", "--jobs", fmt.Sprint(benchJobs))
				r.time("grader", func() { Check(b, cmd.Run()) })
				// The largest of the grader and its children, so an upper bound.
				b.ReportMetric(float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)/1024, "peak-MB")
			}
			r.report(b)
		})
	}
}

func BenchmarkPracticeClass(b *testing.B) {
	f, r := NewFolder(b), race{}
	f.Env = []string{"GRADER_CACHE=" + f.Path("cache")}
	for b.Loop() {
		args := []string{"run", Practice("submissions"), "--jobs", fmt.Sprint(benchJobs)}
		forget(f)
		r.time("first", func() { f.Run(args...) })
		r.time("again", func() { f.Run(args...) })
		forget(f)
		r.time("repair-off", func() { f.Run(append(args, "--repair", "off")...) })
		forget(f)
		r.time("sanitize", func() { f.Run(append(args, "--sanitize")...) })
	}
	r.report(b)
}
