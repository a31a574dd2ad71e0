// Package desk is the exam room: a server on a Unix socket that takes students'
// files, and the client that talks to it.
//
// A connection carries one request, as a line of JSON with any file after it,
// and one reply. Who is asking comes from the kernel and the time from the
// desk, so a request has no way to say either.
package desk

import (
	"time"

	"grader/grader/result"
)

const (
	opSetup  = "pesetup"
	opSubmit = "submit"
	opCheck  = "check"
	opTry    = "try"
)

type request struct {
	Op string
	// Name and Size describe the file that follows. Name also chooses the exam.
	Name string
	Size int64
	// More describes the files that follow that one.
	More []Held
	// Whole is true if the files are all of a project, so that no earlier one is kept.
	Whole bool `json:",omitzero"`
}

// Held describes one file of a version.
type Held struct {
	Name   string
	Size   int64
	SHA256 string
}

// A Reply is the desk's answer. Which fields are set depends on the request.
type Reply struct {
	// Refusal says why the request was not carried out; if Busy, it is worth repeating.
	Refusal string
	Busy    bool

	// Examiner is the user who runs the desk, as the kernel tells the client.
	Examiner string `json:"-"`
	Student  string
	Exam     string
	// Source is the name that the student's file must have.
	Source string
	// Sources are those of all the exams that the desk takes.
	Sources []string
	// Others are the exam's further files, and Provided those that are the examiner's.
	Others, Provided []string
	// Deadline is this student's, or zero. Late is true of a Receipt that missed it.
	Deadline time.Time
	Late     bool
	// LateCounts is true if late work may get some credit.
	LateCounts bool

	Sample  []File
	Receipt *Receipt
	// Holds are all the files of the Receipt's version.
	Holds []Held
	// Checked has Questions, if the exam does.
	Checked *result.Result
}

// A File is one that pesetup hands out, or that a student hands in.
type File struct {
	Name    string
	Content []byte
}

// A Receipt describes a version that is safely on disk.
type Receipt struct {
	// Version counts from 1.
	Version int
	Time    time.Time
	// Size and SHA256 are of its first file.
	Size   int
	SHA256 string
}
