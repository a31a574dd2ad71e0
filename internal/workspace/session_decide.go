package workspace

import (
	"context"
	"slices"
	"strings"

	"grader/grader/override"
	"grader/grader/result"
	"grader/internal/decide"
	"grader/internal/review/queue"
	"grader/internal/store"
	"grader/internal/submission"
)

// A StaleError says what has changed since a marker's page was drawn.
type StaleError struct{ Changes []string }

func (e StaleError) Error() string { return strings.Join(e.Changes, " ") }

// Decide records one decision on each of the items, as the marker saw them. If any
// has changed since, it records nothing and returns a StaleError.
func (s *Session) Decide(ctx context.Context, p Proposal, seen []queue.Item) (decided *Decided, err error) {
	err = s.holding(ctx, func(folder *store.Folder) (err error) {
		var stale StaleError
		proposals, records := make([]Proposal, len(seen)), make([]decide.Record, len(seen))
		for i, item := range seen {
			key := whoOf(item.Exam, item.Student)
			var now []queue.Item
			if known := s.students[key]; known != nil {
				now = known.items
			}
			stale.Changes = append(stale.Changes, item.ChangesIn(now, s.byStudent[key], i > 0)...)
			proposals[i] = p
			proposals[i].Student, proposals[i].Exam = item.Student, item.Exam
			if records[i], err = store.Read(s.w.ReportsDir, key.exam, key.student); err != nil && stale.Changes == nil {
				return err
			}
		}
		if stale.Changes != nil {
			return stale
		}
		defer s.changed()
		decided, err = s.w.record(ctx, folder, s.decisions, proposals, records)
		return err
	})
	return decided, err
}

// Undo deletes decisions by their ids, and returns them.
func (s *Session) Undo(ctx context.Context, ids []string) (undone []override.Override, err error) {
	err = s.holding(ctx, func(folder *store.Folder) error {
		for _, o := range slices.Backward(s.decisions) {
			if len(undone) == len(ids) {
				break
			} else if slices.Contains(ids, o.ID()) {
				undone = append(undone, o)
			}
		}
		if len(undone) < len(ids) {
			return StaleError{[]string{"That decision has been undone or changed already."}}
		}
		if err := s.w.log.Remove(ids...); err != nil {
			return err
		}
		return s.catchUp(ctx, folder)
	})
	return undone, err
}

// Try marks a mended copy of a result's program, and records nothing. The case is the
// first that it fails, or nil.
func (s *Session) Try(ctx context.Context, r *result.Result, mended []result.SourceFile) (*result.Repair, *result.Case, error) {
	s.mu.Lock()
	edits, err := s.w.editsFor(r, mended)
	var marker *submission.Marker
	if err = Usage(err); err == nil {
		marker, err = s.w.markerFor(ctx, r)
	}
	s.mu.Unlock()
	if err != nil {
		return nil, nil, err
	}
	return marker.Mend(ctx, r, edits)
}
