package workspace

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"grader/grader/cc"
	"grader/grader/config"
	"grader/grader/lms"
	"grader/grader/result"
	"grader/grader/text"
	"grader/internal/similar"
	"grader/internal/store"
)

// A SimilarRequest says what to compare. Every field may be empty.
type SimilarRequest struct {
	// Exam is as Chosen takes it.
	Exam string
	// Earlier are other classes' submissions or reports.
	Earlier []string
	// Skeletons are files that were handed out, beyond those in the settings.
	Skeletons []string
}

// answers holds a class's works by exam or question.
type answers map[string][]*similar.Work

// Similar compares the programs in the reports, and writes what it finds beside
// them. It runs no program and changes no result.
func (w *Workspace) Similar(ctx context.Context, asked SimilarRequest) ([]*similar.Comparison, error) {
	// Taking the lock would make the folder.
	if _, err := store.ReadSummary(w.ReportsDir); err != nil {
		return nil, Usage(err)
	}
	folder, _, err := w.hold(ctx, nil)
	if err != nil {
		return nil, err
	}
	defer folder.Close()
	class, err := w.answersInReports(ctx, w.ReportsDir)
	if err != nil {
		return nil, err
	}
	if err := class.narrow(asked.Exam); err != nil {
		return nil, Usage(fmt.Errorf("%s %w", w.ReportsDir, err))
	}
	for _, path := range slices.Compact(slices.Sorted(slices.Values(asked.Earlier))) {
		if err := w.addEarlier(ctx, class, filepath.Clean(path)); err != nil {
			return nil, Usage(err)
		}
	}
	var comparisons []*similar.Comparison
	for _, task := range class.tasks() {
		skeleton, err := w.skeleton(task, asked.Skeletons)
		if err != nil {
			return nil, Usage(err)
		}
		comparisons = append(comparisons, similar.Compare(task, class[task], skeleton))
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
	}
	err = folder.WriteSimilar(comparisons)
	w.warn(folder.Warnings()...)
	return comparisons, err
}

func (a answers) tasks() []string { return slices.Sorted(maps.Keys(a)) }

// narrow keeps the named exam or question, or with no name all.
func (a answers) narrow(name string) error {
	all := a.tasks()
	maps.DeleteFunc(a, func(task string, _ []*similar.Work) bool {
		exam, _, _ := strings.Cut(task, "/")
		return name != "" && name != exam && name != task && exam+name != task
	})
	switch {
	case len(all) == 0:
		return errors.New("holds no program to compare; mark the class with `grader run`")
	case len(a) == 0:
		return fmt.Errorf("holds no answer to %q; choose from %s", name, strings.Join(all, ", "))
	}
	return nil
}

// answersInReports keeps only what is compared, since a large class's whole
// results would not fit in memory.
func (w *Workspace) answersInReports(ctx context.Context, dir string) (answers, error) {
	summary, err := store.ReadSummary(dir)
	if err != nil {
		return nil, err
	}
	byRow := make([]answers, len(summary.Results))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(w.Jobs)
	for i, row := range summary.Results {
		group.Go(func() error {
			if ctx.Err() != nil {
				return ctx.Err()
			}
			rec, err := store.Read(dir, row.Exam, string(row.Student))
			if errors.Is(err, fs.ErrNotExist) {
				return fmt.Errorf("%w; run the grader again to restore the reports", err)
			}
			byRow[i] = answers{}
			for _, task := range rec.Result.Tasks() {
				if work := similar.WorkOf(rec.Result, task); work != nil {
					byRow[i][comparedAs(task.Exam, task.Submission.Function != "")] = []*similar.Work{work}
				}
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	class := answers{}
	for _, row := range byRow {
		for task, works := range row {
			class[task] = append(class[task], works...)
		}
	}
	return class, nil
}

// comparedAs has all the functions of one file compared once, under their exam's name.
func comparedAs(task string, isFunction bool) string {
	if isFunction {
		task, _, _ = strings.Cut(task, "/")
	}
	return task
}

// addEarlier adds to a class the answers that another gave to the same tasks.
func (w *Workspace) addEarlier(ctx context.Context, class answers, path string) error {
	read := w.answersInDownload
	if info, err := os.Stat(path); err == nil && exists(filepath.Join(path, "summary.yaml")) && info.IsDir() {
		if own, err := os.Stat(w.ReportsDir); err == nil && os.SameFile(info, own) {
			return fmt.Errorf("%s holds this class's own reports; give --earlier another class's", path)
		}
		read = w.answersInReports
	}
	earlier, err := read(ctx, path)
	if err != nil {
		return err
	}
	added := 0
	for task := range class {
		for _, work := range earlier[task] {
			work.Earlier, class[task] = filepath.ToSlash(path), append(class[task], work)
			added++
		}
	}
	if added == 0 {
		return fmt.Errorf("%s holds no answer to %s; give --earlier reports with the same exam names, or submissions with the same file names",
			path, strings.Join(class.tasks(), " or "))
	}
	return nil
}

func (w *Workspace) answersInDownload(ctx context.Context, path string) (answers, error) {
	download, err := lms.Open(ctx, path, lms.Options{Exams: intakeExams(w.Exams), Skip: w.private})
	if err != nil {
		return nil, err
	}
	defer download.Close()
	class := answers{}
	for _, entry := range download.Entries {
		settings, err := w.Exam(entry.Exam)
		hasFunctions := err == nil && settings.HasFunctions()
		for i, task := range entry.Tasks() {
			if task.Read == nil || hasFunctions && i > 0 {
				continue
			}
			work := &similar.Work{Student: entry.Student, Name: entry.Name, Folder: entry.Folder}
			for _, file := range append([]lms.Companion{{Name: filepath.Base(task.File), Read: task.Read}}, task.Others...) {
				data, err := file.Read()
				if err != nil {
					return nil, fmt.Errorf("cannot read %s in %s (%w); mend or remove it", text.Line(task.File), path, err)
				}
				work.Files = append(work.Files, result.SourceFile{Name: file.Name, Source: result.Source(cc.Normalise(data))})
			}
			name := comparedAs(task.Exam, hasFunctions)
			class[name] = append(class[name], work)
		}
	}
	return class, nil
}

// skeleton returns the text of a task's handouts and provided files, and of more.
func (w *Workspace) skeleton(task string, more []string) (sources []string, err error) {
	var files []*config.Program
	if settings, err := w.Exam(task); err == nil {
		files = slices.Concat(settings.Handouts, settings.Provided)
	} else if len(more) == 0 {
		w.warn(fmt.Sprintf("the settings have no exam %s, so its handouts are not known; name the settings with --config", task))
	}
	for _, path := range more {
		files = append(files, &config.Program{Path: path, Origin: "--skeleton"})
	}
	for _, file := range files {
		data, err := os.ReadFile(file.Path)
		if err != nil {
			return nil, fmt.Errorf("%s: cannot read %s (%w); name a file that students were given", file.Origin, file.Path, errors.Unwrap(err))
		}
		if source := cc.Normalise(data); !cc.IsBinary(source) {
			sources = append(sources, text.AsUTF8(source))
		}
	}
	return sources, nil
}
