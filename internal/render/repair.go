package render

import (
	"cmp"
	"fmt"
	"html"
	"html/template"
	"io"
	"slices"
	"strconv"
	"strings"

	"grader/grader/diff"
	"grader/grader/result"
	"grader/grader/text"
)

// mostEdits is how many of a repair's are shown; the YAML has all.
const mostEdits = 40

func shownCode(code result.Quoted) string { return text.Safe(text.Clip(string(code), 200, 8<<10)) }

func editPlace(r *result.Result, e result.Edit) string {
	if r.Submission.Name == "" {
		e.File = ""
	}
	return result.Place(text.Line(e.File), e.Line)
}

// editsHTML draws each line as it was and as it becomes, with what differs marked.
func editsHTML(r *result.Result, edits []result.Edit) template.HTML {
	var out strings.Builder
	line := func(class, number string, spans []diff.Span) {
		fmt.Fprintf(&out, `<p class=%s data-n="%s">`, class, number)
		for _, span := range spans {
			for i, part := range strings.Split(span.Text, "\n") {
				code := strings.TrimLeft(part, " \t")
				if i > 0 {
					fmt.Fprintf(&out, `</p><p class=%s data-n="">`, class)
				}
				out.WriteString(part[:len(part)-len(code)])
				if span.Differs && code != "" {
					out.WriteString("<mark>" + html.EscapeString(code) + "</mark>")
				} else {
					out.WriteString(html.EscapeString(code))
				}
			}
		}
		out.WriteString("</p>\n")
	}
	out.WriteString("<div class=edits>")
	for i, e := range edits[:min(len(edits), mostEdits)] {
		if r.Submission.Name != "" && (i == 0 || edits[i-1].File != e.File) {
			out.WriteString("<p class=soft>" + html.EscapeString(text.Line(e.File)) + "</p>")
		}
		was, now := diff.Words(shownCode(e.Was), shownCode(e.Now))
		if added, isAddition := strings.CutPrefix(shownCode(e.Now), shownCode(e.Was)+"\n"); isAddition {
			line("same", strconv.Itoa(e.Line), []diff.Span{{Text: shownCode(e.Was)}})
			line("now", "", []diff.Span{{Text: added}})
			continue
		}
		if strings.TrimSpace(string(e.Was)) != "" {
			line("was", strconv.Itoa(e.Line), was)
		}
		if e.Now != "" {
			line("now", strconv.Itoa(e.Line), now)
		}
	}
	return template.HTML(out.String() + "</div>")
}

// Gist says in a few words what a repair adds and removes.
func Gist(repair *result.Repair) string {
	var removed, added []string
	for _, e := range repair.Edits {
		was, now := diff.Words(shownCode(e.Was), shownCode(e.Now))
		removed, added = append(removed, differingWords(was)...), append(added, differingWords(now)...)
	}
	quote := func(words []string) string {
		return "“" + text.Clip(strings.Join(slices.Compact(words), " "), 1, 60) + "”"
	}
	switch {
	case removed == nil && added == nil:
		return "change the spacing"
	case removed == nil:
		return "add " + quote(added)
	case added == nil:
		return "remove " + quote(removed)
	}
	return "change " + quote(removed) + " to " + quote(added)
}

func differingWords(spans []diff.Span) (words []string) {
	for _, span := range spans {
		if span.Differs {
			words = append(words, strings.Fields(span.Text)...)
		}
	}
	return words
}

// A repairView is the repair that a student is shown.
type repairView struct {
	*result.Repair
	Title, Lead string
	Diff        template.HTML
}

func repairOf(r *result.Result) *repairView {
	v := &repairView{Repair: cmp.Or(r.Mended, r.Repair), Title: "The change that mends it"}
	if v.Repair == nil || len(v.Edits) == 0 {
		return nil
	}
	what := "With this change to " + editPlace(r, v.Edits[0])
	if r.Submission.Name == "" {
		what += " of the source"
	}
	if len(v.Edits) > 1 {
		what = fmt.Sprintf("With these changes to %d lines", len(v.Edits))
	}
	isMarkers := r.Repair == nil || !slices.Equal(r.Repair.Edits, v.Edits)
	isStillWrong := max(v.Score, v.WouldBeScore) < r.MaxScore-r.Rubric.OwnMarks()
	if isMarkers {
		v.Title = "The marker's mended copy"
	} else if r.Findings.CompileError != "" && isStillWrong {
		v.Title = "The change that makes it compile"
	}
	v.Lead, v.Diff = what+", the program "+earnings(r, v.Repair), editsHTML(r, v.Edits)
	return v
}

// earnings ends a sentence about what a changed program earns, and names any ban that it breaks.
func earnings(r *result.Result, repair *result.Repair) string {
	ban := (&result.Result{Violations: repair.Violations}).BanEvidence()
	switch {
	case repair.WouldBeScore == 0 && ban == "":
		return fmt.Sprintf("earns %s.", repair.Score)
	case slices.Contains(r.Waived, result.Banned):
		return fmt.Sprintf("earns %s, since the ban is waived.", repair.WouldBeScore)
	case repair.Score > 0:
		return fmt.Sprintf("earns %s, or %s if the ban is waived. %s", repair.Score, repair.WouldBeScore, ban)
	}
	return strings.TrimSpace(fmt.Sprintf("earns %s if the ban is waived. %s", repair.WouldBeScore, ban))
}

func printRepair(w io.Writer, r *result.Result) {
	v := repairOf(r)
	if v == nil {
		return
	}
	paragraph(w, v.Lead+" "+string(v.Tried))
	for _, e := range v.Edits[:min(len(v.Edits), mostEdits)] {
		fmt.Fprintf(w, "  %s:\n  - %s\n", editPlace(r, e), shownCode(e.Was))
		for line := range strings.Lines(shownCode(e.Now)) {
			fmt.Fprintln(w, "  +", strings.TrimSuffix(line, "\n"))
		}
	}
}
