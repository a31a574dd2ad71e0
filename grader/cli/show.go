package cli

import (
	"errors"
	"fmt"
	"slices"

	"github.com/urfave/cli/v2"

	"grader/grader/exam"
	"grader/grader/result"
	"grader/grader/suite"
	"grader/grader/text"
	"grader/grader/yamlfile"
	"grader/internal/render"
	"grader/internal/store"
	"grader/internal/workspace"
)

func (a *app) showCommand() *cli.Command {
	return &cli.Command{
		Name: "show", Category: "Marking", Usage: "show a result, or run one of its cases again", ArgsUsage: "STUDENT [CASE]",
		Description: "With CASE, the source kept in the report is run afresh, even on a hidden case.",
		Flags:       []cli.Flag{examFlag("show only the exam `NAME`"), questionFlag(), outFlag(), casesFlag(), configFlag(), sandboxFlag()},
		Action:      a.show,
	}
}

func (a *app) show(c *cli.Context) error {
	if err := needArguments(c, 1, 2); err != nil {
		return err
	}
	summary, records, err := workspace.ResultsOf(c.String("out"), c.Args().First(), c.String("exam"))
	if err != nil {
		return err
	}
	var results []*result.Result
	for _, rec := range records {
		r, err := workspace.Question(rec.ForExaminer(), examOrQuestion(c))
		if err != nil {
			return err
		}
		results = append(results, r)
	}
	if c.NArg() == 2 {
		return a.replay(c, summary, results)
	}
	for i, r := range results {
		if i > 0 {
			fmt.Fprintln(a.stdout)
		}
		render.Print(a.stdout, r)
		for _, task := range r.Tasks() {
			render.PrintWordings(a.stdout, task.Exam, records[i].Wordings(task.Exam))
		}
		fmt.Fprintln(a.stdout, "\nPage:", text.Line(store.PagePath(c.String("out"), records[i].Result.Exam, string(r.Student))))
	}
	return nil
}

func (a *app) replay(c *cli.Context, summary store.Summary, results []*result.Result) error {
	if summary.CasesFrom != "" && !c.IsSet("cases") {
		c.Set("cases", string(summary.CasesFrom))
	}
	w, err := a.workspace(c)
	if err != nil {
		return err
	}
	defer w.Close()
	name := c.Args().Get(1)
	var known []string
	found := false
	var tasks []*result.Result
	for _, r := range results {
		tasks = append(tasks, r.Tasks()...)
	}
	for _, r := range tasks {
		if r.Submission.Source == "" && len(tasks) > len(results) {
			continue
		}
		settings, err := w.Exam(r.Exam)
		if err != nil {
			return usage(err)
		}
		e, err := w.LoadExam(c.Context, settings)
		if err != nil {
			return err
		}
		i := slices.IndexFunc(e.Cases, func(c suite.Case) bool {
			return c.Name == name || c.Name+".in" == name || string(r.Name)+"/"+c.Name == name
		})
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

func (a *app) replayCase(c *cli.Context, w *workspace.Workspace, e *exam.Exam, r *result.Result, one suite.Case) error {
	if r.Submission.Source == "" {
		return errors.New("there is no program to run: " + render.Headline(r))
	}
	marker, err := w.Marker(c.Context, e)
	if err != nil {
		return err
	}
	again, err := marker.Replay(c.Context, r.Submission.Files(), []suite.Case{one})
	if err != nil {
		return err
	}
	if now, then := again.MarkedWith, r.MarkedWith; now.CasesSHA256 != then.CasesSHA256 || now.SettingsSHA256 != then.SettingsSHA256 {
		a.warn("the cases or the settings have changed since this student was marked")
	}
	fmt.Fprintf(a.stdout, "%s, %s, run again\n", text.Line(string(r.Student)), r.Exam)
	render.PrintTrial(a.stdout, again)
	return nil
}
