//go:build linux

package pages_test

import (
	. "grader/internal/rig"

	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"grader/grader/result"
)

func TestAWideDrawingAndAMarkersArabicOnAPhone(t *testing.T) {
	const drawing = `puts("The Board:");
for (int r = 0; r < 3; r++, puts("")) for (int c = 0; c < 32; c++) printf("%s", (r + c) % n ? "░" : "█");`
	b, f := newBrowser(t), NewFolder(t)
	f.Write("grader.yaml", "exams: {e: {source: e.c, model: model.c, compare: partial, deductions: {whitespace: 5}}}\n")
	f.Write("model.c", Program(drawing))
	for _, n := range []string{"3", "5", "7"} {
		f.Write("cases/e/seed"+n+".in", n+"\n")
	}
	f.Write("s/wrong/e.c", Program(Replaced(t, drawing, "(r + c) % n", "(r + c) % n || c == 30")))
	f.Write("s/blanks/e.c", Program(Replaced(t, drawing, "Board:", "Board: ")))
	f.Write("s/spaces/e.c", Program(Replaced(t, drawing, "The ", "The  ")))
	f.Write("s/shifted/e.c", Program(Replaced(t, drawing, "r + c", "r + c + 1")))
	f.Run("run", "s", "--repair", "off")
	f.Run("override", "wrong", "--adjust", "2", "--reason", "جيد", "--by", "سارة")
	open := func(student string) { b.load(chromedp.Navigate("file://" + f.Path("reports/e/"+student+".html"))) }

	open("wrong")
	b.holds(`(name => {
		const day = new Range();
		day.setStart(name.nextSibling, 3);
		day.setEnd(name.nextSibling, 4);
		return day.getBoundingClientRect().left >= name.getBoundingClientRect().right;
	})(document.querySelector(".signed bdi"))`)
	b.do(chromedp.EmulateViewport(360, 700))
	b.expect("#fix .board .x", "█", "░")
	b.holds(`document.querySelector("#fix .board").getBoundingClientRect().right <= document.querySelector("#fix").getBoundingClientRect().right`)

	open("shifted")
	b.expect("#fix .board")
	open("blanks")
	Says(t, strings.Join(b.shown("#cases summary"), "\n"), "≈ whitespace seed3")
	open("spaces")
	b.expect("#fix .lead", "The answers are right, but line 1 of the output is “The··Board:” where “The Board:” is expected.")
}

func TestTheClassPageBySectionRubricAndFault(t *testing.T) {
	b, f := newBrowser(t), NewFolder(t)
	storeClass(f, 60, func(i int) *result.Result {
		r := &result.Result{Format: result.Format, Findings: result.Findings{Earned: new(50 * result.Whole)}}
		r.Student, r.Name, r.Exam, r.MaxScore = result.Quoted(fmt.Sprint("u", i)), "Test Featherstonehaugh", "sum", 100*result.Whole
		r.Submission.Section = map[int]result.Quoted{1: "Lab 2", 2: "Lab 12", 3: "Lab 20"}[i]
		r.SmallestFailure = &result.Case{Reason: result.Text(strings.Repeat("The sum is wrong. ", 9))}
		r.Settle(result.Ruling{})
		switch i {
		case 4:
			r.Rubric = &result.Rubric{}
		case 5:
			r.Decisions = []result.Decision{{Action: "added 2", Reason: "Near"}}
		}
		return r
	})
	b.load(chromedp.Navigate("file://" + f.Path("reports/index.html")))
	b.expect("#review > p")
	b.expect("#unfilled a", "u4")
	// Two lines of a name are twice as high as the one line of an id.
	b.holds(`(([id, name]) => name.offsetHeight <= 2 * id.offsetHeight + 1)(document.querySelectorAll("#students td bdi:not(a *), #students td a"))`)
	b.holds(`(link => {
		const pane = link.closest(".long");
		pane.scrollIntoView();
		pane.scrollTop += link.getBoundingClientRect().top - pane.getBoundingClientRect().top;
		link.focus();
		return link.getBoundingClientRect().top >= document.querySelector("#students th").getBoundingClientRect().bottom;
	})(document.querySelectorAll("#students td a")[30])`)

	set := func(box, value, event string) {
		b.holds(fmt.Sprintf(`(box => { box.value = %q; return box.dispatchEvent(new Event(%q)) })(document.querySelector(%q))`, value, event, box))
	}
	for typed, want := range map[string]string{"lab 2": "u1", "Lab  12 sum": "u2", "rubric": "u4", "near wrong": "u5"} {
		set("#search", typed, "input")
		b.expect(idColumn, want)
	}
	set("#search", "", "input")
	b.expect("#shown", "")
	set("#section", "Lab 20", "change")
	b.load(chromedp.Reload())
	b.expect(idColumn, "u3")
	b.expect("#shown", "1 of 60 shown")
}
