package cli

import (
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/urfave/cli/v2"

	"grader/grader/suite"
)

func (a *app) solveCommand() *cli.Command {
	return &cli.Command{
		Name: "solve", Category: "Setting an exam", Usage: "print the expected output for one input", ArgsUsage: "EXAM [FILE]",
		Description: "A question is EXAM/QUESTION. Without FILE, the input is read from standard input.",
		Flags:       []cli.Flag{configFlag(), sandboxFlag()},
		Action:      a.solve,
	}
}

func (a *app) solve(c *cli.Context) error {
	if err := needArguments(c, 1, 2); err != nil {
		return err
	}
	w, err := a.workspace(c)
	if err != nil {
		return err
	}
	defer w.Close()
	settings, err := w.Exam(c.Args().First())
	if err != nil {
		return usage(err)
	}
	if settings.Questions != nil {
		return usage(fmt.Errorf("exam %q has questions; name one, as in `grader solve %s`", settings.Name, settings.Questions[0].Name))
	}
	e, err := w.WithoutCases(c.Context, settings)
	if err != nil {
		return usage(err)
	}
	defer e.Save()
	if e.Paper.Solve == nil {
		return usage(fmt.Errorf("%s: exam %q has nothing to solve with; give it a `model:`", e.Origin, e.Name))
	}
	name, input, err := readInput(c, e.Reader())
	if err != nil {
		return usage(err)
	}
	if input, err = e.Clean(name, input); err != nil {
		return usage(err)
	}
	output, err := e.Paper.Solve(input)
	if err != nil {
		return usage(err)
	}
	_, err = io.WriteString(a.stdout, output)
	return err
}

// readInput reads a file, a case's folder or standard input.
func readInput(c *cli.Context, reader suite.Folder) (name, input string, err error) {
	if name = c.Args().Get(1); name != "" && name != "-" {
		input, err = reader.ReadInput(name)
		return name, input, err
	}
	// Ctrl-C must not wait for the end of the input.
	signal.Reset(os.Interrupt, syscall.SIGTERM)
	data, err := io.ReadAll(io.LimitReader(os.Stdin, suite.MaxFileSize+1))
	if len(data) > suite.MaxFileSize {
		err = fmt.Errorf("the input is over %d MB; shorten it", suite.MaxFileSize>>20)
	}
	if err == nil {
		input, err = reader.Decode("standard input", string(data))
	}
	return "standard input", input, err
}
