package exam

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"grader/grader/cc"
	"grader/grader/config"
	"grader/grader/csource"
	"grader/grader/result"
	"grader/grader/sandbox"
	"grader/grader/suite"
	"grader/internal/c/project"
)

func readFile(role string, file *config.Program) ([]byte, error) {
	data, err := os.ReadFile(file.Path)
	switch {
	case err != nil:
		return nil, fmt.Errorf("%s: cannot read the %s %s (%w); give a path from the folder of %s", file.Origin, role, file.Path, errors.Unwrap(err), config.FileName)
	case len(data) > suite.MaxFileSize:
		return nil, fmt.Errorf("%s: the %s %s is over %d MB; make it smaller", file.Origin, role, file.Path, suite.MaxFileSize>>20)
	}
	return data, nil
}

func (e *Exam) readProvided() error {
	for _, file := range e.Provided {
		data, err := readFile("provided file", file)
		if err != nil {
			return err
		}
		content := string(data)
		isText := !cc.IsBinary(cc.Normalise(data)) && (utf8.Valid(data) && !strings.Contains(content, "\x00") || isCode(file.Name()))
		if isText && !e.IsBinary(file.Name()) {
			content = cc.Normalise(data)
		}
		if read := (sandbox.File{Name: file.Name(), Content: content}); isCode(read.Name) {
			e.given = append(e.given, read)
		} else {
			e.data = append(e.data, read)
		}
	}
	return nil
}

func isCode(name string) bool {
	return slices.Contains([]string{".c", ".h", ".o", ".inc"}, filepath.Ext(name))
}

// Handouts returns the provided headers, and the files that the settings name for students.
func (e *Exam) Handouts() (files []sandbox.File, err error) {
	for _, file := range e.Exam.Handouts {
		data, err := readFile("handout", file)
		if err != nil {
			return nil, err
		}
		files = append(files, sandbox.File{Name: file.Name(), Content: string(data)})
	}
	for _, file := range e.given {
		if strings.HasSuffix(file.Name, ".h") && !hasFile(files, file.Name) {
			files = append(files, file)
		}
	}
	return files, nil
}

func hasFile(files []sandbox.File, name string) bool {
	return slices.ContainsFunc(files, func(f sandbox.File) bool { return f.Name == name })
}

// readUnit reads one of the examiner's programs, with the headers beside it that
// it includes. It returns the path of each of the unit's files too.
func readUnit(role string, listed []*config.Program, given []sandbox.File) (unit cc.Unit, paths []string, err error) {
	var files []sandbox.File
	for i := 0; i < len(listed); i++ {
		data, err := readFile(role, listed[i])
		if err != nil {
			return unit, nil, err
		}
		file := sandbox.File{Name: project.FileName(listed[i].Name()), Content: cc.Normalise(data)}
		files, paths = append(files, file), append(paths, listed[i].Path)
		for _, name := range csource.Includes(file.Content) {
			header := &config.Program{Path: filepath.Join(filepath.Dir(listed[i].Path), name), Origin: listed[i].Origin}
			known := hasFile(given, header.Name()) || slices.ContainsFunc(listed, func(other *config.Program) bool { return other.Name() == header.Name() })
			if _, err := os.Stat(header.Path); err == nil && !known {
				listed = append(slices.Clip(listed), header)
			}
		}
	}
	return cc.Unit{Name: strings.TrimSuffix(files[0].Name, ".c") + ".c", Source: files[0].Content, Own: files[1:], Given: given}, paths, nil
}

// solution is readUnit for a program that answers the exam. It takes the student's
// file name if provided code includes that.
func (e *Exam) solution(role string, listed []*config.Program) (cc.Unit, []string, error) {
	unit, paths, err := readUnit(role, listed, e.given)
	if slices.Contains(csource.Includes(cc.Unit{Given: e.given}.Text()), e.Source) {
		unit.Name = e.Source
	}
	unit.Flags = e.Flags
	return unit, paths, err
}

// helper is readUnit for any other. A course's strict flags are not meant for these.
func helper(role string, listed []*config.Program) (cc.Unit, []string, error) {
	unit, paths, err := readUnit(role, listed, nil)
	unit.Flags = []string{"-std=gnu17", "-O1"}
	return unit, paths, err
}

// UnitOf returns a student's files as the exam has them compiled.
func (e *Exam) UnitOf(files []result.SourceFile) cc.Unit {
	unit := e.Unit(string(files[0].Source))
	if e.IsProject() {
		unit.Name = cmp.Or(files[0].Name, unit.Name)
	}
	for _, file := range files[1:] {
		unit.Own = append(unit.Own, sandbox.File{Name: file.Name, Content: string(file.Source)})
	}
	return unit
}
