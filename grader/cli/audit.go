package cli

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/urfave/cli/v2"

	"grader/grader"
	"grader/grader/exam"
	"grader/grader/text"
)

func (a *app) auditCommand() *cli.Command {
	return &cli.Command{
		Name: "audit", Category: "Setting an exam", Usage: "show how strong the cases are",
		Description: "Lists the known faults, the situations and the mutants of a model that the cases miss.\n" +
			"The exit status is 1 if they miss any.",
		Flags: []cli.Flag{
			examFlag("audit only the exam `NAME`"),
			switchFlag("verbose", "list each situation too, with the shortest case that reaches it"),
			casesFlag(), configFlag(), jobsFlag(), sandboxFlag(),
		},
		Action: a.audit,
	}
}

func (a *app) audit(c *cli.Context) error {
	if err := needArguments(c, 0, 0); err != nil {
		return err
	}
	w, err := a.workspace(c)
	if err != nil {
		return err
	}
	defer w.close()
	exams, err := w.chosenExams(c)
	if err != nil {
		return err
	}
	missed := 0
	for _, settings := range exams {
		e, err := a.load(c, w, settings)
		if err != nil {
			return err
		}
		audit, err := grader.RunAudit(c.Context, e)
		if e.Save(); err != nil {
			return usage(err)
		}
		printAudit(a.stdout, e, audit, c.Bool("verbose"))
		missed += len(grader.Misses(audit.Faults)) + len(grader.Misses(audit.Situations)) + len(audit.Missed)
	}
	if missed > 0 {
		return errors.New("the cases miss what is marked MISSED above; add more, by hand or with `grader gen-cases`")
	}
	return nil
}

func printAudit(w io.Writer, e *exam.Exam, audit grader.Audit, verbose bool) {
	fmt.Fprintf(w, "%s: %s, %s\n", e.Name, text.Count(len(e.Cases), "case"), e.CasesFrom)
	printChecks(w, "Known faults caught", audit.Faults, true)
	printChecks(w, "Situations reached", audit.Situations, verbose)
	if audit.Mutants > 0 {
		fmt.Fprintf(w, "  Mutants of the model caught: %d of %d\n", audit.Mutants-len(audit.Missed)-len(audit.Alike), audit.Mutants)
		printMutants(w, e, "MISSED", audit.Missed)
		printMutants(w, e, "alike ", audit.Alike)
		if len(audit.Alike) > 0 {
			fmt.Fprintln(w, "    No generated input tells an \"alike\" mutant from the model either; perhaps none can.")
		} else if len(audit.Missed) > 0 && e.Generator == nil {
			fmt.Fprintln(w, "    Some changes make no difference on any valid input; a generator helps to tell which.")
		}
	} else if len(audit.Faults)+len(audit.Situations) == 0 {
		fmt.Fprintln(w, "  There is nothing to measure the cases against; add a `model:` or `wrong_solutions:`.")
	}
	fmt.Fprintf(w, "  A program that prints constants scores %s of %s\n\n", audit.ConstantScore, e.MaxScore)
}

func printChecks(w io.Writer, title string, checks []grader.Check, listMet bool) {
	if len(checks) == 0 {
		return
	}
	missed := grader.Misses(checks)
	fmt.Fprintf(w, "  %s: %d of %d\n", title, len(checks)-len(missed), len(checks))
	table := newTable(w)
	for _, check := range checks {
		if check.Case != "" && listMet {
			fmt.Fprintf(table, "    ok      %s\tby %s\n", check.Name, text.Line(check.Case))
		}
	}
	table.Flush()
	for _, name := range missed {
		fmt.Fprintf(w, "    MISSED  %s\n", name)
	}
}

func printMutants(w io.Writer, e *exam.Exam, label string, mutants []exam.Mutant) {
	for _, m := range mutants {
		line := strings.TrimSpace(strings.Split(m.Source, "\n")[m.Line-1])
		fmt.Fprintf(w, "    %s  %s:%d: %s, giving: %s\n", label, e.Model.Path, m.Line, text.Line(m.Change), text.Line(text.Clip(line, 1, 80)))
	}
}
