package lms

import (
	"time"

	"grader/internal/lms/gradebook"
	"grader/internal/lms/stamp"
)

// An Export is a request to write marks or feedback for an LMS.
type Export gradebook.Export

// Render returns the file to upload, and what the examiner should know first.
func (e Export) Render() (data []byte, warnings []string, err error) {
	return gradebook.Export(e).Render()
}

// ParseTime reads a date and a time of day as people write them. A stamp
// without a zone is read in zone, and is an error if zone is nil.
func ParseTime(s string, zone *time.Location) (time.Time, error) { return stamp.ParseIn(s, zone) }
