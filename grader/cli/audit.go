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
		Description: "Shows the mark scheme, and what lazy programs get under it.\nThen lists the known faults, the situations, and the lines and mutants of a model that the cases miss.\n" +
			"The exit status is 1 if they miss any.",
		Flags: []cli.Flag{
			examFlag("audit only the exam `NAME`"), questionFlag(),
			switchFlag("verbose", "list each situation too, and the mutants that no input tells from the model"),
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
	defer w.Close()
	exams, err := w.Chosen(examOrQuestion(c))
	if err != nil {
		return err
	}
	missed := 0
	for _, settings := range exams {
		e, err := w.LoadExam(c.Context, settings)
		if err != nil {
			return err
		}
		report, err := grader.RunAudit(c.Context, e)
		if e.Save(); err != nil {
			return usage(err)
		}
		fmt.Fprintf(a.stdout, "%s: %s, %s\n", e.Name, text.Count(len(e.Cases), "case"), e.CasesFrom)
		printScheme(a.stdout, e)
		if err := a.printLazyMarks(c.Context, e, report); err != nil {
			return usage(err)
		}
		printAudit(a.stdout, e, report, c.Bool("verbose"))
		missed += len(grader.Misses(report.Faults)) + len(grader.Misses(report.Situations)) + len(report.Missed)
	}
	if missed > 0 {
		return errors.New("the cases miss what is marked MISSED above; add more, by hand or with `grader gen-cases`")
	}
	return nil
}

func printAudit(w io.Writer, e *exam.Exam, report grader.Audit, verbose bool) {
	printChecks(w, "Known faults caught", report.Faults, true)
	printChecks(w, "Situations reached", report.Situations, verbose)
	if e.Model != nil {
		fmt.Fprintf(w, "  Lines of the model that no case reaches: %d\n", len(report.Unreached))
	}
	for _, line := range report.Unreached {
		fmt.Fprintln(w, "    unrun  ", line)
	}
	for _, shortfall := range report.Shortfalls {
		fmt.Fprintf(w, "  A bound is not reached, so a small array or a slow method may pass: %s.\n", shortfall)
	}
	if report.Mutants > 0 {
		marked := report.Mutants - len(report.Unmarked)
		fmt.Fprintf(w, "  Mutants of the model caught: %d of %d\n", marked-len(report.Missed)-len(report.Alike), marked)
		printMutants(w, "MISSED", report.Missed)
		if verbose {
			printMutants(w, "alike ", report.Alike)
			printMutants(w, "exempt", report.Unmarked)
		}
		if len(report.Unmarked) > 0 {
			fmt.Fprintf(w, "    Not counted: %s of what costs no marks here, such as an error message or a call of free. --verbose lists them as \"exempt\".\n", text.Count(len(report.Unmarked), "mutant"))
		}
		if len(report.Alike) > 0 {
			fmt.Fprintf(w, "    No generated input tells %s from the model either; perhaps none can. --verbose lists them as \"alike\".\n", text.Count(len(report.Alike), "more mutant"))
		} else if len(report.Missed) > 0 && e.Paper.Generate == nil {
			fmt.Fprintln(w, "    Some changes make no difference on any valid input; an `input_format:` helps to tell which.")
		}
	} else if len(report.Faults)+len(report.Situations) == 0 {
		fmt.Fprintln(w, "  There is nothing to measure the cases against; add a `model:` or `wrong_solutions:`.")
	}
	fmt.Fprintln(w)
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

func printMutants(w io.Writer, label string, mutants []exam.Mutant) {
	for _, m := range mutants {
		line := strings.TrimSpace(strings.Split(m.Source, "\n")[m.Line-1])
		fmt.Fprintf(w, "    %s  %s:%d: %s, giving: %s\n", label, m.Path, m.Line, text.Line(m.Change), text.Line(text.Clip(line, 1, 80)))
	}
}
