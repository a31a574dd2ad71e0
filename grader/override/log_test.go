package override

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"grader/grader/result"
)

func TestALogKeepsWhatPeopleWroteHoweverItIsLaidOut(t *testing.T) {
	const entry = `{student: a, exam: q, score: 5, reason: r}`
	for _, written := range []string{
		"# mine\noverrides:\n- " + entry + "\n", "overrides: [" + entry + "] # mine\n", "overrides:\n    - " + entry + " # mine\nformat: 1", "# mine\n{overrides: " + entry + "}",
		"\ufeff# mine\r\noverrides:\r\n  - " + entry + "\r\n", "---\noverrides:\n  -\n    student: a\n    exam: q\n    score: 5\n    reason: r\n# mine\n...\n",
	} {
		log := &Log{Path: filepath.Join(t.TempDir(), FileName)}
		os.WriteFile(log.Path, []byte(written), 0o666)
		first := Override{Student: "b", Exam: "q", Comment: "two\n# lines", Line: 3}
		second := Override{Student: "c", Exam: "q", Reason: "r", Edits: []result.Edit{{File: "q.c", Line: 1, Was: " a ", Now: ""}}, Rubric: &[]string{}}
		if err := errors.Join(log.Append(first, second), log.Remove(first.ID()), log.Append(first)); err != nil {
			t.Fatalf("%q: %v", written, err)
		}
		held, _ := log.Read()
		stored, err := Load(log.Path)
		text, _ := os.ReadFile(log.Path)
		if err != nil || len(stored) != 3 || !reflect.DeepEqual(held, stored) || stored[1].ID() != second.ID() || !strings.Contains(string(text), "# mine") {
			t.Errorf("%q became (%v)\n%s", written, err, text)
		}
	}
}
