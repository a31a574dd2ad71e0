package workspace

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"grader/grader/override"
	"grader/grader/result"
	"grader/internal/record"
	"grader/internal/store"
)

// OverridesPath is the file of decisions.
func (w *Workspace) OverridesPath() string { return filepath.Join(w.Dir(), override.FileName) }

// Decisions reads the examiner's decisions and holds them to the settings.
func (w *Workspace) Decisions() ([]override.Override, error) {
	overrides, err := override.Load(w.OverridesPath())
	problems := []error{err}
	for _, o := range overrides {
		// A score that was in range when the command took it returns to the queue instead.
		if o.SourceSHA256 != "" {
			o.Score = nil
		}
		if err := w.checkDecision(o); err != nil && problems[0] == nil {
			problems = append(problems, fmt.Errorf("%s: %w", o.Origin, err))
		}
	}
	return overrides, Usage(errors.Join(problems...))
}

func (w *Workspace) checkDecision(o override.Override) error {
	settings, err := w.Exam(o.Exam)
	if err == nil && o.Score != nil && *o.Score > settings.MaxScore {
		err = fmt.Errorf("the score %s is above the maximum for %s; give %s or less", o.Score, o.Exam, settings.MaxScore)
	}
	return err
}

// A Decided is what one decision did.
type Decided struct {
	Change
	Result *result.Result
}

// Decide records a decision, and shows it in the reports. Its Exam is as for
// Question, and may be left out for a student who sat only one.
func (w *Workspace) Decide(ctx context.Context, o override.Override) (*Decided, error) {
	if _, err := store.ReadSummary(w.ReportsDir); err != nil {
		return nil, Usage(err)
	}
	folder, decisions, err := w.hold(ctx, nil)
	if err != nil {
		return nil, err
	}
	defer folder.Close()
	before, results, err := ResultsOf(w.ReportsDir, string(o.Student), o.Exam)
	if err != nil {
		return nil, err
	}
	if len(results) > 1 {
		return nil, Usage(fmt.Errorf("%q sat %s and %s; choose with --exam", o.Student, results[0].Result.Exam, results[1].Result.Exam))
	}
	rec := results[0]
	earlier := record.Record{Result: rec.ForExaminer()}
	r, err := Question(earlier.Result, o.Exam)
	if err != nil {
		return nil, err
	}
	o.Exam, o.SourceSHA256, o.Facts = r.Exam, override.Source(r), override.Facts(r)
	if err := cmp.Or(w.checkDecision(o), checkWaivers(o, r)); err != nil {
		return nil, Usage(err)
	}
	counting := func() int {
		return len(slices.DeleteFunc(slices.Clone(r.Decisions), func(d result.Decision) bool { return d.Void == "withdrawn" }))
	}
	settle := func(decisions []override.Override) {
		rec.Settle(decisions, func() record.Record { return earlier })
		r = rec.Result.Task(o.Exam)
	}
	settle(decisions)
	was, counted := r.Summary, counting()
	settle(append(decisions, o))
	if len(o.Withdraw) > 0 && counting() > counted && r.Mark() == was.Mark() && r.Review == was.Review {
		return nil, Usage(fmt.Errorf("%q has no such decision to withdraw; `grader show` lists those that there are", o.Student))
	}
	if r.Status == result.Error && len(o.Withdraw) == 0 {
		return nil, Usage(fmt.Errorf("the grader failed on %q, so there is no result to decide on; mend the cause and run again, or give a --score", o.Student))
	}
	o.Standing = r.Decisions[len(r.Decisions)-1].Standing
	if err := override.Append(w.OverridesPath(), o); err != nil {
		return nil, err
	}
	if err := cmp.Or(folder.Write(rec), folder.Gather(before.Results, func(record.Record) bool { return false })); err != nil {
		return nil, err
	}
	after, err := folder.Finish(before)
	w.warn(folder.Warnings()...)
	return &Decided{Change{before.Results, after.Results}, rec.ForExaminer().Task(o.Exam)}, err
}

// checkWaivers catches a waiver meant for another student or another rule.
func checkWaivers(o override.Override, r *result.Result) error {
	evidence := map[result.Status]result.Text{}
	for _, task := range append(r.Tasks(), r) {
		evidence[result.Banned] += task.BanEvidence()
		evidence[result.Misnamed] += task.Findings.Misnamed
		evidence[result.Late] += task.Findings.Late
	}
	for _, rule := range o.Waive {
		if evidence[rule] == "" {
			return fmt.Errorf("%q is not %s, so there is nothing to waive; the status is %s", o.Student, rule, r.Status)
		}
	}
	return nil
}
