package gradebook

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"grader/grader/result"
)

func graded(student string, mark result.Points) result.Result {
	return result.Result{Summary: result.Summary{Student: result.Quoted(student), Exam: "e", Status: result.Graded, Score: new(mark * result.Whole), MaxScore: 100 * result.Whole}}
}

func TestNoQuestionTakesAnotherColumn(t *testing.T) {
	r := graded("a", 60)
	for i, name := range []result.Quoted{"max", "Would_be", "sum"} {
		r.Questions = append(r.Questions, result.Result{Summary: result.Summary{Name: name, Score: new(result.Points(i+1) * 10 * result.Whole)}})
	}
	const want = "student,exam,status,score,max_score,would_be_score,review,name,question:max_score,question:Would_be_score,sum_score\n" +
		"a,e,graded,60,100,,false,,10,20,30\n"
	if got, _, err := (Export{Format: "csv", Results: []result.Result{r}}).Render(); string(got) != want {
		t.Errorf("got (%v)\n%s", err, got)
	}
	data, _, err := Export{Format: "xlsx", Results: []result.Result{r}}.Render()
	book, errOpen := excelize.OpenReader(bytes.NewReader(data))
	if err := errors.Join(err, errOpen); err != nil {
		t.Fatal(err)
	}
	if rows, _ := book.GetRows("Marks"); strings.Join(rows[0], ",")+"\n"+strings.Join(rows[1], ",")+"\n" != want {
		t.Errorf("the workbook has %q", rows)
	}
}

func TestPartsAndRubricsHaveColumns(t *testing.T) {
	rubric := func(filled bool) *result.Rubric { return &result.Rubric{Filled: filled} }
	a, b, absent := graded("a", 60), graded("b", 50), graded("c", 0)
	absent.Score, absent.Status = nil, result.Absent
	a.Parts, a.Rubric = []result.Part{{Name: "letters", Score: 4050}, {Name: "=wraps, round", Score: 2250}}, rubric(true)
	a.Arithmetic = []result.Step{{Points: 6300}, {Points: -400, Kind: result.RubricStep}, {Points: 100, Kind: result.RubricStep}}
	b.Parts, b.Rubric = []result.Part{{Name: "letters", Score: 5000}, {Name: "=wraps, round"}}, rubric(false)
	q := a
	q.Exam, q.Name = "e/rubric", "rubric"
	whole := graded("d", 60)
	whole.Questions, whole.Rubric = []result.Result{q}, rubric(true)
	const fixed = "student,exam,status,score,max_score,would_be_score,review,name,"
	for want, results := range map[string][]result.Result{
		`part:letters_score,"part:=wraps, round_score",rubric_score
c,e,absent,,100,,false,,,,
a,e,graded,60,100,,false,,40.5,22.5,-3
b,e,graded,50,100,,false,,50,0,
`: {absent, a, b},
		`rubric_score,rubric:part:letters_score,"rubric:part:=wraps, round_score",rubric:rubric_score,rubric:score
d,e,graded,60,100,,false,,60,40.5,22.5,-3,0
`: {whole},
	} {
		got, _, err := Export{Format: "csv", Results: results}.Render()
		if string(got) != fixed+want {
			t.Errorf("got (%v)\n%s", err, got)
		}
	}
}

func TestAnIdIsNeverAFormula(t *testing.T) {
	got, _, _ := Export{Format: "csv", Results: []result.Result{graded("=1+1", 5)}}.Render()
	if !strings.Contains(string(got), "\n'=1+1,e,graded,5,") {
		t.Errorf("got\n%s", got)
	}
}

func TestAGraderErrorIsNeverExportedAsAZero(t *testing.T) {
	sheet := filepath.Join(t.TempDir(), "sheet.csv")
	os.WriteFile(sheet, []byte("Identifier,Full name,Grade,Maximum Grade\nParticipant 7,Student A,,100\nParticipant 8,Student B,,100\n"), 0o666)
	failed := graded("8", 0)
	failed.Status, failed.Score = result.Error, nil
	got, warnings, err := Export{Format: "moodle", Sheet: sheet, Results: []result.Result{graded("7", 55), failed}}.Render()
	if err != nil || !strings.Contains(string(got), "Student A,55,") || strings.Contains(string(got), "Student B,0") || !strings.Contains(fmt.Sprint(warnings), "grader error") {
		t.Errorf("got (%v, %q)\n%s", err, warnings, got)
	}
}
