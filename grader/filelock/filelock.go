// Package filelock lets one grader at a time change a folder.
package filelock

import (
	"errors"
	"os"
)

// ErrBusy means that another process holds the lock.
var ErrBusy = errors.New("another grader is using it")

// Lock holds dir until the returned file is closed or the process ends. If wait
// is false and dir is held, the error is ErrBusy. On a file system without
// locks it holds nothing, which is no worse than not trying.
func Lock(dir string, wait bool) (*os.File, error) {
	file, err := os.Open(dir)
	if err != nil {
		return nil, err
	}
	if busy(file, wait) {
		file.Close()
		return nil, ErrBusy
	}
	return file, nil
}
