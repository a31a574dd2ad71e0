package review

import (
	"cmp"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"grader/grader/override"
	"grader/grader/result"
	"grader/grader/text"
	"grader/internal/render"
	"grader/internal/review/queue"
	"grader/internal/workspace"
)

// A view is the class as one marker asks to see it.
type view struct {
	queue.Filter
	items  []queue.Item
	marker workspace.Marker
}

// view has the items that are known even if it fails, so that an error can be masked.
func (s *Server) view(r *http.Request) (v view, err error) {
	v.Filter = queue.ParseFilter(r.URL.Query())
	v.Anonymous = v.Anonymous || s.Anonymous
	name := cmp.Or(cookie(r, "grader-marker"), s.Marker)
	v.marker = workspace.Marker{Name: result.Quoted(name), Browser: cookie(r, "grader-browser")}
	v.items, err = s.session.Items(r.Context())
	v.Sort(v.items)
	return v, err
}

// cookie reads one that the page has set. Unlike its other storage, cookies outlast a change of port.
func cookie(r *http.Request, name string) string {
	found, err := r.Cookie(name)
	if err != nil {
		return ""
	}
	value, _ := url.PathUnescape(found.Value)
	return strings.TrimSpace(value)
}

func (s *Server) frame(v view) render.ReviewFrame {
	last := s.session.LastAction(v.marker)
	frame := render.ReviewFrame{
		Base: render.Verbatim(s.Path), List: v.link(""), Marker: render.Verbatim(v.marker.Name),
		Last: render.Verbatim(last.Reference()), Anonymous: v.Anonymous, Locked: s.Anonymous, Find: v.Find,
	}
	v.Find = ""
	kept := v.Values()
	for _, name := range slices.Sorted(maps.Keys(kept)) {
		frame.Kept = append(frame.Kept, [2]render.Verbatim{render.Verbatim(name), render.Verbatim(kept.Get(name))})
	}
	if last != nil {
		frame.LastDid = v.describe(last)
	}
	frame.Done, frame.Total = v.Progress(v.items)
	return frame
}

func (v view) find(key string) int {
	return slices.IndexFunc(v.items, func(item queue.Item) bool { return item.Key == key })
}

// findResult returns the place of the item that a decision is on, or -1.
func (v view) findResult(student result.Quoted, exam string) int {
	return slices.IndexFunc(v.items, func(item queue.Item) bool { return item.Student == student && item.Exam == exam })
}

// link is the list's for no key. It drops a search, so that the marker goes on with their own part.
func (v view) link(key string) render.Verbatim {
	v.Find = ""
	if key == "" {
		return render.Verbatim("./" + v.Query())
	}
	return render.Verbatim("result/" + key + v.Query())
}

// groupLink is the address of a result whose next decision is for a group.
func (v view) groupLink(key string, g queue.Group) render.Verbatim {
	link := v.link(key)
	if strings.Contains(string(link), "?") {
		return link + render.Verbatim("&group="+g.Key)
	}
	return link + render.Verbatim("?group="+g.Key)
}

// mostNamed is how many of a group a message names.
const mostNamed = 3

// describe says what an action did, and for whom.
func (v view) describe(action workspace.Action) string {
	var names []string
	for _, o := range action[:min(len(action), mostNamed)] {
		if at := v.findResult(o.Student, o.Exam); at >= 0 {
			names = append(names, v.Who(v.items[at]))
		}
	}
	if len(names) < len(action) {
		names = append(names, text.Count(len(action)-len(names), "other student"))
	}
	if len(names) > 1 {
		names = []string{strings.Join(names[:len(names)-1], ", "), names[len(names)-1]}
	}
	did := fmt.Sprintf("%s for %s", action[0].Action(), strings.Join(names, " and "))
	if _, question, isQuestion := strings.Cut(action[0].Exam, "/"); isQuestion {
		did += " on " + question
	}
	return did
}

func (v view) row(item queue.Item) render.ReviewRow {
	row := render.ReviewRow{
		Summary: item.Summary, Link: v.link(item.Key), Key: render.Verbatim(item.Key), Seen: render.Verbatim(item.Seen),
		Who: render.Verbatim(v.Who(item)), Section: text.Line(item.Section), Note: item.Note,
		Open: item.Open, Unfilled: item.Unfilled, HasSetMark: item.HasSetMark, Offers: item.Offers, Rubric: item.Rubric,
	}
	var exams []string
	for _, o := range item.Decisions {
		exams = append(exams, o.Exam)
	}
	for _, exam := range slices.Compact(slices.Sorted(slices.Values(exams))) {
		for _, entry := range override.History(item.Decisions, result.Summary{Student: item.Student, Exam: exam}) {
			if entry.Void == "" {
				row.Standing = append(row.Standing, decisionOn(item, entry))
			} else {
				row.Void = append(row.Void, decisionOn(item, entry))
			}
		}
	}
	return row
}

func decisionOn(item queue.Item, e override.Entry) render.ReviewDecision {
	said := string(cmp.Or(e.Comment, e.Reason))
	if e.Line > 0 {
		said += fmt.Sprintf(" (%s)", result.Place(e.File, e.Line))
	}
	if e.Rubric != nil && (e.Void != "" || e.HasRubric) {
		said = strings.TrimSuffix(cmp.Or(strings.Join(*e.Rubric, ", "), "no items")+". "+said, ". ")
	}
	d := render.ReviewDecision{
		Reference: render.Verbatim(e.Reference()), Action: cmp.Or(e.Counts, e.Action()), Text: text.Safe(said), By: e.By, At: e.At, Void: text.Line(e.Void),
		IsConfirmation: e.Confirm && e.Exam == item.Exam,
	}
	if e.Exam != item.Exam {
		d.On = e.Exam
	}
	return d
}
