package isolate

import (
	"strings"
	"testing"
)

func names(source string) (all string) {
	for _, d := range Read(source).Definitions {
		all += d.Name + " "
	}
	return strings.TrimSpace(all)
}

func TestAMistakeSpoilsOnlyItsOwnFunction(t *testing.T) {
	const before, after = "int a(void) { return 1; }\n", "\nstruct node *\nc(int n)\n{\n\treturn 0;\n}\n"
	for _, broken := range []string{
		"int b(int n) {\n\tif (n) {\n\t\treturn 1;\n}", "int b(int n) {\n\treturn 1; }\n\treturn 2;\n}", "int b(int n)\n\treturn 1;\n}",
		"int b(int n {\n\treturn 1;\n}", "int b(int n);\n{\n\treturn 1;\n}", "b(n) { if n > 0 { puts(\"}\") } }", "int b(int n) {\n\tputs(\"oops);\n}",
	} {
		source := before + broken + after
		kept := Read(source).Keep("c")
		if names(source) != "a b c" || strings.TrimSpace(kept) != strings.TrimSpace(after) || strings.Count(kept, "\n") != strings.Count(source, "\n") {
			t.Errorf("in\n%s\nfound %s, and kept\n%s", source, names(source), kept)
		}
	}
}

func TestAFunctionKeepsWhatItNeeds(t *testing.T) {
	const source = `#define TWICE(n) by_macro(n)
static int helper(int), other(int);
long spare(wrong type);
int by_macro(int n) { return n; }
int by_table(int n) { return n; }
int (*table[])(int) = {by_table};
int deep(int n) { return n; }
static int helper(int n) { return deep(n); }
int asked(int n) { return helper(n); /* spare */ }
int spare(int n) { return asked(n); }
int main(void) { return spare(1); }
`
	kept := Read(source).Keep("asked")
	if got := names(kept); got != "by_macro by_table deep helper asked" || strings.Contains(kept, "wrong type") || !strings.Contains(kept, "other(int);") {
		t.Errorf("kept %s:\n%s", got, kept)
	}
}

func TestASkeletonHasNoHelpersAndNoBodies(t *testing.T) {
	const source = "#include <stdio.h>\nint trick(int);\n\n// The trick.\nint trick(int n) { return n; }\n\n// Write this.\nint asked(int n)\n{\n\treturn trick(n); // easy\n}\n"
	const want = "#include <stdio.h>\n\n// Write this.\nint asked(int n)\n{ }\n"
	if got := Read(source).WithBodies(map[string]string{"asked": "{ }"}); got != want {
		t.Errorf("the skeleton is\n%s", got)
	}
}

func FuzzRead(f *testing.F) {
	f.Add("int a(void);\nint a(void) { b(); }\n}\nvoid b(x) int x; { /* */ }\nint main( {")
	f.Fuzz(func(t *testing.T, source string) {
		file := Read(source)
		file.Unused()
		file.WithBodies(map[string]string{"a": "{}"})
		for _, d := range file.Definitions {
			if kept := file.Keep(d.Name); strings.Count(kept, "\n") != strings.Count(source, "\n") || d.Start > d.HeaderEnd || d.HeaderEnd > d.End {
				t.Errorf("%+v is kept as %q", d, kept)
			}
		}
	})
}
