package queue

import (
	"fmt"
	"hash/crc32"
	"net/url"
	"slices"
	"strings"

	"grader/grader/text"
	"grader/internal/words"
)

// A Filter is one marker's part of the class. Its zero value is all that waits.
type Filter struct {
	// Show is empty for what waits, or else Done or All.
	Show string
	// Exam may be a question's name too.
	Exam, Section string
	// Share is which of Shares equal parts, from 1.
	Share, Shares int
	Anonymous     bool
	// Order is empty for the gravest first, or else ByStudent.
	Order string
	// Find has parts of a name or an id. It lists that student's results, whatever the rest says.
	Find string
}

// What a Filter can show.
const (
	Done = "done"
	All  = "all"
)

// ByStudent is the Order that keeps each student's results together.
const ByStudent = "student"

// ParseFilter reads what Query wrote, and passes over anything else.
func ParseFilter(query url.Values) Filter {
	f := Filter{Show: query.Get("show"), Exam: query.Get("exam"), Section: query.Get("section"), Anonymous: query.Has("hide")}
	f.Order, f.Find = query.Get("order"), strings.TrimSpace(query.Get("find"))
	fmt.Sscanf(query.Get("share"), "%d-%d", &f.Share, &f.Shares)
	if f.Share < 1 || f.Share > f.Shares {
		f.Share, f.Shares = 0, 0
	}
	return f
}

// Query returns the end of an address, with its question mark, or nothing.
func (f Filter) Query() string { return strings.TrimSuffix("?"+f.Values().Encode(), "?") }

// Values are what ParseFilter reads.
func (f Filter) Values() url.Values {
	query := url.Values{}
	for key, value := range map[string]string{"show": f.Show, "exam": f.Exam, "section": f.Section, "order": f.Order, "find": f.Find} {
		if value != "" {
			query.Set(key, value)
		}
	}
	if f.Shares > 0 {
		query.Set("share", fmt.Sprintf("%d-%d", f.Share, f.Shares))
	}
	if f.Anonymous {
		query.Set("hide", "on")
	}
	return query
}

// Waits is true while a marker has something to do.
func (item Item) Waits() bool { return item.Open || item.Unfilled }

func (item Item) isSettled() bool { return item.Decided && !item.Waits() }

// Covers reports whether an item is in the marker's part, whatever its state.
func (f Filter) Covers(item Item) bool {
	// A share goes by the student alone, so that latecomers move nobody.
	share := int(crc32.ChecksumIEEE([]byte(item.Alias)) % uint32(max(f.Shares, 1)))
	inShare := f.Shares == 0 || share == f.Share-1
	inExam := f.Exam == "" || item.Exam == f.Exam || strings.HasPrefix(item.Exam, f.Exam+"/")
	inSection := f.Section == "" || item.Section == f.Section || hash(item.Section) == f.Section
	return inShare && inExam && inSection
}

// SectionKey stands for an item's section in an address. A section may be named after its members.
func (f Filter) SectionKey(item Item) string {
	if f.Anonymous {
		return hash(item.Section)
	}
	return item.Section
}

// Who is how an item's student is shown.
func (f Filter) Who(item Item) string {
	if f.Anonymous {
		return item.Alias
	}
	return text.Line(strings.TrimSpace(string(item.Name + " " + item.Student)))
}

// finds looks only at what is shown, so that a search gives no hidden name away.
func (f Filter) finds(item Item) bool {
	shown := words.Plain(f.Who(item))
	return !slices.ContainsFunc(strings.Fields(f.Find), func(part string) bool { return !strings.Contains(shown, words.Plain(part)) })
}

// Lists reports whether an item is on the marker's list.
func (f Filter) Lists(item Item) bool {
	switch {
	case f.Find != "":
		return f.finds(item)
	case !f.Covers(item):
		return false
	case f.Show == All:
		return true
	case f.Show == Done:
		return item.isSettled()
	}
	return item.Waits()
}

// Progress counts what has been settled in the marker's part, and what there was to settle.
func (f Filter) Progress(items []Item) (done, total int) {
	for _, item := range items {
		if !f.Covers(item) {
			continue
		}
		if item.isSettled() {
			done++
		}
		if item.isSettled() || item.Waits() {
			total++
		}
	}
	return done, total
}

// Around returns the keys of the nearest items before and after one, or empty ones.
// Going on wraps round; going back also stops at what has just been settled.
func (f Filter) Around(items []Item, at int) (previous, next string) {
	for i := at - 1; i >= 0 && previous == ""; i-- {
		if f.Lists(items[i]) || f.Covers(items[i]) && items[i].Decided {
			previous = items[i].Key
		}
	}
	for i := 1; i < len(items) && next == ""; i++ {
		if item := items[(at+i)%len(items)]; f.Lists(item) {
			next = item.Key
		}
	}
	return previous, next
}

// A Group is the listed items that share a likeness.
type Group struct {
	Likeness
	Items []Item
}

// Groups returns them all, the largest first.
func (f Filter) Groups(items []Item) (groups []Group) {
	at := map[string]int{}
	for _, item := range items {
		if !f.Lists(item) {
			continue
		}
		for _, like := range item.Like {
			if _, known := at[like.Key]; !known {
				at[like.Key] = len(groups)
				groups = append(groups, Group{Likeness: like})
			}
			groups[at[like.Key]].Items = append(groups[at[like.Key]].Items, item)
		}
	}
	slices.SortStableFunc(groups, func(a, b Group) int { return len(b.Items) - len(a.Items) })
	return groups
}
