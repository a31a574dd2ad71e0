package repair

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"grader/grader/cc"
	"grader/grader/config"
	"grader/grader/result"
	"grader/internal/c/syntax"
	"grader/internal/mark"
	"grader/internal/program"
	"grader/internal/run/trial"
)

func TestEditsTurnOneSourceIntoTheOther(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	source := func() (s string) {
		for range random.IntN(8) {
			s += []string{"a;\n", "b;\n", "\tb;\n", "}\n", "\n"}[random.IntN(5)]
		}
		return s
	}
	for range 2000 {
		was, now := source(), source()
		edited, err := Apply(cc.Unit{Name: "q.c", Source: was}, Edits("q.c", was, now))
		if err != nil || !slices.Equal(strings.Fields(edited.Source), strings.Fields(now)) {
			t.Fatalf("from %q to %q gives %q (%v)", was, now, edited.Source, err)
		}
	}
}

// editorOf returns an editor that suspects every statement alike, and holds no edit back.
func editorOf(tree *syntax.File) *editor {
	p := &program.Program{Terms: program.Terms{Exam: &config.Exam{}}}
	s := &search{Task: Task{Evaluation: &mark.Evaluation{Program: p}}}
	ed := s.newEditor(tree)
	ed.hasEnoughTests = true
	return ed
}

func everySymptom() symptoms {
	return symptoms{crashes: true, decimals: true, largeNumbers: true, onlyLong: true}
}

// No source upsets the editors, and each of their changes is within it.
func FuzzEdits(f *testing.F) {
	f.Add("#define N 3\nint main(){ int a[N], i; char c; while (!feof(stdin)) { scanf(\"%d\", a[i]); if (c = getchar() != 'x'); printf(\"%d\\n\", i / 2); } }")
	f.Add("int main() {\n if x > 1 {\n printf(\"a);\n scanf_s(\"%s\", s, 3); }")
	f.Fuzz(func(t *testing.T, source string) {
		tree := syntax.Parse(source)
		withoutPastedCharacters(tree)
		withoutForeignHabits(tree)
		ed := editorOf(tree)
		var edits []edit
		if tree.Stuck >= 0 {
			ed.punctuation()
			edits = ed.edits
		} else {
			edits = slices.Concat(ed.switchable(), ed.declarations(everySymptom()))
		}
		for _, e := range edits {
			for _, c := range slices.Concat(e.changes, e.switched) {
				if c.Start > c.End || c.Start < 0 || c.End > len(source) {
					t.Fatalf("%+v is outside the source", c)
				}
			}
		}
	})
}

func TestATrialHidesAFaultOnlyIfItGetsEveryWrongCaseRight(t *testing.T) {
	passed, failed, generated := test{verdict: result.Pass, right: true}, test{verdict: result.Wrong}, test{}
	right, wrong := trial.Result{Closeness: trial.Alike}, trial.Result{Closeness: trial.Alike - 1}
	for name, c := range map[string]struct {
		tests   []test
		results []trial.Result
		want    bool
	}{
		"all right":       {[]test{passed, failed, generated}, []trial.Result{wrong, right, wrong}, true},
		"one still wrong": {[]test{failed, failed}, []trial.Result{right, wrong}, false},
		"nothing to hide": {[]test{passed, generated}, []trial.Result{right, right}, false},
	} {
		if got := hidesFault(c.tests, c.results); got != c.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}
