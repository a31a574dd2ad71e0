package queue

import (
	"cmp"
	"net/url"
	"slices"
	"testing"

	"grader/grader/override"
	"grader/grader/result"
	"grader/internal/decide"
)

func itemsFor(student string, change func(*result.Result), decisions ...override.Override) []Item {
	r := &result.Result{
		Summary:  result.Summary{Student: result.Quoted(student), Exam: "e", MaxScore: 100 * result.Whole},
		Findings: result.Findings{Earned: new(80 * result.Whole)},
	}
	change(r)
	for i := range decisions {
		decisions[i].Student, decisions[i].Exam = r.Student, cmp.Or(decisions[i].Exam, "e")
	}
	return ItemsOf(decide.Record{Result: r}.Resettled(nil, decisions), decisions)
}

func right(*result.Result)    {}
func banned(r *result.Result) { r.Violations = []result.Violation{{Rule: "goto"}} }
func failed(r *result.Result) { r.Findings.Error, r.Findings.Earned = "It failed.", nil }

func students(items []Item) (ids string) {
	for _, item := range items {
		ids += string(item.Student)
	}
	return ids
}

func class() []Item {
	items := slices.Concat(itemsFor("a", right), itemsFor("b", banned), itemsFor("c", failed), itemsFor("d", banned, override.Override{Confirm: true}), itemsFor("e", banned))
	Filter{}.Sort(items)
	return items
}

func TestTheGravestComeFirstAndADecisionMovesNobody(t *testing.T) {
	items := class()
	for show, want := range map[string]string{"": "cbe", Done: "d", All: "cbdea"} {
		listed := slices.DeleteFunc(slices.Clone(items), func(item Item) bool { return !Filter{Show: show}.Lists(item) })
		if students(listed) != want {
			t.Errorf("show=%q lists %s, want %s", show, students(listed), want)
		}
	}
	if done, total := (Filter{}).Progress(items); done != 1 || total != 4 {
		t.Errorf("%d of %d are settled", done, total)
	}
	if groups := (Filter{}).Groups(items); len(groups) != 1 || students(groups[0].Items) != "be" {
		t.Errorf("the groups are %+v", groups)
	}
	if previous, next := (Filter{}).Around(items, 3); previous != items[2].Key || next != items[0].Key {
		t.Error("going back should stop at what is settled, and going on should wrap round")
	}
}

func TestStudentsAreInOrderAndCanBeFound(t *testing.T) {
	items := slices.Concat(itemsFor("s10", banned), itemsFor("Émile", right), itemsFor("s9", right))
	Filter{Order: ByStudent}.Sort(items)
	if students(items) != "Émiles9s10" {
		t.Errorf("the order is %s", students(items))
	}
	if !(Filter{Find: "EMI", Section: "B"}).Lists(items[0]) || (Filter{Find: "emi"}).Lists(items[2]) || (Filter{Find: "emi", Anonymous: true}).Lists(items[0]) {
		t.Error("a search should reach the whole class, and no hidden name")
	}
}

func TestSharesCoverEveryoneOnce(t *testing.T) {
	for _, item := range class() {
		covered := 0
		for share := 1; share <= 3; share++ {
			query, _ := url.ParseQuery(Filter{Share: share, Shares: 3}.Query()[1:])
			if ParseFilter(query).Covers(item) {
				covered++
			}
		}
		if covered != 1 {
			t.Errorf("%s is in %d shares", item.Student, covered)
		}
	}
}

func TestATotalWaitsOnlyForItsOwnReasons(t *testing.T) {
	withBannedQuestion := func(r *result.Result) {
		q := *r
		q.Exam, q.Name = "e/a", "a"
		banned(&q)
		r.Questions = []result.Result{q}
	}
	if items := itemsFor("s", withBannedQuestion); items[0].Open || !items[1].Open {
		t.Errorf("the total waits: %v; its question: %v", items[0].Open, items[1].Open)
	}
	doubted := itemsFor("s", func(r *result.Result) {
		withBannedQuestion(r)
		r.Findings.Doubts = []result.Text{"a: this only looks like a question's."}
	})
	if !doubted[0].Open {
		t.Error("the total's own doubt is in no queue")
	}
}

func TestAPageLearnsWhatChangedBehindIt(t *testing.T) {
	seen := itemsFor("s", banned)[0]
	decisions := []override.Override{{Waive: []result.Status{result.Banned}, By: "Bo", Reason: "Allowed"}}
	if changes := seen.ChangesIn(itemsFor("s", banned), nil); changes != nil {
		t.Errorf("nothing changed, but it says %+v", changes)
	}
	if changes := seen.ChangesIn(itemsFor("s", banned, decisions...), decisions); len(changes) != 1 || changes[0].What != "Bo waived the ban. Allowed" {
		t.Errorf("it says %+v", changes)
	}
}
