package cli

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/urfave/cli/v2"

	"grader/grader/atomicfile"
	"grader/grader/config"
	"grader/grader/text"
)

// starter is a small exam, in whose paths and texts EXAM stands for the name.
//
//go:embed starter
var starter embed.FS

func (a *app) initCommand() *cli.Command {
	return &cli.Command{
		Name: "init", Category: "Setting an exam", Usage: "start a workspace here, or add an exam of your own to it",
		Description: "Writes a commented grader.yaml and the built-in cases. Nothing is ever overwritten.",
		Flags: []cli.Flag{
			examFlag("add a small working exam called `NAME`, to edit"),
			&cli.StringFlag{Name: "config", Usage: "keep the settings in `FILE`, and the rest beside it", Value: config.FileName, TakesFile: true},
		},
		Action: a.initWorkspace,
	}
}

func (a *app) initWorkspace(c *cli.Context) error {
	if err := needArguments(c, 0, 0); err != nil {
		return err
	}
	path := c.String("config")
	if c.IsSet("exam") {
		return a.addExam(path, c.String("exam"))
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

func (a *app) addExam(path, name string) error {
	if err := config.CheckExamName(name); err != nil {
		return usage(err)
	}
	settings, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		settings = a.Settings
	} else if err != nil {
		return usage(err)
	}
	before, err := config.Parse(a.Settings, path, settings)
	if err != nil {
		return usage(err)
	}
	if _, err := before.Exam(name); err == nil {
		fmt.Fprintf(a.stdout, "There is an exam %s already, so nothing was changed.\n", name)
		return nil
	}
	named := func(file string) string {
		content, _ := starter.ReadFile(file)
		return strings.ReplaceAll(string(content), "EXAM", name)
	}
	if settings, err = config.WithExam(a.Settings, path, settings, named("starter/exam.yaml")); err != nil {
		return usage(err)
	}
	err = fs.WalkDir(starter, "starter/files", func(file string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		target := strings.ReplaceAll(strings.TrimPrefix(file, "starter/files/"), "EXAM", name)
		return a.create(filepath.Join(filepath.Dir(path), target), []byte(named(file)))
	})
	if err != nil {
		return err
	}
	if err := atomicfile.Write(path, settings); err != nil {
		return err
	}
	fmt.Fprintf(a.stdout, "Added %s to %s\nNext: make model/%[1]s.c and cases/%[1]s/ your own, and run `grader audit --exam %[1]s`.\n", name, path)
	return nil
}
