package similar

import (
	"slices"
	"strings"

	"grader/grader/result"
	"grader/grader/text"
)

// A Work is one student's answer to one exam or question.
type Work struct {
	Student, Name string
	// Earlier names the class that it is from, and is empty for this one.
	Earlier string
	Files   []result.SourceFile
	// WrongAnswers is equal for programs with the same ones, and empty if there are none to go by.
	WrongAnswers string
}

// ID tells a student of an earlier class from one of this.
func (w *Work) ID() string {
	if w.Earlier == "" {
		return w.Student
	}
	return w.Earlier + "/" + w.Student
}

func (w *Work) sources() (sources []string) {
	for _, file := range w.Files {
		sources = append(sources, text.AsUTF8(string(file.Source)))
	}
	return sources
}

// WorkOf returns the work in a student's result for one task, or nil if it holds no source.
func WorkOf(student result.Summary, task *result.Result) *Work {
	files := task.Submission.Files()
	if !slices.ContainsFunc(files, func(f result.SourceFile) bool { return f.Source != "" }) {
		return nil
	}
	work := &Work{Student: string(student.Student), Name: string(student.Name), Files: files}
	// All programs that crash at once, or print nothing, behave alike.
	if slices.ContainsFunc(task.Cases, func(c result.Case) bool { return c.Verdict == result.Wrong }) && slices.ContainsFunc(task.Cases, printedSomething) {
		work.WrongAnswers = string(task.Behaviour)
	}
	return work
}

func printedSomething(c result.Case) bool {
	_, hunks, _ := strings.Cut(string(c.Diff), "@@")
	return c.Verdict.Passed() || c.Verdict == result.Misformat || strings.Contains(hunks, "\n+")
}
