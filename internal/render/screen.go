package render

import (
	"encoding/json"
	"html/template"
	"slices"
	"strconv"
	"strings"

	"grader/grader/result"
	"grader/grader/text"
	"grader/internal/decide"
)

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
	Comments, Reasons []Phrase
	Cost              result.Points
	Wordings          []decide.Wording
	// SharingWording are the others who have some of those.
	SharingWording []ReviewRow
}

// Page is the result as its student's page has it.
func (s ReviewScreen) Page() studentPage { return newStudentPage(s.Result, 1) }

// subjects are those whom the next decision is for.
func (s ReviewScreen) subjects() []ReviewRow {
	if s.Group != nil {
		return s.Group.Members
	}
	return []ReviewRow{s.ReviewRow}
}

// Sighted is what a decision sends back, to say whom it is for and what was shown of them.
func (s ReviewScreen) Sighted() (string, error) {
	var sighted []map[string]Verbatim
	for _, row := range s.subjects() {
		sighted = append(sighted, map[string]Verbatim{"key": row.Key, "seen": row.Seen})
	}
	encoded, err := json.Marshal(sighted)
	return string(encoded), err
}

// Waiver is the one on offer. A group has one only if it is the same for every member.
func (s ReviewScreen) Waiver() *decide.Offer {
	own := s.Offers.Waiver
	differs := func(row ReviewRow) bool {
		return row.Offers.Waiver == nil || !slices.Equal(row.Offers.Waiver.Decision.Waive, own.Decision.Waive)
	}
	if own == nil || slices.ContainsFunc(s.subjects(), differs) {
		return nil
	}
	return own
}

// Repair is the one on offer. A group has none if its members' repairs are not on the screen.
func (s ReviewScreen) Repair() *decide.Offer {
	hasNone := func(row ReviewRow) bool { return row.Offers.Repair == nil }
	if s.Group != nil && !s.Group.SharesRepair || slices.ContainsFunc(s.subjects(), hasNone) {
		return nil
	}
	return s.Offers.Repair
}

// Checked says whether an item of the rubric is given: true, false, or mixed in a group.
func (s ReviewScreen) Checked(item int) string {
	given := 0
	for _, row := range s.subjects() {
		if row.Rubric != nil && item < len(row.Rubric.Items) && row.Rubric.Items[item].Given {
			given++
		}
	}
	if 0 < given && given < len(s.subjects()) {
		return "mixed"
	}
	return strconv.FormatBool(given > 0)
}

// NextQuestion is the key of the question after the screen's, going round.
func (s ReviewScreen) NextQuestion() Verbatim {
	at := slices.IndexFunc(s.Questions, func(q ReviewRow) bool { return q.Key == s.Key })
	return s.Questions[(at+1)%len(s.Questions)].Key
}

// TakesDecisions is false where the grader has failed, and only a mark can be set.
func (s ReviewScreen) TakesDecisions() bool { return s.Status != result.Error }

// IsConfirmed is true if confirming would add nothing.
func (s ReviewScreen) IsConfirmed() bool {
	return s.Group == nil && !s.Result.Review && slices.ContainsFunc(s.Standing, func(d ReviewDecision) bool { return d.IsConfirmation })
}

// CanSet is false for a question if the mark of its exam has been set.
func (s ReviewScreen) CanSet() bool { return s.Whole == nil || !s.Whole.HasSetMark }

// CanAdjust is also false if there is no mark to adjust.
func (s ReviewScreen) CanAdjust() bool {
	return s.CanSet() && s.TakesDecisions() && s.Status != result.Absent
}

// CanEdit is true if there is one program to mend, and its mark would count.
func (s ReviewScreen) CanEdit() bool {
	return s.Files != nil && s.Group == nil && s.TakesDecisions() && !s.HasSetMark
}

// TakesRubric is false where the rubric could have no say.
func (s ReviewScreen) TakesRubric() bool {
	return s.TakesDecisions() && s.Status != result.Absent && !s.HasSetMark
}

// A ReviewSource is a file on whose lines a marker can comment.
type ReviewSource struct{ Exam, File string }

// Label names it in a menu.
func (s ReviewSource) Label() string { return text.Line(strings.TrimSpace(s.Exam + " " + s.File)) }

// SourcesOf returns those of a result or its questions.
func SourcesOf(r *result.Result) (sources []ReviewSource) {
	for _, task := range r.Tasks() {
		for _, file := range task.Submission.Files() {
			if file.Source != "" {
				sources = append(sources, ReviewSource{task.Exam, file.Name})
			}
		}
	}
	return sources
}

// Sources are those of the screen's result.
func (s ReviewScreen) Sources() []ReviewSource { return SourcesOf(s.Result) }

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
