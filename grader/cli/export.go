package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/urfave/cli/v2"
	"golang.org/x/term"

	"grader/grader/atomicfile"
	"grader/grader/result"
	"grader/grader/text"
	"grader/internal/lms/gradebook"
	"grader/internal/render"
	"grader/internal/workspace"
)

func (a *app) exportCommand() *cli.Command {
	return &cli.Command{
		Name: "export", Category: "Marking", Usage: "write marks or feedback for an LMS",
		Description: "Marks, in a copy of the sheet that you downloaded (--sheet): canvas, moodle, brightspace, github\n" +
			"Feedback, as one zip for that system: canvas-feedback, moodle-feedback, brightspace-feedback, github-feedback\n" +
			"For any system: pages (a zip with a folder for each student), xlsx, csv\n" +
			"One student's results.json: gradescope\n" +
			"What Gradescope runs on each upload, made from the exam and not from marks: " + gradebook.Autograder,
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "format", Usage: "write `FORMAT`, one of those above (required)"},
			&cli.StringFlag{Name: "to", Usage: "write to `FILE`", DefaultText: "standard output", TakesFile: true},
			&cli.StringFlag{Name: "sheet", Usage: "fill in a copy of `FILE`, as the LMS exported it", TakesFile: true},
			&cli.StringFlag{Name: "column", Usage: "put the marks under `HEADING`, if the sheet leaves a choice"},
			examFlag("export only the exam `NAME`"),
			&cli.StringFlag{Name: "student", Usage: "export only the student `ID`"},
			repairFlag("in an autograder, show students the change that mends their program"),
			&cli.StringFlag{Name: "binary", Usage: "put the grader `FILE`, for Linux on amd64, in an autograder", DefaultText: "this one", TakesFile: true},
			outFlag(), casesFlag(), configFlag(),
		},
		Action: a.export,
	}
}

func (a *app) export(c *cli.Context) error {
	if err := needArguments(c, 0, 0); err != nil {
		return err
	}
	format, to := c.String("format"), c.String("to")
	if format == "" {
		return usage(errors.New("choose a --format: " + gradebook.Formats()))
	}
	if to == "" && gradebook.IsBinary(format) && term.IsTerminal(int(os.Stdout.Fd())) {
		return usage(fmt.Errorf("%s is not text; name a file with --to", format))
	}
	if _, err := os.Stat(to); err == nil && slices.Contains([]string{".yaml", ".yml", ".html", ".c", ".in"}, filepath.Ext(to)) {
		return usage(fmt.Errorf("%s is not an earlier export, so it stays; give --to another name", to))
	}
	write, unwanted := exportResults, []string{"repair", "binary", "cases"}
	if format == gradebook.Autograder {
		write, unwanted = a.packAutograder, []string{"sheet", "column", "student"}
	}
	for _, flag := range unwanted {
		if c.IsSet(flag) {
			return usage(fmt.Errorf("--format %s has no use for --%s; leave it out", format, flag))
		}
	}
	w, err := a.workspace(c)
	if err != nil {
		return err
	}
	defer w.Close()
	data, warnings, err := write(c, w)
	a.warn(warnings...)
	if err != nil {
		return err
	}
	if to == "" || to == "-" {
		_, err = a.stdout.Write(data)
		return err
	}
	if err := atomicfile.Write(to, data); err != nil {
		return err
	}
	fmt.Fprintln(a.stdout, "Wrote", text.Line(to))
	return nil
}

func exportResults(c *cli.Context, w *workspace.Workspace) (data []byte, warnings []string, err error) {
	results, err := w.Results()
	if err != nil {
		return nil, nil, usage(err)
	}
	data, warnings, err = gradebook.Export{
		Format: c.String("format"), Results: results, Exam: c.String("exam"), Student: c.String("student"),
		Sheet: c.String("sheet"), Column: c.String("column"),
		Page: func(r result.Result) ([]byte, error) { return render.Page(&r) },
	}.Render()
	return data, warnings, usage(err)
}
