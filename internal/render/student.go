package render

import (
	"cmp"
	"html/template"
	"slices"
	"strings"

	"grader/grader/result"
)

const (
	largestPage = 1_000_000
	// mostListed is how many failed cases, and how many others, a page names.
	mostListed = 500
)

type studentPage struct {
	*result.Result
	Steps []result.Step
	// Rules still hold the mark back, and Settled have been decided on.
	Rules, Settled []rule
	Shown          *repairView
	// FreeBlanks counts the cases that differ only in blanks, if that costs nothing.
	FreeBlanks           int
	Failed, Passed       []result.Case
	FailedCount, Unnamed int
	Sources              []sourceView
	// ID starts the ids of a question's sections.
	ID        string
	Questions []studentPage
}

type sourceView struct {
	Name string
	HTML template.HTML
	// IsCut is true if the page may lack the end of the file.
	IsCut bool
}

// A rule is a reason, other than the cases, for the status.
type rule struct {
	Title, Text string
	// At is the place in the source that it is about, if it has a line.
	At result.Message
	// Settled is true once the examiner has had the last word on it.
	Settled bool
}

// Page returns a student's report as one self-contained HTML file. It leaves out more
// and more of a huge result, until the page is small enough for an LMS.
func Page(r *result.Result) (page []byte, err error) {
	for _, shrink := range []int{1, 10, 100} {
		page, err = execute("student.html", newStudentPage(r, shrink))
		if err != nil || len(page) < largestPage {
			break
		}
	}
	return page, err
}

func anchorOf(question *result.Result) string { return "question-" + string(question.Name) }

// newStudentPage leaves out more as shrink grows from 1.
func newStudentPage(r *result.Result, shrink int) studentPage {
	p := studentPage{Result: r, Steps: Arithmetic(r), Shown: repairOf(r)}
	for _, rule := range rules(r) {
		if rule.Settled {
			p.Settled = append(p.Settled, rule)
		} else {
			p.Rules = append(p.Rules, rule)
		}
	}
	for i := range r.Questions {
		p.Questions = append(p.Questions, newStudentPage(&r.Questions[i], shrink))
		p.Questions[i].ID = anchorOf(&r.Questions[i])
	}
	for _, file := range r.Submission.Files() {
		view := viewOf(r, file, shrink)
		if view.HTML != "" {
			p.Sources = append(p.Sources, view)
		}
	}
	for _, c := range r.Cases {
		switch {
		case LostMarks(r, c):
			p.Failed = append(p.Failed, c)
		case c.Verdict == result.Whitespace:
			p.FreeBlanks++
			p.Passed = append(p.Passed, c)
		default:
			p.Passed = append(p.Passed, c)
		}
	}
	slices.SortStableFunc(p.Failed, mostTellingFirst)
	p.FailedCount = len(p.Failed)
	p.Failed, p.Passed = p.Failed[:min(len(p.Failed), mostListed)], p.Passed[:min(len(p.Passed), mostListed)]
	p.Unnamed = len(r.Cases) - len(p.Failed) - len(p.Passed)
	if shrink > 1 {
		for i := range p.Failed {
			p.Failed[i].Diff, p.Failed[i].Stderr = "", ""
		}
	}
	return p
}

func viewOf(r *result.Result, file result.SourceFile, shrink int) sourceView {
	function := functionHTML(r, file)
	if function != "" && shrink == 1 {
		return sourceView{Name: file.Name, HTML: function}
	}
	shown := sourceHTML(r, file, 1, mostSourceLines/shrink)
	isCut := len(file.Source) > mostSourceBytes || strings.Count(string(file.Source), "\n") > strings.Count(string(shown), "<p ")
	return sourceView{file.Name, shown, isCut}
}

// mostTellingFirst puts real failures before slips of whitespace, then those that
// are told in full, then those that are not hidden.
func mostTellingFirst(a, b result.Case) int {
	trueFirst := func(a, b bool) int {
		switch {
		case a == b:
			return 0
		case a:
			return -1
		}
		return 1
	}
	return cmp.Or(trueFirst(!a.Verdict.Passed(), !b.Verdict.Passed()), trueFirst(a.Input != "", b.Input != ""), trueFirst(!a.Hidden, !b.Hidden))
}

// FoldFrom is how many failed cases are in view at first.
func (studentPage) FoldFrom() int { return 8 }

// FoldedCount is how many more there are.
func (p studentPage) FoldedCount() int { return max(len(p.Failed)-p.FoldFrom(), 0) }

// Tally counts the cases by verdict.
func (p studentPage) Tally() string { return tally(p.Cases) }

// OnlyHidden is true if every case that lost marks is hidden.
func (p studentPage) OnlyHidden() bool {
	return len(p.Failed) > 0 && !slices.ContainsFunc(p.Failed, func(c result.Case) bool { return !c.Hidden })
}

// PassedCount is the number of cases that lost nothing.
func (p studentPage) PassedCount() int { return len(p.Cases) - p.FailedCount }

func rules(r *result.Result) []rule {
	var found []rule
	// A rule that has been waived or mended away no longer gives the status.
	settled := r.Status == result.Graded || Decisive(r) != nil && !r.Review
	add := func(title string, evidence result.Text, at result.Message) {
		if evidence != "" {
			found = append(found, rule{title, string(evidence), at, settled})
		}
	}
	var nowhere, firstError result.Message
	add("This is the grader's failure, not yours", r.Findings.Error, nowhere)
	add("Nothing to mark", r.Findings.Absent, nowhere)
	// A cost of lateness is in the arithmetic, and a late question speaks for itself.
	if r.Findings.Penalty == nil && r.Questions == nil {
		add("It came in after the deadline", r.Findings.Late, nowhere)
	}
	add("The file has the wrong name", r.Findings.Misnamed, nowhere)
	if len(r.Violations) > 0 {
		add(banTitle(r), r.BanEvidence(), result.Message{File: r.Violations[0].File, Line: r.Violations[0].Line})
		// A deduction leaves the result graded, and stands until it is waived.
		if r.Findings.BanCost != nil {
			found[len(found)-1].Settled = slices.Contains(r.Waived, result.Banned)
		}
	}
	if i := slices.IndexFunc(r.Diagnostics, func(m result.Message) bool { return m.Severity == "error" }); i >= 0 {
		firstError = r.Diagnostics[i]
	}
	add("There is no program to run", r.Findings.CompileError, firstError)
	return found
}

// Excerpt shows the source around a line, or nothing for line 0.
func (p studentPage) Excerpt(at result.Message) template.HTML {
	for _, file := range p.Submission.Files() {
		if at.Line > 0 && at.File == file.Name {
			return excerptHTML(p.Result, file, at.Line-2, at.Line+1)
		}
	}
	return ""
}

// Commented shows a comment under its line, or nothing if it has none.
func (p studentPage) Commented(c result.Comment) template.HTML {
	p.Result = &result.Result{Submission: p.Submission, Comments: []result.Comment{c}}
	return p.Excerpt(result.Message{File: c.File, Line: c.Line})
}

// CrashExcerpt shows the endless loop, or the first line at which the sanitizers found a fault.
func (p studentPage) CrashExcerpt() template.HTML {
	if p.EndlessLoop != nil {
		return p.Excerpt(*p.EndlessLoop)
	}
	for _, m := range p.UndefinedBehaviour {
		if m.Line > 0 {
			return p.Excerpt(m)
		}
	}
	return ""
}
