package render

import (
	"cmp"
	"html/template"
	"maps"
	"net/url"
	"slices"

	"grader/grader/result"
	"grader/grader/text"
)

// A Class is the little that the class's files need of each result, so that
// memory hardly grows with the number of students.
type Class struct {
	// known is by exam and student, and rows are the same once Rows has put them in order.
	known map[[2]string]*row
	rows  []*row
	// caseNames are shared by all the rows with the same cases.
	caseNames map[result.Quoted][]string
}

type row struct {
	result.Summary
	stem string
	// Note is the first thing to know about the result, and cause the same of its program alone.
	Note, cause string
	// Person is the student's name, also in a question's row.
	Person         result.Quoted
	Section, Tally string
	// Repair is what its repair would earn, and Edits that repair as a diff.
	Repair     *result.Points
	Edits      template.HTML
	Unfilled   bool
	passMark   result.Points
	caseNames  []string
	passed     []bool
	faults     []result.Diagnosis
	behaviour  result.Quoted
	markedWith [2]result.Quoted
	// page is the exam whose report has the row, and anchor its place there.
	page, anchor string
	questions    []*row
}

// tasks returns the rows that cases were run for.
func (r *row) tasks() []*row {
	if r.questions != nil {
		return r.questions
	}
	return []*row{r}
}

// Link leads from the class's page to the student's.
func (r *row) Link() string { return url.PathEscape(r.page) + "/" + url.PathEscape(r.stem) + ".html" }

// Anchor is the row's place on that page, if it is a question's.
func (r *row) Anchor() string { return r.anchor }

// Add counts a result, whose files are called stem, in place of any earlier one.
func (c *Class) Add(r *result.Result, stem string) {
	if c.known == nil {
		c.known, c.caseNames = map[[2]string]*row{}, map[result.Quoted][]string{}
	}
	added := c.newRow(r, stem)
	var cases []result.Case
	for i := range r.Questions {
		q := c.newRow(&r.Questions[i], stem)
		q.page, q.anchor, q.Person, q.Section = r.Exam, anchorOf(&r.Questions[i]), r.Name, added.Section
		added.questions, cases = append(added.questions, q), append(cases, r.Questions[i].Cases...)
		added.Tally, added.Edits = tally(cases), added.Edits+q.Edits
	}
	c.known[[2]string{r.Exam, string(r.Student)}] = added
}

// Remove takes a result out.
func (c *Class) Remove(exam, student string) { delete(c.known, [2]string{exam, student}) }

// Clone returns a class that can be added to by itself.
func (c *Class) Clone() Class {
	return Class{known: maps.Clone(c.known), caseNames: maps.Clone(c.caseNames)}
}

func (c *Class) newRow(r *result.Result, stem string) *row {
	added := &row{
		Summary: r.Summary, Person: r.Name, stem: stem, page: r.Exam, Note: Headline(r), cause: cause(r), Section: text.Line(string(r.Submission.Section)),
		Tally: tally(r.Cases), Unfilled: r.Unfilled(), passMark: *cmp.Or(r.PassMark, new((r.MaxScore+1)/2)),
		faults: r.Diagnosis, behaviour: r.Behaviour, markedWith: [2]result.Quoted{r.MarkedWith.CasesSHA256, r.MarkedWith.SettingsSHA256},
	}
	if r.Review && r.Repair != nil {
		added.Repair, added.Edits = &r.Repair.Score, editsHTML(r, r.Repair.Edits[:min(len(r.Repair.Edits), 3)])
	}
	for _, one := range r.Cases {
		added.caseNames, added.passed = append(added.caseNames, one.Name), append(added.passed, one.Verdict.Passed())
	}
	if shared := c.caseNames[r.MarkedWith.CasesSHA256]; slices.Equal(shared, added.caseNames) {
		added.caseNames = shared
	} else if added.caseNames != nil {
		c.caseNames[r.MarkedWith.CasesSHA256] = added.caseNames
	}
	return added
}

// Marks returns each row with no more than its questions' marks, once Rows has put them in order.
func (c *Class) Marks() []result.Result {
	marks := make([]result.Result, len(c.rows))
	for i, r := range c.rows {
		marks[i].Summary = r.Summary
		for _, q := range r.questions {
			marks[i].Questions = append(marks[i].Questions, result.Result{Summary: q.Summary})
		}
	}
	return marks
}

// Rows puts the class in order, and returns it.
func (c *Class) Rows() []result.Summary {
	c.rows = slices.SortedFunc(maps.Values(c.known), func(a, b *row) int { return cmp.Or(cmp.Compare(a.Exam, b.Exam), cmp.Compare(a.Student, b.Student)) })
	summaries := make([]result.Summary, len(c.rows))
	for i, r := range c.rows {
		summaries[i] = r.Summary
	}
	return summaries
}

// MixedExams lists those whose students were not all marked with the same things.
func (c *Class) MixedExams() []string {
	var mixed []string
	markedWith := map[string][2]result.Quoted{}
	for _, whole := range c.rows {
		for _, r := range whole.tasks() {
			if len(r.passed) == 0 {
				continue
			}
			if other, ok := markedWith[r.Exam]; ok && other != r.markedWith {
				mixed = append(mixed, whole.Exam)
			}
			markedWith[r.Exam] = r.markedWith
		}
	}
	return slices.Compact(mixed)
}

// NotMarked is a file among the submissions that no result stands for.
type NotMarked struct {
	File   result.Quoted `yaml:"file"`
	Reason result.Quoted `yaml:"reason"`
}
