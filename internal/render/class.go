package render

import (
	"cmp"
	"fmt"
	"maps"
	"net/url"
	"slices"

	"grader/grader/result"
)

// A Class is the little that the class's files need of each result, so that
// memory hardly grows with the number of students.
type Class struct {
	rows []*row
	// cases counts, by exam and name, the programs that ran and that passed.
	cases map[[2]string]*caseRate
}

type row struct {
	result.Summary
	stem string
	// Note is the first thing to know about the result.
	Note          string
	Passed, Cases int
	faults        []result.Diagnosis
	behaviour     result.Quoted
	markedWith    [2]result.Quoted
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

type caseRate struct {
	Name        string
	Passed, Ran int
}

func (c caseRate) Percent() int { return 100 * c.Passed / c.Ran }

// Suspect is true of a case that nearly everyone fails, which may be its own fault.
func (c caseRate) Suspect() bool { return c.Ran >= 5 && c.Passed*5 <= c.Ran }

// Add counts a result, whose files are called stem.
func (c *Class) Add(r *result.Result, stem string) {
	added := c.count(r, stem)
	for i := range r.Questions {
		q := c.count(&r.Questions[i], stem)
		q.page, q.anchor = r.Exam, anchorOf(&r.Questions[i])
		added.questions, added.Passed, added.Cases = append(added.questions, q), added.Passed+q.Passed, added.Cases+q.Cases
	}
	c.rows = append(c.rows, added)
}

func (c *Class) count(r *result.Result, stem string) *row {
	added := &row{
		Summary: r.Summary, stem: stem, page: r.Exam, Note: Headline(r), Cases: len(r.Cases),
		faults: r.Diagnosis, behaviour: r.Behaviour, markedWith: [2]result.Quoted{r.MarkedWith.CasesSHA256, r.MarkedWith.SettingsSHA256},
	}
	if c.cases == nil {
		c.cases = map[[2]string]*caseRate{}
	}
	for _, one := range r.Cases {
		key := [2]string{r.Exam, one.Name}
		if c.cases[key] == nil {
			c.cases[key] = &caseRate{Name: one.Name}
		}
		c.cases[key].Ran++
		if one.Verdict.Passed() {
			c.cases[key].Passed++
			added.Passed++
		}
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
	slices.SortFunc(c.rows, func(a, b *row) int { return cmp.Or(cmp.Compare(a.Exam, b.Exam), cmp.Compare(a.Student, b.Student)) })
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
			if r.Cases == 0 {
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

type classPage struct {
	Rows, Review []*row
	// Exams has the marks of each exam and then of its questions; Tasks leaves out the totals.
	Exams, Tasks []*examPart
	Mixed        []string
	HasNames     bool
	NotMarked    []NotMarked
}

type examPart struct {
	Name                   string
	Students, Marked, Full int
	Max, Mean, Median      result.Points
	Histogram              []bar
	Faults, Alike          []group
	Cases, Suspects        []caseRate
}

type bar struct {
	Label         string
	Count, Height int
}

type group struct {
	Title, Text string
	Rows        []*row
}

// Page returns the class's page, once Rows has put it in order.
func (c *Class) Page(notMarked []NotMarked) ([]byte, error) {
	page := classPage{Rows: c.rows, Mixed: c.MixedExams(), NotMarked: notMarked}
	for start, i := 0, 0; i < len(c.rows); i++ {
		r := c.rows[i]
		page.HasNames = page.HasNames || r.Name != ""
		if r.Review {
			page.Review = append(page.Review, r)
		}
		if i+1 == len(c.rows) || c.rows[i+1].Exam != r.Exam {
			c.addExam(&page, c.rows[start:i+1])
			start = i + 1
		}
	}
	urgency := []result.Status{result.Error, result.Banned, result.Misnamed, result.Late, result.CompileError, result.Graded, result.Absent}
	slices.SortStableFunc(page.Review, func(a, b *row) int { return slices.Index(urgency, a.Status) - slices.Index(urgency, b.Status) })
	return execute("class.html", page)
}

func (c *Class) addExam(page *classPage, rows []*row) {
	var names []string
	byTask := map[string][]*row{}
	for _, r := range rows {
		for _, task := range r.tasks() {
			if byTask[task.Exam] == nil {
				names = append(names, task.Exam)
			}
			byTask[task.Exam] = append(byTask[task.Exam], task)
		}
	}
	page.Exams = append(page.Exams, c.describeExam(rows))
	for _, name := range names {
		if name != rows[0].Exam {
			page.Exams = append(page.Exams, c.describeExam(byTask[name]))
		} else if len(names) > 1 {
			continue
		}
		page.Tasks = append(page.Tasks, page.Exams[len(page.Exams)-1])
	}
}

func (c *Class) describeExam(rows []*row) *examPart {
	e := &examPart{Name: rows[0].Exam, Students: len(rows), Max: rows[0].MaxScore}
	faults, alike := map[string]group{}, map[string]group{}
	var scores []result.Points
	for _, r := range rows {
		if r.Score != nil {
			scores = append(scores, *r.Score)
		}
		for _, d := range r.faults {
			faults[d.Fault] = group{d.Fault, string(d.Advice), append(faults[d.Fault].Rows, r)}
		}
		if key := string(r.behaviour); key != "" {
			title := fmt.Sprintf("%d of %d cases passed", r.Passed, r.Cases)
			alike[key] = group{title, r.Note, append(alike[key].Rows, r)}
		}
	}
	e.Faults, e.Alike = largestFirst(faults, 1), largestFirst(alike, 2)
	e.describeScores(scores)
	for key, rate := range c.cases {
		if key[0] == e.Name {
			e.Cases = append(e.Cases, *rate)
		}
	}
	slices.SortFunc(e.Cases, func(a, b caseRate) int {
		return cmp.Or(cmp.Compare(a.Passed*b.Ran, b.Passed*a.Ran), cmp.Compare(a.Name, b.Name))
	})
	e.Suspects = slices.DeleteFunc(slices.Clone(e.Cases), func(c caseRate) bool { return !c.Suspect() })
	return e
}

func largestFirst(groups map[string]group, least int) []group {
	sorted := slices.SortedFunc(maps.Values(groups), func(a, b group) int {
		return cmp.Or(len(b.Rows)-len(a.Rows), cmp.Compare(a.Rows[0].Student, b.Rows[0].Student))
	})
	return slices.DeleteFunc(sorted, func(g group) bool { return len(g.Rows) < least })
}

func (e *examPart) describeScores(scores []result.Points) {
	if e.Marked = len(scores); e.Marked == 0 {
		return
	}
	// Ten bars, and one more for full marks.
	e.Histogram = make([]bar, 11)
	var total result.Points
	tallest := 0
	for _, score := range scores {
		b := &e.Histogram[min(10*score/e.Max, 10)]
		b.Count++
		total, tallest = total+score, max(tallest, b.Count)
	}
	for i := range e.Histogram {
		b := &e.Histogram[i]
		b.Label, b.Height = (e.Max * result.Points(i) / 10).String(), 100*b.Count/tallest
	}
	slices.Sort(scores)
	n := result.Points(len(scores))
	e.Full, e.Mean, e.Median = e.Histogram[10].Count, (total+n/2)/n, (scores[(n-1)/2]+scores[n/2])/2
}

// NotMarked is a file among the submissions that no result stands for.
type NotMarked struct {
	File   result.Quoted `yaml:"file"`
	Reason result.Quoted `yaml:"reason"`
}
