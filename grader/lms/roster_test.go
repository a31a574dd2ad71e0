package lms

import (
	"strings"
	"testing"
)

const (
	canvasSheet = "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (11),Practical Exam (12),Current Score\r\n" +
		",,,,,,Manual Posting,\r\n" +
		"    Points Possible,,,,,5.00,20.00,(read only)\r\n" +
		"\"A, Student\",48213,48277,ua,T1,4.50,,90\r\n" +
		"\"B, Student\",48277,0430,ub,T1,3.00,,60\r\n" +
		"\"C, Student\",48355,0431,uc,T1,,,\r\n" +
		"\"Student, Test\",49999,,f00d,T1,,,\r\n"
	moodleSheet = "\ufeffIdentifier,\"Full name\",\"Email address\",Status,Grade,\"Maximum Grade\",\"Grade can be changed\",\"Last modified (submission)\",\"Last modified (grade)\",\"Feedback comments\"\n" +
		"\"Participant 70412\",\"Student A\",a@example.edu,Submitted,,40.00,Yes,\"Wednesday, 14 November 2007, 9:41 AM\",-,\n" +
		"\"Participant 70413\",\"Student B\",b@example.edu,Submitted,,40.00,Yes,\"Wednesday, 14 November 2007, 9:46 AM\",-,\"two\nlines\"\n" +
		"\"Participant 70414\",\"Student C\",c@example.edu,\"No submission\",,40.00,Yes,-,-,\n"
	germanSheet = "ID;Vollst\xe4ndiger Name;Status;Gruppe;Bewertung;Bestwertung;Bewertung kann ge\xe4ndert werden\n" +
		"Teilnehmer/in70412;Student A;Abgegeben;;;40,00;Ja\n" +
		"Teilnehmer/in70413;Student B;Abgegeben;;;40,00;Ja\n" +
		"Teilnehmer/in70414;Student C;Keine Abgabe;;;40,00;Ja\n"
)

func moodleClass() files {
	return files{"Student A_70412_assignsubmission_file/scrabble.c": "A", "Student B_70413_assignsubmission_file_scrabble.c": "B"}
}

func canvasClass() files {
	return files{"astudent_48213_9917702_scrabble.c": "A", "bstudent_LATE_48277_9917850_scrabble.c": "B"}
}

func named(class *Class) (lines []string) {
	for _, e := range class.Entries {
		lines = append(lines, strings.Join(append([]string{e.Student, e.Name}, e.Aliases...), "|"))
	}
	return lines
}

func TestRosterAsPeopleSaveIt(t *testing.T) {
	root := files{"0429/scrabble.c": "A", "u2/scrabble.c": "B"}.folder(t)
	for name, roster := range map[string]string{
		"plain":          "id,name\n0429,Student É\nu2,Student B\nu3,Student C\n",
		"BOM and CRLF":   "\ufeffID,Name\r\n0429,Student É\r\nu2,Student B\r\nu3,Student C",
		"Windows-1252":   "Name;Student No.\nStudent \xc9;0429\nStudent B;u2\n;\nStudent C;u3\n",
		"title rows":     "Practical exam, 2007\nStudent,\n\nLogin,Full name\n0429,Student É\nu2,Student B\nu3,Student C\nu3,Student C\n",
		"split names":    "First name\tSurname\tID number\nStudent\tÉ\t=\"0429\"\nStudent\tB\tu2\nStudent\tC\tu3\n",
		"a total":        "id,name,mark\n0429,Student É\nu2,Student B\nu3,Student C\nTotal,,3\n",
		"no headings":    "u3,Student C\n0429,Student É\nu2,Student B\n",
		"other headings": "Tunnus,Koko nimi\n0429,Student É\nu2,Student B\nu3,Student C\n",
	} {
		t.Run(name, func(t *testing.T) {
			class := opened(t, root, Options{Roster: saved(t, "roster.csv", roster)})
			same(t, rows(class), []string{"scrabble 0429: A", "scrabble u2: B", "scrabble u3: +absent"})
			same(t, named(class), []string{"0429|Student É", "u2|Student B", "u3|Student C"})
			same(t, class.Warnings, nil)
		})
	}
}

func TestRosterMatching(t *testing.T) {
	for _, test := range []struct {
		name   string
		class  files
		roster string
		want   []string
	}{
		{"zeros and case", files{"0429/scrabble.c": "", "ub/scrabble.c": ""}, "id,name\n429.0,A\nUB,B\n", []string{"0429|A|429", "ub|B|UB"}},
		{"ambiguous", files{"0429/scrabble.c": "", "00429/scrabble.c": ""}, "id,name\n429,A\n", []string{"00429|", "0429|", "429|A"}},
		{"addresses", files{"ua/scrabble.c": ""}, "name,email\nA,ua@example.edu\n", []string{"ua|A|ua@example.edu"}},
		{"unknown headings", files{"ua/scrabble.c": ""}, "handle,number\nub,2\nua,1\n", []string{"ua|", "ub|"}},
		{"Canvas gradebook", canvasClass(), canvasSheet, []string{"48213|A, Student|48277|ua", "48277|B, Student|0430|ub", "48355|C, Student|0431|uc"}},
		{"Moodle worksheet", moodleClass(), moodleSheet, []string{"70412|Student A|a@example.edu", "70413|Student B|b@example.edu", "70414|Student C|c@example.edu"}},
		{"Moodle in German", moodleClass(), germanSheet, []string{"70412|Student A", "70413|Student B", "70414|Student C"}},
		{
			"Moodle gradebook", moodleClass(), "First name,Last name,ID number,Course total\nStudent,A,1,-\nStudent,B,2,-\nStudent,C,3,-\n",
			[]string{"3|Student C", "70412|Student A|1", "70413|Student B|2"},
		},
	} {
		t.Run(test.name, func(t *testing.T) {
			same(t, named(opened(t, test.class.folder(t), Options{Roster: saved(t, "roster.csv", test.roster)})), test.want)
		})
	}
}

func TestRosterGivesOneRowAnExam(t *testing.T) {
	root, roster := files{"a/scrabble.c": "A", "b/": "", "z/checkers.c": "Z"}.folder(t), saved(t, "roster.csv", "login\na\nb\nc\n")
	class := opened(t, root, Options{Roster: roster})
	same(t, rows(class), []string{
		"checkers a: +absent", "checkers b: +absent", "checkers c: +absent", "checkers z: Z +doubt",
		"scrabble a: A", "scrabble b: +absent", "scrabble c: +absent",
	})
	says(t, class.Warnings[0], "not on the roster", ": z")
	same(t, rows(opened(t, root, Options{Roster: roster, Only: "scrabble"})), rows(class)[4:])
}

func TestBadRosters(t *testing.T) {
	root := files{"a/scrabble.c": "A"}.folder(t)
	for roster, want := range map[string]string{
		"":                           "roster.csv is empty",
		"id,name\n":                  "roster.csv:1: there are headings but no students",
		"name,room\nStudent A,1\n":   "roster.csv:1: no column of students' ids",
		"id,name\na,A\n\na,B\n":      "roster.csv:4: the id a is also on line 2",
		"id,name\na,\"A\nb,\"B\"\n":  "roster.csv:2: a quotation mark",
		"id,name\n1.23457E+11,A\n":   "roster.csv:2: a spreadsheet has rounded",
		"\xd0\xcf\x11\xe0 and so on": "save it as CSV",
	} {
		_, err := Open(t.Context(), root, Options{Exams: exams(), Roster: saved(t, "roster.csv", roster)})
		fails(t, err, want)
	}
}

func FuzzLists(f *testing.F) {
	roots := []string{moodleClass().folder(f), brightspaceClass().folder(f), repositories("pe-1-submissions").folder(f), repositories("repos").folder(f)}
	for _, seed := range []string{canvasSheet, moodleSheet, germanSheet, brightspaceSheet, githubRoster, githubGrades, githubTeamGrades, "70412,2007-11-14 09:00\n"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, content string) {
		path := saved(t, "list.csv", content)
		for _, root := range roots {
			wellFormed(t, root, Options{Exams: timed(nil), Roster: path})
			wellFormed(t, root, Options{Exams: timed(nil), Times: path})
		}
		for _, format := range []string{"canvas", "moodle", "brightspace", "github"} {
			data, _, err := Export{Format: format, Sheet: path, Results: results("70412", "48213", "ua", "gh", "pe-blue")}.Render()
			if err == nil && len(data) == 0 {
				t.Errorf("%s gave an empty sheet", format)
			}
		}
	})
}

func TestTestAccountsMayShareAnID(t *testing.T) {
	const trial = "#TEST,#trial_a,Alpha,Trial,,,,#\r\n#TEST,#trial_b,Beta,Trial,,,,#\r\n"
	class := opened(t, brightspaceClass().folder(t), Options{Roster: saved(t, "grades.csv", brightspaceSheet+trial)})
	same(t, rows(class), []string{"scrabble 101: A", "scrabble 102: B2", "scrabble trial_a: +absent", "scrabble trial_b: +absent", "scrabble uc: +absent"})
	says(t, strings.Join(class.Warnings, "\n"), "grades.csv:6: the id TEST is also on line 5")
}

func TestMoodlesDefaultTeam(t *testing.T) {
	root := files{"Red_7_assignsubmission_file/scrabble.c": "R", "Default group_assignsubmission_file/scrabble.c": "D"}.folder(t)
	same(t, rows(opened(t, root, Options{})), []string{"scrabble 7: R", "scrabble default-team: D"})
	same(t, rows(opened(t, files{"Default group__assignsubmission_file/scrabble.c": "D"}.folder(t), Options{})), []string{"scrabble default-team: D"})
	sheet := saved(t, "grades.csv", "Identifier,Full name,Group,Grade,Maximum Grade\nParticipant 1,Student A,Red,,100\nParticipant 2,Student B,Default group,,100\n")
	same(t, rows(opened(t, root, Options{Roster: sheet})), []string{"scrabble 1: R", "scrabble 2: D"})
	got, _ := rendered(t, Export{Format: "moodle", Sheet: sheet, Results: marksOf(opened(t, root, Options{}))})
	says(t, got, "Red,87.5,", "Default group,86.5,")
}
