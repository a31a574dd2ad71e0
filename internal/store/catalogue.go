package store

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"grader/internal/decide"
	"grader/internal/render"
)

// A Catalogue follows the reports in a folder, reading only those that have changed.
type Catalogue struct {
	Dir   string
	class render.Class
	// known is by the report's path within Dir.
	known map[string]catalogued
}

type catalogued struct {
	info          fs.FileInfo
	exam, student string
}

// Refresh gives changed each record that is new or differs, and gone the exam and
// student of each that is no longer there.
func (c *Catalogue) Refresh(changed func(decide.Record), gone func(exam, student string)) {
	names, _ := fs.Glob(os.DirFS(c.Dir), "[^_]*/*.yaml")
	now := make(map[string]catalogued, len(names))
	for _, name := range names {
		info, err := os.Stat(filepath.Join(c.Dir, name))
		was := c.known[name]
		if err != nil {
			continue
		} else if was.info != nil && os.SameFile(was.info, info) && was.info.ModTime().Equal(info.ModTime()) && was.info.Size() == info.Size() {
			now[name] = was
			continue
		}
		now[name] = catalogued{info: info}
		if rec, err := readRecord(c.Dir, filepath.FromSlash(name)); err == nil && isOwnName(strings.TrimSuffix(filepath.FromSlash(name), ".yaml"), rec.Result) {
			now[name] = catalogued{info, rec.Result.Exam, string(rec.Result.Student)}
			c.class.Add(rec.ForExaminer(), strings.TrimSuffix(path.Base(name), ".yaml"))
			changed(rec)
		}
	}
	for name, was := range c.known {
		if was.student != "" && now[name].student == "" {
			c.class.Remove(was.exam, was.student)
			gone(was.exam, was.student)
		}
	}
	c.known = now
}

// Finish writes the class's files from the catalogue, which must be fresh.
func (c *Catalogue) Finish(held *Folder) error {
	summary, err := ReadSummary(c.Dir)
	if err != nil {
		return err
	}
	held.class = c.class.Clone()
	held.keepLost(summary.Results, func(decide.Record) bool { return false })
	_, err = held.Finish(summary)
	return err
}
