package workspace

import (
	"context"
	"errors"
	"slices"
	"strings"

	"grader/grader/override"
	"grader/grader/result"
	"grader/internal/store"
)

// An Action is what one key did: a decision, or one on each member of a group.
type Action []override.Override

// Reference names the action, and is empty for none.
func (a Action) Reference() string {
	if len(a) == 0 {
		return ""
	}
	return a[0].Reference()
}

// actionNamed returns the last of some decisions that has a reference, with the rest of its group.
func actionNamed(decisions []override.Override, reference string) (action Action) {
	for _, o := range decisions {
		if string(o.Request) == reference {
			action = append(action, o)
		} else if o.Request == "" && o.ID() == reference {
			action = Action{o}
		}
	}
	return action
}

// A Marker is someone at a browser. Two may give the same name.
type Marker struct {
	Name result.Quoted
	// Browser starts the name of each request that their browser makes.
	Browser string
}

// Made reports whether a decision is surely the marker's own.
func (m Marker) Made(o override.Override) bool {
	return o.By == m.Name && m.Browser != "" && strings.HasPrefix(string(o.Request), m.Browser)
}

// LastAction returns the marker's latest that has not been undone. If there is none from
// their browser, it is the latest in the review under their name, or else nil.
func (s *Session) LastAction(m Marker) Action {
	s.mu.Lock()
	defer s.mu.Unlock()
	named := slices.DeleteFunc(override.WithoutUndone(s.decisions), func(o override.Override) bool { return o.By != m.Name || o.Request == "" })
	for _, o := range slices.Backward(named) {
		if m.Made(o) {
			return actionNamed(named, o.Reference())
		}
	}
	if len(named) == 0 {
		return nil
	}
	return actionNamed(named, named[len(named)-1].Reference())
}

// Undo takes back the action with a reference, by adding a copy of entry for each of its
// decisions, and returns how its results then stand. An entry whose request has been
// recorded before gets the same answer, and undoes nothing more.
//
// First approve is shown the action, and what has since been decided on its results. It
// can refuse, and must not use the session.
func (s *Session) Undo(ctx context.Context, reference string, entry override.Override, approve func(Action, []override.Override) error) (undone *Decided, err error) {
	err = s.holding(ctx, func(folder *store.Folder) (err error) {
		if made := s.madeBy(entry.Request); made != nil {
			undone, err = s.outcome(actionNamed(s.decisions, string(made[0].Undo)))
			return err
		}
		standing := override.WithoutUndone(s.decisions)
		action := actionNamed(standing, reference)
		if reference == "" {
			return Usage(errors.New("there is nothing of yours to undo"))
		}
		if action == nil {
			return Usage(errors.New("that decision has been undone or changed already"))
		}
		if err := approve(action, decidedSince(action, standing)); err != nil {
			return err
		}
		entries := make([]override.Override, len(action))
		for i, o := range action {
			entries[i] = entry
			entries[i].Student, entries[i].Exam, entries[i].Undo = o.Student, o.Exam, result.Quoted(reference)
		}
		if err := s.w.log.Append(entries...); err != nil {
			return err
		}
		if err := s.catchUp(ctx, folder); err != nil {
			return s.w.afterRecording(err)
		}
		undone, err = s.outcome(action)
		return err
	})
	return undone, err
}

// decidedSince returns the decisions that follow an action, on the same results.
func decidedSince(action Action, decisions []override.Override) (later []override.Override) {
	type task struct {
		exam    string
		student result.Quoted
	}
	origins, passed := map[string]bool{}, map[task]bool{}
	for _, o := range action {
		origins[o.Origin] = true
	}
	for _, o := range decisions {
		if origins[o.Origin] {
			passed[task{o.Exam, o.Student}] = true
		} else if passed[task{o.Exam, o.Student}] {
			later = append(later, o)
		}
	}
	return later
}
