package cli

import (
	"fmt"
	"io"
	"path/filepath"
	"runtime/debug"
	"strings"

	"github.com/urfave/cli/v2"

	"grader/grader/text"
	"grader/internal/render"
	"grader/internal/similar"
	"grader/internal/store"
	"grader/internal/workspace"
)

// A pathList is a flag that may be repeated. urfave/cli's own would split a name at a comma.
type pathList []string

func (p *pathList) Set(path string) error { *p = append(*p, path); return nil }
func (p *pathList) String() string        { return strings.Join(*p, " ") }

func (a *app) similarCommand() *cli.Command {
	var earlier, skeletons pathList
	return &cli.Command{
		Name: "similar", Category: "Marking", Usage: "find programs that are unusually alike",
		Description: "Compares the programs that `grader run` has marked, and writes similar.html and similar.yaml\n" +
			"beside the class's page. It is evidence for you to weigh: no mark or student's report changes.",
		Flags: []cli.Flag{
			examFlag("compare only the exam `NAME`"), questionFlag(),
			&cli.GenericFlag{Name: "earlier", Value: &earlier, Usage: "compare also with the submissions or reports in `PATH` (repeatable)", TakesFile: true},
			&cli.GenericFlag{Name: "skeleton", Value: &skeletons, Usage: "discount the code in `FILE`, as for the exam's handouts (repeatable)", TakesFile: true},
			outFlag(), configFlag(),
		},
		Action: func(c *cli.Context) error {
			return a.findSimilar(c, workspace.SimilarRequest{Exam: examOrQuestion(c), Earlier: earlier, Skeletons: skeletons})
		},
	}
}

func (a *app) findSimilar(c *cli.Context, asked workspace.SimilarRequest) error {
	if err := needArguments(c, 0, 0); err != nil {
		return err
	}
	// Unlike marking, this keeps the whole class in memory.
	debug.SetGCPercent(100)
	w, err := a.workspace(c)
	if err != nil {
		return err
	}
	defer w.Close()
	comparisons, err := w.Similar(c.Context, asked)
	if err != nil {
		return err
	}
	for _, comparison := range comparisons {
		printGroups(a.stdout, comparison)
	}
	fmt.Fprintf(a.stdout, "\nAlike does not mean copied; read the code. Open %s\n", text.Line(filepath.Join(w.ReportsDir, store.SimilarName)))
	return nil
}

func printGroups(w io.Writer, c *similar.Comparison) {
	const most = 10
	fmt.Fprintf(w, "%s: %s\n", c.Task(), render.SimilarSummary(c))
	for _, group := range c.Groups[:min(len(c.Groups), most)] {
		var ids []string
		for _, work := range group.Works {
			ids = append(ids, text.Line(work.ID()))
		}
		fmt.Fprintf(w, "  %.2f  %s\n", group.Similarity, text.Clip(strings.Join(ids, ", "), 1, 100))
	}
	if len(c.Groups) > most {
		fmt.Fprintf(w, "  and %d more\n", len(c.Groups)-most)
	}
}
