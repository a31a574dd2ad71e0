package cli

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/urfave/cli/v2"

	"grader/grader/config"
	"grader/grader/suite"
	"grader/grader/text"
	"grader/internal/workspace"
)

const mostGenerated = 10000

func (a *app) genCasesCommand() *cli.Command {
	return &cli.Command{
		Name: "gen-cases", Category: "Setting an exam", Usage: "add new valid inputs to the cases",
		Description: "No case is overwritten or repeated. The same seed and cases give the same new ones.",
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "count", Usage: "add `N` inputs to each exam", Value: "50", DefaultText: "50"},
			&cli.StringFlag{Name: "seed", Usage: "start from the number `N`", DefaultText: "a random one, which is printed"},
			switchFlag("with-expected", "write each expected output too, as NAME.out"),
			examFlag("add only to the exam `NAME`"),
			&cli.StringFlag{Name: "cases", Usage: "write into `DIR`/EXAM", DefaultText: "./cases", TakesFile: true},
			configFlag(), sandboxFlag(),
		},
		Action: a.genCases,
	}
}

var errNoGenerator = errors.New("has no generator; name one under `generator:` in grader.yaml, or write its cases by hand")

func (a *app) genCases(c *cli.Context) error {
	count, err := wholeNumber(c, "count", 1, mostGenerated)
	if err = cmp.Or(needArguments(c, 0, 0), err); err != nil {
		return err
	}
	seed := rand.Uint64N(1_000_000_000)
	if c.IsSet("seed") {
		if seed, err = wholeNumber(c, "seed", 0, math.MaxUint64); err != nil {
			return err
		}
	}
	w, err := a.workspace(c)
	if err != nil {
		return err
	}
	defer w.Close()
	exams, err := w.Chosen(c.String("exam"))
	if err != nil {
		return err
	}
	fmt.Fprintf(a.stdout, "Seed: %d\n", seed)
	for _, settings := range exams {
		if err := a.addCases(c, w, settings, seed, int(count)); errors.Is(err, errNoGenerator) && !c.IsSet("exam") {
			a.warn(err.Error())
		} else if err != nil {
			return err
		}
	}
	return nil
}

func (a *app) addCases(c *cli.Context, w *workspace.Workspace, settings *config.Exam, seed uint64, count int) error {
	e, err := w.WithoutCases(c.Context, settings)
	if err != nil {
		return usage(err)
	}
	defer e.Save()
	if e.Paper.Generate == nil {
		return usage(fmt.Errorf("exam %q %w", e.Name, errNoGenerator))
	}
	folder := w.Folder(e)
	replacesBuiltIn := w.UsesBuiltInCases(e) && !c.IsSet("cases")
	if err := e.ReadCases(folder); err != nil {
		return usage(err)
	}
	if len(e.Cases)+count > suite.MostCases {
		return usage(fmt.Errorf("%s would hold over %d cases; lower --count", folder.Path, suite.MostCases))
	}
	var taken []string
	for _, old := range e.Cases {
		taken = append(taken, old.Input)
	}
	cases, err := e.Paper.Generate(seed, count, taken)
	if err != nil {
		return usage(err)
	}
	for _, generated := range cases {
		added := suite.Case{Name: generated.Name, Input: generated.Input}
		if c.Bool("with-expected") {
			added.Expected, err = e.Paper.Solve(added.Input)
		}
		if err = cmp.Or(err, c.Context.Err()); err != nil {
			return err
		}
		if err := suite.Add(folder.Path, added); err != nil {
			return err
		}
	}
	fmt.Fprintf(a.stdout, "Added %s to %s\n", text.Count(len(cases), "case"), text.Line(folder.Path))
	if replacesBuiltIn {
		a.warn(fmt.Sprintf("%s now takes the place of the built-in cases; `grader init` adds those to it", folder.Path))
	}
	return nil
}
