package workspace

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"

	"grader/grader/override"
	"grader/grader/result"
	"grader/internal/store"
)

// OverridesPath is the file of decisions.
func (w *Workspace) OverridesPath() string { return filepath.Join(w.Dir(), override.FileName) }

// Decisions reads the examiner's decisions and holds them to the settings.
func (w *Workspace) Decisions() ([]override.Override, error) {
	overrides, err := override.Load(w.OverridesPath())
	problems := []error{err}
	for _, o := range overrides {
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

// Decide records a decision, and shows it in the reports. Its Exam may be empty
// for a student who sat only one.
func (w *Workspace) Decide(o override.Override) (*Decided, error) {
	if _, err := store.ReadSummary(w.ReportsDir); err != nil {
		return nil, Usage(err)
	}
	folder, decisions, err := w.hold(nil)
	if err != nil {
		return nil, err
	}
	defer folder.Close()
	before, results, err := ResultsOf(w.ReportsDir, string(o.Student), o.Exam)
	if err != nil {
		return nil, err
	}
	if len(results) > 1 {
		return nil, Usage(fmt.Errorf("%q sat %s and %s; choose with --exam", o.Student, results[0].Exam, results[1].Exam))
	}
	r := results[0]
	o.Exam, o.SourceSHA256 = r.Exam, override.Source(r)
	if err := cmp.Or(w.checkDecision(o), checkWaivers(o, r)); err != nil {
		return nil, Usage(err)
	}
	earlier := r.Decisions
	override.Apply(r, append(decisions, o), func() []result.Decision { return earlier })
	if r.Status == result.Error {
		return nil, Usage(fmt.Errorf("the grader failed on %q, so there is no result to decide on; mend the cause and run again, or give a --score", o.Student))
	}
	o.Standing = r.Decisions[len(r.Decisions)-1].Standing
	if err := override.Append(w.OverridesPath(), o); err != nil {
		return nil, err
	}
	if err := folder.Write(r); err != nil {
		return nil, err
	}
	after, err := folder.Finish(before, func(result.Summary) bool { return false })
	w.warn(folder.Warnings()...)
	return &Decided{Change{before.Results, after.Results}, r}, err
}

// checkWaivers catches a waiver meant for another student or another rule.
func checkWaivers(o override.Override, r *result.Result) error {
	evidence := map[result.Status]result.Text{result.Banned: r.BanEvidence(), result.Misnamed: r.Findings.Misnamed, result.Late: r.Findings.Late}
	for _, rule := range o.Waive {
		if evidence[rule] == "" {
			return fmt.Errorf("%q is not %s, so there is nothing to waive; the status is %s", o.Student, rule, r.Status)
		}
	}
	return nil
}
