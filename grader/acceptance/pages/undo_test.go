//go:build linux

package pages_test

import (
	. "grader/internal/rig"

	"fmt"
	"net/http"
	"os"
	"regexp"
	"strings"
	"testing"
)

func TestUndoTakesBackOnlyTheMarkersOwnLastAction(t *testing.T) {
	f := ReviewedClass(t, "")
	s := startReview(f)
	// Both markers are Ann, at different browsers.
	undo := func(browser, id, fields string) string {
		answer, _ := s.send(s.address+"undo", fmt.Sprintf(`{"id": "%s-%s", %s}`, browser, id, fields), "Cookie", "grader-browser="+browser)
		return answer
	}
	group := regexp.MustCompile(`href="([^"]+group=[^"]+)"`).FindStringSubmatch(s.get(""))[1]
	members := s.seen(group)
	for range 2 {
		answer, _ := s.decide(members, `"id": "one-1", "waive": ["banned"]`)
		Says(t, answer, "You waived the ban for Test Alpha ban1 and Test Bravo ban2.")
	}
	s.decide(s.seen(s.links("")["Test Delta lost"]), `"id": "two-1", "score": "5", "reason": "A start"`)
	wantEntries(f, 3)

	s.end(os.Kill)
	s = startReview(f)
	Says(t, undo("three", "1", `"last": "two-1"`), "Someone at another browser")
	Says(t, undo("one", "2", `"last": "one-0"`), "not the one on this page")
	Says(t, undo("one", "3", `"by": "Bo", "undo": "two-1"`), "Undo their decision?")
	wantMarks(f, "100 100 5 0 100")
	for range 2 {
		Says(t, undo("one", "4", `"last": "one-1"`), "Undone: waived the ban")
	}
	wantMarks(f, "0 0 5 0 100")
	undo("one", "5", `"by": "Bo", "undo": "two-1", "agree": "two-1"`)
	wantEntries(f, 6)
	Says(t, s.get(s.links("")["Test Delta lost"]), "A start", "undone by Bo")
	s.end(os.Interrupt)
	Says(t, f.Run("run", "class", "--exam", "q"), "No mark changed")
	if strings.Contains(f.Read("reports/q/lost.html"), "A start") {
		t.Error("the student sees what was undone")
	}
}

func TestADecisionNeedsANameAndAShortText(t *testing.T) {
	f := ReviewedClass(t, "")
	s := startNameless(f)
	seen := s.seen(s.links("")["Test Delta lost"])
	for decision, refusal := range map[string]string{
		`"confirm": true`: "give your name",
		`"by": "Bo", "comment": "` + strings.Repeat("x", 2<<20) + `"`: "may have 4000 characters",
	} {
		if answer, status := s.decide(seen, decision); status != http.StatusBadRequest || !strings.Contains(answer, refusal) {
			t.Errorf("got %d %.200s, want %q", status, answer, refusal)
		}
	}
	f.Run("override", "lost", "--score", "5", "--reason", "A start", "--comment", "See me")
	login := regexp.MustCompile(`by: "(.+)"`).FindStringSubmatch(f.Read("overrides.yaml"))[1]
	_, page, _ := strings.Cut(f.Read("reports/q/lost.html"), "</style>")
	if strings.Contains(page+f.Read("reports/q/lost.yaml"), login) {
		t.Errorf("the student sees the login name %s", login)
	}
}

func TestTheMarksFollowEditedFilesWithNoBrowser(t *testing.T) {
	f := ReviewedClass(t, styleRubric)
	f.Run("override", "good", "--rubric", "names")
	startReview(f)
	follows := func(row string) {
		t.Helper()
		WaitFor(t, row, func() bool { return f.Row("q", "good") == row })
	}
	f.Write("grader.yaml", Replaced(t, f.Read("grader.yaml"), "marks: -2", "marks: -4"))
	follows("graded 106")
	log := f.Read("overrides.yaml")
	f.Write("overrides.yaml", log+"  - [")
	f.Write("overrides.yaml", Replaced(t, log, "names", "layout"))
	follows("graded 107")
}

func TestACommentFollowsItsLineOrSaysThatItCannot(t *testing.T) {
	f := ReviewedClass(t, "")
	f.Run("override", "good", "--comment", "Check this", "--line", "5")
	source := "// 1\n// 2\n// 3\n// 4\n" + f.Read("class/good/q.c")
	f.Write("class/good/q.c", source)
	f.Run("run", "class", "--exam", "q")
	if c := f.Result("q", "good").Comments[0]; c.Line != 9 {
		t.Errorf("the comment is %+v", c)
	}
	f.Write("class/good/q.c", Replaced(t, source, "scanf(", "(void)scanf("))
	f.Run("run", "class", "--exam", "q")
	Says(t, string(f.Result("q", "good").Comments[0].Text), "line 5, before the file changed")
}

func TestAnExamWithQuestionsOffersOnlyWhatWorks(t *testing.T) {
	f := NewFolder(t)
	f.Write("grader.yaml", "exams: {e: {questions: {a: {source: a.c, max_score: 40, "+styleRubric+"}, b: {source: b.c, max_score: 60}}}}")
	for _, question := range []string{"a", "b"} {
		f.Write("cases/e/"+question+"/1.in", "3\n")
		f.Write("cases/e/"+question+"/1.out", "3\n")
		f.Write("s/both/"+question+".c", Program(Echo))
	}
	f.Write("s/one/a.c", Program(Echo))
	f.Run("run", "s")
	s := startReview(f)
	link := func(who, exam string) string {
		return regexp.MustCompile(`href="([^"]+)">` + who + `</a><td>` + exam + `<`).FindStringSubmatch(s.get("?show=all"))[1]
	}
	s.decide(s.seen(link("both", "e")), `"comment": "Here", "line": "9", "source": "1"`)
	if comments := f.Result("e", "both").Questions[1].Comments; len(comments) != 1 || comments[0].Line != 9 {
		t.Errorf("the second question has %+v", comments)
	}
	Says(t, s.get(link("both", "e/a")), "Whole exam <strong>100</strong>", "data-do=item", "data-open=adjust")
	s.decide(s.seen(link("both", "e/a")), `"score": "10", "reason": "Seen"`)
	if strings.Contains(s.get(link("both", "e/a")), "data-do=item") || strings.Contains(s.get(link("one", "e/b")), "data-open=adjust") {
		t.Error("a rubric is offered beside a set mark, or an adjustment for nothing handed in")
	}
	Says(t, s.get("?exam=e/none"), "Nothing is left on this list")
}
