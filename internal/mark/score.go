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

// Score returns a program's mark and the steps that add up to it.
func Score(exam program.Terms, runs []program.Run) ([]result.Step, result.Points) {
	runs = weighing(exam, runs)
	if len(runs) == 0 {
		return nil, 0
	}
	var steps []result.Step
	total := result.Points(0)
	add := func(what string, points result.Points) {
		steps, total = append(steps, result.Step{For: what, Points: points}), total+points
	}
	if slices.ContainsFunc(runs, func(r program.Run) bool { return r.Judged.Shares != nil }) {
		for _, step := range creditByPart(exam, runs) {
			add(step.For, step.Points)
		}
	} else {
		add(describeCredit(exam.Exam, runs), credit(exam.Exam, runs))
	}
	if limit := exam.ConstantOutputCap; limit != nil && program.IgnoresInput(runs) && total > limit.Of(exam.MaxScore) {
		add("The output is the same whatever the input", limit.Of(exam.MaxScore)-total)
	}
	deduct := func(code result.StepCode, what string, amount config.Amount, applies func(program.Run) bool) {
		if points := min(amount.Of(exam.MaxScore), total); points > 0 && slices.ContainsFunc(runs, applies) {
			add(what+", taken once", -points)
			steps[len(steps)-1].Code = code
		}
	}
	// A limit can cut the output anywhere, so only a crash leaves its format to judge.
	printed := func(verdict result.Verdict) func(program.Run) bool {
		return func(r program.Run) bool {
			return r.Verdict == verdict || r.Verdict == result.Crash && r.Judged.Verdict == verdict
		}
	}
	deduct(result.WhitespaceDeduction, "Blanks differ", exam.Deductions.Whitespace, printed(result.Whitespace))
	deduct(result.FormatDeduction, "Wording or layout differs", exam.Deductions.Format, printed(result.Misformat))
	deduct(result.CrashDeduction, "Crashed or met a limit", exam.Deductions.Crash, func(r program.Run) bool { return r.Verdict.Stopped() })
	deduct(result.LeakDeduction, "Memory is lost", exam.Deductions.Leak, func(r program.Run) bool { return r.Leaks })
	deduct(result.WrongDeduction, "A wrong answer", exam.Deductions.Wrong, func(r program.Run) bool { return !r.Judged.Right() })
	if change := rounded(total, exam.RoundTo, exam.MaxScore) - total; change != 0 {
		add("Rounded to a multiple of "+exam.RoundTo.String(), change)
	}
	return steps, total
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

func share(whole result.Points, fraction *big.Rat) result.Points {
	exact := new(big.Rat).Mul(fraction, big.NewRat(int64(whole), 1))
	exact.Add(exact, big.NewRat(1, 2))
	points := result.Points(new(big.Int).Quo(exact.Num(), exact.Denom()).Int64())
	if fraction.Cmp(big.NewRat(1, 1)) < 0 {
		return min(points, whole-1)
	}
	return points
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
