package workspace

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"grader/grader/lms"
	"grader/grader/result"
	"grader/grader/text"
	"grader/internal/decide"
	"grader/internal/store"
)

// A run changes only what it was given. Each record knows the path that it came
// from, and only a run of that path, or of a folder around it, can retire it.

// fromReports returns a path as the reports store it.
func (w *Workspace) fromReports(path string) result.Quoted {
	if path == "" {
		return ""
	}
	relative, err := filepath.Rel(resolved(w.ReportsDir), resolved(path))
	if err != nil {
		relative = resolved(path)
	}
	return result.Quoted(filepath.ToSlash(relative))
}

// located undoes fromReports, as briefly as it can.
func (w *Workspace) located(stored result.Quoted) string {
	path := filepath.FromSlash(string(stored))
	if path == "" || filepath.IsAbs(path) {
		return path
	}
	path = filepath.Join(resolved(w.ReportsDir), path)
	if near, err := filepath.Rel(resolved("."), path); err == nil && filepath.IsLocal(near) {
		return near
	}
	return path
}

// resolved makes a path absolute and follows its links, as far as it exists.
func resolved(path string) string {
	path, _ = filepath.Abs(path)
	if real, err := filepath.EvalSymlinks(path); err == nil {
		return real
	}
	if parent := filepath.Dir(path); parent != path {
		return filepath.Join(resolved(parent), filepath.Base(path))
	}
	return path
}

// holds reports whether one stored path is the other, or a folder around it.
func (w *Workspace) holds(outer, inner result.Quoted) bool {
	if outer == inner || outer == "" || inner == "" {
		return outer == inner
	}
	within, err := filepath.Rel(resolved(w.located(outer)), resolved(w.located(inner)))
	return err == nil && filepath.IsLocal(within)
}

func (r *run) isWholeClass() bool { return r.asked.Student == "" && !r.class.OneStudent }

// owns reports whether this run speaks for results that came from origin.
func (r *run) owns(origin result.Quoted) bool { return r.asked.Retire || r.holds(r.path, origin) }

// retires reports whether a result that this run did not write has gone.
func (r *run) retires(old decide.Record) bool {
	exam, student := old.Result.Exam, string(old.Result.Student)
	if r.superseded[[2]string{exam, student}] {
		return true
	}
	// Another exam's download may well have been saved under the same name.
	examIsHere := r.asked.Retire || slices.ContainsFunc(r.class.Entries, func(e lms.Entry) bool { return e.Exam == exam })
	return r.owns(old.Private.Origin) && examIsHere &&
		(r.asked.Exam == "" || r.asked.Exam == exam) && (r.asked.Student == "" || r.asked.Student == student)
}

// fitToRecords drops the absences that this path cannot vouch for, and lets a
// student whom another path knew by another of the roster's ids keep one row.
func (r *run) fitToRecords() {
	r.superseded = map[[2]string]bool{}
	var fitted []lms.Entry
	for _, entry := range r.entries {
		id, origin := r.recordOf(entry)
		wasAbsent := func() bool {
			old, _ := store.Read(r.ReportsDir, entry.Exam, id)
			return old.Result.Findings.Absent != ""
		}
		switch absent := entry.Absent != ""; {
		case id == "":
			if absent && r.class.OneStudent && len(r.class.Entries) > 1 {
				continue
			}
		case r.owns(origin):
		case absent && (origin != "" || !wasAbsent()):
			continue
		case id != entry.Student && wasAbsent():
			r.superseded[[2]string{entry.Exam, id}] = true
		case id != entry.Student:
			entry.Aliases = slices.Clone(entry.Aliases)
			entry.Aliases[slices.Index(entry.Aliases, id)], entry.Student = entry.Student, id
		}
		fitted = append(fitted, entry)
	}
	r.entries = fitted
}

// recordOf returns the id under which an entry's student has a record, if any.
func (r *run) recordOf(entry lms.Entry) (id string, origin result.Quoted) {
	if private, ok := store.ReadPrivate(r.ReportsDir, entry.Exam, entry.Student); ok {
		return entry.Student, private.Origin
	}
	for _, alias := range entry.Aliases {
		// One student's number can be another's of another kind, so it must work both ways.
		old, err := store.Read(r.ReportsDir, entry.Exam, alias)
		if err == nil && slices.Contains(old.Result.Submission.Aliases, result.Quoted(entry.Student)) {
			return alias, old.Private.Origin
		}
	}
	return "", ""
}

// succeed gives a new record what still holds of the last one, and sends it to
// review if it puts other work, from another path, in that one's place.
func (r *run) succeed(rec *decide.Record, last func() decide.Record) {
	now := rec.Result
	was, found := store.ReadPrivate(r.ReportsDir, now.Exam, string(now.Student))
	rec.Private.Origin = r.source.Path
	switch {
	case !found:
	case was.Origin != "" && (r.holds(r.source.Path, was.Origin) || r.holds(was.Origin, r.path)):
		rec.Private.Replaced = was.Replaced
	case was.Origin != "" || r.class.OneStudent:
		old := last().Result
		if old.Findings.Absent == "" && (old.MarkedWith.SourceSHA256 != now.MarkedWith.SourceSHA256 || old.Findings.Late != now.Findings.Late) {
			rec.Private.Replaced = result.Text(fmt.Sprintf("It replaces the result from %s, whose mark was %s and which is kept in %s.",
				text.Line(cmp.Or(r.located(was.Origin), "an earlier run")), old.Mark(), store.HistoryDir))
		}
	}
	if found && r.class.OneStudent || found && was.Origin != r.source.Path {
		old := last().Result
		now.Name, now.Submission.Folder = cmp.Or(now.Name, old.Name), cmp.Or(now.Submission.Folder, old.Submission.Folder)
		if now.Submission.Aliases == nil {
			now.Submission.Aliases = old.Submission.Aliases
		}
	}
	if rec.Private.Replaced != "" {
		rec.Doubt(string(rec.Private.Replaced))
	}
}

// noteKept says which results a run of a whole class has left alone.
func (r *run) noteKept(kept map[result.Quoted]int) {
	if !r.isWholeClass() || r.asked.Exam != "" {
		return
	}
	for _, origin := range slices.Sorted(maps.Keys(kept)) {
		r.opts.Note(fmt.Sprintf("Kept %s from %s; --retire moves aside what is not in %s",
			text.Count(kept[origin], "result"), text.Line(cmp.Or(r.located(origin), "an earlier run")), text.Line(r.asked.Path)))
	}
}
