//go:build linux

package workspace

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"grader/grader/atomicfile"
	"grader/grader/override"
	"grader/grader/result"
	"grader/internal/render"
	"grader/internal/store"
)

// A trial is a workspace with what its results ought to be.
type trial struct {
	*testing.T
	maxScore int
	// files says who has a file in each folder, and whether it is right.
	files map[string]map[string]bool
	// from is the folder that each student's result came from.
	from map[string]string
	// scores are the marks set, and decided the number of decisions, by student.
	scores, decided map[string]int
}

func (t *trial) check(err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (t *trial) write(path, content string) { t.check(atomicfile.Write(path, []byte(content))) }

func (t *trial) open() *Workspace {
	t.write("grader.yaml", fmt.Sprintf("cache_size: 99MB\nexams: {e: {source: e.c, max_score: %d, limits: {cpu: 1s, memory: 64MB, stack: 1MB, output: 1MB, disk: 1MB}}}", t.maxScore))
	w, err := Open(t.Context(), Options{Note: func(string) {}, Warn: func(string) {}})
	t.check(err)
	return w
}

func (t *trial) handIn(folder, student string, right bool) {
	t.files[folder][student] = right
	t.write(filepath.Join(folder, student, "e.c"), fmt.Sprintf("#include <stdio.h>\nint main(void) { return !puts(\"%v\"); }\n", right))
}

// mark runs a folder or one student in it, and returns whose results may change.
func (t *trial) mark(folder, only string, asPath bool) (touched []string) {
	w := t.open()
	defer w.Close()
	request := Request{Path: folder, Student: only, Roster: new("roster.csv"), Progress: func(int, int) {}}
	if asPath {
		request.Path, request.Student = filepath.Join(folder, only), ""
	}
	_, err := w.Mark(t.Context(), request)
	t.check(err)
	for _, student := range everyone() {
		right, present := t.files[folder][student]
		if only != "" && student != only || !present && t.from[student] != "" && t.from[student] != folder {
			continue
		}
		t.from[student], touched = folder, append(touched, student)
		rec, err := store.Read("reports", "e", student)
		t.check(err)
		if earned := rec.Result.Findings.Earned; (earned != nil) != present || present && (*earned == result.Points(t.maxScore)*result.Whole) != right {
			t.Fatalf("%s in %s earned %v", student, folder, earned)
		}
	}
	return touched
}

// decide sets a mark, or with 0 withdraws it.
func (t *trial) decide(student string, score int) {
	w := t.open()
	defer w.Close()
	o := override.Override{Student: result.Quoted(student), Reason: "Because", Score: new(result.Points(score) * result.Whole)}
	if score == 0 {
		o.Score, o.Withdraw = nil, []string{"score"}
	}
	decided, err := w.Decide(t.Context(), Proposal{Override: o})
	if t.check(err); score > 0 && decided.Results[0].Review {
		t.Fatalf("%s is still in the queue", student)
	}
	t.scores[student] = score
	t.decided[student]++
}

func everyone() []string { return []string{"ann", "bob", "cat", "dan", "eve"} }

func contents(pattern string) (all []string) {
	paths, _ := filepath.Glob(pattern)
	for _, path := range paths {
		data, _ := os.ReadFile(path)
		all = append(all, string(data))
	}
	return all
}

// step does something at random, and returns whose results it may change.
func (t *trial) step(random *rand.Rand) (touched []string) {
	folder, student := []string{"first", "second"}[random.IntN(2)], everyone()[random.IntN(5)]
	_, present := t.files[folder][student]
	switch n := random.IntN(9); {
	case n == 0:
		t.handIn(folder, student, random.IntN(2) == 0)
	case n == 1 && present && len(t.files[folder]) > 2:
		delete(t.files[folder], student)
		t.check(os.RemoveAll(filepath.Join(folder, student)))
	case n == 2:
		t.maxScore = 150 - t.maxScore
	case n == 3 && present, n == 4 && present:
		return t.mark(folder, student, n == 4)
	case n == 5 && t.scores[student] > 0:
		t.decide(student, 0)
		return []string{student}
	case n == 5 || n == 6:
		t.decide(student, 1+random.IntN(50))
		return []string{student}
	default:
		return t.mark(folder, "", false)
	}
	return nil
}

func TestNoResultOrDecisionIsLostOrAlteredFromOutside(test *testing.T) {
	test.Setenv("GRADER_CACHE", test.TempDir())
	seeds := uint64(6)
	if testing.Short() {
		seeds = 1
	}
	for seed := range seeds {
		test.Chdir(test.TempDir())
		t := &trial{test, 100, map[string]map[string]bool{"first": {}, "second": {}}, map[string]string{}, map[string]int{}, map[string]int{}}
		t.write("cases/e/a.in", "\n")
		t.write("cases/e/a.out", "true\n")
		t.write("roster.csv", "ID\n"+strings.Join(everyone(), "\n"))
		for i, student := range everyone()[:4] {
			t.handIn([]string{"first", "second"}[i%2], student, i < 2)
		}
		t.mark("first", "", false)
		random := rand.New(rand.NewPCG(seed, 0))
		for step := range 50 {
			before := contents("reports/e/*.yaml")
			touched := t.step(random)
			after := contents("reports/e/*.yaml")
			summary, err := store.ReadSummary("reports")
			if t.check(err); len(after) != 5 || len(summary.Results) != 5 {
				t.Fatalf("seed %d, step %d: a result is lost", seed, step)
			}
			for i, student := range everyone() {
				rec, _ := store.Read("reports", "e", student)
				r, problem := rec.ForExaminer(), ""
				switch set := t.scores[student]; {
				case after[i] != before[i] && !slices.Contains(touched, student):
					problem = "was altered from outside"
				case after[i] != before[i] && !slices.Contains(contents("reports/_history/e/"+student+"/*"), before[i]):
					problem = "was replaced without being kept"
				case len(r.Decisions) != t.decided[student] || set > 0 && r.Mark() != fmt.Sprint(set):
					problem = "lost a decision"
				case set > 0 && !r.Review && render.Decisive(r).Facts != override.Facts(r):
					problem = "has new facts and is not in the queue"
				case summary.Results[i].Mark() != r.Mark():
					problem = "differs from the summary"
				}
				if problem != "" {
					t.Fatalf("seed %d, step %d: %s %s:\n%s", seed, step, student, problem, after[i])
				}
			}
		}
	}
}
