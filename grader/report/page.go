package report

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"fmt"
	"html/template"
	"os"
	"slices"
	"strings"
	"sync"

	"grader/grader/result"
	"grader/grader/text"
)

//go:embed assets
var assets embed.FS

// templates are parsed on first use, which most commands never make.
var templates = sync.OnceValue(func() *template.Template {
	asset := func(name string) string {
		content, _ := assets.ReadFile("assets/" + name)
		return string(content)
	}
	return template.Must(template.New("").Funcs(template.FuncMap{
		"style":  func(name string) template.CSS { return template.CSS(asset(name)) },
		"script": func(name string) template.JS { return template.JS(asset(name)) },
		"plain":  func(q result.Quoted) string { return text.Line(string(q)) },
		"count":  text.Count, "status": StatusLabel, "verdict": verdictLabel, "sign": verdictSign,
		"diff": diffHTML, "boards": boardsHTML, "numbered": numberedHTML, "legend": legend,
	}).ParseFS(assets, "assets/*.html"))
})

const plainStamp = htmlStart + " -->\n"

// pageStamp starts a page with a hash of its record and of the grader that drew it.
func pageStamp(record []byte) string {
	hash := sha256.New()
	hash.Write(record)
	if self, err := os.Executable(); err == nil {
		if info, err := os.Stat(self); err == nil {
			fmt.Fprint(hash, info.Size(), info.ModTime().Unix())
		}
	}
	return fmt.Sprintf("%s %.12x -->\n", htmlStart, hash.Sum(nil))
}

func render[T any](name string, data T) ([]byte, error) {
	out := bytes.NewBufferString(plainStamp)
	err := templates().ExecuteTemplate(out, name, data)
	return out.Bytes(), err
}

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
	slices.SortStableFunc(p.Failed, func(a, b result.Case) int { return interest(b) - interest(a) })
	p.FailedCount, p.Unnamed = len(p.Failed), max(len(p.Failed)-mostListed, 0)+max(len(p.Passed)-mostListed, 0)
	p.Failed, p.Passed = p.Failed[:min(len(p.Failed), mostListed)], p.Passed[:min(len(p.Passed), mostListed)]
	page, err := render("student.html", p)
	if err == nil && len(page) >= largestPage {
		for i := range p.Failed {
			p.Failed[i].Diff, p.Failed[i].Stderr = "", ""
		}
		p.Source = sourceHTML(r, 1, mostSourceLines/10)
		return render("student.html", p)
	}
	return page, err
}

// interest ranks real failures first, and among them those told in full.
func interest(c result.Case) int {
	rank := 0
	for _, point := range []bool{!c.Verdict.Passed(), c.Input != "", !c.Hidden} {
		if rank *= 2; point {
			rank++
		}
	}
	return rank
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
