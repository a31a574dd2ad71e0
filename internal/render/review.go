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

// A ReviewRow is a line of a marker's list.
type ReviewRow struct {
	result.Summary
	Link, Who, Section, Note string
	Open, Unfilled           bool
	Offers                   decide.Offers
	By                       string
}

// A ReviewGroup is some results that one decision could settle.
type ReviewGroup struct {
	Key, Title, Exam, Link string
	Size                   int
	// Members is what the server needs to know of them, as JSON.
	Members string
}

// ReviewFrame is what both of the server's pages have. Links are relative to Base.
type ReviewFrame struct {
	Base, Query, Marker string
	Done, Total         int
	// Locked is true if names must stay hidden.
	Anonymous, Locked bool
}

// A ReviewList is a marker's part of the class.
type ReviewList struct {
	ReviewFrame
	Rows   []ReviewRow
	Groups []ReviewGroup
	// More counts the rows that are left off.
	More       int
	HasSimilar bool
	Filters    []ReviewFilter
}

// A ReviewFilter is a menu that narrows the list.
type ReviewFilter struct {
	Name, Label, Chosen string
	// Choices are each a value and its label.
	Choices [][2]string
}

// A ReviewDecision is an entry of overrides.yaml.
type ReviewDecision struct {
	ID, Action, Text string
	By, At           result.Quoted
}

// A ReviewScreen is one result, with all that can be done about it.
type ReviewScreen struct {
	ReviewFrame
	ReviewRow
	Result            *result.Result
	Self              string
	Previous, Next    string
	Groups            []ReviewGroup
	Decisions         []ReviewDecision
	Comments, Reasons []string
	Cost              result.Points
	Wordings          []decide.Wording
	// SharingWording counts the others who have some of those that are open.
	SharingWording int
}

// Page is the result as its student's page has it.
func (s ReviewScreen) Page() studentPage { return newStudentPage(s.Result, 1) }

// Files are the sources to edit.
func (s ReviewScreen) Files() (files []result.SourceFile) {
	for _, file := range s.Result.Submission.Files() {
		if s.Result.MarkedWith.SourceSHA256 != "" && s.Result.Questions == nil {
			files = append(files, file)
		}
	}
	return files
}

// ListPage returns the server's first page.
func ListPage(list ReviewList) ([]byte, error) { return execute("review-list", list) }

// ScreenPage returns the page of one result.
func ScreenPage(screen ReviewScreen) ([]byte, error) { return execute("review-screen", screen) }

// TrialPage returns what a mended copy earns, as part of a page. After is the result
// as it would then stand, and the case may be nil.
func TrialPage(after *result.Result, mended *result.Repair, failure *result.Case) ([]byte, error) {
	return execute("review-trial", struct {
		Mark, Lead string
		Tried      result.Text
		Diff       template.HTML
		Failure    *result.Case
	}{after.Mark(), "This copy " + earnings(after, mended), mended.Tried, editsHTML(after, mended.Edits), failure})
}

// rulesLabel names what a waiver lifts, as in "the ban and the deadline".
func rulesLabel(rules []result.Status) string {
	nouns := map[result.Status]string{result.Banned: "the ban", result.Misnamed: "the file name", result.Late: "the deadline"}
	var labels []string
	for _, rule := range rules {
		labels = append(labels, nouns[rule])
	}
	return strings.Join(labels, " and ")
}

// ReviewScript returns the script of the server's pages.
func ReviewScript() []byte {
	script, _ := assets.ReadFile("assets/review.js")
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
