package mark

import (
	"fmt"
	"math/big"
	"unicode"
	"unicode/utf8"

	"grader/grader/result"
	"grader/grader/text"
	"grader/internal/judge/facts"
	"grader/internal/program"
)

// A tally is one part over all the cases in which it occurs.
type tally struct {
	// weight is those cases'; earned and luck are weighted shares.
	weight, earned, luck int64
	cases, right         int
}

// creditByPart shares each part's marks among its cases, and then takes off what
// chance would have given.
func creditByPart(exam program.Terms, runs []program.Run) (steps []result.Step) {
	parts := exam.Judge.Model().Parts()
	tallies := make([]tally, len(parts))
	for _, r := range runs {
		weight, shares := int64(exam.Weight(r.Name)), r.Judged.Shares
		// A case that expects nothing still counts, a little in every part.
		if shares == nil {
			for i := range parts {
				shares = append(shares, facts.Share{Part: i, Earned: facts.Whole * r.Judged.Earned / r.Judged.Possible})
			}
		}
		for _, s := range shares {
			t := &tallies[s.Part]
			t.weight, t.earned, t.luck = t.weight+weight, t.earned+weight*int64(s.Earned), t.luck+weight*int64(s.Luck)
			if t.cases++; s.Earned == facts.Whole {
				t.right++
			}
		}
	}
	var all, before int64
	for i, part := range parts {
		if tallies[i].weight > 0 {
			all += part.Marks
		}
	}
	var total, luck result.Points
	for i, part := range parts {
		t := tallies[i]
		if t.weight == 0 || part.Marks == 0 {
			continue
		}
		// Rounding the running sum makes the parts add up to the maximum.
		marks := exam.MaxScore*result.Points(before+part.Marks)/result.Points(all) - exam.MaxScore*result.Points(before)/result.Points(all)
		before += part.Marks
		earned := max(share(marks, big.NewRat(t.earned, t.weight*facts.Whole)), 0)
		steps = append(steps, result.Step{
			For: fmt.Sprintf("%s (%s): right on %d of %s", capitalised(text.Line(part.Name)), InMarks(marks), t.right, text.Count(t.cases, "case")), Points: earned,
		})
		total, luck = total+earned, luck+min(share(marks, big.NewRat(t.luck, t.weight*facts.Whole)), earned)
	}
	if luck > 0 {
		steps = append(steps, result.Step{For: "Less what chance alone would get right", Points: -luck})
	} else if total == exam.MaxScore && program.AnyWrong(runs) {
		steps = append(steps, result.Step{For: "A wrong answer never earns full marks", Points: -1})
	}
	return steps
}

func capitalised(s string) string {
	first, size := utf8.DecodeRuneInString(s)
	return string(unicode.ToUpper(first)) + s[size:]
}

// InMarks writes points with their unit.
func InMarks(marks result.Points) string {
	if marks == result.Whole {
		return "1 mark"
	}
	return marks.String() + " marks"
}
