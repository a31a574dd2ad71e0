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
	// Decisions are all the entries that bear on it, also those that have been undone.
	Decisions []override.Override
	Rubric    *result.Rubric
	// HasSetMark is true if a mark that was set, for it or for its exam, leaves other decisions no say.
	HasSetMark bool
	// Sources are the student's programs, on the item of their whole result.
	Sources []string

	urgency int
	// order is its place among students who are shown by name.
	order string
	// madeUnder is the ids of the student's decisions, on any question.
	madeUnder string
}

// A Likeness is equal for items that one decision could settle.
type Likeness struct {
	Key, Title string
	// IsRepair is true if what they share is a repair.
	IsRepair bool
}

func hash(parts ...string) string {
	return fmt.Sprintf("%.6x", sha256.Sum256([]byte(strings.Join(parts, "\x00"))))
}

// ItemsOf returns a record's own item, and then its questions'. The decisions are all the student's for the exam.
func ItemsOf(rec decide.Record, decisions []override.Override) []Item {
	whole := rec.ForExaminer()
	items := []Item{itemOf(whole, whole, decisions)}
	for _, task := range whole.Tasks() {
		for _, file := range task.Submission.Files() {
			items[0].Sources = append(items[0].Sources, string(file.Source))
		}
	}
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

// SharesWording reports whether settling one item's wording bears on the other.
func (item Item) SharesWording(other Item) bool {
	return item.Key != other.Key && item.Exam == other.Exam && slices.ContainsFunc(item.Wordings, func(w decide.Wording) bool {
		return slices.ContainsFunc(other.Wordings, func(theirs decide.Wording) bool { return theirs.Sentence == w.Sentence })
	})
}

// aliasDigits are enough to tell apart the students that one marker sees.
const aliasDigits = 5

func itemOf(r, whole *result.Result, decisions []override.Override) Item {
	item := Item{
		Summary:    r.Summary,
		Key:        hash(r.Exam, string(r.Student)),
		Alias:      "Candidate " + strings.ToUpper(hash(string(r.Student))[:aliasDigits]),
		Aliases:    whole.Submission.Aliases,
		Section:    string(whole.Submission.Section),
		Note:       render.HeadlineInWords(r),
		Open:       r.Review,
		Unfilled:   r.Unfilled() && whole.Unfilled(),
		Like:       likenesses(r),
		Decisions:  bearingOn(r.Exam, decisions),
		Rubric:     r.Rubric,
		HasSetMark: r.HasSetMark() || whole.HasSetMark(),
		order:      sortable(string(whole.Name + " " + r.Student)),
		madeUnder:  ids(decisions),
	}
	item.Name = whole.Name
	item.Decided = slices.ContainsFunc(override.WithoutUndone(item.Decisions), func(o override.Override) bool { return o.Exam == r.Exam })
	item.Seen = hash(string(override.Facts(r)), string(override.Source(r)), terms(r)) + ids(item.Decisions)
	automatic := *r
	automatic.Settle(result.Ruling{})
	item.urgency = render.Urgency(automatic.Status)
	return item
}

// terms is what the keys for a repair and the rubric stand for.
func terms(r *result.Result) (all string) {
	if r.Repair != nil {
		all = fmt.Sprint(*r.Repair)
	}
	if r.Findings.Penalty != nil {
		all += fmt.Sprint(*r.Findings.Penalty)
	}
	for _, item := range cmp.Or(r.Rubric, &result.Rubric{}).Items {
		item.Given = false
		all += fmt.Sprint(item)
	}
	return all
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

// A Change is something that has happened to an item since a page showed it.
type Change struct {
	Item Item
	// What is a sentence, which names no student.
	What string
}

// ChangesIn says how the student's items differ now from this one.
func (item Item) ChangesIn(now []Item, decisions []override.Override) (changes []Change) {
	add := func(what string) { changes = append(changes, Change{item, strings.TrimSpace(what)}) }
	at := slices.IndexFunc(now, func(other Item) bool { return other.Key == item.Key })
	if at < 0 {
		add("A run has removed this result.")
		return changes
	}
	was, is := strings.Split(item.Seen, "."), strings.Split(now[at].Seen, ".")
	if was[0] != is[0] {
		add(fmt.Sprintf("A run, a setting or a ruling on wording has changed this result, which now has %s of %s.", now[at].Mark(), now[at].MaxScore))
	}
	for _, o := range bearingOn(item.Exam, decisions) {
		if !slices.Contains(was, o.ID()) {
			add(fmt.Sprintf("%s %s. %s", cmp.Or(o.By, "Someone"), cmp.Or(o.Action(), "undid a decision"), cmp.Or(o.Comment, o.Reason)))
		}
	}
	if changes == nil && item.Seen != now[at].Seen {
		add("A decision has been deleted from " + override.FileName + ".")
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
		all[len(all)-1].IsRepair = true
	}
	if r.Behaviour != "" {
		add("give the same wrong answers", string(r.Behaviour))
	}
	return all
}
