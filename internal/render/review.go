package render

import (
	"html/template"
	"slices"
	"strconv"
	"strings"

	"grader/grader/result"
	"grader/grader/text"
	"grader/internal/decide"
)

// A Verbatim is an address, a key or a marker's own name. The page sends it back to the
// server, so it is no text in which to hide names.
type Verbatim string

// A ReviewRow is a result in brief: a line of a marker's list, or a member of a group.
type ReviewRow struct {
	result.Summary
	// Key names the result in a request, and Seen says what the page has shown of it.
	Link, Key, Seen            Verbatim
	Who                        Verbatim
	Section, Note              string
	Open, Unfilled, HasSetMark bool
	Offers                     decide.Offers
	// Standing are the decisions that count, and Void the others.
	Standing, Void []ReviewDecision
}

// By lists those whose decisions count.
func (r ReviewRow) By() string {
	var names []string
	for _, d := range r.Standing {
		names = append(names, text.Line(string(d.By)))
	}
	return strings.Join(slices.Compact(slices.Sorted(slices.Values(names))), ", ")
}

// A ReviewGroup is some results that one decision could settle.
type ReviewGroup struct {
	Title, Exam string
	Link        Verbatim
	Size        int
	// Members are given once the group is chosen. The first is the result on the screen.
	Members []ReviewRow
}

// ReviewFrame is what both of the server's pages have. Links are relative to Base.
type ReviewFrame struct {
	Base, List Verbatim
	// Marker is empty until they have given a name.
	Marker Verbatim
	// Last names their last action, and LastDid says what it did.
	Last        Verbatim
	LastDid     string
	Done, Total int
	// Locked is true if names must stay hidden.
	Anonymous, Locked bool
}

// A ReviewList is a marker's part of the class.
type ReviewList struct {
	ReviewFrame
	Rows   []ReviewRow
	Groups []ReviewGroup
	// More counts the rows that are left off, and Waiting what waits in the whole class.
	More, Waiting int
	HasSimilar    bool
	Filters       []ReviewFilter
	Find          string
}

// A ReviewFilter is a menu that narrows the list.
type ReviewFilter struct {
	Name, Label, Chosen Verbatim
	// Choices are each a value and its label.
	Choices [][2]Verbatim
}

// A ReviewDecision is an entry of overrides.yaml.
type ReviewDecision struct {
	Reference Verbatim
	// On is the exam or question, if it is not the screen's own.
	On           string
	Action, Text string
	By, At       result.Quoted
	Void         string
	// IsConfirmation is true of one on the screen's own result.
	IsConfirmation bool
}

// A ReviewScreen is one result, with all that can be done about it.
type ReviewScreen struct {
	ReviewFrame
	ReviewRow
	Result         *result.Result
	Previous, Next Verbatim
	// Whole is the exam that a question is of, and Questions are that exam's.
	Whole     *ReviewRow
	Questions []ReviewRow
	// Group is the one that the next decision is for. NextGroup is the one that g leads
	// to, or nil if that is back to the student alone.
	Group, NextGroup *ReviewGroup
	// Files are the sources to edit, with the marker's last mend.
	Files []result.SourceFile
	// Draft changes when text that was typed for the result no longer fits it.
	Draft             Verbatim
	Comments, Reasons []string
	Cost              result.Points
	Wordings          []decide.Wording
	// SharingWording are the others who have some of those.
	SharingWording []ReviewRow
}

// Page is the result as its student's page has it.
func (s ReviewScreen) Page() studentPage { return newStudentPage(s.Result, 1) }

// TakesDecisions is false where the grader has failed, and only a mark can be set.
func (s ReviewScreen) TakesDecisions() bool { return s.Status != result.Error }

// IsConfirmed is true if confirming would add nothing.
func (s ReviewScreen) IsConfirmed() bool {
	return s.Group == nil && !s.Result.Review && slices.ContainsFunc(s.Standing, func(d ReviewDecision) bool { return d.IsConfirmation })
}

// CanAdjust is false if there is no mark to adjust, or the exam's set mark would hide it.
func (s ReviewScreen) CanAdjust() bool {
	return s.TakesDecisions() && s.Status != result.Absent && (s.Whole == nil || !s.Whole.HasSetMark)
}

// TakesRubric is false where the rubric could have no say.
func (s ReviewScreen) TakesRubric() bool {
	return s.TakesDecisions() && s.Status != result.Absent && !s.HasSetMark
}

// A ReviewSource is a file on whose lines a marker can comment.
type ReviewSource struct {
	// Task counts among the result's, from 0.
	Task       int
	Exam, File string
}

// SourcesOf returns those of a result or its questions.
func SourcesOf(r *result.Result) (sources []ReviewSource) {
	for i, task := range r.Tasks() {
		for _, file := range task.Submission.Files() {
			if file.Source != "" {
				sources = append(sources, ReviewSource{i, task.Exam, file.Name})
			}
		}
	}
	return sources
}

// Sources are those of the screen's result.
func (s ReviewScreen) Sources() []ReviewSource { return SourcesOf(s.Result) }

// ReviewNote is the Headline, with a diagnosis in words and not by its code.
func ReviewNote(r *result.Result) string { return Headline(new(withAdvice(*r))) }

func withAdvice(r result.Result) result.Result {
	r.Diagnosis, r.Questions = slices.Clone(r.Diagnosis), slices.Clone(r.Questions)
	for i, d := range r.Diagnosis {
		r.Diagnosis[i].Fault = string(d.Advice)
	}
	for i, q := range r.Questions {
		r.Questions[i] = withAdvice(q)
	}
	return r
}

// HTML returns the server's first page.
func (list ReviewList) HTML() ([]byte, error) { return execute("review-list", list) }

// HTML returns the page of one result.
func (s ReviewScreen) HTML() ([]byte, error) { return execute("review-screen", s) }

// A ReviewTrial is what a mended copy earns.
type ReviewTrial struct {
	// Result is as it would stand with the copy.
	*result.Result
	Copy *result.Repair
	// Failure is the first case that the copy fails, or nil.
	Failure *result.Case
}

// Lead says what the copy earns by itself.
func (t ReviewTrial) Lead() string { return "This copy " + earnings(t.Result, t.Copy) }

// Diff shows what the marker has changed.
func (t ReviewTrial) Diff() template.HTML { return editsHTML(t.Result, t.Copy.Edits) }

// HTML returns a part of a page.
func (t ReviewTrial) HTML() ([]byte, error) { return execute("review-trial", t) }

// rulesLabel names what a waiver lifts, as in "the ban and the deadline".
func rulesLabel(rules []result.Status) string {
	nouns := map[result.Status]string{result.Banned: "the ban", result.Misnamed: "the file name", result.Late: "the deadline"}
	var labels []string
	for _, rule := range rules {
		labels = append(labels, nouns[rule])
	}
	return strings.Join(labels, " and ")
}

// ReviewScript returns the script of the server's pages. Its files share one scope.
func ReviewScript() (script []byte) {
	for _, part := range []string{"state", "drafts", "page", "editor", "actions", "keys"} {
		content, _ := assets.ReadFile("assets/review-" + part + ".js")
		script = append(script, content...)
	}
	return script
}

// digit is the key for the ith item of a rubric, or empty.
func digit(i int) string {
	if i >= 9 {
		return ""
	}
	return strconv.Itoa(i + 1)
}

// Editable returns a source as a browser's editor has it.
func Editable(source result.Source) string {
	return strings.ReplaceAll(text.AsUTF8(string(source)), "\x00", "")
}

// HasOpenWording reports whether any of the wordings waits for a ruling.
func (s ReviewScreen) HasOpenWording() bool {
	return slices.ContainsFunc(s.Wordings, decide.Wording.IsOpen)
}
