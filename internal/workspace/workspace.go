// Package workspace is an examiner's folder: settings, cases, decisions and
// reports. Whatever changes the reports goes through it, under one lock.
package workspace

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"grader/grader/cache"
	"grader/grader/config"
	"grader/grader/exam"
	"grader/grader/lms"
	"grader/grader/machine"
	"grader/grader/override"
	"grader/grader/sandbox"
	"grader/internal/decide"
	"grader/internal/store"
	"grader/internal/submission"
	"grader/reference"
)

// BuiltIn is what the binary carries, so that it works in any folder.
type BuiltIn struct {
	Papers []reference.Paper
	// Settings is grader.yaml, and Cases has a folder for each paper.
	Settings []byte
	Cases    fs.FS
}

// Options say where a workspace's parts are. Each path may be empty, for the usual one.
type Options struct {
	BuiltIn
	ConfigPath, CasesDir, ReportsDir string
	Sandbox                          sandbox.Kind
	// Jobs is how many programs may run at once; 0 for one on each processor.
	Jobs    int
	NoCache bool
	// Note is told what is being done, and Warn what the examiner should know.
	Note, Warn func(string)
}

// A Workspace opens the machine only if something needs it. It must be closed.
type Workspace struct {
	*config.Config
	exam.Loader
	ReportsDir string

	opts Options
	// private lists what no program may see.
	private []string
	opened  *machine.Machine
	// ctx is the one that the machine lasts for.
	ctx context.Context
	log *override.Log
	// markers are for mended copies, by exam.
	markers submission.Markers
}

// A UsageError is the user's to mend, in the command or in a file.
type UsageError struct{ error }

func (e UsageError) Unwrap() error { return e.error }

// A machineError is never a UsageError, wherever it comes up.
type machineError struct{ error }

// Usage marks err as the user's, unless it is the machine's or nil.
func Usage(err error) error {
	_, ofMachine := errors.AsType[machineError](err)
	if err == nil || ofMachine || errors.Is(err, sandbox.ErrMachine) {
		return err
	}
	return UsageError{err}
}

// Open reads the settings. The machine, once opened, lasts as long as ctx.
func Open(ctx context.Context, opts Options) (*Workspace, error) {
	settings, err := config.Load(opts.Settings, opts.ConfigPath)
	if err != nil {
		return nil, Usage(err)
	}
	w := &Workspace{Config: settings, ReportsDir: cmp.Or(opts.ReportsDir, "reports"), opts: opts, ctx: ctx, markers: submission.Markers{}}
	w.log = &override.Log{Path: w.OverridesPath()}
	w.Loader = exam.Loader{
		Papers: opts.Papers, BuiltInCases: opts.Cases, CasesDir: cmp.Or(opts.CasesDir, usualCasesDir(settings)),
		Jobs:    cmp.Or(opts.Jobs, runtime.GOMAXPROCS(0)),
		Machine: sync.OnceValues(func() (*machine.Machine, error) { return w.openMachine(ctx) }),
	}
	w.Hide(w.CasesDir, w.ReportsDir, settings.Path, w.OverridesPath())
	w.Hide(settings.Roster, settings.Times)
	for _, task := range w.tasks() {
		for _, program := range task.Programs() {
			w.Hide(program.Path)
		}
	}
	return w, nil
}

// Hide keeps paths from every program. It has no effect once the machine is in use.
func (w *Workspace) Hide(paths ...string) { w.private = append(w.private, paths...) }

func (w *Workspace) openMachine(ctx context.Context) (_ *machine.Machine, err error) {
	w.opened, err = machine.Open(ctx, machine.Options{
		Sandbox: cmp.Or(w.opts.Sandbox, sandbox.Auto), Hidden: w.private, CacheDir: cache.Dir(), CacheSize: w.CacheSize, NoCache: w.opts.NoCache,
	})
	if err != nil {
		return nil, machineError{err}
	}
	if w.opts.Sandbox == sandbox.None {
		w.warn("with --sandbox none, programs can read, change and delete your files, and read the answers")
	}
	return w.opened, nil
}

// Close ends the sandbox's processes.
func (w *Workspace) Close() {
	if w.opened != nil {
		w.opened.Close()
	}
}

func (w *Workspace) warn(warnings ...string) {
	for _, warning := range warnings {
		w.opts.Warn(warning)
	}
}

// usualCasesDir is ./cases, unless only the folder of the settings has such a folder.
func usualCasesDir(settings *config.Config) string {
	const name = "cases"
	if beside := filepath.Join(settings.Dir(), name); !exists(name) && exists(beside) {
		return beside
	}
	return name
}

// Chosen returns the exam or question with the given name, or with no name all
// that are in use. An exam with questions stands for those, and /QUESTION for that
// question of any exam. Beside an examiner's own, a built-in exam is in use only if
// the settings name it or it has a folder of cases.
func (w *Workspace) Chosen(name string) (tasks []*config.Exam, err error) {
	hasOwn := slices.ContainsFunc(w.Exams, func(e *config.Exam) bool {
		return !slices.ContainsFunc(w.Papers, func(paper reference.Paper) bool { return paper.Name == e.Name })
	})
	for _, e := range w.Exams {
		for _, task := range e.Tasks() {
			unused := hasOwn && e.Untouched && !exists(filepath.Join(w.CasesDir, e.Name))
			isNamed := name == e.Name || name == task.Name || e.Name+name == task.Name
			if name == "" && !unused || name != "" && isNamed {
				tasks = append(tasks, task)
			}
		}
	}
	question, isQuestion := strings.CutPrefix(name, "/")
	if tasks == nil && isQuestion {
		err = fmt.Errorf("no exam has a question %q; name one as grader.yaml does", question)
	} else if tasks == nil {
		_, err = w.Exam(name)
	}
	return tasks, Usage(err)
}

// intakeExams returns what reading a download needs to know of each exam.
func intakeExams(all []*config.Exam) (exams []lms.Exam) {
	for _, e := range all {
		known := lms.Exam{
			Name: e.Name, Source: e.Source, Others: e.OtherSources, GivesMain: e.GivesMain(), Questions: intakeExams(e.Questions), Hints: e.InputFiles(),
			Deadline: e.Deadline, Extensions: e.Extensions, Grace: e.Late.Grace, MarksLate: e.Late.Cost != nil,
		}
		if e.HasFunctions() {
			known.GivesMain, known.Questions = true, nil
			for _, q := range e.Questions {
				known.Functions = append(known.Functions, q.Name)
			}
		}
		for _, file := range e.Provided {
			known.Provided = append(known.Provided, file.Name())
		}
		exams = append(exams, known)
	}
	return exams
}

// LoadExam returns an exam with its cases, and passes on its warnings.
func (w *Workspace) LoadExam(ctx context.Context, settings *config.Exam) (*exam.Exam, error) {
	named := w.opts.CasesDir != ""
	if info, err := os.Stat(w.CasesDir); named && (err != nil || !info.IsDir()) {
		return nil, Usage(fmt.Errorf("%s is not a folder; give --cases the one that holds %s/", w.CasesDir, settings.Name))
	}
	e, err := w.Load(ctx, settings)
	if err != nil {
		return nil, Usage(err)
	}
	if named && e.CasesFrom == exam.BuiltIn {
		w.warn(fmt.Sprintf("%s has no folder %s, so the built-in cases stand in", w.CasesDir, e.Name))
	}
	w.warn(e.Warnings...)
	return e, nil
}

// Marker returns a marker for a loaded exam.
func (w *Workspace) Marker(ctx context.Context, e *exam.Exam) (*submission.Marker, error) {
	m, err := w.Machine()
	if err != nil {
		return nil, err
	}
	marker, err := submission.NewMarker(ctx, m, e)
	if err != nil {
		return nil, Usage(err)
	}
	decisions, _ := w.log.Read() // whoever applies them says what is wrong with them
	return marker.Under(decide.RulingsOf(decisions)), nil
}

// hold takes the workspace's lock, and returns the reports for writing with the
// decisions as they stand under that lock.
func (w *Workspace) hold(ctx context.Context, students []string) (*store.Folder, []override.Override, error) {
	folder, err := store.Open(ctx, w.ReportsDir, students, func() {
		w.opts.Note(fmt.Sprintf("Waiting for another grader to finish with %s", w.ReportsDir))
	})
	if err != nil {
		return nil, nil, Usage(err)
	}
	decisions, err := w.Decisions()
	if err != nil {
		folder.Close()
		return nil, nil, err
	}
	return folder, decisions, nil
}

// tasks returns every exam that has no questions, and every question.
func (w *Workspace) tasks() (tasks []*config.Exam) {
	for _, e := range w.Exams {
		tasks = append(tasks, e.Tasks()...)
	}
	return tasks
}
