//go:build linux

package acceptance

import (
	"os"
	"slices"
	"strings"
	"testing"

	"grader/grader/result"
)

type label struct{ exam, id, kind, detail string }

func labels(t *testing.T) []label {
	var all []label
	for line := range strings.Lines(readFile(t, practice(t, "labels.tsv"))) {
		fields := strings.Split(strings.TrimSpace(line), "\t")
		all = append(all, label{fields[0], fields[1], fields[2], fields[4]})
	}
	return all[1:]
}

func asLabelled(kind string, r *result.Result) bool {
	const full = 100 * result.Whole
	switch graded := r.Status == result.Graded; kind {
	case "banned", "misnamed":
		return string(r.Status) == kind && *r.Score == 0 && *r.WouldBeScore == full && r.Review
	case "correct":
		return graded && *r.Score == full && verdicts(r) == "pass" && !r.Review
	case "invisible":
		return graded && *r.Score == full && strings.Contains(verdicts(r), "whitespace")
	case "format":
		return graded && *r.Score == 90*result.Whole && !strings.Contains(verdicts(r), "wrong")
	case "logic":
		return graded && *r.Score < full && strings.Contains(verdicts(r), "wrong")
	case "undefined":
		return graded && *r.Score > 0
	case "hardcoded":
		return graded && *r.Score <= 10*result.Whole
	}
	return r.Status == result.CompileError && *r.Score == 0 || r.Status == result.Graded && *r.Score < full
}

func TestPracticeClass(t *testing.T) {
	f := newFolder(t)
	f.run("run", practice(t, "submissions"))

	t.Run("is marked as labelled", func(t *testing.T) {
		for _, l := range labels(t) {
			if r := f.result(l.exam, l.id); !asLabelled(l.kind, r) {
				t.Errorf("%s is %s (%s), but got %s %s: %s", l.id, l.kind, l.detail, r.Status, r.Mark(), verdicts(r))
			}
		}
	})

	t.Run("is diagnosed", func(t *testing.T) {
		// Each was read against the label's description of the bug.
		want := map[string]string{
			"s12": "reads-standard-input", "c34": "wrong-input-file-name", "s20": "constant-output", "c19": "constant-output",
			"s01": "upper-case-misses-z", "s02": "first-100-lines-only", "s06": "exactly-one-match",
			"s10": "rule-1-missing", "s11": "clash-leaves-tiles", "s15": "rule-3-missing-across",
			"s17": "last-line-twice", "s18": "match-clears-clash", "s19": "empty-test-skips-last-row",
			"s24": "edge-counts-as-outside", "s28": "rule-2-missing", "s35": "first-letter-clash-counts-as-match",
			"s36": "word-cut-to-14-letters", "c04": "captured-piece-stays", "c06": "jumped-row-from-colour-counted-at-end",
			"c07": "no-promotion", "c08": "capture-down-right-clears-other-side", "c14": "promotion-only-by-capture-at-either-end",
			"c15": "first-50-lines-only", "c16": "king-demoted-on-moving", "c18": "black-never-promoted",
			"c24": "last-line-twice", "c27": "kings-counted-as-peasants", "c28": "promotion-misses-last-column",
			"c32": "promotion-only-by-plain-move", "c35": "king-totals-swapped", "c37": "colours-swapped-in-totals",
		}
		for _, l := range labels(t) {
			fault := ""
			if d := f.result(l.exam, l.id).Diagnosis; len(d) > 0 {
				fault = d[0].Fault
			}
			if fault != want[l.id] {
				t.Errorf("%s (%s) has the diagnosis %q, want %q", l.id, l.detail, fault, want[l.id])
			}
		}
	})

	t.Run("gets small inputs that really fail", func(t *testing.T) {
		var ratios []float64
		for _, l := range labels(t) {
			if l.kind != "logic" {
				continue
			}
			smallest := string(f.result(l.exam, l.id).SmallestFailingInput)
			ratios = append(ratios, float64(len(smallest))/float64(len(readFile(t, practice(t, "witness", l.id+".txt")))))
			f.write("smallest/"+l.exam+"/"+l.id+".in", smallest)
		}
		slices.Sort(ratios)
		t.Logf("smallest input over witness, in bytes: median %.2f, most %.2f", ratios[len(ratios)/2], ratios[len(ratios)-1])
		if median := ratios[len(ratios)/2]; median > 1.5 {
			t.Errorf("the median is %.2f times the witness", median)
		}
		for _, l := range labels(t) {
			if l.kind == "logic" {
				if shown := f.run("show", l.id, l.id, "--cases", "smallest"); !strings.Contains(shown, l.id+": wrong.") {
					t.Errorf("%s passes its smallest failing input:\n%s", l.id, shown)
				}
			}
		}
	})

	t.Run("has the lines of its crashes", func(t *testing.T) {
		for id, want := range map[string]string{"s22": "atoi(strtok(NULL", "c26": "fscanf(infile"} {
			r := f.result(map[byte]string{'s': "scrabble", 'c': "checkers"}[id[0]], id)
			if got := faultyLines(r); !strings.Contains(got, want) {
				t.Errorf("%s: the crash is placed at %q, want %q", id, got, want)
			}
		}
	})

	t.Run("has small pages", func(t *testing.T) {
		for _, l := range labels(t) {
			if size := len(f.read("reports/" + l.exam + "/" + l.id + ".html")); size > 100_000 {
				t.Errorf("%s's page has %d bytes", l.id, size)
			}
		}
	})

	t.Run("gets the same marks with 16 jobs and no cache", func(t *testing.T) {
		f.run("run", practice(t, "submissions"), "--repair", "off", "--jobs", "16", "--no-cache", "--out", "again")
		if f.read("again/marks.csv") != f.read("reports/marks.csv") {
			t.Errorf("the marks differ:\n%s\n%s", f.read("reports/marks.csv"), f.read("again/marks.csv"))
		}
	})
}

// faultyLines returns the source lines that the sanitizers blame.
func faultyLines(r *result.Result) string {
	lines := strings.Split("\n"+string(r.Submission.Source), "\n")
	var blamed []string
	for _, m := range r.UndefinedBehaviour {
		blamed = append(blamed, lines[m.Line])
	}
	return strings.Join(blamed, "\n")
}

func TestSanitize(t *testing.T) {
	f := newFolder(t)
	want := map[string]string{"s33": "fscanf(in", "s37": "tile=board[", "c02": "game[0][j] == 1", "c38": "fgets(buf,80,f)", "c09": ""}
	for id := range want {
		check(t, os.CopyFS(f.path("class/"+id), os.DirFS(practice(t, "submissions", id))))
	}
	f.write("class/unset/checkers.c", replaced(t, replaced(t, practiceSource(t, "c08"), "int n1=0,", "int n1,"),
		"if(b>0)table[a+1][b-1]", "table[a+1][b+1]"))
	want["unset"] = "n1"
	f.run("run", "class", "--sanitize")
	for id, line := range want {
		exam := "checkers"
		if id[0] == 's' {
			exam = "scrabble"
		}
		if got := faultyLines(f.result(exam, id)); !strings.Contains(got, line) || line == "" && got != "" {
			t.Errorf("%s: blamed %q, want %q", id, got, line)
		}
	}
	if r := f.result("checkers", "unset"); r.Mark() != "100" || !strings.Contains(string(r.UndefinedBehaviour[0].Message), "uninitialised") {
		t.Errorf("an uninitialised counter gets %s and %v; want it reported and free", r.Mark(), r.UndefinedBehaviour)
	}
}
