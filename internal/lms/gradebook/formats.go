package gradebook

import (
	"slices"
	"strings"
)

// A format is one value of --format.
type format struct {
	name   string
	kind   kind
	render func(*exporter) ([]byte, error)
}

type kind int

const (
	filledSheet kind = iota // the examiner's own, with the marks in it
	plainText
	zipped
)

func formats() []format {
	return []format{
		{"canvas", filledSheet, (*exporter).canvasGradebook},
		{"moodle", filledSheet, (*exporter).moodleWorksheet},
		{"brightspace", filledSheet, (*exporter).brightspaceGradebook},
		{"github", filledSheet, (*exporter).githubGrades},
		{"canvas-feedback", zipped, (*exporter).canvasFeedback},
		{"moodle-feedback", zipped, (*exporter).moodleFeedback},
		{"brightspace-feedback", zipped, (*exporter).brightspaceFeedback},
		{"github-feedback", zipped, (*exporter).githubFeedback},
		{"pages", zipped, (*exporter).pages},
		{"gradescope", plainText, (*exporter).gradescopeResults},
		{"xlsx", zipped, (*exporter).workbook},
		{"csv", plainText, (*exporter).csv},
	}
}

func formatNamed(name string) (format, bool) {
	all := formats()
	if i := slices.IndexFunc(all, func(f format) bool { return f.name == name }); i >= 0 {
		return all[i], true
	}
	return format{}, false
}

// Autograder is the one value of --format that is made from an exam, and not here from results.
const Autograder = "gradescope-autograder"

// Formats lists the names for a message.
func Formats() string {
	var names []string
	for _, f := range formats() {
		names = append(names, f.name)
	}
	return strings.Join(names, ", ") + " or " + Autograder
}

// IsBinary reports whether a format would garble a terminal.
func IsBinary(name string) bool {
	f, _ := formatNamed(name)
	return f.kind == zipped || name == Autograder
}
