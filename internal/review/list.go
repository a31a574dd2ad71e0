package review

import (
	"fmt"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"slices"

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

func (s *Server) showList(_ *http.Request, v view) (reply, error) {
	return reply{Page: s.list(v)}, nil
}

func (s *Server) list(v view) render.ReviewList {
	_, noSimilar := os.Stat(filepath.Join(s.Reports, store.SimilarName))
	list := render.ReviewList{ReviewFrame: s.frame(v), Filters: v.menus(), HasSimilar: noSimilar == nil}
	for _, item := range v.items {
		if item.Waits() {
			list.Waiting++
		}
		switch {
		case !v.Lists(item):
		case len(list.Rows) < mostListed:
			list.Rows = append(list.Rows, v.row(item))
		default:
			list.More++
		}
	}
	for _, g := range v.Groups(v.items) {
		if len(g.Items) > 1 && len(list.Groups) < mostGroups && v.Find == "" {
			list.Groups = append(list.Groups, render.ReviewGroup{Title: g.Title, Exam: g.Items[0].Exam, Size: len(g.Items), Link: v.groupLink(g.Items[0].Key, g)})
		}
	}
	return list
}

// choices takes pairs of a value and its label.
func choices(pairs ...string) (all []render.ReviewChoice) {
	for pair := range slices.Chunk(pairs, 2) {
		all = append(all, render.ReviewChoice{Value: render.Verbatim(pair[0]), Label: text.Line(pair[1])})
	}
	return all
}

func (v view) menus() []render.ReviewFilter {
	menu := func(name, label render.Verbatim, chosen string, all []render.ReviewChoice) render.ReviewFilter {
		return render.ReviewFilter{Name: name, Label: label, Chosen: render.Verbatim(chosen), Choices: all}
	}
	return []render.ReviewFilter{
		menu("show", "Show", v.Show, choices("", "what waits", queue.Done, "what is settled", queue.All, "all results")),
		menu("order", "Order", v.Order, choices("", "gravest first", queue.ByStudent, "by student")),
		menu("exam", "Exam or question", v.Exam, v.values(func(item queue.Item) (value, label string) { return item.Exam, item.Exam })),
		menu("section", "Section", v.Section, v.values(func(item queue.Item) (value, label string) { return v.SectionKey(item), item.Section })),
		menu("share", "Share", fmt.Sprintf("%d-%d", v.Share, v.Shares), v.shares()),
	}
}

// values offers what the items have of something, unless they all have the same.
func (v view) values(of func(queue.Item) (value, label string)) []render.ReviewChoice {
	values := map[string]string{}
	for _, item := range v.items {
		value, label := of(item)
		values[label] = value
	}
	all := choices("", "all")
	for _, label := range slices.Sorted(maps.Keys(values)) {
		if label != "" && len(values) > 1 {
			all = append(all, choices(values[label], label)...)
		}
	}
	return all
}

func (v view) shares() []render.ReviewChoice {
	all := choices("", "everyone")
	for of := 2; of <= max(usualShares, min(v.Shares, mostShares)); of++ {
		for share := 1; share <= of; share++ {
			all = append(all, choices(fmt.Sprintf("%d-%d", share, of), fmt.Sprintf("%d of %d", share, of))...)
		}
	}
	return all
}
