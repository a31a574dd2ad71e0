//go:build linux

package pages_test

import (
	. "grader/internal/rig"

	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func (b browser) stopsWith(phrase string) {
	b.t.Helper()
	Says(b.t, strings.Join(b.shown("#why"), ""), phrase)
}

func wantEntries(f *Folder, want int) {
	f.T.Helper()
	if log := f.Read("overrides.yaml"); strings.Count(log, "- student:") != want {
		f.T.Fatalf("want %d entries:\n%s", want, log)
	}
}

func TestNoKeyActsOnWhatHasNotBeenSeen(t *testing.T) {
	t.Parallel()
	b, f := newBrowser(t), ReviewedClass(t, "")
	s := startNameless(f)
	var isCutting atomic.Bool
	r := newRelay(t, s, func(request *http.Request) mishap {
		if request.Method != http.MethodPost {
			return mishap{}
		}
		return mishap{delay: 400 * time.Millisecond, losesAnswer: isCutting.Load()}
	})
	b.load(chromedp.Navigate(r.address()))
	b.press(kb.Escape, kb.Enter, "c")
	b.expect("#name h2", "Who is marking?")
	b.press("Bo", kb.Enter, "cc")
	wantEntries(f, 1)
	b.expect("h1", "Test Bravo ban2 q · B")

	b.press("cmwas due")
	b.stopsWith("“mwas due”")
	b.press("c"+kb.Enter+"y", kb.Escape)
	wantEntries(f, 2)

	// The answer to an undo is lost, however often it is sent.
	isCutting.Store(true)
	b.press("u")
	b.stopsWith("may or may not")
	isCutting.Store(false)
	b.press("u", kb.Escape)
	b.expect("#toast", "Undone: confirmed the result for Test Bravo ban2. The mark is 0.")
	wantEntries(f, 3)

	r.leadTo(startNameless(f))
	b.press("u")
	b.stopsWith("has done nothing")
	wantEntries(f, 3)
	b.load(chromedp.Navigate(r.address()))
	b.press("u")
	b.expect("#toast", "Undone: confirmed the result for Test Alpha ban1. The mark is 0.")
}

func TestARefusalStopsTheKeysAndAGroupKeepsItsOwn(t *testing.T) {
	t.Parallel()
	b, f := newBrowser(t), ReviewedClass(t, styleRubric)
	s := startReview(f)
	f.Run("override", "ban1", "ban2", "--waive", "banned", "--reason", "Fair")
	b.load(chromedp.Navigate(s.address + s.links("")["Test Alpha ban1"]))
	f.Run("override", "ban1", "--rubric", "layout", "--by", "Cy")
	b.press("1", "2")
	b.stopsWith("Cy filled in the rubric")
	wantMarks(f, "107 100 0 0 100")

	f.Run("override", "ban2", "--rubric", "none", "--by", "Cy")
	b.load(chromedp.Navigate(s.address + s.links("?show=all")["Test Alpha ban1"]))
	b.press("g")
	b.expect("#members strong:not(p *)", "107", "110")
	b.expect("[aria-checked=mixed] span:first-of-type", "layout")
	b.press("1")
	wantMarks(f, "105 108 0 0 100")
	b.expect("#members")

	b.press("g", "s", "50\tHalf")
	f.Run("override", "ban2", "--score", "70", "--reason", "Seen", "--by", "Cy")
	b.press(kb.Enter)
	b.stopsWith("Test Bravo ban2: Cy set the mark to 70")
	b.press(kb.Escape, "s")
	Says(t, b.shown("#score .for")[0], "For all 2", "ban2 (70, set by")
	b.press(kb.Enter)
	wantMarks(f, "50 50 0 0 100")

	b.press("/", "bravo", kb.Enter, kb.Enter)
	b.do(click("#decisions li:nth-last-child(1) button"))
	b.stopsWith("Undo it for all of them?")
	b.press("y")
	wantMarks(f, "105 70 0 0 100")
	b.do(click("#decisions li:nth-last-child(1) button"))
	b.stopsWith("Cy set the mark to 70")
	b.press(kb.Escape)
	wantMarks(f, "105 70 0 0 100")
}

func TestTheEditorIndentsAndNumbersItsLines(t *testing.T) {
	t.Parallel()
	b, f := newBrowser(t), ReviewedClass(t, "")
	s := startReview(f)
	b.load(chromedp.Navigate(s.address + s.links("")["Test Delta lost"]))
	b.press("e")
	b.retype("return 0;", "if (n) {"+kb.Enter+"n++;"+kb.Enter+"\tx")
	b.holds(`document.activeElement.value.endsWith("\tif (n) {\n\t\tn++;\n\t\t\tx\n}\n") && document.querySelector(".sheet pre").textContent.endsWith("10\n11")`)
}
