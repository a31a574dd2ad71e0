package submission

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"grader/grader/cc"
	"grader/grader/config"
	"grader/grader/exam"
	"grader/grader/lms"
	"grader/grader/result"
	"grader/grader/text"
	"grader/internal/c/project"
)

// ReadFiles returns an entry's files as gcc should see them, the first of them
// under the given name unless it leads a project, and a digest of them as they were handed in.
func ReadFiles(entry lms.Entry, name string) (files []result.SourceFile, digest string, err error) {
	var digests []string
	for _, file := range append([]lms.Companion{{Name: cmp.Or(entry.BuiltAs, name), Read: entry.Read}}, entry.Others...) {
		data, err := file.Read()
		if err != nil {
			return nil, "", err
		}
		files, digests = append(files, result.SourceFile{Name: file.Name, Source: result.Source(cc.Normalise(data))}), append(digests, exam.Digest(string(data)))
	}
	return files, digestOf(digests), nil
}

// digestOf leaves a single digest as it is, so that it matches the desk's receipt.
func digestOf(digests []string) string {
	if len(digests) == 1 {
		return digests[0]
	}
	return exam.Digest(strings.Join(digests, " "))
}

// keepSources puts into the report those of the files that are text.
func (m *Marker) keepSources(files []result.SourceFile, s *result.Submission) {
	kept := slices.Clone(files)
	for i, file := range kept {
		if cc.IsBinary(string(file.Source)) {
			kept[i].Source = ""
		}
	}
	s.Source = kept[0].Source
	if m.exam.Function != nil {
		s.Function = m.exam.Function.Name
	}
	if len(kept) > 1 {
		s.Others = kept[1:]
	}
	if len(kept) > 1 || m.exam.Unit("").Given != nil || m.exam.IsProject() {
		s.Name = kept[0].Name
	}
}

// withSpareFiles adds the files that the exam does not ask for, if the program builds only
// with them. The answer then counts as misnamed, so it gets a would-be mark and a review.
func (m *Marker) withSpareFiles(ctx context.Context, entry lms.Entry) lms.Entry {
	if entry.Spare == nil {
		return entry
	}
	builds := func(entry lms.Entry) bool {
		files, _, err := ReadFiles(entry, m.exam.FileName())
		if err != nil {
			return false
		}
		unit := m.exam.UnitOf(files)
		runners := m.machine.Runners(m.exam.Name + unit.Text())
		defer runners.Save()
		build, err := runners.Compiler.Compile(ctx, unit)
		return err == nil && build.Failure == ""
	}
	whole := entry
	whole.Others = slices.Concat(entry.Others, entry.Spare)
	if builds(entry) || !builds(whole) {
		return entry
	}
	var names []string
	for _, file := range entry.Spare {
		names = append(names, file.Name)
	}
	whole.LeftOut = slices.DeleteFunc(slices.Clone(entry.LeftOut), func(name string) bool { return slices.Contains(names, project.FileName(name)) })
	whole.Misnamed = strings.TrimSpace(fmt.Sprintf("%s The program builds only with %s, which the exam does not ask for.", entry.Misnamed, strings.Join(names, " and ")))
	return whole
}

func noteMissing(names []string, r *result.Result) {
	missing := fmt.Sprintf("No %s was handed in.", strings.Join(names, " or "))
	switch {
	case len(names) == 0:
	case r.Findings.CompileError != "":
		r.Findings.CompileError = result.Text(missing+" ") + r.Findings.CompileError
	default:
		r.Findings.Doubts = append(r.Findings.Doubts, result.Text(missing+" The program builds without it."))
	}
}

func noteLeftOut(settings *config.Exam, names []string, r *result.Result) {
	var copies, others []string
	for _, name := range names {
		if slices.ContainsFunc(settings.Tasks(), func(task *config.Exam) bool {
			return slices.ContainsFunc(task.Provided, func(file *config.Program) bool { return file.Name() == name })
		}) {
			copies = append(copies, name)
		} else {
			others = append(others, text.Line(name))
		}
	}
	if copies != nil {
		r.Notes = append(r.Notes, result.Text("The examiner's own copy was used in place of: "+strings.Join(copies, ", ")+"."))
	}
	if others != nil {
		r.Notes = append(r.Notes, result.Text("Handed in, but not asked for and so not marked: "+strings.Join(others, ", ")+"."))
	}
}
