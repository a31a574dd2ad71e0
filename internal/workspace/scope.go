package workspace

import (
	"fmt"
	"maps"
	"slices"

	"grader/grader/lms"
	"grader/grader/result"
	"grader/grader/text"
	"grader/internal/decide"
	"grader/internal/store"
)

// A run changes only what it was given. Each record knows the path that it came
// from, and only a run of that path, or of a folder around it, can retire it.

func (r *run) isWholeClass() bool { return r.asked.Student == "" && !r.class.OneStudent }

// owns reports whether this run speaks for results that came from origin.
func (r *run) owns(origin result.Quoted) bool { return r.asked.Retire || r.holds(r.path, origin) }

func (r *run) coversExam(exam string) bool { return r.asked.Exam == "" || r.asked.Exam == exam }

// retires reports whether a result that this run did not write has gone. Before is the
// class as it was.
func (r *run) retires(old decide.Record, before []result.Summary) bool {
	exam, student := old.Result.Exam, string(old.Result.Student)
	if r.superseded[who{exam, student}] {
		return true
	}
	if !r.coversExam(exam) || r.asked.Student != "" && r.asked.Student != student {
		return false
	}
	// Another exam's download may well have been saved under the same name, so a
	// result goes only if its exam is still to be seen there.
	examIsHere := r.asked.Retire || slices.ContainsFunc(r.class.Entries, func(e lms.Entry) bool { return e.Exam == exam })
	if r.owns(old.Private.Origin) && examIsHere {
		return true
	}
	return r.missesFileOf(old) && (r.hasProgramOf(old) || r.hasClassmateOf(old, before))
}

// missesFileOf reports whether a result's file was in this run's folder, and is there no more.
func (r *run) missesFileOf(old decide.Record) bool {
	file := old.Private.File
	return file != "" && r.holds(r.path, file) && !exists(r.located(file))
}

// hasProgramOf reports whether this run has marked the same student's same program,
// which must then have been given another exam's name.
func (r *run) hasProgramOf(old decide.Record) bool {
	return slices.ContainsFunc(r.entries, func(e lms.Entry) bool {
		if e.Student != string(old.Result.Student) || old.Result.MarkedWith.SourceSHA256 == "" {
			return false
		}
		now, err := store.Read(r.ReportsDir, e.Exam, e.Student)
		return err == nil && now.Result.MarkedWith.SourceSHA256 == old.Result.MarkedWith.SourceSHA256
	})
}

// hasClassmateOf reports whether the folder that a result came from still holds an
// answer to its exam.
func (r *run) hasClassmateOf(old decide.Record, before []result.Summary) bool {
	return r.path != old.Private.Origin && slices.ContainsFunc(before, func(s result.Summary) bool {
		if s.Exam != old.Result.Exam {
			return false
		}
		other, _ := store.ReadPrivate(r.ReportsDir, s.Exam, string(s.Student))
		return other.Origin == old.Private.Origin && other.File != "" && exists(r.located(other.File))
	})
}

// noteKept says which results a run of a whole class has left alone.
func (r *run) noteKept(kept map[result.Quoted]int) {
	if !r.isWholeClass() || r.asked.Exam != "" {
		return
	}
	for _, origin := range slices.Sorted(maps.Keys(kept)) {
		r.opts.Note(fmt.Sprintf("Kept %s from %s; --retire moves aside what is not in %s",
			text.Count(kept[origin], "result"), r.describeOrigin(origin), text.Line(r.asked.Path)))
	}
}
