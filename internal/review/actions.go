package review

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"

	"grader/grader/override"
	"grader/grader/result"
	"grader/grader/text"
	"grader/internal/decide"
	"grader/internal/judge/facts"
	"grader/internal/render"
	"grader/internal/review/queue"
	"grader/internal/workspace"
)

// A request is what a page sends. Numbers are as the marker typed them.
type request struct {
	Items               []sighting
	By, Reason          string
	Confirm, Accept     bool
	Waive               []string
	Score, Adjust, Cost string
	Rubric              *[]string
	Comment, File, Line string
	// Wording is right or wrong, of the Rows of its table.
	Wording string
	Rows    []int
	Files   []struct{ Name, Source string }
	// IDs are of the decisions to undo.
	IDs []string
}

type answer struct {
	Message string   `json:"message"`
	IDs     []string `json:"ids"`
	// Next is where to go on to, and Stay is true if the result needs more first.
	Next string `json:"next"`
	Stay bool   `json:"stay"`
}

func readRequest(r *http.Request) (asked request, err error) {
	if err := json.NewDecoder(r.Body).Decode(&asked); err != nil {
		return asked, workspace.Usage(fmt.Errorf("the request cannot be read; load the page again: %w", err))
	}
	return asked, nil
}

// seen returns the items as the marker's page had them.
func (v view) seen(asked request) (items []queue.Item, err error) {
	byKey := map[string]queue.Item{}
	for _, item := range v.items {
		byKey[item.Key] = item
	}
	for _, sighted := range asked.Items {
		item, ok := byKey[sighted.Key]
		if !ok {
			return nil, workspace.StaleError{Changes: []string{"A run has removed a result that this was for."}}
		}
		item.Seen = sighted.Seen
		items = append(items, item)
		delete(byKey, sighted.Key)
	}
	if items == nil {
		return nil, workspace.Usage(errors.New("the request names no result; load the page again"))
	}
	return items, nil
}

func (asked request) decision(marker string) (o override.Override, err error) {
	tidy := func(s string) result.Quoted { return result.Quoted(strings.TrimSpace(s)) }
	o = override.Override{
		Confirm: asked.Confirm, AcceptRepair: asked.Accept, Rubric: asked.Rubric, Wording: asked.Wording, Comment: tidy(asked.Comment), Reason: tidy(asked.Reason),
		By: cmp.Or(tidy(asked.By), tidy(marker)), At: result.Quoted(time.Now().Format(time.RFC3339)),
	}
	number := func(typed string, parse func(string) (*result.Points, error)) (points *result.Points) {
		if strings.TrimSpace(typed) != "" && err == nil {
			points, err = parse(strings.Replace(typed, ",", ".", 1))
		}
		return points
	}
	o.Score, o.Adjust, o.Cost = number(asked.Score, override.ParseScore), number(asked.Adjust, override.ParseAdjustment), number(asked.Cost, override.ParseScore)
	for _, name := range asked.Waive {
		rule, errRule := override.ParseWaiver(name)
		o.Waive, err = append(o.Waive, rule), cmp.Or(err, errRule)
	}
	if line := strings.TrimSpace(asked.Line); line != "" {
		o.Line, _ = strconv.Atoi(line)
		if o.Line < 1 {
			err = fmt.Errorf("%q is not a line; give its number, or leave it empty", line)
		}
		o.File = asked.File
	}
	if o.Wording != "" && o.Wording != string(facts.Accepted) && o.Wording != string(facts.Rejected) {
		err = fmt.Errorf("a wording is right or wrong, not %q", o.Wording)
	}
	// One key is enough for these, so they come with a reason.
	if o.Reason == "" && o.Confirm {
		o.Reason = "It has been checked."
	} else if o.Reason == "" && (o.AcceptRepair || o.Waive != nil) {
		o.Reason = "The work earns its marks."
	}
	return o, workspace.Usage(err)
}

// proposal returns what a request asks for, with the marker's copy of the item's files if it has one.
func (s *Server) proposal(v view, item queue.Item, asked request) (p workspace.Proposal, err error) {
	p.Override, err = asked.decision(s.Marker)
	p.Rows = asked.Rows
	if err != nil || asked.Files == nil {
		return p, err
	}
	r, _, err := s.session.Open(item)
	if err != nil {
		return p, err
	}
	shown := r
	if v.Anonymous {
		shown = maskFor(item.Summary, item.Aliases).result(*r)
	}
	for i, own := range r.Submission.Files() {
		if i < len(asked.Files) {
			source := restored(own.Source, shown.Submission.Files()[i].Source, asked.Files[i].Source)
			p.Copy = append(p.Copy, result.SourceFile{Name: own.Name, Source: source})
		}
	}
	return p, nil
}

// begin reads a request, and returns the class and the items that it is about.
func (s *Server) begin(r *http.Request) (v view, asked request, items []queue.Item, err error) {
	asked, err = readRequest(r)
	if err != nil {
		return v, asked, nil, err
	}
	v, err = s.view(r)
	if err != nil {
		return v, asked, nil, err
	}
	items, err = v.seen(asked)
	return v, asked, items, err
}

func (s *Server) decide(w http.ResponseWriter, r *http.Request) error {
	v, asked, items, err := s.begin(r)
	if err != nil {
		return err
	}
	p, err := s.proposal(v, items[0], asked)
	if err != nil {
		return err
	}
	if p.Action() == "" && p.Copy == nil || p.LacksReason() {
		return workspace.Usage(errors.New("say what you decide, and why"))
	}
	if p.Copy != nil || p.Wording != "" {
		items = items[:1] // a copy is of one program, and a ruling finds its own way to the others
	}
	decided, err := s.session.Decide(r.Context(), p, items)
	if err != nil {
		return v.withoutNames(err, items)
	}
	said := v.acknowledge(decided, items)
	said.Next = s.after(r, v, items[0])
	return json.NewEncoder(w).Encode(said)
}

// acknowledge says what a decision did, and whether its first result needs more.
func (v view) acknowledge(decided *workspace.Decided, items []queue.Item) (said answer) {
	who := v.row(items[0]).Who
	if len(items) > 1 {
		who = text.Count(len(items), "student")
	}
	now, caveat := decided.Results[0], decided.Caveats[0]
	said.Message = fmt.Sprintf("%s: %s.", who, decided.Made[0].Action())
	stay := func(why string) { said.Message, said.Stay = said.Message+" "+why, true }
	if caveat != "" {
		stay("But " + caveat + ".")
	} else if len(items) == 1 {
		said.Message += fmt.Sprintf(" The mark is %s.", now.Mark())
	}
	if decided.Others > 0 {
		said.Message += fmt.Sprintf(" It holds for %s too.", text.Count(decided.Others, "other student"))
	}
	if len(decide.OwnReasons(now)) > 0 {
		stay("It still needs settling: confirm it, or decide otherwise.")
	} else if now.Rubric != nil && !now.Rubric.Filled && now.Unfilled() {
		stay("Now its rubric.")
	}
	for _, o := range decided.Made {
		said.IDs = append(said.IDs, o.ID())
	}
	return said
}

// after returns the address of the next item that waits, or else of the list.
func (s *Server) after(r *http.Request, before view, item queue.Item) string {
	list := "./" + before.Query()
	now, err := s.view(r)
	at := now.find(item.Key)
	if err != nil || at < 0 {
		return list // the decision stands, even if the class cannot be read just now
	}
	_, next := now.Around(now.items, at)
	return cmp.Or(now.link(next), list)
}

// withoutNames keeps an error from giving away whose result it is about.
func (v view) withoutNames(err error, items []queue.Item) error {
	if _, ok := errors.AsType[workspace.UsageError](err); !ok || !v.Anonymous {
		return err
	}
	message := err.Error()
	for _, item := range items {
		message = strings.ReplaceAll(message, fmt.Sprintf("%q", item.Student), item.Alias)
	}
	return workspace.Usage(errors.New(message))
}

func (s *Server) undo(w http.ResponseWriter, r *http.Request) error {
	asked, err := readRequest(r)
	if err != nil || len(asked.IDs) == 0 {
		return cmp.Or(err, errNotFound)
	}
	undone, err := s.session.Undo(r.Context(), asked.IDs)
	if err != nil {
		return err
	}
	return json.NewEncoder(w).Encode(answer{Message: fmt.Sprintf("Undone for %s: %s.", text.Count(len(undone), "student"), undone[0].Action())})
}

func (s *Server) try(w http.ResponseWriter, r *http.Request) error {
	v, asked, items, err := s.begin(r)
	if err != nil {
		return err
	}
	p, err := s.proposal(v, items[0], asked)
	if err != nil {
		return err
	}
	trial, err := s.session.Try(r.Context(), items[0], p)
	if err != nil {
		return v.withoutNames(err, items)
	}
	page, err := render.TrialPage(trial.After, trial.Copy, trial.Failure)
	return writePage(w, page, err)
}
