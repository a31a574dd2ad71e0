package workspace

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"grader/grader/result"
	"grader/grader/text"
)

// fromReports returns a path as the reports store it.
func (w *Workspace) fromReports(path string) result.Quoted {
	if path == "" {
		return ""
	}
	relative, err := filepath.Rel(resolved(w.ReportsDir), resolved(path))
	if err != nil {
		relative = resolved(path)
	}
	return result.Quoted(filepath.ToSlash(relative))
}

// located undoes fromReports, as briefly as it can.
func (w *Workspace) located(stored result.Quoted) string {
	path := filepath.FromSlash(string(stored))
	if path == "" || filepath.IsAbs(path) {
		return path
	}
	path = filepath.Join(resolved(w.ReportsDir), path)
	if near, err := filepath.Rel(resolved("."), path); err == nil && filepath.IsLocal(near) {
		return near
	}
	return path
}

// resolved makes a path absolute and follows its links, as far as it exists.
func resolved(path string) string {
	path, _ = filepath.Abs(path)
	if real, err := filepath.EvalSymlinks(path); err == nil {
		return real
	}
	if parent := filepath.Dir(path); parent != path {
		return filepath.Join(resolved(parent), filepath.Base(path))
	}
	return path
}

// holds reports whether one stored path is the other, or a folder around it.
func (w *Workspace) holds(outer, inner result.Quoted) bool {
	if outer == inner || outer == "" || inner == "" {
		return outer == inner
	}
	within, err := filepath.Rel(resolved(w.located(outer)), resolved(w.located(inner)))
	return err == nil && filepath.IsLocal(within)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return !errors.Is(err, fs.ErrNotExist)
}

func (w *Workspace) describeOrigin(origin result.Quoted) string {
	return text.Line(cmp.Or(w.located(origin), "an earlier run"))
}
