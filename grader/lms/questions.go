package lms

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"

	"grader/grader/csource"
	"grader/grader/text"
)

// flattened puts each exam's questions in its place.
func flattened(exams []Exam) (tasks []Exam) {
	for _, exam := range exams {
		if exam.Questions == nil {
			tasks = append(tasks, exam)
		}
		for _, q := range exam.Questions {
			q.of, q.Times = exam.Name, exam.Times
			tasks = append(tasks, q)
		}
	}
	return tasks
}

var shortNumber = regexp.MustCompile(`(?:^|\D)0?([1-9]\d?)(?:\D|$)`)

// numberIn returns the first number in a name that could be a question's, or "".
func numberIn(name string) string {
	if m := shortNumber.FindStringSubmatch(name); m != nil {
		return m[1]
	}
	return ""
}

// questionOf returns the question that a file is named or numbered for, as
// question2.c is for q2.c, or unknownExam.
func (in *intake) questionOf(stem string) int {
	for _, matches := range []func(Exam) bool{
		func(q Exam) bool { return q.namedIn(stem) },
		func(q Exam) bool {
			return numberIn(stem) != "" && numberIn(stem) == cmp.Or(numberIn(q.Source), numberIn(path.Base(q.Name)))
		},
	} {
		if i := slices.IndexFunc(in.Exams, func(q Exam) bool { return q.of != "" && matches(q) }); i >= 0 {
			return i
		}
	}
	return unknownExam
}

// placeSpare gives the one program that is left over to the one question that is.
func (in *intake) placeSpare(found []candidate) {
	isSpare := func(c candidate) bool { return c.fit == guessed }
	placed := slices.DeleteFunc(slices.Clone(found), func(c candidate) bool { return isSpare(c) || c.forExam == unknownExam })
	if len(placed) == 0 || len(found)-len(placed) != 1 || !slices.ContainsFunc(found, isSpare) {
		return
	}
	var unanswered []int
	for i, q := range in.Exams {
		if q.of != "" && q.of == in.Exams[placed[0].forExam].of && !slices.ContainsFunc(placed, func(c candidate) bool { return c.forExam == i }) {
			unanswered = append(unanswered, i)
		}
	}
	spare := &found[slices.IndexFunc(found, isSpare)]
	if len(unanswered) == 1 && (csource.Defines(spare.text(), "main") || slices.ContainsFunc(in.Exams[unanswered[0]].Provided, isSourceName)) {
		spare.fit, spare.forExam = closeName, unanswered[0]
	}
}

// gatherQuestions makes one entry of each student's questions.
func (in *intake) gatherQuestions() {
	var entries []Entry
	at := map[[2]string]int{}
	for _, e := range in.Entries {
		exam := in.Exams[in.examNamed(e.Exam)]
		of := exam.of
		if of == "" {
			entries = append(entries, in.withFunctions(e, exam.Functions))
			continue
		}
		key := [2]string{of, e.Student}
		if _, begun := at[key]; !begun {
			at[key] = len(entries)
			entries = append(entries, Entry{Student: e.Student, Name: e.Name, Aliases: e.Aliases, Section: e.Section, Exam: of, Folder: e.Folder})
		}
		entries[at[key]].Questions = append(entries[at[key]].Questions, e)
	}
	for _, i := range at {
		in.speakForQuestions(&entries[i])
	}
	in.Entries = entries
}

// withFunctions makes an entry's file the answer to each of the questions, if there are any.
func (in *intake) withFunctions(e Entry, questions []string) Entry {
	if questions == nil {
		return e
	}
	whole := Entry{Student: e.Student, Name: e.Name, Aliases: e.Aliases, Section: e.Section, Exam: e.Exam, Folder: e.Folder, Notes: e.Notes}
	for _, name := range questions {
		q := e
		q.Exam, q.Notes, q.Doubts = name, nil, slices.Clone(e.Doubts)
		if e.LateVersion != nil {
			q.LateVersion = new(*e.LateVersion)
			q.LateVersion.Exam = name
		}
		whole.Questions = append(whole.Questions, q)
	}
	in.speakForQuestions(&whole)
	return whole
}

// speakForQuestions moves up what is true of the whole submission.
func (in *intake) speakForQuestions(e *Entry) {
	answered := slices.DeleteFunc(slices.Clone(e.Questions), func(q Entry) bool { return q.Absent != "" })
	if len(answered) == 0 {
		e.Absent, answered = e.Questions[0].Absent, e.Questions
	}
	e.Doubts = slices.DeleteFunc(slices.Clone(answered[0].Doubts), func(doubt string) bool {
		return slices.ContainsFunc(answered, func(q Entry) bool { return !slices.Contains(q.Doubts, doubt) })
	})
	skipped := false
	for i := range e.Questions {
		q := &e.Questions[i]
		q.Doubts = slices.DeleteFunc(q.Doubts, func(doubt string) bool { return slices.Contains(e.Doubts, doubt) })
		e.LeftOut, q.LeftOut, skipped = append(e.LeftOut, q.LeftOut...), nil, skipped || q.Absent != ""
		if q.Time.After(e.Time) {
			e.Time = q.Time
		}
	}
	e.LeftOut = slices.Compact(slices.Sorted(slices.Values(e.LeftOut)))
	if i := slices.IndexFunc(e.LeftOut, func(name string) bool { return isSourceName(name) && !in.isProvided(name) }); i >= 0 && skipped && e.Absent == "" {
		e.Doubts = append(e.Doubts, fmt.Sprintf("A question has no answer, and %s was left out; check that it is not that answer.", text.Line(e.LeftOut[i])))
	}
}
