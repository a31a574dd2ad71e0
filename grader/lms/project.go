package lms

import (
	"cmp"
	"fmt"
	"slices"

	"grader/grader/csource"
	"grader/grader/lms/tree"
	"grader/internal/c/project"
	"grader/internal/cases/cover"
)

// anySource is the Source of a project, whose files may have any names.
const anySource = "*.c"

// mostProjectFiles is how many C files and headers one project may have.
const mostProjectFiles = 200

func (e Exam) isProject() bool { return e.Source == anySource }

// wanted says what a student should have handed in.
func (e Exam) wanted() string {
	if e.isProject() {
		return "C file"
	}
	return e.Source
}

// An assembly is a version's files as one project.
type assembly struct {
	project.Plan
	files []file
}

// projectCandidates returns, for each project, the file of v that leads it.
func (in *intake) projectCandidates(v *version) (found []candidate) {
	for i, exam := range in.Exams {
		if !exam.isProject() {
			continue
		}
		files := in.projectFiles(v, exam)
		whole := &assembly{files: files}
		if len(files) <= mostProjectFiles {
			whole.Plan = project.Assemble(asProjectFiles(files), exam.GivesMain)
		} else {
			whole.Built = []int{0}
		}
		if whole.Built == nil {
			continue
		}
		c := candidate{file: files[whole.Built[0]], version: v, forExam: i, project: whole}
		// An upload with no main may only correct one file, so it displaces no whole program.
		if !exam.GivesMain && !csource.Defines(c.text(), "main") {
			c.fit = closeName
		}
		found = append(found, c)
	}
	return found
}

// projectFiles returns the C files and headers of v, and whatever else they include,
// apart from those that are another exam's. Of two uploads of a file it has the later.
func (in *intake) projectFiles(v *version, exam Exam) (files []file) {
	own := slices.DeleteFunc(slices.Clone(v.files), func(f file) bool {
		isAnothers := in.isExact(f.given) || in.isSupporting(f.given) || f.exam != "" && f.exam != exam.Name && f.exam != exam.of
		isReplaced := slices.ContainsFunc(v.files, func(later file) bool { return later.given == f.given && later.upload > f.upload })
		return f.Kind != tree.File || isAnothers || isReplaced
	})
	var included []string
	for _, f := range own {
		if project.IsCode(f.given) && len(files) <= mostProjectFiles {
			files, included = append(files, f), append(included, csource.Includes(f.text())...)
		}
	}
	for _, f := range own {
		isIncluded := slices.ContainsFunc(included, func(name string) bool { return project.FileName(name) == project.FileName(f.given) })
		if isIncluded && !project.IsCode(f.given) {
			files = append(files, f)
		}
	}
	return files
}

func asProjectFiles(files []file) (read []project.File) {
	for _, f := range files {
		read = append(read, project.File{Path: f.ownPath(), Text: f.text()})
	}
	return read
}

// fillProject gives an entry all of a project, and returns the files that it accounts for.
func fillProject(entry *Entry, c candidate) (taken []*tree.Node) {
	whole := c.project
	for _, f := range whole.files {
		taken = append(taken, f.Node)
	}
	if len(whole.files) > mostProjectFiles {
		entry.Read = func() ([]byte, error) {
			return nil, fmt.Errorf("there are over %d C files and headers; remove those that are not the program's, and run again", mostProjectFiles)
		}
		return taken
	}
	entry.Notes, entry.Doubts = whole.Notes, append(entry.Doubts, whole.Doubts...)
	for i, at := range whole.Built {
		var one Entry
		describe(&one, candidate{file: whole.files[at], fit: rightName}, Exam{})
		entry.Unusable = cmp.Or(entry.Unusable, one.Unusable)
		if i == 0 {
			entry.BuiltAs, entry.Read = whole.Names[i], one.Read
		} else {
			entry.Others = append(entry.Others, Companion{whole.Names[i], one.Read})
		}
	}
	if entry.Unusable != "" {
		entry.Read, entry.Others = nil, nil
	}
	return taken
}

// isOneProject reports whether a folder's C files are parts of one program, and not one for each student.
func (in *intake) isOneProject(l level) bool {
	if !slices.ContainsFunc(in.Exams, func(e Exam) bool { return e.isProject() && !e.GivesMain }) {
		return false
	}
	mains := 0
	for _, n := range l.sources[:min(len(l.sources), mostProjectFiles)] {
		mains += cover.Bit(csource.Defines(file{Node: n}.text(), "main"))
	}
	return mains < len(l.sources) && mains <= (len(l.sources)+1)/2
}
