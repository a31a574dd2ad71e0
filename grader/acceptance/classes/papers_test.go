//go:build linux

package classes_test

import (
	"slices"

	. "grader/internal/rig"

	"fmt"
	"math"
	"os"
	"strconv"
	"strings"
	"testing"

	"grader/grader/result"
)

// ownPaper copies a model-written paper, with its answers and their labels.
func ownPaper(t testing.TB, name string) *Folder {
	f := NewFolder(t)
	Check(t, os.CopyFS(f.Dir, os.DirFS(Testdata("papers", name))))
	return f
}

var ownPapers = []string{"loans", "queens", quickestPaper}

const quickestPaper = "rainfall"

// beyondRepair are the faults of one line that the quick search does not mend.
var beyondRepair = []string{"q07", "q17", "r01", "r13"}

// An answerLabel says what is wrong with an answer, and what marks would be fair.
type answerLabel struct {
	id, kind, what string
	least, most    result.Points
	// oneLine is true if changing one line would mend it.
	oneLine bool
}

func paperLabels(f *Folder) (all []answerLabel) {
	for _, line := range strings.Split(strings.TrimSpace(f.Read("labels.tsv")), "\n")[1:] {
		fields := strings.Split(line, "\t")
		points := func(s string) result.Points {
			marks, err := strconv.ParseFloat(s, 64)
			Check(f.T, err)
			return result.Points(math.Round(marks * float64(result.Whole)))
		}
		all = append(all, answerLabel{fields[0], fields[1], fields[5], points(fields[2]), points(fields[3]), fields[4] != ""})
	}
	return all
}

func TestOwnPapersAreMarkedFairlyOnGeneratedCases(t *testing.T) {
	for _, name := range ownPapers {
		t.Run(name, func(t *testing.T) {
			if name != quickestPaper {
				Lengthy(t)
			}
			f := ownPaper(t, name)
			f.Run("gen-cases", "--exam", name, "--count", "50", "--seed", "1")
			f.Run("run", "submissions")
			bugs, small := 0, 0
			for _, l := range paperLabels(f) {
				r := f.Result(name, l.id)
				if *r.Score < l.least || *r.Score > l.most {
					t.Errorf("%s got %s, not %s to %s: %s", l.id, r.Mark(), l.least, l.most, l.what)
				}
				isMended := r.Repair != nil && r.Repair.Score == r.MaxScore
				isFault := l.kind != "format" && l.kind != "guess"
				if l.oneLine && isFault && isMended == slices.Contains(beyondRepair, l.id) {
					t.Errorf("%s has the repair %+v; beyondRepair lists those that have none: %s", l.id, r.Repair, l.what)
				}
				if l.kind == "logic" {
					bugs++
					if 2*len(r.SmallestFailingInput) <= 3*len(f.Read("witness/"+l.id+".in")) {
						small++
					}
				}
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
				f.Env = []string{"GRADER_CACHE=" + f.Path("cache")}
				r.time("grader", func() {
					f.Run("gen-cases", "--exam", name, "--count", "50", "--seed", "1", "--jobs", fmt.Sprint(benchJobs))
				})
			}
			r.report(b)
		})
	}
}
