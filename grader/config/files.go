package config

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"grader/grader/yamlfile"
	"grader/internal/words"
)

// Name returns the name under which programs find the file.
func (p *Program) Name() string { return filepath.Base(p.Path) }

func fileFrom(f *yamlfile.File, node *yaml.Node) func(string) (*Program, error) {
	return func(path string) (*Program, error) {
		path, err := pathFrom(f)(path)
		return &Program{Path: path, Origin: f.Position(node)}, err
	}
}

func programField(f *yamlfile.File, target **Program) func(*yaml.Node) {
	return func(node *yaml.Node) { yamlfile.Value(f, target, fileFrom(f, node))(node) }
}

func programsField(f *yamlfile.File, target *[]*Program) func(*yaml.Node) {
	return func(node *yaml.Node) {
		var matches [][]*Program
		yamlfile.Values(f, &matches, filesFrom(f, node))(node)
		*target = slices.Concat(matches...)
	}
}

// filesFrom reads a path, or a pattern with a star in its last part.
func filesFrom(f *yamlfile.File, node *yaml.Node) func(string) ([]*Program, error) {
	return func(pattern string) (files []*Program, err error) {
		file, err := fileFrom(f, node)(pattern)
		if err != nil || !strings.Contains(file.Name(), "*") {
			return []*Program{file}, err
		}
		dir := filepath.Dir(file.Path)
		names, _ := fs.Glob(os.DirFS(dir), file.Name())
		for _, name := range names {
			if !strings.HasPrefix(name, ".") {
				files = append(files, &Program{Path: filepath.Join(dir, name), Origin: file.Origin})
			}
		}
		if files == nil {
			return nil, fmt.Errorf("no file matches %s; give a pattern such as \"model/*.c\", from the folder of %s", pattern, FileName)
		}
		return files, nil
	}
}

// firstAndRest splits a setting that is one file or several, of which a C file comes first.
func firstAndRest[T any](all []T, name func(T) string) (first T, rest []T) {
	if len(all) == 0 {
		return first, nil
	}
	at := max(slices.IndexFunc(all, func(file T) bool { return !strings.HasSuffix(name(file), ".h") }), 0)
	return all[at], slices.Concat(all[:at], all[at+1:])
}

func (e *Exam) sourceField(f *yamlfile.File) func(*yaml.Node) {
	return func(node *yaml.Node) {
		var names []string
		yamlfile.Values(f, &names, parseSourceName)(node)
		e.Source, e.OtherSources = firstAndRest(names, filepath.Base)
	}
}

func (e *Exam) modelField(f *yamlfile.File) func(*yaml.Node) {
	return func(node *yaml.Node) {
		var files []*Program
		programsField(f, &files)(node)
		files = slices.DeleteFunc(files, func(file *Program) bool { return file == nil })
		e.Model, e.ModelOthers = firstAndRest(files, (*Program).Name)
	}
}

// checkFiles looks for two files that would need the same name.
func (e *Exam) checkFiles() error {
	if strings.HasSuffix(e.Source, ".h") {
		return errors.New("`source:` names only headers; add the C file")
	}
	if len(e.OtherSources) > 0 && slices.Contains(e.Sources(), AnySource) {
		return errors.New("`source: \"*.c\"` takes every C file and header; list nothing beside it")
	}
	owners := map[string]string{}
	claim := func(key, name string) error {
		if other := owners[name]; other != "" && !(other == "input" && key == "output_files") {
			return fmt.Errorf("`%s:` and `%s:` both have %s; keep one", other, key, name)
		}
		owners[name] = key
		return nil
	}
	var problems []error
	for _, name := range e.Sources() {
		problems = append(problems, claim("source", name))
	}
	for _, file := range e.Provided {
		if problems = append(problems, claim("provided", file.Name())); !isPlainFileName(file.Name()) {
			return fmt.Errorf("the provided file %q needs a plain name, with no spaces; rename it", file.Name())
		}
	}
	for _, name := range e.InputFiles() {
		problems = append(problems, claim("input", name))
	}
	for _, name := range e.OutputFiles {
		problems = append(problems, claim("output_files", name))
	}
	return cmp.Or(problems...)
}

func (e *Exam) checkBinary() error {
	// A name that has been refused is left empty, and has had its own error.
	if slices.Contains(e.OutputFiles, "") || slices.Contains(e.Input, "") {
		return nil
	}
	known := slices.Concat([]string{Stdout}, e.OutputFiles, slices.DeleteFunc(slices.Clone(e.Input), IsArguments))
	for _, file := range e.Provided {
		known = append(known, file.Name())
	}
	for _, name := range e.Binary {
		if !slices.ContainsFunc(known, func(other string) bool { return covers(name, other) }) {
			return fmt.Errorf("`binary:` names %s, which is no input or output; choose from %s", name, words.Some(known))
		}
	}
	if binary := e.BinaryInputs(); len(binary) > 0 && e.InputFormat != nil {
		return fmt.Errorf("an `input_format` describes text, and %s is binary; remove it, and make cases with a `generator:`", binary[0])
	}
	return nil
}

func parseOutputName(s string) (string, error) {
	switch {
	case strings.EqualFold(s, Stderr):
		return Stderr, nil
	case strings.EqualFold(s, "stdout"):
		return "", errors.New("standard output is always judged; list only files, and stderr")
	case !isPlainFileName(strings.ReplaceAll(s, "*", "x")):
		return "", fmt.Errorf("%q is not stderr or a plain file name; write it like out.txt or \"*.jpg\", with no folder or spaces", s)
	}
	return s, nil
}

// IsPattern reports whether an entry of OutputFiles stands for any number of files.
func IsPattern(name string) bool { return strings.Contains(name, "*") }

// HasOutputPattern reports whether the names of the files to be written depend on the case.
func (e *Exam) HasOutputPattern() bool { return slices.ContainsFunc(e.OutputFiles, IsPattern) }

// IsBinary reports whether an input, an output or a provided file is taken byte for byte.
func (e *Exam) IsBinary(name string) bool {
	return slices.ContainsFunc(e.Binary, func(entry string) bool { return covers(entry, name) })
}

// covers reports whether an entry of `binary:` has a name. A pattern has only files.
func covers(entry, name string) bool {
	isFile := !slices.Contains([]string{Stdin, Stdout, Stderr}, name) && !IsArguments(name)
	return entry == name || isFile && IsPattern(entry) && Matches(entry, name)
}
