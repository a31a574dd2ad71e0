package lms

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"grader/grader/csource"
	"grader/grader/lms/tree"
	"grader/grader/text"
	"grader/internal/c/project"
	"grader/internal/cases/cover"
)

// mostCompanions is how many further files one program may have.
const mostCompanions = 50

func isCodeName(name string) bool {
	return isSourceName(name) || strings.HasSuffix(strings.ToLower(name), ".h")
}

// isSupporting is true of a name that the settings give to a file which is no answer by itself.
func (in *intake) isSupporting(name string) bool {
	return in.isProvided(name) || slices.ContainsFunc(in.Exams, func(e Exam) bool { return slices.Contains(e.Others, name) })
}

func (in *intake) isProvided(name string) bool {
	return slices.ContainsFunc(in.Exams, func(e Exam) bool { return slices.Contains(e.Provided, name) })
}

// additions returns the uploads after c that only add to it, the last first. Work
// that was on time takes nothing from a late one.
func (in *intake) additions(c candidate, due deadline) []*version {
	versions := slices.DeleteFunc(slices.Clone(due.student.versions), func(v *version) bool {
		return !v.stamp.After(c.version.stamp.Time) || due.judge(v).late != "" && due.judge(c.version).late == "" ||
			slices.ContainsFunc(in.candidates(v), func(other candidate) bool { return other.forExam == c.forExam || other.forExam == unknownExam })
	})
	slices.SortFunc(versions, func(a, b *version) int { return b.stamp.Compare(a.stamp.Time) })
	return versions
}

// around returns the code that had been handed in by the time of c, nearest to it first.
func (s *student) around(c candidate) (files []file) {
	versions := slices.DeleteFunc(slices.Clone(s.versions), func(v *version) bool {
		return v.stamp.After(c.version.stamp.Time) || v.flaggedLate && !c.version.flaggedLate
	})
	slices.SortStableFunc(versions, func(a, b *version) int {
		return cmp.Or(cover.Bit(b == c.version)-cover.Bit(a == c.version), b.stamp.Compare(a.stamp.Time))
	})
	beside := func(f file) int { return cover.Bit(path.Dir(f.Path) == path.Dir(c.Path)) }
	for _, v := range versions {
		code := slices.DeleteFunc(slices.Clone(v.files), func(f file) bool { return f.Node == c.Node || f.Holds() || !isCodeName(f.given) })
		slices.SortStableFunc(code, func(a, b file) int { return cmp.Or(beside(b)-beside(a), cmp.Compare(b.upload, a.upload)) })
		files = append(files, code...)
	}
	return files
}

// accompany gives an entry the exam's further files, and whichever of the
// student's own they include. It returns those that it took.
func (in *intake) accompany(entry *Entry, s *student, c candidate, additions []*version) (taken []*tree.Node) {
	exam := in.Exams[c.forExam]
	// A later file that the exam asks for replaces an earlier one. Any other may be
	// another question's, so it only fills a gap.
	var newer, spare []file
	for _, v := range additions {
		for _, f := range v.files {
			if slices.Contains(exam.Others, f.given) {
				newer = append(newer, f)
			} else if !f.Holds() && isCodeName(f.given) {
				spare = append(spare, f)
			}
		}
	}
	pool := slices.Concat(newer, s.around(c), spare)
	if entry.Read == nil || len(pool) == 0 {
		entry.Missing = exam.Others
		return nil
	}
	wanted := slices.Concat(exam.Others, csource.Includes(c.text()))
	done := slices.Concat(exam.Provided, []string{exam.Source})
	for i := 0; i < len(wanted) && len(taken) < mostCompanions; i++ {
		name, required := path.Base(wanted[i]), i < len(exam.Others)
		if slices.Contains(done, name) {
			continue
		}
		done = append(done, name)
		at := slices.IndexFunc(pool, func(f file) bool { return f.given == name })
		if at < 0 && required {
			at = slices.IndexFunc(pool, func(f file) bool { return !in.isExact(f.given) && isNearly(f.given, name) })
		}
		if at < 0 {
			if required {
				entry.Missing = append(entry.Missing, name)
			}
			continue
		}
		for _, f := range pool[at+1:] {
			if _, known := in.reasons[f.Node]; !known && at < len(newer) && f.given == name {
				in.reasons[f.Node] = isReplaced
			}
		}
		other := candidate{file: pool[at], fit: closeName}
		if other.given == name {
			other.fit = rightName
		}
		var found Entry
		describe(&found, other, Exam{Source: name})
		if entry.Misnamed = cmp.Or(entry.Misnamed, found.Misnamed); found.Read == nil {
			entry.Unusable, entry.Read = found.Unusable, nil
			break
		}
		entry.Others, taken = append(entry.Others, Companion{name, found.Read}), append(taken, other.Node)
		wanted = append(wanted, csource.Includes(other.text())...)
	}
	entry.Spare = in.spareFiles(c, pool, taken)
	return taken
}

// spareFiles returns the C files of the pool that define what a program lacks, and their headers.
func (in *intake) spareFiles(c candidate, pool []file, taken []*tree.Node) (spare []Companion) {
	used, rest := []file{c.file}, []file(nil)
	for _, f := range pool {
		isFree := f.Kind == tree.File && f.Size <= MaxSourceBytes && !in.isExact(f.given) && !in.isSupporting(f.given)
		if slices.Contains(taken, f.Node) {
			used = append(used, f)
		} else if isFree && len(rest) < mostCompanions {
			rest = append(rest, f)
		}
	}
	if !slices.ContainsFunc(rest, func(f file) bool { return project.IsSource(f.given) }) {
		return nil
	}
	var names, wanted []string
	for _, f := range rest {
		names = append(names, project.FileName(f.given))
	}
	for _, at := range project.Needed(asProjectFiles(used), asProjectFiles(rest)) {
		wanted = append(wanted, names[at])
	}
	for i := 0; i < len(wanted); i++ {
		at := project.Find(names, wanted[i])
		if at < 0 || slices.ContainsFunc(spare, func(f Companion) bool { return f.Name == names[at] }) {
			continue
		}
		var found Entry
		describe(&found, candidate{file: rest[at], fit: rightName}, Exam{})
		spare, wanted = append(spare, Companion{names[at], found.Read}), append(wanted, csource.Includes(rest[at].text())...)
	}
	return spare
}

func isNearly(given, name string) bool {
	stem, isSource := sourceStem(given)
	if !isSource || !isSourceName(name) {
		return strings.EqualFold(given, name)
	}
	wanted := Exam{Name: name, Source: name}
	_, close := wanted.typos(stem)
	return close || wanted.namedIn(stem)
}

// leftOut names the code in a version that nothing has a use for.
func (in *intake) leftOut(v *version) (names []string) {
	const most = 20
	for _, f := range v.files {
		reason, known := in.reasons[f.Node]
		_, ofAnother := in.LeftOut[text.Line(f.Path)]
		if isCodeName(f.given) && !f.Holds() && !ofAnother && (!known || reason != "" && reason != isCopy && reason != isReplaced) && len(names) < most {
			names = append(names, f.given)
		}
	}
	return names
}
