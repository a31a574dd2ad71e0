package mark

import (
	"fmt"
	"math/big"
	"slices"
	"unicode"
	"unicode/utf8"

	"grader/grader/config"
	"grader/grader/result"
	"grader/grader/text"
	"grader/internal/judge"
	"grader/internal/judge/facts"
	"grader/internal/program"
)

// A stake is one case's, in one question of one part.
type stake struct {
	name     string
	question int
	lazy     uint64
	// weight and lost have the case's own weight in them.
	weight, lost int64
}

// stakes returns those of each part.
func stakes(exam program.Terms, parts []config.Part, runs []program.Run) [][]stake {
	all := make([][]stake, len(parts))
	for _, r := range runs {
		weight := int64(exam.Weight(r.Name))
		for _, share := range sharesOf(parts, r) {
			if share.Part < 0 || share.Part >= len(parts) {
				continue
			}
			for _, s := range share.Stakes {
				all[share.Part] = append(all[share.Part], stake{r.Name, s.Question, s.Lazy, weight * int64(s.Weight), weight * int64(s.Lost)})
			}
		}
	}
	return all
}

// sharesOf gives all of a case to one part, if the judge has not divided it.
func sharesOf(parts []config.Part, r program.Run) []facts.Share {
	if r.Judged.Shares != nil {
		return r.Judged.Shares
	}
	lost := facts.Whole - int(int64(facts.Whole)*int64(r.Judged.Earned)/int64(r.Judged.Possible))
	return []facts.Share{{Part: judge.PartOf(parts, r.Name, ""), Stakes: []facts.Stake{{Weight: facts.Whole, Lost: lost}}}}
}

// creditByPart adds a step for each part that some case is in.
func (m *Mark) creditByPart(exam program.Terms, parts []config.Part, runs []program.Run) {
	byPart := stakes(exam, parts, runs)
	var all, before result.Points
	for i, part := range parts {
		if byPart[i] != nil && !part.Bonus {
			all += part.Marks
		}
	}
	m.Costs = map[string]result.Points{}
	var ordinary result.Points
	for i, part := range parts {
		if byPart[i] == nil || part.Marks == 0 {
			continue
		}
		if !part.Bonus {
			// Rounding the running sum makes the parts add up to the maximum.
			written := part.Marks
			part.Marks = exam.MaxScore*(before+written)/all - exam.MaxScore*before/all
			before += written
		}
		earned := m.creditPart(part, byPart[i])
		if !part.Bonus {
			ordinary += earned
		}
		if !slices.ContainsFunc(byPart[i], func(s stake) bool { return !judge.IsOfStatus(s.question) }) {
			m.forRefusing += earned
		}
	}
	if ordinary == exam.MaxScore && slices.ContainsFunc(runs, func(r program.Run) bool { return isWrong(parts, r) }) {
		m.add("A wrong answer never earns full marks", -1)
	}
}

func (m *Mark) creditPart(part config.Part, stakes []stake) (earned result.Points) {
	sc := strictestScale(stakes)
	dearest := new(big.Rat)
	var count rowCount
	for ofCase := range byCase(stakes) {
		weight, lost := sum(ofCase)
		count.add(lost == 0, lost < weight)
		if worth := sc.worth(ofCase); worth.Cmp(dearest) > 0 {
			dearest = worth
		}
		if lost > 0 && !part.All {
			m.Costs[ofCase[0].name] += nearest(part.Marks, sc.loss(ofCase))
		}
	}
	worth := InMarks(part.Marks)
	if part.Bonus {
		worth = "a bonus of " + worth
	}
	row := count.row(capitalised(text.Line(part.Name)), worth)
	switch {
	case count.right == count.cases:
		earned = part.Marks
	case part.All:
		row += "; it counts only if all are right"
	default:
		earned = share(part.Marks, new(big.Rat).Sub(big.NewRat(1, 1), sc.loss(stakes)))
		if sc.leavesOut {
			row += fmt.Sprintf("; answers that take no work earn nothing, so a wrong case costs up to %s", nearest(part.Marks, dearest))
		}
	}
	m.add(row, earned)
	return earned
}

// isWrong is false of a run whose mistakes are all in bonus parts.
func isWrong(parts []config.Part, r program.Run) bool {
	return !r.Judged.Right() && (parts == nil || slices.ContainsFunc(sharesOf(parts, r), func(s facts.Share) bool { return !s.IsRight() && !inBonus(parts, s) }))
}

func inBonus(parts []config.Part, s facts.Share) bool {
	return s.Part >= 0 && s.Part < len(parts) && parts[s.Part].Bonus
}

// withoutBonusCases leaves out those that are all bonus, since trying for one must never cost marks.
func withoutBonusCases(parts []config.Part, runs []program.Run) []program.Run {
	return slices.DeleteFunc(slices.Clone(runs), func(r program.Run) bool {
		return parts != nil && !slices.ContainsFunc(sharesOf(parts, r), func(s facts.Share) bool { return !inBonus(parts, s) })
	})
}

// A rowCount is how a part's cases went.
type rowCount struct{ cases, right, partly int }

func (c *rowCount) add(isRight, earnsSome bool) {
	c.cases++
	if isRight {
		c.right++
	} else if earnsSome {
		c.partly++
	}
}

func (c rowCount) row(name, worth string) string {
	row := fmt.Sprintf("%s (%s): right on %d of %s", name, worth, c.right, text.Count(c.cases, "case"))
	if c.partly > 0 {
		row += fmt.Sprintf(", partly right on %d", c.partly)
	}
	return row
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
