package config

import (
	"fmt"
	"strings"

	"gopkg.in/yaml.v3"

	"grader/grader/result"
	"grader/grader/text"
	"grader/grader/yamlfile"
)

// Repairs are the terms on which a repair counts.
type Repairs struct {
	Cost Amount
	// Accept has every repair count, without a decision.
	Accept bool
}

func (r *Repairs) fields(f *yamlfile.File) yamlfile.Fields {
	return yamlfile.Fields{"cost": yamlfile.Value(f, &r.Cost, parseAmount), "accept": yamlfile.Value(f, &r.Accept, yamlfile.Bool)}
}

// Total is what a result is out of: MaxScore, and the rubrics' own marks. Any bonus is on top.
func (e *Exam) Total() result.Points {
	total := e.MaxScore + e.Rubric.OwnMarks()
	for _, q := range e.Questions {
		if !q.Bonus {
			total += q.Rubric.OwnMarks()
		}
	}
	return total
}

func readRubric(f *yamlfile.File, node *yaml.Node) *result.Rubric {
	rubric := &result.Rubric{}
	f.Mapping(node, yamlfile.Fields{
		"marks": yamlfile.Value(f, &rubric.Marks, parseMarks),
		"items": func(node *yaml.Node) {
			f.Pairs(node, func(key, value *yaml.Node) { rubric.Items = append(rubric.Items, readRubricItem(f, key, value)) })
		},
	})
	var earned result.Points
	for _, item := range rubric.Items {
		if !item.Bonus {
			earned += max(item.Marks, 0)
		}
	}
	switch {
	case rubric.Items == nil:
		f.Fail(node, "a rubric needs `items:`; write each like `names: {marks: -2, text: Names do not say what they hold}`")
	case 0 < earned && earned < rubric.Marks:
		f.Fail(node, fmt.Sprintf("the items can earn only %s of the rubric's %s marks; add items, or lower `marks:`", earned, rubric.Marks))
	}
	return rubric
}

func readRubricItem(f *yamlfile.File, key, value *yaml.Node) result.RubricItem {
	item := result.RubricItem{Name: key.Value}
	if strings.ContainsAny(item.Name, ",") || item.Name == "none" || strings.TrimSpace(item.Name) == "" {
		f.Fail(key, "an item's name cannot be empty or `none`, or hold a comma; choose a short one, and put the sentence in `text:`")
	}
	said, marks := item.Name, yamlfile.Value(f, &item.Marks, result.ParsePoints)
	if value.Kind == yaml.ScalarNode {
		marks(value)
	} else {
		f.Mapping(value, yamlfile.Fields{"marks": marks, "text": yamlfile.Value(f, &said, yamlfile.String), "bonus": yamlfile.Value(f, &item.Bonus, yamlfile.Bool)})
	}
	if item.Bonus && item.Marks <= 0 {
		f.Fail(key, "a bonus must give marks; make `marks:` more than 0, or take `bonus: true` off")
	}
	item.Text = result.Text(text.Line(strings.TrimSpace(said)))
	return item
}
