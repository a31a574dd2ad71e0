package lms

import (
	"fmt"

	"grader/grader/result"
)

// An Export is a request to write marks or feedback for an LMS.
type Export struct {
	// Format is canvas, moodle, moodle-feedback, gradescope, xlsx or csv.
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

// Render returns the file to upload, and what the examiner should know first.
func (e Export) Render() (data []byte, warnings []string, err error) {
	return nil, nil, fmt.Errorf("unknown format %q", e.Format)
}
