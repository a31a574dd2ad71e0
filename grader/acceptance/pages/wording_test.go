//go:build linux

package pages_test

import (
	. "grader/internal/rig"

	"fmt"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func TestOneKeySettlesAWordingForEveryone(t *testing.T) {
	t.Parallel()
	b, f := newBrowser(t), NewFolder(t)
	f.Write("grader.yaml", "exams: {e: {source: e.c, model: model.c, compare: partial}}")
	labelled := func(label string) string { return Program(`printf("` + label + ` %d\n", 2 * n);`) }
	f.Write("model.c", labelled("Twice:"))
	for n := range 5 {
		f.Write(fmt.Sprintf("cases/e/%d.in", n), fmt.Sprintln(n+1))
	}
	f.Write("s/a/e.c", labelled("<b>Half</b> ="))
	f.Write("s/b/e.c", labelled("<b>HALF</b>:"))
	f.Run("run", "s", "--repair", "off")
	b.load(chromedp.Navigate(startReview(f).address))
	b.do(chromedp.KeyEvent(kb.Enter))
	b.expect("#wording pre", "<b>Half</b> = 2", "Twice: 2")
	wantBoth := func(mark string, inReview bool) {
		t.Helper()
		for _, student := range []string{"a", "b"} {
			if r := f.Result("e", student); r.Mark() != mark || r.Review != inReview {
				t.Errorf("%s has %s, and review is %v", student, r.Mark(), r.Review)
			}
		}
	}
	b.do(chromedp.KeyEvent("x"))
	wantBoth("0", true)
	b.do(chromedp.KeyEvent("u"))
	wantBoth("90", true)
	b.do(chromedp.KeyEvent("r"))
	wantBoth("90", false)
}
