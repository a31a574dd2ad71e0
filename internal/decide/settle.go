package decide

import (
	"cmp"
	"slices"
	"sync"

	"grader/grader/config"
	"grader/grader/override"
	"grader/grader/result"
)

// Settle applies the examiner's decisions. One that does not say what it was
// made on is tied to what it met first, which the last record remembers.
func (r *Record) Settle(decisions []override.Override, last func() Record) {
	full := r.ForExaminer()
	before := sync.OnceValue(func() *result.Result { return last().ForExaminer() })
	ruling := override.Rule(full, decisions, func(exam string) []result.Decision {
		earlier := cmp.Or(before().Task(exam), &result.Result{})
		met := slices.Clone(earlier.Decisions)
		for i := range met {
			met[i].Facts = cmp.Or(met[i].Facts, override.Facts(earlier))
		}
		return met
	})
	r.Result.Questions = slices.Clone(r.Result.Questions)
	r.Result.Settle(r.adopt(full, ruling))
}

// adopt takes the decisions from the examiner's copy, and returns its ruling
// without the private text.
func (r Record) adopt(full *result.Result, ruling result.Ruling) result.Ruling {
	r.Result.Decisions, r.Result.Comments = full.Decisions, full.Comments
	for i, doubt := range ruling.Doubts {
		if slices.Contains(r.Private.Doubts, doubt) {
			ruling.Doubts[i] = someDoubt
		}
	}
	ruling.Doubts = slices.Compact(ruling.Doubts)
	for i := range ruling.Questions {
		ruling.Questions[i] = r.question(i).adopt(&full.Questions[i], ruling.Questions[i])
	}
	return ruling
}

// Resettled returns a copy of a stored record as it stands under today's decisions,
// and under today's settings unless those are nil.
func (r Record) Resettled(settings *config.Exam, decisions []override.Override) Record {
	settled := r.Clone()
	if settings != nil {
		UseTerms(settled.Result, settings)
	}
	settled.Settle(decisions, func() Record { return r })
	return settled
}

// UseTerms gives a result the settings that need no new run: the rubric, the pass mark
// and the terms for repairs. It is then to be settled.
func UseTerms(r *result.Result, settings *config.Exam) {
	r.MaxScore += settings.Rubric.OwnMarks() - r.Rubric.OwnMarks()
	r.Rubric, r.Bonus, r.IsBonus = settings.Rubric, BonusOf(settings), settings.Bonus
	r.Repair, r.Mended = onTerms(r.Repair, settings), onTerms(r.Mended, settings)
	r.Questions = slices.Clone(r.Questions)
	for _, own := range settings.Questions {
		q := r.Task(own.Name)
		if q == nil {
			continue
		}
		before := q.MaxScore
		UseTerms(q, own)
		if !own.Bonus {
			r.MaxScore += q.MaxScore - before
		}
	}
	r.PassMark = nil
	if settings.PassMark != nil {
		r.PassMark = new(settings.PassMark.Of(r.MaxScore))
	}
}

// BonusOf is how far a mark can go above an exam's or a question's total.
func BonusOf(settings *config.Exam) (bonus result.Points) {
	for _, item := range cmp.Or(settings.Rubric, &result.Rubric{}).Items {
		if item.Bonus {
			bonus += item.Marks
		}
	}
	for _, q := range settings.Questions {
		bonus += BonusOf(q)
		if q.Bonus {
			bonus += q.Total()
		}
	}
	for _, part := range settings.Parts {
		if part.Bonus && settings.Questions == nil {
			bonus += part.Marks
		}
	}
	return bonus
}

// onTerms returns a copy of a repair with the exam's cost, or nil for nil.
func onTerms(repair *result.Repair, settings *config.Exam) *result.Repair {
	if repair == nil {
		return nil
	}
	priced := *repair
	priced.Cost, priced.Automatic = settings.Repairs.Cost.Of(settings.MaxScore), settings.Repairs.Accept
	return &priced
}
