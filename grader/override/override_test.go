package override

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAppendKeepsWhatPeopleWrote(t *testing.T) {
	const entry = "student: 0429, exam: sum, confirm: yes, reason: mine"
	for _, file := range []string{
		"", "# mine\n", "format: 1 # mine\n", "overrides: []\n", "overrides:\n", "overrides: {" + entry + "}\n",
		"\ufeff# mine\r\noverrides:\r\n- {" + entry + "}\r\n",
	} {
		path := filepath.Join(t.TempDir(), FileName)
		os.WriteFile(path, []byte(file), 0o666)
		if err := Append(path, Override{Student: "1e5", Exam: "sum", Confirm: true, Reason: "\n# two\n\tlines"}); err != nil {
			t.Fatal(err)
		}
		all, err := Load(path)
		saved, _ := os.ReadFile(path)
		if err != nil || len(all) != 1+strings.Count(file, entry) || strings.Count(string(saved), " mine") != strings.Count(file, " mine") {
			t.Fatalf("%q became (%v):\n%s", file, err, saved)
		}
		if last := all[len(all)-1]; last.Student != "1e5" || last.Reason != "\n# two\n\tlines" || len(all) > 1 && all[0].Student != "0429" {
			t.Errorf("%q reads back as %+v", file, all)
		}
	}
}

func TestABrokenFileIsRefusedAndLeftAlone(t *testing.T) {
	for file, want := range map[string]string{
		"format: 2\n": ":1: this grader reads format 1",
		"overrides:\n- {student: a, exam: b, score: 5}\n":                ":2: a decision needs",
		"overrides:\n- {student: a, exam: b, reason: c}\n":               ":2: this decides nothing",
		"overrides:\n- {student: a, exam: b, reason: c, waive: lat}\n":   `:2: "lat" is not known here; did you mean "late"`,
		"overrides:\n- {student: a, exam: b, reason: c, score: '7,5'}\n": `:2: "7,5" is not a number`,
	} {
		path := filepath.Join(t.TempDir(), FileName)
		os.WriteFile(path, []byte(file), 0o666)
		err := Append(path, Override{})
		if saved, _ := os.ReadFile(path); err == nil || !strings.Contains(err.Error(), path+want) || string(saved) != file {
			t.Errorf("%q: got %v, want %q", file, err, want)
		}
	}
}

// The file in testdata is what users have stored. It must never change.
func TestFormatOneOpensWhole(t *testing.T) {
	all, err := Load("testdata/format-1.yaml")
	if err != nil || len(all) != 1 {
		t.Fatal(all, err)
	}
	if o := all[0]; o.Action() != "set the mark to 40" || o.By != "The examiner" || o.At == "" || len(o.SourceSHA256) != 64 {
		t.Errorf("read %+v", o)
	}
}
