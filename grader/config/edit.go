package config

import (
	"fmt"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"grader/grader/yamlfile"
)

// WithExam returns a user's file with the lines of one more exam under `exams:`.
// Every line that was there stays as it was.
func WithExam(builtIn []byte, path string, data []byte, exam string) ([]byte, error) {
	file, err := yamlfile.Parse(path, data)
	if err != nil {
		return nil, err
	}
	lines := slices.Collect(strings.Lines(strings.TrimSuffix(file.Text, "\n") + "\n"))
	after, indent := 0, "  "
	file.Pairs(file.Root, func(key, value *yaml.Node) {
		if key.Value == "exams" {
			after = key.Line
			lines[after-1] = strings.Replace(lines[after-1], " {}", "", 1)
			if len(value.Content) > 0 {
				indent = strings.Repeat(" ", value.Content[0].Column-1)
			}
		}
	})
	if after == 0 {
		lines = append(lines, "exams:\n")
		after = len(lines)
	}
	var added []string
	for line := range strings.Lines(exam) {
		if line != "\n" {
			line = indent + line
		}
		added = append(added, line)
	}
	edited := []byte(strings.Join(slices.Insert(lines, after, append(added, "\n")...), ""))
	if _, err := Parse(builtIn, path, edited); err != nil {
		return nil, fmt.Errorf("%s would not be valid with the exam in it (%w); add it under `exams:` yourself:\n%s", path, err, exam)
	}
	return edited, nil
}
