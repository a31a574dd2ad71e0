package lms

import (
	"os"
	"path/filepath"
	"runtime"
	"syscall"
	"testing"
)

func TestNothingBlocksOrLeadsOutside(t *testing.T) {
	root := files{"a/": "", "b/scrabble.c": "B", "c/scrabble.c": "C"}.folder(t)
	source := func(student string) string { return filepath.Join(root, student, "scrabble.c") }
	check(t, syscall.Mkfifo(source("a"), 0o644))
	class := opened(t, root, Options{})
	check(t, os.Remove(source("b")))
	check(t, syscall.Mkfifo(source("b"), 0o644))
	check(t, os.Rename(source("c"), source("c")+".old"))
	check(t, os.Symlink(saved(t, "secret", "S"), source("c")))
	same(t, rows(class), []string{"scrabble a: +unusable", "scrabble b: error", "scrabble c: error"})
}

func TestNamesInAnotherEncoding(t *testing.T) {
	class := opened(t, files{"ren\xe9/scrabble.c": "1", "jos\xe9/scrabble.c": "2", "josé/scrabble.c": "3"}.folder(t), Options{})
	same(t, rows(class), []string{`scrabble jos\xe9: 2`, "scrabble josé: 3", "scrabble rené: 1"})
}

func TestUnreadableIsAnErrorNotAZero(t *testing.T) {
	root := files{"a/scrabble.c": "A", "b/scrabble.c": "B", "c.zip": "", "d/scrabble.c": "D"}.folder(t)
	for _, name := range []string{"a", "b/scrabble.c", "c.zip"} {
		check(t, os.Chmod(filepath.Join(root, name), 0))
		defer os.Chmod(filepath.Join(root, name), 0o755)
	}
	t.Chdir(root)
	if os.Geteuid() == 0 {
		// Permissions do not bind root, so this thread reads as another user.
		const nobody = 65534
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		check(t, syscall.Setfsuid(nobody))
		defer syscall.Setfsuid(0)
	}
	if _, err := os.ReadDir("a"); err == nil {
		t.Skip("permissions are not enforced here")
	}
	same(t, rows(opened(t, ".", Options{})), []string{"scrabble a: error", "scrabble b: error", "scrabble c: error", "scrabble d: D"})
}
