// Package atomicfile writes files so that no reader sees half of one.
package atomicfile

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// Write replaces the file at path, making its folder if need be. A file that
// was there keeps its permissions, and a link keeps pointing at it.
func Write(path string, data []byte) error { return write(path, data, false) }

func write(path string, data []byte, durably bool) error {
	mode := fs.FileMode(0o666)
	if info, err := os.Lstat(path); err == nil {
		if info.Mode()&fs.ModeSymlink != 0 {
			if target, err := filepath.EvalSymlinks(path); err == nil {
				return write(target, data, durably)
			}
		} else {
			mode = info.Mode().Perm()
		}
	}
	draft, err := writeDraft(path, data, mode)
	if err != nil {
		return err
	}
	if durably {
		err = flush(draft)
	}
	if err == nil {
		err = os.Rename(draft, path)
	}
	if err != nil {
		os.Remove(draft)
	} else if durably {
		flush(filepath.Dir(path)) // not every file system can flush a folder
	}
	return err
}

func flush(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	return errors.Join(file.Sync(), file.Close())
}

// WriteDurably is Write for what must outlast a loss of power.
func WriteDurably(path string, data []byte) error { return write(path, data, true) }

// Create is Write for a file that must be new. If path is taken, the error is
// fs.ErrExist and nothing changes.
func Create(path string, data []byte) error {
	draft, err := writeDraft(path, data, 0o666)
	if err != nil {
		return err
	}
	defer os.Remove(draft)
	if os.Link(draft, path) == nil {
		return nil
	}
	// Either the name is taken, or this file system has no hard links.
	if _, err := os.Lstat(path); err == nil {
		return &fs.PathError{Op: "create", Path: path, Err: fs.ErrExist}
	}
	return os.Rename(draft, path)
}

func writeDraft(path string, data []byte, mode fs.FileMode) (string, error) {
	dir := filepath.Dir(path)
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return "", err
	}
	draft := filepath.Join(dir, ".draft-"+rand.Text())
	file, err := os.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return "", &fs.PathError{Op: "write", Path: path, Err: errors.Unwrap(err)}
	}
	_, err = file.Write(data)
	if err = errors.Join(err, file.Close()); err != nil {
		os.Remove(draft)
		return "", err
	}
	return draft, nil
}
