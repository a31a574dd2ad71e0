package workspace

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"grader/grader/config"
	"grader/grader/override"
	"grader/grader/result"
	"grader/grader/yamlfile"
	"grader/internal/decide"
)

// These refuse a decision that does not fit the settings, or the result that it is for.

// These many characters keep a student's page, and the list of earlier comments, small.
const (
	longestComment = 4000
	longestName    = 100
)

// checkLengths is for new decisions only, so that stored ones always open.
func checkLengths(o override.Override) error {
	length := func(typed result.Quoted) int { return utf8.RuneCountInString(string(typed)) }
	if longer := max(length(o.Comment), length(o.Reason)); longer > longestComment {
		return fmt.Errorf("a comment or a reason may have %d characters, and this has %d; shorten it", longestComment, longer)
	}
	if length(o.By) > longestName {
		return fmt.Errorf("a marker's name may have %d characters; shorten it", longestName)
	}
	return nil
}

func (w *Workspace) checkDecision(o override.Override) error {
	settings, err := w.Exam(o.Exam)
	if err != nil {
		return err
	}
	most := settings.Total() + decide.BonusOf(settings)
	switch {
	case o.Score != nil && *o.Score > most:
		return fmt.Errorf("the score %s is above the maximum for %s; give %s or less", o.Score, o.Exam, most)
	case o.Cost != nil && *o.Cost > settings.MaxScore:
		return fmt.Errorf("the cost %s is above the maximum for %s; give %s or less", o.Cost, o.Exam, settings.MaxScore)
	case o.Rubric == nil:
		return nil
	case settings.Rubric == nil:
		return fmt.Errorf("%s has no rubric; add `rubric:` to it in %s, or choose a question that has one", o.Exam, config.FileName)
	}
	var names []string
	for _, item := range settings.Rubric.Items {
		names = append(names, item.Name)
	}
	for _, name := range *o.Rubric {
		if !slices.Contains(names, name) {
			return fmt.Errorf("the rubric of %s has no item %q; %s", o.Exam, name, yamlfile.Suggest(name, names))
		}
	}
	return nil
}

// checkWaivers catches a waiver meant for another student or another rule.
func checkWaivers(o override.Override, r *result.Result) error {
	isQuestion := strings.Contains(r.Exam, "/")
	for _, rule := range o.Waive {
		switch {
		case slices.Contains(decide.Broken(r), rule):
		case rule == result.Late && isQuestion:
			return decide.Remark{Fact: fmt.Sprintf("%s has no lateness of its own", r.Exam), Advice: "to waive the exam's, leave out the question"}
		default:
			return fmt.Errorf("%q is not %s, so there is nothing to waive; the status is %s", o.Student, rule, r.Status)
		}
	}
	return nil
}

// commentedFile returns the name of the file that has a comment's line.
func commentedFile(o override.Override, r *result.Result) (string, error) {
	if o.Line == 0 {
		return o.File, nil
	}
	if r.Questions != nil {
		return "", decide.Remark{Fact: fmt.Sprintf("%s has questions, and a line is in one of them", r.Exam), Advice: "choose with --question"}
	}
	files := r.Submission.Files()
	// The only file of a program has no name in its report.
	at := slices.IndexFunc(files, func(f result.SourceFile) bool { return o.File == "" || f.Name == "" || f.Name == o.File })
	if at < 0 {
		return "", fmt.Errorf("%q has no file %s; name it as the report does", o.Student, o.File)
	}
	file := files[at]
	lines := strings.Count(strings.TrimSuffix(string(file.Source), "\n"), "\n") + 1
	if file.Source == "" || o.Line > lines {
		return "", fmt.Errorf("the program of %q has no %s; give a line that it has", o.Student, result.Place(file.Name, o.Line))
	}
	return file.Name, nil
}

// checkOutcome looks at the result that a decision would give.
func checkOutcome(o override.Override, r *result.Result) error {
	isCopy := o.Edits != nil && !o.AcceptRepair
	switch {
	case r.Status == result.Error && len(o.Withdraw) == 0:
		return decide.Remark{Fact: fmt.Sprintf("the grader failed on %q, so there is no result to decide on", o.Student), Advice: "mend the cause and run again, or give a --score"}
	case o.Adjust != nil && r.Status == result.Absent:
		return decide.Remark{Fact: fmt.Sprintf("%q handed in nothing for %s, so there is no mark to adjust", o.Student, o.Exam), Advice: "give a --score"}
	case isCopy && r.Mended.Score == 0 && r.Mended.WouldBeScore == 0:
		return fmt.Errorf("the copy earns nothing, so it is not recorded. %s", r.Mended.Tried)
	}
	return nil
}
