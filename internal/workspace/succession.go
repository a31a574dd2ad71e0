package workspace

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"grader/grader/lms"
	"grader/grader/result"
	"grader/grader/text"
	"grader/internal/decide"
	"grader/internal/lms/roster"
	"grader/internal/store"
)

// A student keeps one row for each exam, whichever path their work comes from and
// whichever of their ids it comes under.

// fitToRecords drops the absences that this path cannot vouch for, and gives a
// student whom another path knew by another id the id of that row.
func (r *run) fitToRecords(before []result.Summary) {
	r.superseded = map[who]bool{}
	respelt := r.respeltIDs(before)
	var fitted []lms.Entry
	for _, entry := range r.entries {
		id, origin := r.recordOf(entry, respelt[who{entry.Exam, entry.Student}])
		isAbsent := entry.Absent != ""
		switch {
		case id == "":
			// One student's folder says nothing of who else handed in.
			if isAbsent && r.class.OneStudent && len(r.class.Entries) > 1 {
				continue
			}
		case r.owns(origin):
		case isAbsent && (origin != "" || !r.wasAbsent(entry.Exam, id)):
			continue
		case id == entry.Student:
		case r.wasAbsent(entry.Exam, id):
			r.superseded[who{entry.Exam, id}] = true
		default:
			entry = underID(entry, id)
		}
		fitted = append(fitted, entry)
	}
	r.entries = fitted
}

func (r *run) wasAbsent(exam, student string) bool {
	old, _ := store.Read(r.ReportsDir, exam, student)
	return old.Result.Findings.Absent != ""
}

// underID makes an entry's own id one of its aliases. Unless a list links the two
// ids, that they are one person's is a guess, which the examiner must see.
func underID(entry lms.Entry, id string) lms.Entry {
	if !slices.Contains(entry.Aliases, id) || roster.IsSameID(id, entry.Student) {
		doubt := fmt.Sprintf("It was handed in under the id %s, which is taken to be %s.", text.Line(entry.Student), text.Line(id))
		entry.Doubts = append(slices.Clip(entry.Doubts), doubt)
	}
	others := slices.DeleteFunc(slices.Clone(entry.Aliases), func(alias string) bool { return alias == id })
	entry.Student, entry.Aliases = id, append(others, entry.Student)
	return entry
}

// respeltIDs finds, for each entry, the one row whose id differs from its own only as
// 0429 does from 429, or Q13 from q13. A row that has an entry of its own is nobody else's.
func (r *run) respeltIDs(before []result.Summary) map[who]string {
	present := map[who]bool{}
	for _, entry := range r.class.Entries {
		present[who{entry.Exam, entry.Student}] = entry.Absent == ""
	}
	rows := map[who][]string{}
	for _, s := range before {
		if id := string(s.Student); !present[who{s.Exam, id}] {
			key := who{s.Exam, roster.Fold(id)}
			rows[key] = append(rows[key], id)
		}
	}
	entries := map[who][]string{}
	for _, entry := range r.class.Entries {
		key := who{entry.Exam, roster.Fold(entry.Student)}
		entries[key] = append(entries[key], entry.Student)
	}
	respelt := map[who]string{}
	for key, ids := range entries {
		if len(ids) == 1 && len(rows[key]) == 1 {
			respelt[who{key.exam, ids[0]}] = rows[key][0]
		}
	}
	return respelt
}

// recordOf returns the id under which an entry's student has a record, if any.
func (r *run) recordOf(entry lms.Entry, respelt string) (id string, origin result.Quoted) {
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
	if respelt == "" {
		return "", ""
	}
	private, _ := store.ReadPrivate(r.ReportsDir, entry.Exam, respelt)
	return respelt, private.Origin
}

// succeed gives a new record what still holds of the last one, and sends it to
// review if it puts other work, from another path, in that one's place.
func (r *run) succeed(rec *decide.Record, last func() decide.Record) {
	now := rec.Result
	rec.Private.Origin, rec.Private.File = r.source.Path, r.fileOnDisk(now)
	was, found := store.ReadPrivate(r.ReportsDir, now.Exam, string(now.Student))
	if !found {
		return
	}
	originIsKnown := was.Origin != "" // the first release did not record it
	if originIsKnown && (r.holds(r.source.Path, was.Origin) || r.holds(was.Origin, r.path)) {
		rec.Private.Replaced = was.Replaced
	} else if (originIsKnown || r.class.OneStudent) && isOtherWork(last().Result, now) {
		rec.Private.Replaced = result.Text(fmt.Sprintf("It replaces the result from %s, whose mark was %s and which is kept in %s.",
			r.describeOrigin(was.Origin), last().Result.Mark(), store.HistoryDir))
	}
	if rec.Private.Replaced != "" {
		rec.Doubt(string(rec.Private.Replaced))
	}
	if r.class.OneStudent || was.Origin != r.source.Path {
		keepIdentity(last().Result, now)
	}
}

// fileOnDisk is empty for an absentee, and for a file inside an archive.
func (r *run) fileOnDisk(now *result.Result) result.Quoted {
	for _, task := range now.Tasks() {
		name := filepath.FromSlash(string(task.Submission.File))
		// The run's path may be the file itself.
		for _, path := range []string{filepath.Join(r.asked.Path, name), r.asked.Path} {
			info, err := os.Stat(path)
			if err == nil && info.Mode().IsRegular() && info.Name() == filepath.Base(name) {
				return r.fromReports(path)
			}
		}
	}
	return ""
}

func isOtherWork(old, now *result.Result) bool {
	return old.Findings.Absent == "" && (old.MarkedWith.SourceSHA256 != now.MarkedWith.SourceSHA256 || old.Findings.Late != now.Findings.Late)
}

// keepIdentity carries over what a whole download said of a student, and a lone folder does not.
func keepIdentity(old, now *result.Result) {
	now.Name = cmp.Or(now.Name, old.Name)
	now.Submission.Folder = cmp.Or(now.Submission.Folder, old.Submission.Folder)
	now.Submission.Section = cmp.Or(now.Submission.Section, old.Submission.Section)
	for _, alias := range old.Submission.Aliases {
		if !slices.Contains(now.Submission.Aliases, alias) {
			now.Submission.Aliases = append(now.Submission.Aliases, alias)
		}
	}
}
