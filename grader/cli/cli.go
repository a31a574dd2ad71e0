// Package cli is the command line: one file a command.
package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"

	"github.com/urfave/cli/v2"

	"grader/grader/sandbox"
	"grader/grader/text"
	"grader/grader/yamlfile"
	"grader/internal/submission"
	"grader/internal/workspace"
	"grader/reference"
)

// BuiltIn is what the binary carries, so that it works in any folder.
type BuiltIn struct {
	Papers []reference.Paper
	// Settings is grader.yaml, and Cases has a folder for each paper.
	Settings []byte
	Cases    fs.FS
}

// An app is what every command shares.
type app struct {
	BuiltIn
	stdout, stderr io.Writer
}

// Main runs the command in args and returns the exit status: 0 if the job was
// done, 1 if not all of it, and 2 for wrong usage or configuration.
func Main(args []string, builtIn BuiltIn) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second Ctrl-C kills at once

	// Marking makes much short-lived text and keeps little.
	debug.SetGCPercent(400)

	a := &app{builtIn, os.Stdout, os.Stderr}
	name := strings.TrimSuffix(filepath.Base(args[0]), ".exe")
	if slices.Contains([]string{"pesetup", "submit", "check"}, name) {
		args = slices.Insert(args, 1, name)
	} else {
		name = "grader"
	}
	err := a.run(ctx, args)
	switch _, wrongUse := errors.AsType[workspace.UsageError](err); {
	case err == nil:
		return 0
	case ctx.Err() != nil:
		fmt.Fprintf(a.stderr, "%s: interrupted; the same command takes up where this left off\n", name)
		return 1
	case wrongUse:
		fmt.Fprintf(a.stderr, "%s: %s\n", name, text.Safe(err.Error()))
		return 2
	}
	fmt.Fprintf(a.stderr, "%s: %s\n", name, text.Safe(err.Error()))
	return 1
}

func usage(err error) error { return workspace.Usage(err) }

const mostJobs = 1024

// workspace opens the one that a command's flags name. It must be closed.
func (a *app) workspace(c *cli.Context) (*workspace.Workspace, error) {
	opts, err := a.workspaceOptions(c)
	if err != nil {
		return nil, err
	}
	return workspace.Open(c.Context, opts)
}

func (a *app) workspaceOptions(c *cli.Context) (opts workspace.Options, err error) {
	kind, err := sandbox.ParseKind(cmp.Or(c.String("sandbox"), string(sandbox.Auto)))
	if err != nil {
		return opts, usage(err)
	}
	var jobs uint64
	if c.IsSet("jobs") {
		if jobs, err = wholeNumber(c, "jobs", 1, mostJobs); err != nil {
			return opts, err
		}
	}
	return workspace.Options{
		BuiltIn:    workspace.BuiltIn(a.BuiltIn),
		ConfigPath: c.String("config"), CasesDir: c.String("cases"), ReportsDir: c.String("out"),
		Sandbox: kind, Jobs: int(jobs), NoCache: c.Bool("no-cache"),
		Note: func(note string) { fmt.Fprintln(a.stderr, text.Safe(note)) },
		Warn: func(warning string) { a.warn(warning) },
	}, nil
}

func (a *app) warn(warnings ...string) {
	for _, warning := range warnings {
		fmt.Fprintln(a.stderr, "warning:", text.Safe(warning))
	}
}

func (a *app) run(ctx context.Context, args []string) error {
	commands := []*cli.Command{
		a.runCommand(), a.reviewCommand(), a.showCommand(), a.overrideCommand(), a.similarCommand(), a.exportCommand(),
		a.initCommand(), a.genCasesCommand(), a.solveCommand(), a.auditCommand(),
		a.deskCommand(), a.pesetupCommand(), a.submitCommand(), a.checkCommand(),
		a.doctorCommand(), a.completionCommand(), a.autogradeCommand(),
	}
	var names []string
	for _, command := range commands {
		names = append(names, command.Name)
		command.HideHelpCommand = true // a folder may be called help
		command.OnUsageError = func(_ *cli.Context, err error, _ bool) error {
			return usage(fmt.Errorf("%w; see `grader %s --help`", err, command.Name))
		}
	}
	root := &cli.App{
		Name: "grader", Usage: "mark C programming exams", Version: submission.Edition() + ", built with " + runtime.Version(),
		UsageText: "grader COMMAND [options] [arguments]\n\nTo mark a class: grader run submissions/",
		Commands:  commands, Writer: a.stdout, ErrWriter: a.stderr,
		ExitErrHandler: func(*cli.Context, error) {},
		OnUsageError: func(_ *cli.Context, err error, _ bool) error {
			return usage(fmt.Errorf("%w; see `grader --help`", err))
		},
		Action: func(c *cli.Context) error {
			if c.NArg() == 0 {
				return cli.ShowAppHelp(c)
			}
			return usage(fmt.Errorf("there is no command %q; %s", c.Args().First(), yamlfile.Suggest(c.Args().First(), names)))
		},
	}
	args, err := flagsFirst(args, commands, a.warn)
	if err != nil {
		return usage(err)
	}
	err = root.RunContext(ctx, args)
	if _, noSuchTopic := err.(cli.ExitCoder); noSuchTopic {
		return usage(err)
	}
	return err
}
