// Package queue orders, filters and groups what markers review.
package queue

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"grader/grader/override"
	"grader/grader/result"
	"grader/internal/decide"
	"grader/internal/render"
)

// An Item is a result, or one question of it, in brief.
type Item struct {
	result.Summary
	// Key stands for it in an address, and Alias for its student where names are hidden.
	Key, Alias string
	Aliases    []result.Quoted
	Section    string
	Note       string
	// Open is true while it has reasons for review, Unfilled while its rubric is, and
	// Decided once a marker has done anything.
	Open, Unfilled, Decided bool
	Offers                  decide.Offers
	// Wordings are the judge's guesses that its mark rests on.
	Wordings []decide.Wording
	// Like are the ways in which others may share its mistake.
	Like []Likeness
	// Seen changes whenever its automatic result or the decisions on it do.
	Seen string
	// By are those who have decided on it.
	By []string

	urgency int
	// madeUnder is the ids of the student's decisions, on any question.
	madeUnder string
}

// A Likeness is equal for items that one decision could settle.
type Likeness struct{ Key, Title string }

func hash(parts ...string) string {
	return fmt.Sprintf("%.6x", sha256.Sum256([]byte(strings.Join(parts, "\x00"))))
}

// ItemsOf returns a record's own item, and then its questions'. The decisions are all the student's for the exam.
func ItemsOf(rec decide.Record, decisions []override.Override) []Item {
	whole := rec.ForExaminer()
	items := []Item{itemOf(whole, whole, decisions)}
	if whole.Questions != nil {
		// What a question waits for is on that question's item.
		items[0].Unfilled = items[0].Unfilled && whole.Rubric != nil && !whole.Rubric.Filled
	}
	isSettledWhole := whole.Status == result.Absent || whole.Status == result.Late
	if whole.Questions != nil && !isSettledWhole {
		items[0].Open = len(decide.OwnReasons(whole)) > 0
		for _, q := range whole.Tasks() {
			items = append(items, itemOf(q, whole, decisions))
		}
	}
	for i := range items {
		items[i].Offers = rec.Offers(decisions, items[i].Exam)
		items[i].addWordings(rec.Wordings(items[i].Exam))
	}
	return items
}

// addWordings also makes a page stale once somebody else has settled one of them.
func (item *Item) addWordings(wordings []decide.Wording) {
	item.Wordings = wordings
	if wordings != nil {
		item.Seen = hash(fmt.Sprint(wordings)) + item.Seen
	}
}

// SharesOpenWording reports whether settling one item's wording bears on the other.
func (item Item) SharesOpenWording(other Item) bool {
	return item.Key != other.Key && item.Exam == other.Exam && slices.ContainsFunc(item.Wordings, func(w decide.Wording) bool {
		return w.IsOpen() && slices.ContainsFunc(other.Wordings, func(theirs decide.Wording) bool { return theirs.Sentence == w.Sentence })
	})
}

// aliasDigits are enough to tell apart the students that one marker sees.
const aliasDigits = 5

func itemOf(r, whole *result.Result, decisions []override.Override) Item {
	item := Item{
		Summary:   r.Summary,
		Key:       hash(r.Exam, string(r.Student)),
		Alias:     "Candidate " + strings.ToUpper(hash(string(r.Student))[:aliasDigits]),
		Aliases:   whole.Submission.Aliases,
		Section:   string(whole.Submission.Section),
		Note:      render.Headline(r),
		Open:      r.Review,
		Unfilled:  r.Unfilled() && whole.Unfilled(),
		Like:      likenesses(r),
		madeUnder: ids(decisions),
	}
	item.Name = whole.Name
	own := bearingOn(r.Exam, decisions)
	for _, o := range own {
		item.Decided = item.Decided || o.Exam == r.Exam
		item.By = append(item.By, string(o.By))
	}
	repair := ""
	if r.Repair != nil {
		repair = fmt.Sprint(*r.Repair)
	}
	item.Seen = hash(string(override.Facts(r)), string(override.Source(r)), repair) + ids(own)
	automatic := *r
	automatic.Settle(result.Ruling{})
	item.urgency = render.Urgency(automatic.Status)
	return item
}

// bearingOn leaves out the decisions on other questions, which another marker may be making.
func bearingOn(exam string, decisions []override.Override) []override.Override {
	return slices.DeleteFunc(slices.Clone(decisions), func(o override.Override) bool {
		return o.Exam != exam && !strings.HasPrefix(exam, o.Exam+"/") && !strings.HasPrefix(o.Exam, exam+"/")
	})
}

func ids(decisions []override.Override) (joined string) {
	for _, o := range decisions {
		joined += "." + o.ID()
	}
	return joined
}

// Shows reports whether the item was made under just these decisions.
func (item Item) Shows(decisions []override.Override) bool { return item.madeUnder == ids(decisions) }

// ChangesIn says, in sentences, how the student's items differ now from this one. It
// names nobody, since names may be hidden.
func (item Item) ChangesIn(now []Item, decisions []override.Override, ofGroup bool) (changes []string) {
	at := slices.IndexFunc(now, func(other Item) bool { return other.Key == item.Key })
	which := "this result"
	if ofGroup {
		which = "another result in the group"
	}
	if at < 0 {
		return []string{fmt.Sprintf("A run has removed %s.", which)}
	}
	was, is := strings.Split(item.Seen, "."), strings.Split(now[at].Seen, ".")
	if was[0] != is[0] {
		changes = append(changes, fmt.Sprintf("A run has changed %s, which now has %s of %s.", which, now[at].Mark(), now[at].MaxScore))
	}
	for _, o := range bearingOn(item.Exam, decisions) {
		if !slices.Contains(was, o.ID()) {
			changes = append(changes, strings.TrimSpace(fmt.Sprintf("On %s, %s %s. %s", which, cmp.Or(o.By, "someone"), o.Action(), cmp.Or(o.Comment, o.Reason))))
		}
	}
	if changes == nil && item.Seen != now[at].Seen {
		changes = []string{fmt.Sprintf("A decision on %s has been undone.", which)}
	}
	return changes
}

func likenesses(r *result.Result) (all []Likeness) {
	// detail tells apart likenesses that have the same title.
	add := func(title, detail string) {
		all = append(all, Likeness{Key: hash(r.Exam, detail, title), Title: title})
	}
	var rules []string
	for _, v := range r.Violations {
		if v.Rule != result.Required {
			rules = append(rules, v.Rule)
		}
	}
	if rules != nil {
		add("break the ban on "+strings.Join(slices.Compact(slices.Sorted(slices.Values(rules))), " and "), "")
	}
	if len(rules) < len(r.Violations) {
		add("miss a requirement", "")
	}
	if r.Findings.Misnamed != "" {
		add("have the wrong file name", "")
	}
	if r.Findings.Late != "" {
		add("are late", "")
	}
	if r.Findings.Absent != "" {
		add("handed nothing in", "")
	}
	if r.Repair != nil {
		add("have the same repair: "+render.Gist(r.Repair), "")
	}
	if r.Behaviour != "" {
		add("give the same wrong answers", string(r.Behaviour))
	}
	return all
}

// Sort puts items in an order that no decision changes: the gravest first, and like ones together.
func Sort(items []Item) {
	first := func(item Item) string { return cmp.Or(item.Like...).Key }
	slices.SortFunc(items, func(a, b Item) int {
		return cmp.Or(a.urgency-b.urgency, cmp.Compare(a.Exam, b.Exam), cmp.Compare(first(a), first(b)), cmp.Compare(a.Student, b.Student))
	})
}
