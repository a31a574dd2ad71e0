package config

import (
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"grader/grader/result"
)

func builtIn(t testing.TB) []byte {
	data, err := os.ReadFile("../../grader.yaml")
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func parse(t *testing.T, file string) *Config {
	t.Helper()
	c, err := Parse(builtIn(t), "mine/grader.yaml", []byte(file))
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestAFileChangesOnlyWhatItNames(t *testing.T) {
	c := parse(t, `
defaults: {max_score: 20, limits: {cpu: 2s}}
exams:
  scrabble:
    deductions: {format: 1.5}
    weights: {"long-*": 2, long-one: 0}
    deadline: 2007-11-14T09:45:59+08:00
    extensions: {0429: 2007-11-14 10:00:00}
  sum: {source: sum.c, model: model/sum.c, tolerance: 1%}
`)
	scrabble, sum := c.Exams[0], c.Exams[2]
	for name, holds := range map[string]bool{
		"source kept":          scrabble.Source == "scrabble.c" && slices.Equal(scrabble.Bans.Rules, []string{"structs", "allocation"}),
		"marks":                scrabble.Deductions.Format.Of(scrabble.MaxScore) == 150,
		"percentage scales":    scrabble.Deductions.Crash.Of(scrabble.MaxScore) == 2*result.Whole,
		"other limits kept":    sum.Limits.CPU == 2*time.Second && sum.Limits.Memory == 256<<20,
		"wall follows cpu":     sum.Limits.Wall == 3*time.Second,
		"last weight wins":     scrabble.Weight("long-a/b") == 200 && scrabble.Weight("long-one") == 0 && scrabble.Weight("x") == 100,
		"id and zone":          scrabble.Extensions["0429"].Equal(time.Date(2007, 11, 14, 2, 0, 0, 0, time.UTC)),
		"path beside the file": sum.Model.Path == "mine/model/sum.c",
		"own exam's defaults":  sum.Compare == Numbers && sum.Input[0] == Stdin && sum.ConstantOutputCap == nil,
	} {
		if !holds {
			t.Error(name)
		}
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	for _, file := range []string{
		"\ufeffdefaults:\r\n  max_score: 20\r\n",
		"\xff\xfed\x00e\x00f\x00a\x00u\x00l\x00t\x00s\x00:\x00 \x00{\x00m\x00a\x00x\x00_\x00s\x00c\x00o\x00r\x00e\x00:\x00 \x002\x000\x00}\x00",
		"# caf\xe9\n---\n\ndefaults: {max_score: '20'}\nexams:\n---\n",
	} {
		if got := parse(t, file).Exams[0].MaxScore; got != 20*result.Whole {
			t.Errorf("%q gives %s", file, got)
		}
	}
}

func TestMistakesHaveALineAndARemedy(t *testing.T) {
	for setting, want := range map[string]string{
		"Banned: []":                         `did you mean "banned"`,
		"banned: [struct]":                   `did you mean "structs"`,
		"limits: {processes: 1.9}":           "not a whole number",
		"limits: {cpu: 2}":                   "with its unit",
		"limits: {memory: 256}":              "with its unit",
		"limits: 5":                          "key: value",
		"max_score:":                         "the value is missing",
		"max_score: [1]":                     "a single value",
		"max_score: .nan":                    "not a number",
		"deductions: {format: -10}":          "minus sign",
		"deductions: {crash: 1, crash: 2}":   "already set on line 3",
		"deadline: 2007-11-14 09:45:59":      "zone",
		"extensions: {a: 2007-11-14T10:00Z}": "needs a deadline",
		"source: ../x.c":                     "plain name",
		"input: /etc/passwd":                 "plain file name",
		"pattern: '('":                       "missing closing",
		"wrong_solutions: [{source: a.c}]":   "advice",
		"max_score: 1: 2":                    "space after each colon",
	} {
		_, err := Parse(builtIn(t), "g.yaml", []byte("exams:\n  scrabble:\n    "+setting+"\n"))
		if err == nil || !strings.HasPrefix(err.Error(), "g.yaml:3: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want line 3 and %q", setting, err, want)
		}
	}
	for exam, want := range map[string]string{
		"scrable: {}":             "source: scrable.c",
		"Scrabble: {source: s.c}": "already",
		"../up: {source: s.c}":    "cannot name an exam",
		"sum: {questions: {a: {source: a.c}, b: {source: a.c}}}": "too",
		"sum: {source: s.c, compare: checker}":                   "needs `checker:`",
		"sum: {source: s.c, compare: exact, tolerance: 0.1}":     "does not go with",
	} {
		_, err := Parse(builtIn(t), "g.yaml", []byte("exams:\n  "+exam+"\n"))
		if err == nil || !strings.HasPrefix(err.Error(), "g.yaml:2: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want line 2 and %q", exam, err, want)
		}
	}
}

func TestWithExamKeepsEveryLine(t *testing.T) {
	for _, file := range []string{"", "# mine", "exams:\n", "exams:\n    checkers: {max_score: 5} # mine\ncache_size: 1GB\n", string(builtIn(t))} {
		edited, err := WithExam(builtIn(t), "g.yaml", []byte(file), "sum:\n  source: sum.c\n")
		if err != nil {
			t.Fatal(err)
		}
		if _, err := parse(t, string(edited)).Exam("sum"); err != nil {
			t.Error(err)
		}
		for line := range strings.Lines(file) {
			if !strings.Contains(string(edited), line) {
				t.Errorf("%q was lost", line)
			}
		}
	}
}

func FuzzParse(f *testing.F) {
	base := builtIn(f)
	f.Add(base)
	f.Add([]byte("a: &a [*a]\nexams: {x: *a, [y]: 1}\ndefaults: {weights: {'[': 1}}"))
	f.Fuzz(func(t *testing.T, file []byte) {
		c, err := Parse(base, "g.yaml", file)
		if err != nil && !strings.HasPrefix(err.Error(), "g.yaml") {
			t.Errorf("the error names no file: %v", err)
		}
		if err == nil && slices.ContainsFunc(c.Exams, func(e *Exam) bool { return e.MaxScore <= 0 || e.Limits.CPU <= 0 || len(e.Input) == 0 }) {
			t.Error("an unusable exam was accepted")
		}
	})
}
