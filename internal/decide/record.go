// Package decide applies the examiner's decisions to a student's record, and previews
// a decision by applying it to a copy. Nothing else works out what a mark would be.
package decide

import (
	"cmp"
	"slices"
	"strings"

	"grader/grader/result"
	"grader/grader/text"
)

// A Record is all that is known of one student's work on one exam. A student's files
// are made from the Result alone, so text that is put in Private has no way into them.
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
	// File is the path of the submitted file, seen from the reports, unless it was in an archive.
	File result.Quoted `yaml:"file,omitempty"`
	// Replaced is the doubt that another path gave another result before.
	Replaced result.Text   `yaml:"replaced,omitempty"`
	Error    result.Text   `yaml:"error,omitempty"`
	Doubts   []result.Text `yaml:"doubts,omitempty"`
	// Wordings are the judge's guesses, which may quote hidden cases.
	Wordings []Wording `yaml:"wordings,omitempty"`
	// Repair is about the grader's repair, and Copy about the marker's copy.
	Repair ChangeNotes `yaml:"repair,omitempty"`
	Copy   ChangeNotes `yaml:"copy,omitempty"`
	// Searched is how hard a repair was looked for, and Sanitized is true if every case
	// ran under the sanitizers. Marking it again does the same.
	Searched  string `yaml:"searched,omitempty"`
	Sanitized bool   `yaml:"sanitized,omitempty"`
	// Notes say what went wrong in explaining the mark.
	Notes []result.Text `yaml:"notes,omitempty"`
	// Questions are in the order of the result's.
	Questions []Private `yaml:"questions,omitempty"`
}

// ChangeNotes are what only the examiner may read about a changed program.
type ChangeNotes struct {
	Doubts   []result.Text `yaml:"doubts,omitempty"`
	Wordings []Wording     `yaml:"wordings,omitempty"`
}

// reasons returns those for review.
func (n ChangeNotes) reasons() []result.Text {
	if open := describeOpen(n.Wordings); open != "" {
		return append(slices.Clip(n.Doubts), "Once it is changed: "+open)
	}
	return n.Doubts
}

// What the student's files say in place of private text.
const (
	someDoubt       result.Text = "The examiner has a note about this result."
	someRepairDoubt result.Text = "The examiner has a note about the repair."
	someCopyDoubt   result.Text = "The examiner has a note about the mended copy."
	someWording     result.Text = "Its wording is its own, and the examiner has yet to look at it."
	someError       result.Text = "The grader could not mark this."
)

// behind returns the private text that one of those stands for, or nil.
func (p Private) behind(placeholder result.Text) []result.Text {
	switch {
	case placeholder == someDoubt:
		return p.Doubts
	case placeholder == someRepairDoubt:
		return p.Repair.reasons()
	case placeholder == someCopyDoubt:
		return p.Copy.reasons()
	case placeholder == someWording && describeOpen(p.Wordings) != "":
		return []result.Text{describeOpen(p.Wordings)}
	case placeholder == someError && p.Error != "":
		return []result.Text{p.Error}
	}
	return nil
}

// Clone returns a record that can be settled or mended without changing r.
func (r Record) Clone() Record {
	r.Result = new(*r.Result)
	r.Result.Questions, r.Private.Questions = slices.Clone(r.Result.Questions), slices.Clone(r.Private.Questions)
	return r
}

// question returns the record of one, which shares the result's memory.
func (r Record) question(i int) Record {
	q := Record{Result: &r.Result.Questions[i]}
	if i < len(r.Private.Questions) {
		q.Private = r.Private.Questions[i]
	}
	return q
}

// Doubt puts the result on the review queue, for reasons that only the examiner sees.
func (r *Record) Doubt(doubts ...string) {
	found := &r.Result.Findings
	for _, doubt := range doubts {
		if !slices.Contains(found.Doubts, someDoubt) {
			found.Doubts = append(found.Doubts, someDoubt)
		}
		r.Private.Doubts = append(r.Private.Doubts, result.Text(doubt))
	}
}

// Fail records that the grader could not give a mark. An error can quote a
// hidden case or the examiner's programs, so it is always private.
func (r *Record) Fail(err error) {
	r.Private.Error = result.Text("The grader could not mark this: " + text.Line(err.Error()))
	r.Result.Findings.Error, r.Result.Findings.Earned, r.Result.Arithmetic, r.Result.Parts = someError, nil, nil, nil
}

// A Change is a repair or a mended copy that has been evaluated.
type Change struct {
	result.Repair
	Private ChangeNotes
}

// forStudent returns the repair with a placeholder for any private doubts.
func (c Change) forStudent(placeholder result.Text) *result.Repair {
	if c.Private.reasons() != nil {
		c.Doubts = append(slices.Clip(c.Doubts), placeholder)
	}
	return &c.Repair
}

// SetRepair records the repair that the grader has found.
func (r *Record) SetRepair(c Change) {
	r.Result.Repair, r.Private.Repair = c.forStudent(someRepairDoubt), c.Private
}

// SetCopy records what a mended copy earns in the exam or one of its questions. It
// counts once the record is settled under a decision with those edits.
func (r *Record) SetCopy(exam string, c Change) {
	r.Result.Task(exam).Mended, r.PrivateOf(exam).Copy = c.forStudent(someCopyDoubt), c.Private
}

// PrivateOf returns the private part of the exam, or of one of its questions.
func (r *Record) PrivateOf(exam string) *Private {
	for i, q := range r.Result.Questions {
		if i == len(r.Private.Questions) {
			r.Private.Questions = append(r.Private.Questions, Private{})
		}
		if q.Exam == exam {
			return &r.Private.Questions[i]
		}
	}
	return &r.Private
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
		full.ReviewReasons = r.question(i).reveal(prefixOf(&q), full.ReviewReasons)
	}
	return &full
}

// prefixOf is what stands before a question's reasons among those of its exam.
func prefixOf(question *result.Result) result.Text { return result.Text(question.Name) + ": " }

// reveal puts the private text in place of each placeholder that follows prefix.
func (r Record) reveal(prefix result.Text, texts []result.Text) (revealed []result.Text) {
	for _, t := range texts {
		placeholder, hasPrefix := strings.CutPrefix(string(t), string(prefix))
		private := r.Private.behind(result.Text(placeholder))
		if !hasPrefix || len(private) == 0 {
			revealed = append(revealed, t)
			continue
		}
		for _, said := range private {
			revealed = append(revealed, prefix+said)
		}
	}
	return revealed
}

// OwnReasons returns the reasons for review that are not just those of a question.
func OwnReasons(r *result.Result) []result.Text {
	own := slices.Clone(r.ReviewReasons)
	for _, q := range r.Questions {
		for _, reason := range q.ReviewReasons {
			own = slices.DeleteFunc(own, func(other result.Text) bool { return other == prefixOf(&q)+reason })
		}
	}
	return own
}
