package review

import (
	"errors"
	"net/http"
	"slices"
	"strings"

	"grader/grader/diff"
	"grader/grader/override"
	"grader/grader/result"
	"grader/internal/render"
	"grader/internal/review/mask"
	"grader/internal/workspace"
)

// mendedFiles returns a program as the editor opens it, which is with the mend that
// counts. It is nil if there is no one program to edit.
func mendedFiles(r *result.Result) []result.SourceFile {
	if r.MarkedWith.SourceSHA256 == "" || r.Questions != nil {
		return nil
	}
	files := r.Submission.Files()
	if r.Mended == nil {
		return files
	}
	for i, file := range files {
		lines := strings.Split(render.Editable(file.Source), "\n")
		for _, e := range r.Mended.Edits {
			isForFile := len(files) == 1 || e.File == file.Name
			if isForFile && 0 < e.Line && e.Line <= len(lines) {
				lines[e.Line-1] = string(e.Now)
			}
		}
		files[i].Source = result.Source(strings.Join(lines, "\n"))
	}
	return files
}

// copyOf returns the files that a marker has edited, without what the editor did to them.
func (s *Server) copyOf(v view, r *result.Result, edited []string) (files []result.SourceFile, err error) {
	own, opened := r.Submission.Files(), mendedFiles(r)
	if len(edited) != len(opened) {
		return nil, workspace.Usage(errors.New("the program's files have changed; load the page again"))
	}
	var originals []string
	for _, file := range slices.Concat(own, opened) {
		originals = append(originals, string(file.Source))
	}
	hasOwnEdges := strings.Contains(strings.Join(originals, ""), mask.Edge)
	for i, source := range edited {
		if v.Anonymous {
			source = s.masks.of(v.items).Restore(source, string(r.Student), originals...)
		}
		if v.Anonymous && !hasOwnEdges && strings.Contains(source, mask.Edge) {
			return nil, workspace.Usage(errors.New("a hidden name has been changed; keep it whole, with its " + mask.Edge + " at both ends, or delete all of it"))
		}
		files = append(files, result.SourceFile{Name: own[i].Name, Source: inOwnEncoding(own[i].Source, source)})
	}
	return files, nil
}

// inOwnEncoding gives a copy back the bytes of each line that the marker has not changed.
func inOwnEncoding(own result.Source, edited string) result.Source {
	was, lines := strings.Split(string(own), "\n"), strings.Split(render.Editable(own), "\n")
	if len(was) != len(lines) {
		return result.Source(edited)
	}
	for _, c := range slices.Backward(diff.Changes(lines, strings.Split(edited, "\n"))) {
		was = slices.Replace(was, c.Start, c.Start+c.Removed, c.Added...)
	}
	return result.Source(strings.Join(was, "\n"))
}

// try marks a copy, and records nothing.
func (s *Server) try(r *http.Request, v view) (said reply, err error) {
	asked, err := readRequest(r)
	if err != nil {
		return said, err
	}
	items, err := v.seen(asked)
	if err != nil {
		return said, err
	}
	said.Student = items[0].Student
	if asked.Files == nil {
		return said, workspace.Usage(errors.New("the request has no copy; load the page again"))
	}
	p, err := s.proposal(v, asked, override.Override{}, items[0])
	if err != nil {
		return said, err
	}
	trial, err := s.session.Try(r.Context(), items[0], p)
	if err != nil {
		return said, err
	}
	said.Page = render.ReviewTrial{Result: trial.After, Copy: trial.Copy, Failure: trial.Failure}
	return said, nil
}
