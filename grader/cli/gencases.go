package cli

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"

	"github.com/urfave/cli/v2"

	"grader/grader/text"
	"grader/internal/fuzz"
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
			&cli.StringFlag{Name: "against", Usage: "also add inputs that expose submissions in `PATH` which pass every case so far", TakesFile: true},
			switchFlag("with-expected", "write each expected output too, as NAME.out"),
			examFlag("add only to the exam `NAME`"), questionFlag(),
			&cli.StringFlag{Name: "cases", Usage: "write into `DIR`/EXAM", DefaultText: "./cases", TakesFile: true},
			configFlag(), jobsFlag(), sandboxFlag(),
		},
		Action: a.genCases,
	}
}

func (a *app) genCases(c *cli.Context) error {
	least := uint64(1)
	if c.IsSet("against") {
		least = 0
	}
	count, err := wholeNumber(c, "count", least, mostGenerated)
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
	exams, err := w.Chosen(examOrQuestion(c))
	if err != nil {
		return err
	}
	fmt.Fprintf(a.stdout, "Seed: %d\n", seed)
	for _, settings := range exams {
		added, err := w.AddCases(c.Context, settings, workspace.CaseRequest{
			Seed: seed, Count: int(count), WithExpected: c.Bool("with-expected"), Against: c.String("against"),
			Progress: a.nowAndThen("Making cases for " + settings.Name),
		})
		if errors.Is(err, workspace.ErrNoGenerator) && (!c.IsSet("exam") || len(exams) > 1) {
			a.warn(err.Error())
			continue
		} else if err != nil {
			return err
		}
		if fmt.Fprintf(a.stdout, "Added %s to %s\n", text.Count(added.Count, "case"), text.Line(added.Folder)); c.IsSet("against") {
			a.printCatches(added)
		}
	}
	return nil
}

// printCatches says whom the new cases expose.
func (a *app) printCatches(added *workspace.Added) {
	exposed := map[string]bool{}
	for _, c := range added.Catches {
		for _, student := range c.Students {
			exposed[student] = true
		}
		fmt.Fprintf(a.stdout, "\n%s exposes %s. The smallest such input:\n%s\n", text.Line(c.Path), text.Line(strings.Join(c.Students, ", ")), fuzz.Indented(c.Smallest))
		if len(c.Students) > 1 && 2*len(c.Students) > added.Passing {
			a.warn(fmt.Sprintf("most of the class disagrees with the model on %s (%d of the %d who passed every case), so the model or the format is the suspect; check that the paper asks for this, and delete the case if not",
				text.Line(c.Path), len(c.Students), added.Passing))
		}
	}
	fmt.Fprintf(a.stdout, "\nOf %s that passed every case, the new cases expose %d.\n", text.Count(added.Passing, "submission"), len(exposed))
}
