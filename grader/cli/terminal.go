package cli

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"strings"
	"text/tabwriter"
	"time"

	"golang.org/x/term"

	"grader/grader/result"
	"grader/grader/text"
	"grader/internal/render"
	"grader/internal/workspace"
)

// progress draws a bar on standard error, if that is a terminal. It leaves the
// cursor at the start of the line, for whatever is printed next to cover.
func (a *app) progress(done, total int) {
	const width, clearLine = 30, "\x1b[K"
	if file, ok := a.stderr.(*os.File); !ok || !term.IsTerminal(int(file.Fd())) {
		return
	}
	if fmt.Fprint(a.stderr, clearLine); done < total {
		filled := width * done / total
		fmt.Fprintf(a.stderr, "Marking %s%s %d of %d\r", strings.Repeat("█", filled), strings.Repeat("░", width-filled), done, total)
	}
}

// nowAndThen returns a function that says what long work is doing, whenever it has been silent for a while.
func (a *app) nowAndThen(work string) func(doing string) {
	const silence = 5 * time.Second
	last := time.Now()
	return func(doing string) {
		if time.Since(last) > silence {
			fmt.Fprintf(a.stderr, "%s: %s.\n", work, doing)
			last = time.Now()
		}
	}
}

func newTable(w io.Writer) *tabwriter.Writer { return tabwriter.NewWriter(w, 0, 0, 2, ' ', 0) }

func printTable(w io.Writer, rows []workspace.Row) {
	const longestNote = 70
	buffered := bufio.NewWriter(w)
	defer buffered.Flush()
	table := newTable(buffered)
	fmt.Fprintln(table, "\nSTUDENT\tEXAM\tSTATUS\t MARK\tREVIEW\tNOTE")
	for _, r := range rows {
		review := ""
		if r.Review {
			review = "yes"
		}
		note := text.Line(r.Headline)
		// An error ends with its remedy, so it is never cut short.
		if r.Status != result.Error {
			note = text.Clip(note, 1, longestNote)
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%5s\t%s\t%s\n", text.Line(string(r.Student)), r.Exam, render.StatusLabel(r.Status),
			r.Mark(), review, note)
	}
	table.Flush()
}

func printUnmarked(w io.Writer, files []render.NotMarked) {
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
func printChanges(w io.Writer, change workspace.Change) {
	describe := func(s result.Summary) string {
		if s.Status == result.Graded {
			return s.Mark()
		}
		return fmt.Sprintf("%s (%s)", s.Mark(), render.StatusLabel(s.Status))
	}
	old := map[[2]string]string{}
	for _, s := range change.Before {
		old[[2]string{s.Exam, string(s.Student)}] = describe(s)
	}
	var changes []string
	for _, s := range change.After {
		if was, ok := old[[2]string{s.Exam, string(s.Student)}]; ok && was != describe(s) {
			changes = append(changes, fmt.Sprintf("  %s\t%s\t%s -> %s", text.Line(string(s.Student)), s.Exam, was, describe(s)))
		}
	}
	if len(changes) > 0 {
		table := newTable(w)
		fmt.Fprintf(table, "\n%s changed:\n%s\n", text.Count(len(changes), "mark"), strings.Join(changes, "\n"))
		table.Flush()
	} else if len(change.Before) > 0 {
		fmt.Fprintln(w, "\nNo mark changed.")
	}
}

func printTotals(w io.Writer, rows []workspace.Row, index string) {
	review, unfilled := 0, 0
	for _, r := range rows {
		if r.Review {
			review++
		}
		if r.Unfilled {
			unfilled++
		}
	}
	if unfilled > 0 {
		fmt.Fprintf(w, "\nThe rubric is not filled in for %s; use `grader review`.\n", text.Count(unfilled, "result"))
	}
	fmt.Fprintf(w, "\n%s, %d to review. Open %s\n", text.Count(len(rows), "result"), review, text.Line(index))
}
