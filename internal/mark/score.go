package mark

import (
	"fmt"
	"math/big"
	"slices"

	"grader/grader/config"
	"grader/grader/result"
	"grader/grader/text"
	"grader/internal/program"
)

// A Mark is what some runs earn.
type Mark struct {
	// Steps add up to Total.
	Steps []result.Step
	Total result.Points
	// Costs are the marks that each wrong case lost, by its name, where there are parts.
	Costs map[string]result.Points
	// unrounded is Total before round_to.
	unrounded result.Points
	// forRefusing is what it earns in the parts that have nothing but exit statuses.
	forRefusing result.Points
}

func (m *Mark) add(what string, points result.Points) {
	m.Steps, m.Total = append(m.Steps, result.Step{For: what, Points: points}), m.Total+points
}

// Score works out a program's mark from its runs.
func Score(exam program.Terms, runs []program.Run) (m Mark) {
	runs = weighing(exam, runs)
	if len(runs) == 0 {
		return m
	}
	parts := exam.Judge.Scheme(exam.Exam)
	if parts != nil {
		m.creditByPart(exam, parts, runs)
	} else if !m.creditByPapersParts(exam, runs) {
		m.add(describeCredit(exam.Exam, runs), credit(exam.Exam, runs))
	}
	m.capLaziness(exam, runs)
	m.deduct(exam, parts, withoutBonusCases(parts, runs))
	m.unrounded = m.Total
	if change := rounded(m.Total, exam.RoundTo, exam.MaxScore) - m.Total; change != 0 {
		m.add("Rounded to a multiple of "+exam.RoundTo.String(), change)
	}
	return m
}

// banCost is what the deduction for a broken ban takes from Total. It has no step, since
// the examiner can waive it, but like any deduction it comes before the rounding.
func (m *Mark) banCost(exam program.Terms) result.Points {
	left := max(m.unrounded-exam.Deductions.Banned.Of(exam.MaxScore), 0)
	return m.Total - rounded(left, exam.RoundTo, exam.MaxScore)
}

// weighing leaves out the cases that weigh nothing, which cost nothing either.
func weighing(exam program.Terms, runs []program.Run) []program.Run {
	return slices.DeleteFunc(slices.Clone(runs), func(r program.Run) bool { return exam.Weight(r.Name) == 0 })
}

// rounded takes a mark to the nearest step, but never up to full marks.
func rounded(mark, step, full result.Points) result.Points {
	if step == 0 || mark == full {
		return mark
	}
	if mark > full { // with a bonus
		return max((mark+step/2)/step*step, full)
	}
	return min((mark+step/2)/step, (full-1)/step) * step
}

// credit is the weighted share of what was worked out, rounded once, and never
// up to full marks.
func credit(exam *config.Exam, runs []program.Run) result.Points {
	earned, weights := new(big.Rat), int64(0)
	for _, r := range runs {
		weight := int64(exam.Weight(r.Name))
		earned.Add(earned, big.NewRat(weight*int64(r.Judged.Earned), int64(r.Judged.Possible)))
		weights += weight
	}
	return share(exam.MaxScore, earned.Quo(earned, big.NewRat(weights, 1)))
}

// nearest is a fraction of some points, which is not below zero, to the nearest hundredth.
func nearest(whole result.Points, fraction *big.Rat) result.Points {
	exact := new(big.Rat).Mul(fraction, big.NewRat(int64(whole), 1))
	exact.Add(exact, big.NewRat(1, 2))
	return result.Points(new(big.Int).Quo(exact.Num(), exact.Denom()).Int64())
}

// share is nearest, but never rounds up to the whole.
func share(whole result.Points, fraction *big.Rat) result.Points {
	if fraction.Cmp(big.NewRat(1, 1)) < 0 {
		return min(nearest(whole, fraction), whole-1)
	}
	return nearest(whole, fraction)
}

func describeCredit(exam *config.Exam, runs []program.Run) string {
	right, partly := 0, 0
	var weighs, outOf result.Points
	for _, r := range runs {
		outOf += exam.Weight(r.Name)
		if r.Judged.Right() {
			right, weighs = right+1, weighs+exam.Weight(r.Name)
		} else if r.Judged.Earned > 0 {
			partly++
		}
	}
	description := fmt.Sprintf("Right answers on %d of %s", right, text.Count(len(runs), "case"))
	if weighs*result.Points(len(runs)) != outOf*result.Points(right) {
		description += fmt.Sprintf(", which weigh %s of %s", weighs, outOf)
	}
	if partly > 0 {
		description += fmt.Sprintf(", partly right on %d", partly)
	}
	return description
}

// Percent is how much of its case a run earns.
func Percent(r program.Run) result.Points {
	return share(100*result.Whole, big.NewRat(int64(r.Judged.Earned), int64(r.Judged.Possible)))
}
