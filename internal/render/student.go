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
	Steps                []result.Step
	Rules                []rule
	Failed, Passed       []result.Case
	FailedCount, Unnamed int
	Source               template.HTML
}

// A rule is a reason, other than the cases, for the status.
type rule struct {
	Title, Text string
	// Line is the place in the source that it is about, or 0.
	Line int
}

// Page returns a student's report as one self-contained HTML file.
func Page(r *result.Result) ([]byte, error) {
	p := studentPage{Result: r, Steps: Arithmetic(r), Rules: rules(r), Source: sourceHTML(r, 1, mostSourceLines)}
	for _, c := range r.Cases {
		if c.Verdict == result.Pass {
			p.Passed = append(p.Passed, c)
		} else {
			p.Failed = append(p.Failed, c)
		}
	}
	slices.SortStableFunc(p.Failed, mostTellingFirst)
	p.FailedCount = len(p.Failed)
	p.Failed, p.Passed = p.Failed[:min(len(p.Failed), mostListed)], p.Passed[:min(len(p.Passed), mostListed)]
	p.Unnamed = len(r.Cases) - len(p.Failed) - len(p.Passed)
	page, err := execute("student.html", p)
	if err == nil && len(page) >= largestPage {
		for i := range p.Failed {
			p.Failed[i].Diff, p.Failed[i].Stderr = "", ""
		}
		p.Source = sourceHTML(r, 1, mostSourceLines/10)
		return execute("student.html", p)
	}
	return page, err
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

// PassedCount is the number of cases that passed to the byte.
func (p studentPage) PassedCount() int { return len(p.Cases) - p.FailedCount }

func rules(r *result.Result) []rule {
	var found []rule
	add := func(title string, evidence result.Text, line int) {
		if evidence != "" {
			found = append(found, rule{title, string(evidence), line})
		}
	}
	add("This is the grader's failure, not yours", r.Findings.Error, 0)
	add("Nothing to mark", r.Findings.Absent, 0)
	add("It came in after the deadline", r.Findings.Late, 0)
	add("The file has the wrong name", r.Findings.Misnamed, 0)
	if len(r.Violations) > 0 {
		add("It uses something that the paper bans", r.BanEvidence(), r.Violations[0].Line)
	}
	line := 0
	if i := slices.IndexFunc(r.Diagnostics, func(m result.Message) bool { return m.Severity == "error" }); i >= 0 {
		line = r.Diagnostics[i].Line
	}
	add("There is no program to run", r.Findings.CompileError, line)
	return found
}

// Excerpt shows the source around a line, or nothing for line 0.
func (p studentPage) Excerpt(line int) template.HTML {
	if line <= 0 {
		return ""
	}
	return sourceHTML(p.Result, line-2, line+1)
}

// CrashExcerpt shows the first line at which the sanitizers found a fault.
func (p studentPage) CrashExcerpt() template.HTML {
	for _, m := range p.UndefinedBehaviour {
		if m.Line > 0 {
			return p.Excerpt(m.Line)
		}
	}
	return ""
}

// SourceIsCut reports whether the page may lack the end of the source.
func (p studentPage) SourceIsCut() bool {
	source := string(p.Submission.Source)
	return len(source) > mostSourceBytes || strings.Count(source, "\n") > strings.Count(string(p.Source), "<p ")
}
