package judge

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"grader/grader/config"
	"grader/grader/result"
	"grader/reference"
)

var update = flag.Bool("update", false, "rewrite testdata/verdicts.txt with today's verdicts")

// A recording is what the model-written answers to one paper printed for ten cases.
type recording struct {
	Cases []Answer
	// Programs has each one's outputs by the index of the case, where they are not the expected ones.
	Programs map[string]map[int]string
}

const papers = "../../grader/acceptance/testdata/papers"

func readRecording(t *testing.T, paper string) (r recording, model string) {
	data, errData := os.ReadFile("testdata/" + paper + ".json")
	source, errSource := os.ReadFile(filepath.Join(papers, paper, "model.c"))
	if err := errors.Join(errData, errSource, json.Unmarshal(data, &r)); err != nil {
		t.Fatal(err)
	}
	return r, string(source)
}

func (r recording) answersOf(program string) []Answer {
	answers := slices.Clone(r.Cases)
	for i := range answers {
		output, differs := r.Programs[program][i]
		if !differs {
			output = answers[i].Expected
		}
		answers[i].Output = output
	}
	return answers
}

// A change to a judge shows here as the verdicts that it moves, without gcc. In
// verdicts.txt a dot is pass, s is whitespace, f is format and X is wrong.
func TestRecordedOutputsKeepTheirVerdicts(t *testing.T) {
	letters := map[result.Verdict]string{result.Pass: ".", result.Whitespace: "s", result.Misformat: "f", result.Wrong: "X"}
	var table strings.Builder
	for _, paper := range []string{"loans", "queens", "rainfall"} {
		recorded, model := readRecording(t, paper)
		for _, program := range slices.Sorted(maps.Keys(recorded.Programs)) {
			table.WriteString(program)
			source, err := os.ReadFile(filepath.Join(papers, paper, "submissions", program, paper+".c"))
			if err != nil {
				t.Fatal(err)
			}
			for _, comparison := range []config.Comparison{config.Exact, config.Tokens, config.Tiers, config.Partial} {
				answers := recorded.answersOf(program)
				weigh, _ := New(&config.Exam{Compare: comparison}, reference.Paper{}, Evidence{Cases: recorded.Cases, Source: model}).Read(Program{Answers: answers, Source: string(source)})
				fmt.Fprintf(&table, "  %s ", comparison)
				for _, a := range answers {
					outcome, err := weigh(t.Context(), a)
					if err != nil {
						t.Fatal(err)
					}
					table.WriteString(letters[outcome.Verdict])
				}
			}
			table.WriteString("\n")
		}
	}
	const path = "testdata/verdicts.txt"
	if *update {
		os.WriteFile(path, []byte(table.String()), 0o666)
	}
	want, _ := os.ReadFile(path)
	if difference := cmp.Diff(string(want), table.String()); difference != "" {
		t.Errorf("verdicts have moved; if that is meant, run with -update:\n%s", difference)
	}
}
