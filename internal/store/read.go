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
	"grader/internal/decide"
)

// ReadSummary reads the summary in dir.
func ReadSummary(dir string) (Summary, error) {
	var summary Summary
	err := decode(filepath.Join(dir, summaryName), &summary, &summary.Format)
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("%s holds no reports; mark the class with `grader run`, or name the folder with --out", dir)
	}
	return summary, err
}

// Read returns one student's record from the reports in dir. Its Result is never nil.
func Read(dir, exam, student string) (decide.Record, error) {
	return readRecord(dir, filepath.Join(exam, stemIn(dir, exam, student)+".yaml"))
}

// ReadPrivate is the quick part of Read, and reports whether there is a record.
func ReadPrivate(dir, exam, student string) (decide.Private, bool) {
	name := filepath.Join(exam, stemIn(dir, exam, student)+".yaml")
	return readPrivate(dir, name), startsWith(filepath.Join(dir, name), yamlStart)
}

// readPrivate takes a missing or damaged file for an empty one, under which a
// result is never retired.
func readPrivate(dir, name string) (private decide.Private) {
	data, _ := os.ReadFile(filepath.Join(dir, privateName(name)))
	yaml.Unmarshal(data, &private)
	return private
}

// PagePath returns where a student's page is.
func PagePath(dir, exam, student string) string {
	return filepath.Join(dir, exam, stemIn(dir, exam, student)+".html")
}

func readRecord(dir, name string) (decide.Record, error) {
	var r result.Result
	err := decode(filepath.Join(dir, name), &r, &r.Format)
	for _, task := range r.Tasks() {
		addStepCodes(task)
	}
	return decide.Record{Result: &r, Private: readPrivate(dir, name)}, err
}

// addStepCodes upgrades a report from before steps had codes. Only this one is ever read.
func addStepCodes(r *result.Result) {
	for i, step := range r.Arithmetic {
		if step.Kind == "" && step.For == "Blanks differ, taken once" {
			r.Arithmetic[i].Code = result.WhitespaceDeduction
		}
	}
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
