package config

import (
	"errors"
	"strings"

	"gopkg.in/yaml.v3"

	"grader/grader/yamlfile"
	"grader/internal/format"
)

// readFormat reads an input_format: its text, or a mapping from each input file
// to that file's text. A mistake is placed at its line in the settings.
func readFormat(f *yamlfile.File, node *yaml.Node) *format.Format {
	var source string
	var lines []int // in the settings, for each line of source
	add := func(text string, line int, isBlock bool) {
		for written := range strings.Lines(strings.TrimRight(text, "\n") + "\n") {
			if source += written; isBlock {
				line++
			}
			lines = append(lines, line)
		}
	}
	addValue := func(value *yaml.Node) {
		if value.Kind == yaml.AliasNode {
			value = value.Alias
		}
		if value.Kind != yaml.ScalarNode || value.Style == yaml.FoldedStyle {
			f.Fail(value, "write | after the colon, and the format's lines indented below it")
		}
		add(value.Value, value.Line, value.Style == yaml.LiteralStyle)
	}
	if node.Kind == yaml.MappingNode && node.Style != yaml.FlowStyle {
		f.Pairs(node, func(key, value *yaml.Node) {
			if len(node.Content) > 2 {
				add("==> "+key.Value+" <==", key.Line, false)
			}
			addValue(value)
		})
	} else {
		addValue(node)
	}
	parsed, err := format.Parse(source)
	if mistake, ok := errors.AsType[*format.Error](err); ok {
		if strings.TrimSpace(source) != "" || node.Kind == yaml.ScalarNode {
			f.Fail(&yaml.Node{Line: lines[min(mistake.Line, len(lines))-1]}, mistake.Reason)
		}
		return nil
	}
	return parsed
}
