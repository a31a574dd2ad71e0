// Package report reads, writes and shows results, for programs that import the
// grader. The work is done by internal/store and internal/render.
package report

import (
	"io"

	"grader/grader/result"
	"grader/internal/render"
	"grader/internal/store"
)

// IndexName is the class's page.
const IndexName = store.IndexName

// Read returns one student's result from the reports in dir, as they may see it.
func Read(dir, exam, student string) (*result.Result, error) {
	rec, err := store.Read(dir, exam, student)
	return rec.Result, err
}

// PagePath returns where a student's page is.
func PagePath(dir, exam, student string) string { return store.PagePath(dir, exam, student) }

// Page returns a student's report as one self-contained HTML file.
func Page(r *result.Result) ([]byte, error) { return render.Page(r) }

// Print writes a result for a terminal.
func Print(w io.Writer, r *result.Result) { render.Print(w, r) }

// PrintTrial writes whether a program compiles, and each of its cases in full.
func PrintTrial(w io.Writer, r *result.Result) { render.PrintTrial(w, r) }

// StatusLabel returns a status as people read it.
func StatusLabel(status result.Status) string { return render.StatusLabel(status) }

// Headline is the first thing to know about a result, or empty if all is well.
func Headline(r *result.Result) string { return render.Headline(r) }

// Arithmetic returns steps that add up to the mark, rules and decisions included.
func Arithmetic(r *result.Result) []result.Step { return render.Arithmetic(r) }
