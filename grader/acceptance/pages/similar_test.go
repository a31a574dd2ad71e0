//go:build linux

package pages_test

import (
	. "grader/internal/rig"

	"fmt"
	"math/rand/v2"
	"strings"
	"syscall"
	"testing"

	"github.com/chromedp/chromedp"

	"grader/grader/csource"
	"grader/grader/report"
	"grader/grader/result"
)

// storeClass writes reports for results that were never marked.
func storeClass(f *Folder, size int, student func(i int) *result.Result) {
	reports, err := report.Open(f.Path("reports"), nil)
	Check(f.T, err)
	defer reports.Close()
	for i := range size {
		Check(f.T, reports.Write(student(i)))
	}
	_, err = reports.Finish(report.Summary{}, func(result.Summary) bool { return true })
	Check(f.T, err)
}

func TestSimilarPageInABrowser(t *testing.T) {
	const markup = `<img src=x onerror=alert(1)>`
	b, f := newBrowser(t), NewFolder(t)
	copied := "/* </div>" + markup + " */\n" + Replaced(t, PracticeSource(t, "s11"), "Successful!", "</p>"+markup+"\x1b[2J")
	class := [][2]string{{markup + "\x1b", copied}, {"José #1", copied}, {"9", PracticeSource(t, "s04")}}
	storeClass(f, len(class), func(i int) *result.Result {
		return &result.Result{
			Format: result.Format, Summary: result.Summary{Student: result.Quoted(class[i][0]), Exam: "scrabble"},
			Submission: result.Submission{Source: result.Source(class[i][1])},
		}
	})
	if output := f.Run("similar"); strings.Contains(output, "\x1b") {
		t.Errorf("an escape reaches the terminal: %q", output)
	}
	page := chromedp.Navigate("file://" + f.Path("reports/similar.html"))

	b.load(page)
	b.expect(".pair .who", markup+`\x1b and José #1`)
	Says(t, strings.Join(b.shown(".pair li"), "\n"), "No other student has a match as close", "The comment “</div>"+markup)
	Says(t, strings.Join(b.shown(".telling"), "\n"), "</p>"+markup, "added[n++] = sq;")
	b.holds(`!document.querySelector("img, script")`)
	b.holds(`(([a, b]) => a.offsetTop == b.offsetTop && a.offsetLeft < b.offsetLeft)(document.querySelectorAll(".sides figure"))`)
	b.load(click(".heads p + p a"))
	b.expect("h1", "José #1")

	b.do(chromedp.EmulateViewport(360, 700))
	b.load(page)
	b.holds(`document.documentElement.scrollWidth <= 360 && performance.getEntriesByType("resource").length == 0`)
}

// BenchmarkSimilar compares 2,000 variants of the practice class's Scrabble programs,
// each stored in the whole report of its original. With few changes they make large
// groups, and with many a large index.
func BenchmarkSimilar(b *testing.B) {
	marked := NewFolder(b)
	marked.Run("run", Practice("submissions"), "--exam", "scrabble")
	for _, percent := range []int{0, 10, 100} {
		b.Run(fmt.Sprintf("%d%%-changed", percent), func(b *testing.B) {
			f, random := NewFolder(b), rand.New(rand.NewPCG(1, 2))
			storeClass(f, 2000, func(i int) *result.Result {
				r := marked.Result("scrabble", fmt.Sprintf("s%02d", 1+i%38))
				var source strings.Builder
				for _, token := range csource.Tokens(string(r.Submission.Source)) {
					if (token.Kind == csource.Number || token.Kind == csource.Literal) && random.IntN(100) < percent {
						token.Text = fmt.Sprint(random.IntN(1e6))
					}
					source.WriteString(token.Text)
				}
				r.Student, r.Submission.Source = result.Quoted(fmt.Sprint("u", i)), result.Source(source.String())
				return r
			})
			for b.Loop() {
				cmd := f.Command("similar")
				Check(b, cmd.Run())
				b.ReportMetric(float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)/1024, "peak-MB")
			}
			b.ReportMetric(float64(strings.Count(f.Read("reports/similar.yaml"), "  code: ")), "pairs")
			b.ReportMetric(float64(len(f.Read("reports/similar.html")))/(1<<20), "page-MB")
		})
	}
}
