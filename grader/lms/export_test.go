package lms

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"grader/grader/result"
)

// results gives each student 87.5 out of 100 in Scrabble.
func results(students ...string) (all []result.Result) {
	for _, id := range students {
		all = append(all, result.Result{Summary: result.Summary{
			Student: result.Quoted(id), Exam: "scrabble", Status: result.Graded, Score: new(result.Points(8750)), MaxScore: 100 * result.Whole,
		}})
	}
	return all
}

func rendered(t *testing.T, e Export) (data, warnings string) {
	t.Helper()
	out, list, err := e.Render()
	check(t, err)
	return string(out), strings.Join(list, "\n")
}

func TestCanvasGradebook(t *testing.T) {
	marks := results("48213", "48277", "48355", "50000")
	marks[1].Score, marks[1].Review = new(result.Points(0)), true
	marks[2].Score, marks[2].Status = nil, result.Error
	export := Export{Format: "canvas", Results: marks, Sheet: saved(t, "grades.csv", canvasSheet)}
	_, _, err := export.Render()
	fails(t, err, "grades.csv:1", "--column", "Practical Exam (12)")

	export.Column = "practical exam"
	got, warnings := rendered(t, export)
	same(t, got, strings.NewReplacer("4.50,,", "4.50,17.5,", "3.00,,", "3.00,0,").Replace(canvasSheet))
	same(t, strings.ReplaceAll(warnings, export.Sheet, "SHEET"), `in the reports but not matched to one row of SHEET, so not exported (1): 50000
no mark is exported, because of a grader error; mend it and run again (1): 48355
unreviewed zeros are exported; confirm or change them with grader override (1): 48277`)
}

func TestColumnsThatNameExams(t *testing.T) {
	const sheet = "Student;ID;Section;PE Checkers (1);PE Scrabble (2)\nPoints Possible;;;10,00;3,00\nA;0429;T1;\"\";1,00\nB;2;T1;EX\nC;3;T1;;\n"
	marks := results("429", "429", "2", "2")
	marks[1].Exam, marks[3].Exam = "checkers", "checkers"
	got, warnings := rendered(t, Export{Format: "canvas", Results: marks, Sheet: saved(t, "grades.csv", sheet)})
	same(t, got, strings.NewReplacer(`"";1,00`, `"8,75";2,63`, "EX", "EX;2,63").Replace(sheet))
	says(t, warnings, "not in the reports, so left as they were (1): 3", "is replaced (1): 429 in scrabble", "excused")

	for format, sheet := range map[string]string{"canvas": canvasSheet, "moodle": moodleSheet} {
		_, _, err := Export{Format: format, Results: marks, Sheet: saved(t, "grades.csv", sheet)}.Render()
		fails(t, err, "--exam")
	}
}

func TestMoodleWorksheet(t *testing.T) {
	marks := results("70412", "70413", "70414")
	*marks[1].Score = 3333
	marks[2].Score, marks[2].Status = nil, result.Absent
	for sheet, want := range map[string]string{
		moodleSheet: strings.NewReplacer("a@example.edu,Submitted,", "a@example.edu,Submitted,35", "b@example.edu,Submitted,", "b@example.edu,Submitted,13.33").Replace(moodleSheet),
		germanSheet: strings.NewReplacer("A;Abgegeben;;", "A;Abgegeben;;35", "B;Abgegeben;;", "B;Abgegeben;;13,33").Replace(germanSheet),
	} {
		got, warnings := rendered(t, Export{Format: "moodle", Results: marks, Sheet: saved(t, "grades.csv", sheet)})
		same(t, got, want)
		same(t, warnings, "absent, so no mark is exported (1): 70414")
	}
}

func TestMoodleFeedback(t *testing.T) {
	marks := results("70412", "70413", "u9")
	for i, entry := range opened(t, moodleClass().folder(t), Options{}).Entries {
		marks[i].Submission.Folder = result.Quoted(entry.Folder)
	}
	page := func(r result.Result) ([]byte, error) { return []byte(r.Student), nil }
	data, warnings := rendered(t, Export{Format: "moodle-feedback", Results: marks, Page: page})
	archive, err := zip.NewReader(strings.NewReader(data), int64(len(data)))
	check(t, err)
	var names []string
	for _, file := range archive.File {
		names = append(names, file.Name)
	}
	same(t, names, []string{"Student A_70412_assignsubmission_file/scrabble.html", "Student B_70413_assignsubmission_file_/scrabble.html"})
	says(t, warnings, "u9")
}

func TestGradescopeResults(t *testing.T) {
	marks := results("a", "b")
	marks[1].Cases = []result.Case{
		{Name: "sample", Verdict: result.Whitespace},
		{Name: "edge", Verdict: result.Wrong, Diff: "+<b>\xff"},
		{Name: "secret", Verdict: result.Wrong, Hidden: true, Input: "0 0 1 a"},
	}
	data, _ := rendered(t, Export{Format: "gradescope", Results: marks, Student: "b"})
	type gradescopeTest struct {
		Name, Status, Output string
		Format               string `json:"output_format"`
		Visibility           string
	}
	type gradescopeReport struct {
		Score  float64
		Output string
		Format string `json:"output_format"`
		Tests  []gradescopeTest
	}
	var got gradescopeReport
	check(t, json.Unmarshal([]byte(data), &got))
	same(t, got, gradescopeReport{87.5, "b, scrabble: 87.5 of 100 (graded)\n     87.5  The examiner's decision", "text", []gradescopeTest{
		{"sample", "passed", "whitespace", "text", ""},
		{"edge", "failed", "wrong\n\nDifference:\n+<b>\\xff", "text", ""},
		{"secret", "failed", "wrong\n\nThis case is hidden.", "text", ""},
	}})

	marks[0].Score, marks[0].Status, marks[0].Findings.Absent = nil, result.Absent, "No scrabble.c was handed in, only notes.pdf."
	data, warnings := rendered(t, Export{Format: "gradescope", Results: marks, Student: "a"})
	says(t, data, `"score": 0,`, "only notes.pdf")
	says(t, warnings, "nothing to mark")
}

func TestTablesKeepIDsAsText(t *testing.T) {
	marks := results("0429", "1e5", "=1+1", "a,b")
	marks[3].Score, marks[3].Status, marks[3].Name = nil, result.Absent, "@x"
	data, _ := rendered(t, Export{Format: "csv", Results: marks})
	same(t, data, `student,exam,status,score,max_score,would_be_score,review,name
0429,scrabble,graded,87.5,100,,false,
1e5,scrabble,graded,87.5,100,,false,
'=1+1,scrabble,graded,87.5,100,,false,
"a,b",scrabble,absent,,100,,false,'@x
`)
	data, _ = rendered(t, Export{Format: "xlsx", Results: marks})
	book, err := excelize.OpenReader(bytes.NewReader([]byte(data)))
	check(t, err)
	defer book.Close()
	for place, want := range map[string]string{"A2": "0429", "A3": "1e5", "A4": "=1+1", "D2": "87.5", "D5": ""} {
		value, _ := book.GetCellValue("Marks", place)
		kind, _ := book.GetCellType("Marks", place)
		same(t, value, want)
		same(t, kind == excelize.CellTypeSharedString, place[0] == 'A')
	}
}

func TestExportRefuses(t *testing.T) {
	marks, failed := results("u1", "u2"), results("u1")
	failed[0].Score, failed[0].Status = nil, result.Error
	for want, export := range map[string]Export{
		"--format canvas, moodle":   {Format: "pdf", Results: marks},
		"--sheet FILE":              {Format: "canvas", Results: marks},
		"fills in no sheet":         {Format: "csv", Results: marks, Sheet: "x"},
		"grader run":                {Format: "csv"},
		"--exam one of scrabble":    {Format: "csv", Results: marks, Exam: "chess"},
		"--student an id":           {Format: "csv", Results: marks, Student: "z"},
		"one with --student":        {Format: "gradescope", Results: marks},
		"no mark to export":         {Format: "gradescope", Results: failed},
		"came from Moodle":          {Format: "moodle-feedback", Results: marks},
		"none of the students":      {Format: "moodle", Results: marks, Sheet: saved(t, "grades.csv", moodleSheet)},
		"grades.csv:2: the maximum": {Format: "moodle", Results: marks, Sheet: saved(t, "grades.csv", strings.Replace(moodleSheet, "40.00", "", 1))},
		"graded in points":          {Format: "moodle", Results: marks, Sheet: saved(t, "grades.csv", "Identifier,Grade,Scale\nParticipant 1,,Pass\n")},
	} {
		_, _, err := export.Render()
		fails(t, err, want)
	}
}

func TestCanvasRowsAndCellsThatTakeNoMark(t *testing.T) {
	const sheet = "LastName,FirstName,ID,SIS Login ID,Section,Exam (55)\n    Points Possible,,,,,20.00\nA,Student,48213,ua,T1,B+\nB,Student,48277,ub,T1,N/A\n" +
		"Student,Test,199,f00d,T1,\nteilnehmer,Test,200,0123456789abcdef0123456789abcdef01234567,T1,\n"
	path := saved(t, "grades.csv", sheet)
	class := opened(t, canvasClass().folder(t), Options{Roster: path})
	same(t, rows(class), []string{"scrabble 48213: A", "scrabble 48277: B +late"})
	got, warnings := rendered(t, Export{Format: "canvas", Results: marksOf(class), Sheet: path})
	same(t, got, strings.Replace(sheet, "B+", "17.5", 1))
	says(t, warnings, "is replaced (1): 48213", "N/A in the sheet", "posted (1): 48277")
	same(t, strings.Count(warnings, "\n"), 1)
}

func TestMoodleLocksInAnyLanguage(t *testing.T) {
	for _, test := range []struct{ headings, locked, open, want string }{
		{"Grade can be changed", "No", "Yes", "will not take a new grade (1): 8"},
		{"Bewertung kann geändert werden,Zuletzt geändert", "Nein,-", "Ja,-", "will not take a new grade (1): 8"},
		{"État,La note peut être modifiée,Modifié", "Publiée,Non,10 octobre 2025", "Non évalué,Oui,-", "will not take a new grade (1): 8"},
		{"評定は変更可能です。", "いいえ", "はい", "will not take a new grade (1): 8"},
		{"Inaweza kubadilishwa", "Hapana", "Ndiyo", `"hapana" under "Inaweza kubadilishwa" (1): 8`},
		{"Status,Änderbar", "Freigegeben,Ja", "Unbewertet,Ja", ""},
	} {
		sheet := "ID,Name,Note,Bestwertung," + test.headings + "\nTeilnehmer/in7,A,,10," + test.open + "\nTeilnehmer/in8,B,,10," + test.locked + "\nTeilnehmer/in9,C,,10," + test.open
		_, warnings := rendered(t, Export{Format: "moodle", Results: results("7", "8", "9"), Sheet: saved(t, "grades.csv", sheet)})
		says(t, warnings, test.want)
		same(t, warnings == "", test.want == "")
	}
}
