package suite

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

func TestRead(t *testing.T) {
	files := fstest.MapFS{}
	for name, content := range map[string]string{
		"t10.in": "ten", "t2.TXT": "\ufefftwo\r\n", "t2.ans": "2\r\n", "secret/1.in": "1", "secret/1.out": "",
		"README.txt": "", ".DS_Store": "", "t2.in~": "", "__MACOSX/a.in": "", "orphan.out": "", "notes.pdf": "",
	} {
		files[name] = &fstest.MapFile{Data: []byte(content)}
	}
	cases, strays, err := Folder{FS: files, Path: "c", Parts: []string{"stdin"}}.Read()
	want := []Case{
		{"secret/1", "c/secret/1.in", "1", "", "c/secret/1.out"}, {"t2", "c/t2.TXT", "two\n", "2\n", "c/t2.ans"}, {"t10", "c/t10.in", "ten", "", ""},
	}
	if err != nil || !slices.Equal(cases, want) || !slices.Equal(strays, []string{"c/notes.pdf", "c/orphan.out"}) {
		t.Errorf("got %q, strays %q, %v", cases, strays, err)
	}
}

func TestReadRefuses(t *testing.T) {
	for want, files := range map[string]fstest.MapFS{
		"are both the case": {"a.in": {}, "a.txt": {}},
		"has no b.txt":      {"one/a.txt": {}},
		"at most 16 MB":     {"big.in": {Data: make([]byte, MaxFileSize+1)}},
	} {
		if _, _, err := (Folder{FS: files, Parts: []string{"a.txt", "b.txt"}}).Read(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAddTakesNoNameThatIsInUse(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"a.in", "a-2.txt", "a-3.out"} {
		os.WriteFile(filepath.Join(dir, name), nil, 0o666)
	}
	err := Add(dir, Case{Name: "a", Input: "new"})
	if got, _ := os.ReadFile(filepath.Join(dir, "a-4.in")); err != nil || string(got) != "new" {
		t.Errorf("a-4.in holds %q; %v", got, err)
	}
}

func FuzzBundle(f *testing.F) {
	f.Add("1\n", "no newline")
	f.Add("", "")
	f.Fuzz(func(t *testing.T, a, b string) {
		parts := []string{"a", "b"}
		Unbundle(parts, a)
		got, err := Unbundle(parts, Bundle(parts, []string{a, b}))
		if !strings.Contains(a, "==>") && (err != nil || !slices.Equal(got, []string{a, b})) {
			t.Errorf("got %q, %v", got, err)
		}
	})
}
