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
	"grader/grader/yamlfile"
	"grader/internal/decide"
	"grader/internal/store"
)

// OverridesPath is the file of decisions.
func (w *Workspace) OverridesPath() string { return filepath.Join(w.Dir(), override.FileName) }

// Decisions reads the examiner's decisions and holds them to the settings.
func (w *Workspace) Decisions() ([]override.Override, error) {
	overrides, err := w.log.Read()
	problems := []error{err}
	for _, o := range overrides {
		// What was right when the command took it returns to the queue, or stops counting, instead.
		if o.SourceSHA256 != "" {
			o.Score, o.Rubric, o.Cost = nil, nil, nil
		}
		if err := w.checkDecision(o); err != nil && problems[0] == nil {
			problems = append(problems, fmt.Errorf("%s: %w", o.Origin, err))
		}
	}
	return overrides, Usage(errors.Join(problems...))
}

func (w *Workspace) checkDecision(o override.Override) error {
	settings, err := w.Exam(o.Exam)
	switch {
	case err != nil:
		return err
	case o.Score != nil && *o.Score > settings.Total():
		return fmt.Errorf("the score %s is above the maximum for %s; give %s or less", o.Score, o.Exam, settings.Total())
	case o.Cost != nil && *o.Cost > settings.MaxScore:
		return fmt.Errorf("the cost %s is above the maximum for %s; give %s or less", o.Cost, o.Exam, settings.MaxScore)
	case o.Rubric == nil:
		return nil
	case settings.Rubric == nil:
		return fmt.Errorf("%s has no rubric; add `rubric:` to it in %s, or choose a question that has one", o.Exam, config.FileName)
	}
	var names []string
	for _, item := range settings.Rubric.Items {
		names = append(names, item.Name)
	}
	for _, name := range *o.Rubric {
		if !slices.Contains(names, name) {
			return fmt.Errorf("the rubric of %s has no item %q; %s", o.Exam, name, yamlfile.Suggest(name, names))
		}
	}
	return nil
}

// A Proposal is a decision that is yet to be recorded. Its Exam is as for Question,
// and may be left out for a student who sat only one.
type Proposal struct {
	override.Override
	// Copy has the files that the marker has mended. One without a name is the first.
	Copy []result.SourceFile
}

// Decided is what some decisions did.
type Decided struct {
	Change
	// Made are as they were recorded, and Results are the exam or question of each.
	Made    []override.Override
	Results []*result.Result
	// Caveats say why each has less effect than one would think, or are empty.
	Caveats []string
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
		} else if len(results) > 1 {
			return nil, Usage(fmt.Errorf("%q sat %s and %s; choose with --exam", p.Student, results[0].Result.Exam, results[1].Result.Exam))
		}
		records[i] = results[0]
	}
	decided, err := w.record(ctx, folder, decisions, proposals, records)
	if err != nil {
		return nil, err
	}
	if err := folder.Gather(before.Results, func(decide.Record) bool { return false }); err != nil {
		return nil, err
	}
	after, err := folder.Finish(before)
	w.warn(folder.Warnings()...)
	decided.Change = Change{before.Results, after.Results}
	return decided, err
}

// record writes each proposal to overrides.yaml, and then its student's reports.
func (w *Workspace) record(ctx context.Context, folder *store.Folder, decisions []override.Override, proposals []Proposal, records []decide.Record) (*Decided, error) {
	decided := &Decided{}
	for i, p := range proposals {
		o, err := w.weigh(ctx, p, &records[i], decisions)
		if err != nil {
			return nil, err
		}
		whole := records[i].ForExaminer()
		decided.Made, decided.Results, decided.Caveats = append(decided.Made, o), append(decided.Results, whole.Task(o.Exam)), append(decided.Caveats, caveat(o, whole))
	}
	if err := w.log.Append(decided.Made...); err != nil {
		return nil, err
	}
	for _, rec := range records {
		if err := folder.Write(rec); err != nil {
			return nil, err
		}
	}
	return decided, nil
}

// weigh checks a proposal against the result, completes it, and settles the record under it.
func (w *Workspace) weigh(ctx context.Context, p Proposal, rec *decide.Record, decisions []override.Override) (o override.Override, err error) {
	if err := w.settle(ctx, rec, decisions); err != nil {
		return o, err
	}
	was, err := Question(rec.ForExaminer(), p.Exam)
	if err != nil {
		return o, err
	}
	o = p.Override
	o.Exam, o.SourceSHA256, o.Facts = was.Exam, override.Source(was), override.Facts(was)
	if err := cmp.Or(w.checkDecision(o), checkWaivers(o, was), checkComment(&o, was), w.addEdits(&o, p.Copy, was)); err != nil {
		return o, Usage(err)
	}
	if len(o.Withdraw) > 0 && !override.Withdraws(o, decisions) {
		return o, Usage(fmt.Errorf("%q has no such decision to withdraw; `grader show` lists those that there are, and one on a question needs --question", o.Student))
	}
	if err := w.settle(ctx, rec, append(decisions, o)); err != nil {
		return o, err
	}
	r := rec.Result.Task(o.Exam)
	switch {
	case r.Status == result.Error && len(o.Withdraw) == 0:
		return o, Usage(fmt.Errorf("the grader failed on %q, so there is no result to decide on; mend the cause and run again, or give a --score", o.Student))
	case o.Adjust != nil && r.Status == result.Absent:
		return o, Usage(fmt.Errorf("%q handed in nothing for %s, so there is no mark to adjust; give a --score", o.Student, o.Exam))
	case p.Copy != nil && r.Mended.Score+r.Mended.WouldBeScore == 0:
		return o, Usage(fmt.Errorf("the copy earns nothing, so it is not recorded. %s", r.Mended.Tried))
	case o.Confirm:
		o.Standing = r.Decisions[len(r.Decisions)-1].Standing
	}
	return o, nil
}

// settle brings a stored record into line with the settings and the decisions.
func (w *Workspace) settle(ctx context.Context, rec *decide.Record, decisions []override.Override) error {
	earlier := decide.Record{Result: rec.ForExaminer()}
	if settings, err := w.Exam(rec.Result.Exam); err == nil {
		decide.UseTerms(rec.Result, settings)
	}
	if err := w.markEdits(ctx, rec.Result, decisions, w.markerFor); err != nil {
		return err
	}
	rec.Settle(decisions, func() decide.Record { return earlier })
	return nil
}

func checkComment(o *override.Override, r *result.Result) error {
	if o.Line == 0 {
		return nil
	} else if r.Questions != nil {
		return fmt.Errorf("%s has questions, and a line is in one of them; choose with --question", r.Exam)
	}
	for _, file := range r.Submission.Files() {
		if o.File != "" && file.Name != o.File && file.Name != "" {
			continue
		}
		if lines := strings.Count(strings.TrimSuffix(string(file.Source), "\n"), "\n") + 1; file.Source == "" || o.Line > lines {
			return fmt.Errorf("the program of %q has no %s; give a line that it has", o.Student, result.Place(file.Name, o.Line))
		}
		o.File = file.Name
		return nil
	}
	return fmt.Errorf("%q has no file %s; name it as the report does", o.Student, o.File)
}

// Broken returns the rules that can be waived for a result or its questions.
func Broken(r *result.Result) (rules []result.Status) {
	evidence := map[result.Status]result.Text{}
	for _, task := range append(r.Tasks(), r) {
		evidence[result.Banned] += task.BanEvidence()
		if repair := task.Counting(); repair != nil && repair.WouldBeScore > 0 {
			evidence[result.Banned] += repair.Tried
		}
		evidence[result.Misnamed] += task.Findings.Misnamed
		evidence[result.Late] += task.Findings.Late
	}
	return slices.DeleteFunc([]result.Status{result.Banned, result.Misnamed, result.Late}, func(rule result.Status) bool { return evidence[rule] == "" })
}

// checkWaivers catches a waiver meant for another student or another rule.
func checkWaivers(o override.Override, r *result.Result) error {
	for _, rule := range o.Waive {
		if isBroken := slices.Contains(Broken(r), rule); !isBroken && rule == result.Late && strings.Contains(r.Exam, "/") {
			return fmt.Errorf("%s has no lateness of its own; to waive the exam's, leave out the question", r.Exam)
		} else if !isBroken {
			return fmt.Errorf("%q is not %s, so there is nothing to waive; the status is %s", o.Student, rule, r.Status)
		}
	}
	return nil
}
