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
	t.steps = append(t.steps, Step{For: what, Points: points, Kind: kind})
	t.mark += points
}

// keepWithin adds a step if the mark has left its bounds. The cause is the subject of
// that step's sentence.
func (t *tally) keepWithin(kind StepKind, cause string, least, most Points) {
	if t.mark < least {
		t.add(kind, cause+" can take no more", least-t.mark)
	} else if t.mark > most {
		t.add(kind, cause+" can give no more", most-t.mark)
	}
}

// adjust adds any adjustments. The steps so far come to worth, which a rule or a set
// mark may since have replaced.
func (t *tally) adjust(adjustments []Step, worth, most Points) {
	if adjustments == nil {
		return
	}
	if t.mark != worth {
		t.steps = append(t.steps, Step{For: "A rule or a set mark", Points: t.mark - worth, Kind: DecisionStep})
	}
	for _, step := range adjustments {
		t.add(AdjustmentStep, step.For, step.Points)
	}
	t.keepWithin(AdjustmentStep, "An adjustment", 0, most)
}

// work is what the work is worth, before any rule or set mark.
func (r *Result) work(ruling Ruling) *tally {
	t := &tally{steps: slices.DeleteFunc(slices.Clone(r.Arithmetic), func(s Step) bool { return s.Kind != "" })}
	if r.Findings.Earned != nil {
		t.mark = *r.Findings.Earned
		r.deductBan(t)
	} else if r.Findings.CompileError == "" || r.Findings.Error != "" {
		return t
	}
	r.addRepair(t)
	if r.Rubric != nil && ruling.Score == nil {
		r.Rubric.addTo(t, max(r.MaxScore, t.mark))
	}
	if r.Findings.Penalty != nil && !r.waives(Late) {
		before := t.mark
		t.add(LateStep, r.Findings.Penalty.For, r.Findings.Penalty.Points)
		t.keepWithin(LateStep, "Lateness", 0, before)
	}
	return t
}

// addRepair counts a repair, or says why one that the examiner chose gains nothing.
func (r *Result) addRepair(t *tally) {
	repair := r.counted()
	if r.usesRepair() {
		t.add(RepairStep, fmt.Sprintf("With the repair it earns %s", repair.Score), repair.Score-t.mark)
		if repair.Cost > 0 {
			t.add(RepairStep, "The cost of the repair", repair.Net()-repair.Score)
		}
		return
	}
	if r.Mended == nil {
		return
	}
	why := fmt.Sprintf("The repair earns %s and costs %s", repair.Score, repair.Cost)
	if repair.Score == 0 && repair.WouldBeScore > 0 {
		why = "The repaired program breaks a ban"
	}
	t.steps = append(t.steps, Step{For: why + ", so the mark stays", Kind: RepairStep, Code: UnusedRepair})
}
