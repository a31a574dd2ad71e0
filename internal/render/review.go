package render

import (
	"slices"
	"strings"

	"grader/grader/result"
	"grader/grader/text"
	"grader/internal/decide"
)

// A Verbatim is an address, a key or a marker's own name. The page sends it back to the
// server, so it is no text in which to hide names.
type Verbatim string

// A Phrase is something said of one student, whose name it may hold.
type Phrase struct {
	Student result.Quoted
	Text    string
}

// A ReviewRow is a result in brief: a line of a marker's list, or a member of a group.
type ReviewRow struct {
	result.Summary
	// Key names the result in a request, and Seen says what the page has shown of it.
	Link, Key, Seen            Verbatim
	Who                        Verbatim
	Section, Note              string
	Open, Unfilled, HasSetMark bool
	Offers                     decide.Offers
	Rubric                     *result.Rubric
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

// Question is the name of the row's question, if it is one.
func (r ReviewRow) Question() string {
	_, name, _ := strings.Cut(r.Exam, "/")
	return name
}

// A ReviewGroup is some results that one decision could settle.
type ReviewGroup struct {
	Title, Exam string
	Link        Verbatim
	Size        int
	// SharesRepair is true if the repair on the screen is every member's.
	SharesRepair bool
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
	// Find is what has been searched for, and Kept the names and values of the filters that outlast a search.
	Find string
	Kept [][2]Verbatim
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
}

// A ReviewFilter is a menu that narrows the list.
type ReviewFilter struct {
	Name, Label, Chosen Verbatim
	Choices             []ReviewChoice
}

// A ReviewChoice is a line of a menu.
type ReviewChoice struct {
	Value Verbatim
	Label string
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

// HeadlineInWords is the Headline, with a diagnosis in words and not by its code.
func HeadlineInWords(r *result.Result) string { return Headline(new(withAdvice(*r))) }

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

// ReviewScript returns the script of the server's pages. Its files share one scope.
func ReviewScript() (script []byte) {
	for _, part := range []string{"state", "server", "drafts", "page", "editor", "actions", "keys"} {
		content, _ := assets.ReadFile("assets/review-" + part + ".js")
		script = append(script, content...)
	}
	return script
}
