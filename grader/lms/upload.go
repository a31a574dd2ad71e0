package lms

import (
	"slices"
	"time"

	"grader/internal/lms/stamp"
)

// An Upload is one student's work, of which the LMS has said whose it is and when it came.
// The student chose every name in it, so none is taken for the sign of a download.
type Upload struct {
	// IDs has the student's id, and then any aliases. Those of a group are all its members'.
	IDs []string
	// At is zero if there is no record. Earlier are the times of uploads that this one replaces.
	At      time.Time
	Earlier []time.Time
}

func (in *intake) readUpload() {
	in.saw(layoutFolders, "one student's upload")
	in.OneStudent = true
	s := in.student(in.Upload.IDs[0])
	s.alias(in.Upload.IDs[1:]...)
	for _, at := range in.Upload.Earlier {
		s.records = append(s.records, record{stamp: stamp.Stamp{Time: at, Zoned: true}})
	}
	in.add(s.version(stamp.Stamp{Time: in.Upload.At, Zoned: true}, false), file{Node: in.files.Root})
}

// onlyExams returns those that Only names.
func (o Options) onlyExams() []Exam {
	return slices.DeleteFunc(slices.Clone(o.Exams), func(exam Exam) bool { return exam.whole() != o.Only })
}
