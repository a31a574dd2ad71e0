// Package lms takes submissions in from a folder or an LMS download.
package lms

import "time"

// An Exam is what intake needs to know of one.
type Exam struct {
	Name string
	// Source is the exact name that the student's file must have.
	Source string
	// Hints are words that only a program for this exam would hold, such as the
	// name of its input file. They place a wrongly named file, and are optional.
	Hints []string
	// Deadline is inclusive to the second; zero means none. Its zone is the
	// one in which stamps without a zone are read.
	Deadline time.Time
	// Extensions are later deadlines, by any of a student's ids.
	Extensions map[string]time.Time
	// Times is the exam's file of times, unless Options.Times names one for all.
	Times string
}

// An Entry is one row of the marks: one student's work for one exam.
type Entry struct {
	// Student is the id: valid UTF-8, never empty.
	Student string
	// Name is from the roster, else from the download; it may be empty.
	Name string
	// Aliases are the student's other ids: logins, numbers, addresses.
	Aliases []string
	Exam    string

	// File is the chosen file's path inside the download, for display.
	File string
	// Folder is the name under which the LMS takes feedback back.
	Folder string
	// Time is when File was handed in; zero if there is no record.
	Time time.Time
	// Read returns the file's bytes, and is safe for concurrent use. An error
	// is the grader's. Read is nil when Absent or Unusable says why.
	Read func() ([]byte, error)

	// Each of these is empty, or a sentence of evidence for the report. None
	// names another student.
	Absent   string // nothing was handed in
	Unusable string // what has the right name is a folder, a link or too large
	Misnamed string
	Late     string
	// Doubts need the examiner's eye: two candidate files, not on the roster.
	Doubts []string
}
