//go:build linux

package classes_test

import (
	. "grader/internal/rig"

	"os"
	"slices"
	"strings"
	"testing"

	"grader/grader/result"
)

type label struct{ exam, id, kind, detail string }

func labels(t *testing.T) []label {
	var all []label
	for line := range strings.Lines(ReadFile(t, Practice("labels.tsv"))) {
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
		return graded && *r.Score == full && Verdicts(r) == "pass" && !r.Review
	case "invisible":
		return graded && *r.Score == full && strings.Contains(Verdicts(r), "whitespace")
	case "format":
		return graded && *r.Score == 90*result.Whole && !strings.Contains(Verdicts(r), "wrong")
	case "logic":
		return graded && *r.Score < full && strings.Contains(Verdicts(r), "wrong")
	case "undefined":
		return graded && *r.Score > 0
	case "hardcoded":
		return graded && *r.Score <= 10*result.Whole
	}
	return r.Status == result.CompileError && *r.Score == 0 || r.Status == result.Graded && *r.Score < full
}

func TestPracticeClass(t *testing.T) {
	f := NewFolder(t)
	f.Run("run", Practice("submissions"))

	t.Run("is marked as labelled", func(t *testing.T) {
		for _, l := range labels(t) {
			if r := f.Result(l.exam, l.id); !asLabelled(l.kind, r) {
				t.Errorf("%s is %s (%s), but got %s %s: %s", l.id, l.kind, l.detail, r.Status, r.Mark(), Verdicts(r))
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
			if d := f.Result(l.exam, l.id).Diagnosis; len(d) > 0 {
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
			smallest := string(f.Result(l.exam, l.id).SmallestFailingInput)
			ratios = append(ratios, float64(len(smallest))/float64(len(ReadFile(t, Practice("witness", l.id+".txt")))))
			f.Write("smallest/"+l.exam+"/"+l.id+".in", smallest)
		}
		slices.Sort(ratios)
		t.Logf("smallest input over witness, in bytes: median %.2f, most %.2f", ratios[len(ratios)/2], ratios[len(ratios)-1])
		if median := ratios[len(ratios)/2]; median > 1.5 {
			t.Errorf("the median is %.2f times the witness", median)
		}
		for _, l := range labels(t) {
			if l.kind == "logic" {
				if shown := f.Run("show", l.id, l.id, "--cases", "smallest"); !strings.Contains(shown, l.id+": wrong.") {
					t.Errorf("%s passes its smallest failing input:\n%s", l.id, shown)
				}
			}
		}
	})

	t.Run("has the lines of its crashes", func(t *testing.T) {
		for id, want := range map[string]string{"s22": "atoi(strtok(NULL", "c26": "fscanf(infile"} {
			r := f.Result(map[byte]string{'s': "scrabble", 'c': "checkers"}[id[0]], id)
			if got := FaultyLines(r); !strings.Contains(got, want) {
				t.Errorf("%s: the crash is placed at %q, want %q", id, got, want)
			}
		}
	})

	t.Run("has small pages", func(t *testing.T) {
		for _, l := range labels(t) {
			if size := len(f.Read("reports/" + l.exam + "/" + l.id + ".html")); size > 100_000 {
				t.Errorf("%s's page has %d bytes", l.id, size)
			}
		}
	})

	t.Run("gets the same marks with 16 jobs and no cache", func(t *testing.T) {
		f.Run("run", Practice("submissions"), "--repair", "off", "--jobs", "16", "--no-cache", "--out", "again")
		if f.Read("again/marks.csv") != f.Read("reports/marks.csv") {
			t.Errorf("the marks differ:\n%s\n%s", f.Read("reports/marks.csv"), f.Read("again/marks.csv"))
		}
	})
}

func TestSanitize(t *testing.T) {
	f := NewFolder(t)
	want := map[string]string{"s33": "fscanf(in", "s37": "tile=board[", "c02": "game[0][j] == 1", "c38": "fgets(buf,80,f)", "c09": ""}
	for id := range want {
		Check(t, os.CopyFS(f.Path("class/"+id), os.DirFS(Practice("submissions", id))))
	}
	f.Write("class/unset/checkers.c", Replaced(t, Replaced(t, PracticeSource(t, "c08"), "int n1=0,", "int n1,"),
		"if(b>0)table[a+1][b-1]", "table[a+1][b+1]"))
	want["unset"] = "n1"
	f.Run("run", "class", "--sanitize")
	for id, line := range want {
		exam := "checkers"
		if id[0] == 's' {
			exam = "scrabble"
		}
		if got := FaultyLines(f.Result(exam, id)); !strings.Contains(got, line) || line == "" && got != "" {
			t.Errorf("%s: blamed %q, want %q", id, got, line)
		}
	}
	if r := f.Result("checkers", "unset"); r.Mark() != "100" || !strings.Contains(string(r.UndefinedBehaviour[0].Message), "uninitialised") {
		t.Errorf("an uninitialised counter gets %s and %v; want it reported and free", r.Mark(), r.UndefinedBehaviour)
	}
}
