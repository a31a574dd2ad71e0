package cli

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/urfave/cli/v2"
	"golang.org/x/sync/errgroup"

	"grader/grader"
	"grader/grader/cc"
	"grader/grader/exam"
	"grader/grader/lms"
	"grader/grader/override"
	"grader/grader/report"
	"grader/grader/result"
	"grader/grader/text"
)

func (a *app) runCommand() *cli.Command {
	return &cli.Command{
		Name: "run", Category: "Marking", Usage: "mark a folder or archive of submissions", ArgsUsage: "PATH",
		Description: "PATH is a folder, zip or tar.gz with a folder per student, a download from Canvas,\n" +
			"Moodle, Blackboard or Gradescope, the desk's store, or one C file.",
		Flags: []cli.Flag{
			examFlag("mark only the exam `NAME`"),
			&cli.StringFlag{Name: "student", Usage: "mark only the student `ID`, and keep everyone else's reports"},
			&cli.StringFlag{Name: "roster", Usage: "give everyone in `FILE` (CSV or xlsx) a row and a name", TakesFile: true},
			&cli.StringFlag{Name: "times", Usage: "read when each student submitted from `FILE` (CSV or xlsx)", TakesFile: true},
			switchFlag("sanitize", "look for undefined behaviour in every program and case"),
			switchFlag("no-cache", "build and run every program again"),
			outFlag(), casesFlag(), configFlag(), jobsFlag(), sandboxFlag(),
		},
		Action: a.runClass,
	}
}

// A marking is one `grader run`, once everything that it needs has been checked.
type marking struct {
	*workspace
	class *lms.Class
	// entries are the part of the class to mark.
	entries   []lms.Entry
	decisions []override.Override
	// markers has none for an exam to which no file was submitted.
	markers map[string]*grader.Marker
	exams   []*exam.Exam
	// rows are for the closing table, in the order of entries.
	rows []tableRow
}

func (a *app) runClass(c *cli.Context) error {
	if err := needArguments(c, 1, 1); err != nil {
		return err
	}
	w, err := a.workspace(c)
	if err != nil {
		return err
	}
	defer w.close()
	m := &marking{workspace: w, markers: map[string]*grader.Marker{}}
	if m.decisions, err = w.overrides(); err != nil {
		return err
	}
	if err := m.openClass(c); err != nil {
		return err
	}
	defer m.class.Close()
	defer func() {
		for _, e := range m.exams {
			e.Save()
		}
	}()
	if err := a.prepare(c, m); err != nil {
		return err
	}

	var students []string
	for _, entry := range m.class.Entries {
		students = append(students, entry.Student)
	}
	folder, err := report.Open(c.String("out"), students)
	if err != nil {
		return usage(err)
	}
	defer folder.Close()
	// Without a readable summary there is nothing to compare with, and no harm.
	before := make(chan report.Summary, 1)
	go func() {
		summary, _ := report.ReadSummary(folder.Dir)
		before <- summary
	}()
	if err := m.markAll(c, folder, a.progress(len(m.entries))); err != nil {
		return err
	}
	return a.finish(c, m, folder, <-before)
}

func (m *marking) openClass(c *cli.Context) (err error) {
	if _, err := m.chosenExams(c); err != nil {
		return err
	}
	opts := lms.Options{Only: c.String("exam"), Roster: c.String("roster"), Times: c.String("times"), Skip: m.private}
	for _, e := range m.Exams {
		opts.Exams = append(opts.Exams, lms.Exam{Name: e.Name, Source: e.Source, Hints: e.InputFiles(), Deadline: e.Deadline, Extensions: e.Extensions})
	}
	if m.class, err = lms.Open(c.Context, c.Args().First(), opts); err != nil {
		return usage(err)
	}
	m.private = append(m.private, c.Args().First())
	m.entries = m.class.Entries
	if student := c.String("student"); c.IsSet("student") {
		m.entries = slices.DeleteFunc(slices.Clone(m.entries), func(e lms.Entry) bool { return e.Student != student })
		if len(m.entries) == 0 {
			m.class.Close()
			return usage(fmt.Errorf("%s has no student %q; give --student an id as marks.csv has it", c.Args().First(), student))
		}
	}
	return nil
}

// prepare stops the run, before any marking, on whatever would spoil it.
func (a *app) prepare(c *cli.Context, m *marking) error {
	machine, err := m.Machine()
	if err != nil {
		return err
	}
	fmt.Fprintf(a.stderr, "Submissions: %s, %s\nConfiguration: %s\nSandbox: %s\n",
		text.Line(c.Args().First()), m.class.Describe(), m.Describe(), machine.Sandbox)
	a.warn(m.class.Warnings...)
	for _, settings := range m.Exams {
		if !slices.ContainsFunc(m.entries, func(e lms.Entry) bool { return e.Exam == settings.Name && e.Read != nil }) {
			continue
		}
		e, err := a.load(c, m.workspace, settings)
		if err != nil {
			return err
		}
		fmt.Fprintf(a.stderr, "Cases for %s: %d, %s\n", e.Name, len(e.Cases), e.CasesFrom)
		marker, err := grader.NewMarker(c.Context, machine, e)
		if err != nil {
			return usage(err)
		}
		marker.Sanitize, m.markers[e.Name] = c.Bool("sanitize"), marker
		faults, err := grader.CheckFaults(c.Context, e)
		if m.exams = append(m.exams, e); err != nil {
			return usage(err)
		}
		if missed := grader.Misses(faults); len(missed) > 0 {
			a.warn(fmt.Sprintf("the %s cases miss %s (%s); see `grader audit`, and add cases with `grader gen-cases`",
				e.Name, text.Count(len(missed), "known fault"), text.Clip(strings.Join(missed, ", "), 1, 120)))
		}
	}
	return nil
}

func (m *marking) markAll(c *cli.Context, folder *report.Folder, progress *progress) error {
	defer progress.clear()
	m.rows = make([]tableRow, len(m.entries))
	workers, ctx := errgroup.WithContext(c.Context)
	workers.SetLimit(m.Jobs)
	for i, entry := range m.entries {
		workers.Go(func() error {
			if err := ctx.Err(); err != nil {
				return err
			}
			var r *result.Result
			if marker := m.markers[entry.Exam]; marker != nil {
				r = marker.Mark(ctx, entry)
			} else {
				settings, _ := m.Exam(entry.Exam)
				r = grader.Unmarked(settings, entry)
			}
			if err := ctx.Err(); err != nil {
				return err
			}
			r.Submission.Layout = m.class.Layout
			override.Apply(r, m.decisions, sync.OnceValue(func() []result.Decision {
				last, _ := report.Read(folder.Dir, entry.Exam, entry.Student)
				return last.Decisions
			}))
			m.rows[i] = tableRow{r.Summary, report.Headline(r)}
			progress.step()
			return folder.Write(r)
		})
	}
	return workers.Wait()
}

func (a *app) finish(c *cli.Context, m *marking, folder *report.Folder, before report.Summary) error {
	summary := report.Summary{Results: before.Results}
	if c.IsSet("cases") {
		dir, _ := filepath.Abs(m.CasesDir)
		summary.CasesFrom = result.Quoted(dir)
	}
	for _, file := range m.class.Unmarked {
		summary.NotMarked = append(summary.NotMarked, report.NotMarked{File: result.Quoted(file.File), Reason: result.Quoted(file.Reason)})
	}
	onlyOne := c.IsSet("student") || m.class.OneStudent
	summary, err := folder.Finish(summary, func(s result.Summary) bool {
		return (!c.IsSet("exam") || s.Exam == c.String("exam")) && (!onlyOne || string(s.Student) == m.entries[0].Student)
	})
	if err != nil {
		return err
	}
	a.warn(folder.Warnings()...)
	for _, o := range m.decisions {
		if !slices.ContainsFunc(summary.Results, o.Concerns) && !onlyOne && (!c.IsSet("exam") || o.Exam == c.String("exam")) {
			a.warn(fmt.Sprintf("%s: there is no %s result for %q, so this decision has no effect; check the id", o.Origin, o.Exam, o.Student))
		}
	}
	for _, marker := range m.markers {
		if marker.LacksSanitizers() {
			a.warn(cc.ErrNoSanitizers.Error() + "; the marks are whole, but crashes have no line")
			break
		}
	}
	printTable(a.stdout, m.rows)
	printUnmarked(a.stdout, m.class.Unmarked)
	printChanges(a.stdout, before.Results, summary.Results)
	printTotals(a.stdout, m.rows, filepath.Join(folder.Dir, report.IndexName))
	if slices.ContainsFunc(m.rows, func(r tableRow) bool { return r.Status == result.Error }) {
		return errors.New("some submissions could not be marked; they have the status error, and no mark")
	}
	return nil
}
