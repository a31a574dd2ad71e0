package lms

import (
	"strings"
	"testing"

	"grader/grader/result"
)

const brightspaceSheet = "OrgDefinedId,Username,Last Name,First Name,Lab Points Grade <Numeric MaxPoints:5 Weight:10 Category:Scrabble>," +
	"Scrabble Points Grade <Numeric MaxPoints:20 Weight:30>,Scrabble Weighted Grade <Numeric MaxPoints:20 Weight:30>,End-of-Line Indicator\r\n" +
	"#0429,#ua,A,Student,4,,,#\r\n#0101,#ub,B,Student,5,,,#\r\n#,#uc,C,Student,,,,#\r\n"

func brightspaceClass() files {
	return files{
		"101-5001 - Student A - Nov 14, 2007 941 AM/scrabble.c": "A", "102-5001 - Student B - Nov 14, 2007 930 AM/scrabble.c": "B",
		"102-5001 - Student B - Nov 14, 2007 130 PM/scrabble.c": "B2", "index.html": "",
	}
}

// marksOf gives each entry that has a file 87.5, less a mark for each before it.
func marksOf(class *Class) (all []result.Result) {
	for i, e := range class.Entries {
		r := results(e.Student)[0]
		*r.Score -= result.Points(i) * result.Whole
		if r.Exam, r.Name = e.Exam, result.Quoted(e.Name); e.Absent != "" {
			r.Score, r.Status = nil, result.Absent
		}
		r.Submission = result.Submission{Layout: class.Layout, Folder: result.Quoted(e.Folder)}
		for _, alias := range e.Aliases {
			r.Submission.Aliases = append(r.Submission.Aliases, result.Quoted(alias))
		}
		all = append(all, r)
	}
	return all
}

func TestBrightspaceUploadsAreVersions(t *testing.T) {
	brightspaceClass().inEveryForm(t, func(t *testing.T, path string) {
		class := opened(t, path, Options{Exams: timed(nil)})
		same(t, class.Layout, "brightspace")
		same(t, rows(class), []string{"scrabble 101: A", "scrabble 102: B"})
		same(t, class.Warnings, nil)
		same(t, rows(opened(t, path, Options{}))[1], "scrabble 102: B2")
	})
}

func TestBrightspaceNames(t *testing.T) {
	for name, want := range map[string]string{
		"Student A - Nov 14, 2007 945 AM/scrabble.c":              "101|Student A",
		"Student A - Nov 14, 2007 945 AM - scrabble.c":            "101|Student A",
		"Student A - Nov 14, 2007 945 AM -scrabble.c":             "101|Student A",
		"Student A - Nov 14, 2007 9_45\u202fAM/src/scrabble.c":    "101|Student A",
		"Student A - November 14, 2007 9:45 a.m./scrabble.c":      "101|Student A",
		"A, Student - 14 November, 2007 0945/scrabble.c":          "101|A, Student",
		"Student - A-B - 2007-11-14 0945 - scrabble.c":            "101|Student A-B",
		"Élève A - 14 nov. 2007 9 h 45/scrabble.c":                "101|Élève A",
		"Student A - 14 de noviembre de 2007 945/scrabble.c":      "101|Student A",
		"Student A s1234567 - 14 november 2007 945/scrabble.c":    "101|Student A|s1234567",
		"N0123456 - Student A- Nov 14, 2007 945 AM - scrabble.c":  "101|Student A|N0123456",
		"A00123456_Student_A_Nov 14, 2007 945 AM_scrabble.c":      "101|Student A|A00123456",
		"Group 2007 - Student A - Nov 14, 2007 945 AM/scrabble.c": "101|Group 2007 Student A",
	} {
		class := opened(t, files{"101-5001 - " + name: "A"}.folder(t), Options{Exams: timed(nil)})
		same(t, append(named(class), rows(class)...), []string{want, "scrabble 101: A"})
		same(t, class.Entries[0].Time, at(45, 0))
	}
	for _, packed := range []string{"101-5001 - Student A - Nov 14, 2007 1205 AM - pe - 2007 1030.zip", "101-5001 - Student A - Nov 14, 2007 005/pe.zip"} {
		class := opened(t, files{packed: files{"scrabble.c": "A"}.zip(t)}.folder(t), Options{Exams: timed(nil)})
		same(t, rows(class), []string{"scrabble 101: A"})
		same(t, class.Entries[0].Time.Format("15:04"), "00:05")
	}
	numbered := files{"2007-001 - Student A/scrabble.c": "A", "2007-002 - Student B/scrabble.c": "B"}
	same(t, rows(opened(t, numbered.folder(t), Options{})), []string{"scrabble 2007-001 - Student A: A", "scrabble 2007-002 - Student B: B"})
}

func TestBrightspaceInAnUnknownLanguage(t *testing.T) {
	root := files{"1-9 - A - 14 marraskuuta 2007 930/scrabble.c": "A", "1-9 - A - 14 marraskuuta 2007 950/scrabble.c": "A2"}.folder(t)
	class := opened(t, root, Options{})
	same(t, rows(class), []string{"scrabble 1: A +doubt"})
	says(t, class.Warnings[0], "marraskuuta", "English")
}

func TestBrightspaceRoster(t *testing.T) {
	root := brightspaceClass().folder(t)
	for roster, want := range map[string][]string{
		brightspaceSheet: {"101|Student A|0429|ua", "102|Student B|0101|ub", "uc|Student C"},
		"id,name\n7,\"A, Student\"\n101,Student B":                              {"101|A, Student|7", "102|Student B|101"},
		"OrgDefinedId,Username\n#0101,#ub\n":                                    {"0101||ub", "101|Student A", "102|Student B"},
		"Username,Name,ID\n#ua,Student A,\n#ub,Student B,102\n#uc,Student B,\n": {"101|Student A|ua", "102|Student B|ub", "uc|Student B"},
	} {
		same(t, named(opened(t, root, Options{Roster: saved(t, "roster.csv", roster)})), want)
	}
	class := opened(t, root, Options{Roster: saved(t, "roster.csv", "Username,Name\n#ua,Student A\n#ub,Student B\n#uc,Student B\n")})
	same(t, rows(class), []string{"scrabble 101: A", "scrabble 102: B2 +doubt", "scrabble ub: +absent", "scrabble uc: +absent"})
	says(t, class.Warnings[0], "102", "add a column ID")

	class = opened(t, files{"ua/scrabble.c": "A", "0101/scrabble.c": "B"}.folder(t), Options{Roster: saved(t, "roster.csv", brightspaceSheet)})
	same(t, named(class), []string{"0101|Student B|ub", "ua|Student A|0429", "uc|Student C"})
}

func TestBrightspaceGradebook(t *testing.T) {
	sheet, root := saved(t, "grades.csv", brightspaceSheet), brightspaceClass().folder(t)
	want := strings.NewReplacer(",4,,", ",4,17.5,", ",5,,", ",5,17.3,").Replace(brightspaceSheet)
	got, warnings := rendered(t, Export{Format: "brightspace", Sheet: sheet, Results: marksOf(opened(t, root, Options{}))})
	same(t, got, want)
	says(t, warnings, "by name", "2 students")

	marks := marksOf(opened(t, root, Options{Roster: sheet}))
	got, warnings = rendered(t, Export{Format: "brightspace", Sheet: sheet, Results: marks, Column: "scrabble"})
	same(t, got, want)
	same(t, warnings, "absent, so no mark is exported (1): uc")

	for before, after := range map[string]string{"Exam Points Grade": "87.5", "Exam Points Grade <Numeric MaxPoints:2,5>": "2,19"} {
		sheet := "Username;" + before + ";End-of-Line Indicator\n#ua;;#\n"
		got, _ = rendered(t, Export{Format: "brightspace", Sheet: saved(t, "grades.csv", sheet), Results: results("ua")})
		same(t, got, strings.Replace(sheet, ";;", ";"+strings.Replace(after, ".", ",", 1)+";", 1))
	}
	_, _, err := Export{Format: "brightspace", Sheet: saved(t, "grades.csv", canvasSheet), Results: results("ua")}.Render()
	fails(t, err, "grades.csv:1", "Points Grade")
}

func FuzzBrightspaceName(f *testing.F) {
	f.Add("101-5001 - Student A - Nov 14, 2007 945 AM")
	f.Add("1-2 - A00123456_A_14 nov. 2007 9 h 45_x.zip")
	f.Fuzz(func(t *testing.T, name string) {
		if len(name) < 1000 {
			wellFormed(t, saved(t, "pe.zip", files{name + "/scrabble.c": "A", name + " - scrabble.c": "B"}.zip(t)), Options{Exams: timed(nil)})
		}
	})
}
