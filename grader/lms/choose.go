package lms

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"grader/grader/csource"
	"grader/grader/lms/tree"
	"grader/grader/text"
	"grader/internal/c/project"
	"grader/internal/cases/cover"
	"grader/internal/words"
)

// enter makes the entries: for each student and exam, the file that counts.
func (in *intake) enter() error {
	work, usual := in.allCandidates()
	sat := map[string]bool{}
	for _, candidates := range work {
		for _, c := range candidates {
			sat[in.Exams[c.forExam].whole()] = true
		}
	}
	if len(sat) == 0 {
		sat[in.Exams[usual].whole()] = true
		in.warn("nobody handed in " + in.sourceNames() + " or anything like it; check the path")
	}
	var chosen []*tree.Node
	versions := map[int]*version{} // by entry
	for i, exam := range in.Exams {
		wanted := in.Only == "" || in.Only == exam.whole()
		if !sat[exam.whole()] && in.Only != exam.whole() {
			continue
		}
		if wanted {
			if err := in.applyTimes(exam); err != nil {
				return err
			}
		}
		deadlines := in.deadlines(exam, wanted)
		for _, s := range in.students {
			candidates := slices.DeleteFunc(slices.Clone(work[s]), func(c candidate) bool { return c.forExam != i })
			entry := Entry{Student: s.id, Name: s.name, Aliases: s.aliases, Section: s.section, Exam: exam.Name, Folder: s.folder, Doubts: slices.Clone(s.doubts)}
			satWhole := slices.ContainsFunc(work[s], func(c candidate) bool { return in.Exams[c.forExam].whole() == exam.whole() })
			switch {
			case !wanted:
				for _, c := range candidates {
					in.reasons[c.Node] = "for " + exam.whole() + ", which --exam leaves out"
					in.LeftOut[text.Line(c.Path)] = exam.whole()
				}
				continue
			case len(candidates) > 0:
				chosen = append(chosen, in.choose(&entry, candidates, deadlines.of(s))...)
				versions[len(in.Entries)] = candidates[0].version
			case s.enrolled || satWhole || len(work[s]) == 0 && exam.whole() == in.Exams[usual].whole():
				entry.Absent = absence(s, exam, len(work[s]) > 0)
			default:
				continue
			}
			in.Entries = append(in.Entries, entry)
		}
	}
	for _, n := range chosen {
		if n.Kind != tree.Folder {
			in.reasons[n] = ""
		}
	}
	for i, v := range versions {
		in.Entries[i].LeftOut = in.leftOut(v)
	}
	in.gatherQuestions()
	return nil
}

// allCandidates returns each student's candidates with every exam decided, and
// the exam that most of the class sat.
func (in *intake) allCandidates() (work map[*student][]candidate, usual int) {
	work = map[*student][]candidate{}
	sitters := make([]int, len(in.Exams))
	for _, s := range in.students {
		for _, v := range s.versions {
			work[s] = append(work[s], in.candidates(v)...)
			if v.cutShort {
				s.doubts = append(s.doubts, fmt.Sprintf("The search stopped at %d files or %d folders deep.", maxSearchedFiles, maxSearchedDepth))
			}
		}
		for i := range sitters {
			if slices.ContainsFunc(work[s], func(c candidate) bool { return c.forExam == i }) {
				sitters[i]++
			}
		}
	}
	usual = slices.Index(sitters, slices.Max(sitters))
	if in.Only != "" && sitters[in.examNamed(in.Only)] == sitters[usual] {
		usual = in.examNamed(in.Only)
	}
	for _, candidates := range work {
		guess := usual
		if i := slices.IndexFunc(candidates, func(c candidate) bool { return c.forExam != unknownExam }); i >= 0 {
			guess = candidates[i].forExam
		}
		for i, c := range candidates {
			if c.forExam == unknownExam {
				candidates[i].forExam = guess
			}
		}
	}
	return work, usual
}

func absence(s *student, exam Exam, satAnother bool) string {
	var held []string
	for _, v := range s.versions {
		for _, f := range v.files {
			if !f.Holds() {
				held = append(held, f.given)
			}
		}
	}
	switch {
	case satAnother:
		return fmt.Sprintf("No %s was handed in.", exam.wanted())
	case len(held) > 0:
		return fmt.Sprintf("No %s was handed in, only %s.", exam.wanted(), words.Some(held))
	case len(s.versions) > 0:
		return fmt.Sprintf("The submission holds no %s, nor any other file.", exam.wanted())
	}
	return "No file was handed in."
}

const (
	isCopy     = "a copy of the file that was marked"
	isReplaced = "replaced by a later version"
)

// fill gives an entry a candidate and its time, and returns the files that it took.
func (in *intake) fill(entry *Entry, c candidate, due deadline) []*tree.Node {
	var additions []*version
	var taken []*tree.Node
	if c.project != nil {
		taken = fillProject(entry, c)
	} else {
		describe(entry, c, in.Exams[c.forExam])
		additions = in.additions(c, due)
		taken = append(in.accompany(entry, due.student, c, additions), c.Node)
	}
	// A program is handed in when the last of its files is.
	used := append(slices.DeleteFunc(additions, func(v *version) bool {
		return !slices.ContainsFunc(v.files, func(f file) bool { return slices.Contains(taken, f.Node) })
	}), c.version)
	timing := due.judge(used[0])
	entry.File, entry.Time, entry.Late, entry.LateBy = c.Path, timing.time, timing.late, timing.lateBy
	entry.Doubts = slices.Concat(entry.Doubts, timing.doubts, due.clockDoubts(used[0]))
	return taken
}

// choose puts first the candidate that counts, fills in the entry from it, and
// returns the files that it took.
func (in *intake) choose(entry *Entry, candidates []candidate, due deadline) (taken []*tree.Node) {
	lateness := func(c candidate) int {
		if due.judge(c.version).late != "" {
			return 1
		}
		return 0
	}
	// A later version displaces an earlier one, unless only the earlier one has
	// the right name: that would turn a mark into a zero. A failure to read is
	// not passed over, since the file that counts may lie behind it.
	standing := func(c candidate) int {
		if c.fit == rightName || c.fit == unreadable && !c.refused() {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int {
		return cmp.Or(lateness(a)-lateness(b), standing(a)-standing(b), b.version.stamp.Compare(a.version.stamp.Time),
			cmp.Compare(a.rank(), b.rank()), in.standsAlone(b)-in.standsAlone(a), cmp.Compare(b.upload, a.upload), a.depth-b.depth, strings.Compare(a.Path, b.Path))
	})
	best := candidates[0]
	if late := slices.IndexFunc(candidates, func(c candidate) bool { return lateness(c) > 0 }); late > 0 && due.exam.MarksLate {
		other := *entry
		other.Doubts = slices.Clone(entry.Doubts)
		taken, entry.LateVersion = in.fill(&other, candidates[late], due), &other
	}
	taken = append(taken, in.fill(entry, best, due)...)
	if best.renamed && best.fit == guessed && len(in.Exams) > 1 && in.Only == "" {
		entry.Doubts = append(entry.Doubts, "Neither the file's name nor its text says which exam it is for.")
	}
	if best.refused() {
		in.warn(fmt.Sprintf("%s %s; if you can unpack it, put its files in its place and run again", text.Line(best.Path), trouble(best.failure())))
	}

	var rivals []string
	for _, c := range candidates[1:] {
		switch {
		case c.version == best.version && best.fit == rightName && c.fit > unusable:
		case c.version == best.version && slices.ContainsFunc(entry.Spare, func(f Companion) bool { return f.Name == project.FileName(c.given) }):
		case c.version == best.version && best.sameAs(c):
			in.reasons[c.Node] = isCopy
		case c.version == best.version:
			in.reasons[c.Node] = "a second candidate for " + entry.Exam
			rivals = append(rivals, c.Path)
		case lateness(c) > lateness(best):
			in.reasons[c.Node] = "handed in after the deadline; an earlier version counts"
			entry.Doubts = slices.Compact(append(entry.Doubts, due.clockDoubts(c.version)...))
		case c.version.stamp.After(best.version.stamp.Time):
			in.reasons[c.Node] = "a later version without the right file"
			entry.Doubts = append(entry.Doubts, fmt.Sprintf("A later version has no usable %s, but has %s; the earlier one was marked.",
				in.Exams[best.forExam].wanted(), text.Line(c.Path)))
		default:
			in.reasons[c.Node] = isReplaced
		}
	}
	if len(rivals) > 0 {
		entry.Doubts = append(entry.Doubts, fmt.Sprintf("There is more than one candidate: %s was taken, not %s.", text.Line(best.Path), words.Some(rivals)))
	}
	for _, f := range best.version.files {
		if err := f.failure(); err != nil && f.Node != best.Node && best.fit != unreadable {
			entry.Doubts = append(entry.Doubts, fmt.Sprintf("%s %s, so it was not searched.", text.Line(f.Path), trouble(err)))
		}
	}
	return taken
}

// standsAlone is 1 for a wrongly named file that has main, where the student must write that.
func (in *intake) standsAlone(c candidate) int {
	return cover.Bit(c.fit >= closeName && !in.Exams[c.forExam].GivesMain && csource.Defines(c.text(), "main"))
}

// rank is the fit, except that a student's broken archive gives way to any file
// that can be marked.
func (c candidate) rank() fit {
	if c.fit == unreadable && c.refused() {
		return guessed + 1
	}
	return c.fit
}

func (c candidate) sameAs(other candidate) bool {
	if c.Size != other.Size {
		return false
	}
	mine, err := c.Read(MaxSourceBytes)
	theirs, otherErr := other.Read(MaxSourceBytes)
	return err == nil && otherErr == nil && bytes.Equal(mine, theirs)
}

// describe says how c can be read, and what is wrong with it.
func describe(entry *Entry, c candidate, exam Exam) {
	name, node := text.Line(cmp.Or(c.given, c.Name)), c.Node
	switch {
	case c.fit == unreadable && c.refused():
		entry.Unusable = fmt.Sprintf("%s %s.", name, trouble(c.failure()))
	case c.fit == unreadable:
		err := fmt.Errorf("%s %s", name, trouble(c.failure()))
		entry.Read = func() ([]byte, error) { return nil, err }
	case c.Holds():
		entry.Unusable = name + " is a folder, not a file."
	case c.Kind == tree.Link:
		entry.Unusable = name + " is a link, and links are never followed."
	case c.Kind != tree.File:
		entry.Unusable = name + " is a pipe, a socket or a device, not a file."
	case c.Size > MaxSourceBytes:
		entry.Unusable = fmt.Sprintf("%s has %d bytes; the limit is %d MiB.", name, c.Size, MaxSourceBytes>>20)
	default:
		entry.Read = func() ([]byte, error) {
			data, err := node.Read(MaxSourceBytes)
			if err != nil {
				return nil, fmt.Errorf("%s %s", name, trouble(err))
			}
			return data, nil
		}
		if c.fit != rightName && !c.renamed {
			entry.Misnamed = fmt.Sprintf("The file is named %s; it must be named %s.", name, exam.Source)
		}
	}
}
