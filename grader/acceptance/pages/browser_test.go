//go:build linux

package pages_test

import (
	. "grader/internal/rig"

	"context"
	"fmt"
	"os"
	"os/exec"
	"regexp"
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

// failedRequest is how Chromium notes a review's refusals, and requests that a test has cut.
var failedRequest = regexp.MustCompile(`Failed to load resource: .*(status of 40[039]|ERR_EMPTY_RESPONSE|ERR_CONTENT_LENGTH|ERR_INCOMPLETE)`)

// newBrowser fails the test on anything else that a page writes to the console.
func newBrowser(t *testing.T) browser {
	var path string
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if found, err := exec.LookPath(name); err == nil && path == "" {
			path = found
		}
	}
	if path == "" {
		Unavailable(t, "there is no Chromium on the PATH, so the pages were not tested in a browser")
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
			if said := fmt.Sprintf("%+v", message); !failedRequest.MatchString(said) {
				t.Errorf("the console says: %s", said)
			}
		}
	}()
	t.Cleanup(func() { closeTab(); stopBrowser(); stopClock(); <-done })
	return b
}

// do takes some steps, and returns once the page has finished with them. chromedp's
// own waits can end while a page is still being read, so nothing else may be relied on.
func (b browser) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	Check(b.t, chromedp.Do(b.ctx, steps...))
	WaitFor(b.t, "the page to be at rest", func() bool {
		// Asking fails while one page gives way to another.
		isAtRest, _ := chromedp.Run(b.ctx, chromedp.Evaluate[bool](`!window.isLeft && document.readyState === "complete" && document.body.ariaBusy !== "true"`))
		return isAtRest
	})
}

// load is do for a step that leads to another page, or to the same one afresh.
func (b browser) load(step chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	b.holds(`window.isLeft = true`)
	b.do(step)
}

// shown returns the text of the elements that match a selector and can be seen.
func (b browser) shown(selector string) []string {
	b.t.Helper()
	texts, err := chromedp.Run(b.ctx, chromedp.Evaluate[[]string](
		fmt.Sprintf(`[...document.querySelectorAll(%q)].filter(e => e.checkVisibility()).map(e => e.textContent.trim())`, selector)))
	Check(b.t, err)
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
	b, f := newBrowser(t), NewFolder(t)
	f.Write("class/9/scrabble.c", PracticeSource(t, "s04"))
	f.Write("class/10/scrabble.c", PracticeSource(t, "s11"))
	f.Write("class/José #1/scrabble.c", PracticeSource(t, "s25"))
	f.Write("class/"+markup+"/scrabble.c", "/* </script>"+markup+" */\n#warning "+markup+"\nint main(void) { puts(\"</pre>"+markup+"\"); }\n")
	f.Run("run", "class")
	index := chromedp.Navigate("file://" + f.Path("reports/index.html"))

	b.load(index)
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
	b.load(click("#students tbody tr:not([hidden]) a"))
	b.expect("h1", "José #1")
	b.expect("#source aside", "Banned: a structure is declared or used", "Banned: a structure is declared or used")

	b.load(index)
	b.load(click("#review tbody tr:last-child a"))
	b.expect("h1", markup)
	b.holds(`!document.querySelector("img, script") && document.querySelector("#fix .diff").textContent.includes("</pre><img·src=x")`)

	b.load(chromedp.Navigate("file://" + f.Path("reports/scrabble/10.html")))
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
		b.do(chromedp.EmulateViewport(360, 700))
		b.load(chromedp.Navigate("file://" + f.Path("reports/"+page)))
		b.holds(`document.documentElement.scrollWidth <= 360 && performance.getEntriesByType("resource").length == 0`)
	}
}

func TestClassPageWithTwoThousandStudents(t *testing.T) {
	b, f := newBrowser(t), NewFolder(t)
	reports, err := report.Open(f.Path("reports"), nil)
	Check(t, err)
	defer reports.Close()
	for i := range 2000 {
		r := &result.Result{Format: result.Format, Findings: result.Findings{Earned: new(result.Points(5 * i))}}
		r.Student, r.Exam, r.MaxScore = result.Quoted(fmt.Sprint("u", i)), "sum", 100*result.Whole
		r.Settle(result.Ruling{})
		Check(t, reports.Write(r))
	}
	_, err = reports.Finish(report.Summary{}, func(result.Summary) bool { return true })
	Check(t, err)

	b.load(chromedp.Navigate("file://" + f.Path("reports/index.html")))
	b.do(click("#students th.number button"), click("#students th.number button"))
	if got := b.shown(idColumn); len(got) != 2000 || strings.Join(got[:2], " ") != "u1999 u1998" {
		t.Errorf("%d rows are shown, starting %q", len(got), got[:2])
	}
	b.do(chromedp.SendKeys(chromedp.CSS("#search"), "u1234"))
	b.expect(idColumn, "u1234")
}
