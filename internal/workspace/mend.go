package workspace

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"grader/grader/cc"
	"grader/grader/override"
	"grader/grader/result"
	"grader/grader/suite"
	"grader/internal/help/repair"
	"grader/internal/store"
	"grader/internal/submission"
)

// addEdits gives a decision the repair that it accepts, or the changes in the marker's copy.
func (w *Workspace) addEdits(o *override.Override, mended []result.SourceFile, r *result.Result) (err error) {
	switch {
	case !o.AcceptRepair && mended == nil:
	case r.Questions != nil:
		err = fmt.Errorf("%s has questions, and each is repaired by itself; choose with --question", r.Exam)
	case mended != nil:
		o.Edits, err = w.editsFor(r, mended)
	case r.Repair == nil:
		err = fmt.Errorf("no repair was found for %q; search longer with `grader run --repair deep`, or mend a copy and give it with --source", o.Student)
	default:
		o.Edits = r.Repair.Edits
	}
	return err
}

func (w *Workspace) editsFor(r *result.Result, mended []result.SourceFile) (edits []result.Edit, err error) {
	settings, err := w.Exam(r.Exam)
	if err != nil {
		return nil, err
	} else if r.MarkedWith.SourceSHA256 == "" {
		return nil, fmt.Errorf("%q handed in no program to mend; give a --score, or put the file among the submissions and run again", r.Student)
	}
	own := r.Submission.Files()
	own[0].Name = settings.Source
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

// markEdits marks the changed programs that decisions call for, unless r has their marks.
func (w *Workspace) markEdits(ctx context.Context, r *result.Result, decisions []override.Override, markerFor func(context.Context, *result.Result) (*submission.Marker, error)) error {
	for _, task := range r.Tasks() {
		edits := override.EditsToMark(task, decisions)
		if edits == nil || task.MarkedWith.SourceSHA256 == "" {
			continue
		}
		marker, err := markerFor(ctx, task)
		if err == nil {
			task.Mended, _, err = marker.Mend(ctx, task, edits)
		}
		// Edits that do not fit put the result back in the queue.
		if err != nil && !errors.Is(err, repair.ErrMisfit) {
			return err
		}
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
	if summary, _ := store.ReadSummary(w.ReportsDir); summary.CasesFrom != "" && w.opts.CasesDir == "" {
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
	} else if !marker.Gave(r) {
		return nil, Usage(fmt.Errorf("the cases or settings of %s have changed since %q was marked; run the class again first", r.Exam, r.Student))
	}
	w.markers[r.Exam] = marker
	return marker, ctx.Err()
}
