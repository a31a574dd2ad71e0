package config

import (
	"os"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"grader/grader/yamlfile"
)

// These keep the built-in papers out of the way of an examiner's own exams.

// withoutStrangePaper drops a built-in paper's settings from under an exam that has only
// its name in common with it: one whose model does not open that paper's input file.
func withoutStrangePaper(layers []layer, builtIn *yamlfile.File) []layer {
	if len(layers) < 2 || layers[0].file != builtIn {
		return layers
	}
	paper, own := layers[0], layers[1]
	if own.has("questions") || !own.has("source") || !own.has("model") {
		return layers
	}
	model := own.value("model")
	if len(model.Content) > 0 {
		return layers[1:]
	}
	path, _ := pathFrom(own.file)(model.Value)
	source, _ := os.ReadFile(path) // whoever needs it will say that it is missing
	if paper.has("input") && strings.Contains(string(source), paper.value("input").Value) {
		return layers
	}
	return layers[1:]
}

// value is nil if the layer has no such setting.
func (l layer) value(name string) (found *yaml.Node) {
	l.file.Pairs(l.node, func(key, value *yaml.Node) {
		if key.Value == name {
			found = value
		}
	})
	return found
}

func (l layer) has(name string) bool { return l.value(name) != nil }

// withoutDisplacedPapers leaves out a built-in paper that the user has not named, if
// one of their own exams would take its file.
func withoutDisplacedPapers(exams []*Exam) []*Exam {
	var taken []string
	for _, exam := range exams {
		for _, task := range exam.Tasks() {
			if !exam.Untouched {
				taken = append(taken, task.Sources()...)
			}
		}
	}
	return slices.DeleteFunc(exams, func(paper *Exam) bool {
		return paper.Untouched && (slices.Contains(taken, paper.Source) || slices.Contains(taken, AnySource))
	})
}
