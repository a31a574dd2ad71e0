package workspace

import (
	"context"
	"fmt"
	"maps"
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
	"grader/internal/decide"
	"grader/internal/help/repair"
	"grader/internal/render"
	"grader/internal/store"
	"grader/internal/submission"
)

// A Request says what to mark. Only Path and Progress are required.
type Request struct {
	Path string
	// Exam and Student narrow the run.
	Exam, Student string
	// Roster and Times are nil for what the settings or an earlier run gave.
	Roster, Times *string
	// Upload, if set, says whose work for Exam the path is.
	Upload *lms.Upload
	// Retire moves aside every result that the path does not hold, wherever it came from.
	Retire  bool
	Explain submission.Options
	// Progress is told how many results are done, one call at a time.
	Progress func(done, total int)
}

// A Row is a result in brief.
type Row struct {
	result.Summary
	Headline string
	// Unfilled is true while its rubric is.
	Unfilled bool
}

// A Change is the whole class before and after a run or a decision.
type Change struct{ Before, After []result.Summary }

// A Marked is what one run did.
type Marked struct {
	Change
	Rows     []Row
	Unmarked []render.NotMarked
}

// A run is the state of one Mark.
type run struct {
	*Workspace
	asked Request
	class *lms.Class
	// entries are the part of the class to mark.
	entries []lms.Entry
	// path is the one asked for, as the reports store it. source is what is
	// remembered of it, or of the path around it, if that is known.
	path   result.Quoted
	source store.Source
	known  bool
	// lists are the roster and the times that this run uses.
	lists lms.Options
	// superseded are the rows, by exam and id, of absentees who have come under another id.
	superseded map[who]bool
	// markers has none for an exam to which no file was submitted.
	markers submission.Markers
	exams   []*exam.Exam
}

// Mark marks a class, or a part of one, and writes the reports.
func (w *Workspace) Mark(ctx context.Context, asked Request) (*Marked, error) {
	// A mistake in the decisions should not wait for the cases to load.
	if _, err := w.Decisions(); err != nil {
		return nil, err
	}
	r := &run{Workspace: w, asked: asked, markers: submission.Markers{}}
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
	folder, decisions, err := w.hold(ctx, students)
	if err != nil {
		return nil, err
	}
	defer folder.Close()
	// Without a readable summary there is nothing to compare with, and no harm.
	before, _ := store.ReadSummary(folder.Dir)
	for name, marker := range r.markers {
		r.markers[name] = marker.Under(decide.RulingsOf(decisions))
	}
	r.fitToRecords(before.Results)
	marked := &Marked{Change: Change{Before: before.Results}, Unmarked: r.notMarked()}
	marked.Rows, err = r.markAll(ctx, folder, decisions)
	if err != nil {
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
	if whole, _, ok := strings.Cut(r.asked.Exam, "/"); ok {
		return fmt.Errorf("a run marks all of an exam's questions together; give --exam %s", whole)
	}
	// The lock is not held yet, but the summary is only ever replaced whole.
	before, _ := store.ReadSummary(r.ReportsDir)
	r.recall(before.Sources)
	opts := lms.Options{Only: r.asked.Exam, Upload: r.asked.Upload, Roster: r.list(r.asked.Roster, r.Roster, r.rememberedRoster(before.Sources)), Skip: r.private}
	for _, e := range intakeExams(r.Exams) {
		e.Times = r.list(r.asked.Times, r.Times, r.rememberedTimes(before.Sources, e.Name))
		opts.Exams = append(opts.Exams, e)
	}
	r.class, err = lms.Open(ctx, r.asked.Path, r.withCopies(opts))
	if err != nil {
		return err
	}
	r.Hide(r.asked.Path)
	r.lists = opts
	student := r.asked.Student
	r.entries = slices.DeleteFunc(slices.Clone(r.class.Entries), func(e lms.Entry) bool { return student != "" && e.Student != student })
	if len(r.entries) == 0 && !slices.ContainsFunc(before.Results, func(s result.Summary) bool { return string(s.Student) == student }) {
		return fmt.Errorf("%s has no student %q; give --student an id as marks.csv has it", r.asked.Path, student)
	}
	return nil
}

// An exam with fewer cases than this most likely has only the samples that it began with.
const fewCases = 5

// prepare stops the run, before any marking, on whatever would spoil it.
func (r *run) prepare(ctx context.Context) error {
	machine, err := r.Machine()
	if err != nil {
		return err
	}
	r.opts.Note(fmt.Sprintf("Submissions: %s, %s\nConfiguration: %s\nSandbox: %s", text.Line(r.asked.Path), r.class.Describe(), r.Describe(), machine.Sandbox))
	for _, note := range r.class.Notes {
		r.opts.Note(note)
	}
	r.warn(r.class.Warnings...)
	for _, settings := range r.tasks() {
		if len(readable(r.entries, settings.Name)) == 0 {
			continue
		}
		e, err := r.LoadExam(ctx, settings)
		if err != nil {
			return err
		}
		r.exams = append(r.exams, e)
		r.opts.Note(fmt.Sprintf("Cases for %s: %d, %s", e.Name, len(e.Cases), e.CasesFrom))
		if len(e.Cases) < fewCases && e.Paper.Generate != nil {
			r.warn(fmt.Sprintf("exam %q has only %s, so many bugs may pass; `grader gen-cases` makes more", e.Name, text.Count(len(e.Cases), "case")))
		}
		r.markers[e.Name], err = r.Marker(ctx, e)
		if err != nil {
			return err
		}
		if settings.Repairs.Accept && r.asked.Explain.Repair != repair.Quick {
			r.warn(fmt.Sprintf("%s accepts all repairs, so --repair %s can change marks; mark the whole class the same way", e.Name, r.asked.Explain.Repair))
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

// readable returns the answers to an exam or question that have a file to mark.
func readable(entries []lms.Entry, name string) (answers []lms.Entry) {
	for _, entry := range entries {
		for _, task := range entry.Tasks() {
			if task.Read == nil && task.LateVersion != nil {
				task = *task.LateVersion
			}
			if task.Exam == name && task.Read != nil {
				answers = append(answers, task)
			}
		}
	}
	return answers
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
			marked := r.markOne(ctx, entry, decisions)
			if err := ctx.Err(); err != nil {
				return err
			}
			full := marked.ForExaminer()
			rows[i] = Row{Summary: full.Summary, Headline: render.HeadlineInWords(full), Unfilled: full.Unfilled()}
			mu.Lock()
			done++
			r.asked.Progress(done, len(rows))
			mu.Unlock()
			return folder.Write(marked)
		})
	}
	return rows, workers.Wait()
}

func (r *run) ownMarker(_ context.Context, task *result.Result) (*submission.Marker, error) {
	return r.markers[task.Exam], nil
}

// markOne returns an entry's record, settled under the decisions.
func (r *run) markOne(ctx context.Context, entry lms.Entry, decisions []override.Override) decide.Record {
	settings, _ := r.Exam(entry.Exam)
	marked := r.markers.Mark(ctx, settings, entry, r.asked.Explain)
	marked.Result.Submission.Layout = r.class.Layout
	if err := markEdits(ctx, &marked, decisions, r.ownMarker); err != nil {
		marked.Fail(err)
	}
	last := sync.OnceValue(func() decide.Record {
		last, _ := store.Read(r.ReportsDir, entry.Exam, entry.Student)
		return last
	})
	r.succeed(&marked, last)
	decide.UseTerms(marked.Result, settings)
	marked.Settle(decisions, last)
	return marked
}

func (r *run) finish(folder *store.Folder, before store.Summary, decisions []override.Override) ([]result.Summary, error) {
	kept := map[result.Quoted]int{}
	err := folder.Gather(before.Results, func(old decide.Record) bool {
		gone := r.retires(old, before.Results)
		if !gone {
			kept[old.Private.Origin]++
		}
		return gone
	})
	if err != nil {
		return nil, err
	}
	summary, err := r.remember(before, kept)
	if err != nil {
		return nil, err
	}
	summary, err = folder.Finish(summary)
	if err != nil {
		return nil, err
	}
	r.warn(folder.Warnings()...)
	r.noteKept(kept)
	r.warnOfStrayDecisions(decisions, summary.Results)
	for _, difference := range folder.Differences() {
		r.opts.Note("Since the last run, " + difference)
	}
	for _, e := range r.exams {
		if count := r.markers[e.Name].PartlyRight(); count > 0 {
			r.opts.Note(fmt.Sprintf("Hint: in %s, %s got nothing for cases that are mostly right; `compare: partial` gives credit for those", e.Name, text.Count(count, "program")))
		}
	}
	if slices.ContainsFunc(slices.Collect(maps.Values(r.markers)), (*submission.Marker).LacksSanitizers) {
		r.warn(cc.ErrNoSanitizers.Error() + "; the marks are whole, but crashes have no line")
	}
	return summary.Results, nil
}

// warnOfStrayDecisions names those for a student or an exam that the class does not have.
func (r *run) warnOfStrayDecisions(decisions []override.Override, results []result.Summary) {
	for _, o := range override.WithoutUndone(decisions) {
		o.Exam, _, _ = strings.Cut(o.Exam, "/")
		wasMarked := r.isWholeClass() && r.coversExam(o.Exam)
		if wasMarked && !slices.ContainsFunc(results, o.Concerns) {
			r.warn(fmt.Sprintf("%s: there is no %s result for %q, so this decision has no effect; check the id", o.Origin, o.Exam, o.Student))
		}
	}
}
