package config

import (
	"cmp"
	"fmt"
	"os"
	"path"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"grader/grader/csource"
	"grader/grader/result"
	"grader/grader/text"
)

// Tasks returns what is marked for an exam: its questions, or else itself.
func (e *Exam) Tasks() []*Exam {
	if e.Questions != nil {
		return e.Questions
	}
	return []*Exam{e}
}

// Sources returns the names of all the files that a student must write.
func (e *Exam) Sources() []string { return slices.Concat([]string{e.Source}, e.OtherSources) }

func (e *Exam) question(name string) (*Exam, error) {
	var names []string
	for _, q := range e.Questions {
		if names = append(names, q.Name); q.Name == name {
			return q, nil
		}
	}
	if names == nil {
		return nil, fmt.Errorf("exam %q has no questions; name it alone", e.Name)
	}
	return nil, fmt.Errorf("there is no question %q; choose from %s", name, strings.Join(names, ", "))
}

// readQuestions gives each question the exam's settings, and then its own.
func (e *Exam) readQuestions(questions layer, areFunctions bool, defaults, own []layer) {
	f, shared := questions.file, e.MaxScore
	sharesMarks := slices.ContainsFunc(own, func(l layer) bool { return l.has("max_score") })
	var unmarked []*Exam
	e.MaxScore = 0
	f.Pairs(questions.node, func(key, value *yaml.Node) {
		q := &Exam{Name: e.Name + "/" + key.Value, Origin: f.Position(key)}
		settings := layer{f, value}
		if settings.has("questions") || settings.has("functions") {
			f.Fail(key, "a question cannot have questions of its own; list them all under the exam")
		}
		kind, errName := "question", CheckExamName(key.Value)
		if areFunctions {
			q.Function = &Function{}
		}
		q.read(slices.Concat(defaults, own, []layer{settings}))
		if areFunctions {
			kind, errName = "function", q.completeFunction(settings)
		}
		if q.Bonus && !settings.has("max_score") {
			f.Fail(key, "a bonus question needs its own `max_score:`; add one")
		}
		if !settings.has("rubric") {
			q.Rubric = nil // the exam's is filled in once, for the whole
		}
		if !settings.has("pass_mark") && q.PassMark != nil && !q.PassMark.Percent {
			q.PassMark = nil
		}
		// Lateness is paid for once, on the total, unless the question has terms of its own.
		q.Late.OnTotal = q.Late.Cost != nil && q.Late.same(e.Late)
		if err := cmp.Or(errName, q.complete()); err != nil {
			f.Fail(key, fmt.Sprintf("%s %q: %v", kind, key.Value, err))
		}
		if sharesMarks && !settings.has("max_score") {
			unmarked, q.MaxScore = append(unmarked, q), 0
		}
		e.Questions = append(e.Questions, q)
		if !q.Bonus {
			e.MaxScore += q.MaxScore
		}
	})
	for i, q := range unmarked {
		q.MaxScore = max((shared-e.MaxScore)/result.Points(len(unmarked)-i), 1)
		e.MaxScore += q.MaxScore
	}
	switch {
	case e.Questions == nil && areFunctions:
		f.Fail(questions.node, "there are no functions here; add one like `count_even: {max_score: 20}`")
	case e.Questions == nil:
		f.Fail(questions.node, "there are no questions here; add one like `q1: {source: q1.c, model: model/q1.c, max_score: 20}`")
	case e.MaxScore == 0:
		f.Fail(questions.node, "every question is a bonus; take `bonus: true` off one")
	case sharesMarks && e.MaxScore != shared:
		f.Fail(questions.node, fmt.Sprintf("the questions come to %s marks, but the exam's max_score is %s; mend one, or remove the exam's", e.MaxScore, shared))
	}
}

// checkAmong makes sure that an exam can be told from the earlier ones, and its questions from each other.
func (e *Exam) checkAmong(earlier []*Exam) error {
	for _, other := range earlier {
		if strings.EqualFold(other.Name, e.Name) {
			return fmt.Errorf("there is an exam %q already; spell it that way, or choose another name", other.Name)
		}
	}
	var tasks []*Exam
	for _, task := range e.Tasks() {
		for _, other := range tasks {
			if task.Source != "" && task.Function == nil && (slices.Contains(other.Sources(), task.Source) || slices.Contains(task.Sources(), other.Source)) {
				return fmt.Errorf("%s has the source %s too; give each question its own", other.Name, task.Source)
			}
			if strings.EqualFold(other.Name, task.Name) {
				return fmt.Errorf("%q and %q differ only in letter case; rename one", other.Name, task.Name)
			}
		}
		tasks = append(tasks, task)
	}
	return nil
}

// AnySource is the Source of a project, whose files may have any names.
const AnySource = "*.c"

// IsProject reports whether every C file and header that a student hands in is built.
func (e *Exam) IsProject() bool { return e.Source == AnySource }

// FileName returns the name under which an answer of one file is built.
func (e *Exam) FileName() string {
	if e.IsProject() {
		return path.Base(e.Name) + ".c"
	}
	return e.Source
}

// GivesMain reports whether a provided file has the main function.
func (e *Exam) GivesMain() bool {
	return slices.ContainsFunc(e.Provided, func(file *Program) bool {
		source, _ := os.ReadFile(file.Path) // whoever needs it will say that it is missing
		return strings.HasSuffix(file.Path, ".c") && csource.Defines(text.Decode(source), "main")
	})
}
