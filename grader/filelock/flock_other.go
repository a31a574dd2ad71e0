//go:build !unix

package filelock

import "os"

func busy(*os.File, bool) bool { return false }
