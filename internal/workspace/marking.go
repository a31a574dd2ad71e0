package workspace

import (
	"cmp"
	"context"
	"slices"

	"grader/grader/override"
	"grader/grader/result"
	"grader/internal/decide"
	"grader/internal/render"
	"grader/internal/review/queue"
	"grader/internal/store"
	"grader/internal/submission"
)

// This file has what markers ask of a Session.

// A StaleError says what has changed since a marker's page was drawn.
type StaleError struct{ Changes []queue.Change }

func (StaleError) Error() string { return "the page is out of date" }

// Decide records one decision on each of the items, as the marker saw them. If any
// has changed since, it records nothing and returns a StaleError. A request that has
// been recorded before gets the same answer, and is not recorded again.
// The proposal's Exam is empty, or names the question of an item that it is for.
func (s *Session) Decide(ctx context.Context, p Proposal, seen []queue.Item) (decided *Decided, err error) {
	err = s.holding(ctx, func(folder *store.Folder) (err error) {
		if made := s.madeBy(p.Request); made != nil {
			decided, err = s.outcome(made)
			return err
		}
		if changes := s.changesSince(seen); changes != nil {
			return StaleError{changes}
		}
		proposals, records := make([]Proposal, len(seen)), make([]decide.Record, len(seen))
		for i, item := range seen {
			key := whoOf(item.Exam, item.Student)
			proposals[i] = p
			proposals[i].Student, proposals[i].Exam = item.Student, cmp.Or(p.Exam, item.Exam)
			records[i], err = store.Read(s.w.ReportsDir, key.exam, key.student)
			if err != nil {
				return err
			}
		}
		defer s.changed()
		decided, err = s.w.record(ctx, folder, s.decisions, proposals, records)
		return err
	})
	return decided, err
}

func (s *Session) changesSince(seen []queue.Item) (changes []queue.Change) {
	for _, item := range seen {
		key := whoOf(item.Exam, item.Student)
		var now []queue.Item
		if known := s.students[key]; known != nil {
			now = known.items
		}
		changes = append(changes, item.ChangesIn(now, s.byStudent[key])...)
	}
	return changes
}

// madeBy returns the entries that a request has recorded.
func (s *Session) madeBy(request result.Quoted) (made []override.Override) {
	for _, o := range s.decisions {
		if request != "" && o.Request == request {
			made = append(made, o)
		}
	}
	return made
}

// outcome reads how the results stand that some recorded decisions are on.
func (s *Session) outcome(made []override.Override) (*Decided, error) {
	decided := &Decided{}
	for _, o := range made {
		key := whoOf(o.Exam, o.Student)
		rec, err := store.Read(s.w.ReportsDir, key.exam, key.student)
		if err == nil {
			_, err = Question(rec.Result, o.Exam)
		}
		if err != nil {
			return nil, s.w.afterRecording(err)
		}
		decided.add(o, rec)
	}
	return decided, nil
}

// A Trial is what a mended copy earns, and the mark that would follow if it were recorded.
type Trial struct {
	Copy *result.Repair
	// Failure is the first case that it fails, or nil.
	Failure *result.Case
	After   *result.Result
}

// Try marks the copy in a proposal for an item, and records nothing.
func (s *Session) Try(ctx context.Context, item queue.Item, p Proposal) (*Trial, error) {
	key := whoOf(item.Exam, item.Student)
	rec, err := store.Read(s.w.ReportsDir, key.exam, key.student)
	if err != nil {
		return nil, err
	}
	p.Exam = item.Exam
	o, marker, decisions, err := s.prepareTrial(ctx, rec, p)
	if err != nil {
		return nil, err
	}
	change, failure, err := marker.Mend(ctx, rec.Result.Task(o.Exam), o.Edits)
	if err != nil {
		return nil, err
	}
	rec.SetCopy(o.Exam, change)
	return &Trial{Copy: &change.Repair, Failure: failure, After: rec.Preview(decisions, o)}, nil
}

// prepareTrial is the part of Try that needs the session to itself.
func (s *Session) prepareTrial(ctx context.Context, rec decide.Record, p Proposal) (o override.Override, marker *submission.Marker, decisions []override.Override, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	o, err = s.w.complete(p, rec)
	if err != nil {
		return o, nil, nil, Usage(err)
	}
	marker, err = s.w.markerFor(ctx, rec.Result.Task(o.Exam))
	if err != nil {
		return o, nil, nil, err
	}
	return o, marker.Under(s.rulings), s.byStudent[whoOf(o.Exam, o.Student)], nil
}

// Items returns all that can be reviewed, in no order. It waits for no run.
func (s *Session) Items(ctx context.Context) (items []queue.Item, err error) {
	s.mu.Lock()
	unsettled, err := s.look()
	s.mu.Unlock()
	if unsettled && !store.IsHeld(s.w.ReportsDir) {
		err = s.holding(ctx, func(*store.Folder) error { return nil })
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, known := range s.students {
		items = append(items, known.items...)
	}
	return items, err
}

// Open returns the whole result that an item is of, as the examiner sees it.
func (s *Session) Open(item queue.Item) (*result.Result, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	key := whoOf(item.Exam, item.Student)
	rec, err := store.Read(s.w.ReportsDir, key.exam, key.student)
	if err != nil {
		return nil, err
	}
	return rec.ForExaminer(), nil
}

// RepairCost is what an exam or question takes for a repair.
func (s *Session) RepairCost(exam string) result.Points {
	s.mu.Lock()
	defer s.mu.Unlock()
	settings, err := s.w.Exam(exam)
	if err != nil {
		return 0
	}
	return settings.Repairs.Cost.Of(settings.MaxScore)
}

// mostPhrases is how many are offered as a marker types.
const mostPhrases = 200

// Phrases returns the comments so far, and the reasons that markers typed, the commonest first.
func (s *Session) Phrases() (comments, reasons []render.Phrase) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, o := range override.WithoutUndone(s.decisions) {
		comments = append(comments, render.Phrase{Student: o.Student, Text: string(o.Comment)})
		isCopy := o.Edits != nil && !o.AcceptRepair
		if o.Adjust != nil || o.Score != nil || isCopy {
			reasons = append(reasons, render.Phrase{Student: o.Student, Text: string(o.Reason)})
		}
	}
	return commonest(comments), commonest(reasons)
}

// commonest has each text once, as it was first said.
func commonest(said []render.Phrase) (distinct []render.Phrase) {
	counts := map[string]int{}
	for _, phrase := range said {
		counts[phrase.Text]++
		if counts[phrase.Text] == 1 && phrase.Text != "" {
			distinct = append(distinct, phrase)
		}
	}
	slices.SortFunc(distinct, func(a, b render.Phrase) int {
		return cmp.Or(counts[b.Text]-counts[a.Text], cmp.Compare(a.Text, b.Text))
	})
	return distinct[:min(len(distinct), mostPhrases)]
}
