// Package lms takes submissions in from a folder or an LMS download.
package lms

import (
	"cmp"
	"time"
)

// An Exam is what intake needs to know of one.
type Exam struct {
	Name string
	// Source is the exact name that the student's file must have, or *.c for a project.
	Source string
	// GivesMain is true if a provided file has the main function.
	GivesMain bool
	// Others are the further files that the student must write, and Provided those
	// of which a student's copy is never used.
	Others, Provided []string
	// Questions, if there are any, are looked for in the exam's place.
	Questions []Exam
	// Functions names the questions that are all answered in the exam's own Source.
	Functions []string
	// Hints are words that only a program for this exam would hold, such as the
	// name of its input file. They place a wrongly named file, and are optional.
	Hints []string
	// Deadline is inclusive to the second; zero means none. Its zone is the
	// one in which stamps without a zone are read.
	Deadline time.Time
	// Grace is how long after a deadline nothing is late yet.
	Grace time.Duration
	// MarksLate is true if a late version may count beside one that was on time.
	MarksLate bool
	// Extensions are later deadlines, by any of a student's ids.
	Extensions map[string]time.Time
	// Times is the exam's file of times, unless Options.Times names one for all.
	Times string

	// of is the name of the exam, for a question.
	of string
}

// whole returns the name of the exam that gives a student's row.
func (e Exam) whole() string { return cmp.Or(e.of, e.Name) }

// An Entry is one row of the marks: one student's work for one exam.
type Entry struct {
	// Student is the id: valid UTF-8, never empty.
	Student string
	// Name is from the roster, else from the download; it may be empty.
	Name string
	// Aliases are the student's other ids: logins, numbers, addresses.
	Aliases []string
	// Section is from the roster, or empty.
	Section string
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
	// BuiltAs is the name of that file in a project, and otherwise empty.
	BuiltAs string
	// Spare are further files that the exam does not ask for, but the program seems to need.
	Spare []Companion
	// Notes tell the student how their files were put together.
	Notes []string
	// Others are the program's further files, and Missing those that it should have.
	Others  []Companion
	Missing []string
	// LeftOut names the sources and headers that came with it and are not marked.
	LeftOut []string
	// Questions has an entry for each, in an exam that has them.
	Questions []Entry
	// LateBy is the time since the deadline, if Late and that is known.
	LateBy time.Duration
	// LateVersion is the last late one, where the exam MarksLate and this was on time.
	LateVersion *Entry

	// Each of these is empty, or a sentence of evidence for the report. None
	// names another student.
	Absent   string // nothing was handed in
	Unusable string // what has the right name is a folder, a link or too large
	Misnamed string
	Late     string
	// Doubts need the examiner's eye: two candidate files, not on the roster.
	Doubts []string
}

// A Companion is a further source or header of a program.
type Companion struct {
	// Name is the one that it is built under.
	Name string
	Read func() ([]byte, error)
}

// Tasks returns what is to be marked for an entry: its questions, or else itself.
func (e Entry) Tasks() []Entry {
	if e.Questions != nil {
		return e.Questions
	}
	return []Entry{e}
}
