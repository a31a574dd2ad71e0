package store

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"grader/grader/result"
	"grader/internal/decide"
	"grader/internal/render"
)

func TestNoIdLeadsOutsideOrOntoAnother(t *testing.T) {
	long := strings.Repeat("é", 300)
	seen := map[string]string{}
	for _, id := range []string{"..", ".", "a/b", "a%2Fb", `a\b`, "a\nb", long, long + "x", "a", distinctStem("a")} {
		stem := plainStem(id)
		if !filepath.IsLocal(stem) || strings.ContainsAny(stem, "/\\\n") || stem[0] == '.' || len(stem) > 230 || seen[stem] != "" {
			t.Errorf("%q gets the name %q", id, stem)
		}
		seen[stem] = id
	}
}

func TestIdsThatADiskWouldFoldGetTheirOwnFiles(t *testing.T) {
	ids := []string{"Ann", "ann", "Bob"}
	f := &Folder{Dir: t.TempDir(), clashes: caseClashes(ids), written: map[string]bool{}}
	for _, id := range ids {
		if err := f.Write(decide.Record{Result: &result.Result{Format: 1, Summary: result.Summary{Student: result.Quoted(id), Exam: "sum"}}}); err != nil {
			t.Fatal(err)
		}
	}
	folded := map[string]bool{}
	for _, id := range ids {
		if r, err := Read(f.Dir, "sum", id); err != nil || string(r.Result.Student) != id {
			t.Errorf("%s reads back as %q, %v", id, r.Result.Student, err)
		}
		folded[strings.ToLower(filepath.Base(PagePath(f.Dir, "sum", id)))] = true
	}
	if len(folded) != 3 || !folded["bob.html"] {
		t.Errorf("the names fold to %v", folded)
	}
}

// The files in testdata/format-1 are what users have stored. They must never change.
func TestReportsOfFormatOneOpenWhole(t *testing.T) {
	const dir = "testdata/format-1"
	summary, err := ReadSummary(dir)
	if err != nil || len(summary.Results) == 0 {
		t.Fatal(err)
	}
	for _, s := range summary.Results {
		rec, err := Read(dir, s.Exam, string(s.Student))
		r := rec.Result
		if err != nil {
			t.Fatal(err)
		}
		stored, _ := os.ReadFile(filepath.Join(dir, s.Exam, string(s.Student)+".yaml"))
		if again, err := marshal(r); err != nil || !bytes.Equal(again, stored) {
			t.Errorf("%s does not come back as it was stored (%v):\n%s", s.Student, err, again)
		}
		var sum result.Points
		for _, step := range render.Arithmetic(r) {
			sum += step.Points
		}
		if sum != *r.Score {
			t.Errorf("%s: the arithmetic comes to %s, but the mark is %s", s.Student, sum, r.Score)
		}
	}
}
