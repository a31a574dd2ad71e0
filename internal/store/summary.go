package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"gopkg.in/yaml.v3"

	"grader/grader/result"
	"grader/grader/text"
	"grader/internal/gradebook"
	"grader/internal/render"
)

// A Summary is summary.yaml.
type Summary struct {
	Format  int              `yaml:"format"`
	Results []result.Summary `yaml:"results"`
	// CasesFrom is the folder of cases that the last run was given, if any.
	CasesFrom result.Quoted      `yaml:"cases_from,omitempty"`
	NotMarked []render.NotMarked `yaml:"not_marked,omitempty"`
}

// IndexName is the class's page.
const IndexName = "index.html"

const summaryName = "summary.yaml"

// Finish writes the class's files, from what was written and the reports that
// were there already. Those of the latter for which inScope is true belong to
// students who have gone. It takes the summary with the results that it had
// before, and returns it with the new ones.
func (f *Folder) Finish(summary Summary, inScope func(result.Summary) bool) (Summary, error) {
	if err := f.adoptOthers(inScope); err != nil {
		return summary, err
	}
	f.keepLost(summary.Results, inScope)
	summary.Format, summary.Results = result.Format, f.class.Rows()
	for _, exam := range f.class.MixedExams() {
		f.warnings = append(f.warnings, fmt.Sprintf("the %s results were not all marked with the same cases and settings; run the whole class again", exam))
	}
	marks := gradebook.Export{Format: "csv"}
	for _, row := range summary.Results {
		marks.Results = append(marks.Results, result.Result{Summary: row})
	}
	record, errYAML := marshal(summary)
	sheet, _, errCSV := marks.Render()
	page, errHTML := f.class.Page(summary.NotMarked)
	if err := errors.Join(errYAML, errCSV, errHTML); err != nil {
		return summary, err
	}
	return summary, errors.Join(
		f.replace(filepath.Join(f.Dir, "marks.csv"), sheet, csvStart),
		f.replace(filepath.Join(f.Dir, IndexName), page, htmlStart),
		f.replace(filepath.Join(f.Dir, summaryName), record, yamlStart))
}

// keepLost keeps the row of a student whose report has been deleted or damaged.
func (f *Folder) keepLost(before []result.Summary, inScope func(result.Summary) bool) {
	present := map[[2]string]bool{}
	for _, row := range f.class.Rows() {
		present[[2]string{row.Exam, string(row.Student)}] = true
	}
	for _, s := range before {
		if student := string(s.Student); !present[[2]string{s.Exam, student}] && !inScope(s) {
			f.class.Add(&result.Result{Summary: s}, plainStem(student))
			f.warnings = append(f.warnings, fmt.Sprintf("the %s report for %s is missing or damaged; run the whole class again", s.Exam, text.Line(student)))
		}
	}
}

// ReadSummary reads the summary in dir.
func ReadSummary(dir string) (Summary, error) {
	var summary Summary
	err := decode(filepath.Join(dir, summaryName), &summary, &summary.Format)
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("%s holds no reports; mark the class with `grader run`, or name the folder with --out", dir)
	}
	return summary, err
}

// Read returns one student's result from the reports in dir.
func Read(dir, exam, student string) (*result.Result, error) {
	return readFile(filepath.Join(dir, exam, stemIn(dir, exam, student)+".yaml"))
}

// PagePath returns where a student's page is.
func PagePath(dir, exam, student string) string {
	return filepath.Join(dir, exam, stemIn(dir, exam, student)+".html")
}

func readFile(path string) (*result.Result, error) {
	var r result.Result
	return &r, decode(path, &r, &r.Format)
}

// decode reads a report into value, of which format is a field.
func decode[T any](path string, value *T, format *int) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if err := yaml.Unmarshal(data, value); err != nil {
		return fmt.Errorf("%s is damaged; run the grader again to rewrite it: %s", path, text.Line(err.Error()))
	}
	if *format != result.Format {
		return fmt.Errorf("%s is not a report of format %d; use the grader that wrote it, or run this one again", path, result.Format)
	}
	return nil
}
