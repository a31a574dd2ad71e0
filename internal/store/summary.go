package store

import (
	"errors"
	"fmt"
	"path/filepath"

	"grader/grader/result"
	"grader/internal/lms/gradebook"
	"grader/internal/render"
)

// A Summary is summary.yaml.
type Summary struct {
	Format  int              `yaml:"format"`
	Results []result.Summary `yaml:"results"`
	// CasesFrom is the folder of cases that the last run was given, if any.
	CasesFrom result.Quoted      `yaml:"cases_from,omitempty"`
	NotMarked []render.NotMarked `yaml:"not_marked,omitempty"`
	// Sources are where the results came from, the latest first.
	Sources []Source `yaml:"sources,omitempty"`
}

// A Source is a folder or download that has been marked, and what it was marked
// with. Its paths are as seen from the reports, so that a workspace can move.
type Source struct {
	Path   result.Quoted `yaml:"path"`
	Roster result.Quoted `yaml:"roster,omitempty"`
	// Exams holds, for each that has been marked, its file of times or nothing.
	Exams     map[string]result.Quoted `yaml:"exams,omitempty"`
	NotMarked []render.NotMarked       `yaml:"not_marked,omitempty"`
}

// IndexName is the class's page.
const IndexName = "index.html"

const summaryName = "summary.yaml"

// Finish writes the class's files, from what was written and gathered. It returns
// the summary with those results.
func (f *Folder) Finish(summary Summary) (Summary, error) {
	summary.Format, summary.Results = result.Format, f.class.Rows()
	for _, exam := range f.class.MixedExams() {
		f.warnings = append(f.warnings, fmt.Sprintf("the %s results were not all marked with the same cases and settings; run the whole class again", exam))
	}
	marks := gradebook.Export{Format: "csv", Results: f.class.Marks()}
	stored, errYAML := marshal(summary)
	sheet, _, errCSV := marks.Render()
	around := render.Surroundings{NotMarked: summary.NotMarked}
	if f.HasSimilar() {
		around.SimilarPage = SimilarName
	}
	page, errHTML := f.class.Page(around)
	if err := errors.Join(errYAML, errCSV, errHTML); err != nil {
		return summary, err
	}
	return summary, errors.Join(
		f.replace(filepath.Join(f.Dir, "marks.csv"), sheet, csvStart),
		f.replace(filepath.Join(f.Dir, IndexName), page, htmlStart),
		f.replace(filepath.Join(f.Dir, summaryName), stored, yamlStart))
}
