//go:build linux

package acceptance

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"grader/grader/result"
	"grader/internal/cases/cover"
)

// ownPaper copies a model-written paper, with its answers and their labels.
func ownPaper(t testing.TB, name string) *folder {
	f := newFolder(t)
	check(t, os.CopyFS(f.dir, os.DirFS(filepath.Join("testdata", "papers", name))))
	return f
}

var ownPapers = []string{"loans", "queens", "rainfall"}

// An answerLabel says what is wrong with an answer, and what marks would be fair.
type answerLabel struct {
	id, kind, what string
	least, most    result.Points
	// oneLine is true if changing one line would mend it.
	oneLine bool
}

func (f *folder) labels() (all []answerLabel) {
	for _, line := range strings.Split(strings.TrimSpace(f.read("labels.tsv")), "\n")[1:] {
		fields := strings.Split(line, "\t")
		points := func(s string) result.Points {
			marks, err := strconv.ParseFloat(s, 64)
			check(f.t, err)
			return result.Points(math.Round(marks * float64(result.Whole)))
		}
		all = append(all, answerLabel{fields[0], fields[1], fields[5], points(fields[2]), points(fields[3]), fields[4] != ""})
	}
	return all
}

func TestOwnPapersAreMarkedFairlyOnGeneratedCases(t *testing.T) {
	for _, name := range ownPapers {
		t.Run(name, func(t *testing.T) {
			f := ownPaper(t, name)
			f.run("gen-cases", "--exam", name, "--count", "50", "--seed", "1")
			// One paper's repairs are enough to show a loss, and the search is slow.
			searched := name == ownPapers[0]
			f.run("run", "submissions", "--repair", map[bool]string{true: "quick", false: "off"}[searched])
			bugs, small, mended := 0, 0, 0
			for _, l := range f.labels() {
				r := f.result(name, l.id)
				if *r.Score < l.least || *r.Score > l.most {
					t.Errorf("%s got %s, not %s to %s: %s", l.id, r.Mark(), l.least, l.most, l.what)
				}
				if l.kind == "logic" {
					mended += cover.Bit(r.Repair != nil)
					if bugs++; 2*len(r.SmallestFailingInput) <= 3*len(f.read("witness/"+l.id+".in")) {
						small++
					}
				}
			}
			if searched && 2*mended < bugs {
				t.Errorf("only %d of %d bugs have a repair", mended, bugs)
			}
			if 5*small < 4*bugs {
				t.Errorf("only %d of %d smallest inputs are near their witness", small, bugs)
			}
		})
	}
}

func BenchmarkGenerate(b *testing.B) {
	for _, name := range ownPapers {
		b.Run(name, func(b *testing.B) {
			r := race{}
			for b.Loop() {
				f := ownPaper(b, name)
				f.env = []string{"GRADER_CACHE=" + f.path("cache")}
				r.time("grader", func() {
					f.run("gen-cases", "--exam", name, "--count", "50", "--seed", "1", "--jobs", fmt.Sprint(benchJobs))
				})
			}
			r.report(b)
		})
	}
}
