package cc

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func TestEachFolderOfLibrariesIsNamedOnce(t *testing.T) {
	first, second := t.TempDir(), t.TempDir()
	link := filepath.Join(second, "link")
	if err := os.Symlink(first, link); err != nil {
		t.Skip(err)
	}
	got := distinctFolders([]string{first, filepath.Join(first, "missing"), link, second, first + "/"})
	if want := []string{first, second}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
