package workspace

import (
	"context"
	"fmt"
	"slices"

	"grader/grader/override"
	"grader/grader/result"
	"grader/grader/text"
	"grader/internal/decide"
	"grader/internal/store"
)

// sentencesToSettle returns what a ruling on a program's wording is about: the rows that
// it names, from 1, or else those that are open, or else all of them.
func sentencesToSettle(p Proposal, rec decide.Record, task *result.Result) (sentences []override.Sentence, err error) {
	wordings := rec.Wordings(task.Exam)
	switch {
	case task.Questions != nil:
		return nil, decide.Remark{Fact: fmt.Sprintf("%s has questions, and each has its own wording", task.Exam), Advice: "choose with --question"}
	case wordings == nil:
		return nil, fmt.Errorf("%q has no wording of its own to settle in %s; `grader show` lists any that there is", task.Student, task.Exam)
	}
	for _, row := range p.Rows {
		if row < 1 || row > len(wordings) {
			return nil, fmt.Errorf("the wording of %q has no row %d; `grader show` numbers its %s", task.Student, row, text.Count(len(wordings), "row"))
		}
	}
	anyOpen := slices.ContainsFunc(wordings, decide.Wording.IsOpen)
	for i, wording := range wordings {
		if slices.Contains(p.Rows, i+1) || p.Rows == nil && (wording.IsOpen() || !anyOpen) {
			sentences = append(sentences, wording.Sentence)
		}
	}
	return sentences, nil
}

// remark evaluates again whatever of a record was marked under other rulings.
func (w *Workspace) remark(ctx context.Context, rec *decide.Record, rulings decide.Rulings) error {
	for _, task := range rec.Outdated(rulings) {
		marker, err := w.markerFor(ctx, task)
		if err != nil {
			return err
		}
		if err := marker.Under(rulings).Remark(ctx, rec, task); err != nil {
			return err
		}
	}
	return nil
}

// spreadRulings rewrites the reports of everyone whose wording the decisions now settle
// otherwise, and returns how many there were.
func (w *Workspace) spreadRulings(ctx context.Context, folder *store.Folder, decisions []override.Override) (count int, err error) {
	summary, err := store.ReadSummary(w.ReportsDir)
	if err != nil {
		return 0, err
	}
	rulings := decide.RulingsOf(decisions)
	for _, row := range summary.Results {
		if private, _ := store.ReadPrivate(w.ReportsDir, row.Exam, string(row.Student)); !private.HasWordings() {
			continue
		}
		rec, err := store.Read(w.ReportsDir, row.Exam, string(row.Student))
		if err != nil || rec.Outdated(rulings) == nil {
			continue // a report that is lost gets its own warning
		}
		if err := w.settle(ctx, &rec, decisions); err != nil {
			return count, err
		}
		if err := folder.Write(rec); err != nil {
			return count, err
		}
		count++
	}
	return count, nil
}
