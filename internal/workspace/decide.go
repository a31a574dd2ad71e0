package workspace

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"grader/grader/config"
	"grader/grader/override"
	"grader/grader/result"
	"grader/internal/decide"
	"grader/internal/help/repair"
	"grader/internal/store"
)

// OverridesPath is the file of decisions.
func (w *Workspace) OverridesPath() string { return filepath.Join(w.Dir(), override.FileName) }

// Decisions reads the examiner's decisions and holds them to the settings.
func (w *Workspace) Decisions() ([]override.Override, error) {
	decisions, err := w.log.Read()
	if err != nil {
		return decisions, Usage(err)
	}
	var problems []error
	for _, o := range decisions {
		// A command checked these when it took them. If the settings have changed since,
		// the result returns to the queue instead.
		if o.SourceSHA256 != "" {
			o.Score, o.Rubric, o.Cost = nil, nil, nil
		}
		if err := w.checkDecision(o); err != nil {
			problems = append(problems, fmt.Errorf("%s: %w", o.Origin, err))
		}
	}
	return decisions, Usage(errors.Join(problems...))
}

// A Proposal is a decision that is yet to be recorded. Its Exam is as for Question,
// and may be left out for a student who sat only one.
type Proposal struct {
	override.Override
	// Copy has the files that the marker has mended. One without a name is the first.
	Copy []result.SourceFile
	// Rows are those of the wording that a ruling is on, from 1, or nil for all that are open.
	Rows []int
	// Items, if not nil, fill in the rubric by changing whichever items the result has now.
	Items *ItemChange
	// Price stands in place of Cost, and may be a percentage.
	Price *config.Amount
}

// An ItemChange names the items of a rubric to give, and those to take back.
type ItemChange struct{ Give, Take []string }

// on returns the items that are given after the change, in the rubric's order.
func (c ItemChange) on(rubric *result.Rubric) *[]string {
	names := []string{}
	for _, item := range cmp.Or(rubric, &result.Rubric{}).Items {
		isKept := item.Given && !slices.Contains(c.Take, item.Name)
		if isKept || slices.Contains(c.Give, item.Name) {
			names = append(names, item.Name)
		}
	}
	return &names
}

// ParseCost reads what a repair costs, in marks or as a percentage.
func ParseCost(typed string) (*config.Amount, error) {
	number, isPercent := strings.CutSuffix(strings.TrimSpace(typed), "%")
	points, err := override.ParseScore(number)
	return &config.Amount{Points: *points, Percent: isPercent}, err
}

// Decided is what some decisions did.
type Decided struct {
	Change
	// Made are as they were recorded, and Results are the exam or question of each.
	Made    []override.Override
	Results []*result.Result
	// Caveats say why each has less effect than one would think, or are nil.
	Caveats []*decide.Remark
	// Others counts the further students whom a ruling on wording has reached.
	Others int
}

// add notes a decision, with the record as that has left it.
func (d *Decided) add(o override.Override, rec decide.Record) {
	whole := rec.ForExaminer()
	d.Made = append(d.Made, o)
	d.Results = append(d.Results, whole.Task(o.Exam))
	d.Caveats = append(d.Caveats, decide.Caveat(o, whole))
}

// Decide records decisions on different students, all or none, and shows them in the reports.
func (w *Workspace) Decide(ctx context.Context, proposals ...Proposal) (*Decided, error) {
	if _, err := store.ReadSummary(w.ReportsDir); err != nil {
		return nil, Usage(err)
	}
	folder, decisions, err := w.hold(ctx, nil)
	if err != nil {
		return nil, err
	}
	defer folder.Close()
	before, err := store.ReadSummary(w.ReportsDir)
	if err != nil {
		return nil, err
	}
	records := make([]decide.Record, len(proposals))
	for i, p := range proposals {
		results, err := resultsAmong(before, w.ReportsDir, string(p.Student), p.Exam)
		if err != nil {
			return nil, err
		}
		if len(results) > 1 {
			return nil, Usage(fmt.Errorf("%q sat %s and %s; choose with --exam", p.Student, results[0].Result.Exam, results[1].Result.Exam))
		}
		records[i] = results[0]
	}
	decided, err := w.record(ctx, folder, decisions, proposals, records)
	if err != nil {
		return nil, err
	}
	if err := folder.Gather(before.Results, func(decide.Record) bool { return false }); err != nil {
		return nil, w.afterRecording(err)
	}
	after, err := folder.Finish(before)
	w.warn(folder.Warnings()...)
	decided.Change = Change{Before: before.Results, After: after.Results}
	return decided, w.afterRecording(err)
}

// record writes each proposal to overrides.yaml, and then its student's reports.
func (w *Workspace) record(ctx context.Context, folder *store.Folder, decisions []override.Override, proposals []Proposal, records []decide.Record) (*Decided, error) {
	decided := &Decided{}
	for i, p := range proposals {
		o, err := w.apply(ctx, p, &records[i], decisions)
		if err != nil {
			return nil, err
		}
		decided.add(o, records[i])
	}
	if err := w.log.Append(decided.Made...); err != nil {
		return nil, err
	}
	for _, rec := range records {
		if err := folder.Write(rec); err != nil {
			return nil, w.afterRecording(err)
		}
	}
	if !slices.ContainsFunc(decided.Made, func(o override.Override) bool { return o.Wording != "" || o.Withdraw != nil }) {
		return decided, nil
	}
	others, err := w.spreadRulings(ctx, folder, slices.Concat(decisions, decided.Made))
	decided.Others = others
	return decided, w.afterRecording(err)
}

// afterRecording says of a failure that the decision stands, so that nobody makes it twice.
func (w *Workspace) afterRecording(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("the decision is recorded in %s, so do not repeat it; but the reports could not be written (%w); mend that, and `grader run` will bring them up to date", w.OverridesPath(), err)
}

// apply checks a proposal against the result, and settles the record under it. It
// returns the decision as it is to be recorded.
func (w *Workspace) apply(ctx context.Context, p Proposal, rec *decide.Record, decisions []override.Override) (override.Override, error) {
	if err := w.settle(ctx, rec, decisions); err != nil {
		return p.Override, err
	}
	o, err := w.complete(p, *rec)
	if err != nil {
		return o, Usage(err)
	}
	if len(o.Withdraw) > 0 && !override.Withdraws(o, decisions) {
		return o, Usage(fmt.Errorf("%q has no such decision to withdraw; `grader show` lists those that there are, and one on a question needs --question", o.Student))
	}
	if err := w.settle(ctx, rec, append(slices.Clip(decisions), o)); err != nil {
		return o, err
	}
	after := rec.Result.Task(o.Exam)
	if o.Confirm {
		o.Standing = after.Decisions[len(after.Decisions)-1].Standing
	}
	return o, Usage(checkOutcome(o, after))
}

// complete ties a proposal to the exam or question that it is for, and checks that it fits.
func (w *Workspace) complete(p Proposal, rec decide.Record) (o override.Override, err error) {
	task, err := Question(rec.ForExaminer(), p.Exam)
	if err != nil {
		return o, err
	}
	o = decide.Tie(p.Override, task)
	if p.Items != nil {
		o.Rubric = p.Items.on(task.Rubric)
	}
	if settings, err := w.Exam(task.Exam); err == nil && p.Price != nil {
		o.Cost = new(p.Price.Of(settings.MaxScore))
	}
	if err := cmp.Or(w.checkDecision(o), checkWaivers(o, task), checkLengths(o)); err != nil {
		return o, err
	}
	if o.Wording != "" {
		o.Sentences, err = sentencesToSettle(p, rec, task)
	}
	if err == nil {
		o.File, err = commentedFile(o, task)
		o.Context = override.Context(task, o.File, o.Line)
	}
	switch {
	case err != nil, !o.AcceptRepair && p.Copy == nil:
	case task.Questions != nil:
		err = decide.Remark{Fact: fmt.Sprintf("%s has questions, and each is repaired by itself", task.Exam), Advice: "choose with --question"}
	case p.Copy != nil:
		o.Edits, err = w.editsFor(task, p.Copy)
	case task.Repair == nil && repair.Effort(rec.PrivateOf(task.Exam).Searched) == repair.Off:
		err = fmt.Errorf("no search for a repair has run for %q; run `grader run` again without `--repair off`, or mend a copy and give it with --source", o.Student)
	case task.Repair == nil && repair.Effort(rec.PrivateOf(task.Exam).Searched) == repair.Deep:
		err = fmt.Errorf("no repair was found for %q, even by a deep search; mend a copy and give it with --source", o.Student)
	case task.Repair == nil:
		err = decide.Remark{Fact: fmt.Sprintf("no repair was found for %q", o.Student), Advice: "search longer with `grader run --repair deep`, or mend a copy and give it with --source"}
	}
	return o, err
}

// settle brings a stored record into line with the settings and the decisions. Those
// must be everyone's, since a ruling on wording holds for all.
func (w *Workspace) settle(ctx context.Context, rec *decide.Record, decisions []override.Override) error {
	earlier := rec.Clone()
	if err := w.remark(ctx, rec, decide.RulingsOf(decisions)); err != nil {
		return err
	}
	if err := markEdits(ctx, rec, decisions, w.markerFor); err != nil {
		return err
	}
	if settings, err := w.Exam(rec.Result.Exam); err == nil {
		decide.UseTerms(rec.Result, settings)
	}
	rec.Settle(decisions, func() decide.Record { return earlier })
	return nil
}

// resettled is settle for a copy, with no program to mark.
func (w *Workspace) resettled(rec decide.Record, decisions []override.Override) decide.Record {
	settings, _ := w.Exam(rec.Result.Exam) // a record of another exam keeps its own terms
	return rec.Resettled(settings, decisions)
}
