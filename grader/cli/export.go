package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/urfave/cli/v2"
	"golang.org/x/term"

	"grader/grader/atomicfile"
	"grader/grader/exam"
	"grader/grader/lms"
	"grader/grader/override"
	"grader/grader/report"
	"grader/grader/result"
	"grader/grader/text"
)

func (a *app) exportCommand() *cli.Command {
	return &cli.Command{
		Name: "export", Category: "Marking", Usage: "write marks or feedback for an LMS",
		Description: "canvas and moodle fill in the gradebook or worksheet that you downloaded (--sheet).\n" +
			"moodle-feedback is a zip of the students' pages, and gradescope one student's results.json.",
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "format", Usage: "write `FORMAT`: canvas, moodle, moodle-feedback, gradescope, xlsx or csv (required)"},
			&cli.StringFlag{Name: "to", Usage: "write to `FILE`", DefaultText: "standard output", TakesFile: true},
			&cli.StringFlag{Name: "sheet", Usage: "fill in a copy of `FILE`, as the LMS exported it", TakesFile: true},
			&cli.StringFlag{Name: "column", Usage: "put the marks under `HEADING`, if the sheet leaves a choice"},
			examFlag("export only the exam `NAME`"),
			&cli.StringFlag{Name: "student", Usage: "export only the student `ID`"},
			outFlag(), configFlag(),
		},
		Action: a.export,
	}
}

func (a *app) export(c *cli.Context) error {
	if err := needArguments(c, 0, 0); err != nil {
		return err
	}
	format, to := c.String("format"), c.String("to")
	if format == "" {
		return usage(errors.New("choose a --format: canvas, moodle, moodle-feedback, gradescope, xlsx or csv"))
	}
	if to == "" && (format == "xlsx" || format == "moodle-feedback") && term.IsTerminal(int(os.Stdout.Fd())) {
		return usage(fmt.Errorf("%s is not text; name a file with --to", format))
	}
	if slices.Contains([]string{".yaml", ".yml", ".html", ".c", ".in"}, filepath.Ext(to)) && exists(to) {
		return usage(fmt.Errorf("%s is not an earlier export, so it stays; give --to another name", to))
	}
	results, err := a.currentResults(c)
	if err != nil {
		return usage(err)
	}
	data, warnings, err := lms.Export{
		Format: format, Results: results, Exam: c.String("exam"), Student: c.String("student"),
		Sheet: c.String("sheet"), Column: c.String("column"),
		Page: func(r result.Result) ([]byte, error) { return report.Page(&r) },
	}.Render()
	if a.warn(warnings...); err != nil {
		return usage(err)
	}
	if to == "" || to == "-" {
		_, err = a.stdout.Write(data)
		return err
	}
	if err := atomicfile.Write(to, data); err != nil {
		return err
	}
	fmt.Fprintln(a.stdout, "Wrote", text.Line(to))
	return nil
}

// currentResults reads the reports, and refuses them if the examiner has since
// decided otherwise.
func (a *app) currentResults(c *cli.Context) ([]result.Result, error) {
	w, err := a.workspace(c)
	if err != nil {
		return nil, err
	}
	defer w.close()
	decisions, err := w.overrides()
	if err != nil {
		return nil, err
	}
	summary, err := report.ReadSummary(c.String("out"))
	if err != nil {
		return nil, err
	}
	var results []result.Result
	for _, s := range summary.Results {
		r, err := report.Read(c.String("out"), s.Exam, string(s.Student))
		if err != nil {
			return nil, fmt.Errorf("%w; run the grader again to restore the reports", err)
		}
		decided := *r
		override.Apply(&decided, decisions, func() []result.Decision { return r.Decisions })
		if exists(w.overridesPath()) && decided.Mark() != r.Mark() {
			return nil, fmt.Errorf("%s now gives %q %s where the reports say %s; run the grader again first",
				w.overridesPath(), r.Student, decided.Mark(), r.Mark())
		}
		results = append(results, *r)
	}
	return results, a.checkAgainstSettings(w, results)
}

// checkAgainstSettings warns of marks that the next run could change, and
// refuses reports that would give a hidden case away.
func (a *app) checkAgainstSettings(w *workspace, results []result.Result) error {
	for _, settings := range w.Exams {
		current, changed := exam.SettingsDigest(settings), false
		cases := map[result.Quoted]bool{}
		for _, r := range results {
			if r.Exam != settings.Name || len(r.Cases) == 0 {
				continue
			}
			cases[r.MarkedWith.CasesSHA256] = true
			changed = changed || string(r.MarkedWith.SettingsSHA256) != current
			for _, c := range r.Cases {
				if !c.Hidden && settings.IsHidden(c.Name) {
					return fmt.Errorf("the report for %q shows the case %s, which is now hidden; run the whole class again first", r.Student, c.Name)
				}
			}
		}
		// Without a file of settings, this may simply be another folder.
		if changed && w.Path != "" {
			a.warn(fmt.Sprintf("the settings of %s have changed since some of these marks were given; run the whole class again", settings.Name))
		} else if len(cases) > 1 {
			a.warn(fmt.Sprintf("the %s results were not all marked with the same cases; run the whole class again", settings.Name))
		}
	}
	return nil
}
