package review

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"slices"

	"grader/grader/override"
	"grader/internal/render"
	"grader/internal/workspace"
)

// errAsk holds an undoing back until the marker has agreed to it.
var errAsk = errors.New("ask first")

func (s *Server) undo(r *http.Request, v view) (said reply, err error) {
	asked, err := readRequest(r)
	if err != nil {
		return said, err
	}
	entry, err := asked.signed(v)
	if err != nil {
		return said, err
	}
	v.marker.Name = entry.By
	reference := cmp.Or(asked.Agree, asked.Undo)
	if reference == "" {
		reference = s.session.LastAction(v.marker).Reference()
	}
	undone, err := s.session.Undo(r.Context(), reference, entry, func(action workspace.Action, later []override.Override) error {
		said.Student, said.Message = action[0].Student, v.doubtAbout(asked, action, later)
		if said.Message != "" && asked.Agree == "" {
			return errAsk
		}
		return nil
	})
	if errors.Is(err, errAsk) {
		said.Agree = render.Verbatim(reference)
		return said, nil
	}
	if err != nil {
		return said, err
	}
	said.Student, said.Message = undone.Made[0].Student, fmt.Sprintf("Undone: %s.%s", v.describe(undone.Made), marksAfter(undone))
	key := ""
	if at := v.findResult(said.Student, undone.Made[0].Exam); at >= 0 {
		key = v.items[at].Key
	}
	// Undo beside a question's decision leaves the marker on the exam's screen.
	if asked.Undo != "" && len(asked.Items) > 0 {
		key = asked.Items[0].Key
	}
	said.Page, said.Address = s.pageAfter(r, key, false)
	return said, nil
}

// doubtAbout returns the question to ask before an action is undone. It is empty if the
// action is the marker's own, their page showed all of it, and nobody has built on it.
func (v view) doubtAbout(asked request, action workspace.Action, later []override.Override) string {
	made, isLast := action[0], asked.Undo == ""
	built := slices.IndexFunc(later, func(o override.Override) bool { return !v.marker.Made(o) })
	what := v.describe(action)
	switch {
	case made.By != v.marker.Name:
		return fmt.Sprintf("%s %s. Undo their decision? The record will say that you did.", cmp.Or(made.By, "Someone"), what)
	case isLast && !v.marker.Made(made):
		return fmt.Sprintf("Someone at another browser, also as %s, %s. Undo that?", made.By, what)
	case isLast && asked.Last != action.Reference():
		return fmt.Sprintf("Your last decision is not the one on this page: you %s. Undo that?", what)
	case isLast && built >= 0:
		return fmt.Sprintf("You %s, and %s has since %s. Undo yours all the same?", what, cmp.Or(later[built].By, "someone"), later[built].Action())
	case !isLast && len(action) > 1:
		return fmt.Sprintf("You %s. Undo it for all of them?", what)
	}
	return ""
}
