package cli

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/urfave/cli/v2"

	"grader/grader/result"
	"grader/grader/yamlfile"
	"grader/internal/help/explain"
	"grader/internal/help/repair"
	"grader/internal/store"
	"grader/internal/submission"
	"grader/internal/workspace"
)

func (a *app) runCommand() *cli.Command {
	return &cli.Command{
		Name: "run", Category: "Marking", Usage: "mark a folder or archive of submissions", ArgsUsage: "PATH",
		Description: "PATH is a folder, zip or tar.gz with a folder per student, a download from Canvas,\n" +
			"Moodle, Brightspace, Blackboard, Gradescope, Classroom 50 or GitHub Classroom, the desk's store, or one C file.\n" +
			"Results from other paths stay. The roster and times are remembered; give \"\" to forget one.",
		Flags: []cli.Flag{
			examFlag("mark only the exam `NAME`"),
			&cli.StringFlag{Name: "student", Usage: "mark only the student `ID`, and keep everyone else's reports"},
			&cli.StringFlag{Name: "roster", Usage: "give everyone in `FILE` (CSV or xlsx) a row and a name", TakesFile: true},
			&cli.StringFlag{Name: "times", Usage: "read when each student submitted from `FILE` (CSV or xlsx)", TakesFile: true},
			switchFlag("retire", "move aside every result that PATH does not hold, wherever it came from"),
			repairFlag("search for the smallest change that mends each program"),
			switchFlag("sanitize", "look for undefined behaviour in every program and case"),
			switchFlag("no-cache", "build and run every program again"),
			outFlag(), casesFlag(), configFlag(), jobsFlag(), sandboxFlag(),
		},
		Action: a.runClass,
	}
}

func repairFlag(what string) cli.Flag {
	return &cli.StringFlag{Name: "repair", Value: string(repair.Quick), Usage: what + ": `HOW` is off, quick or deep"}
}

func repairEffort(c *cli.Context) (repair.Effort, error) {
	effort, err := yamlfile.OneOf(repair.Off, repair.Quick, repair.Deep)(c.String("repair"))
	if err != nil {
		return effort, usage(fmt.Errorf("--repair: %w", err))
	}
	return effort, nil
}

func (a *app) runClass(c *cli.Context) error {
	if err := needArguments(c, 1, 1); err != nil {
		return err
	}
	effort, err := repairEffort(c)
	if err != nil {
		return err
	}
	w, err := a.workspace(c)
	if err != nil {
		return err
	}
	defer w.Close()
	marked, err := w.Mark(c.Context, workspace.Request{
		Path: c.Args().First(), Exam: c.String("exam"), Student: c.String("student"),
		Roster: givenFlag(c, "roster"), Times: givenFlag(c, "times"), Retire: c.Bool("retire"),
		Explain: submission.Options{Options: explain.Options{Sanitize: c.Bool("sanitize")}, Repair: effort}, Progress: a.progress,
	})
	if err != nil {
		return err
	}
	printTable(a.stdout, marked.Rows)
	printUnmarked(a.stdout, marked.Unmarked)
	printChanges(a.stdout, marked.Change)
	printTotals(a.stdout, marked.Rows, filepath.Join(w.ReportsDir, store.IndexName))
	if slices.ContainsFunc(marked.Rows, func(r workspace.Row) bool { return r.Status == result.Error }) {
		return errors.New("some submissions could not be marked; they have the status error, and no mark")
	}
	return nil
}
