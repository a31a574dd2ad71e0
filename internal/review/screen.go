package review

import (
	"fmt"
	"net/http"
	"slices"
	"strings"

	"grader/grader/override"
	"grader/internal/render"
	"grader/internal/review/queue"
	"grader/internal/workspace"
)

func (s *Server) showScreen(r *http.Request, v view) (reply, error) {
	v.Find = ""
	at := v.find(r.PathValue("key"))
	if at < 0 {
		return reply{}, errNotFound
	}
	screen, err := s.screen(v, at)
	screen.Group, screen.NextGroup = v.groupsOf(v.items[at], r.URL.Query().Get("group"))
	return reply{Student: v.items[at].Student, Page: screen}, err
}

// screen draws a result for a decision on that student alone.
func (s *Server) screen(v view, at int) (screen render.ReviewScreen, err error) {
	item := v.items[at]
	whole, err := s.session.Open(item)
	if err != nil {
		return screen, err
	}
	task, err := workspace.Question(whole, item.Exam)
	if err != nil {
		return screen, err
	}
	screen = render.ReviewScreen{
		ReviewFrame: s.frame(v), ReviewRow: v.row(item), Result: task, Files: mendedFiles(task), Wordings: item.Wordings, Cost: s.session.RepairCost(item.Exam),
		Draft: render.Verbatim(fmt.Sprintf("%s %.12s %t", item.Key, override.Source(task), v.Anonymous)),
	}
	previous, next := v.Around(v.items, at)
	screen.Next = v.link(next)
	if previous != "" {
		screen.Previous = v.link(previous)
	}
	screen.Comments, screen.Reasons = s.session.Phrases()
	_, screen.NextGroup = v.groupsOf(item, "")
	for _, other := range v.items {
		switch {
		case item.SharesWording(other):
			screen.SharingWording = append(screen.SharingWording, v.row(other))
		case other.Student == item.Student && strings.HasPrefix(item.Exam, other.Exam+"/"):
			screen.Whole = new(v.row(other))
		}
	}
	for i := range whole.Questions {
		if at := v.findResult(item.Student, whole.Questions[i].Exam); at >= 0 {
			screen.Questions = append(screen.Questions, v.row(v.items[at]))
		}
	}
	return screen, nil
}

// groupsOf returns an item's group that has a key, with its members, and the group
// that follows that one. With no such group, the one that follows is the first.
func (v view) groupsOf(item queue.Item, key string) (chosen, next *render.ReviewGroup) {
	var groups []queue.Group
	for _, g := range v.Groups(v.items) {
		others := slices.DeleteFunc(g.Items, func(other queue.Item) bool { return other.Key == item.Key })
		if slices.Contains(item.Like, g.Likeness) && len(others) > 0 {
			g.Items = append([]queue.Item{item}, others...)
			groups = append(groups, g)
		}
	}
	brief := func(g queue.Group) *render.ReviewGroup {
		return &render.ReviewGroup{Title: g.Title, Size: len(g.Items), SharesRepair: g.IsRepair, Link: v.groupLink(item.Key, g)}
	}
	at := slices.IndexFunc(groups, func(g queue.Group) bool { return g.Key == key })
	if at >= 0 {
		chosen = brief(groups[at])
		for _, member := range groups[at].Items {
			chosen.Members = append(chosen.Members, v.row(member))
		}
	}
	if at+1 < len(groups) {
		next = brief(groups[at+1])
	}
	return chosen, next
}
