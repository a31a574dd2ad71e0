package reference_test

import (
	"slices"
	"strings"
	"testing"

	"grader/reference"
)

// practiceClass is model-written and model-labelled. Each program with a logic
// bug has a witness, a short input that exposes it.
const practiceClass = "testdata/practice-class/"

// labelled returns the class's programs for a paper that are of the given kinds.
func labelled(t *testing.T, p reference.Paper, kinds ...string) []string {
	var paths []string
	for line := range strings.Lines(readFile(t, practiceClass+"labels.tsv")) {
		if fields := strings.Split(line, "\t"); fields[0] == p.Name && slices.Contains(kinds, fields[2]) {
			paths = append(paths, practiceClass+"submissions/"+fields[1]+"/"+p.Name+".c")
		}
	}
	if len(paths) == 0 {
		t.Fatalf("no %s program is labelled %v", p.Name, kinds)
	}
	return paths
}

func TestCSolutionsAgree(t *testing.T) {
	eachPaper(t, func(t *testing.T, p reference.Paper) {
		w := newWorkshop(t, p)
		w.buildFile("testdata/solutions/" + p.Name + ".c")
		for _, input := range slices.Concat(allSuites(t, p)...) {
			if w.differs(input) {
				t.Fatalf("the C solution differs on:\n%s", input)
			}
		}
	})
}

func TestOtherFormatsAreRight(t *testing.T) {
	eachPaper(t, func(t *testing.T, p reference.Paper) {
		t.Parallel()
		w := newWorkshop(t, p)
		for _, path := range labelled(t, p, "format", "invisible") {
			w.buildFile(path)
			if slices.ContainsFunc(shipped(t, p), w.fails) {
				t.Errorf("%s is judged wrong", path)
			}
		}
	})
}

// diagnoses gives the fault that agrees with each program's label.
func diagnoses() map[string]string {
	return map[string]string{
		"s01": "upper-case-misses-z", "s02": "first-100-lines-only", "s06": "exactly-one-match", "s10": "rule-1-missing",
		"s11": "clash-leaves-tiles", "s15": "rule-3-missing-across", "s17": "last-line-twice", "s18": "match-clears-clash",
		"s19": "empty-test-skips-last-row", "s24": "edge-counts-as-outside", "s28": "rule-2-missing",
		"s35": "first-letter-clash-counts-as-match", "s36": "word-cut-to-14-letters",
		"c04": "captured-piece-stays", "c06": "jumped-row-from-colour-counted-at-end", "c07": "no-promotion", "c08": "capture-down-right-clears-other-side",
		"c14": "promotion-only-by-capture-at-either-end", "c15": "first-50-lines-only", "c16": "king-demoted-on-moving",
		"c18": "black-never-promoted", "c24": "last-line-twice", "c27": "kings-counted-as-peasants",
		"c28": "promotion-misses-last-column", "c32": "promotion-only-by-plain-move", "c35": "king-totals-swapped",
		"c37": "colours-swapped-in-totals",
	}
}

func TestLogicBugsAreCaughtNamedAndShrunk(t *testing.T) {
	eachPaper(t, func(t *testing.T, p reference.Paper) {
		t.Parallel()
		w, inputs := newWorkshop(t, p), shipped(t, p)
		var byLines, byBytes []float64
		for _, path := range labelled(t, p, "logic") {
			w.buildFile(path)
			if missed := w.suitesMissed(allSuites(t, p)); missed > 0 {
				t.Fatalf("%d suites miss %s", missed, path)
			}
			outputs := map[string]string{}
			for _, input := range inputs {
				outputs[input], _ = w.run(input)
			}
			if got, want := w.diagnose(inputs, outputs), diagnoses()[author(path)]; got != want {
				t.Errorf("%s is diagnosed as %q, want %q", path, got, want)
			}
			small, witness := w.shrink(inputs), readFile(t, practiceClass+"witness/"+author(path)+".txt")
			byLines = append(byLines, float64(strings.Count(small, "\n"))/float64(strings.Count(witness, "\n")))
			byBytes = append(byBytes, float64(len(small))/float64(len(witness)))
			credit := meanCredit(p, inputs, func(input string) string { return outputs[input] })
			t.Logf("%s earns %.0f%%; shrunk to %.2f of the lines and %.2f of the bytes of its witness: %.60q",
				author(path), credit, byLines[len(byLines)-1], byBytes[len(byBytes)-1], small)
		}
		if median(byLines) > 1.1 || median(byBytes) > 1.1 {
			t.Errorf("the median shrunk input has %.2f of the lines and %.2f of the bytes of its witness", median(byLines), median(byBytes))
		}
	})
}

// diagnose names the faults that match the program on every input.
func (w *workshop) diagnose(inputs []string, outputs map[string]string) string {
	faults := slices.Clone(w.paper.Faults)
	for _, input := range inputs {
		data := w.paper.Parse(outputs[input])
		faults = slices.DeleteFunc(faults, func(f reference.Fault) bool { return w.paper.Parse(solve(w.t, f.Solve, input)) != data })
	}
	var names []string
	for _, f := range faults {
		names = append(names, f.Name)
	}
	return strings.Join(names, " ")
}

// shrink starts from the first input that the program fails.
func (w *workshop) shrink(inputs []string) string {
	kind := func(input string) string {
		output, _ := w.run(input)
		return w.paper.Judge(input, output).Kind
	}
	start := inputs[slices.IndexFunc(inputs, w.fails)]
	want := kind(start)
	return w.paper.Shrink(start, 400, func(input string) bool { return kind(input) == want })
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }
