package review

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"grader/grader/override"
	"grader/grader/result"
	"grader/grader/text"
	"grader/internal/render"
	"grader/internal/review/queue"
	"grader/internal/store"
)

// These keep the first page quick, and short.
const (
	mostListed = 500
	mostGroups = 12
	// A class can be shared among usualShares markers from the menu, and among mostShares by its address.
	usualShares = 8
	mostShares  = 50
)

// A view is the class as one request asks to see it.
type view struct {
	queue.Filter
	items []queue.Item
	frame render.ReviewFrame
}

func (s *Server) view(r *http.Request) (v view, err error) {
	v.Filter = queue.ParseFilter(r.URL.Query())
	v.Anonymous = v.Anonymous || s.Anonymous
	v.items, err = s.session.Items(r.Context())
	v.frame = render.ReviewFrame{Base: s.Path, Query: v.Query(), Marker: s.Marker, Anonymous: v.Anonymous, Locked: s.Anonymous}
	v.frame.Done, v.frame.Total = v.Progress(v.items)
	return v, err
}

func (v view) find(key string) int {
	return slices.IndexFunc(v.items, func(item queue.Item) bool { return item.Key == key })
}

// link is empty for no key.
func (v view) link(key string) string {
	if key == "" {
		return ""
	}
	return "result/" + key + v.Query()
}

func (v view) row(item queue.Item) render.ReviewRow {
	row := render.ReviewRow{
		Summary: item.Summary, Link: v.link(item.Key), Who: text.Line(strings.TrimSpace(string(item.Name + " " + item.Student))), Section: text.Line(item.Section),
		Note: item.Note, Open: item.Open, Unfilled: item.Unfilled, Offers: item.Offers, By: text.Line(strings.Join(slices.Compact(slices.Sorted(slices.Values(item.By))), ", ")),
	}
	if v.Anonymous {
		row.Who, row.Note = item.Alias, maskFor(item.Summary, nil).hide(row.Note)
	}
	return row
}

func (s *Server) list(w http.ResponseWriter, r *http.Request) error {
	v, err := s.view(r)
	if err != nil {
		return err
	}
	_, noSimilar := os.Stat(filepath.Join(s.Reports, store.SimilarName))
	list := render.ReviewList{ReviewFrame: v.frame, Filters: v.menus(), HasSimilar: noSimilar == nil}
	for _, item := range v.items {
		switch {
		case !v.Lists(item):
		case len(list.Rows) < mostListed:
			list.Rows = append(list.Rows, v.row(item))
		default:
			list.More++
		}
	}
	for _, g := range v.Groups(v.items) {
		if len(g.Items) > 1 && len(list.Groups) < mostGroups {
			list.Groups = append(list.Groups, render.ReviewGroup{Key: g.Key, Title: g.Title, Exam: g.Items[0].Exam, Size: len(g.Items), Link: v.link(g.Items[0].Key)})
		}
	}
	page, err := render.ListPage(list)
	return writePage(w, page, err)
}

func (v view) menus() []render.ReviewFilter {
	choices := func(first string, of func(queue.Item) string) [][2]string {
		values := map[string]bool{}
		for _, item := range v.items {
			values[of(item)] = true
		}
		all := [][2]string{{"", first}}
		for _, value := range slices.Sorted(maps.Keys(values)) {
			if value != "" && len(values) > 1 {
				all = append(all, [2]string{value, text.Line(value)})
			}
		}
		return all
	}
	shares := [][2]string{{"", "everyone"}}
	for of := 2; of <= max(usualShares, min(v.Shares, mostShares)); of++ {
		for share := 1; share <= of; share++ {
			shares = append(shares, [2]string{fmt.Sprintf("%d-%d", share, of), fmt.Sprintf("%d of %d", share, of)})
		}
	}
	return []render.ReviewFilter{
		{Name: "show", Label: "Show", Chosen: v.Show, Choices: [][2]string{{"", "what waits"}, {queue.Done, "what is settled"}, {queue.All, "all results"}}},
		{Name: "exam", Label: "Exam or question", Chosen: v.Exam, Choices: choices("all", func(item queue.Item) string { return item.Exam })},
		{Name: "section", Label: "Section", Chosen: v.Section, Choices: choices("all", func(item queue.Item) string { return item.Section })},
		{Name: "share", Label: "Share", Chosen: fmt.Sprintf("%d-%d", v.Share, v.Shares), Choices: shares},
	}
}

// A sighting is an item as a page showed it.
type sighting struct {
	Key  string `json:"key"`
	Seen string `json:"seen"`
}

func sightings(items ...queue.Item) string {
	all := make([]sighting, len(items))
	for i, item := range items {
		all[i] = sighting{item.Key, item.Seen}
	}
	encoded, _ := json.Marshal(all) // strings always encode
	return string(encoded)
}

func (s *Server) screen(w http.ResponseWriter, r *http.Request) error {
	v, err := s.view(r)
	at := v.find(r.PathValue("key"))
	if err != nil || at < 0 {
		return cmp.Or(err, errNotFound)
	}
	item := v.items[at]
	res, decisions, err := s.session.Open(item)
	if err != nil {
		return err
	}
	previous, next := v.Around(v.items, at)
	screen := render.ReviewScreen{
		ReviewFrame: v.frame, ReviewRow: v.row(item), Result: res, Self: sightings(item), Previous: v.link(previous), Next: v.link(next),
		Cost: s.session.RepairCost(item.Exam),
	}
	screen.Wordings = slices.Clone(item.Wordings)
	for _, other := range v.items {
		if item.SharesOpenWording(other) {
			screen.SharingWording++
		}
	}
	screen.Comments, screen.Reasons = s.session.Phrases()
	for _, g := range v.Groups(v.items) {
		others := slices.DeleteFunc(g.Items, func(other queue.Item) bool { return other.Key == item.Key })
		if slices.Contains(item.Like, g.Likeness) && len(others) > 0 {
			screen.Groups = append(screen.Groups, render.ReviewGroup{Key: g.Key, Title: g.Title, Size: len(others) + 1, Members: sightings(append([]queue.Item{item}, others...)...)})
		}
	}
	for _, o := range decisions {
		screen.Decisions = append(screen.Decisions, render.ReviewDecision{ID: o.ID(), Action: o.Action(), Text: detail(o), By: o.By, At: o.At})
	}
	if v.Anonymous {
		mask := maskFor(item.Summary, item.Aliases)
		screen.Result = mask.result(*res)
		for i, wording := range screen.Wordings {
			screen.Wordings[i].Example.They = result.Quoted(mask.hide(string(wording.Example.They)))
		}
	}
	page, err := render.ScreenPage(screen)
	return writePage(w, page, err)
}

func detail(o override.Override) string {
	said := cmp.Or(o.Comment, o.Reason)
	if o.Rubric != nil && said == "" {
		said = result.Quoted(cmp.Or(strings.Join(*o.Rubric, ", "), "none"))
	} else if o.Line > 0 {
		said += result.Quoted(" (" + result.Place(o.File, o.Line) + ")")
	}
	return text.Safe(string(said))
}
