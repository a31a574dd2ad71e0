package grader

import (
	"fmt"
	"math/big"
	"slices"

	"grader/grader/config"
	"grader/grader/result"
	"grader/grader/text"
)

// score returns a program's mark and the steps that add up to it.
func score(exam *config.Exam, runs []run) ([]result.Step, *result.Points) {
	// A case that weighs nothing costs nothing either.
	runs = slices.DeleteFunc(slices.Clone(runs), func(r run) bool { return exam.Weight(r.Name) == 0 })
	var steps []result.Step
	total := result.Points(0)
	add := func(what string, points result.Points) {
		steps, total = append(steps, result.Step{For: what, Points: points}), total+points
	}
	add(describeCredit(runs), credit(exam, runs))
	if limit := exam.ConstantOutputCap; limit != nil && ignoresInput(runs) && total > limit.Of(exam.MaxScore) {
		add("The output is the same whatever the input", limit.Of(exam.MaxScore)-total)
	}
	deduct := func(what string, amount config.Amount, applies func(run) bool) {
		if points := min(amount.Of(exam.MaxScore), total); points > 0 && slices.ContainsFunc(runs, applies) {
			add(what+", taken once", -points)
		}
	}
	// A limit can cut the output anywhere, so only a crash leaves its format to judge.
	printed := func(verdict result.Verdict) func(run) bool {
		return func(r run) bool {
			return r.verdict == verdict || r.verdict == result.Crash && r.compared.Verdict == verdict
		}
	}
	deduct("Blanks differ", exam.Deductions.Whitespace, printed(result.Whitespace))
	deduct("Wording or layout differs", exam.Deductions.Format, printed(result.Misformat))
	deduct("Crashed or met a limit", exam.Deductions.Crash, func(r run) bool { return r.verdict.Stopped() })
	return steps, &total
}

// credit is the weighted share of what was worked out, rounded once, and never
// up to full marks.
func credit(exam *config.Exam, runs []run) result.Points {
	earned, weights := new(big.Rat), int64(0)
	for _, r := range runs {
		weight := int64(exam.Weight(r.Name))
		earned.Add(earned, big.NewRat(weight*int64(r.compared.Earned), int64(r.compared.Possible)))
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

func describeCredit(runs []run) string {
	right, partly := 0, 0
	for _, r := range runs {
		if r.compared.Right() {
			right++
		} else if r.compared.Earned > 0 {
			partly++
		}
	}
	description := fmt.Sprintf("Right answers on %d of %s", right, text.Count(len(runs), "case"))
	if partly > 0 {
		description += fmt.Sprintf(", partly right on %d", partly)
	}
	return description
}

// mayBeMisread reports whether a program lost credit although no output of its
// has shown that the judge understands how it is laid out.
func mayBeMisread(runs []run) bool {
	has := func(verdict result.Verdict) bool {
		return slices.ContainsFunc(runs, func(r run) bool { return r.verdict == verdict && r.outcome.Stdout != "" })
	}
	return has(result.Wrong) && (has(result.Misformat) || !has(result.Pass) && !has(result.Whitespace))
}

// ignoresInput reports whether the program printed one thing where the cases
// call for several.
func ignoresInput(runs []run) bool {
	return !slices.ContainsFunc(runs, func(r run) bool { return r.outcome.Stdout != runs[0].outcome.Stdout }) &&
		slices.ContainsFunc(runs, func(r run) bool { return r.Expected != runs[0].Expected }) &&
		slices.ContainsFunc(runs, func(r run) bool { return !r.compared.Right() })
}
