// Package autograder puts an exam inside Gradescope. Pack writes the zip that
// Gradescope builds an image from, and Run is what that image does with each upload.
package autograder

import (
	"archive/zip"
	"bytes"
	"context"
	"debug/buildinfo"
	_ "embed"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"al.essio.dev/pkg/shellescape"

	"grader/grader/config"
	"grader/grader/exam"
	"grader/internal/help/repair"
	"grader/internal/words"
	"grader/internal/workspace"
)

//go:embed scripts/setup.sh
var setupScript []byte

const runScript = `#!/usr/bin/env bash
# Written by grader. Gradescope runs this on each upload.
cd "${GRADER_AUTOGRADER:-/autograder}/source" && exec ./grader %s ..
`

// Command is the grader's own name for Run.
const Command = "autograde"

// A Request says what to pack.
type Request struct {
	Exam *config.Exam
	// Binary is the path of a grader that runs on Gradescope's machines.
	Binary string
	Repair repair.Effort
}

// contents are a zip's files, by name.
type contents map[string][]byte

// Pack returns the zip, and what the examiner should know first. It has one exam
// and nothing about any student but their extension.
func Pack(ctx context.Context, w *workspace.Workspace, asked Request) (zipped []byte, warnings []string, err error) {
	binary, err := readBinary(asked.Binary)
	if err != nil {
		return nil, nil, workspace.Usage(err)
	}
	files := contents{"grader": binary, "setup.sh": setupScript}
	var paths, unhidden []string
	for _, task := range asked.Exam.Tasks() {
		// A mistake in the exam should show now, and not on a student's upload.
		e, err := w.LoadExam(ctx, task)
		if err != nil {
			return nil, nil, err
		}
		if err := files.addCases(e); err != nil {
			return nil, nil, workspace.Usage(err)
		}
		needed, err := exam.Paths(task)
		if err != nil {
			return nil, nil, workspace.Usage(err)
		}
		paths = append(paths, needed...)
		if len(task.Hidden) == 0 {
			unhidden = append(unhidden, task.Name)
		}
	}
	if unhidden != nil {
		warnings = append(warnings, "no case is `hidden:` in "+words.Some(unhidden)+", so a student who uploads often can learn every input and its answer")
	}
	settings, err := files.addSettings(w.Path, asked.Exam.Name, paths)
	if err != nil {
		return nil, nil, workspace.Usage(err)
	}
	command := []string{Command, "--config", settings, "--exam", asked.Exam.Name, "--repair", string(asked.Repair)}
	files["run_autograder"] = fmt.Appendf(nil, runScript, shellescape.QuoteCommand(command))
	zipped, err = files.zipped()
	return zipped, append(warnings, extensionWarnings(asked.Exam)...), err
}

func readBinary(path string) ([]byte, error) {
	const remedy = "build one with `CGO_ENABLED=0 GOOS=linux GOARCH=amd64 go build -o grader-amd64 .`, and name it with --binary"
	binary, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("%w; %s", err, remedy)
	}
	info, err := buildinfo.Read(bytes.NewReader(binary))
	isFor := func(key, value string) bool {
		return slices.Contains(info.Settings, debug.BuildSetting{Key: key, Value: value})
	}
	if err != nil || !isFor("GOOS", "linux") || !isFor("GOARCH", "amd64") {
		return nil, fmt.Errorf("%s is not a grader for Linux on amd64, which Gradescope needs; %s", path, remedy)
	}
	return binary, nil
}

// addCases copies the exam's folder as it is, so that it is read there just as it is here.
func (c contents) addCases(e *exam.Exam) error {
	_, missing := os.Stat(e.CasesFrom)
	if e.CasesFrom == exam.BuiltIn || missing != nil { // the settings or the paper have them all
		return nil
	}
	folder := os.DirFS(e.CasesFrom)
	return fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return fmt.Errorf("%s: %w", e.CasesFrom, err)
		}
		if entry.IsDir() && name != "." && strings.HasPrefix(entry.Name(), ".") {
			return fs.SkipDir
		}
		info, err := fs.Stat(folder, name)
		if err != nil || !info.Mode().IsRegular() {
			return nil // the exam has loaded, so this is no case
		}
		c[path.Join("cases", e.Name, name)], err = fs.ReadFile(folder, name)
		return err
	})
}

// extensionWarnings has one if an extension may not find its student, since no roster goes along.
func extensionWarnings(settings *config.Exam) []string {
	unsure := slices.DeleteFunc(slices.Sorted(maps.Keys(settings.Extensions)), func(id string) bool { return strings.Contains(id, "@") })
	if len(unsure) == 0 {
		return nil
	}
	return []string{"Gradescope knows students by address, so it may count these as late in spite of their extension: " +
		words.Some(unsure) + "; give each extension under the student's address too"}
}

func (c contents) zipped() ([]byte, error) {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, name := range slices.Sorted(maps.Keys(c)) {
		header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Date(1980, time.January, 1, 0, 0, 0, 0, time.UTC)}
		header.SetMode(0o644)
		if path.Dir(name) == "." { // the two scripts and the grader
			header.SetMode(0o755)
		}
		member, err := archive.CreateHeader(header)
		if err != nil {
			return nil, err
		}
		if _, err := member.Write(c[name]); err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return out.Bytes(), err
}
