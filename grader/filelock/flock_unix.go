//go:build unix

package filelock

import (
	"os"

	"golang.org/x/sys/unix"
)

func busy(file *os.File, wait bool) bool {
	how := unix.LOCK_EX
	if !wait {
		how |= unix.LOCK_NB
	}
	for {
		if err := unix.Flock(int(file.Fd()), how); err != unix.EINTR {
			return err == unix.EWOULDBLOCK
		}
	}
}
