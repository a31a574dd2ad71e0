package workspace

import (
	"fmt"
	"strings"

	"grader/grader/exam"
	"grader/grader/result"
	"grader/internal/decide"
	"grader/internal/store"
)

// ResultsOf returns a student's results from the reports in dir: for one exam, or
// with no name for all. A question stands for its exam. It needs no settings.
func ResultsOf(dir, student, only string) (store.Summary, []decide.Record, error) {
	summary, err := store.ReadSummary(dir)
	if err != nil {
		return summary, nil, Usage(err)
	}
	results, err := resultsAmong(summary, dir, student, only)
	return summary, results, err
}

func resultsAmong(summary store.Summary, dir, student, only string) (results []decide.Record, err error) {
	only, _, _ = strings.Cut(only, "/")
	for _, s := range summary.Results {
		if string(s.Student) == student && (only == "" || s.Exam == only) {
			r, err := store.Read(dir, s.Exam, student)
			if err != nil {
				return nil, err
			}
			results = append(results, r)
		}
	}
	if len(results) == 0 {
		err = fmt.Errorf("%s has no %s for %q; give the id and the exam as marks.csv has them", dir, strings.TrimSpace(only+" result"), student)
	}
	return results, Usage(err)
}

// Question returns the one that EXAM/QUESTION or /QUESTION names, or else the result itself.
func Question(r *result.Result, name string) (*result.Result, error) {
	_, question, ok := strings.Cut(name, "/")
	if !ok {
		return r, nil
	}
	if task := r.Task(r.Exam + "/" + question); task != nil {
		return task, nil
	}
	return nil, Usage(fmt.Errorf("%q has no question %q in %s; `grader show` lists those that there are", r.Student, question, r.Exam))
}

// Results reads the reports as students may see them, and refuses them if the examiner has since
// decided otherwise.
func (w *Workspace) Results() ([]result.Result, error) {
	decisions, err := w.Decisions()
	if err != nil {
		return nil, err
	}
	summary, err := store.ReadSummary(w.ReportsDir)
	if err != nil {
		return nil, err
	}
	rulings := decide.RulingsOf(decisions)
	var results []result.Result
	for _, s := range summary.Results {
		rec, err := store.Read(w.ReportsDir, s.Exam, string(s.Student))
		if err != nil {
			return nil, fmt.Errorf("%w; run the grader again to restore the reports", err)
		}
		r, decided := rec.Result, w.resettled(rec, decisions).Result
		if w.Path == "" { // without a file of settings, this may simply be another folder
			decided = rec.Resettled(nil, decisions).Result
		}
		if exists(w.OverridesPath()) && decided.Mark() != r.Mark() {
			return nil, fmt.Errorf("%s now gives %q %s where the reports say %s; run the grader again first",
				w.OverridesPath(), r.Student, decided.Mark(), r.Mark())
		}
		if exists(w.OverridesPath()) && rec.Outdated(rulings) != nil {
			return nil, fmt.Errorf("%s now settles the wording of %q otherwise than the reports do; run the grader again first", w.OverridesPath(), r.Student)
		}
		if decided.MaxScore != r.MaxScore {
			return nil, fmt.Errorf("the rubric of %s has changed since it was marked; run the grader again first", r.Exam)
		}
		results = append(results, *r)
	}
	return results, w.checkAgainstSettings(results)
}

// checkAgainstSettings warns of marks that the next run could change, and
// refuses reports that would give a hidden case away.
func (w *Workspace) checkAgainstSettings(results []result.Result) error {
	for _, settings := range w.tasks() {
		current, changed := exam.SettingsDigest(settings), false
		cases := map[result.Quoted]bool{}
		for i := range results {
			r := results[i].Task(settings.Name)
			if r == nil || len(r.Cases) == 0 {
				continue
			}
			cases[r.MarkedWith.CasesSHA256] = true
			changed = changed || string(r.MarkedWith.SettingsSHA256) != current
			for _, c := range r.Cases {
				if !c.Hidden && settings.IsHidden(c.Name) {
					return fmt.Errorf("the report for %q shows the case %s, which is now hidden; run the whole class again first", r.Student, c.Name)
				}
			}
		}
		// Without a file of settings, this may simply be another folder.
		if changed && w.Path != "" {
			w.warn(fmt.Sprintf("the settings of %s have changed since some of these marks were given; run the whole class again", settings.Name))
		} else if len(cases) > 1 {
			w.warn(fmt.Sprintf("the %s results were not all marked with the same cases; run the whole class again", settings.Name))
		}
	}
	return nil
}
