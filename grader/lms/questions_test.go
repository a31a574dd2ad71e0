package lms

import (
	"fmt"
	"path"
	"strings"
	"testing"
)

func midterm() []Exam {
	question := func(name string, others, provided []string) Exam {
		return Exam{Name: "midterm/" + name, Source: name + ".c", Others: others, Provided: provided, Deadline: at(45, 59)}
	}
	return []Exam{{Name: "midterm", Questions: []Exam{
		question("q1", nil, nil), question("q2", nil, []string{"q2_main.c"}), question("q3", []string{"stack.c"}, nil),
	}}}
}

// answers gives the content of each question's files, for a class of one.
func answers(t *testing.T, class *Class) string {
	t.Helper()
	same(t, len(class.Entries), 1)
	var parts []string
	for _, q := range class.Entries[0].Questions {
		part := path.Base(q.Exam) + ":"
		for _, f := range append([]Companion{{Read: q.Read}}, q.Others...) {
			if f.Read != nil {
				content, err := f.Read()
				check(t, err)
				part += " " + string(content)
			}
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, "; ")
}

func TestQuestionsFromEveryDownload(t *testing.T) {
	for layout, place := range map[string]string{
		"moodle":      "Student A_70412_assignsubmission_file/",
		"blackboard":  "PE_a_attempt_2007-11-14-09-30-00_",
		"gradescope":  "submission_1/",
		"brightspace": "101-5001 - Student A - Nov 14, 2007 930 AM - ",
		"github":      "pe-submissions/pe-a/",
	} {
		download := files{place + "q1.c": "one", place + "q3.c": "three", place + "stack.c": "stack", place + "q2_main.c": "given"}
		if layout == "gradescope" {
			download[gradescopeMetadata], _, _ = strings.Cut(gradescopeList, "\n---")
		}
		class := opened(t, download.folder(t), Options{Exams: midterm()})
		same(t, class.Layout, layout)
		same(t, answers(t, class), "q1: one; q2:; q3: three stack")
		same(t, class.Entries[0].Doubts, nil)
	}
}

func TestAProgramsFilesMayComeInSeveralUploads(t *testing.T) {
	for _, test := range []struct {
		uploads files // by minute and name
		want    string
		minute  int
		leftOut []string
	}{
		{files{"30/q3.c": "three", "31/stack.c": "new"}, "q3: three new", 31, nil},
		{files{"30/q3.c": "three", "30/stack.c": "old", "40/stack.c": "new"}, "q3: three new", 40, nil},
		{files{"30/q3.c": "three", "30/stack.c": "old", "50/stack.c": "late"}, "q3: three old", 30, nil},
		{files{"50/q3.c": "three", "55/stack.c": "late"}, "q3: three late", 55, nil},
		{files{"30/q3.c": "three", "30/stack.c": "old", "40/Q3.c": "other", "40/stack.c": "new"}, "q3: three old", 30, nil},
		{files{"30/q3.c": "#include \"a.h\"\n", "30/stack.c": "old", "40/a.h": "header"}, "old header", 40, nil},
		{files{"30/q1.c": "old", "30/q3.c": "three", "30/stack.c": "stack", "30/x.h": "", "40/q1.c": "new"}, "q1: new; q2:; q3: three stack", 30, []string{"x.h"}},
	} {
		download := files{}
		for name, content := range test.uploads {
			download[fmt.Sprintf("1-2 - A - Nov 14, 2007 9%s AM/%s", name[:2], name[3:])] = content
		}
		class := opened(t, download.folder(t), Options{Exams: midterm()})
		says(t, answers(t, class), test.want)
		q3 := class.Entries[0].Questions[2]
		same(t, q3.Time, at(test.minute, 0))
		same(t, q3.LateBy, max(0, at(test.minute, 0).Sub(at(45, 59))))
		same(t, class.Entries[0].LeftOut, test.leftOut)
	}
}
