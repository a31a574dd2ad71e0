package lms

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"
)

// wellFormed checks what Entry promises, unless the input is refused.
func wellFormed(t *testing.T, path string, opts Options) {
	class, err := Open(t.Context(), path, opts)
	if err != nil {
		return
	}
	defer class.Close()
	seen := map[[2]string]bool{}
	for _, e := range class.Entries {
		key := [2]string{e.Exam, e.Student}
		if e.Student == "" || !utf8.ValidString(e.Student) || seen[key] || (e.Read == nil) != (e.Absent+e.Unusable != "") {
			t.Errorf("bad entry %+v", e)
		}
		seen[key] = true
	}
}

func TestOpenRefuses(t *testing.T) {
	class := files{"a/scrabble.c": "A"}
	for _, test := range []struct{ path, only, want string }{
		{filepath.Join(t.TempDir(), "nowhere"), "", "does not exist"},
		{t.TempDir(), "", "holds no submissions"},
		{files{".DS_Store": "", "notes.txt": ""}.folder(t), "", "holds no submissions"},
		{saved(t, "marks.pdf", "%PDF"), "", "not a C file"},
		{saved(t, "pe.zip", "<html>Log in</html>"), "", "is not a zip"},
		{saved(t, "pe.zip", class.zip(t)[:60]), "", "damaged"},
		{saved(t, "pe.tgz", strings.TrimSuffix(class.tarGz(t), "\x00")), "", "damaged"},
		{saved(t, "pe.zip", declaring(t, zip.FileHeader{Name: "a/scrabble.c", Flags: 1})), "", "password"},
		{saved(t, "pe.tar", tarDeclaring(t, 3<<30)), "", "more than 2048 MiB"},
		{files{"submission_metadata.yml": "a: [", "submission_1/scrabble.c": ""}.folder(t), "", "line 1"},
		{class.folder(t), "chess", `no exam "chess"`},
		{class.folder(t), "checkers", "nobody"},
	} {
		_, err := Open(t.Context(), test.path, Options{Exams: exams(), Only: test.only})
		fails(t, err, test.want)
	}
}

func TestOpenStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	files{"a/scrabble.c": "A"}.inEveryForm(t, func(t *testing.T, path string) {
		if _, err := Open(ctx, path, Options{Exams: exams()}); !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
	})
}

// declaring returns a zip with a header that its content does not bear out.
func declaring(t *testing.T, header zip.FileHeader) string {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	_, err := archive.CreateRaw(&header)
	check(t, errors.Join(err, archive.Close()))
	return out.String()
}

func tarDeclaring(t *testing.T, size int64) string {
	var out bytes.Buffer
	check(t, tar.NewWriter(&out).WriteHeader(&tar.Header{Name: "a/big", Size: size}))
	return out.String()
}

func TestOneArchiveNeverStopsTheClass(t *testing.T) {
	many := files{}
	for i := range 10_001 {
		many[fmt.Sprint(i)] = ""
	}
	nested := files{"scrabble.c": "N"}.zip(t)
	for range 3 {
		nested = files{"again.zip": nested}.zip(t)
	}
	files{
		"bomb.zip":   declaring(t, zip.FileHeader{Name: "scrabble.c", UncompressedSize64: 1 << 40}),
		"good.zip":   files{"scrabble.c": "G"}.zip(t),
		"liar.zip":   declaring(t, zip.FileHeader{Name: "scrabble.c", UncompressedSize64: 9}),
		"locked.zip": declaring(t, zip.FileHeader{Name: "scrabble.c", Flags: 1}),
		"many.zip":   many.zip(t),
		"nested.zip": nested,
	}.inEveryForm(t, func(t *testing.T, path string) {
		class := opened(t, path, Options{})
		same(t, len(class.Entries), 6)
		same(t, rows(class)[1], "scrabble good: G")
		for i, want := range []string{"more than 128 MiB", "", "damaged", "password", "more than 10000 files", "inside 3 other archives"} {
			says(t, class.Entries[i].Unusable, want)
		}
	})
}

func TestDeepFoldersAreNotSearchedForever(t *testing.T) {
	class := opened(t, files{"a/" + strings.Repeat("d/", 20) + "scrabble.c": "A", "b/scrabble.c": "B"}.folder(t), Options{})
	same(t, rows(class), []string{"scrabble a: +absent +doubt", "scrabble b: B"})
}

func TestIDsThatLookAlikeAreDifferentStudents(t *testing.T) {
	class := opened(t, saved(t, "pe.zip", files{"ab/scrabble.c": "1", "AB/scrabble.c": "2"}.zip(t)), Options{Roster: saved(t, "roster.csv", "id\nab\nAB\n")})
	same(t, rows(class), []string{"scrabble AB: 2", "scrabble ab: 1"})
}

func TestOneFile(t *testing.T) {
	root := files{"a/scrabble.c": "A", "a/checkers.c": "A2", "a/main.c": "M", "a/0429.c": "N"}.folder(t)
	for name, want := range map[string]string{"scrabble.c": "scrabble a: A", "main.c": "scrabble a: M +misnamed", "0429.c": "scrabble 0429: N +doubt"} {
		class := opened(t, filepath.Join(root, "a", name), Options{Skip: []string{filepath.Join(root, "a", name)}})
		same(t, rows(class), []string{want})
		same(t, class.Layout, "file")
	}
}

func TestOnlyAndSkip(t *testing.T) {
	root := files{"a/scrabble.c": "A", "b/checkers.c": "B", "c/scrabble.c": "C", "d/": "", "reports/index.html": "", "model/checkers.c": ""}.folder(t)
	skip := []string{filepath.Join(root, "reports"), filepath.Join(root, "model/checkers.c")}
	class := opened(t, root, Options{Only: "checkers", Skip: skip})
	same(t, rows(class), []string{"checkers b: B"})
	same(t, unmarked(class), []string{"a/scrabble.c", "c/scrabble.c", "model/checkers.c", "reports"})
	same(t, rows(opened(t, root, Options{Skip: skip})), []string{"checkers b: B", "scrabble a: A", "scrabble c: C", "scrabble d: +absent"})
}

func TestAFileThatGoesIsAnErrorNotAZero(t *testing.T) {
	root := files{"a/scrabble.c": "A", "b/scrabble.c": "B"}.folder(t)
	class := opened(t, root, Options{})
	check(t, os.Remove(filepath.Join(root, "a/scrabble.c")))
	same(t, rows(class), []string{"scrabble a: error", "scrabble b: B"})
}

func BenchmarkOpen(b *testing.B) {
	for _, size := range []int{40, 2000} {
		class := files{}
		for i := range size {
			class[fmt.Sprintf("u%04d/scrabble.c", i)] = strings.Repeat("int x;\n", 700)
		}
		for form, path := range map[string]string{"folder": class.folder(b), "zip": saved(b, "pe.zip", class.zip(b)), "tar.gz": saved(b, "pe.tgz", class.tarGz(b))} {
			b.Run(fmt.Sprint(form, size), func(b *testing.B) {
				for b.Loop() {
					class, err := Open(b.Context(), path, Options{Exams: exams()})
					check(b, err)
					check(b, class.Close())
				}
			})
		}
	}
}
