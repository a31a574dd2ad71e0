package autograder

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"grader/grader/atomicfile"
	"grader/grader/result"
	"grader/internal/help/repair"
	"grader/internal/lms/gradebook"
	"grader/internal/submission"
	"grader/internal/workspace"
)

// What a student is told in place of a mark. The cause goes only to the staff's log,
// since it may quote a hidden case or the model.
const (
	notYourFault = " This upload has no mark, and that is not the fault of your program. Please tell your instructor."
	couldNotMark = "The autograder could not finish." + notYourFault
	noSandbox    = "The autograder's machine has no sandbox that works, or no compiler, so your program was not run." + notYourFault
)

// Run marks the upload in Gradescope's folder root, and writes results.json there. If
// it returns an error, that file says so and has no score.
func Run(ctx context.Context, opts workspace.Options, root, exam string, effort repair.Effort) (err error) {
	results := filepath.Join(root, "results", "results.json")
	// This stands if the grader is killed.
	if err := writeNoMark(results, couldNotMark); err != nil {
		return err
	}
	opts.ReportsDir, err = os.MkdirTemp("", "grader-reports-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(opts.ReportsDir)
	opts.Jobs = 1 // Gradescope gives half a processor and 768 MB
	w, err := workspace.Open(ctx, opts)
	if err != nil {
		return err
	}
	defer w.Close()
	w.Hide(root)
	if _, err := w.Machine(); err != nil {
		return errors.Join(err, writeNoMark(results, noSandbox))
	}
	report, err := markUpload(ctx, w, root, exam, effort)
	if err != nil {
		return err
	}
	return atomicfile.Write(results, report)
}

func markUpload(ctx context.Context, w *workspace.Workspace, root, exam string, effort repair.Effort) ([]byte, error) {
	upload, err := readUpload(filepath.Join(root, "submission_metadata.json"))
	if err != nil {
		return nil, err
	}
	marked, err := w.Mark(ctx, workspace.Request{
		Path: filepath.Join(root, "submission"), Exam: exam, Upload: upload,
		Explain: submission.Options{Repair: effort}, Progress: func(int, int) {},
	})
	if err != nil {
		return nil, err
	}
	if marked.Rows[0].Status == result.Error {
		return nil, errors.New(marked.Rows[0].Headline)
	}
	results, err := w.Results()
	if err != nil {
		return nil, err
	}
	numberHiddenCases(&results[0])
	report, _, err := gradebook.Export{Format: "gradescope", Results: results}.Render()
	return report, err
}

// numberHiddenCases takes away even their names, which are hints to a student who can upload again.
func numberHiddenCases(r *result.Result) {
	for _, task := range r.Tasks() {
		number := 0
		for i, c := range task.Cases {
			if c.Hidden {
				number++
				task.Cases[i].Name = fmt.Sprint("hidden case ", number)
			}
		}
	}
}

// writeNoMark writes a result with no score, which Gradescope takes for the autograder's failure.
func writeNoMark(path, why string) error {
	report, _ := json.Marshal(map[string]string{"output": why, "output_format": "text", "stdout_visibility": "hidden"})
	return atomicfile.Write(path, report)
}
