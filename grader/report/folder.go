package report

import (
	"context"

	"grader/grader/result"
	"grader/internal/decide"
	"grader/internal/render"
	"grader/internal/store"
)

// A Summary is summary.yaml.
type Summary struct {
	Format  int              `yaml:"format"`
	Results []result.Summary `yaml:"results"`
	// CasesFrom is the folder of cases that the last run was given, if any.
	CasesFrom result.Quoted `yaml:"cases_from,omitempty"`
	NotMarked []NotMarked   `yaml:"not_marked,omitempty"`
}

// NotMarked is a file among the submissions that no result stands for.
type NotMarked render.NotMarked

// ReadSummary reads the summary in dir.
func ReadSummary(dir string) (Summary, error) {
	stored, err := store.ReadSummary(dir)
	summary := Summary{Format: stored.Format, Results: stored.Results, CasesFrom: stored.CasesFrom}
	for _, file := range stored.NotMarked {
		summary.NotMarked = append(summary.NotMarked, NotMarked(file))
	}
	return summary, err
}

// A Folder is the reports on disk, held for writing. Write is safe for concurrent use.
type Folder struct {
	Dir  string
	held *store.Folder
}

// Open makes dir if need be, and holds it until Close. The students are all
// who may be written, so that no two get the same file.
func Open(dir string, students []string) (*Folder, error) {
	held, err := store.Open(context.Background(), dir, students, func() {})
	if err != nil {
		return nil, err
	}
	return &Folder{dir, held}, nil
}

// Close lets another grader use the folder.
func (f *Folder) Close() { f.held.Close() }

// Warnings says what was moved aside.
func (f *Folder) Warnings() []string { return f.held.Warnings() }

// Write stores a student's two reports, and counts them in the class's.
func (f *Folder) Write(r *result.Result) error { return f.held.Write(decide.Record{Result: r}) }

// Finish writes the class's files, from what was written and the reports that
// were there already. Those of the latter for which inScope is true are retired.
// It takes the summary with its earlier results, and returns it with the new ones.
func (f *Folder) Finish(summary Summary, inScope func(result.Summary) bool) (Summary, error) {
	stored := store.Summary{CasesFrom: summary.CasesFrom}
	for _, file := range summary.NotMarked {
		stored.NotMarked = append(stored.NotMarked, render.NotMarked(file))
	}
	if err := f.held.Gather(summary.Results, func(rec decide.Record) bool { return inScope(rec.Result.Summary) }); err != nil {
		return summary, err
	}
	stored, err := f.held.Finish(stored)
	summary.Format, summary.Results = stored.Format, stored.Results
	return summary, err
}
