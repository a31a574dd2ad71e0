package result

import (
	"fmt"
	"slices"
)

// A Rubric is what a marker judges by reading.
type Rubric struct {
	// Marks are its own, and are part of the result's MaxScore. With none, its items
	// are taken from or added to the automatic mark.
	Marks Points       `yaml:"marks"`
	Items []RubricItem `yaml:"items"`
	// Filled is true once a marker has gone through it.
	Filled bool `yaml:"filled"`
}

// A RubricItem is one thing that a marker may find.
type RubricItem struct {
	Name  string `yaml:"name"`
	Text  Text   `yaml:"text"`
	Marks Points `yaml:"marks"`
	// Bonus is true if its marks come on top of the maximum.
	Bonus bool `yaml:"bonus,omitempty"`
	Given bool `yaml:"given,omitempty"`
}

// A Comment is a marker's, on a line or with line 0 on the whole.
type Comment struct {
	File string `yaml:"file,omitempty"`
	Line int    `yaml:"line,omitempty"`
	Text Text   `yaml:"text"`
	By   Quoted `yaml:"by,omitempty"`
}

// OwnMarks is 0 for no rubric.
func (r *Rubric) OwnMarks() Points {
	if r == nil {
		return 0
	}
	return r.Marks
}

// filledWith returns a copy with the named items given, or unfilled for nil.
func (r *Rubric) filledWith(names *[]string) *Rubric {
	filled := &Rubric{Marks: r.Marks, Items: slices.Clone(r.Items), Filled: names != nil}
	for i, item := range filled.Items {
		filled.Items[i].Given = names != nil && slices.Contains(*names, item.Name)
	}
	return filled
}

// addTo counts the rubric into a mark out of most. Own marks start from nothing if
// some item earns marks, and otherwise from all of them.
func (r *Rubric) addTo(t *tally, most Points) {
	least := Points(0)
	if r.Marks > 0 {
		least, most = t.mark, t.mark+r.Marks
	}
	earns := slices.ContainsFunc(r.Items, func(item RubricItem) bool { return item.Marks > 0 && !item.Bonus })
	switch {
	case r.Marks > 0 && !r.Filled:
		t.add(RubricStep, fmt.Sprintf("Rubric, out of %s: not marked yet", r.Marks), 0)
	case r.Marks > 0 && !earns:
		t.add(RubricStep, "Rubric", r.Marks)
	}
	for _, item := range r.Items {
		if item.Given && !item.Bonus {
			t.add(RubricStep, "Rubric: "+string(item.Text), item.Marks)
		}
	}
	t.keepWithin(RubricStep, "The rubric", least, most)
	for _, item := range r.Items {
		if item.Given && item.Bonus {
			t.add(RubricStep, "Bonus: "+string(item.Text), item.Marks)
		}
	}
}

// Unfilled reports whether the work, or a question of it, still waits for its rubric. None
// does while a rule or a set mark leaves the rubric no say.
func (r *Result) Unfilled() bool {
	if r.HasSetMark() || r.Status != Graded && r.Status != CompileError {
		return false
	}
	return r.Rubric != nil && !r.Rubric.Filled || r.Questions != nil && slices.ContainsFunc(r.Tasks(), (*Result).Unfilled)
}
