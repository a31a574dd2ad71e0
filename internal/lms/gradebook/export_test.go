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
