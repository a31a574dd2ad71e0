package review

import (
	"errors"
	"fmt"
	"net/http"
	"strconv"

	"grader/grader/override"
	"grader/grader/text"
	"grader/internal/decide"
	"grader/internal/render"
	"grader/internal/review/queue"
	"grader/internal/workspace"
)

// proposal returns what a request asks for, with its copy or its line placed in the item's files.
func (s *Server) proposal(v view, asked request, entry override.Override, item queue.Item) (workspace.Proposal, error) {
	p, err := asked.proposal(entry, item)
	if err != nil || asked.Files == nil && p.Line == 0 {
		return p, err
	}
	whole, err := s.session.Open(item)
	if err != nil {
		return p, err
	}
	task, err := workspace.Question(whole, item.Exam)
	if err != nil {
		return p, err
	}
	if asked.Files != nil {
		p.Copy, err = s.copyOf(v, task, asked.Files)
		return p, err
	}
	place, _ := strconv.Atoi(asked.Source) // none is the first
	if sources := render.SourcesOf(task); 0 <= place && place < len(sources) {
		p.Exam, p.File = sources[place].Exam, sources[place].File
		return p, nil
	}
	return p, workspace.Usage(errors.New("there is no such file to comment on; leave the line empty"))
}

func (s *Server) decide(r *http.Request, v view) (said reply, err error) {
	asked, err := readRequest(r)
	if err != nil {
		return said, err
	}
	items, err := v.seen(asked)
	if err != nil {
		return said, err
	}
	said.Student = items[0].Student
	entry, err := asked.signed(v)
	if err != nil {
		return said, err
	}
	p, err := s.proposal(v, asked, entry, items[0])
	if err != nil {
		return said, err
	}
	if err := checkFits(p, len(items)); err != nil {
		return said, workspace.Usage(err)
	}
	decided, err := s.session.Decide(r.Context(), p, items)
	if err != nil {
		return said, err
	}
	var needsMore bool
	said.Message, needsMore = v.acknowledge(decided, settles(p))
	said.Page, said.Address = s.pageAfter(r, items[0].Key, (settles(p) || asked.Next) && !needsMore)
	return said, nil
}

func checkFits(p workspace.Proposal, members int) error {
	if p.Items != nil {
		p.Rubric = new([]string) // which items it has is worked out for each member
	}
	isOfOneProgram := p.Copy != nil || p.Line > 0 || p.Wording != ""
	switch {
	case p.Action() == "" && p.Copy == nil, p.LacksReason():
		return errors.New("say what you decide, and why")
	case isOfOneProgram && members > 1:
		return errors.New("a copy, a line and a wording are of one program; leave the group first")
	}
	return nil
}

// settles is true of the decisions that may leave nothing more to do. A rubric, a
// comment and an adjustment come several at a time.
func settles(p workspace.Proposal) bool {
	return p.Confirm || p.AcceptRepair || p.Waive != nil || p.Wording != "" || p.Score != nil || p.Copy != nil
}

// acknowledge says what a decision did, and whether its first result needs more.
func (v view) acknowledge(decided *workspace.Decided, settles bool) (message string, needsMore bool) {
	now := decided.Results[0]
	message = fmt.Sprintf("You %s.%s", v.describe(decided.Made), marksAfter(decided))
	stay := func(why string) { message, needsMore = message+" "+why, true }
	for i, caveat := range decided.Caveats {
		at := v.findResult(decided.Made[i].Student, decided.Made[i].Exam)
		if caveat != nil && at >= 0 && !needsMore {
			stay(fmt.Sprintf("But for %s %s.", v.Who(v.items[at]), caveat.Fact))
		}
	}
	if decided.Others > 0 {
		message += fmt.Sprintf(" It holds for %s too.", text.Count(decided.Others, "other student"))
	}
	switch {
	case !settles:
	case len(decide.OwnReasons(now)) > 0:
		stay("It still needs settling: confirm it, or decide otherwise.")
	case now.Rubric != nil && !now.Rubric.Filled && now.Unfilled():
		stay("Now its rubric.")
	}
	return message, needsMore
}

// marksAfter is a sentence to add to another, or empty for a group.
func marksAfter(decided *workspace.Decided) string {
	if len(decided.Results) != 1 {
		return ""
	}
	return fmt.Sprintf(" The mark is %s.", decided.Results[0].Mark())
}

// pageAfter returns a result as it now stands, or the next that is listed, or else the
// list. If the class cannot be read just now the decision still stands, so there is
// then only an address, which the browser tries for itself.
func (s *Server) pageAfter(r *http.Request, key string, goesOn bool) (page, render.Verbatim) {
	v, err := s.view(r)
	v.Find = ""
	if at := v.find(key); at >= 0 && goesOn {
		_, key = v.Around(v.items, at)
	}
	at := v.find(key)
	if err != nil {
		return nil, v.link(key)
	}
	if at < 0 {
		return s.list(v), v.link("")
	}
	screen, err := s.screen(v, at)
	if err != nil {
		return nil, v.link(key)
	}
	return screen, v.link(key)
}
