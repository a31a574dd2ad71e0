package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"github.com/urfave/cli/v2"

	"grader/grader/atomicfile"
	"grader/grader/config"
	"grader/grader/text"
)

func (a *app) initCommand() *cli.Command {
	return &cli.Command{
		Name: "init", Category: "Setting an exam", Usage: "start a workspace here, or add an exam of your own to it",
		Description: "Writes a commented grader.yaml and the built-in cases, or with --exam adds your own exam.\nIf its model has no main, each function becomes a question.\nNothing is ever overwritten.",
		Flags: []cli.Flag{
			examFlag("add an exam called `NAME`: from --model and --sample, or else a small one to edit"),
			&cli.StringFlag{Name: "model", Usage: "take the model answer from `FILE`", TakesFile: true},
			&cli.GenericFlag{Name: "sample", Usage: "take a valid input from `FILE`, or all those in a folder; more give a better format", Value: &paths{}, TakesFile: true},
			sandboxFlag(),
			&cli.StringFlag{Name: "config", Usage: "keep the settings in `FILE`, and the rest beside it", Value: config.FileName, TakesFile: true},
		},
		Action: a.initWorkspace,
	}
}

const needsOwnFiles = "to start from your own files, give all of --exam NAME, --model FILE and --sample FILE; a model with no main needs no sample"

func (a *app) initWorkspace(c *cli.Context) error {
	if err := needArguments(c, 0, 0); err != nil {
		return err
	}
	path := c.String("config")
	if own := c.IsSet("model") || c.IsSet("sample"); own && !(c.IsSet("exam") && c.IsSet("model")) {
		return usage(errors.New(needsOwnFiles))
	}
	if c.IsSet("exam") {
		return a.addExam(c, path, c.String("exam"))
	}
	if err := a.create(path, a.Settings); err != nil {
		return err
	}
	for _, paper := range a.Papers {
		dir := filepath.Join(filepath.Dir(path), "cases", paper.Name)
		entries, _ := fs.ReadDir(a.Cases, paper.Name)
		written := 0
		for _, entry := range entries {
			input, _ := fs.ReadFile(a.Cases, paper.Name+"/"+entry.Name())
			if err := atomicfile.Create(filepath.Join(dir, entry.Name()), input); err == nil {
				written++
			} else if !errors.Is(err, fs.ErrExist) {
				return err
			}
		}
		fmt.Fprintf(a.stdout, "Wrote %s to %s\n", text.Count(written, "new case"), dir)
	}
	fmt.Fprintln(a.stdout, "Next: put a folder for each student in submissions/, and run `grader run submissions/`.")
	return nil
}

func (a *app) create(path string, content []byte) error {
	switch err := atomicfile.Create(path, content); {
	case errors.Is(err, fs.ErrExist):
		fmt.Fprintln(a.stdout, "Kept", path)
	case err == nil:
		fmt.Fprintln(a.stdout, "Wrote", path)
	default:
		return err
	}
	return nil
}
