package reference_test

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"grader/grader/csource"
	"grader/reference"
)

var mutate = flag.Bool("mutate", false, "try every mutant of every correct program, which takes many minutes")

// sampledMutants is how many of one program's are tried without that flag.
const sampledMutants = 25

// widerSeeds is how many more suites a mutant must survive to be listed as
// one that no input seems to expose.
const widerSeeds = 6

// TestMutants fails for a mutant that one suite exposes and another does not.
// It logs those that nothing exposes, to be read.
func TestMutants(t *testing.T) {
	skipIfShort(t)
	eachPaper(t, func(t *testing.T, p reference.Paper) {
		programs, furtherSeeds := correctPrograms(t, p), uint64(widerSeeds)
		if !*mutate {
			programs, furtherSeeds = programs[:1], 1
		}
		var wider []string
		for seed := range furtherSeeds {
			wider = append(wider, suite(t, p, 1000+seed)...)
		}
		suites := seededSuites(t, p)
		for _, path := range programs {
			t.Run(author(path), func(t *testing.T) { mutateProgram(newWorkshop(t, p), readFile(t, path), suites, wider) })
		}
	})
}

func mutateProgram(w *workshop, source string, suites [][]string, wider []string) {
	lines := strings.Split(source, "\n")
	var built, caught, reformatted, unchanged int
	mutants, stride := csource.Mutants(source), 1
	if !*mutate {
		stride = max(len(mutants)/sampledMutants, 1)
	}
	for i, m := range mutants {
		if i%stride != 0 || w.build(m.Source) != nil {
			continue
		}
		built++
		where := fmt.Sprintf("line %d, %s: %s", m.Line, m.Change, strings.TrimSpace(lines[m.Line-1]))
		switch missed := w.suitesMissed(suites); {
		case missed == 0:
			caught++
		case missed < len(suites) || slices.ContainsFunc(wider, w.fails):
			w.t.Errorf("%d of %d suites miss %s", missed, len(suites), where)
		case slices.ContainsFunc(suites[0], w.differs):
			reformatted++
			w.t.Log("format only:", where)
		default:
			unchanged++
			w.t.Log("same output:", where)
		}
	}
	if 2*caught < built || built == 0 {
		w.t.Errorf("only %d of %d mutants were caught", caught, built)
	}
	w.t.Logf("TOTAL %d built, %d caught by every suite, %d format only, %d same output", built, caught, reformatted, unchanged)
}

func (w *workshop) suitesMissed(suites [][]string) (missed int) {
	for _, inputs := range suites {
		if !slices.ContainsFunc(inputs, w.fails) {
			missed++
		}
	}
	return missed
}

func (w *workshop) differs(input string) bool {
	output, _ := w.run(input)
	return output != solve(w.t, w.paper.Solve, input)
}

func correctPrograms(t *testing.T, p reference.Paper) []string {
	return append([]string{"testdata/solutions/" + p.Name + ".c"}, labelled(t, p, "correct")...)
}

// TestRareBugs plants bugs that no mechanical change makes. A line of the
// table is a name, then pairs of a piece of the solution and its replacement.
func TestRareBugs(t *testing.T) {
	skipIfShort(t)
	eachPaper(t, func(t *testing.T, p reference.Paper) {
		w, suites := newWorkshop(t, p), allSuites(t, p)
		for line := range strings.Lines(readFile(t, "testdata/solutions/"+p.Name+".bugs.tsv")) {
			fields := strings.Split(strings.ReplaceAll(strings.TrimSuffix(line, "\n"), `\n`, "\n"), "\t")
			name, source := fields[0], readFile(t, "testdata/solutions/"+p.Name+".c")
			for edit := range slices.Chunk(fields[1:], 2) {
				if strings.Count(source, edit[0]) != 1 {
					t.Fatalf("%s: %q is not in the solution exactly once", name, edit[0])
				}
				source = strings.Replace(source, edit[0], edit[1], 1)
			}
			if err := w.build(source); err != nil {
				t.Fatalf("%s: %v", name, err)
			}
			if missed := w.suitesMissed(suites); missed > 0 {
				t.Errorf("%d of %d suites miss %s", missed, len(suites), name)
			}
		}
	})
}
