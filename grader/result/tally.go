package result

import (
	"fmt"
	"slices"
)

// A tally is a mark and the steps to it.
type tally struct {
	steps []Step
	mark  Points
}

func (t *tally) add(kind StepKind, what string, points Points) {
	t.steps, t.mark = append(t.steps, Step{what, points, kind}), t.mark+points
}

func (t *tally) keepWithin(kind StepKind, least, most Points) {
	what := map[StepKind]string{RubricStep: "The rubric can %s no more", AdjustmentStep: "An adjustment can %s no more"}[kind]
	if t.mark < least {
		t.add(kind, fmt.Sprintf(what, "take"), least-t.mark)
	} else if t.mark > most {
		t.add(kind, fmt.Sprintf(what, "give"), most-t.mark)
	}
}

// adjust adds any adjustments. The steps so far come to worth, which a rule or a set
// mark may since have replaced.
func (t *tally) adjust(adjustments []Step, worth, most Points) {
	if adjustments == nil {
		return
	}
	if t.mark != worth {
		t.steps = append(t.steps, Step{"A rule or a set mark", t.mark - worth, DecisionStep})
	}
	for _, step := range adjustments {
		t.add(AdjustmentStep, step.For, step.Points)
	}
	t.keepWithin(AdjustmentStep, 0, most)
}

// work is what the work is worth, before any rule or set mark.
func (r *Result) work(ruling Ruling) *tally {
	t := &tally{steps: slices.DeleteFunc(slices.Clone(r.Arithmetic), func(s Step) bool { return s.Kind != "" })}
	if r.Findings.Earned != nil {
		t.mark = *r.Findings.Earned
	} else if r.Findings.CompileError == "" || r.Findings.Error != "" {
		return t
	}
	if repair := r.counted(ruling); repair.Net() > t.mark || r.mendsBan(ruling) {
		t.add(RepairStep, fmt.Sprintf("With the repair it earns %s", repair.Score), repair.Score-t.mark)
		if repair.Cost > 0 {
			t.add(RepairStep, "The cost of the repair", repair.Net()-repair.Score)
		}
	}
	if r.Rubric != nil && ruling.Score == nil {
		r.Rubric.addTo(t, r.MaxScore)
	}
	if penalty := r.Findings.Penalty; penalty != nil && !slices.Contains(ruling.Waived, Late) {
		t.add(LateStep, penalty.For, max(penalty.Points, -t.mark))
	}
	return t
}
