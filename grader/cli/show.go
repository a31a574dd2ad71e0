package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"grader/grader"
	"grader/grader/exam"
	"grader/grader/report"
	"grader/grader/result"
	"grader/grader/suite"
	"grader/grader/text"
	"grader/grader/yamlfile"
)

func (a *app) showCommand() *cli.Command {
	return &cli.Command{
		Name: "show", Category: "Marking", Usage: "show a result, or run one of its cases again", ArgsUsage: "STUDENT [CASE]",
		Description: "With CASE, the source kept in the report is run afresh, even on a hidden case.",
		Flags:       []cli.Flag{examFlag("show only the exam `NAME`"), outFlag(), casesFlag(), configFlag(), sandboxFlag()},
		Action:      a.show,
	}
}

func (a *app) show(c *cli.Context) error {
	if err := needArguments(c, 1, 2); err != nil {
		return err
	}
	summary, results, err := readStudent(c)
	if err != nil {
		return err
	}
	if c.NArg() == 2 {
		return a.replay(c, summary, results)
	}
	for i, r := range results {
		if i > 0 {
			fmt.Fprintln(a.stdout)
		}
		report.Print(a.stdout, r)
		fmt.Fprintln(a.stdout, "\nPage:", text.Line(report.PagePath(c.String("out"), r.Exam, string(r.Student))))
	}
	return nil
}

// readStudent returns the results of the student that the first argument names.
func readStudent(c *cli.Context) (report.Summary, []*result.Result, error) {
	dir, student, only := c.String("out"), c.Args().First(), c.String("exam")
	summary, err := report.ReadSummary(dir)
	if err != nil {
		return summary, nil, usage(err)
	}
	var results []*result.Result
	for _, s := range summary.Results {
		if string(s.Student) == student && (only == "" || s.Exam == only) {
			r, err := report.Read(dir, s.Exam, student)
			if err != nil {
				return summary, nil, err
			}
			results = append(results, r)
		}
	}
	if len(results) == 0 {
		err = fmt.Errorf("%s has no %s for %q; give the id and the exam as marks.csv has them", dir, strings.TrimSpace(only+" result"), student)
	}
	return summary, results, usage(err)
}

func (a *app) replay(c *cli.Context, summary report.Summary, results []*result.Result) error {
	if summary.CasesFrom != "" && !c.IsSet("cases") {
		c.Set("cases", string(summary.CasesFrom))
	}
	w, err := a.workspace(c)
	if err != nil {
		return err
	}
	defer w.close()
	name := c.Args().Get(1)
	var known []string
	found := false
	for _, r := range results {
		settings, err := w.Exam(r.Exam)
		if err != nil {
			return usage(err)
		}
		e, err := a.load(c, w, settings)
		if err != nil {
			return err
		}
		i := slices.IndexFunc(e.Cases, func(c suite.Case) bool { return c.Name == name || c.Name+".in" == name })
		if i < 0 {
			for _, c := range e.Cases {
				known = append(known, c.Name)
			}
			continue
		}
		found = true
		if err := a.replayCase(c, w, e, r, e.Cases[i]); err != nil {
			return err
		}
	}
	if !found {
		return usage(fmt.Errorf("there is no case %q; %s", name, text.Clip(yamlfile.Suggest(name, known), 1, 300)))
	}
	return nil
}

func (a *app) replayCase(c *cli.Context, w *workspace, e *exam.Exam, r *result.Result, one suite.Case) error {
	if r.Submission.Source == "" {
		return errors.New("there is no program to run: " + report.Headline(r))
	}
	machine, err := w.Machine()
	if err != nil {
		return err
	}
	marker, err := grader.NewMarker(c.Context, machine, e)
	if err != nil {
		return usage(err)
	}
	again, err := marker.Replay(c.Context, string(r.Submission.Source), []suite.Case{one})
	if err != nil {
		return err
	}
	if now, then := again.MarkedWith, r.MarkedWith; now.CasesSHA256 != then.CasesSHA256 || now.SettingsSHA256 != then.SettingsSHA256 {
		a.warn("the cases or the settings have changed since this student was marked")
	}
	fmt.Fprintf(a.stdout, "%s, %s, run again\n", text.Line(string(r.Student)), r.Exam)
	report.PrintTrial(a.stdout, again)
	return nil
}
