// Package gradebook writes marks and feedback in the form that an LMS imports.
package gradebook

import (
	"errors"
	"fmt"
	"slices"

	"grader/grader/result"
	"grader/grader/text"
	"grader/internal/lms/roster"
	"grader/internal/words"
)

// An Export is a request to write marks or feedback for an LMS.
type Export struct {
	// Format is a value of `grader export --format`.
	Format  string
	Results []result.Result
	// Exam and Student, if set, narrow Results.
	Exam, Student string
	// Sheet is the path of the examiner's gradebook or worksheet, and Column
	// the heading to fill in where that cannot be told.
	Sheet, Column string
	// Page returns a student's HTML report.
	Page func(result.Result) ([]byte, error)
}

// An exporter is the state of one Render. Its Results are the chosen ones.
type exporter struct {
	Export
	// all and allExams are what the reports hold, chosen or not.
	all      []result.Result
	allExams []string
	warnings []string
}

// Render returns the file to upload, and what the examiner should know first.
func (e Export) Render() (data []byte, warnings []string, err error) {
	x := &exporter{Export: e, all: e.Results, allExams: examsOf(e.Results)}
	format, known := formatNamed(e.Format)
	if !known {
		return nil, nil, fmt.Errorf("there is no format %q; give --format %s", e.Format, Formats())
	}
	switch fills := format.kind == filledSheet; {
	case fills && e.Sheet == "":
		return nil, nil, fmt.Errorf("--format %s fills in your own sheet; download the gradebook or grading worksheet as CSV, and name it with --sheet FILE", e.Format)
	case !fills && e.Sheet+e.Column != "":
		return nil, nil, fmt.Errorf("--format %s fills in no sheet; leave out --sheet and --column", e.Format)
	}
	if err := x.narrow(); err != nil {
		return nil, nil, err
	}
	if data, err = format.render(x); err != nil {
		return nil, nil, err
	}
	x.warnOfResults()
	return data, x.warnings, nil
}

func (x *exporter) narrow() error {
	if len(x.Results) == 0 {
		return errors.New("there are no results to export; mark the class first with grader run")
	}
	x.Results = slices.Clone(x.Results)
	if x.Exam != "" {
		if !slices.Contains(x.allExams, x.Exam) {
			return fmt.Errorf("the reports have no exam %q; give --exam one of %s", x.Exam, words.Some(x.allExams))
		}
		x.keepExam(x.Exam)
	}
	if x.Student != "" {
		people := peopleIn(x.Results)
		found := roster.Match([][]string{{x.Student}}, people)[0]
		if found < 0 {
			return fmt.Errorf("the reports have no one student %q; give --student an id from marks.csv", x.Student)
		}
		x.Results = slices.DeleteFunc(x.Results, func(r result.Result) bool { return string(r.Student) != people[found][0] })
	}
	return nil
}

func (x *exporter) keepExam(exam string) {
	x.Results = slices.DeleteFunc(x.Results, func(r result.Result) bool { return r.Exam != exam })
}

func examsOf(results []result.Result) (exams []string) {
	for _, r := range results {
		if !slices.Contains(exams, r.Exam) {
			exams = append(exams, r.Exam)
		}
	}
	return exams
}

// peopleIn returns the ids of each student once, with Student first.
func peopleIn(results []result.Result) (people [][]string) {
	seen := map[result.Quoted]bool{}
	for _, r := range results {
		if seen[r.Student] {
			continue
		}
		seen[r.Student] = true
		ids := []string{string(r.Student)}
		for _, alias := range r.Submission.Aliases {
			ids = append(ids, string(alias))
		}
		people = append(people, ids)
	}
	return people
}

// warnOf adds a warning if there is anyone to name in it.
func (x *exporter) warnOf(what string, names []string) {
	names = slices.Compact(names) // a student may have several rows
	if len(names) > 0 {
		x.warnings = append(x.warnings, fmt.Sprintf("%s (%d): %s", what, len(names), words.Some(names)))
	}
}

func (x *exporter) warnOnce(warning string) {
	if !slices.Contains(x.warnings, warning) {
		x.warnings = append(x.warnings, warning)
	}
}

// label names a result in a warning.
func (x *exporter) label(r result.Result) string {
	if x.Exam == "" && len(x.allExams) > 1 {
		return fmt.Sprintf("%s in %s", r.Student, r.Exam)
	}
	return string(r.Student)
}

func (x *exporter) warnOfResults() {
	var failed, absent, zeros, doubted, unfilled []string
	for _, r := range x.Results {
		if r.Unfilled() && r.Score != nil {
			unfilled = append(unfilled, x.label(r))
		}
		switch {
		case r.Score == nil && r.Status == result.Absent && x.Format == "gradescope":
			x.warnOnce(text.Line(x.label(r)) + " handed in nothing to mark, so the result has the score 0 and says why")
		case r.Score == nil && r.Status == result.Absent:
			absent = append(absent, x.label(r))
		case r.Score == nil:
			failed = append(failed, x.label(r))
		case r.Review && *r.Score == 0:
			zeros = append(zeros, x.label(r))
		case r.Review:
			doubted = append(doubted, x.label(r))
		}
	}
	x.warnOf("no mark is exported, because of a grader error; mend it and run again", failed)
	x.warnOf("absent, so no mark is exported", absent)
	x.warnOf("unreviewed zeros are exported; confirm or change them with grader override", zeros)
	x.warnOf("the rubric is not filled in, so these marks are not final; use grader review", unfilled)
	x.warnOf("other marks that still await review are exported", doubted)
}

func (x *exporter) needExam() error {
	return fmt.Errorf("the reports have several exams (%s); choose one with --exam", words.Some(examsOf(x.Results)))
}
