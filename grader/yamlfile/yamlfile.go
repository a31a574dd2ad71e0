// Package yamlfile reads YAML that people edit. It gathers every mistake, each
// with its file, line and remedy, where yaml.v3's decoder would stop at the
// first or quietly read 1.9 as 1.
package yamlfile

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/xrash/smetrics"
	"gopkg.in/yaml.v3"

	"grader/grader/text"
)

// A File is a document being read.
type File struct {
	Path string
	Text string
	// Document and its Root are nil if the file holds nothing but comments.
	Document, Root *yaml.Node
	mistakes       []string
}

// Fields says what to do with the value of each key that a mapping may have.
type Fields map[string]func(*yaml.Node)

// Parse reads a document of up to 4 MB, in any common encoding.
func Parse(path string, data []byte) (*File, error) { return ParseUpTo(4<<20, path, data) }

// ParseUpTo is Parse with another limit, in bytes.
func ParseUpTo(maxSize int, path string, data []byte) (*File, error) {
	if len(data) > maxSize {
		return nil, fmt.Errorf("%s is over %d MB; is it the right file?", path, maxSize>>20)
	}
	file := &File{Path: path, Text: text.Decode(data)}
	decoder := yaml.NewDecoder(strings.NewReader(plainly(file.Text)))
	for {
		var document yaml.Node
		if err := decoder.Decode(&document); err == io.EOF {
			return file, nil
		} else if err != nil {
			return nil, syntaxError(path, err)
		}
		if root := document.Content[0]; !isNull(root) && file.Root != nil {
			return nil, fmt.Errorf("%s:%d: a second document starts here; remove the --- line", path, document.Line)
		} else if !isNull(root) {
			file.Document, file.Root = &document, root
		}
	}
}

var (
	newerVersion = regexp.MustCompile(`(?m)^%YAML 1\.[2-9]`)
	// upToValue is a line's indent, and its key with the blanks around the colon.
	upToValue = regexp.MustCompile(`(?m)^[\pZ-]*(?:[^\n:#]*:\pZ*)?`)
	oddSpace  = regexp.MustCompile(`[^\PZ ]`)
)

// plainly undoes what yaml.v3 refuses though it means nothing: a newer version's
// number, and the no-break spaces that come with text pasted from a web page.
func plainly(source string) string {
	source = newerVersion.ReplaceAllString(source, "%YAML 1.1")
	return upToValue.ReplaceAllStringFunc(source, func(start string) string { return oddSpace.ReplaceAllString(start, " ") })
}

func syntaxError(path string, err error) error {
	line, message := "1", strings.TrimPrefix(err.Error(), "yaml: ")
	if rest, ok := strings.CutPrefix(message, "line "); ok {
		line, message, _ = strings.Cut(rest, ": ")
	}
	return fmt.Errorf("%s:%s: %s; indent with spaces, not tabs, put a space after each colon, and quote text that holds punctuation",
		path, line, text.Line(message))
}

// Position returns the file and line of a node.
func (f *File) Position(node *yaml.Node) string { return fmt.Sprintf("%s:%d", f.Path, node.Line) }

// Fail records a mistake at a node.
func (f *File) Fail(node *yaml.Node, message string) {
	if mistake := f.Position(node) + ": " + text.Line(message); !slices.Contains(f.mistakes, mistake) {
		f.mistakes = append(f.mistakes, mistake)
	}
}

// Err returns the mistakes so far, one a line.
func (f *File) Err() error {
	if len(f.mistakes) == 0 {
		return nil
	}
	return errors.New(strings.Join(f.mistakes, "\n"))
}

// Pairs visits each key of a mapping, with its value. Nothing counts as empty.
// What `<<: *anchor` brings in gives way to the mapping's own keys.
func (f *File) Pairs(node *yaml.Node, visit func(key, value *yaml.Node)) {
	visited, read := map[string]bool{}, map[*yaml.Node]bool{}
	var walk func(*yaml.Node)
	walk = func(node *yaml.Node) {
		if node = resolve(node); isNull(node) || read[node] {
			return
		}
		if read[node] = true; node.Kind != yaml.MappingNode {
			f.Fail(node, "expected lines of the form `key: value` here")
			return
		}
		lines := map[string]int{}
		for pair := range slices.Chunk(node.Content, 2) {
			key := pair[0]
			if line, ok := lines[key.Value]; ok {
				f.Fail(key, fmt.Sprintf("%q is already set on line %d; keep one", key.Value, line))
			} else if lines[key.Value] = key.Line; key.ShortTag() == "!!merge" {
				defer f.List(pair[1], walk)
			} else if !visited[key.Value] {
				visited[key.Value] = true
				visit(key, pair[1])
			}
		}
	}
	walk(node)
}

// Mapping hands each value to its key's field, and refuses other keys.
func (f *File) Mapping(node *yaml.Node, fields Fields) {
	f.Pairs(node, func(key, value *yaml.Node) {
		if field, ok := fields[key.Value]; ok {
			field(value)
		} else if value.Anchor == "" || node != f.Root { // or else it is there only to be referred to
			f.Fail(key, fmt.Sprintf("there is no setting %q here; %s", key.Value, Suggest(key.Value, slices.Sorted(maps.Keys(fields)))))
		}
	})
}

// List visits each item of a list. A lone value counts as a list of one.
func (f *File) List(node *yaml.Node, visit func(item *yaml.Node)) {
	switch node = resolve(node); {
	case node.Kind == yaml.SequenceNode:
		for _, item := range node.Content {
			visit(item)
		}
	case !isNull(node):
		visit(node)
	}
}

// Value returns a field that parses a single value into target.
func Value[T any](f *File, target *T, parse func(string) (T, error)) func(*yaml.Node) {
	return func(node *yaml.Node) {
		if node = resolve(node); node.Kind != yaml.ScalarNode {
			f.Fail(node, "expected a single value here, not a list or a mapping")
		} else if node.Value == "" && isNull(node) {
			f.Fail(node, "the value is missing; give one, or delete the line")
		} else if value, err := parse(node.Value); err != nil {
			f.Fail(node, err.Error())
		} else {
			*target = value
		}
	}
}

// Values is Value for a list, which replaces the one in target.
func Values[T any](f *File, target *[]T, parse func(string) (T, error)) func(*yaml.Node) {
	return func(node *yaml.Node) {
		*target = nil
		f.List(node, func(item *yaml.Node) {
			var value T
			Value(f, &value, parse)(item)
			*target = append(*target, value)
		})
	}
}

// String takes any value as it is written, so that 0429 keeps its zero.
func String(s string) (string, error) { return s, nil }

// Bool reads the usual spellings of true and false.
func Bool(s string) (bool, error) {
	switch strings.ToLower(s) {
	case "true", "yes", "on":
		return true, nil
	case "false", "no", "off":
		return false, nil
	}
	return false, fmt.Errorf("%q is neither true nor false", s)
}

// OneOf returns a parser that takes only the given words, in any letter case.
func OneOf[T ~string](choices ...T) func(string) (T, error) {
	return func(s string) (T, error) {
		var names []string
		for _, choice := range choices {
			if strings.EqualFold(s, string(choice)) {
				return choice, nil
			}
			names = append(names, string(choice))
		}
		return "", fmt.Errorf("%q is not known here; %s", s, Suggest(s, names))
	}
}

// Suggest names the choice that word is a slip for, or else all of them.
func Suggest(word string, choices []string) string {
	best, distance := "", 3
	for _, choice := range choices {
		if d := smetrics.WagnerFischer(strings.ToLower(word), choice, 1, 1, 1); d < distance {
			best, distance = choice, d
		}
	}
	if best != "" {
		return fmt.Sprintf("did you mean %q?", best)
	}
	return "choose from " + strings.Join(choices, ", ")
}

func resolve(node *yaml.Node) *yaml.Node {
	if node != nil && node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}

func isNull(node *yaml.Node) bool { return node == nil || node.ShortTag() == "!!null" }
