package render

import (
	"cmp"
	"fmt"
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
	// Note is the first thing that is wrong with the work, and cause the same of its program alone.
	Note, cause string
	Decisions   []string
	// Person is the student's name, also in a question's row.
	Person         result.Quoted
	Section, Tally string
	// Repair is what its repair would earn, and Edits that repair as a diff.
	Repair    *result.Points
	Edits     template.HTML
	Unfilled  bool
	passMark  result.Points
	caseNames []string
	// passed is true of each case with the right answers, whatever their format.
	passed    []bool
	faults    []result.Diagnosis
	behaviour result.Quoted
	terms     terms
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

// editsInBrief is how many of a repair's edits the class's page shows.
const editsInBrief = 3

func (c *Class) newRow(r *result.Result, stem string) *row {
	half := (r.MaxScore + 1) / 2
	added := &row{
		Summary: r.Summary, Person: r.Name, Section: text.Line(string(r.Submission.Section)), stem: stem, page: r.Exam,
		Note: mainFault(new(withAdvice(*r))), Decisions: decisionsInBrief(r), cause: cause(r), Tally: tally(r.Cases), faults: faultsOf(r), behaviour: r.Behaviour,
		Unfilled: r.Unfilled(), passMark: *cmp.Or(r.PassMark, &half), terms: termsOf(r),
	}
	if r.Review && r.Repair != nil {
		added.Repair, added.Edits = &r.Repair.Score, editsHTML(r, r.Repair.Edits[:min(len(r.Repair.Edits), editsInBrief)])
	}
	for _, one := range r.Cases {
		added.caseNames, added.passed = append(added.caseNames, one.Name), append(added.passed, hasRightAnswers(one.Verdict))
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

// terms are what every result of an exam should have been marked under. A field is
// empty where a result does not show it: one that never ran has no cases.
type terms struct{ cases, scale, repairs string }

func termsOf(r *result.Result) (t terms) {
	if len(r.Cases) > 0 {
		t.cases = string(r.MarkedWith.CasesSHA256 + r.MarkedWith.SettingsSHA256)
	}
	t.scale = r.MaxScore.String()
	if r.Rubric != nil {
		for _, item := range r.Rubric.Items {
			t.scale += fmt.Sprintf(" %s=%s", item.Name, item.Marks)
		}
	}
	if r.Repair != nil {
		t.repairs = fmt.Sprint(r.Repair.Cost, r.Repair.Automatic)
	}
	return t
}

// joined fills in the fields that t lacks from other.
func (t terms) joined(other terms) terms {
	return terms{cmp.Or(t.cases, other.cases), cmp.Or(t.scale, other.scale), cmp.Or(t.repairs, other.repairs)}
}

// MixedExams lists those whose students were not all marked under the same terms.
func (c *Class) MixedExams() []string {
	var mixed []string
	seen := map[string]terms{}
	for _, whole := range c.rows {
		for _, r := range append([]*row{whole}, whole.questions...) {
			if seen[r.Exam].joined(r.terms) != r.terms.joined(seen[r.Exam]) {
				mixed = append(mixed, whole.Exam)
			}
			seen[r.Exam] = seen[r.Exam].joined(r.terms)
		}
	}
	return slices.Compact(mixed)
}

// NotMarked is a file among the submissions that no result stands for.
type NotMarked struct {
	File   result.Quoted `yaml:"file"`
	Reason result.Quoted `yaml:"reason"`
}
