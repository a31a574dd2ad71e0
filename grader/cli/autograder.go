package cli

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"grader/grader/config"
	"grader/internal/autograder"
	"grader/internal/lms/gradebook"
	"grader/internal/workspace"
)

func (a *app) autogradeCommand() *cli.Command {
	return &cli.Command{
		Name: autograder.Command, Hidden: true, Usage: "mark one upload inside Gradescope", ArgsUsage: "FOLDER",
		Description: "The zip from `grader export --format " + gradebook.Autograder + "` runs this.",
		Flags:       []cli.Flag{examFlag("mark the exam `NAME`"), repairFlag("search for a repair"), configFlag()},
		Action:      a.autograde,
	}
}

func (a *app) autograde(c *cli.Context) error {
	if err := needArguments(c, 1, 1); err != nil {
		return err
	}
	effort, err := repairEffort(c)
	if err != nil {
		return err
	}
	opts, err := a.workspaceOptions(c)
	if err != nil {
		return err
	}
	return autograder.Run(c.Context, opts, c.Args().First(), c.String("exam"), effort)
}

// packAutograder returns the zip for Gradescope, and tells the examiner what to set there.
func (a *app) packAutograder(c *cli.Context, w *workspace.Workspace) (zipped []byte, warnings []string, err error) {
	asked := autograder.Request{Binary: c.String("binary")}
	asked.Repair, err = repairEffort(c)
	if err != nil {
		return nil, nil, err
	}
	asked.Exam, err = wholeExam(w, c.String("exam"))
	if err != nil {
		return nil, nil, err
	}
	if asked.Binary == "" {
		asked.Binary, err = os.Executable()
		if err != nil {
			return nil, nil, err
		}
	}
	zipped, warnings, err = autograder.Pack(c.Context, w, asked)
	if err == nil {
		fmt.Fprintf(a.stderr, "In Gradescope, set the autograder's points to %s, and test it with the model. The zip holds the answers, so keep it from students.\n", asked.Exam.MaxScore)
	}
	return zipped, warnings, err
}

// wholeExam returns the named exam, or with no name the only one in use.
func wholeExam(w *workspace.Workspace, name string) (*config.Exam, error) {
	tasks, err := w.Chosen(name)
	if err != nil {
		return nil, err
	}
	var names []string
	for _, task := range tasks {
		whole, _, _ := strings.Cut(task.Name, "/")
		names = append(names, whole)
	}
	names = slices.Compact(names)
	if len(names) != 1 || strings.Contains(name, "/") {
		return nil, usage(fmt.Errorf("an autograder marks one whole exam; give --exam %s", strings.Join(names, " or ")))
	}
	return w.Exam(names[0])
}
