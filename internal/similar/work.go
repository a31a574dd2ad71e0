package similar

import (
	"cmp"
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
	// Folder is where the LMS keeps it, if anywhere. A team's members have the same.
	Folder string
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

// oneForEachTeam sorts works, this class's first, and lets a team's first member stand for it.
func oneForEachTeam(works []*Work) []*Work {
	works = slices.SortedFunc(slices.Values(works), func(a, b *Work) int {
		return cmp.Or(cmp.Compare(a.Earlier, b.Earlier), cmp.Compare(a.Student, b.Student))
	})
	first := map[[2]string]*Work{}
	return slices.DeleteFunc(works, func(w *Work) bool {
		team := [2]string{w.Earlier, w.Folder}
		if first[team] == nil || w.Folder == "" {
			first[team] = w
			return false
		}
		return slices.Equal(w.Files, first[team].Files)
	})
}

// WorkOf returns the work for one task of a whole result, or nil if it holds no source.
func WorkOf(whole, task *result.Result) *Work {
	files := task.Submission.Files()
	if !slices.ContainsFunc(files, func(f result.SourceFile) bool { return f.Source != "" }) {
		return nil
	}
	work := &Work{Student: string(whole.Student), Name: string(whole.Name), Files: files, Folder: string(whole.Submission.Folder)}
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
