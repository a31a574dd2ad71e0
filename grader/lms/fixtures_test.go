package lms

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

// files maps paths to contents. A path that ends in a slash is a folder, and
// content that begins with linkTo is a link.
type files map[string]string

const linkTo = "link to "

func exams() []Exam {
	return []Exam{
		{Name: "scrabble", Source: "scrabble.c", Hints: []string{"scrabble.txt"}},
		{Name: "checkers", Source: "checkers.c", Hints: []string{"moves1.txt"}},
	}
}

func singapore() *time.Location { return time.FixedZone("", 8*3600) }

func at(minute, second int) time.Time {
	return time.Date(2007, time.November, 14, 9, minute, second, 0, singapore())
}

// timed is exams with a deadline of 09:45:59 for Scrabble.
func timed(extensions map[string]time.Time) []Exam {
	all := exams()
	all[0].Deadline, all[0].Extensions = at(45, 59), extensions
	return all
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func saved(t testing.TB, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	check(t, os.WriteFile(path, []byte(content), 0o644))
	return path
}

func (f files) folder(t testing.TB) string {
	t.Helper()
	root := filepath.Join(t.TempDir(), "pe")
	check(t, os.Mkdir(root, 0o755))
	for name, content := range f {
		path := filepath.Join(root, name)
		check(t, os.MkdirAll(filepath.Dir(path), 0o755))
		if target, isLink := strings.CutPrefix(content, linkTo); isLink {
			check(t, os.Symlink(target, path))
		} else if strings.HasSuffix(name, "/") {
			check(t, os.MkdirAll(path, 0o755))
		} else {
			check(t, os.WriteFile(path, []byte(content), 0o644))
		}
	}
	return root
}

func (f files) zip(t testing.TB) string {
	t.Helper()
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, name := range slices.Sorted(maps.Keys(f)) {
		header := &zip.FileHeader{Name: name}
		content, isLink := strings.CutPrefix(f[name], linkTo)
		if isLink {
			header.SetMode(os.ModeSymlink)
		}
		file, err := archive.CreateHeader(header)
		check(t, err)
		_, err = file.Write([]byte(content))
		check(t, err)
	}
	check(t, archive.Close())
	return out.String()
}

func (f files) tarGz(t testing.TB) string {
	t.Helper()
	var out bytes.Buffer
	packed := gzip.NewWriter(&out)
	archive := tar.NewWriter(packed)
	for _, name := range slices.Sorted(maps.Keys(f)) {
		header, content := &tar.Header{Name: "./" + name, Mode: 0o644}, f[name]
		if target, isLink := strings.CutPrefix(content, linkTo); isLink {
			header.Typeflag, header.Linkname, content = tar.TypeSymlink, target, ""
		}
		header.Size = int64(len(content))
		check(t, archive.WriteHeader(header))
		_, err := archive.Write([]byte(content))
		check(t, err)
	}
	check(t, archive.Close())
	check(t, packed.Close())
	return out.String()
}

// inEveryForm runs test on f as a folder, a zip and a tar.gz.
func (f files) inEveryForm(t *testing.T, test func(t *testing.T, path string)) {
	t.Run("folder", func(t *testing.T) { test(t, f.folder(t)) })
	t.Run("zip", func(t *testing.T) { test(t, saved(t, "pe.zip", f.zip(t))) })
	t.Run("tar.gz", func(t *testing.T) { test(t, saved(t, "pe.tar.gz", f.tarGz(t))) })
}

func opened(t testing.TB, path string, opts Options) *Class {
	t.Helper()
	if opts.Exams == nil {
		opts.Exams = exams()
	}
	class, err := Open(t.Context(), path, opts)
	check(t, err)
	t.Cleanup(func() { check(t, class.Close()) })
	return class
}

// rows gives each entry as "exam student: content", then its findings.
func rows(class *Class) (lines []string) {
	for _, e := range class.Entries {
		line := e.Exam + " " + e.Student + ":"
		if e.Read != nil {
			content, err := e.Read()
			if err != nil {
				content = []byte("error")
			}
			line += " " + string(content[:min(len(content), 40)])
		}
		for _, finding := range [][2]string{
			{"absent", e.Absent}, {"unusable", e.Unusable}, {"misnamed", e.Misnamed}, {"late", e.Late}, {"doubt", strings.Join(e.Doubts, "")},
		} {
			if finding[1] != "" {
				line += " +" + finding[0]
			}
		}
		lines = append(lines, line)
	}
	return lines
}

func unmarked(class *Class) (paths []string) {
	for _, u := range class.Unmarked {
		paths = append(paths, u.File)
	}
	return paths
}

func same[T any](t testing.TB, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}

func says(t testing.TB, message string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(message, part) {
			t.Errorf("%q does not say %q", message, part)
		}
	}
}

func fails(t testing.TB, err error, parts ...string) {
	t.Helper()
	if err == nil {
		t.Fatalf("no error; want one that says %q", parts)
	}
	says(t, err.Error(), parts...)
}
