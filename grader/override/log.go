package override

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"grader/grader/atomicfile"
	"grader/grader/filelock"
	"grader/grader/yamlfile"
)

// largestFile holds about a quarter of a million decisions.
const largestFile = 64 << 20

const newFile = `# The examiner's decisions, oldest first. Edit or delete any, then run the grader again.
format: 1
overrides:
`

// A Log is the file of decisions. It parses the file only when someone else has
// changed it, and changes no line that people wrote there.
type Log struct {
	Path string
	text string
	all  []Override
	// lines has the first line of each decision, from 0.
	lines []int
	// file is what was parsed, if its text is not yet fit to add to. Otherwise
	// indent is what stands before each decision's dash.
	file   *yamlfile.File
	indent string
}

// Load reads the decisions at path, oldest first. A missing file holds none.
func Load(path string) ([]Override, error) { return (&Log{Path: path}).Read() }

// Append adds a decision to the file at path, keeping what people wrote there.
func Append(path string, o Override) error { return (&Log{Path: path}).Append(o) }

// Read returns the decisions as they are on disk. They must not be changed.
func (l *Log) Read() ([]Override, error) {
	data, err := os.ReadFile(l.Path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	if len(data) == 0 || string(data) != l.text {
		err = l.parse(data)
		return slices.Clip(l.all), err
	}
	return slices.Clip(l.all), nil
}

func (l *Log) parse(data []byte) error {
	*l = Log{Path: l.Path}
	f, err := yamlfile.ParseUpTo(largestFile, l.Path, data)
	if err != nil {
		return err
	}
	var list *yaml.Node
	f.Mapping(f.Root, yamlfile.Fields{
		"format": func(node *yaml.Node) {
			if node.Value != "1" {
				f.Fail(node, "this grader reads format 1 only; use the grader that wrote the file")
			}
		},
		"overrides": func(node *yaml.Node) {
			list = node
			f.List(node, func(item *yaml.Node) { l.all, l.lines = append(l.all, read(f, item)), append(l.lines, item.Line-1) })
		},
	})
	if err := f.Err(); err != nil {
		return err
	}
	if l.text, l.file = string(data), f; list != nil && list == f.Root.Content[len(f.Root.Content)-1] && f.Root.Style == 0 && l.isPlain(list) {
		l.file = nil
	}
	return nil
}

var entryStart = regexp.MustCompile(`^( *)- +\S`)

// isPlain reports whether the file ends in a list to which lines can be added.
func (l *Log) isPlain(list *yaml.Node) bool {
	if l.text != l.file.Text || !strings.HasSuffix(l.text, "\n") || strings.Contains(l.text, "\n...") || strings.LastIndex(l.text, "\n---") > strings.Index(l.text, "overrides:") {
		return false
	}
	lines := strings.Split(l.text, "\n")
	if l.indent = "  "; len(l.all) == 0 {
		return list.Kind == yaml.ScalarNode && list.Value == "" && !strings.HasPrefix(lines[list.Line-1], " ")
	}
	for _, line := range l.lines {
		m := entryStart.FindStringSubmatch(lines[min(line, len(lines)-1)])
		if m == nil {
			return false
		}
		l.indent = m[1]
	}
	return true
}

// makePlain lays the file out afresh, with its comments, and with the decisions last.
func (l *Log) makePlain() error {
	f := l.file
	if f.Root == nil {
		return l.parse([]byte(strings.TrimLeft(f.Text+"\n", "\n") + newFile))
	}
	key, list := &yaml.Node{Kind: yaml.ScalarNode, Value: "overrides"}, &yaml.Node{}
	for i := 0; i < len(f.Root.Content); i += 2 {
		if f.Root.Content[i].Value == "overrides" {
			key, list = f.Root.Content[i], f.Root.Content[i+1]
			f.Root.Content = slices.Delete(f.Root.Content, i, i+2)
		}
	}
	key.LineComment, list.LineComment = cmp.Or(key.LineComment, list.LineComment), ""
	if list.Kind == yaml.MappingNode {
		list = &yaml.Node{Content: []*yaml.Node{list}}
	}
	if list.Kind, list.Tag, list.Value, list.Style = yaml.SequenceNode, "", "", 0; len(list.Content) == 0 {
		list.Kind = yaml.ScalarNode
	}
	f.Root.Style, f.Root.Content = 0, append(f.Root.Content, key, list)
	text, err := encode(f.Document)
	if err = cmp.Or(err, l.parse([]byte(text))); err == nil && l.file != nil {
		err = fmt.Errorf("%s is laid out so that nothing can be added; start each decision with `- student:` under `overrides:`", l.Path)
	}
	return err
}

func encode[T any](value T) (string, error) {
	var out strings.Builder
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	err := errors.Join(encoder.Encode(value), encoder.Close())
	return out.String(), err
}

// change has edit alter the text, under the file's lock, and returns once that is on disk.
func (l *Log) change(edit func() error) error {
	lock, err := lockFile(l.Path)
	if err != nil {
		return err
	}
	defer lock.Close()
	if _, err = l.Read(); err == nil && l.file != nil {
		err = l.makePlain()
	}
	if err == nil {
		err = edit()
	}
	if err == nil && len(l.text) > largestFile {
		err = fmt.Errorf("%s would be over %d MB; delete the decisions on earlier exams", l.Path, largestFile>>20)
	}
	if err == nil {
		err = atomicfile.WriteDurably(l.Path, []byte(l.text))
	}
	if err != nil {
		*l = Log{Path: l.Path}
	}
	return err
}

// Append adds decisions, all or none.
func (l *Log) Append(decisions ...Override) error {
	return l.change(func() error {
		line := strings.Count(l.text, "\n")
		var added strings.Builder
		for _, o := range decisions {
			entry, err := encode([]Override{o})
			if err != nil {
				return err
			}
			o.Origin = fmt.Sprintf("%s:%d", l.Path, line+1)
			l.all, l.lines = append(l.all, o), append(l.lines, line)
			for part := range strings.Lines(entry) {
				added.WriteString(l.indent + part)
				line++
			}
		}
		l.text += added.String()
		return nil
	})
}

// Remove deletes the last decision with each ID, but none of the comments around it.
// The grader itself deletes none: it adds an entry with Undo.
func (l *Log) Remove(ids ...string) error {
	return l.change(func() error {
		lines := strings.SplitAfter(l.text, "\n")
		l.all, l.lines, ids = slices.Clone(l.all), slices.Clone(l.lines), slices.Clone(ids)
		for i := len(l.all) - 1; i >= 0 && len(ids) > 0; i-- {
			at := slices.Index(ids, l.all[i].ID())
			if at < 0 {
				continue
			}
			start, end := l.lines[i], len(lines)
			if i+1 < len(l.lines) {
				end = l.lines[i+1]
			}
			for trimmed := ""; trimmed == "" || trimmed[0] == '#'; end-- {
				trimmed = strings.TrimSpace(lines[end-1])
			}
			if end++; anchor.MatchString(strings.Join(lines[start:end], "")) {
				return fmt.Errorf("%s: other decisions may refer to this one; delete it by hand", l.all[i].Origin)
			}
			lines, ids = slices.Delete(lines, start, end), slices.Delete(ids, at, at+1)
			l.all, l.lines = slices.Delete(l.all, i, i+1), slices.Delete(l.lines, i, i+1)
			for later := i; later < len(l.all); later++ {
				l.lines[later] -= end - start
				l.all[later].Origin = fmt.Sprintf("%s:%d", l.Path, l.lines[later]+1)
			}
		}
		l.text = strings.Join(lines, "")
		return nil
	})
}

var anchor = regexp.MustCompile(`(?m)^[ -]*(\w+: +)?&\w`)

// lockFile holds the file itself, and not its folder, which may be the reports'.
// Each change puts a new file in its place, so the lock may need taking again.
func lockFile(path string) (*os.File, error) {
	for {
		if _, err := os.Lstat(path); err != nil {
			if err := atomicfile.Create(path, nil); err != nil && !errors.Is(err, fs.ErrExist) {
				return nil, err
			}
		}
		lock, err := filelock.Lock(path, true)
		if err != nil {
			return nil, err
		}
		held, _ := lock.Stat()
		if current, err := os.Stat(path); err == nil && os.SameFile(held, current) {
			return lock, nil
		}
		lock.Close()
	}
}
