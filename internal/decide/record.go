// Package record keeps what is for the examiner apart from what a student may
// see. A student's files are made from a result.Result alone, so text that is
// put in Private has no way into them.
package decide

import (
	"cmp"
	"slices"
	"sync"

	"grader/grader/config"
	"grader/grader/override"
	"grader/grader/result"
	"grader/grader/text"
)

// A Record is all that is known of one student's work on one exam.
type Record struct {
	// Result is the student's. It says only that there is a private doubt or error.
	Result  *result.Result
	Private Private
}

// Private is for the examiner's eyes.
type Private struct {
	// Origin is the path that the submission came from, seen from the reports.
	// It is empty for a report of the first release.
	Origin result.Quoted `yaml:"origin,omitempty"`
	// Replaced is the doubt that another path gave another result before.
	Replaced result.Text   `yaml:"replaced,omitempty"`
	Error    result.Text   `yaml:"error,omitempty"`
	Doubts   []result.Text `yaml:"doubts,omitempty"`
	// Notes say what went wrong in explaining the mark.
	Notes []result.Text `yaml:"notes,omitempty"`
	// Questions are in the order of the result's.
	Questions []Private `yaml:"questions,omitempty"`
}

// question returns the record of one, which shares the result's memory.
func (r Record) question(i int) Record {
	q := Record{Result: &r.Result.Questions[i]}
	if i < len(r.Private.Questions) {
		q.Private = r.Private.Questions[i]
	}
	return q
}

// What the student's files say in place of private text.
const (
	someDoubt result.Text = "The examiner has a note about this result."
	someError result.Text = "The grader could not mark this."
)

// Doubt puts the result on the review queue, for reasons that only the examiner sees.
func (r *Record) Doubt(doubts ...string) {
	for _, doubt := range doubts {
		if f := &r.Result.Findings; !slices.Contains(f.Doubts, someDoubt) {
			f.Doubts = append(f.Doubts, someDoubt)
		}
		r.Private.Doubts = append(r.Private.Doubts, result.Text(doubt))
	}
}

// Fail records that the grader could not give a mark. An error can quote a
// hidden case or the examiner's programs, so it is always private.
func (r *Record) Fail(err error) {
	r.Private.Error = result.Text("The grader could not mark this: " + text.Line(err.Error()))
	r.Result.Findings.Error, r.Result.Findings.Earned, r.Result.Arithmetic = someError, nil, nil
}

// ForExaminer returns a copy of the result with the private text in it.
func (r Record) ForExaminer() *result.Result {
	full := *r.Result
	full.Findings.Doubts, full.ReviewReasons = r.reveal("", full.Findings.Doubts), r.reveal("", full.ReviewReasons)
	full.Findings.Error = cmp.Or(r.Private.Error, full.Findings.Error)
	full.Notes = slices.Concat(full.Notes, r.Private.Notes)
	full.Questions = slices.Clone(full.Questions)
	for i, q := range full.Questions {
		full.Questions[i] = *r.question(i).ForExaminer()
		full.ReviewReasons = r.question(i).reveal(result.Text(q.Name)+": ", full.ReviewReasons)
	}
	return &full
}

func (r Record) reveal(prefix result.Text, texts []result.Text) (revealed []result.Text) {
	for _, t := range texts {
		switch {
		case t == prefix+someDoubt && len(r.Private.Doubts) > 0:
			for _, doubt := range r.Private.Doubts {
				revealed = append(revealed, prefix+doubt)
			}
		case t == prefix+someError:
			revealed = append(revealed, prefix+cmp.Or(r.Private.Error, someError))
		default:
			revealed = append(revealed, t)
		}
	}
	return revealed
}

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

// UseTerms gives a result the settings that need no new run: the rubric, and the
// terms for repairs. It is then to be settled.
func UseTerms(r *result.Result, settings *config.Exam) {
	r.MaxScore += settings.Rubric.OwnMarks() - r.Rubric.OwnMarks()
	r.Rubric, r.Questions = settings.Rubric, slices.Clone(r.Questions)
	for _, repair := range []**result.Repair{&r.Repair, &r.Mended} {
		if *repair != nil {
			*repair = new(**repair)
			(*repair).Cost, (*repair).Automatic = settings.Repairs.Cost.Of(settings.MaxScore), settings.Repairs.Accept
		}
	}
	for _, own := range settings.Questions {
		if q := r.Task(own.Name); q != nil {
			r.MaxScore -= q.MaxScore
			UseTerms(q, own)
			r.MaxScore += q.MaxScore
		}
	}
	if r.PassMark = nil; settings.PassMark != nil {
		r.PassMark = new(settings.PassMark.Of(r.MaxScore))
	}
}
