// Package grader audits an exam's cases, and marks submissions for programs that
// import it. Marking is the work of internal/mark.
package grader

import (
	"context"

	"grader/grader/config"
	"grader/grader/exam"
	"grader/grader/lms"
	"grader/grader/machine"
	"grader/grader/result"
	"grader/grader/suite"
	"grader/internal/help/explain"
	"grader/internal/submission"
)

// A Marker marks submissions to one exam. It is safe for concurrent use.
type Marker struct {
	// Sanitize looks for undefined behaviour in every program and case.
	Sanitize bool

	marker *submission.Marker
}

// NewMarker returns an error if the exam's settings would fail every student.
func NewMarker(ctx context.Context, m *machine.Machine, e *exam.Exam) (*Marker, error) {
	marker, err := submission.NewMarker(ctx, m, e)
	if err != nil {
		return nil, err
	}
	return &Marker{marker: marker}, nil
}

// LacksSanitizers reports whether some program went without them for that reason.
func (m *Marker) LacksSanitizers() bool { return m.marker.LacksSanitizers() }

// Mark never fails: what the grader could not do is a result with status Error.
// If ctx ends first, the result is to be thrown away. Its doubts and error are
// worded for the examiner.
func (m *Marker) Mark(ctx context.Context, entry lms.Entry) *result.Result {
	return m.marker.Mark(ctx, entry, submission.Options{Options: explain.Options{Sanitize: m.Sanitize}}).ForExaminer()
}

// Replay runs source on some cases, hidden or not. The result has no mark.
func (m *Marker) Replay(ctx context.Context, source string, cases []suite.Case) (*result.Result, error) {
	return m.marker.Replay(ctx, []result.SourceFile{{Source: result.Source(source)}}, cases)
}

// Unmarked returns what is known of an entry before its file is read.
func Unmarked(settings *config.Exam, entry lms.Entry) *result.Result {
	return submission.Unmarked(settings, entry).ForExaminer()
}
