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
)

type request struct {
	Op string
	// Name and Size describe the file that follows. Name also chooses the exam.
	Name string
	Size int64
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
	// Deadline is this student's, or zero.
	Deadline time.Time

	Sample  []File
	Receipt *Receipt
	Checked *result.Result
}

// A File is one that pesetup hands out.
type File struct {
	Name    string
	Content []byte
}

// A Receipt describes a version that is safely on disk.
type Receipt struct {
	// Version counts from 1.
	Version int
	Time    time.Time
	Size    int
	SHA256  string
}
