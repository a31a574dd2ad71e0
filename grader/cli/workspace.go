package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"

	"github.com/urfave/cli/v2"

	"grader/grader/cache"
	"grader/grader/config"
	"grader/grader/exam"
	"grader/grader/machine"
	"grader/grader/override"
	"grader/grader/sandbox"
)

// A workspace is the settings and cases that a command's flags name, and the
// machine, which is opened only if something needs it.
type workspace struct {
	*config.Config
	exam.Loader
	// private lists what no program may see; add to it before using the machine.
	private []string
	opened  *machine.Machine
	failure error
}

const mostJobs = 1024

// workspace must be closed.
func (a *app) workspace(c *cli.Context) (*workspace, error) {
	settings, err := config.Load(a.Settings, c.String("config"))
	if err != nil {
		return nil, usage(err)
	}
	kind, err := sandbox.ParseKind(cmp.Or(c.String("sandbox"), string(sandbox.Auto)))
	if err != nil {
		return nil, usage(err)
	}
	w := &workspace{Config: settings}
	w.Loader = exam.Loader{Papers: a.Papers, BuiltInCases: a.Cases, CasesDir: casesDir(c, settings), Jobs: runtime.GOMAXPROCS(0)}
	if c.IsSet("jobs") {
		jobs, err := wholeNumber(c, "jobs", 1, mostJobs)
		if err != nil {
			return nil, err
		}
		w.Jobs = int(jobs)
	}
	w.private = []string{w.CasesDir, c.String("out"), settings.Path, w.overridesPath()}
	for _, e := range settings.Exams {
		for _, program := range e.Programs() {
			w.private = append(w.private, program.Path)
		}
	}
	w.Machine = func() (*machine.Machine, error) {
		if w.opened == nil && w.failure == nil {
			w.opened, err = machine.Open(c.Context, machine.Options{
				Sandbox: kind, Hidden: w.private, CacheDir: cache.Dir(), CacheSize: settings.CacheSize, NoCache: c.Bool("no-cache"),
			})
			if err != nil {
				w.failure = machineError{err}
			} else if kind == sandbox.None {
				a.warn("with --sandbox none, programs can read, change and delete your files, and read the answers")
			}
		}
		return w.opened, w.failure
	}
	return w, nil
}

// casesDir is ./cases, unless only the folder of --config has such a folder.
func casesDir(c *cli.Context, settings *config.Config) string {
	const name = "cases"
	if c.IsSet("cases") {
		return c.String("cases")
	}
	if beside := filepath.Join(settings.Dir(), name); !exists(name) && exists(beside) {
		return beside
	}
	return name
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return !errors.Is(err, fs.ErrNotExist)
}

func (w *workspace) close() {
	if w.opened != nil {
		w.opened.Close()
	}
}

func (w *workspace) overridesPath() string { return filepath.Join(w.Dir(), override.FileName) }

// chosenExams returns the exam that --exam names, or all of them.
func (w *workspace) chosenExams(c *cli.Context) ([]*config.Exam, error) {
	if !c.IsSet("exam") {
		return w.Exams, nil
	}
	settings, err := w.Exam(c.String("exam"))
	return []*config.Exam{settings}, usage(err)
}

// load returns an exam with its cases, and passes on its warnings.
func (a *app) load(c *cli.Context, w *workspace, settings *config.Exam) (*exam.Exam, error) {
	if info, err := os.Stat(w.CasesDir); c.IsSet("cases") && (err != nil || !info.IsDir()) {
		return nil, usage(fmt.Errorf("%s is not a folder; give --cases the one that holds %s/", w.CasesDir, settings.Name))
	}
	e, err := w.Load(c.Context, settings)
	if err != nil {
		return nil, usage(err)
	}
	if c.IsSet("cases") && e.CasesFrom == exam.BuiltIn {
		a.warn(fmt.Sprintf("%s has no folder %s, so the built-in cases stand in", w.CasesDir, e.Name))
	}
	a.warn(e.Warnings...)
	return e, nil
}

// overrides reads the examiner's decisions and holds them to the settings.
func (w *workspace) overrides() ([]override.Override, error) {
	overrides, err := override.Load(w.overridesPath())
	problems := []error{err}
	for _, o := range overrides {
		if err := w.checkOverride(o); err != nil && problems[0] == nil {
			problems = append(problems, fmt.Errorf("%s: %w", o.Origin, err))
		}
	}
	return overrides, usage(errors.Join(problems...))
}

func (w *workspace) checkOverride(o override.Override) error {
	settings, err := w.Exam(o.Exam)
	if err == nil && o.Score != nil && *o.Score > settings.MaxScore {
		err = fmt.Errorf("the score %s is above the maximum for %s; give %s or less", o.Score, o.Exam, settings.MaxScore)
	}
	return err
}
