package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/urfave/cli/v2"

	"grader/grader/cache"
	"grader/grader/cc"
	"grader/grader/config"
	"grader/grader/exam"
	"grader/grader/machine"
	"grader/grader/sandbox"
	"grader/grader/suite"
	"grader/internal/mark"
	"grader/internal/program"
)

func (a *app) doctorCommand() *cli.Command {
	return &cli.Command{
		Name: "doctor", Category: "This machine", Usage: "check gcc, the sanitizers and the sandboxes",
		Description: "Each is really tried. The exit status is 1 if `grader run` could not work here.",
		Flags:       []cli.Flag{configFlag()},
		Action:      a.doctor,
	}
}

func (a *app) doctor(c *cli.Context) error {
	if err := needArguments(c, 0, 0); err != nil {
		return err
	}
	check := func(what, detail string, err error) bool {
		verdict := "ok"
		if err != nil {
			verdict, detail = "FAIL", strings.ReplaceAll(strings.TrimSpace(err.Error()), "\n", "\n      ")
		}
		fmt.Fprintf(a.stdout, "%-4s  %s: %s\n", verdict, what, detail)
		return err == nil
	}
	cannotMark := errors.New("this machine cannot mark yet; see FAIL above")
	settings, err := config.Load(a.Settings, c.String("config"))
	if err != nil {
		return usage(err)
	}
	check("configuration", settings.Describe(), nil)
	if !check("system", "Linux", sandbox.Supported()) {
		return cannotMark
	}
	toolchain, err := cc.Find(c.Context)
	if err != nil {
		check("gcc", "", err)
		return cannotMark
	}
	check("gcc", toolchain.Version+" at "+toolchain.Path, nil)

	trial := &exam.Exam{Exam: settings.Exams[0]}
	var best *machine.Machine
	for _, kind := range []sandbox.Kind{sandbox.Namespaces, sandbox.Landlock} {
		m, err := machine.Open(c.Context, machine.Options{Sandbox: kind, CacheDir: cache.Dir(), CacheSize: settings.CacheSize, NoCache: true})
		if err == nil {
			defer m.Close()
			err = program.TrySettings(c.Context, trial.Exam, m.Runners(""))
		}
		if check(string(kind)+" sandbox", "confines gcc and programs", err) && best == nil {
			best = m
		}
	}
	if best == nil {
		return cannotMark
	}
	var supervised error
	if best.NoForks {
		supervised = errors.New(mark.NoForks + ", so a program that does gets the status error")
	}
	check("processes and threads", "can be started", supervised)
	var old error
	if !best.Toolchain.ZeroesVariables() {
		old = errors.New("this gcc cannot zero them, so more programs may be flagged as unstable; install gcc 12 or later")
	}
	check("uninitialised variables", "start at zero", old)
	check("sanitizers", "find the line of a crash", trySanitizers(c.Context, best.Runners(""), trial))
	check("cache", cache.Dir(), tryCache())
	fmt.Fprintf(a.stdout, "\nThis machine can mark, with the %s sandbox.\n", best.Sandbox)
	return nil
}

func trySanitizers(ctx context.Context, runners machine.Runners, e *exam.Exam) error {
	sanitized, err := runners.Compiler.Sanitize(ctx, e.Unit("#include <string.h>\nchar a[2];\nint main(int n, char **v) { strcpy(a, v[0]); return n; }\n"))
	if err != nil {
		return err
	}
	outcome, err := runners.Run(ctx, sanitized.Adapt(e.Job(sanitized.Binary, suite.Case{})))
	if found := sanitized.Findings(outcome.Stderr); err == nil && (len(found) == 0 || found[0].Line != 3) {
		err = cc.ErrNoSanitizers
	}
	return err
}

func tryCache() error {
	probe, err := os.CreateTemp(cache.Dir(), ".probe-")
	if err != nil || cache.Dir() == "" {
		err = errors.New("there is no folder to keep it in, so every run starts afresh; name one with GRADER_CACHE")
	}
	if probe != nil {
		probe.Close()
		os.Remove(probe.Name())
	}
	return err
}
