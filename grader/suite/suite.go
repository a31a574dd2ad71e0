// Package suite reads and writes an exam's folder of cases.
package suite

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"grader/grader/atomicfile"
	"grader/grader/text"
)

// A Case is one input and what it should produce.
type Case struct {
	Name string
	// Path is the input's file, for messages.
	Path            string
	Input, Expected string
	// ExpectedPath is the file that Expected was read from, if any.
	ExpectedPath string
}

const (
	// MostCases is the most that one exam may have.
	MostCases = 20000
	// MaxFileSize bounds each input and expected output.
	MaxFileSize = 16 << 20
)

// A Folder is where one exam's cases are.
type Folder struct {
	FS fs.FS
	// Path names it in messages.
	Path string
	// Parts are the names of a case's inputs; see Bundle.
	Parts []string
	// BinaryParts are read byte for byte, and so is the expected output if BinaryOutput is true.
	BinaryParts  []string
	BinaryOutput bool
	// Warn, if it is set, is told of a file that may have been misread.
	Warn func(string)
}

// Read returns the cases, in the order that people number them. Files that
// are not cases are returned as strays. The error lists every bad file.
func (f Folder) Read() (cases []Case, strays []string, err error) {
	var problems []error
	expected := map[string]string{}
	err = fs.WalkDir(f.FS, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return fmt.Errorf("%s: %w", f.Path, err)
		}
		extension := strings.ToLower(path.Ext(name))
		stem := name[:len(name)-len(extension)]
		switch {
		case name == ".":
		case isLitter(entry.Name()) && entry.IsDir():
			return fs.SkipDir
		case isLitter(entry.Name()):
		case len(cases) > MostCases:
			return fmt.Errorf("%s holds over %d cases; remove some", f.Path, MostCases)
		case entry.IsDir() && f.isCaseFolder(name):
			c, err := f.readFolder(name)
			cases, problems = append(cases, c), append(problems, err)
		case entry.IsDir():
		case f.isCaseFolder(path.Dir(name)):
			if extension == ".out" || extension == ".ans" {
				expected[path.Dir(name)] = name
			} else if !slices.Contains(f.Parts, entry.Name()) {
				strays = append(strays, f.display(name))
			}
		case extension == ".in" || extension == ".txt":
			input, err := f.readInput(name)
			cases, problems = append(cases, Case{Name: stem, Path: f.display(name), Input: input}), append(problems, err)
		case (extension == ".out" || extension == ".ans") && expected[stem] == "":
			expected[stem] = name
		default:
			strays = append(strays, f.display(name))
		}
		return nil
	})
	if err != nil {
		return nil, nil, err
	}
	slices.SortStableFunc(cases, func(a, b Case) int { return naturalOrder(a.Name, b.Name) })
	for i := range cases {
		c := &cases[i]
		if i > 0 && cases[i-1].Name == c.Name {
			problems = append(problems, fmt.Errorf("%s and %s are both the case %q; rename one", cases[i-1].Path, c.Path, c.Name))
		}
		if name, ok := expected[c.Name]; ok {
			c.ExpectedPath = f.display(name)
			c.Expected, err = f.readPart(name, f.BinaryOutput)
			problems = append(problems, err)
			delete(expected, c.Name)
		}
	}
	for _, name := range expected {
		strays = append(strays, f.display(name))
	}
	slices.Sort(strays)
	return cases, strays, errors.Join(problems...)
}

// ReadInput reads one input: a file, or a folder with a file for each part.
func ReadInput(name string, parts []string) (string, error) {
	return Folder{Parts: parts}.ReadInput(name)
}

// ReadInput reads one input, from anywhere, as the folder reads its own.
func (f Folder) ReadInput(name string) (string, error) {
	dir, base := filepath.Dir(filepath.Clean(name)), filepath.Base(name)
	f.FS, f.Path = os.DirFS(dir), dir
	if f.isCaseFolder(base) {
		c, err := f.readFolder(base)
		return c.Input, err
	}
	return f.readInput(base)
}

func isLitter(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasSuffix(name, "~") || name == "__MACOSX" ||
		strings.HasPrefix(strings.ToLower(name), "readme")
}

func (f Folder) display(name string) string { return text.Line(filepath.Join(f.Path, name)) }

func (f Folder) isCaseFolder(dir string) bool {
	return dir != "." && slices.ContainsFunc(f.Parts, func(part string) bool {
		_, err := fs.Stat(f.FS, path.Join(dir, part))
		return err == nil
	})
}

func (f Folder) readFolder(dir string) (Case, error) {
	contents := make([]string, len(f.Parts))
	for i, part := range f.Parts {
		var err error
		if contents[i], err = f.readPart(path.Join(dir, part), slices.Contains(f.BinaryParts, part)); errors.Is(err, fs.ErrNotExist) {
			return Case{Name: dir}, fmt.Errorf("%s has no %s; each case needs %s", f.display(dir), part, strings.Join(f.Parts, " and "))
		} else if err != nil {
			return Case{Name: dir}, err
		}
	}
	return Case{Name: dir, Path: f.display(dir), Input: Bundle(f.Parts, contents)}, nil
}

func (f Folder) readInput(name string) (string, error) {
	data, err := f.readFile(name)
	if err != nil {
		return "", err
	}
	return f.Decode(f.display(name), data)
}

func (f Folder) readPart(name string, isBinary bool) (string, error) {
	data, err := f.readFile(name)
	if err != nil || isBinary {
		return data, err
	}
	return f.asText(f.display(name), data)
}

func (f Folder) readFile(name string) (string, error) {
	info, err := fs.Stat(f.FS, name)
	if err == nil && (!info.Mode().IsRegular() || info.Size() > MaxFileSize) {
		return "", fmt.Errorf("%s is not a plain file of at most %d MB; shorten or remove it", f.display(name), MaxFileSize>>20)
	}
	data, err := fs.ReadFile(f.FS, name)
	if err != nil {
		return "", fmt.Errorf("%s: %w", f.display(name), errors.Unwrap(err))
	}
	return string(data), nil
}

// naturalOrder puts case-2 before case-10.
func naturalOrder(a, b string) int {
	stemA, stemB := strings.TrimRight(a, "0123456789"), strings.TrimRight(b, "0123456789")
	return cmp.Or(cmp.Compare(stemA, stemB), cmp.Compare(len(a), len(b)), cmp.Compare(a, b))
}

// Add writes a case into dir under its own name or, if any file has that, the
// name with a number. The expected output is written only if there is one.
func Add(dir string, c Case) error {
	_, err := Write(dir, c)
	return err
}

// Write is Add, and returns the path of the input.
func Write(dir string, c Case) (string, error) {
	for n := 1; ; n++ {
		stem := filepath.Join(dir, c.Name)
		if n > 1 {
			stem = fmt.Sprintf("%s-%d", stem, n)
		}
		if slices.ContainsFunc([]string{"", ".txt", ".out", ".ans"}, func(extension string) bool {
			_, err := os.Lstat(stem + extension)
			return err == nil
		}) {
			continue
		}
		err := atomicfile.Create(stem+".in", []byte(c.Input))
		if errors.Is(err, fs.ErrExist) {
			continue
		}
		if err != nil || c.Expected == "" {
			return stem + ".in", err
		}
		return stem + ".in", atomicfile.Create(stem+".out", []byte(c.Expected))
	}
}

// ShortestFirst returns the indexes of cases, by the length of their input and
// then of their output.
func ShortestFirst(cases []Case) []int {
	order := make([]int, len(cases))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int {
		return cmp.Or(cmp.Compare(len(cases[a].Input), len(cases[b].Input)), cmp.Compare(len(cases[a].Expected), len(cases[b].Expected)))
	})
	return order
}
