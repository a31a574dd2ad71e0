package project

import (
	"strings"
	"testing"
)

func TestAssemble(t *testing.T) {
	const main, calls, lib = "int main(void) { return 0; }", "int main(void) { return f(); }", "int f(void) { return 1; }"
	for _, c := range []struct {
		name        string
		files       []File
		mainIsGiven bool
		built       string
		isGuess     bool
	}{
		{name: "main comes first", files: []File{{"a.c", lib}, {"a.h", ""}, {"z.c", calls}}, built: "z.c a.c a.h"},
		{name: "a test gives way", files: []File{{"tests/a.c", main}, {"src/z.c", main + " "}}, built: "z.c"},
		{name: "the folder around everything says nothing", files: []File{{"test/a_test.c", main}, {"test/z.c", main + " "}}, built: "z.c"},
		{name: "main.c is the best guess", files: []File{{"a.c", main}, {"main.c", main + " "}}, built: "main.c", isGuess: true},
		{name: "a module keeps its test", files: []File{{"a.c", lib + main}, {"z.c", calls}}, built: "z.c a.c"},
		{name: "a copy is no guess", files: []File{{"a.c", calls}, {"b.c", lib}, {"old/b.c", lib}}, built: "a.c b.c"},
		{name: "an old version is", files: []File{{"a.c", calls}, {"b old.c", lib + " "}, {"b.c", lib}}, built: "a.c b.c", isGuess: true},
		{name: "static functions do not clash", files: []File{{"a.c", "static " + lib + main}, {"x/a.c", "static " + lib}}, built: "a.c x_a.c"},
		{name: "two headers of one name", files: []File{{"a.c", main}, {"x/a.h", "1"}, {"y/a.h", "2"}}, built: "a.c a.h", isGuess: true},
		{name: "the examiner's main runs", files: []File{{"main.c", calls}, {"z.c", lib}}, mainIsGiven: true, built: "z.c"},
		{name: "no C file", files: []File{{"a.h", ""}}},
	} {
		plan := Assemble(c.files, c.mainIsGiven)
		if built := strings.Join(plan.Names, " "); built != c.built || c.isGuess != (plan.Doubts != nil) {
			t.Errorf("%s: built %q with the doubts %q", c.name, built, plan.Doubts)
		}
	}
}

func TestFlatten(t *testing.T) {
	source := "#include \"..\\inc\\List.H\"\n #include <given.h>\n#include <time.h>\n#include \"sys/other.h\"\n"
	want := "#include \"list.h\"\n #include \"given.h\"\n#include <time.h>\n#include \"sys/other.h\"\n"
	if got := Flatten(source, []string{"list.h", "time.h", "given.h"}, []string{"given.h"}); got != want {
		t.Errorf("got\n%s", got)
	}
}

func FuzzFileName(f *testing.F) {
	for _, path := range []string{"-o.c", "@x.C", "../..", "a b:c.h", "", strings.Repeat("é", 200) + ".c"} {
		f.Add(path)
	}
	f.Fuzz(func(t *testing.T, path string) {
		name := FileName(path)
		if name == "" || strings.ContainsAny(name[:1], "-@.") || strings.ContainsAny(name, "/ :\n\"") || FileName(name) != name {
			t.Errorf("%q is built as %q", path, name)
		}
	})
}
