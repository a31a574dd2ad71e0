package workspace

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"grader/grader/cc"
	"grader/grader/override"
	"grader/grader/result"
	"grader/grader/suite"
	"grader/internal/decide"
	"grader/internal/help/repair"
	"grader/internal/store"
	"grader/internal/submission"
)

// editsFor returns the changes in a marker's copy of a program.
func (w *Workspace) editsFor(r *result.Result, mended []result.SourceFile) (edits []result.Edit, err error) {
	settings, err := w.Exam(r.Exam)
	if err != nil {
		return nil, err
	}
	if r.MarkedWith.SourceSHA256 == "" {
		return nil, decide.Remark{Fact: fmt.Sprintf("%q handed in no program to mend", r.Student), Advice: "give a --score, or put the file among the submissions and run again"}
	}
	own := r.Submission.Files()
	own[0].Name = cmp.Or(own[0].Name, settings.FileName())
	for _, file := range mended {
		at := slices.IndexFunc(own, func(f result.SourceFile) bool { return f.Name == file.Name || file.Name == "" || len(own) == 1 })
		if at < 0 {
			return nil, fmt.Errorf("%q has no file %s; give the copy the name of the one that it mends", r.Student, file.Name)
		}
		now := cc.Normalise([]byte(file.Source))
		if len(now) > suite.MaxFileSize || cc.IsBinary(now) {
			return nil, fmt.Errorf("the copy of %s is not C source of under %d MB; check its path", own[at].Name, suite.MaxFileSize>>20)
		}
		edits = append(edits, repair.Edits(own[at].Name, string(own[at].Source), now)...)
	}
	if edits == nil {
		return nil, errors.New("the copy does not differ from what was handed in; mend it first")
	}
	return edits, nil
}

// A markerSource returns the marker for an exam's or a question's result.
type markerSource func(context.Context, *result.Result) (*submission.Marker, error)

// markEdits marks the changed programs that decisions call for, unless the record has their marks.
func markEdits(ctx context.Context, rec *decide.Record, decisions []override.Override, markerFor markerSource) error {
	for _, task := range rec.Result.Tasks() {
		edits := override.EditsToMark(task, decisions)
		if edits == nil || task.MarkedWith.SourceSHA256 == "" {
			continue
		}
		marker, err := markerFor(ctx, task)
		if err != nil {
			return err
		}
		change, _, err := marker.Under(decide.RulingsOf(decisions)).Mend(ctx, task, edits)
		if errors.Is(err, repair.ErrMisfit) {
			continue // which puts the result back in the queue
		}
		if err != nil {
			return err
		}
		rec.SetCopy(task.Exam, change)
	}
	return nil
}

// markerFor returns a marker with the cases and settings that gave a stored result.
func (w *Workspace) markerFor(ctx context.Context, r *result.Result) (*submission.Marker, error) {
	if known := w.markers[r.Exam]; known != nil && known.Gave(r) {
		return known, nil
	}
	settings, err := w.Exam(r.Exam)
	if err != nil {
		return nil, Usage(err)
	}
	summary, _ := store.ReadSummary(w.ReportsDir)
	if summary.CasesFrom != "" && w.opts.CasesDir == "" {
		w.CasesDir = string(summary.CasesFrom)
		w.Hide(w.CasesDir)
	}
	// The exam's programs outlive the request that first needs them.
	e, err := w.LoadExam(w.ctx, settings)
	if err != nil {
		return nil, err
	}
	marker, err := w.Marker(w.ctx, e)
	if err != nil {
		return nil, err
	}
	if !marker.Gave(r) {
		return nil, Usage(fmt.Errorf("the cases or settings of %s have changed since %q was marked; run the class again first", r.Exam, r.Student))
	}
	w.markers[r.Exam] = marker
	return marker, ctx.Err()
}
