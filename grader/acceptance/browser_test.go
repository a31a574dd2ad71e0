//go:build linux

package acceptance

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"grader/grader/report"
	"grader/grader/result"
)

type browser struct {
	t   *testing.T
	ctx context.Context
}

// newBrowser fails the test on anything that a page writes to the console.
func newBrowser(t *testing.T) browser {
	var path string
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if found, err := exec.LookPath(name); err == nil && path == "" {
			path = found
		}
	}
	if path == "" {
		unavailable(t, "there is no Chromium on the PATH, so the pages were not tested in a browser")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.WindowSize(1200, 900),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	ctx, stopClock := context.WithTimeout(context.Background(), 2*time.Minute)
	ctx, stopBrowser := chromedp.NewExecAllocator(ctx, options...)
	ctx, closeTab := chromedp.NewContext(ctx)
	b := browser{t, ctx}
	b.do(chromedp.Navigate("about:blank"))
	console, done := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(done)
		for message, err := range console {
			if err != nil {
				return
			}
			t.Errorf("the console says: %+v", message)
		}
	}()
	t.Cleanup(func() { closeTab(); stopBrowser(); stopClock(); <-done })
	return b
}

func (b browser) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	check(b.t, chromedp.Do(b.ctx, steps...))
}

// shown returns the text of the elements that match a selector and can be seen.
func (b browser) shown(selector string) []string {
	b.t.Helper()
	texts, err := chromedp.Run(b.ctx, chromedp.Evaluate[[]string](
		fmt.Sprintf(`[...document.querySelectorAll(%q)].filter(e => e.checkVisibility()).map(e => e.textContent.trim())`, selector)))
	check(b.t, err)
	return texts
}

func (b browser) expect(selector string, want ...string) {
	b.t.Helper()
	if got := b.shown(selector); !slices.Equal(got, want) {
		b.t.Errorf("%s shows %q, want %q", selector, got, want)
	}
}

func (b browser) holds(condition string) {
	b.t.Helper()
	if ok, err := chromedp.Run(b.ctx, chromedp.Evaluate[bool](condition)); err != nil || !ok {
		b.t.Errorf("%s does not hold (%v)", condition, err)
	}
}

func click(selector string) chromedp.Action[chromedp.Void] {
	return chromedp.Click(chromedp.CSS(selector))
}

const idColumn = "#students tbody td:first-child"

func TestPagesInABrowser(t *testing.T) {
	const markup = `<img src=x onerror=alert(1)>`
	b, f := newBrowser(t), newFolder(t)
	f.write("class/9/scrabble.c", practiceSource(t, "s04"))
	f.write("class/10/scrabble.c", practiceSource(t, "s11"))
	f.write("class/José #1/scrabble.c", practiceSource(t, "s25"))
	f.write("class/"+markup+"/scrabble.c", "/* </script>"+markup+" */\n#warning "+markup+"\nint main(void) { puts(\"</pre>"+markup+"\"); }\n")
	f.run("run", "class")
	index := chromedp.Navigate("file://" + f.path("reports/index.html"))

	b.do(index)
	b.expect("#review tbody td:first-child", "José #1", markup)
	b.holds(`!document.querySelector("img")`)

	b.do(click("#students th.number button"), click("#students th.number button"))
	if got := b.shown(idColumn); !slices.Equal(got[:2], []string{"9", "10"}) {
		t.Errorf("by falling mark, the order is %q", got)
	}
	b.do(chromedp.Focus(chromedp.CSS("#students th button")), chromedp.KeyEvent(kb.Enter))
	b.expect(idColumn, markup, "9", "10", "José #1")

	b.do(chromedp.SendKeys(chromedp.CSS("#search"), "JOSE banned"))
	b.expect(idColumn, "José #1")
	b.expect("#shown", "1 of 4 shown")
	b.do(click("#students tbody tr:not([hidden]) a"), chromedp.WaitVisible(chromedp.CSS("#mark")))
	b.expect("h1", "José #1")
	b.expect("#source aside", "Banned: a structure is declared or used", "Banned: a structure is declared or used")

	b.do(index, click("#review tbody tr:last-child a"), chromedp.WaitVisible(chromedp.CSS("#mark")))
	b.expect("h1", markup)
	b.holds(`!document.querySelector("img, script") && document.querySelector("#fix .diff").textContent.includes("</pre><img·src=x")`)

	b.do(chromedp.Navigate("file://" + f.path("reports/scrabble/10.html")))
	b.holds(`[...document.querySelectorAll("section")].map(s => s.id).join() == "mark,fix,cases,source,marked-with"`)
	b.expect("#fix .board caption", "Expected", "Your board")
	b.holds(`document.querySelector("#fix .board .x") != null && document.querySelector("#fix .diff mark") != null`)
	folded := len(b.shown("#fix .diff p"))
	b.do(click("#fix .diff summary"))
	if len(b.shown("#fix .diff p")) <= folded {
		t.Error("opening a fold shows no more lines")
	}
	b.expect("#cases .diff .head")
	b.do(chromedp.Focus(chromedp.CSS("#cases summary")), chromedp.KeyEvent(kb.Enter))
	b.expect("#cases .diff .head", "ExpectedYour output")

	for _, page := range []string{"index.html", "scrabble/10.html"} {
		b.do(chromedp.EmulateViewport(360, 700), chromedp.Navigate("file://"+f.path("reports/"+page)))
		b.holds(`document.documentElement.scrollWidth <= 360 && performance.getEntriesByType("resource").length == 0`)
	}
}

func TestClassPageWithTwoThousandStudents(t *testing.T) {
	b, f := newBrowser(t), newFolder(t)
	reports, err := report.Open(f.path("reports"), nil)
	check(t, err)
	defer reports.Close()
	for i := range 2000 {
		r := &result.Result{Format: result.Format, Findings: result.Findings{Earned: new(result.Points(5 * i))}}
		r.Student, r.Exam, r.MaxScore = result.Quoted(fmt.Sprint("u", i)), "sum", 100*result.Whole
		r.Settle(result.Ruling{})
		check(t, reports.Write(r))
	}
	_, err = reports.Finish(report.Summary{}, func(result.Summary) bool { return true })
	check(t, err)

	b.do(chromedp.Navigate("file://"+f.path("reports/index.html")), click("#students th.number button"), click("#students th.number button"))
	if got := b.shown(idColumn); len(got) != 2000 || strings.Join(got[:2], " ") != "u1999 u1998" {
		t.Errorf("%d rows are shown, starting %q", len(got), got[:2])
	}
	b.do(chromedp.SendKeys(chromedp.CSS("#search"), "u1234"))
	b.expect(idColumn, "u1234")
}
