//go:build linux

package pages_test

import (
	. "grader/internal/rig"

	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"grader/grader/result"

	"github.com/chromedp/chromedp"
)

func TestTheClassPageFindsAnyNameAndKeepsItsPlace(t *testing.T) {
	b, f := newBrowser(t), EchoExam(t, "")
	names := map[string]string{"soren": "Søren", "lukasz": "Łukasz", "dao": "Đào", "yilmaz": "Yılmaz", "o'brien": "O’Brien", "Zola, Émile": "Émile Zola", "10": "Tenth"}
	roster := "id,name\n"
	for i, name := range slices.Sorted(maps.Values(names)) {
		id := fmt.Sprint("u", i)
		if name == "Tenth" {
			id = "10"
		}
		f.Write("s/"+id+"/e.c", Program(Echo))
		roster += id + "," + name + "\n"
	}
	f.Write("roster.csv", roster)
	f.Run("run", "s", "--roster", "roster.csv", "--exam", "e")
	b.load(chromedp.Navigate("file://" + f.Path("reports/index.html")))
	for _, typed := range slices.Sorted(maps.Keys(names)) {
		b.holds(fmt.Sprintf(`(box => { box.value = %q; return box.dispatchEvent(new Event("input")) })(document.querySelector("#search"))`, typed))
		b.expect("#students td:nth-child(2)", names[typed])
	}
	b.do(click("#students th.number button"))
	b.load(chromedp.Reload())
	b.expect("#students td:nth-child(2)", "Yılmaz")
	b.holds(`document.querySelector("#students th.number").ariaSort === "ascending"`)
}

func TestAStudentsPageShowsWhatIsSettledAndWhatWasFree(t *testing.T) {
	f := ReviewedClass(t, `weights: {"2": 3}, hidden: ["2"]`)
	right := f.Read("class/good/q.c")
	f.Write("class/blanks/q.c", Replaced(t, right, `%d\n`, `%d \n`))
	f.Write("class/half/q.c", Replaced(t, right, `", n)`, `", n % 2)`))
	f.Run("run", "class", "--exam", "q", "--repair", "off")
	f.Run("override", "ban1", "--waive", "banned", "--reason", "Allowed")
	f.Run("override", "lost", "--confirm", "--reason", "Seen")
	for student, phrases := range map[string][]string{
		"ban1": {"settled", "Fix this first"}, "lost": {"settled", "provisional"}, "blanks": {"That costs nothing", "did not pass"},
		"half": {"1 of 2 cases, which weigh 1 of 4", "weigh 2"},
	} {
		page := f.Read("reports/q/" + student + ".html")
		if _, body, _ := strings.Cut(page, "<body>"); !strings.Contains(body, phrases[0]) || strings.Contains(body, phrases[1]) {
			t.Errorf("the page of %s should say %q and not %q:\n%s", student, phrases[0], phrases[1], body)
		}
	}
	Says(t, f.Read("reports/q/half.html"), "fails only cases that are hidden")
}

func TestQuestionsAreReviewedApart(t *testing.T) {
	f := NewFolder(t)
	Check(t, os.CopyFS(f.Dir, os.DirFS(Testdata("three-questions"))))
	f.Write("grader.yaml", Replaced(t, f.Read("grader.yaml"), "q1: {", "q1: {"+styleRubric+", "))
	f.Run("run", "submissions")
	s := startReview(f)
	first, second := s.seen(s.links("?exam=midterm/q1")["s2"]), s.seen(s.links("?exam=midterm/q2&show=all")["s2"])
	s.decide(first, `"rubric": {"give": [1]}`)
	s.decide(second, `"by": "Bo", "adjust": "1", "reason": "Near"`)
	if r := f.Result("midterm", "s2"); r.Mark() != "93" || r.MaxScore.String() != "110" || r.Unfilled() {
		t.Errorf("the total is %s of %s", r.Mark(), r.MaxScore)
	}
	Says(t, s.get("?exam=midterm/q1"), "1 of 4 settled")
	Says(t, f.Run("override", "s1", "--score", "40", "--reason", "r")+f.Run("override", "s1", "--question", "q2", "--adjust", "-5", "--reason", "r"), "the total stays 40")
	Says(t, f.Run("override", "s1", "--withdraw", "all", "--reason", "r"), "withdraw those with --question")
}

func TestDecisionsThatMeetSaySo(t *testing.T) {
	f := ReviewedClass(t, styleRubric)
	f.Run("override", "good", "--rubric", "names")
	f.Run("override", "slip", "--score", "50", "--adjust", "3", "--reason", "On paper")
	var sum result.Points
	for _, step := range f.Result("q", "slip").Arithmetic {
		sum += step.Points
	}
	if sum != 53*result.Whole {
		t.Errorf("the steps come to %s, not 53", sum)
	}
	if f.Run("override", "slip", "--withdraw", "adjust", "--reason", "Not so"); strings.Contains(f.Run("show", "slip"), "added 3") {
		t.Error("a withdrawn adjustment is shown as if it counted")
	}
	f.Write("grader.yaml", Replaced(t, f.Read("grader.yaml"), "names:", "naming:"))
	f.Run("run", "class", "--exam", "q")
	Says(t, fmt.Sprint(f.Result("q", "good").ReviewReasons), "no longer has the item “names”")
}
