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
	list := render.ReviewList{ReviewFrame: s.frame(v), Filters: v.menus(), HasSimilar: noSimilar == nil, Find: v.Find}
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

type choices = [][2]render.Verbatim

func (v view) menus() []render.ReviewFilter {
	menu := func(name, label render.Verbatim, chosen string, all choices) render.ReviewFilter {
		return render.ReviewFilter{Name: name, Label: label, Chosen: render.Verbatim(chosen), Choices: all}
	}
	return []render.ReviewFilter{
		menu("show", "Show", v.Show, choices{{"", "what waits"}, {queue.Done, "what is settled"}, {queue.All, "all results"}}),
		menu("order", "Order", v.Order, choices{{"", "gravest first"}, {queue.ByStudent, "by student"}}),
		menu("exam", "Exam or question", v.Exam, v.values(func(item queue.Item) string { return item.Exam })),
		menu("section", "Section", v.Section, v.values(func(item queue.Item) string { return item.Section })),
		menu("share", "Share", fmt.Sprintf("%d-%d", v.Share, v.Shares), v.shares()),
	}
}

func (v view) values(of func(queue.Item) string) choices {
	values := map[string]bool{}
	for _, item := range v.items {
		values[of(item)] = true
	}
	all := choices{{"", "all"}}
	for _, value := range slices.Sorted(maps.Keys(values)) {
		if value != "" && len(values) > 1 {
			all = append(all, [2]render.Verbatim{render.Verbatim(value), render.Verbatim(text.Line(value))})
		}
	}
	return all
}

func (v view) shares() choices {
	all := choices{{"", "everyone"}}
	for of := 2; of <= max(usualShares, min(v.Shares, mostShares)); of++ {
		for share := 1; share <= of; share++ {
			value, label := fmt.Sprintf("%d-%d", share, of), fmt.Sprintf("%d of %d", share, of)
			all = append(all, [2]render.Verbatim{render.Verbatim(value), render.Verbatim(label)})
		}
	}
	return all
}
