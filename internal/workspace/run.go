package workspace

import (
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"grader/grader"
	"grader/grader/cc"
	"grader/grader/exam"
	"grader/grader/lms"
	"grader/grader/override"
	"grader/grader/result"
	"grader/grader/text"
	"grader/internal/explain"
	"grader/internal/mark"
	"grader/internal/render"
	"grader/internal/store"
)

// A Request says what to mark. Only Path and Progress are required.
type Request struct {
	Path string
	// Exam and Student narrow the run.
	Exam, Student string
	Roster, Times string
	Explain       explain.Options
	// Progress is told how many results are done, one call at a time.
	Progress func(done, total int)
}

// A Row is a result in brief.
type Row struct {
	result.Summary
	Headline string
}

// A Change is the whole class before and after a run or a decision.
type Change struct{ Before, After []result.Summary }

// A Marked is what one run did.
type Marked struct {
	Change
	Rows     []Row
	Unmarked []lms.Unmarked
}

// A run is the state of one Mark.
type run struct {
	*Workspace
	asked Request
	class *lms.Class
	// entries are the part of the class to mark.
	entries []lms.Entry
	// markers has none for an exam to which no file was submitted.
	markers map[string]*mark.Marker
	exams   []*exam.Exam
}

// Mark marks a class, or a part of one, and writes the reports.
func (w *Workspace) Mark(ctx context.Context, asked Request) (*Marked, error) {
	// A mistake in the decisions should not wait for the cases to load.
	if _, err := w.Decisions(); err != nil {
		return nil, err
	}
	r := &run{Workspace: w, asked: asked, markers: map[string]*mark.Marker{}}
	defer r.close()
	if err := r.openClass(ctx); err != nil {
		return nil, Usage(err)
	}
	if err := r.prepare(ctx); err != nil {
		return nil, err
	}
	var students []string
	for _, entry := range r.class.Entries {
		students = append(students, entry.Student)
	}
	folder, decisions, err := w.hold(students)
	if err != nil {
		return nil, err
	}
	defer folder.Close()
	// Without a readable summary there is nothing to compare with, and no harm.
	before, _ := store.ReadSummary(folder.Dir)
	marked := &Marked{Change: Change{Before: before.Results}, Unmarked: r.class.Unmarked}
	if marked.Rows, err = r.markAll(ctx, folder, decisions); err != nil {
		return nil, err
	}
	marked.After, err = r.finish(folder, before, decisions)
	return marked, err
}

func (r *run) close() {
	if r.class != nil {
		r.class.Close()
	}
	for _, e := range r.exams {
		e.Save()
	}
}

func (r *run) openClass(ctx context.Context) (err error) {
	if _, err := r.Chosen(r.asked.Exam); err != nil {
		return err
	}
	opts := lms.Options{Only: r.asked.Exam, Roster: r.asked.Roster, Times: r.asked.Times, Skip: r.private}
	for _, e := range r.Exams {
		opts.Exams = append(opts.Exams, lms.Exam{Name: e.Name, Source: e.Source, Hints: e.InputFiles(), Deadline: e.Deadline, Extensions: e.Extensions})
	}
	if r.class, err = lms.Open(ctx, r.asked.Path, opts); err != nil {
		return err
	}
	r.Hide(r.asked.Path)
	r.entries = slices.DeleteFunc(slices.Clone(r.class.Entries), func(e lms.Entry) bool { return r.asked.Student != "" && e.Student != r.asked.Student })
	if len(r.entries) == 0 {
		return fmt.Errorf("%s has no student %q; give --student an id as marks.csv has it", r.asked.Path, r.asked.Student)
	}
	return nil
}

// prepare stops the run, before any marking, on whatever would spoil it.
func (r *run) prepare(ctx context.Context) error {
	machine, err := r.Machine()
	if err != nil {
		return err
	}
	r.opts.Note(fmt.Sprintf("Submissions: %s, %s\nConfiguration: %s\nSandbox: %s", text.Line(r.asked.Path), r.class.Describe(), r.Describe(), machine.Sandbox))
	r.warn(r.class.Warnings...)
	for _, settings := range r.Exams {
		if !slices.ContainsFunc(r.entries, func(e lms.Entry) bool { return e.Exam == settings.Name && e.Read != nil }) {
			continue
		}
		e, err := r.LoadExam(ctx, settings)
		if err != nil {
			return err
		}
		r.exams = append(r.exams, e)
		r.opts.Note(fmt.Sprintf("Cases for %s: %d, %s", e.Name, len(e.Cases), e.CasesFrom))
		if r.markers[e.Name], err = r.Marker(ctx, e); err != nil {
			return err
		}
		faults, err := grader.CheckFaults(ctx, e)
		if err != nil {
			return Usage(err)
		}
		if missed := grader.Misses(faults); len(missed) > 0 {
			r.warn(fmt.Sprintf("the %s cases miss %s (%s); see `grader audit`, and add cases with `grader gen-cases`",
				e.Name, text.Count(len(missed), "known fault"), text.Clip(strings.Join(missed, ", "), 1, 120)))
		}
	}
	return nil
}

func (r *run) markAll(ctx context.Context, folder *store.Folder, decisions []override.Override) ([]Row, error) {
	rows := make([]Row, len(r.entries))
	var mu sync.Mutex
	done := 0
	r.asked.Progress(done, len(rows))
	workers, ctx := errgroup.WithContext(ctx)
	workers.SetLimit(r.Jobs)
	for i, entry := range r.entries {
		workers.Go(func() error {
			if err := ctx.Err(); err != nil {
				return err
			}
			marked := r.markOne(ctx, entry)
			if err := ctx.Err(); err != nil {
				return err
			}
			override.Apply(marked, decisions, sync.OnceValue(func() []result.Decision {
				last, _ := store.Read(folder.Dir, entry.Exam, entry.Student)
				return last.Decisions
			}))
			rows[i] = Row{marked.Summary, render.Headline(marked)}
			mu.Lock()
			done++
			r.asked.Progress(done, len(rows))
			mu.Unlock()
			return folder.Write(marked)
		})
	}
	return rows, workers.Wait()
}

func (r *run) markOne(ctx context.Context, entry lms.Entry) (marked *result.Result) {
	if marker := r.markers[entry.Exam]; marker != nil {
		marked = marker.Mark(ctx, entry, r.asked.Explain)
	} else {
		settings, _ := r.Exam(entry.Exam)
		marked = mark.Unmarked(settings, entry)
	}
	marked.Submission.Layout = r.class.Layout
	return marked
}

func (r *run) finish(folder *store.Folder, before store.Summary, decisions []override.Override) ([]result.Summary, error) {
	summary := store.Summary{Results: before.Results}
	if r.opts.CasesDir != "" {
		dir, _ := filepath.Abs(r.CasesDir)
		summary.CasesFrom = result.Quoted(dir)
	}
	for _, file := range r.class.Unmarked {
		summary.NotMarked = append(summary.NotMarked, render.NotMarked{File: result.Quoted(file.File), Reason: result.Quoted(file.Reason)})
	}
	onlyOne := r.asked.Student != "" || r.class.OneStudent
	wanted := func(exam string) bool { return r.asked.Exam == "" || exam == r.asked.Exam }
	summary, err := folder.Finish(summary, func(s result.Summary) bool {
		return wanted(s.Exam) && (!onlyOne || string(s.Student) == r.entries[0].Student)
	})
	if err != nil {
		return nil, err
	}
	r.warn(folder.Warnings()...)
	for _, o := range decisions {
		if !slices.ContainsFunc(summary.Results, o.Concerns) && !onlyOne && wanted(o.Exam) {
			r.warn(fmt.Sprintf("%s: there is no %s result for %q, so this decision has no effect; check the id", o.Origin, o.Exam, o.Student))
		}
	}
	if slices.ContainsFunc(slices.Collect(maps.Values(r.markers)), (*mark.Marker).LacksSanitizers) {
		r.warn(cc.ErrNoSanitizers.Error() + "; the marks are whole, but crashes have no line")
	}
	return summary.Results, nil
}
