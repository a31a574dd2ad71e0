package mark

import (
	"math/big"

	"grader/grader/result"
	"grader/internal/program"
	"grader/reference"
)

// creditByPapersParts divides the credit on a paper in Go among the parts that its judge
// tells apart. It reports false, and adds no step, if there are none or all is right. The total is
// exactly that of averaging the cases.
func (m *Mark) creditByPapersParts(exam program.Terms, runs []program.Run) bool {
	if exam.Judge.FullCredit == nil {
		return false
	}
	var weights int64
	for _, r := range runs {
		weights += int64(exam.Weight(r.Name))
	}
	// The sums run on from part to part, so that their roundings add up.
	possible, earned := new(big.Rat), new(big.Rat)
	for i := range reference.MostParts {
		name, count, marksBefore := "", rowCount{}, nearest(exam.MaxScore, possible)
		for _, r := range runs {
			full := exam.Judge.FullCredit(r.Answer())
			part := r.Judged.Parts[i]
			if r.Judged.Right() {
				part = full.Parts[i]
			}
			if full.Parts[i].Possible == 0 {
				continue
			}
			name = full.Parts[i].Name
			count.add(part.Earned == full.Parts[i].Possible, part.Earned > 0)
			weight, outOf := int64(exam.Weight(r.Name)), weights*int64(full.Possible)
			possible.Add(possible, big.NewRat(weight*int64(full.Parts[i].Possible), outOf))
			earned.Add(earned, big.NewRat(weight*int64(part.Earned), outOf))
		}
		if name != "" {
			part := result.Part{Name: result.Text(name), Score: nearest(exam.MaxScore, earned) - m.Total, MaxScore: nearest(exam.MaxScore, possible) - marksBefore}
			m.add(count.row(name, InMarks(part.MaxScore)), part.Score)
			m.Parts = append(m.Parts, part)
		}
	}
	if m.Steps == nil || !program.AnyWrong(runs) {
		m.Steps, m.Total = nil, 0
		return false
	}
	if slips := credit(exam.Exam, runs) - m.Total; slips != 0 {
		m.add("Other mistakes, such as output that should not be there", slips)
	}
	return true
}
