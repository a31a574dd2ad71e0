package config

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"grader/grader/yamlfile"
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
	return func(node *yaml.Node) { yamlfile.Values(f, target, fileFrom(f, node))(node) }
}

// firstAndRest reads a setting that is one file or several, of which a C file comes first.
func firstAndRest[T any](f *yamlfile.File, first *T, rest *[]T, parse func(*yaml.Node) func(string) (T, error), name func(T) string) func(*yaml.Node) {
	return func(node *yaml.Node) {
		var all []T
		var none T
		yamlfile.Values(f, &all, parse(node))(node)
		if *first, *rest = none, nil; len(all) == 0 {
			return
		}
		at := max(slices.IndexFunc(all, func(file T) bool { return !strings.HasSuffix(name(file), ".h") }), 0)
		if *first = all[at]; len(all) > 1 {
			*rest = slices.Delete(all, at, at+1)
		}
	}
}

// checkFiles looks for two files that would need the same name.
func (e *Exam) checkFiles() error {
	if strings.HasSuffix(e.Source, ".h") {
		return errors.New("`source:` names only headers; add the C file")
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
	known := slices.Concat([]string{Stdout}, e.OutputFiles, slices.DeleteFunc(slices.Clone(e.Input), IsArguments))
	for _, file := range e.Provided {
		known = append(known, file.Name())
	}
	for _, name := range e.Binary {
		if !slices.Contains(known, name) {
			return fmt.Errorf("`binary:` names %s, which is no input or output; choose from %s", name, strings.Join(known, ", "))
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
	case !isPlainFileName(s):
		return "", fmt.Errorf("%q is not stderr or a plain file name; write it like out.txt, with no folder or spaces", s)
	}
	return s, nil
}
