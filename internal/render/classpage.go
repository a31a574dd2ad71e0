package render

import (
	"cmp"
	"maps"
	"slices"

	"grader/grader/result"
	"grader/internal/words"
)

type classPage struct {
	Rows, Review []*row
	// Exams has the marks of each exam and then of its questions; Tasks leaves out the totals.
	Exams, Tasks    []*examPart
	Mixed, Sections []string
	HasNames        bool
	// Unfilled are the results that wait for their rubric.
	Unfilled group
	Surroundings
}

// Surroundings are what the class's page shows beside the results.
type Surroundings struct {
	NotMarked []NotMarked
	// SimilarPage is the name of the page of programs that are alike, if there is one.
	SimilarPage string
}

// IsSettled is true if the examiner has nothing left to look at.
func (page classPage) IsSettled() bool {
	hasSuspects := slices.ContainsFunc(page.Tasks, func(task *examPart) bool { return len(task.Suspects) > 0 })
	return len(page.Review)+len(page.Unfilled.Rows)+len(page.Mixed) == 0 && !hasSuspects
}

type examPart struct {
	statistics
	Sections        []statistics
	Faults, Alike   []group
	Cases, Suspects []caseRate
}

type caseRate struct {
	Name        string
	Passed, Ran int
}

func (c caseRate) Percent() int { return 100 * c.Passed / c.Ran }

// Suspect is true of a case that nearly everyone fails, which may be its own fault.
func (c caseRate) Suspect() bool {
	const oneIn = 5 // at most one in five passes, and a class of fewer shows nothing
	return c.Ran >= oneIn && c.Passed*oneIn <= c.Ran
}

// A group's Title and Text hold only what is true of all its Rows.
type group struct {
	Title, Text string
	Rows        []*row
}

func (g group) with(r *row, title, text string) group {
	if g.Rows == nil {
		g.Title, g.Text = title, text
	}
	if g.Title != title {
		g.Title = ""
	}
	if g.Text != text {
		g.Text = ""
	}
	g.Rows = append(g.Rows, r)
	return g
}

const mostNamed = 20

// Named are the members that are in view at first, and Folded the rest.
func (g group) Named() []*row  { return g.Rows[:min(len(g.Rows), mostNamed)] }
func (g group) Folded() []*row { return g.Rows[len(g.Named()):] }

// Urgency is lower for a status that should be looked at sooner.
func Urgency(status result.Status) int {
	return slices.Index([]result.Status{result.Error, result.Banned, result.Misnamed, result.Late, result.CompileError, result.Graded, result.Absent}, status)
}

// Page returns the class's page, once Rows has put it in order.
func (c *Class) Page(around Surroundings) ([]byte, error) {
	page := classPage{Rows: c.rows, Mixed: c.MixedExams(), Surroundings: around}
	examStart := 0
	for i, r := range c.rows {
		page.HasNames = page.HasNames || r.Name != ""
		if r.Section != "" && !slices.Contains(page.Sections, r.Section) {
			page.Sections = append(page.Sections, r.Section)
		}
		if r.Review {
			page.Review = append(page.Review, r)
		}
		if r.Unfilled {
			page.Unfilled.Rows = append(page.Unfilled.Rows, r)
		}
		if i+1 == len(c.rows) || c.rows[i+1].Exam != r.Exam {
			page.addExam(c.rows[examStart : i+1])
			examStart = i + 1
		}
	}
	slices.SortStableFunc(page.Review, func(a, b *row) int { return Urgency(a.Status) - Urgency(b.Status) })
	slices.SortFunc(page.Sections, sectionOrder)
	return execute("class.html", page)
}

func (page *classPage) addExam(rows []*row) {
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
	whole := describeExam(rows)
	page.Exams = append(page.Exams, whole)
	questions := slices.DeleteFunc(names, func(name string) bool { return name == whole.Name })
	if len(questions) == 0 {
		page.Tasks = append(page.Tasks, whole)
	}
	for _, name := range questions {
		question := describeExam(byTask[name])
		page.Exams, page.Tasks = append(page.Exams, question), append(page.Tasks, question)
	}
}

func describeExam(rows []*row) *examPart {
	e := &examPart{statistics: statisticsOf(rows[0].Exam, rows)}
	faults, alike, sections, rates := map[string]group{}, map[string]group{}, map[string][]*row{}, map[string]caseRate{}
	for _, r := range rows {
		sections[r.Section] = append(sections[r.Section], r)
		for _, d := range r.faults {
			faults[d.Fault] = faults[d.Fault].with(r, d.Fault, string(d.Advice))
		}
		if key := string(r.behaviour); key != "" {
			alike[key] = alike[key].with(r, r.Tally, r.cause)
		}
		for i, name := range r.caseNames {
			rate := caseRate{Name: name, Passed: rates[name].Passed, Ran: rates[name].Ran + 1}
			if r.passed[i] {
				rate.Passed++
			}
			rates[name] = rate
		}
	}
	for _, name := range slices.SortedFunc(maps.Keys(sections), sectionOrder) {
		if len(sections) > 1 {
			e.Sections = append(e.Sections, statisticsOf(cmp.Or(name, "No section"), sections[name]))
		}
	}
	e.Faults, e.Alike = largestFirst(faults, 1), largestFirst(alike, 2)
	e.Cases = slices.SortedFunc(maps.Values(rates), func(a, b caseRate) int {
		return cmp.Or(cmp.Compare(a.Passed*b.Ran, b.Passed*a.Ran), cmp.Compare(a.Name, b.Name))
	})
	e.Suspects = slices.DeleteFunc(slices.Clone(e.Cases), func(c caseRate) bool { return !c.Suspect() })
	return e
}

// sectionOrder puts Lab 2 before Lab 12.
func sectionOrder(a, b string) int {
	stemA, numberA := words.CutNumber(a)
	stemB, numberB := words.CutNumber(b)
	return cmp.Or(cmp.Compare(stemA, stemB), cmp.Compare(len(numberA), len(numberB)), cmp.Compare(a, b))
}

func largestFirst(groups map[string]group, least int) []group {
	sorted := slices.SortedFunc(maps.Values(groups), func(a, b group) int {
		return cmp.Or(len(b.Rows)-len(a.Rows), cmp.Compare(a.Rows[0].Student, b.Rows[0].Student), cmp.Compare(a.Title, b.Title))
	})
	return slices.DeleteFunc(sorted, func(g group) bool { return len(g.Rows) < least })
}
