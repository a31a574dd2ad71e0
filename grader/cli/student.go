package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/urfave/cli/v2"

	"grader/grader/desk"
	"grader/grader/exam"
	"grader/grader/lms"
	"grader/grader/text"
	"grader/internal/render"
)

// The three commands that students run. They read no settings: the desk has those.

func studentCommand(name, arguments, usage string, action cli.ActionFunc) *cli.Command {
	return &cli.Command{Name: name, Category: "The exam room", Usage: usage, ArgsUsage: arguments, Flags: []cli.Flag{socketFlag()}, Action: action}
}

func (a *app) pesetupCommand() *cli.Command {
	return studentCommand("pesetup", "", "for students: put the sample input and output in this directory", a.pesetup)
}

func (a *app) submitCommand() *cli.Command {
	return studentCommand("submit", "FILE", "for students: hand in a file, as often as you like", a.submit)
}

func (a *app) checkCommand() *cli.Command {
	return studentCommand("check", "[FILE]", "for students: see what you have handed in, and try it on the sample", a.check)
}

func client(c *cli.Context) desk.Client { return desk.Client{Socket: c.String("socket")} }

func (a *app) pesetup(c *cli.Context) error {
	if err := needArguments(c, 0, 0); err != nil {
		return err
	}
	return eachExam(c, "", func(source string) error { return a.setUp(c, source) })
}

// eachExam visits the source of each exam at the desk, or only one if it is among them.
func eachExam(c *cli.Context, only string, visit func(source string) error) error {
	reply, err := client(c).Setup(c.Context)
	if err != nil {
		return err
	}
	if len(reply.Sources) == 0 || slices.Contains(reply.Sources, only) {
		return visit(only)
	}
	for _, source := range reply.Sources {
		err = errors.Join(err, visit(source))
	}
	return err
}

func (a *app) setUp(c *cli.Context, source string) error {
	reply, err := client(c).SetupFor(c.Context, source)
	if err != nil {
		return err
	}
	for _, file := range reply.Sample {
		if err := a.create(filepath.Base(file.Name), file.Content); err != nil {
			return err
		}
	}
	fmt.Fprintf(a.stdout, "Write %s, hand it in with `submit %[1]s`, and then run `check`.\n", text.Line(reply.Source))
	a.printDeadline(reply)
	return nil
}

func (a *app) submit(c *cli.Context) error {
	if err := needArguments(c, 1, 1); err != nil {
		return err
	}
	content, err := readSource(c.Args().First())
	if err != nil {
		return usage(fmt.Errorf("NOT submitted: %w", err))
	}
	reply, err := client(c).Submit(c.Context, filepath.Base(c.Args().First()), content)
	if err != nil {
		return fmt.Errorf("NOT submitted: %w", err)
	}
	a.printReceipt("Submitted", reply)
	if len(content) == 0 {
		a.warn("the file is empty; save it in your editor, and submit again")
	}
	return nil
}

// readSource reads just enough of an oversized file for the desk to refuse it.
func readSource(path string) ([]byte, error) {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil, fmt.Errorf("there is no file %s here; check its name with `ls`", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, lms.MaxSourceBytes+1))
}

func (a *app) check(c *cli.Context) error {
	if err := needArguments(c, 0, 1); err != nil {
		return err
	}
	return eachExam(c, filepath.Base(c.Args().First()), func(source string) error { return a.checkOne(c, source) })
}

func (a *app) checkOne(c *cli.Context, source string) error {
	reply, err := client(c).CheckFor(c.Context, source)
	if reply.Receipt == nil {
		if err == nil {
			fmt.Fprintf(a.stdout, "You have submitted nothing yet. Run `submit %s`.\n", text.Line(reply.Source))
			a.printDeadline(reply)
		}
		return err
	}
	a.printReceipt("The desk holds", reply)
	local := cmp.Or(c.Args().First(), filepath.Base(reply.Source))
	switch content, err := readSource(local); {
	case err != nil:
		fmt.Fprintf(a.stdout, "\nThere is no %s here to compare it with.\n", text.Line(local))
	case exam.Digest(string(content)) != reply.Receipt.SHA256:
		fmt.Fprintf(a.stdout, "\nYour %s here DIFFERS from it. Submit again if you want this one marked.\n", text.Line(local))
	default:
		fmt.Fprintf(a.stdout, "\nYour %s here is the same.\n", text.Line(local))
	}
	if reply.Checked != nil {
		render.PrintTrial(a.stdout, reply.Checked)
	}
	return err
}

func (a *app) printReceipt(title string, reply desk.Reply) {
	r, zone := reply.Receipt, time.Local
	if !reply.Deadline.IsZero() {
		zone = reply.Deadline.Location()
	}
	fmt.Fprint(a.stdout, text.Safe(fmt.Sprintf(
		"%s %s, version %d, %d bytes.\nStudent:  %s\nExam:     %s, at the desk of %s\nTime:     %s\nSHA-256:  %s\n",
		title, reply.Source, r.Version, r.Size, reply.Student, reply.Exam, reply.Examiner, r.Time.In(zone).Format(desk.Clock), r.SHA256)))
	a.printDeadline(reply)
}

func (a *app) printDeadline(reply desk.Reply) {
	if !reply.Deadline.IsZero() {
		fmt.Fprintln(a.stdout, "Deadline:", reply.Deadline.Format(desk.Clock))
	}
}
