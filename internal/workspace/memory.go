package workspace

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"grader/grader/atomicfile"
	"grader/grader/lms"
	"grader/grader/result"
	"grader/internal/render"
	"grader/internal/store"
)

// The summary remembers, for each path that has been marked, its roster, its
// times and the files that were left out, so that a later run of a part knows them.

// recall finds the source that the run's path is, or is a part of.
func (r *run) recall(sources []store.Source) {
	r.path = r.fromReports(r.asked.Path)
	r.source = store.Source{Path: r.path}
	if i := slices.IndexFunc(sources, func(s store.Source) bool { return r.holds(s.Path, r.path) }); i >= 0 {
		r.source, r.known = sources[i], true
	}
}

// rememberedRoster is the path's own, or for a new path that of the latest whole class.
func (r *run) rememberedRoster(sources []store.Source) result.Quoted {
	if r.known || len(sources) == 0 {
		return r.source.Roster
	}
	return sources[0].Roster
}

// rememberedTimes is the path's own for an exam, or else the exam's latest.
func (r *run) rememberedTimes(sources []store.Source, exam string) result.Quoted {
	for _, source := range append([]store.Source{r.source}, sources...) {
		if times, marked := source.Exams[exam]; marked {
			return times
		}
	}
	return ""
}

// list chooses a roster or a times file: the flag's, the settings' or the last run's.
func (r *run) list(asked *string, configured string, remembered result.Quoted) string {
	if asked != nil {
		return *asked
	}
	return cmp.Or(configured, r.located(remembered))
}

// withCopies puts the reports' copy in place of a remembered file that has gone.
func (r *run) withCopies(opts lms.Options) lms.Options {
	present := func(path string, asked *string) string {
		kept := store.CopyPath(r.ReportsDir, string(r.fromReports(path)))
		if path == "" || asked != nil || exists(path) || !exists(kept) {
			return path
		}
		return kept
	}
	opts.Roster, opts.Exams = present(opts.Roster, r.asked.Roster), slices.Clone(opts.Exams)
	for i := range opts.Exams {
		opts.Exams[i].Times = present(opts.Exams[i].Times, r.asked.Times)
	}
	return opts
}

// keepCopy returns a list's path as the reports store it.
func (r *run) keepCopy(path string) (result.Quoted, error) {
	stored := r.fromReports(path)
	data, err := os.ReadFile(path)
	if err != nil {
		return stored, nil // there is none, or only the copy
	}
	return stored, atomicfile.Write(store.CopyPath(r.ReportsDir, string(stored)), data)
}

// notMarked lists the files of the path that no result stands for. What --exam
// leaves out is as the last run of its exam found it.
func (r *run) notMarked() (files []render.NotMarked) {
	for _, file := range r.class.Unmarked {
		listed := render.NotMarked{File: result.Quoted(file.File), Reason: result.Quoted(file.Reason)}
		if _, marked := r.source.Exams[r.class.LeftOut[file.File]]; marked {
			i := slices.IndexFunc(r.source.NotMarked, func(old render.NotMarked) bool { return old.File == listed.File })
			if i < 0 {
				continue
			}
			listed = r.source.NotMarked[i]
		}
		files = append(files, listed)
	}
	return files
}

// remember returns the summary to write. Kept counts by origin the results that
// the run left alone.
func (r *run) remember(before store.Summary, kept map[result.Quoted]int) (summary store.Summary, err error) {
	if r.opts.CasesDir != "" {
		dir, _ := filepath.Abs(r.CasesDir)
		summary.CasesFrom = result.Quoted(dir)
	}
	source, err := r.sourceToRemember()
	if err != nil {
		return summary, err
	}
	if before.Sources == nil { // the first release remembered only this
		before.Sources = []store.Source{{NotMarked: before.NotMarked}}
	}
	others := slices.DeleteFunc(before.Sources, func(s store.Source) bool { return s.Path == source.Path || kept[s.Path] == 0 })
	// A new path takes its lists from the first source, which must not be one student's.
	if r.class.OneStudent && !r.known {
		summary.Sources = append(others, source)
	} else {
		summary.Sources = slices.Insert(others, 0, source)
	}
	for _, s := range slices.Backward(summary.Sources) {
		for _, file := range s.NotMarked {
			if !slices.Contains(summary.NotMarked, file) {
				summary.NotMarked = append(summary.NotMarked, file)
			}
		}
	}
	return summary, nil
}

// sourceToRemember is the run's source with the lists that it used. A run of a part
// leaves the class's lists as they were, since its own may name only that part.
func (r *run) sourceToRemember() (source store.Source, err error) {
	source = r.source
	if source.Path == r.path {
		source.NotMarked = r.notMarked()
	}
	isPart := r.known && (source.Path != r.path || r.asked.Student != "")
	keep := func(used string, remembered result.Quoted) (result.Quoted, error) {
		if !isPart {
			return r.keepCopy(used)
		}
		wasAsked := r.asked.Roster != nil || r.asked.Times != nil
		if wasAsked && r.fromReports(used) != remembered {
			r.opts.Note(fmt.Sprintf("The lists given apply to this run only; to change those of %s, give them when you run all of it", r.describeOrigin(source.Path)))
		}
		return remembered, nil
	}
	source.Roster, err = keep(r.lists.Roster, source.Roster)
	if err != nil {
		return source, err
	}
	source.Exams = map[string]result.Quoted{}
	maps.Copy(source.Exams, r.source.Exams)
	for _, e := range r.lists.Exams {
		if !slices.ContainsFunc(r.class.Entries, func(entry lms.Entry) bool { return entry.Exam == e.Name }) {
			continue
		}
		source.Exams[e.Name], err = keep(e.Times, source.Exams[e.Name])
		if err != nil {
			return source, err
		}
	}
	return source, nil
}
