package store

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"gopkg.in/yaml.v3"

	"grader/grader/result"
	"grader/grader/text"
	"grader/internal/words"
)

// noteChanges holds a result against the stored report that it is about to replace.
func (f *Folder) noteChanges(name string, stored []byte, now *result.Result) error {
	old, err := os.ReadFile(filepath.Join(f.Dir, name))
	var was result.Result
	if err != nil || bytes.Equal(old, stored) || yaml.Unmarshal(old, &was) != nil {
		return nil
	}
	f.noteDifferences(&was, now)
	for _, before := range was.Tasks() {
		task := now.Task(before.Exam)
		if task != nil && slices.Equal(before.Submission.Files(), task.Submission.Files()) {
			continue
		}
		if err := f.withdrawSimilar(before.Exam, was.Student); err != nil {
			return err
		}
	}
	return nil
}

// noteDifferences counts what a result was made from that its earlier report was not.
func (f *Folder) noteDifferences(was, now *result.Result) {
	found := map[string]bool{}
	for _, task := range now.Tasks() {
		before := was.Task(task.Exam)
		if before == nil || before.MarkedWith.Compiler == "" || task.MarkedWith.Compiler == "" {
			continue
		}
		a, b := before.MarkedWith, task.MarkedWith
		for what, pair := range map[string][2]string{
			"the compiler": {a.Compiler, b.Compiler}, "the sandbox": {a.Sandbox, b.Sandbox}, "the grader": {cmp.Or(a.Grader, "the first release"), b.Grader},
			"the processor": {cmp.Or(a.Processor, b.Processor), b.Processor}, // old reports name none
		} {
			found[fmt.Sprintf("%s was %s, and is now %s", what, pair[0], pair[1])] = pair[0] != pair[1]
		}
		for what, differs := range map[string]bool{
			"the cases of " + task.Exam: a.CasesSHA256 != b.CasesSHA256, "the settings or the examiner's programs of " + task.Exam: a.SettingsSHA256 != b.SettingsSHA256,
			"the file that was handed in for " + task.Exam: a.SourceSHA256 != b.SourceSHA256, "the time of handing in for " + task.Exam: before.Submission.Time != task.Submission.Time,
		} {
			found[what+" changed"] = differs
		}
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	for difference, holds := range found {
		if holds {
			f.differences[difference] = append(f.differences[difference], string(now.Student))
		}
	}
}

// Differences says, a line each, how what was written was marked otherwise than before.
func (f *Folder) Differences() (lines []string) {
	for _, difference := range slices.Sorted(maps.Keys(f.differences)) {
		students := slices.Sorted(slices.Values(f.differences[difference]))
		who := text.Count(len(students), "result")
		if len(students) < len(f.written) {
			who = words.Some(students)
		}
		lines = append(lines, text.Line(fmt.Sprintf("%s (%s)", difference, who)))
	}
	return lines
}
