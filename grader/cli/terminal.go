package cli

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"text/tabwriter"

	"golang.org/x/term"

	"grader/grader/lms"
	"grader/grader/report"
	"grader/grader/result"
	"grader/grader/text"
)

// A progress is a bar on standard error, if that is a terminal.
type progress struct {
	mu          sync.Mutex
	out         io.Writer
	done, total int
}

func (a *app) progress(total int) *progress {
	p := &progress{out: io.Discard, done: -1, total: total}
	if file, ok := a.stderr.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		p.out = file
	}
	p.step()
	return p
}

func (p *progress) step() {
	const width = 30
	p.mu.Lock()
	defer p.mu.Unlock()
	p.done++
	filled := width * p.done / p.total
	fmt.Fprintf(p.out, "\rMarking %s%s %d of %d", strings.Repeat("█", filled), strings.Repeat("░", width-filled), p.done, p.total)
}

func (p *progress) clear() { fmt.Fprint(p.out, "\r\x1b[K") }

type tableRow struct {
	result.Summary
	note string
}

func newTable(w io.Writer) *tabwriter.Writer { return tabwriter.NewWriter(w, 0, 0, 2, ' ', 0) }

func printTable(w io.Writer, rows []tableRow) {
	buffered := bufio.NewWriter(w)
	defer buffered.Flush()
	table := newTable(buffered)
	fmt.Fprintln(table, "\nSTUDENT\tEXAM\tSTATUS\t MARK\tREVIEW\tNOTE")
	for _, r := range rows {
		review := ""
		if r.Review {
			review = "yes"
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%5s\t%s\t%s\n", text.Line(string(r.Student)), r.Exam, report.StatusLabel(r.Status),
			r.Mark(), review, text.Clip(text.Line(r.note), 1, 70))
	}
	table.Flush()
}

func printUnmarked(w io.Writer, files []lms.Unmarked) {
	const most = 10
	if len(files) > 0 {
		fmt.Fprintf(w, "\nNot marked (%d):\n", len(files))
	}
	for _, file := range files[:min(len(files), most)] {
		fmt.Fprintf(w, "  %s: %s\n", file.File, file.Reason)
	}
	if len(files) > most {
		fmt.Fprintf(w, "  and %d more, which the class's page lists\n", len(files)-most)
	}
}

// printChanges lists the marks that differ from those of the run before.
func printChanges(w io.Writer, before, after []result.Summary) {
	describe := func(s result.Summary) string {
		if s.Status == result.Graded {
			return s.Mark()
		}
		return fmt.Sprintf("%s (%s)", s.Mark(), report.StatusLabel(s.Status))
	}
	old := map[[2]string]string{}
	for _, s := range before {
		old[[2]string{s.Exam, string(s.Student)}] = describe(s)
	}
	var changes []string
	for _, s := range after {
		if was, ok := old[[2]string{s.Exam, string(s.Student)}]; ok && was != describe(s) {
			changes = append(changes, fmt.Sprintf("  %s\t%s\t%s -> %s", text.Line(string(s.Student)), s.Exam, was, describe(s)))
		}
	}
	if len(changes) > 0 {
		table := newTable(w)
		fmt.Fprintf(table, "\n%s changed:\n%s\n", text.Count(len(changes), "mark"), strings.Join(changes, "\n"))
		table.Flush()
	} else if len(before) > 0 {
		fmt.Fprintln(w, "\nNo mark changed.")
	}
}

func printTotals(w io.Writer, rows []tableRow, index string) {
	review := 0
	for _, r := range rows {
		if r.Review {
			review++
		}
	}
	fmt.Fprintf(w, "\n%s, %d to review. Open %s\n", text.Count(len(rows), "result"), review, text.Line(index))
}
