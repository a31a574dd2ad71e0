// Package store keeps the folder of reports: it reads results back, and replaces
// files whole and only if they are its own.
package store

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"gopkg.in/yaml.v3"

	"grader/grader/atomicfile"
	"grader/grader/filelock"
	"grader/grader/text"
	"grader/internal/decide"
	"grader/internal/render"
)

// Each file that the grader writes starts in one of these ways, and it replaces
// no other.
const (
	yamlStart = "# Written by grader.\n"
	htmlStart = render.PageStart
	csvStart  = "student,exam,status,score,max_score"
)

// The folders beside the exams', whose names never start with an underscore.
const (
	goneDir    = "_gone"     // the reports of students who have left the class
	privateDir = "_examiner" // each result's decide.Private
	// HistoryDir has every record that has been replaced.
	HistoryDir = "_history"
)

// A Folder is the reports on disk, held for writing. Write is safe for
// concurrent use.
type Folder struct {
	Dir  string
	lock *os.File
	// clashes are the students whose file names would fold into another's.
	clashes map[string]bool

	mu    sync.Mutex
	class render.Class
	// written holds the path, without its extension, of each report of this run.
	written  map[string]bool
	warnings []string
	// differences has the students of each; see Differences.
	differences map[string][]string

	similarMu sync.Mutex
	// paired is nil until it is needed; see readPaired.
	paired map[[2]string]bool
}

// Open makes dir if need be, and holds it until Close. The students are all
// who may be written, so that no two get the same file. If another grader holds
// dir, Open calls waiting and then waits.
func Open(ctx context.Context, dir string, students []string, waiting func()) (*Folder, error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, fmt.Errorf("cannot make the folder for the reports; name another with --out: %w", err)
	}
	lock, err := filelock.Lock(dir, false)
	if errors.Is(err, filelock.ErrBusy) {
		waiting()
	}
	// A blocked lock could not be interrupted.
	for errors.Is(err, filelock.ErrBusy) {
		time.Sleep(20 * time.Millisecond)
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		lock, err = filelock.Lock(dir, false)
	}
	if err != nil {
		return nil, err
	}
	f := &Folder{Dir: dir, lock: lock, written: map[string]bool{}, differences: map[string][]string{}}
	if f.clashes = caseClashes(students); len(f.clashes) > 0 && !ignoresCase(dir) {
		f.clashes = nil
	}
	return f, nil
}

// Close lets another grader use the folder.
func (f *Folder) Close() { f.lock.Close() }

// Warnings says what was moved aside.
func (f *Folder) Warnings() []string { return f.warnings }

func (f *Folder) warn(warning string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.warnings = append(f.warnings, text.Line(warning))
}

// Write stores a student's two reports, and counts them in the class's.
func (f *Folder) Write(rec decide.Record) error {
	r := rec.Result
	stem := stemIn(f.Dir, r.Exam, string(r.Student))
	if f.clashes[string(r.Student)] {
		stem = distinctStem(string(r.Student))
	}
	stored, err := marshal(r)
	if err != nil {
		return err
	}
	path := filepath.Join(f.Dir, r.Exam, stem)
	// A page is made from its record alone, so it needs making only when that changes.
	stamp := pageStamp(stored)
	if !startsWith(path+".html", stamp) {
		page, err := render.Page(r)
		if err != nil {
			return err
		}
		_, body, _ := bytes.Cut(page, []byte("-->\n"))
		if err := f.replace(path+".html", append([]byte(stamp), body...), htmlStart); err != nil {
			return err
		}
	}
	private, err := marshal(rec.Private)
	name := filepath.Join(r.Exam, stem+".yaml")
	if err := f.noteChanges(name, stored, r); err != nil {
		return err
	}
	if err = cmp.Or(err, f.revise(privateName(name), private), f.revise(name, stored)); err != nil {
		return err
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	f.class.Add(rec.ForExaminer(), stem)
	f.written[path] = true
	return nil
}

func marshal[T any](value T) ([]byte, error) {
	out := bytes.NewBufferString(yamlStart)
	encoder := yaml.NewEncoder(out)
	encoder.SetIndent(2)
	err := errors.Join(encoder.Encode(value), encoder.Close())
	return out.Bytes(), err
}

// revise replaces a record, and keeps the one that was there.
func (f *Folder) revise(name string, data []byte) error {
	path := filepath.Join(f.Dir, name)
	old, _ := os.ReadFile(path)
	if bytes.Equal(old, data) {
		return nil
	}
	if bytes.HasPrefix(old, []byte(yamlStart)) {
		dir := filepath.Join(f.Dir, HistoryDir, strings.TrimSuffix(name, filepath.Ext(name)))
		earlier, _ := os.ReadDir(dir)
		err := fs.ErrExist
		for n := len(earlier) + 1; errors.Is(err, fs.ErrExist); n++ {
			err = atomicfile.Create(filepath.Join(dir, fmt.Sprintf("%d%s.old", n, filepath.Ext(name))), old)
		}
		if err != nil {
			return err
		}
	}
	return f.replace(path, data, yamlStart)
}

// replace writes a file, first moving aside one that does not start as ours do.
func (f *Folder) replace(path string, data []byte, ourStart string) error {
	old, err := os.ReadFile(path)
	if err == nil && bytes.Equal(old, data) {
		return nil
	}
	if len(old) > 0 && !bytes.HasPrefix(old, []byte(ourStart)) {
		kept, err := moveAside(path, path+".kept")
		if err != nil {
			return err
		}
		f.warn(fmt.Sprintf("%s was not the grader's, so it is now %s", path, kept))
	}
	return atomicfile.Write(path, data)
}

// moveAside renames path to target, or to target with a number if that is taken.
func moveAside(path, target string) (string, error) {
	if err := os.MkdirAll(filepath.Dir(target), 0o777); err != nil {
		return "", err
	}
	free := target
	for n := 2; ; n++ {
		if _, err := os.Lstat(free); err != nil {
			return free, os.Rename(path, free)
		}
		free = fmt.Sprintf("%s-%d", target, n)
	}
}

func startsWith(path, start string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	head := make([]byte, len(start))
	_, err = io.ReadFull(file, head)
	return err == nil && string(head) == start
}

// pageStamp starts a page with a hash of its record and of the grader that drew it.
func pageStamp(stored []byte) string {
	hash := sha256.New()
	hash.Write(stored)
	if self, err := os.Executable(); err == nil {
		if info, err := os.Stat(self); err == nil {
			fmt.Fprint(hash, info.Size(), info.ModTime().Unix())
		}
	}
	return fmt.Sprintf("%s %.12x -->\n", htmlStart, hash.Sum(nil))
}

// IsHeld reports whether a grader holds dir just now.
func IsHeld(dir string) bool {
	lock, err := filelock.Lock(dir, false)
	if err == nil {
		lock.Close()
	}
	return errors.Is(err, filelock.ErrBusy)
}
