package lms

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"grader/grader/text"
)

// Options say what to look for in a download.
type Options struct {
	// Exams are all the configured exams, in order.
	Exams []Exam
	// Only, if set, names the one exam whose entries are wanted.
	Only string
	// Roster and Times are paths; either may be empty.
	Roster, Times string
	// Skip lists the grader's own files and folders, which are never a student.
	Skip []string
}

// A Class is everything that was handed in.
type Class struct {
	// Layout is folders, canvas, moodle, blackboard, gradescope, desk or file.
	Layout string
	// Entries are sorted by exam, then by student.
	Entries  []Entry
	Unmarked []Unmarked
	Warnings []string
}

// Unmarked is a file that no Entry stands for.
type Unmarked struct{ File, Reason string }

// Open reads a folder of submissions.
func Open(ctx context.Context, path string, opts Options) (*Class, error) {
	folders, err := os.ReadDir(path)
	if err != nil {
		return nil, fmt.Errorf("%w; name the folder that holds the submissions", err)
	}
	class := &Class{Layout: "folders"}
	for _, exam := range opts.Exams {
		for _, folder := range folders {
			file := filepath.Join(path, folder.Name(), exam.Source)
			info, err := os.Lstat(file)
			if err != nil || !info.Mode().IsRegular() || strings.HasPrefix(folder.Name(), ".") || opts.Only != "" && opts.Only != exam.Name {
				continue
			}
			class.Entries = append(class.Entries, Entry{
				Student: text.AsUTF8(folder.Name()), Exam: exam.Name, File: folder.Name() + "/" + exam.Source,
				Read: func() ([]byte, error) { return os.ReadFile(file) },
			})
		}
	}
	if len(class.Entries) == 0 {
		return nil, fmt.Errorf("%s holds no submissions; give each student a folder", path)
	}
	return class, ctx.Err()
}

// Describe names the layout in words.
func (c *Class) Describe() string { return "a folder per student" }

// Close releases the download. No Entry can be read afterwards.
func (c *Class) Close() error { return nil }
